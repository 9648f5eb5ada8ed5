//! One round of hide and seek, drawn from above: routes, sight cones and hiding places.

use std::collections::BTreeMap;

use glam::DVec3;
use zaroff::{CharacterId, CharacterState, Event, Happening, Role, World};

use crate::axes;
use crate::picture::{Colour, Picture};

/// Metres between the points of a route.
const STRIDE: f64 = 0.25;
/// Metres of a sight cone that are drawn, and the rays that outline it.
const CONE: f64 = 12.0;
const CONE_RAYS: u32 = 90;
/// More would bury the routes.
const LATEST_SIGHTINGS: usize = 6;

type Place = [f64; 3];

/// The last round that was played to its end, or else the game so far.
#[derive(Debug, Default)]
pub struct Sketch {
    playing: Round,
    finished: Option<Round>,
}

#[derive(Debug, Default)]
struct Round {
    number: u32,
    winners: Option<Role>,
    players: BTreeMap<CharacterId, Player>,
    hiding_places: Vec<Place>,
    /// From a seeker's feet to those of the hider that it spotted.
    sightings: Vec<[Place; 2]>,
}

#[derive(Debug)]
struct Player {
    name: String,
    role: Role,
    route: Vec<Place>,
    /// Its eye and the rim of its view, when the round ended.
    view: Option<(Place, Vec<Place>)>,
}

impl Sketch {
    pub fn follow(&mut self, world: &World, events: &[Event]) {
        for event in events {
            let round = &mut self.playing;
            match (&event.what, world.character(event.who)) {
                (Happening::Hidden { at, .. }, _) => round.hiding_places.push(*at),
                (Happening::Spotted { whom, .. }, Ok(by)) if by.role() == Role::Seeker => {
                    round
                        .sightings
                        .extend(world.character(*whom).map(|whom| [by.feet(), whom.feet()]));
                }
                // The way back from the last round is no part of this one.
                (Happening::Said { message, .. }, _) if message == "counting" => {
                    round.players.clear()
                }
                (Happening::Won { side, .. }, _) => {
                    round.end(world, Some(*side));
                    self.finished = Some(std::mem::take(round));
                }
                _ => {}
            }
        }
        self.playing.follow(world);
    }

    pub fn title(&self, world: &World) -> String {
        match self.finished.as_ref().map(|round| (round.number, round.winners)) {
            Some((number, Some(Role::Seeker))) => format!("Round {number}, won by the seekers"),
            Some((number, _)) => format!("Round {number}, won by the hiders"),
            None => format!("Seekers and hiders after {} s", world.time()),
        }
    }

    pub fn draw(mut self, world: &World, picture: &mut Picture) {
        self.playing.end(world, None);
        self.finished.unwrap_or(self.playing).draw(picture);
        if let Some(home) = world.home().filter(|_| world.rules().has_home()) {
            picture.disc(home, 1.0, Colour::PURPLE);
            picture.key(Colour::PURPLE, "home");
        }
    }
}

impl Round {
    fn follow(&mut self, world: &World) {
        let stride = STRIDE / world.scene().frame().scale();
        self.number = world.round();
        for character in world.characters() {
            let player = self.players.entry(character.id()).or_insert_with(|| Player {
                name: character.name().into(),
                role: character.role(),
                route: Vec::new(),
                view: None,
            });
            let (route, feet) = (&mut player.route, character.feet());
            if route.last().is_none_or(|&last| DVec3::from(last).distance(feet.into()) > stride) {
                route.push(feet);
            }
        }
    }

    fn end(&mut self, world: &World, winners: Option<Role>) {
        self.winners = winners;
        for (&id, player) in self.players.iter_mut().filter(|(_, own)| own.role == Role::Seeker) {
            let seeker = world.character(id).ok().filter(|seeker| !seeker.eyes_shut());
            player.view = seeker.map(|seeker| (seeker.eye(), rim(world, &seeker)));
        }
    }

    fn draw(&self, picture: &mut Picture) {
        picture.focus(self.players.values().flat_map(|player| player.route.iter().copied()));
        for Player { name, role, route, view } in self.players.values() {
            if let Some((eye, rim)) = view {
                picture.cone(*eye, rim, Colour::YELLOW);
                picture.key(Colour::YELLOW, "seeker's view");
            }
            let (colour, meaning) = match role {
                Role::Seeker => (Colour::RED, "seeker's route"),
                _ => (Colour::BLUE, "hider's route"),
            };
            picture.line(route, colour);
            picture.key(colour, meaning);
            if let Some(&feet) = route.last() {
                picture.dot(feet, colour);
                picture.label(feet, name);
            }
        }
        for sighting in self.sightings.iter().rev().take(LATEST_SIGHTINGS) {
            picture.dashed(sighting, Colour::ORANGE);
            picture.key(Colour::ORANGE, "sighting");
        }
        for &at in &self.hiding_places {
            picture.cross(at, Colour::GREEN);
            picture.key(Colour::GREEN, "hiding place");
        }
    }
}

/// The far edge of a character's field of view at the height of its eye, cut short by walls.
fn rim(world: &World, character: &CharacterState) -> Vec<Place> {
    let frame = world.scene().frame();
    let up = axes::up(frame);
    let (eye, ahead) = (
        DVec3::from(character.eye()),
        DVec3::from(character.gaze()).reject_from(up).normalize_or_zero(),
    );
    let edge = |ray: u32| {
        let (sin, cos) = libm::sincos(
            character.fov().to_radians() * (f64::from(ray) / f64::from(CONE_RAYS) - 0.5),
        );
        let end = (eye + (ahead * cos + up.cross(ahead) * sin) * CONE / frame.scale()).to_array();
        world.scene().first_hit(eye.to_array(), end).ok().flatten().map_or(end, |hit| hit.point())
    };
    (0..=CONE_RAYS).map(edge).collect()
}
