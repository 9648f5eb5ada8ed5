//! `zaroff hear`: how loud is a sound, and where does it seem to come from?

use std::fmt;

use serde::Serialize;
use zaroff::{Acoustics, Arrival, Hearing, Level, Sound};

use crate::picture::{Colour, PictureArgs};
use crate::questions::{Pairs, Questions};
use crate::scene_args::SceneArgs;
use crate::{Context, Result, flags, text};

/// The most sounds in a picture that have their levels written beside them.
const MOST_LABELS: usize = 20;

#[derive(Debug, clap::Args)]
pub struct Args {
    #[command(flatten)]
    questions: Questions,
    /// Decibels at 1 m: about 46 for a footstep, 60 for talk and 140 for a shot
    #[arg(long, value_name = "DB", default_value_t = 60.0, value_parser = flags::within(0.0..=300.0))]
    loudness: f64,
    /// The noise that a sound must exceed to be heard [default: 30]
    #[arg(long, value_name = "DB", value_parser = flags::within(0.0..=300.0))]
    background: Option<f64>,
    /// Metres across the smallest cells of air; smaller ones find smaller openings [default: 0.5]
    #[arg(long, value_name = "M", value_parser = flags::within(0.05..=100.0))]
    cell: Option<f64>,
    #[command(flatten)]
    scene: SceneArgs,
    #[command(flatten)]
    picture: PictureArgs,
}

#[derive(Debug, Serialize)]
struct Answer {
    level: Option<f64>,
    heard: bool,
    direction: Option<[f64; 3]>,
    opening: Option<[f64; 3]>,
    /// Metres travelled.
    distance: Option<f64>,
    /// Decibels lost in walls, doors and glass.
    muffled: Option<f64>,
    path: Vec<[f64; 3]>,
}

impl Answer {
    fn new(arrival: Option<Arrival>, hearing: &Hearing) -> Self {
        Self {
            level: arrival.map(|arrival| arrival.level),
            heard: arrival.is_some_and(|arrival| arrival.heard),
            direction: arrival.map(|arrival| arrival.direction),
            opening: arrival.and_then(|arrival| arrival.opening),
            distance: arrival.map(|arrival| arrival.distance),
            muffled: arrival.map(|arrival| arrival.muffled),
            path: hearing.path().collect(),
        }
    }
}

impl fmt::Display for Answer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some((level, distance)) = self.level.zip(self.distance) else {
            return f.write_str("silence");
        };
        let verdict = if self.heard { "heard" } else { "lost in the background" };
        write!(f, "{verdict} at {level:.1} dB, after {distance:.1} m")?;
        if let Some(muffled) = self.muffled.filter(|&muffled| muffled > 0.0) {
            write!(f, " and {} dB lost in walls and doors", text::number(muffled))?;
        }
        match self.opening {
            Some(opening) => write!(f, "; it comes from the opening at {}", text::point(opening)),
            None => f.write_str("; it comes straight from its source"),
        }
    }
}

pub fn run(args: Args, context: &Context) -> Result<()> {
    let level = args.scene.level.load(context)?;
    let pairs = args.questions.read(&level, context)?;
    let scene = args.scene.build(&level, context)?;
    let acoustics =
        args.background.into_iter().try_fold(Acoustics::default(), Acoustics::with_background)?;
    let acoustics = args.cell.into_iter().try_fold(acoustics, Acoustics::with_cell)?;
    let answers = pairs.answer(
        context,
        || Hearing::new(&acoustics),
        |hearing, pair| {
            let arrival = hearing.hear(&scene, Sound::new(pair.from, args.loudness), pair.to)?;
            Ok(Answer::new(arrival, hearing))
        },
    )?;
    draw(&args, &level, &pairs, &answers, context)
}

fn draw(
    args: &Args,
    level: &Level,
    pairs: &Pairs,
    answers: &[Answer],
    context: &Context,
) -> Result<()> {
    let title = format!("A sound of {} dB", text::number(args.loudness));
    let Some(mut picture) = args.picture.start(level, title) else { return Ok(()) };
    picture
        .focus(pairs.places().chain(answers.iter().flat_map(|answer| answer.path.iter().copied())));
    for (pair, answer) in pairs.iter().zip(answers) {
        picture.line(&answer.path, if answer.heard { Colour::GREEN } else { Colour::GREY });
        picture.dot(pair.from, Colour::ORANGE);
        picture.dot(pair.to, Colour::BLUE);
        if pairs.len() <= MOST_LABELS {
            picture.label(
                pair.to,
                answer.level.map_or("silence".into(), |level| format!("{level:.0} dB")),
            );
        }
    }
    picture.key(Colour::ORANGE, "source");
    picture.key(Colour::BLUE, "listener");
    picture.key(Colour::GREEN, "heard");
    picture.key(Colour::GREY, "lost in the background");
    picture.save(context)
}
