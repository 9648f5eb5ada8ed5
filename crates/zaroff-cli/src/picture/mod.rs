//! The `--png` picture: a lit view of the level, with a command's answer drawn on it.
//!
//! Places are in the level's own coordinates and sizes in metres. Nothing is drawn before
//! [`Picture::save`], so calls may come in any order.

mod camera;
mod colour;
mod cutaway;
mod extent;
mod land;
mod lettering;
mod light;
mod marks;
mod raster;
mod relief;
mod sheet;
mod space;
#[cfg(test)]
mod tests;

use std::path::Path;

use glam::DVec3;
use tiny_skia::Pixmap;
use zaroff::Level;

use self::camera::Camera;
pub use self::colour::Colour;
use self::cutaway::Spots;
use self::extent::Extent;
use self::marks::{Mark, Pen, Shape};
use self::relief::Relief;
use self::sheet::Sheet;
use self::space::Space;
use crate::output::{Destination, unwritable, write_file};
use crate::{Context, Result, flags};

type Point = [f64; 3];
type Tint<'a> = dyn Fn(Point, Point) -> Option<(Colour, f64)> + Sync + 'a;

/// The flags for any picture.
#[derive(Debug, clap::Args)]
pub struct PngArgs {
    /// Draw the answer on a picture of the level
    #[arg(long, value_name = "FILE", help_heading = "Picture")]
    png: Option<Destination>,

    /// The longer side of the view
    #[arg(long, value_name = "PIXELS", default_value_t = 1280, help_heading = "Picture")]
    #[arg(requires = "png", value_parser = clap::value_parser!(u32).range(320..=4096))]
    png_size: u32,
}

impl PngArgs {
    /// The width and height of a view that its command draws itself, if one was asked for.
    pub fn size(&self) -> Option<[u32; 2]> {
        self.png.as_ref().map(|_| [self.png_size, self.png_size * 3 / 4])
    }

    /// Saves such a view, whose rows of `pixels` start at the top left.
    pub fn save_pixels(&self, pixels: &[Colour], caption: &str) -> Result<()> {
        let Some((path, size)) = self.png.as_deref().zip(self.size()) else { return Ok(()) };
        save(path, &Sheet::new(caption.into()).around(&sheet::filled(size, pixels), None))
    }
}

/// The flags for a picture of the level from outside.
#[derive(Debug, clap::Args)]
pub struct PictureArgs {
    #[command(flatten)]
    file: PngArgs,

    /// Where the picture is seen from [default: whichever suits the level]
    #[arg(long, requires = "png", ignore_case = true, help_heading = "Picture")]
    view: Option<Viewpoint>,

    /// Cut the picture open at this height, in the level's units [default: over each place asked about]
    #[arg(long, value_name = "HEIGHT", requires = "png", help_heading = "Picture")]
    #[arg(value_parser = flags::finite)]
    cut: Option<f64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
enum Viewpoint {
    Top,
    Oblique,
}

impl PictureArgs {
    /// Whether a picture was asked for.
    pub fn is_wanted(&self) -> bool {
        self.file.png.is_some()
    }

    /// An empty picture of the level, if one was asked for.
    pub fn start<'a>(&'a self, level: &'a Level, title: impl Into<String>) -> Option<Picture<'a>> {
        Some(Picture {
            path: self.file.png.as_deref()?,
            size: self.file.png_size,
            viewpoint: self.view,
            cut: self.cut,
            space: Space::new(level),
            sheet: Sheet::new(title.into()),
            focus: Vec::new(),
            whole_level: false,
            marks: Vec::new(),
            tint: None,
        })
    }
}

pub struct Picture<'a> {
    path: &'a Path,
    size: u32,
    viewpoint: Option<Viewpoint>,
    cut: Option<f64>,
    space: Space<'a>,
    sheet: Sheet,
    focus: Vec<DVec3>,
    whole_level: bool,
    marks: Vec<Mark>,
    tint: Option<Box<Tint<'a>>>,
}

impl<'a> Picture<'a> {
    /// Frames these places, which may be feet or eyes, and cuts away what is over them.
    pub fn focus(&mut self, places: impl IntoIterator<Item = Point>) {
        let places = places.into_iter().map(|place| self.space.place_in(place));
        self.focus.extend(places.filter(|place| place.is_finite()));
    }

    /// Frames these places, and leaves the trees and hills round them standing.
    pub fn frame_outdoors(&mut self, places: impl IntoIterator<Item = Point>) {
        let over_trees =
            places.into_iter().map(|place| self.space.place_in(place) + DVec3::Y * 100.0);
        self.focus.extend(over_trees.filter(|place| place.is_finite()));
    }

    /// Frames the whole level, whatever is in focus.
    pub fn whole_level(&mut self) {
        self.whole_level = true;
    }

    /// Looks from one side, unless the user chose a view.
    pub fn oblique(&mut self) {
        self.viewpoint.get_or_insert(Viewpoint::Oblique);
    }

    /// A line through `points`, fainter where the level hides it.
    pub fn line(&mut self, points: &[Point], colour: Colour) {
        self.stroke(points, Pen::Solid, colour);
    }

    /// A line that runs along walls, which would hide it.
    pub fn outline(&mut self, points: &[Point], colour: Colour) {
        self.stroke(points, Pen::Outline, colour);
    }

    /// A line that is one of many.
    pub fn thin_line(&mut self, points: &[Point], colour: Colour) {
        self.stroke(points, Pen::Thin, colour);
    }

    pub fn dashed(&mut self, points: &[Point], colour: Colour) {
        self.stroke(points, Pen::Dashed, colour);
    }

    pub fn arrow(&mut self, from: Point, to: Point, colour: Colour) {
        self.stroke(&[from, to], Pen::Arrow, colour);
    }

    /// A round marker, the same size at any scale.
    pub fn dot(&mut self, at: Point, colour: Colour) {
        self.mark(Shape::Dot(self.space.place_in(at)), colour);
    }

    pub fn cross(&mut self, at: Point, colour: Colour) {
        self.mark(Shape::Cross(self.space.place_in(at)), colour);
    }

    /// A level, see-through circle.
    pub fn disc(&mut self, centre: Point, radius: f64, colour: Colour) {
        let ring = marks::arc(self.space.place_in(centre), radius, 0.0, 360.0);
        self.mark(Shape::Area(vec![ring]), colour);
    }

    /// A field of view, which fades toward its `rim`.
    pub fn cone(&mut self, eye: Point, rim: &[Point], colour: Colour) {
        let rim = rim.iter().map(|&point| self.space.place_in(point)).collect();
        self.mark(Shape::Cone { eye: self.space.place_in(eye), rim }, colour);
    }

    /// A see-through area.
    pub fn polygon(&mut self, outline: &[Point], holes: &[Vec<Point>], colour: Colour) {
        let rings = std::iter::once(outline).chain(holes.iter().map(Vec::as_slice));
        self.mark(Shape::Area(rings.map(|ring| self.space.line_in(ring)).collect()), colour);
    }

    /// Text beside a place. It is left out if earlier labels leave it no room.
    pub fn label(&mut self, at: Point, text: impl Into<String>) {
        self.mark(Shape::Label(self.space.place_in(at), text.into()), Colour::INK);
    }

    /// Adds to the legend, once however often it is called.
    pub fn key(&mut self, colour: Colour, meaning: impl Into<String>) {
        let key = (colour, meaning.into());
        if !self.sheet.keys.contains(&key) {
            self.sheet.keys.push(key);
        }
    }

    /// Adds [`Colour::ramp`] to the legend, with what its two ends mean.
    pub fn ramp(&mut self, low: impl Into<String>, high: impl Into<String>) {
        self.sheet.ramp = Some([low.into(), high.into()]);
    }

    /// Colours the level itself. `tint` gets each pixel's place and unit normal, and gives a colour
    /// and its strength from 0 to 1. With a focus too, every roof is cut away.
    pub fn tint(&mut self, tint: impl Fn(Point, Point) -> Option<(Colour, f64)> + Sync + 'a) {
        self.tint = Some(Box::new(tint));
    }

    pub fn save(self, context: &Context) -> Result<()> {
        let _spinner = context.spinner("Drawing");
        let (view, camera) = self.draw(context);
        save(self.path, &self.sheet.around(&view, Some((&camera, &self.space))))
    }

    fn stroke(&mut self, points: &[Point], pen: Pen, colour: Colour) {
        self.mark(Shape::Line(self.space.line_in(points), pen), colour);
    }

    fn mark(&mut self, shape: Shape, colour: Colour) {
        self.marks.push(Mark { shape, colour });
    }

    fn draw(&self, context: &Context) -> (Pixmap, Camera) {
        let space = &self.space;
        let extent = Extent::of(space);
        let spots = match self.cut {
            Some(height) => Spots::everywhere(height * space.scale()),
            None if extent.is_globe => Spots::default(),
            None => Spots::over(space, &self.focus, self.tint.is_some()),
        };
        let is_tall = if self.focus.is_empty() { extent.is_tall() } else { spots.are_stacked() };
        let suited = extent.is_globe || (is_tall && self.cut.is_none());
        let is_oblique = self.viewpoint.map_or(suited, |view| view == Viewpoint::Oblique);
        let framed = if self.whole_level || extent.is_globe { &[] } else { self.focus.as_slice() };
        let toward = if is_oblique { extent.best_side(&self.focus) } else { DVec3::Y };
        let camera = Camera::framing(space, &extent, framed, toward, self.size);
        let relief = if is_oblique {
            Relief::from_side(space, &camera, spots.dolls_house(space, &extent))
        } else {
            Relief::from_above(space, &camera, &spots)
        };
        let style = light::Style {
            is_muted: !self.marks.is_empty() || self.tint.is_some(),
            is_globe: extent.is_globe,
            tint: self.tint.as_deref(),
        };
        let mut view = light::shade(context, space, &relief, &style);
        marks::draw(&mut view, &relief, &self.marks);
        (view, camera)
    }
}

fn save(path: &Path, pixmap: &Pixmap) -> Result<()> {
    let rgb: Vec<u8> =
        pixmap.pixels().iter().flat_map(|p| [p.red(), p.green(), p.blue()]).collect();
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, pixmap.width(), pixmap.height());
    encoder.set_color(png::ColorType::Rgb);
    let encoded = encoder.write_header().and_then(|mut writer| writer.write_image_data(&rgb));
    encoded.map_err(|cause| unwritable(path, cause))?;
    write_file(path, &bytes)
}
