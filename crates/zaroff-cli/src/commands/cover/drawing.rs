//! The picture of threats, their shadows and the places that hide.

use zaroff::{Channel, HiddenRegion, Level, Posture, Protection, Scene};

use super::answer::Answer;
use super::{Brief, Purpose};
use crate::axes;
use crate::picture::{Colour, Picture};
use crate::questions::Pair;

/// Metres over a surface at which it is tested for light.
const LIFT: f64 = 0.03;

pub fn title(answers: &[Answer]) -> String {
    match answers {
        [answer] if answer.spots.is_empty() => "No such place within reach".into(),
        [_] => "Cover".into(),
        _ => {
            let found = answers.iter().filter(|answer| !answer.spots.is_empty()).count();
            format!("{found} of {} bodies find cover", answers.len())
        }
    }
}

/// Lights what the threats see, which leaves their shadows plain.
pub fn shade<'a>(picture: &mut Picture<'a>, scene: &'a Scene, brief: &Brief, pair: Pair) {
    let mut eyes: Vec<_> = brief.eyes(pair).collect();
    eyes.extend(Some(pair.from).filter(|_| eyes.is_empty()));
    let channels: &[Channel] = match brief.against {
        Protection::Sight => &[Channel::Sight],
        Protection::Shots => &[Channel::Shots],
        _ => &[Channel::Sight, Channel::Shots],
    };
    let lift = LIFT / scene.frame().scale();
    picture.key(Colour::YELLOW, "in sight");
    picture.tint(move |place, normal| {
        let over: [f64; 3] = std::array::from_fn(|axis| place[axis] + lift * normal[axis]);
        let reaches = |&eye| {
            channels.iter().any(|&channel| scene.query(channel).is_clear(eye, over) == Ok(true))
        };
        eyes.iter().any(reaches).then_some((Colour::YELLOW, 0.5))
    });
}

/// Lower postures first, since their regions hold those of the taller.
pub fn regions(picture: &mut Picture, regions: &[HiddenRegion]) {
    for region in regions.iter().rev() {
        let (colour, meaning) = match region.posture {
            Posture::Stand => (Colour::GREEN, "hidden standing"),
            Posture::Crouch => (Colour::BLUE, "hidden crouching"),
            _ => (Colour::PURPLE, "hidden prone"),
        };
        // A second coat keeps the colour of the tallest from mixing with those under it.
        for _ in 0..=u8::from(region.posture == Posture::Stand) {
            picture.polygon(&region.outline, &region.holes, colour);
        }
        picture.key(colour, meaning);
    }
}

pub fn answer(picture: &mut Picture, level: &Level, brief: &Brief, pair: Pair, answer: &Answer) {
    let (reach, side) = (brief.within / level.frame().scale(), axes::order(level.frame())[1]);
    let rim: Vec<_> = (0..=48u8)
        .map(|step| {
            let (sin, cos) = libm::sincos(f64::from(step) * std::f64::consts::TAU / 48.0);
            let mut at = pair.to;
            (at[0], at[side]) = (at[0] + reach * cos, at[side] + reach * sin);
            at
        })
        .collect();
    picture.dashed(&rim, Colour::GREY);
    picture.focus(
        [pair.to, pair.from].into_iter().chain(brief.eyes(pair)).chain(rim.into_iter().step_by(12)),
    );
    for rejected in &answer.rejected {
        picture.cross(rejected.at, Colour::GREY);
        picture.key(Colour::GREY, "turned down");
    }
    if let Some(Some(route)) = &answer.route {
        picture.focus(route.points.iter().copied());
        picture.line(&route.points, Colour::ORANGE);
        picture.key(Colour::ORANGE, "least exposed path");
    }
    for (spot, number) in answer.spots.iter().zip(1..) {
        picture.focus([spot.at]);
        if number == 1 {
            picture.line(&spot.path, Colour::INK)
        } else {
            picture.thin_line(&spot.path, Colour::INK)
        }
        mark(picture, spot.at, Colour::INK, "spot");
        picture.label(spot.at, format!("{number}. {}", spot.posture));
        if let Some(peek) = spot.peek.filter(|_| brief.purpose != Purpose::Hide) {
            picture.dashed(&[peek, pair.from], Colour::INK);
        }
    }
    if let Some(spot) = &answer.least_exposed {
        picture.dashed(&spot.path, Colour::ORANGE);
        mark(picture, spot.at, Colour::ORANGE, "least exposed");
    }
    mark(picture, pair.to, Colour::TEAL, "body");
    if brief.purpose == Purpose::Watch {
        mark(picture, pair.from, Colour::ORANGE, "watched");
    }
    for eye in brief.eyes(pair) {
        if brief.spread > 0.0 {
            picture.disc(eye, brief.spread, Colour::RED);
        }
        mark(picture, eye, Colour::RED, "threat");
    }
}

fn mark(picture: &mut Picture, at: [f64; 3], colour: Colour, meaning: &str) {
    picture.dot(at, colour);
    picture.key(colour, meaning);
}
