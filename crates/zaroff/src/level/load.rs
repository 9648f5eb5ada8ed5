//! Levels from files.

use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use glam::DVec3;
use zaroff_core::{Error, ErrorKind, Frame, Mapping, Result, Up, require};
use zaroff_formats::{Earth, Options, rules};

use super::shape::Shape;
use super::{Level, Winding, door_names, doors};
use crate::BuiltIn;
use crate::stored::Format;

/// What a level's file said about itself.
#[derive(Clone, Debug, Default)]
pub(super) struct Source {
    pub format: Option<&'static str>,
    pub earth: Option<Earth>,
    pub up_is_guessed: bool,
}

#[derive(Clone)]
struct Progress(Arc<dyn Fn(f64) + Send + Sync>);

impl fmt::Debug for Progress {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Progress")
    }
}

/// What a level's file may not say itself, for [`Level::load_with`].
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct LoadOptions {
    up: Option<Up>,
    scale: Option<f64>,
    materials: Option<PathBuf>,
    opaque: bool,
    winding: Winding,
    terrain: Option<PathBuf>,
    pixel_size: Option<[f64; 2]>,
    height_scale: Option<f64>,
    progress: Option<Progress>,
}

impl LoadOptions {
    /// Sets the axis that is up. The default is the format's own, or else a guess from the shape.
    pub fn with_up(self, up: Up) -> Self {
        Self { up: Some(up), ..self }
    }

    /// Sets the metres per unit, or per pixel of a floor plan. The default is 1.
    pub fn with_scale(self, scale: f64) -> Self {
        Self { scale: Some(scale), ..self }
    }

    /// Names a TOML file that says what things block and which are doors.
    pub fn with_materials(self, path: impl Into<PathBuf>) -> Self {
        Self { materials: Some(path.into()), ..self }
    }

    /// Makes every triangle block everything, and nothing a door.
    pub fn with_opaque(self, opaque: bool) -> Self {
        Self { opaque, ..self }
    }

    /// Says how the triangles are wound, where that is not to be detected.
    pub fn with_winding(self, winding: Winding) -> Self {
        Self { winding, ..self }
    }

    /// Names a GeoTIFF or SRTM file for a street map to lie on.
    pub fn with_terrain(self, path: impl Into<PathBuf>) -> Self {
        Self { terrain: Some(path.into()), ..self }
    }

    /// Sets the metres between the columns, and between the rows, of a height map that does not say.
    pub fn with_pixel_size(self, pixel_size: [f64; 2]) -> Self {
        Self { pixel_size: Some(pixel_size), ..self }
    }

    /// Sets the metres for each step in a height map's values.
    pub fn with_height_scale(self, height_scale: f64) -> Self {
        Self { height_scale: Some(height_scale), ..self }
    }

    /// The axis that is up, if one was set.
    pub fn up(&self) -> Option<Up> {
        self.up
    }

    /// The metres per unit, if they were set.
    pub fn scale(&self) -> Option<f64> {
        self.scale
    }

    /// The files that are read beside the level.
    pub(crate) fn files(&self) -> impl Iterator<Item = &PathBuf> {
        self.materials.iter().chain(&self.terrain)
    }

    /// Sets a function to be told, on the loading thread, the share of the file read so far.
    pub fn with_progress(self, progress: impl Fn(f64) + Send + Sync + 'static) -> Self {
        Self { progress: Some(Progress(Arc::new(progress))), ..self }
    }
}

impl Level {
    /// Reads a mesh, a height map, a street map, a floor plan or a [`BakedLevel`](crate::BakedLevel).
    /// Look at [`Self::warnings`] after.
    ///
    /// In place of a path, `builtin:town` names a built-in level, and `builtin:town:7` its seed too.
    ///
    /// ```no_run
    /// let level = zaroff::Level::load("house.glb")?;
    /// # Ok::<(), zaroff::Error>(())
    /// ```
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        Self::load_with(path, &LoadOptions::default())
    }

    /// As [`Self::load`], with what the file does not say.
    ///
    /// ```no_run
    /// use zaroff::{Level, LoadOptions, Up};
    ///
    /// let centimetres = LoadOptions::default().with_up(Up::Z).with_scale(0.01);
    /// let level = Level::load_with("arena.obj", &centimetres)?;
    /// # Ok::<(), zaroff::Error>(())
    /// ```
    pub fn load_with(path: impl AsRef<Path>, options: &LoadOptions) -> Result<Self> {
        let path = path.as_ref();
        let level = match path.to_str().and_then(|text| text.strip_prefix("builtin:")) {
            Some(name) => Self::built_in(name, options).map_err(|error| error.in_file(path))?,
            None if Format::is_framed(path) => Self::read_baked(path, options)?,
            None => Self::read(path, options)?,
        };
        let level = options.materials.iter().try_fold(level, Self::with_materials)?;
        Ok(if options.opaque { level.into_opaque() } else { level })
    }

    /// `name` may end with a seed, as `tower:7` does.
    fn built_in(name: &str, options: &LoadOptions) -> Result<Self> {
        let wrong = |message: &str, remedy| {
            Error::new(ErrorKind::InvalidArgument, message).with_remedy(remedy)
        };
        let (name, seed) = name.split_once(':').unwrap_or((name, "0"));
        let kind: BuiltIn = name.parse()?;
        let seed = seed
            .parse()
            .map_err(|_| wrong("the seed is not a whole number", "write it as builtin:town:7"))?;
        let LoadOptions { up, scale, terrain, pixel_size, height_scale, .. } = options;
        let is_reshaped = terrain.is_some() || pixel_size.is_some() || height_scale.is_some();
        if is_reshaped
            || up.is_some_and(|up| up != Up::Y)
            || scale.is_some_and(|scale| scale != 1.0)
        {
            return Err(wrong(
                "a built-in level is in metres with y up",
                "leave out the flags for files",
            ));
        }
        Ok(kind.generate(seed))
    }

    /// A baked level has its frame and its shape already, so the options may only repeat them.
    fn read_baked(path: &Path, options: &LoadOptions) -> Result<Self> {
        super::baked::FORMAT.read(path, |bytes| {
            let level = Self::from_baked(bytes)?;
            let LoadOptions { up, scale, terrain, pixel_size, height_scale, winding, .. } = options;
            let (own_scale, own_up) = (level.frame.scale(), level.frame.up());
            let is_reshaped = terrain.is_some() || pixel_size.is_some() || height_scale.is_some();
            if is_reshaped
                || *winding == Winding::Reverse
                || up.is_some_and(|up| up != own_up)
                || scale.is_some_and(|scale| scale != own_scale)
            {
                let message = format!(
                    "a baked level cannot be read another way than it was baked, \
                     which was at a scale of {own_scale} with {own_up:?} up"
                );
                return Err(Error::new(ErrorKind::InvalidArgument, message)
                    .with_remedy("leave out the flags for files, or bake its source with them"));
            }
            Ok(level)
        })
    }

    fn read(path: &Path, options: &LoadOptions) -> Result<Self> {
        let LoadOptions { up, scale, opaque, pixel_size, height_scale, .. } = *options;
        let frame = Frame::default().with_scale(scale.unwrap_or(1.0));
        Mapping::new(frame, std::iter::empty())?;
        for metres in pixel_size.into_iter().flatten() {
            require::within("pixel size", metres, 1e-6..=1e6)?;
        }
        require::within("height scale", height_scale.unwrap_or(1.0), 1e-9..=1e6)?;
        let progress = &|share| options.progress.iter().for_each(|progress| progress.0(share));
        let terrain = options.terrain.as_deref();
        let given = Options { up, scale, opaque, pixel_size, height_scale, terrain, progress };
        let contents = zaroff_formats::read(path, &given)?;

        let guess = || Shape::of(&contents.level).map(|shape| shape.likely_up().0);
        let frame = frame.with_up(contents.up.or_else(guess).unwrap_or_default());
        let mut level = Self::from_data(contents.level, frame).with_terrain(contents.features);
        level.warnings = contents.warnings;
        let (format, earth) = (Some(contents.format), contents.earth);
        level.source = Source { format, earth, up_is_guessed: contents.up.is_none() };
        if contents.is_mesh {
            level.wind(options.winding);
            door_names::find(&mut level.data, &contents.fixed);
            doors::make_names_unique(&mut level.data);
        } else if options.winding == Winding::Reverse {
            level.warnings.push(format!("a {} has no winding to reverse", contents.format));
        }
        Ok(level)
    }

    /// Applies a materials file, whose rules say by name what things block and which are doors.
    pub fn with_materials(mut self, path: impl AsRef<Path>) -> Result<Self> {
        let up = self.about_zero().axes_out(DVec3::Y);
        self.built = None;
        rules::apply(path.as_ref(), &mut self.data, up, &mut self.warnings)?;
        door_names::drop_empty(&mut self.data);
        doors::make_names_unique(&mut self.data);
        Ok(self)
    }

    /// The kind of file that the level came from, such as "glTF" or "floor plan".
    pub fn format(&self) -> Option<&'static str> {
        self.source.format
    }

    /// Whether the up axis is a guess, because neither the caller nor the format gave one.
    pub fn up_is_guessed(&self) -> bool {
        self.source.up_is_guessed
    }
}
