//! Small files, written here, must mean what their formats say.

mod damage;
mod gltf;
mod heights;
mod meshes;
mod osm;
mod plans;
mod real;
mod spoil;

use std::path::PathBuf;

use glam::DVec3;
use tiff::encoder::colortype::ColorType;
use tiff::encoder::{Compression, TiffEncoder, TiffValue};
use zaroff_core::{Blocks, Error, Result};
use zaroff_formats::{Contents, Options};

const PLAIN: Options = Options {
    up: None,
    scale: None,
    opaque: false,
    pixel_size: None,
    height_scale: None,
    terrain: None,
    progress: &|_| {},
};

struct Folder(tempfile::TempDir);

impl Folder {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn write(&self, name: &str, bytes: impl AsRef<[u8]>) -> PathBuf {
        let path = self.0.path().join(name);
        // Writing over a file makes some file systems wait for the disk.
        _ = std::fs::remove_file(&path);
        std::fs::write(&path, bytes).unwrap();
        path
    }

    fn read(&self, name: &str, bytes: impl AsRef<[u8]>) -> Result<Contents> {
        zaroff_formats::read(&self.write(name, bytes), &PLAIN)
    }
}

fn read(name: &str, bytes: impl AsRef<[u8]>) -> Contents {
    Folder::new().read(name, bytes).unwrap()
}

/// The error for a file, which must name the file and say `cause`.
#[track_caller]
fn refused(name: &str, bytes: impl AsRef<[u8]>, cause: &str) -> Error {
    let error = Folder::new().read(name, bytes).map(|contents| contents.warnings).unwrap_err();
    assert!(error.file().unwrap().ends_with(name) && error.to_string().contains(cause), "{error}");
    error
}

fn triangles(contents: &Contents) -> Vec<[[f64; 3]; 3]> {
    let all = contents.level.parts.iter().flat_map(|part| part.corners());
    all.map(|corners| corners.map(Into::into)).collect()
}

/// What each part blocks.
fn blocks(contents: &Contents) -> Vec<Blocks> {
    let level = &contents.level;
    level.parts.iter().map(|part| level.materials[part.material as usize].blocks).collect()
}

/// The volume inside triangles that face outward, if they are closed or open only at y = 0.
fn volume(triangles: impl Iterator<Item = [DVec3; 3]>) -> f64 {
    triangles.map(|[a, b, c]| a.dot(b.cross(c)) / 6.0).sum()
}

fn png(size: [u32; 2], colour: png::ColorType, depth: png::BitDepth, samples: &[u8]) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, size[0], size[1]);
    encoder.set_color(colour);
    encoder.set_depth(depth);
    encoder.write_header().unwrap().write_image_data(samples).unwrap();
    bytes
}

/// A white texture of one row.
fn alpha_png(alphas: &[u8]) -> Vec<u8> {
    let samples: Vec<u8> = alphas.iter().flat_map(|&alpha| [255, alpha]).collect();
    png([alphas.len() as u32, 1], png::ColorType::GrayscaleAlpha, png::BitDepth::Eight, &samples)
}

/// A TIFF of 8 by 6 pixels, in two strips.
fn tiff_of<C: ColorType>(packing: Compression, samples: &[C::Inner]) -> Vec<u8>
where
    [C::Inner]: TiffValue,
{
    let mut bytes = std::io::Cursor::new(Vec::new());
    let mut encoder = TiffEncoder::new(&mut bytes).unwrap().with_compression(packing);
    let mut image = encoder.new_image::<C>(8, 6).unwrap();
    image.rows_per_strip(3).unwrap();
    image.write_data(samples).unwrap();
    bytes.into_inner()
}
