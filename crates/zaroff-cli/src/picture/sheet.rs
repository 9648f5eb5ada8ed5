//! The page around a view: its title, coordinates, legend and scale.

use glam::DVec3;
use tiny_skia::{ColorU8, Pixmap, PixmapPaint, Rect, Transform};

use super::Colour;
use super::camera::{Camera, OVERSAMPLING};
use super::lettering::Lettering;
use super::space::Space;
use crate::text::number;

const MARGIN: f32 = 24.0;
const TITLE_HEIGHT: f32 = 56.0;
const ROW_HEIGHT: f32 = 26.0;
const TEXT_SIZE: f32 = 14.0;
const TICK_SIZE: f32 = 11.0;
const RAMP_WIDTH: f32 = 140.0;
/// Kept clear for the scale bar, to the right of the legend.
const SCALE_ROOM: f32 = 190.0;
const LEAST_WIDTH: f32 = 520.0;

pub struct Sheet {
    title: String,
    pub keys: Vec<(Colour, String)>,
    pub ramp: Option<[String; 2]>,
}

/// One thing in the legend, drawn from the left end of its baseline.
type Entry<'a> = (f32, Box<dyn Fn(&mut Pixmap, [f32; 2]) + 'a>);

impl Sheet {
    pub fn new(title: String) -> Self {
        Self { title, keys: Vec::new(), ramp: None }
    }

    /// `projection` is how the view shows a level, if it does.
    pub fn around(&self, view: &Pixmap, projection: Option<(&Camera, &Space)>) -> Pixmap {
        let plan = projection.filter(|(camera, _)| camera.is_from_above());
        let [across, down] = [0, 1]
            .map(|side| plan.map_or(Vec::new(), |(camera, space)| ticks(camera, space, side)));
        let left = down.iter().map(|(_, text)| text.width + 18.0).fold(MARGIN, f32::max).round();
        let width = (left + view.width() as f32 + MARGIN).max(LEAST_WIDTH);
        let bottom = TITLE_HEIGHT + view.height() as f32;

        let mut at = [left, bottom + if plan.is_some() { 50.0 } else { 32.0 }];
        let scale_at = [width - MARGIN, at[1]];
        let mut legend = Vec::new();
        for (room, draw) in self.entries() {
            if at[0] > left && at[0] + room > width - SCALE_ROOM {
                at = [left, at[1] + ROW_HEIGHT];
            }
            legend.push((at, draw));
            at[0] += room + MARGIN;
        }

        let has_footer = projection.is_some() || !legend.is_empty();
        let height = if has_footer { at[1] + 20.0 } else { bottom + MARGIN };
        let mut page = blank(width as u32, height as u32);
        page.fill(Colour::WHITE.with_alpha(1.0));
        let (paint, still) = (PixmapPaint::default(), Transform::identity());
        page.draw_pixmap(left as i32, TITLE_HEIGHT as i32, view.as_ref(), &paint, still, None);
        let fit = (width - left - MARGIN) / Lettering::bold(&self.title, 20.0).width;
        Lettering::bold(&self.title, 20.0 * fit.clamp(0.5, 1.0)).draw(
            &mut page,
            [left, 37.0],
            Colour::INK,
        );
        for (x, text) in across {
            block(&mut page, [left + x, bottom], [1.0, 5.0], Colour::GREY);
            text.draw(&mut page, [left + x - text.width / 2.0, bottom + 18.0], Colour::GREY);
        }
        for (y, text) in down {
            block(&mut page, [left - 5.0, TITLE_HEIGHT + y], [5.0, 1.0], Colour::GREY);
            text.draw(&mut page, [left - 9.0 - text.width, TITLE_HEIGHT + y + 4.0], Colour::GREY);
        }
        legend.into_iter().for_each(|(at, draw)| draw(&mut page, at));
        if let Some((camera, _)) = projection {
            scale_bar(&mut page, scale_at, camera.samples_per_metre / OVERSAMPLING as f64);
        }
        page
    }

    fn entries(&self) -> impl Iterator<Item = Entry<'_>> {
        let ramp = self.ramp.iter().map(|ends| -> Entry {
            let [low, high] = ends.each_ref().map(|end| Lettering::regular(end, TEXT_SIZE));
            let room = low.width + RAMP_WIDTH + high.width + 16.0;
            let draw = move |page: &mut Pixmap, [x, y]: [f32; 2]| {
                low.draw(page, [x, y], Colour::INK);
                let start = x + low.width + 8.0;
                for step in 0..RAMP_WIDTH as u16 {
                    let colour = Colour::ramp((f32::from(step) / RAMP_WIDTH).into());
                    block(page, [start + f32::from(step), y - 12.0], [1.0, 14.0], colour);
                }
                high.draw(page, [start + RAMP_WIDTH + 8.0, y], Colour::INK);
            };
            (room, Box::new(draw))
        });
        let keys = self.keys.iter().take(60).map(|(colour, meaning)| -> Entry {
            let text = Lettering::regular(meaning, TEXT_SIZE);
            let room = 21.0 + text.width;
            let draw = move |page: &mut Pixmap, [x, y]: [f32; 2]| {
                block(page, [x, y - 12.0], [14.0; 2], *colour);
                text.draw(page, [x + 21.0, y], Colour::INK);
            };
            (room, Box::new(draw))
        });
        ramp.chain(keys)
    }
}

/// Round coordinates in the level's own units along one `side` of a view from above, each with its
/// distance in pixels from the top left corner. The first names the axis.
fn ticks(camera: &Camera, space: &Space, side: usize) -> Vec<(f32, Lettering)> {
    let axis = [0, space.page_axis()][side];
    let pixels = (camera.size[side] / OVERSAMPLING) as f64;
    let [start, end] = [0, camera.size[side]]
        .map(|samples| space.place_out(camera.unproject(DVec3::AXES[side] * samples as f64))[axis]);
    let step = round_below((end - start).abs() * 190.0 / pixels);
    let first = (start.min(end) / step).ceil();
    let values = (0..64).map(|index| (first + f64::from(index)) * step);
    let tick = |(index, value): (usize, f64)| {
        let name = if index == 0 { ["x ", "y ", "z "][axis] } else { "" };
        let text = Lettering::regular(&format!("{name}{}", number(value)), TICK_SIZE);
        (((value - start) / (end - start) * pixels) as f32, text)
    };
    values.take_while(|&value| value < start.max(end)).enumerate().map(tick).collect()
}

fn scale_bar(page: &mut Pixmap, [right, y]: [f32; 2], pixels_per_metre: f64) {
    let metres = round_below(120.0 / pixels_per_metre);
    let text = match metres {
        1000.0.. => format!("{} km", number(metres / 1000.0)),
        0.1.. => format!("{} m", number(metres)),
        _ => format!("{} mm", number(metres * 1000.0)),
    };
    let length = (metres * pixels_per_metre).round() as f32;
    block(page, [right - length, y - 2.0], [length, 2.0], Colour::INK);
    for x in [right - length, right - 2.0] {
        block(page, [x, y - 9.0], [2.0, 9.0], Colour::INK);
    }
    let text = Lettering::regular(&text, TEXT_SIZE);
    text.draw(page, [right - length - 8.0 - text.width, y], Colour::INK);
}

/// The greatest of 1, 2 and 5 times a power of ten that is at most `limit`.
fn round_below(limit: f64) -> f64 {
    let power = libm::exp10(libm::log10(limit).floor());
    [5.0, 2.0].into_iter().map(|n| n * power).find(|&round| round <= limit).unwrap_or(power)
}

fn block(page: &mut Pixmap, [x, y]: [f32; 2], [width, height]: [f32; 2], colour: Colour) {
    if let Some(rect) = Rect::from_xywh(x.round(), y.round(), width, height) {
        page.fill_rect(rect, &colour.paint(1.0), Transform::identity(), None);
    }
}

pub fn blank(width: u32, height: u32) -> Pixmap {
    Pixmap::new(width.max(1), height.max(1)).expect("a picture's size is limited by its flag")
}

pub fn filled([width, height]: [u32; 2], pixels: &[Colour]) -> Pixmap {
    let mut view = blank(width, height);
    for (pixel, &Colour([red, green, blue])) in view.pixels_mut().iter_mut().zip(pixels) {
        *pixel = ColorU8::from_rgba(red, green, blue, 255).premultiply();
    }
    view
}
