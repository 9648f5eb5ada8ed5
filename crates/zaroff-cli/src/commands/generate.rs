//! `zaroff generate`: a built-in level, as a file or a picture.

use std::ffi::OsString;
use std::fmt;

use serde::Serialize;
use zaroff::BuiltIn;

use crate::output::{Destination, write_file};
use crate::picture::PictureArgs;
use crate::{Context, Result, flags};

/// A place in the house, to lift its roof by.
const HALL: [f64; 3] = [0.0; 3];

#[derive(Debug, clap::Args)]
pub struct Args {
    /// Which level to make
    #[arg(ignore_case = true, value_parser = flags::one_of(BuiltIn::ALL, BuiltIn::name))]
    name: BuiltIn,

    /// The same seed gives the same level
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,

    /// Save the level as binary glTF
    #[arg(long, short, alias = "out", value_name = "FILE.glb", value_parser = glb_path)]
    output: Option<Destination>,

    #[command(flatten)]
    picture: PictureArgs,
}

fn glb_path(text: &str) -> Result<Destination, &'static str> {
    let path = Destination::from(OsString::from(text));
    match path.extension() {
        Some(suffix) if !suffix.eq_ignore_ascii_case("glb") => Err("only .glb can be written"),
        _ => Ok(path),
    }
}

#[derive(Serialize)]
struct Summary<'a> {
    level: &'a str,
    seed: u64,
    triangles: u64,
    bounds: [[f64; 3]; 2],
    doors: Vec<&'a str>,
}

impl fmt::Display for Summary<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { level, seed, triangles, bounds: [min, max], doors } = self;
        let [width, height, depth] = [0, 1, 2].map(|axis| max[axis] - min[axis]);
        write!(f, "{level}, seed {seed}: {width:.0} by {depth:.0} m and {height:.0} m high, ")?;
        write!(f, "{triangles} triangles, {} doors", doors.len())
    }
}

pub fn run(args: Args, context: &Context) -> Result<()> {
    let Args { name, seed, output, picture } = args;
    let level = name.generate(seed);
    if output.is_none() && !picture.is_wanted() {
        context.warn("nothing is saved without --output FILE.glb or --png FILE");
    }
    if let Some(path) = &output {
        write_file(path, &level.to_glb()?)?;
    }
    if let Some(mut picture) = picture.start(&level, format!("The built-in {name}, seed {seed}")) {
        picture.oblique();
        if name == BuiltIn::House {
            picture.focus([HALL]);
            picture.whole_level();
        }
        picture.save(context)?;
    }
    context.print(&Summary {
        level: name.name(),
        seed,
        triangles: level.triangle_count(),
        bounds: level.bounds().unwrap_or_default(),
        doors: level.doors().collect(),
    })
}
