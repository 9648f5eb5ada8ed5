//! `zaroff fog`: what does a team see, and what has it seen?

use std::fmt;
use std::path::{Path, PathBuf};

use serde::Serialize;
use zaroff::{Fog, FogMap, FogMethod, FogOptions, FogSample, Level, Scene, Table, Unit};

use crate::picture::{Colour, Picture, PictureArgs};
use crate::scene_args::SceneArgs;
use crate::{Context, Failure, Result, flags, places, text};

const DIRECTION: [&str; 3] = ["dir_x", "dir_y", "dir_z"];
const NORMAL: [&str; 3] = ["normal_x", "normal_y", "normal_z"];

#[derive(Debug, clap::Args)]
pub struct Args {
    /// The team's eyes: `x,y,z`, and optionally `dir_x,dir_y,dir_z` (without them, all round),
    /// `time` (a row counts only then) and `range`
    #[arg(long, value_name = "FILE.csv")]
    units: PathBuf,
    /// Places on the surface to ask about, at the last time: `x,y,z`, and optionally
    /// `normal_x,normal_y,normal_z` to choose a side
    #[arg(long, value_name = "FILE.csv", required_unless_present = "png")]
    probes: Option<PathBuf>,
    /// How far a unit sees
    #[arg(long, value_name = "M", default_value_t = 20.0, value_parser = flags::within(0.0..=1e9))]
    range: f64,
    /// The full angle that a unit with a direction sees
    #[arg(long, value_name = "DEG", default_value_t = 90.0)]
    #[arg(value_parser = flags::within(0.1..=360.0))]
    fov: f64,
    /// How far a unit looks down from its direction
    #[arg(long, value_name = "DEG", default_value_t = 0.0)]
    #[arg(value_parser = flags::within(-90.0..=90.0))]
    tilt: f64,
    /// How long what is out of sight takes to dim from level 1 to --grey [default: at once]
    #[arg(long, value_name = "S", value_parser = flags::not_negative)]
    fade: Option<f64>,
    /// The level at which what is explored stays [default: 0 with --fade, else 0.5]
    #[arg(long, value_name = "LEVEL", value_parser = flags::within(0.0..=1.0))]
    grey: Option<f64>,
    #[command(flatten)]
    method: MethodArgs,
    #[command(flatten)]
    scene: SceneArgs,
    #[command(flatten)]
    picture: PictureArgs,
    /// How the picture shows what is unknown
    #[arg(long, value_enum, ignore_case = true, default_value_t = Look::Grey)]
    #[arg(requires = "png", help_heading = "Picture")]
    look: Look,
}

#[derive(Debug, clap::Args)]
struct MethodArgs {
    /// Where visibility is kept [default: surface, or voxels with --gpu]
    #[arg(long, ignore_case = true, value_parser = flags::one_of(FogMethod::ALL, FogMethod::name))]
    method: Option<FogMethod>,
    /// For `surface`: the side of a cell [default: 0.5]
    #[arg(long, value_name = "M", value_parser = flags::within(0.01..=1e4))]
    cell: Option<f64>,
    /// For `voxels`: how many lie along each side of the level's box [default: 16]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=256))]
    voxels: Option<u32>,
    /// For `voxels`: the pixels along each side of a unit's viewport [default: 16]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=1024))]
    viewport: Option<u32>,
    /// Run `voxels` on the GPU, in a build with the `gpu` feature
    #[arg(long)]
    gpu: bool,
}

impl MethodArgs {
    fn options(&self, context: &Context) -> Result<FogOptions> {
        let method =
            self.method.unwrap_or(if self.gpu { FogMethod::Voxels } else { FogMethod::Surface });
        if method == FogMethod::Surface && self.gpu {
            return Err(Failure::usage("--gpu runs only --method voxels"));
        } else if method == FogMethod::Surface && self.voxels.or(self.viewport).is_some() {
            context.warn("--voxels and --viewport have no effect without --method voxels");
        } else if method == FogMethod::Voxels && self.cell.is_some() {
            context.warn("--cell has no effect on --method voxels, whose grain --voxels sets");
        }
        // Each row is to be answered from its own place, however near the one before.
        let mut options =
            FogOptions::default().with_method(method).with_gpu(self.gpu).with_step(0.0);
        options = self.cell.map_or(options, |cell| options.with_cell(cell));
        options = self.voxels.map_or(options, |count| options.with_voxels([count; 3]));
        Ok(self.viewport.map_or(options, |side| options.with_viewport([side; 2])))
    }
}

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
pub enum Look {
    /// See-through grey, which shows the lie of the land
    #[value(alias = "gray")]
    Grey,
    /// Black, which hides it
    Black,
}

impl Look {
    /// Lays a team's fog over a picture.
    pub fn draw<'a>(self, picture: &mut Picture<'a>, map: FogMap<'a>) {
        const LIT: Colour = Colour([255, 238, 170]);
        let (dark, opacity) = match self {
            Self::Grey => (Colour([52; 3]), 0.8),
            Self::Black => (Colour([0; 3]), 1.0),
        };
        picture.tint(move |place, normal| {
            let level = map.soft_level(place, normal).ok()?;
            // What is in sight is warmed a little, since many levels are grey themselves.
            let (shade, warmth) = (opacity * (1.0 - level), 0.7 * (level - 0.5).max(0.0));
            let mix = |i: usize| {
                (f64::from(dark.0[i]) * shade + f64::from(LIT.0[i]) * warmth) / (shade + warmth)
            };
            Some((Colour([0, 1, 2].map(|channel| mix(channel) as u8)), shade + warmth))
        });
        picture.key(LIT, "visible");
        picture.key(Colour::GREY, "explored");
        picture.key(dark, "unknown");
    }
}

#[derive(Debug, Serialize)]
struct Answer {
    state: &'static str,
    level: f64,
    /// Seconds since it was seen.
    age: Option<f64>,
}

impl From<FogSample> for Answer {
    fn from(FogSample { state, level, age, .. }: FogSample) -> Self {
        let rounded = |value| text::rounded(value, 1e6);
        Self { state: state.name(), level: rounded(level), age: age.map(rounded) }
    }
}

impl fmt::Display for Answer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.state)?;
        let Some(age) = self.age.filter(|&age| age > 0.0) else { return Ok(()) };
        write!(f, ", level {}, last seen {} s ago", text::number(self.level), text::number(age))
    }
}

/// A row of the units' file.
struct Row {
    index: usize,
    /// Without one it counts at every time.
    time: Option<f64>,
    eye: [f64; 3],
    unit: Unit,
}

/// The rows in the order of their times.
fn read_units(args: &Args, level: &Level, context: &Context) -> Result<(Table, Vec<Row>)> {
    let table = places::read_table(
        &args.units,
        &[""],
        &[&DIRECTION[..], &["time", "range"]].concat(),
        context,
    )?;
    let (eyes, directions) =
        (places::in_table(&table, "", level)?, table.optional_numbers(DIRECTION)?);
    let (times, ranges) = (table.optional_numbers(["time"])?, table.optional_numbers(["range"])?);
    let row = |(index, eye): (usize, [f64; 3])| {
        let range = ranges[index].map_or(args.range, |[range]| range);
        let unit = Unit::new(0, eye).with_eye_height(0.0).with_range(range);
        let unit = directions[index].map_or(unit, |direction| unit.with_facing(direction));
        let time = times[index].map(|[time]| time + 0.0);
        Row { index, time, eye, unit: unit.with_fov(args.fov).with_tilt(args.tilt) }
    };
    let mut rows: Vec<_> = eyes.into_iter().enumerate().map(row).collect();
    rows.sort_by(|a, b| a.time.unwrap_or(f64::MIN).total_cmp(&b.time.unwrap_or(f64::MIN)));
    Ok((table, rows))
}

/// Updates the fog once for each time.
fn replay(
    fog: &mut Fog,
    scene: &Scene,
    table: &Table,
    rows: &[Row],
    context: &Context,
) -> Result<()> {
    let (always, timed) = rows.split_at(rows.partition_point(|row| row.time.is_none()));
    for row in always {
        fog.add(row.unit).map_err(|error| table.blame(row.index, error))?;
    }
    let progress = context.progress("Looking", timed.len() as u64);
    let (mut ids, mut events, mut before) = (Vec::new(), Vec::new(), None);
    for present in timed.chunk_by(|a, b| a.time == b.time) {
        ids.drain(present.len().min(ids.len())..).try_for_each(|id| fog.remove(id))?;
        for (number, row) in present.iter().enumerate() {
            let placed = match ids.get(number) {
                Some(&id) => fog.set(id, row.unit),
                None => fog.add(row.unit).map(|id| ids.push(id)),
            };
            placed.map_err(|error| table.blame(row.index, error))?;
        }
        let now = present[0].time;
        let seconds =
            now.zip(std::mem::replace(&mut before, now)).map_or(0.0, |(now, then)| now - then);
        let updated = fog.step(scene, seconds, context.jobs(), &mut events);
        updated.map_err(|error| table.blame(present[0].index, error))?;
        progress.inc(present.len() as u64);
    }
    fog.step(scene, 0.0, context.jobs(), &mut events)?;
    Ok(())
}

struct Probes {
    table: Table,
    places: Vec<[f64; 3]>,
    normals: Vec<Option<[f64; 3]>>,
}

impl Probes {
    fn read(path: &Path, level: &Level, context: &Context) -> Result<Self> {
        let table = places::read_table(path, &[""], &NORMAL, context)?;
        let (places, normals) =
            (places::in_table(&table, "", level)?, table.optional_numbers(NORMAL)?);
        Ok(Self { table, places, normals })
    }

    fn answer(&self, map: FogMap) -> zaroff::Result<Vec<Answer>> {
        let answer = |(row, (&place, normal)): (usize, (_, &Option<[f64; 3]>))| {
            let sample = normal.map_or_else(|| map.at(place), |normal| map.facing(place, normal));
            sample.map(Answer::from).map_err(|error| self.table.blame(row, error))
        };
        self.places.iter().zip(&self.normals).enumerate().map(answer).collect()
    }
}

pub fn run(args: Args, context: &Context) -> Result<()> {
    let mut options = args.method.options(context)?;
    options = args.fade.map_or(options, |seconds| options.with_fade(seconds));
    options = args.grey.map_or(options, |level| options.with_grey(level));
    let level = args.scene.level.load(context)?;
    let (table, rows) = read_units(&args, &level, context)?;
    let probes =
        args.probes.as_deref().map(|path| Probes::read(path, &level, context)).transpose()?;
    let scene = args.scene.build(&level, context)?;
    let mut fog = Fog::with_options(&scene, &options)?;
    replay(&mut fog, &scene, &table, &rows, context)?;
    let map = fog.team(&scene, 0)?;
    let answers = probes.map(|probes| probes.answer(map)).transpose()?;

    if let Some(mut picture) = args.picture.start(&level, "Fog of war") {
        let last = rows.last().and_then(|row| row.time);
        let present = rows.iter().filter(|row| row.time.is_none() || row.time == last);
        picture.focus(present.clone().map(|row| row.eye));
        picture.whole_level();
        args.look.draw(&mut picture, map);
        present.for_each(|row| picture.dot(row.eye, Colour::BLUE));
        picture.key(Colour::BLUE, "unit");
        picture.save(context)?;
    }
    context.print_all(answers.into_iter().flatten())
}
