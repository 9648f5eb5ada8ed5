//! `zaroff bake`: a level with its scene and ground built, to load quickly.

use std::fmt;
use std::path::{Path, PathBuf};

use serde::Serialize;
use zaroff::{BakeOptions, BakedLevel, ErrorKind};

use crate::level_args::LevelArgs;
use crate::output::{Destination, check_writable, write_file};
use crate::walking::SizeArgs;
use crate::{Context, Result, flags};

const SUFFIX: &str = "zaroff";

#[derive(Debug, clap::Args)]
pub struct Args {
    #[command(flatten)]
    level: LevelArgs,
    /// The file to write [default: the level's name with the suffix .zaroff]
    #[arg(long, short, value_name = "FILE")]
    output: Option<Destination>,
    /// Keep the ground only round this place. The rest is baked when it is needed
    #[arg(long, value_name = "X,Y,Z", value_parser = flags::triple)]
    around: Option<[f64; 3]>,
    /// Metres of ground to each side of that place
    #[arg(long, value_name = "M", default_value_t = 200.0, requires = "around")]
    #[arg(value_parser = flags::not_negative)]
    region: f64,
    #[command(flatten)]
    size: SizeArgs,
}

#[derive(Debug, Serialize)]
struct Answer {
    file: String,
    bytes: usize,
    triangles: u64,
    tiles: usize,
}

pub fn run(args: Args, context: &Context) -> Result<()> {
    let path = args.output.as_deref().map_or_else(|| usual_name(&args.level), Path::to_owned);
    let level = args.level.load(context)?;
    check_writable(&path)?;
    let spinner = context.spinner("Baking");
    let region = args.around.iter().fold(BakeOptions::default(), |options, &place| {
        options.with_region_around(place, args.region)
    });
    let mut baked = BakedLevel::new(&level)?;
    // Those who choose their own places leave out sealed ground, and the rest keep it.
    for enclosed in [false, true] {
        let options = region.clone().with_enclosed_ground(enclosed);
        baked =
            baked.with_ground(&args.size.walker(), &options, context.jobs()).map_err(|error| {
                match error.kind() {
                    ErrorKind::TooLarge => {
                        error.with_remedy("name a part with --around and --region")
                    }
                    _ => error,
                }
                .in_file(&args.level.level)
            })?;
    }
    let bytes = baked.to_bytes();
    write_file(&path, &bytes)?;
    drop(spinner);
    context.print(&Answer {
        file: path.display().to_string(),
        bytes: bytes.len(),
        triangles: level.triangle_count(),
        tiles: baked.tile_count(),
    })
}

fn usual_name(args: &LevelArgs) -> PathBuf {
    match args.level.to_str().and_then(|text| text.strip_prefix("builtin:")) {
        Some(name) => format!("{}.{SUFFIX}", name.replace(':', "-")).into(),
        None => args.level.with_extension(SUFFIX),
    }
}

impl fmt::Display for Answer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { file, bytes, triangles, tiles } = self;
        let megabytes = *bytes as f64 / 1e6;
        write!(f, "{file}: {triangles} triangles and {tiles} tiles of ground in {megabytes:.1} MB")
    }
}
