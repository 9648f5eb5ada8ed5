//! Maps at the limits of their size, and maps that were tampered with. `zaroff` tests how they learn.

use glam::Vec3;
use zaroff_surface::{Face, Surface, TileDraft};

use crate::Map;

/// The map of a level hall that is 3 m wide, between two values of x.
pub(crate) fn hall([from, to]: [f32; 2]) -> Map {
    let corners = [(from, 0.0), (from, 3.0), (to, 3.0), (to, 0.0)];
    let mut draft = TileDraft::default();
    draft.push(&corners.map(|(x, z)| Vec3::new(x, 0.0, z)), Face::default(), &[]);
    let mut surface = Surface::new(0.4);
    surface.set_tile([0, 0], draft.finish());
    let mut map = Map::knowing(&surface);
    map.finish_dividing();
    map
}

#[test]
fn a_hall_is_told_of_wherever_it_can_be_mapped() {
    for x in [0.0, 150_000.0] {
        let (teller, mut hearer) = (hall([x, x + 10.0]), Map::default());
        let space = teller.space_at(Vec3::new(x + 5.0, 0.0, 1.5)).unwrap();
        let heard = hearer.hear(&teller.tell(space).unwrap());
        let area = heard.and_then(|id| hearer.space(id)).map_or(0.0, |space| space.area());
        assert!((30.0..36.0).contains(&area), "{area} at {x}");
    }
}

#[test]
fn a_line_of_kilometres_is_straight_only_where_a_body_fits() {
    let map = hall([0.0, 7000.0]);
    let start = Vec3::new(1.0, 0.0, 1.5);
    assert!(map.is_straight(start, Vec3::new(6999.0, 0.0, 1.5)));
    // The floor goes on for a body's radius beyond the surface.
    let by_the_wall = Vec3::new(6999.0, 0.0, 3.2);
    assert!(map.is_in_sight(start, by_the_wall) && !map.is_straight(start, by_the_wall));
}

#[test]
fn doors_out_of_order_and_numbers_that_are_none_are_refused() {
    let mut sound = hall([0.0, 10.0]);
    [1, 2].into_iter().for_each(|door| sound.extend_door(door, Vec3::ONE));
    assert!(sound.has_sound_numbers());
    let damages: [fn(&mut Map); 4] = [
        |map| map.doors.reverse(),
        |map| map.doors[1].index = 1,
        |map| map.doors[0].span[0].x = f32::INFINITY,
        |map| map.doors[0].openness = f32::NAN,
    ];
    for (index, damage) in damages.into_iter().enumerate() {
        let mut map = sound.clone();
        damage(&mut map);
        assert!(!map.has_sound_numbers(), "damage {index}");
    }
}
