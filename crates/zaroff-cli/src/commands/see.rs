//! `zaroff see`: how much of a body does an eye see?

use std::fmt;

use glam::DVec3;
use serde::Serialize;
use zaroff::{
    Body, Eye, Pose, Scene, Sight, SightModel, SightRays, SightScratch, Viewport, ViewportPixel,
};

use crate::body_args::BodyArgs;
use crate::flags::{self, PostureArgs, Through};
use crate::picture::{Colour, PngArgs};
use crate::questions::{Pair, Questions};
use crate::scene_args::SceneArgs;
use crate::{Context, Failure, Result, axes, text};

#[derive(Debug, clap::Args)]
pub struct Args {
    #[command(flatten)]
    questions: Questions,
    /// How to find what is seen
    #[arg(long, value_enum, ignore_case = true, default_value_t = Model::Raster)]
    model: Model,
    /// For raster: the window has about this many pixels squared [default: 24]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=2048))]
    resolution: Option<u32>,
    /// For rays: how many [default: 16]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=32))]
    rays: Option<u32>,
    /// Metres beyond which the eye sees nothing
    #[arg(long, value_name = "M", value_parser = flags::positive)]
    range: Option<f64>,
    /// The full angle of the eye's cone
    #[arg(long, value_name = "DEG", requires = "gaze", value_parser = flags::within(0.001..=360.0))]
    fov: Option<f64>,
    /// The direction of the middle of the cone
    #[arg(long, value_name = "X,Y,Z", requires = "fov", value_parser = flags::direction)]
    gaze: Option<[f64; 3]>,
    #[command(flatten)]
    body: BodyArgs,
    #[command(flatten)]
    posture: PostureArgs,
    /// The direction that the body faces [default: +z where y is up, -y where z is up]
    #[arg(long, value_name = "X,Y,Z", value_parser = flags::direction)]
    facing: Option<[f64; 3]>,
    /// What must get through
    #[arg(long, value_enum, ignore_case = true, default_value_t = Through::Sight)]
    through: Through,
    /// Also tell what hides the rest and, by the exact model, give the seen polygons
    #[arg(long)]
    explain: bool,
    #[command(flatten)]
    scene: SceneArgs,
    #[command(flatten)]
    picture: PngArgs,
}

#[derive(Clone, Copy, Debug, PartialEq, clap::ValueEnum)]
enum Model {
    /// The seen part as polygons; it misses nothing
    Exact,
    /// A small image of the body; it may miss a sliver
    Raster,
    /// A few rays to telling points
    Rays,
    /// One ray to the top of the head
    Line,
}

impl Args {
    fn model(&self) -> Result<SightModel> {
        match (self.model, self.resolution, self.rays) {
            (Model::Exact, None, None) => Ok(SightModel::Exact),
            (Model::Raster, side, None) => Ok(side.map_or(SightModel::RASTER, SightModel::Raster)),
            (Model::Rays, None, count) => Ok(count.map_or(SightModel::RAYS, SightModel::Rays)),
            (Model::Line, None, None) => Ok(SightModel::Line),
            _ => Err(Failure::usage(
                "--resolution goes with --model raster, and --rays with --model rays",
            )),
        }
    }

    fn eye(&self, at: [f64; 3]) -> Eye {
        let eye = Eye::at(at).with_range(self.range.unwrap_or(f64::INFINITY));
        self.gaze.zip(self.fov).map_or(eye, |(gaze, fov)| eye.with_cone(gaze, fov))
    }

    fn pose(&self, feet: [f64; 3]) -> Pose {
        let pose = Pose::at(feet).with_posture(self.posture.posture.unwrap_or_default());
        self.facing.map_or(pose, |facing| pose.with_facing(facing))
    }
}

#[derive(Debug, Serialize)]
struct Answer {
    visible: bool,
    fraction: f64,
    /// Square metres.
    area: f64,
    parts: Vec<String>,
    aim: Option<[f64; 3]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    blockers: Option<Vec<Blocker>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    polygons: Option<Vec<Vec<[f64; 3]>>>,
}

/// The triangles of one object and material that hide some of the body.
#[derive(Debug, Serialize)]
struct Blocker {
    object: String,
    material: String,
    share: f64,
    triangles: Vec<u64>,
}

impl Answer {
    fn new(sight: &Sight, args: &Args) -> Self {
        let polygons = || sight.polygons().map(|(_, corners)| corners.to_vec()).collect();
        Self {
            visible: sight.is_visible(),
            fraction: sight.fraction(),
            area: sight.area(),
            parts: sight.parts().map(String::from).collect(),
            aim: sight.aim(),
            blockers: args.explain.then(|| by_object(sight)),
            polygons: (args.explain && args.model == Model::Exact).then(polygons),
        }
    }
}

fn by_object(sight: &Sight) -> Vec<Blocker> {
    let mut all: Vec<_> = sight.blockers().iter().collect();
    all.sort_by_key(|blocker| (&blocker.object, &blocker.material));
    let groups = all.chunk_by(|a, b| (&a.object, &a.material) == (&b.object, &b.material));
    let mut blockers: Vec<_> = groups
        .map(|group| Blocker {
            object: group[0].object.clone(),
            material: group[0].material.clone(),
            share: group.iter().map(|blocker| blocker.share).sum(),
            triangles: group.iter().filter_map(|blocker| blocker.triangle).collect(),
        })
        .collect();
    blockers.sort_by(|a, b| b.share.total_cmp(&a.share));
    blockers
}

fn percent(share: f64) -> String {
    match share * 100.0 {
        percent if percent < 0.1 => "under 0.1%".into(),
        percent if percent < 99.95 => format!("{percent:.1}%"),
        _ => "100%".into(),
    }
}

impl fmt::Display for Answer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.aim {
            None => f.write_str("hidden")?,
            Some(aim) => {
                let (share, area, parts) =
                    (percent(self.fraction), text::number(self.area), self.parts.join(", "));
                write!(f, "{share} visible, {area} m² ({parts}); aim at {}", text::point(aim))?;
            }
        }
        // An object of several materials is told of once.
        let mut named: Vec<(&str, f64)> = Vec::new();
        for Blocker { object, material, share, .. } in self.blockers.iter().flatten() {
            let name = [object, material].into_iter().find(|name| !name.is_empty());
            let name = name.map_or("the level", String::as_str);
            match named.iter_mut().find(|known| known.0 == name) {
                Some(known) => known.1 += share,
                None => named.push((name, *share)),
            }
        }
        named.sort_by(|a, b| b.1.total_cmp(&a.1));
        for (name, share) in named.into_iter().take(3) {
            write!(f, "; {} behind {name}", percent(share))?;
        }
        Ok(())
    }
}

pub fn run(args: Args, context: &Context) -> Result<()> {
    let model = args.model()?;
    let level = args.scene.level.load(context)?;
    let (pairs, body) = (args.questions.read(&level, context)?, args.body.load(&level, context)?);
    let scene = args.scene.build(&level, context)?;
    let look = scene.look(model).through(args.through.channel());
    let look = if args.explain { look.explained() } else { look };
    let answers = pairs.answer(context, SightScratch::default, |scratch, pair| {
        look.see(args.eye(pair.from), &body, args.pose(pair.to), scratch)
            .map(|sight| Answer::new(&sight, &args))
    })?;
    if let Some(size) = args.picture.size() {
        let Some((&pair, answer)) = pairs.first().zip(answers.first()) else { return Ok(()) };
        if pairs.len() > 1 {
            context.warn("the picture shows the first pair alone");
        }
        let verdict = if answer.visible {
            format!("{} visible", percent(answer.fraction))
        } else {
            "Hidden".into()
        };
        let caption = format!("{verdict}. Green is seen; red is hidden or out of view");
        args.picture.save_pixels(&observers_view(&args, &scene, &body, pair, size)?, &caption)?;
    }
    Ok(())
}

/// The level fades toward this, so that none of it looks like the body's red or green.
const PALE: Colour = Colour([225; 3]);
const SKY: Colour = Colour([222, 233, 244]);

/// The view from the eye, zoomed on the body, which shows through whatever hides it.
fn observers_view(
    args: &Args,
    scene: &Scene,
    body: &Body,
    pair: Pair,
    [width, height]: [u32; 2],
) -> Result<Vec<Colour>> {
    let (frame, pose) = (scene.frame(), args.pose(pair.to));
    let ends: Vec<_> = SightRays::new(frame, pair.from, body, pose, 32)?
        .waiting()
        .map(|ray| DVec3::from(ray.to))
        .collect();
    let (eye, middle) = (DVec3::from(pair.from), ends.iter().sum::<DVec3>() / ends.len() as f64);
    let reach = ends.iter().map(|end| end.distance(middle)).fold(0.0, f64::max);
    let fov =
        (2.0 * libm::atan2(3.0 * reach, eye.distance(middle))).to_degrees().clamp(0.01, 140.0);
    let up = axes::up(frame);
    let gaze = (middle - eye).normalize_or(DVec3::X);

    let empty = Scene::empty(frame)?;
    let mut whole = Viewport::new(width, height)?.through(args.through.channel()).with_fov(fov)?;
    let mut alone = whole.clone();
    let (gaze_array, bodies) = (gaze.to_array(), [(body, pose)]);
    let whole = whole.render_among(scene, pair.from, gaze_array, up.to_array(), &bodies)?;
    let alone = alone.render_among(&empty, pair.from, gaze_array, up.to_array(), &bodies)?;

    let light = (up - gaze * 0.6 + gaze.cross(up) * 0.4).normalize();
    let shaded = |pixel: &ViewportPixel, colour: Colour| {
        mix(Colour([0; 3]), colour, 0.75 + 0.25 * DVec3::from(pixel.normal()).dot(light))
    };
    let in_view = |pixel: &ViewportPixel| {
        let offset = DVec3::from(pixel.position()) - eye;
        let in_cone = |(gaze, fov): ([f64; 3], f64)| {
            offset.normalize().dot(DVec3::from(gaze).normalize())
                >= libm::cos(fov.to_radians() / 2.0)
        };
        args.range.is_none_or(|range| offset.length() * frame.scale() <= range)
            && args.gaze.zip(args.fov).is_none_or(in_cone)
    };
    let colours = whole.pixels().zip(alone.pixels()).map(|(front, behind)| {
        let Some(front) = front else { return SKY };
        let level = front.colour().map(|colour| shaded(&front, mix(Colour(colour), PALE, 0.75)));
        match (level, behind) {
            (None, _) => shaded(&front, if in_view(&front) { Colour::GREEN } else { Colour::RED }),
            (Some(level), Some(behind)) => mix(level, shaded(&behind, Colour::RED), 0.5),
            (Some(level), None) => level,
        }
    });
    Ok(colours.collect())
}

fn mix(from: Colour, to: Colour, share: f64) -> Colour {
    Colour(
        [0, 1, 2]
            .map(|i| (f64::from(from.0[i]) * (1.0 - share) + f64::from(to.0[i]) * share) as u8),
    )
}
