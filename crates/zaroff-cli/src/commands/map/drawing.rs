//! Draws a cognitive map as its paper does.

use std::collections::BTreeMap;

use zaroff::{CognitiveMap, Meaning};

use crate::axes;
use crate::picture::{Colour, Picture};

type Point = [f64; 3];

const ENTERED: [Colour; 5] =
    [Colour::BLUE, Colour::GREEN, Colour::YELLOW, Colour::PURPLE, Colour::TEAL];
/// Metres from a floor to the next.
const STOREY: f64 = 2.0;

/// Which ground is shown: wherever storeys lie over each other, the one nearest to a height.
struct Storey {
    /// The level's axes, the upright one last, in metres.
    axes: [usize; 3],
    scale: f64,
    /// The height shown in each square of two metres.
    heights: BTreeMap<[i64; 2], f64>,
}

impl Storey {
    fn new(map: &CognitiveMap, floor: Point) -> Self {
        let axes = axes::order(map.frame());
        let mut storey = Self { axes, scale: map.frame().scale(), heights: BTreeMap::new() };
        let wanted = storey.locate(floor).1;
        for place in map.spaces().flat_map(|space| space.places()) {
            let (square, height) = storey.locate(place);
            let shown = storey.heights.entry(square).or_insert(height);
            if (height - wanted).abs() < (*shown - wanted).abs() {
                *shown = height;
            }
        }
        storey
    }

    fn locate(&self, place: Point) -> ([i64; 2], f64) {
        let [x, z, height] = self.axes.map(|axis| place[axis] * self.scale);
        ([x, z].map(|metres| (metres / 2.0).floor() as i64), height)
    }

    /// Whether most of these places are shown.
    fn shows(&self, places: &[Point]) -> bool {
        let is_shown = |place: &&Point| {
            let (square, height) = self.locate(**place);
            self.heights.get(&square).is_none_or(|shown| (shown - height).abs() < STOREY)
        };
        2 * places.iter().filter(is_shown).count() > places.len()
    }
}

/// Draws the storey that `floor` is on, and whatever else that does not lie over or under it.
pub fn draw(map: &CognitiveMap, floor: Point, picture: &mut Picture) {
    let (storey, exits) = (Storey::new(map, floor), map.exits());
    let mut colours = BTreeMap::new();
    for space in map.spaces() {
        let places = space.places();
        if !storey.shows(&places) {
            continue;
        }
        picture.focus(places.into_iter().step_by(7).filter(|&place| storey.shows(&[place])));
        let ends = exits.iter().filter_map(|exit| Some([exit.from, exit.to?]));
        let beside = ends.filter(|ends| ends.contains(&space.id())).flatten();
        let taken: Vec<Colour> = beside.filter_map(|id| colours.get(&id).copied()).collect();
        let mut turns = ENTERED.into_iter().cycle().skip(colours.len()).take(ENTERED.len());
        let colour = match space.is_residual() {
            true => Colour::RED,
            false => turns.find(|colour| !taken.contains(colour)).unwrap_or(ENTERED[0]),
        };
        colours.insert(space.id(), colour);
        let rings = space.rings();
        picture.polygon(&rings[0], &rings[1..], colour);
        if space.is_residual() {
            picture.key(colour, "residual space");
        }
    }
    for shape in map.shapes().into_iter().filter(|shape| storey.shows(&shape.points)) {
        let points = &shape.points;
        match shape.meaning {
            Meaning::Boundary => {
                picture.outline(points, Colour::INK);
                picture.key(Colour::INK, "boundary");
            }
            Meaning::Obstacle => points.iter().for_each(|&at| picture.disc(at, 0.06, Colour::GREY)),
            Meaning::Exit => {
                picture.thin_line(points, Colour::RED);
                picture.key(Colour::RED, "exit");
            }
            Meaning::DoubtfulExit => {
                picture.dashed(points, Colour::ORANGE);
                picture.key(Colour::ORANGE, "doubtful exit");
            }
            _ => {}
        }
    }
}
