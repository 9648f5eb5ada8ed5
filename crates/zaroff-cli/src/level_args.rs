//! `LEVEL` and the flags that say how to read it.

use std::path::{Path, PathBuf};

use zaroff::{Level, LoadOptions, Symptom, Up, Winding};

use crate::{Context, Result, flags};

#[derive(Debug, clap::Args)]
pub struct LevelArgs {
    /// A mesh, height map, street map, floor plan or baked level, or a built-in level such as builtin:town
    #[arg(value_name = "LEVEL")]
    pub level: PathBuf,
    #[command(flatten)]
    pub flags: LevelFlags,
}

impl LevelArgs {
    /// Reads the level, and prints its warnings.
    pub fn load(&self, context: &Context) -> Result<Level> {
        self.flags.load(&self.level, context)
    }
}

#[derive(Clone, Debug, Default, clap::Args)]
pub struct LevelFlags {
    /// Metres per unit of the file, or per pixel of a floor plan [default: 1]
    #[arg(long, help_heading = "Level", value_parser = flags::positive)]
    pub scale: Option<f64>,
    /// The axis that points up [default: the format's own, or else a guess]
    #[arg(long, help_heading = "Level", ignore_case = true, value_parser = flags::one_of(&[Up::Y, Up::Z], up_name))]
    pub up: Option<Up>,
    /// Rules that say what things block and which are doors
    #[arg(long, help_heading = "Level", value_name = "FILE.toml")]
    pub materials: Option<PathBuf>,
    /// Make every triangle block everything, and nothing a door
    #[arg(long, help_heading = "Level")]
    pub opaque: bool,
    /// Which way the triangles face [default: detect]
    #[arg(long, help_heading = "Level", ignore_case = true, value_parser = flags::one_of(WINDINGS, winding_name))]
    pub winding: Option<Winding>,
    /// A GeoTIFF or SRTM file for a street map to lie on
    #[arg(long, help_heading = "Level", value_name = "FILE")]
    pub terrain: Option<PathBuf>,
    /// Metres between the samples of a height map that does not say: M, or ACROSS,DOWN
    #[arg(long, help_heading = "Level", value_name = "M", value_parser = spacing)]
    pub pixel_size: Option<[f64; 2]>,
    /// Metres for each step in a height map's values
    #[arg(long, help_heading = "Level", value_name = "M", value_parser = flags::positive)]
    pub height_scale: Option<f64>,
}

impl LevelFlags {
    /// Reads a level, and prints its warnings.
    pub fn load(&self, path: &Path, context: &Context) -> Result<Level> {
        load(path, self.options(), context)
    }

    pub fn load_quietly(&self, path: &Path, context: &Context) -> Result<Level> {
        read(path, self.options(), context)
    }

    pub fn options(&self) -> LoadOptions {
        self.over(LoadOptions::default())
    }

    /// `options`, as from a scenario, for whatever no flag says.
    pub fn over(&self, mut options: LoadOptions) -> LoadOptions {
        options = self.opaque.then_some(true).into_iter().fold(options, LoadOptions::with_opaque);
        options = self.winding.into_iter().fold(options, LoadOptions::with_winding);
        options = self.scale.into_iter().fold(options, LoadOptions::with_scale);
        options = self.up.into_iter().fold(options, LoadOptions::with_up);
        options = self.materials.iter().fold(options, LoadOptions::with_materials);
        options = self.terrain.iter().fold(options, LoadOptions::with_terrain);
        options = self.pixel_size.into_iter().fold(options, LoadOptions::with_pixel_size);
        self.height_scale.into_iter().fold(options, LoadOptions::with_height_scale)
    }
}

/// Reads a level, and prints its warnings.
pub fn load(path: &Path, options: LoadOptions, context: &Context) -> Result<Level> {
    let level = read(path, options.clone(), context)?;
    // A doubt is not raised about what the user has said.
    let doubts = level.diagnose().into_iter().filter(|diagnosis| match diagnosis.symptom() {
        Symptom::Size => options.scale().is_none(),
        Symptom::OnItsSide => options.up().is_none(),
        _ => false,
    });
    let guess = (level.up_is_guessed() && level.frame().up() == Up::Z)
        .then(|| "z was taken to be up; say which axis is with `--up`".to_owned());
    let doubts = doubts.map(|diagnosis| diagnosis.to_string()).chain(guess);
    for warning in level.warnings().iter().cloned().chain(doubts) {
        context.warn(format_args!("{}: {warning}", path.display()));
    }
    Ok(level)
}

fn read(path: &Path, options: LoadOptions, context: &Context) -> Result<Level> {
    let show = context.progress_by_share("Reading the level");
    Ok(Level::load_with(path, &options.with_progress(show))?)
}

const WINDINGS: &[Winding] = &[Winding::Detect, Winding::Keep, Winding::Reverse];

fn winding_name(winding: Winding) -> &'static str {
    match winding {
        Winding::Keep => "keep",
        Winding::Reverse => "reverse",
        _ => "detect",
    }
}

pub fn up_name(up: Up) -> &'static str {
    if up == Up::Z { "z" } else { "y" }
}

fn spacing(text: &str) -> Result<[f64; 2], String> {
    let (across, down) = text.split_once([',', 'x']).unwrap_or((text, text));
    Ok([flags::positive(across)?, flags::positive(down)?])
}
