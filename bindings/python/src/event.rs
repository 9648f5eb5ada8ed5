//! What a character did, as a record.

use pyo3::prelude::*;
use zaroff::{CharacterId, DoorId, Event, Happening, Role};

use crate::arrays::Xyz;
use crate::error::Result;
use crate::record::{Record, record};
use crate::words::word;

/// The fields of every kind of happening, so that a list of events is a table.
#[derive(Default)]
struct Details<'a> {
    whom: Option<CharacterId>,
    message: Option<&'a str>,
    role: Option<Role>,
    at: Option<[f64; 3]>,
    posture: Option<zaroff::Posture>,
    distance: Option<f64>,
    door: Option<DoorId>,
    round: Option<u32>,
}

fn details(what: &Happening) -> Details<'_> {
    let mut of = Details::default();
    match *what {
        Happening::Spotted { whom, distance, .. } => {
            (of.whom, of.distance) = (Some(whom), Some(distance))
        }
        Happening::Lost { whom, .. } => of.whom = Some(whom),
        Happening::Said { ref message, whom, .. } => {
            (of.message, of.whom) = (Some(message.as_str()), whom)
        }
        Happening::Running { to, posture, distance, .. } => {
            (of.at, of.posture, of.distance) = (Some(to), Some(posture), Some(distance));
        }
        Happening::Hidden { at, posture, .. } => (of.at, of.posture) = (Some(at), Some(posture)),
        Happening::Opened { door, .. } => of.door = Some(door),
        Happening::Role { role, .. } | Happening::Won { side: role, .. } => of.role = Some(role),
        Happening::Round { round, .. } => of.round = Some(round),
        Happening::Fault { ref message, .. } => of.message = Some(message),
        _ => {}
    }
    of
}

pub fn event<'py>(py: Python<'py>, event: &Event) -> Result<Record<'py>> {
    let of = details(&event.what);
    record!(
        py,
        Event {
            time: event.time,
            who: event.who.to_bits(),
            what: event.what.name(),
            whom: of.whom.map(CharacterId::to_bits),
            message: of.message,
            at: of.at.map(Xyz),
            posture: of.posture.map(word),
            distance: of.distance,
            door: of.door.map(DoorId::to_bits),
            role: of.role.map(word),
            round: of.round,
        }
    )
}
