//! `zaroff survey`: how exposed is each place on the floor, and how far from cover?

use std::collections::HashMap;
use std::fmt;

use serde::Serialize;
use zaroff::{Cover, Frame, SurveyOptions, SurveySample};

use super::cover::ground::GroundArgs;
use crate::body_args::BodyArgs;
use crate::flags::Through;
use crate::picture::{Colour, Picture, PictureArgs};
use crate::scene_args::SceneArgs;
use crate::{Context, Result, axes, flags, text};

/// Metres of height by which a pixel may miss the sample that colours it, on level ground.
const SAME_FLOOR: f64 = 0.5;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// Metres between samples [default: about 10,000 samples, no closer than 0.5]
    #[arg(long, value_name = "M", value_parser = flags::within(0.05..=1e4))]
    spacing: Option<f64>,
    /// How many samples, spread over the floor, look at each
    #[arg(long, value_name = "N", default_value_t = 512, value_parser = clap::value_parser!(u32).range(1..=100_000))]
    viewers: u32,
    /// Metres beyond which nobody sees
    #[arg(long, value_name = "M", value_parser = flags::positive)]
    range: Option<f64>,
    /// What exposes a body
    #[arg(long, value_enum, ignore_case = true, default_value_t = Through::Sight)]
    against: Through,
    /// What the picture shows
    #[arg(long, value_enum, ignore_case = true, default_value_t = Show::Exposure, requires = "png")]
    show: Show,
    #[command(flatten)]
    body: BodyArgs,
    #[command(flatten)]
    scene: SceneArgs,
    #[command(flatten)]
    ground: GroundArgs,
    #[command(flatten)]
    picture: PictureArgs,
}

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
enum Show {
    /// The share of the floor that sees each place
    Exposure,
    /// The walk to cover
    Cover,
}

#[derive(Debug, Serialize)]
struct Row {
    at: [f64; 3],
    exposure: f64,
    nearest_cover: Option<f64>,
    cover_at: Option<[f64; 3]>,
}

impl From<&SurveySample> for Row {
    fn from(sample: &SurveySample) -> Self {
        let (exposure, metres) = (text::rounded(sample.exposure, 1e5), sample.nearest_cover);
        let nearest_cover = metres.map(|metres| text::rounded(metres, 1e3));
        Self { at: sample.at, exposure, nearest_cover, cover_at: sample.cover_at }
    }
}

impl fmt::Display for Row {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "{} is seen from {:.1}% of the floor, ",
            text::point(self.at),
            100.0 * self.exposure
        )?;
        match self.nearest_cover {
            Some(metres) => write!(f, "{metres:.1} m from cover"),
            None => f.write_str("with no cover within 100 m"),
        }
    }
}

/// What people are told, since thousands of rows would tell them nothing.
#[derive(Debug, Serialize)]
struct Summary(String);

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

fn walk(sample: &SurveySample) -> f64 {
    sample.nearest_cover.unwrap_or(f64::INFINITY)
}

fn summary(samples: &[SurveySample]) -> Summary {
    let mut ranked: Vec<_> = samples.iter().collect();
    let (last, spacing) = (samples.len() - 1, text::number(samples[0].spacing));
    let mut lines = vec![format!(
        "{} samples of floor, {spacing} m apart; --json lists them and --png draws them",
        samples.len()
    )];
    let mut tell = |what: &str, sample: &SurveySample| {
        lines.push(format!("  {what:<21} {}", Row::from(sample)))
    };
    ranked.sort_by(|a, b| a.exposure.total_cmp(&b.exposure));
    tell("least exposed:", ranked[0]);
    tell("middling:", ranked[last / 2]);
    tell("most exposed:", ranked[last]);
    ranked.sort_by(|a, b| walk(a).total_cmp(&walk(b)));
    tell("farthest from cover:", ranked[last]);
    Summary(lines.join("\n"))
}

pub fn run(args: Args, context: &Context) -> Result<()> {
    let level = args.scene.level.load(context)?;
    let body = args.body.load(&level, context)?;
    let scene = args.scene.build(&level, context)?;
    let surface = args.ground.bake(&scene, &body, None, context)?;
    let options = SurveyOptions::default()
        .with_viewers(args.viewers as usize)
        .with_channel(args.against.channel())
        .with_body(&body);
    let options = args.spacing.into_iter().fold(options, SurveyOptions::with_spacing);
    let options = args.range.into_iter().fold(options, SurveyOptions::with_range);
    let spinner = context.spinner("Surveying");
    let samples = Cover::new(&scene).on(&surface).survey(&options, context.jobs())?;
    drop(spinner);
    if samples.is_empty() {
        let error = zaroff::Error::new(
            zaroff::ErrorKind::NowhereToStand,
            "no sample falls on ground that the body can stand on",
        );
        return Err(error
            .with_remedy("check --scale and --up with `zaroff inspect`, or lower --spacing")
            .into());
    }
    if context.is_json() {
        context.print_all(samples.iter().map(Row::from))?;
    } else {
        context.print(&summary(&samples))?;
    }
    let title = match args.show {
        Show::Exposure => "How much of the floor sees each place",
        Show::Cover => "The walk to cover",
    };
    let Some(mut picture) = args.picture.start(&level, title) else { return Ok(()) };
    draw(&mut picture, &samples, args.show, level.frame());
    picture.save(context)
}

fn draw<'a>(picture: &mut Picture<'a>, samples: &'a [SurveySample], show: Show, frame: Frame) {
    let value = move |sample: &SurveySample| match show {
        Show::Exposure => sample.exposure,
        Show::Cover => walk(sample),
    };
    let most = samples.iter().map(value).filter(|value| value.is_finite()).fold(0.01, f64::max);
    match show {
        Show::Exposure => picture.ramp("0%", format!("{:.0}%", 100.0 * most)),
        Show::Cover => picture.ramp("0 m", format!("{most:.0} m")),
    }
    // In spacings along the ground, and metres up.
    let spacing = samples[0].spacing;
    let upright = move |place: [f64; 3]| {
        let [x, z, height] = axes::order(frame).map(|axis| place[axis]);
        (glam::DVec2::new(x, z) * frame.scale() / spacing, height * frame.scale())
    };
    let mut cells = HashMap::<_, Vec<_>>::new();
    for sample in samples {
        let (plan, height) = upright(sample.at);
        cells.entry(plan.floor().as_i64vec2()).or_default().push((
            plan,
            height,
            (value(sample) / most).min(1.0),
        ));
    }
    picture.focus(samples.iter().map(|sample| sample.at).step_by(samples.len() / 400 + 1));
    picture.tint(move |place, _| {
        let (plan, height) = upright(place);
        let around = (0..9).map(|index| {
            plan.floor().as_i64vec2() + glam::I64Vec2::new(index % 3 - 1, index / 3 - 1)
        });
        let near = around.filter_map(|cell| cells.get(&cell)).flatten();
        let gaps =
            near.map(|&(other, up, share)| (other.distance(plan), (up - height).abs(), share));
        let nearest = gaps
            .filter(|&(gap, rise, _)| gap < 1.2 && rise < SAME_FLOOR + 0.3 * gap * spacing)
            .min_by(|a, b| a.0.total_cmp(&b.0));
        nearest.map(|(.., share)| (Colour::ramp(share), 0.85))
    });
}
