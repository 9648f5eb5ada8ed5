//! Internal to `zaroff`: level files.

mod earth;
pub mod export;
mod floor_plan;
mod format;
mod gltf;
mod heights;
mod image;
mod mesh;
mod osm;
pub mod rules;
mod side_file;
mod source;
pub mod text;
pub mod track;

use std::path::Path;

use zaroff_core::terrain::Terrain;
use zaroff_core::{Error, ErrorKind, Frame, Mapping, Result, Up};
use zaroff_scene::level::Level;

pub use earth::{Earth, LatLon};
use format::Format;
use source::Source;

/// What a caller says about a file that the file may not say itself.
#[derive(Clone, Copy)]
pub struct Options<'a> {
    pub up: Option<Up>,
    /// Metres per unit.
    pub scale: Option<f64>,
    /// Textures are not read, since nothing will have holes.
    pub opaque: bool,
    /// Metres between the columns and between the rows of a height map.
    pub pixel_size: Option<[f64; 2]>,
    /// Metres for each step in a height map's values.
    pub height_scale: Option<f64>,
    /// A height map for a street map to lie on.
    pub terrain: Option<&'a Path>,
    /// Told the share of the file that has been read.
    pub progress: &'a dyn Fn(f64),
}

/// What a file holds.
#[derive(Debug, Default)]
pub struct Contents {
    /// The kind of file, for people.
    pub format: &'static str,
    /// The file gave the triangles and their names, which were not made here from a map or a picture.
    pub is_mesh: bool,
    /// Its doors are those that the file declares.
    pub level: Level,
    /// Objects that are declared to be no doors, in order.
    pub fixed: Vec<u32>,
    /// The axis that is up, if the caller or the format says.
    pub up: Option<Up>,
    pub features: Terrain,
    pub earth: Option<Earth>,
    pub warnings: Vec<String>,
}

impl Contents {
    /// Settles which axis is up, and gives the turn between the level's axes and those with Y up.
    fn axes(&mut self, usual: Up) -> Result<Mapping> {
        let frame = Frame::default().with_up(*self.up.get_or_insert(usual));
        Mapping::new(frame, std::iter::empty())
    }
}

/// Reads a level in any format, which is told from the file's content before its name.
pub fn read(path: &Path, options: &Options) -> Result<Contents> {
    read_unnamed(path, options).map_err(|error| error.in_file(path))
}

fn read_unnamed(path: &Path, options: &Options) -> Result<Contents> {
    let mut source = Source::open(path, options.progress)?;
    let mut contents = Contents { up: options.up, ..Contents::default() };
    let format = Format::of(path, &source, &mut contents.warnings)?;
    contents.format = format.name();
    contents.is_mesh = !matches!(format, Format::Image | Format::Srtm | Format::StreetMap);
    if options.terrain.is_some() && format != Format::StreetMap {
        return Err(misplaced("--terrain", "a street map"));
    }
    match format {
        Format::Gltf => gltf::read(source, path, options, &mut contents)?,
        Format::Obj => mesh::obj::read(source, path, options, &mut contents)?,
        Format::Stl => mesh::stl::read(source, &mut contents)?,
        Format::Ply => mesh::ply::read(source, &mut contents)?,
        Format::Tri => mesh::stl::read_tri(source, options, &mut contents)?,
        Format::StreetMap => osm::read(source, options, &mut contents)?,
        Format::Image | Format::Srtm => match heights::read(&mut source, path, format, options)? {
            Some(raster) => raster.add_to(&mut contents, options)?,
            None => floor_plan::read(source, options, &mut contents)?,
        },
    }
    if contents.level.grids.is_empty()
        && options.pixel_size.or(options.height_scale.map(|s| [s; 2])).is_some()
    {
        return Err(misplaced(
            "--pixel-size or --height-scale",
            "a height map, such as a 16-bit grey PNG",
        ));
    }
    if contents.earth.is_some() && options.scale.is_some_and(|scale| scale != 1.0) {
        return Err(misplaced("--scale", "a level that does not know its size, as a map does"));
    }
    mesh::drop_what_is_not_finite(&mut contents);
    if contents.level.triangle_count() == 0 {
        let remedy =
            contents.warnings.pop().unwrap_or("export its meshes, with their faces".into());
        return Err(malformed("it holds no triangles").with_remedy(remedy));
    }
    Ok(contents)
}

/// The start of a name. A small file can give one name to millions of things, and each keeps a copy.
fn bounded(name: &str) -> &str {
    /// OpenStreetMap's longest text, of 255 characters, always fits.
    const MAX_BYTES: usize = 1024;
    &name[..name.floor_char_boundary(MAX_BYTES)]
}

fn misplaced(flag: &str, meant_for: &str) -> Error {
    Error::new(ErrorKind::InvalidArgument, format!("{flag} is for {meant_for}"))
        .with_remedy("leave it out")
}

fn unreadable(cause: std::io::Error) -> Error {
    Error::new(ErrorKind::Io, format!("cannot be read: {cause}")).with_remedy("check the path")
}

fn too_large(limit: u64) -> Error {
    Error::new(ErrorKind::TooLarge, format!("is larger than the limit of {} MB", limit >> 20))
}

fn malformed(message: impl Into<String>) -> Error {
    Error::new(ErrorKind::Malformed, message)
}

/// The error for a file that ends in the middle of `what`.
fn cut_off(what: impl std::fmt::Display) -> Error {
    malformed(format!("the file ends in the middle of {what}"))
        .with_remedy("it is cut off or damaged, so export or copy it again")
}

fn unsupported(message: impl Into<String>) -> Error {
    Error::new(ErrorKind::Unsupported, message)
}
