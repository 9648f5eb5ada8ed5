//! `zaroff los`: is the segment between two places clear?

use std::fmt;

use serde::Serialize;
use zaroff::Hit;

use crate::flags::Through;
use crate::picture::{Colour, Picture, PictureArgs};
use crate::questions::{Pair, Questions};
use crate::scene_args::SceneArgs;
use crate::{Context, Result, text};

#[derive(Debug, clap::Args)]
pub struct Args {
    #[command(flatten)]
    questions: Questions,
    /// What must get through
    #[arg(long, value_enum, ignore_case = true, default_value_t = Through::Sight)]
    through: Through,
    #[command(flatten)]
    scene: SceneArgs,
    #[command(flatten)]
    picture: PictureArgs,
}

#[derive(Debug, Default, Serialize)]
struct Answer {
    clear: bool,
    hit: Option<[f64; 3]>,
    /// Metres from `from` to the hit.
    distance: Option<f64>,
    object: Option<String>,
    material: Option<String>,
}

impl Answer {
    fn new(hit: Option<Hit>) -> Self {
        let named = |name: &str| (!name.is_empty()).then(|| name.to_owned());
        hit.map_or(Self { clear: true, ..Self::default() }, |hit| Self {
            clear: false,
            hit: Some(hit.point()),
            distance: Some(hit.distance()),
            object: named(hit.object()),
            material: named(hit.material()),
        })
    }
}

impl fmt::Display for Answer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some((hit, distance)) = self.hit.zip(self.distance) else {
            return f.write_str("clear");
        };
        write!(f, "blocked after {} m, at {}", text::number(distance), text::point(hit))?;
        match (&self.object, &self.material) {
            (Some(object), Some(material)) => write!(f, ", by {object} ({material})"),
            (Some(name), None) | (None, Some(name)) => write!(f, ", by {name}"),
            (None, None) => Ok(()),
        }
    }
}

pub fn run(args: Args, context: &Context) -> Result<()> {
    let level = args.scene.level.load(context)?;
    let pairs = args.questions.read(&level, context)?;
    let scene = args.scene.build(&level, context)?;
    let query = scene.query(args.through.channel());
    let answers = pairs.answer(
        context,
        || (),
        |(), pair| query.first_hit(pair.from, pair.to).map(Answer::new),
    )?;
    let clear = answers.iter().filter(|answer| answer.clear).count();
    let title = format!("{clear} of {} lines clear", answers.len());
    let Some(mut picture) = args.picture.start(&level, title) else { return Ok(()) };
    picture.focus(pairs.places());
    for (&pair, answer) in pairs.iter().zip(&answers) {
        draw(&mut picture, pair, answer.hit);
    }
    picture.save(context)
}

fn draw(picture: &mut Picture, Pair { from, to }: Pair, hit: Option<[f64; 3]>) {
    let (colour, meaning) =
        if hit.is_some() { (Colour::RED, "blocked") } else { (Colour::GREEN, "clear") };
    picture.key(colour, meaning);
    picture.line(&[from, hit.unwrap_or(to)], colour);
    picture.dot(from, colour);
    if let Some(hit) = hit {
        picture.dashed(&[hit, to], Colour::GREY);
        picture.cross(hit, colour);
    }
}
