//! Small views from any head.

use glam::{Vec2, Vec3};
use zaroff_core::math::unit_circle;
use zaroff_core::{Channel, DoorId, Error, ErrorKind, InstanceId, Point, Result, View, require};
use zaroff_scene::{Filter, MAX_VIEW_SIDE, Source};
use zaroff_senses::sight::{self, Blocker, Shown};

use super::{Body, Pose};
use crate::Scene;
use crate::checks::single;

const MAX_PIXELS: u64 = 1 << 24;

/// A pinhole view of any size, which gives depth, position and object for each pixel. Keep one and
/// render again, which then allocates nothing.
///
/// ```
/// use zaroff::{Collider, Frame, Level, Scene, Viewport};
///
/// let wall = Collider::cuboid([4.0, 0.0, -9.0], [4.2, 9.0, 9.0]).with_name("wall");
/// let scene = Scene::new(&Level::builder(Frame::default()).with_collider(&wall).build()?)?;
/// let mut viewport = Viewport::new(16, 16)?.with_fov(60.0)?;
/// let image = viewport.render(&scene, [0.0, 1.7, 0.0], [1.0, 0.0, 0.0], [0.0, 1.0, 0.0])?;
/// let pixel = image.pixel(8, 8).unwrap();
/// assert_eq!((pixel.depth().round(), pixel.object()), (4.0, "wall"));
/// # Ok::<(), zaroff::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Viewport {
    size: [u32; 2],
    /// Half the window's width, one metre ahead.
    half_width: f32,
    range: f32,
    channel: Channel,
    ignore: Vec<InstanceId>,
    inner: sight::Viewport,
}

impl Viewport {
    /// Square pixels, 90 degrees from side to side, without limit of range. A side has at most 8,192
    /// pixels, and the whole at most 4,096 squared.
    pub fn new(width: u32, height: u32) -> Result<Self> {
        require::within("the width", width.into(), 1.0..=MAX_VIEW_SIDE.into())?;
        require::within("the height", height.into(), 1.0..=MAX_VIEW_SIDE.into())?;
        if u64::from(width) * u64::from(height) > MAX_PIXELS {
            let message =
                format!("{width} by {height} pixels are more than the limit of {MAX_PIXELS}");
            return Err(Error::new(ErrorKind::TooLarge, message));
        }
        let (ignore, inner) = Default::default();
        Ok(Self {
            size: [width, height],
            half_width: 1.0,
            range: 1e10,
            channel: Channel::Sight,
            ignore,
            inner,
        })
    }

    /// Sets the degrees from the left side to the right, below 180.
    pub fn with_fov(self, degrees: f64) -> Result<Self> {
        let half =
            unit_circle(single("the field of view", degrees, 0.001..=179.0)?.to_radians() / 2.0);
        Ok(Self { half_width: half.y / half.x, ..self })
    }

    /// Shows nothing further than `metres` from the eye.
    pub fn with_range(self, metres: f64) -> Result<Self> {
        Ok(Self { range: require::positive("the range", metres)?.clamp(1e-6, 1e10) as f32, ..self })
    }

    /// Shows whatever stops `channel`.
    #[must_use]
    pub fn through(self, channel: Channel) -> Self {
        Self { channel, ..self }
    }

    /// Leaves out these instances and their doors.
    #[must_use]
    pub fn ignoring(self, instances: &[InstanceId]) -> Self {
        Self { ignore: instances.to_vec(), ..self }
    }

    /// Looks from `eye` along `gaze`, rolled so that `up` is as nearly upright as it can be.
    #[inline]
    pub fn render<'a>(
        &'a mut self,
        scene: &'a Scene,
        eye: impl Point,
        gaze: impl Point,
        up: impl Point,
    ) -> Result<ViewportImage<'a>> {
        self.render_among(scene, eye, gaze, up, &[])
    }

    /// As [`Self::render`], with bodies in view. One that the eye is inside is left out.
    pub fn render_among<'a>(
        &'a mut self,
        scene: &'a Scene,
        eye: impl Point,
        gaze: impl Point,
        up: impl Point,
        bodies: &[(&Body, Pose)],
    ) -> Result<ViewportImage<'a>> {
        let (mapping, [width, height]) = (&scene.mapping, self.size);
        let (gaze, up) = (mapping.direction_in("the gaze", gaze)?, mapping.direction_in("up", up)?);
        let half_size = Vec2::new(1.0, height as f32 / width as f32) * self.half_width;
        let view = View::new(
            mapping.place_in("the eye", eye)?,
            gaze,
            up,
            half_size,
            self.size,
            self.range,
        );
        let figures = || bodies.iter().map(|(body, pose)| body.figure(mapping, pose));
        figures().try_for_each(|figure| figure.map(drop))?;
        let filter = Filter::from(self.channel).ignoring(&self.ignore);
        self.inner.render(&scene.inner, &view, filter, figures().flatten());
        Ok(ViewportImage { scene, inner: &self.inner })
    }
}

/// What a [`Viewport`] shows. Columns and rows count from the top left.
#[derive(Clone, Copy, Debug)]
pub struct ViewportImage<'a> {
    scene: &'a Scene,
    inner: &'a sight::Viewport,
}

impl<'a> ViewportImage<'a> {
    /// Its width and height in pixels.
    #[inline]
    pub fn size(&self) -> [u32; 2] {
        [self.inner.view().width, self.inner.view().height]
    }

    #[inline]
    fn places(&self) -> impl Iterator<Item = (u32, u32)> + use<> {
        let [width, height] = self.size();
        (0..height).flat_map(move |row| (0..width).map(move |column| (column, row)))
    }

    /// Each pixel's [depth](ViewportPixel::depth), in rows; infinite where nothing is in range.
    #[inline]
    pub fn depths(&self) -> impl Iterator<Item = f32> + use<'a> {
        let inner = self.inner;
        self.places().map(move |(column, row)| inner.depth(column, row))
    }

    /// Fills an array of as many pixels with [`Self::depths`], several times faster.
    pub fn copy_depths(&self, depths: &mut [f32]) -> Result<()> {
        let [width, height] = self.size();
        if depths.len() != width as usize * height as usize {
            let message =
                format!("there are {width} by {height} pixels but room for {}", depths.len());
            return Err(Error::new(ErrorKind::InvalidArgument, message));
        }
        self.inner.copy_depths(depths);
        Ok(())
    }

    /// Every pixel, in rows.
    #[inline]
    pub fn pixels(&self) -> impl Iterator<Item = Option<ViewportPixel<'a>>> + use<'a> {
        let image = *self;
        self.places().map(move |(column, row)| image.pixel(column, row))
    }

    /// What a pixel shows, if it is in the image and anything is in range.
    #[inline]
    pub fn pixel(&self, column: u32, row: u32) -> Option<ViewportPixel<'a>> {
        let view = self.inner.view();
        let shown =
            (column < view.width && row < view.height).then(|| self.inner.pixel(column, row))??;
        Some(ViewportPixel {
            scene: self.scene,
            shown,
            point: view.eye + view.ray(column, row) * shown.depth,
        })
    }

    /// The unit vector from the eye through the middle of a pixel.
    pub fn direction(&self, column: u32, row: u32) -> [f64; 3] {
        let ([width, height], view) = (self.size(), self.inner.view());
        self.scene.mapping.direction_out(view.ray(column.min(width), row.min(height)).normalize())
    }
}

/// What one pixel of a [`Viewport`] shows.
#[derive(Clone, Copy)]
pub struct ViewportPixel<'scene> {
    scene: &'scene Scene,
    shown: Shown,
    point: Vec3,
}

impl<'scene> ViewportPixel<'scene> {
    /// Metres from the eye, along the gaze.
    #[inline]
    pub fn depth(&self) -> f64 {
        self.shown.depth.into()
    }

    /// The place.
    #[inline]
    pub fn position(&self) -> [f64; 3] {
        self.scene.mapping.place_out(self.point)
    }

    /// The unit normal of the side that is turned to the eye.
    pub fn normal(&self) -> [f64; 3] {
        self.scene.mapping.direction_out(self.shown.facing)
    }

    /// Its place in the list of bodies and its place in [`Body::parts`], if it is a body.
    pub fn body(&self) -> Option<(usize, usize)> {
        let Blocker::Body(index) = self.shown.what else { return None };
        Some((index as usize, self.shown.part.into()))
    }

    #[inline]
    fn source(&self) -> Option<Source> {
        let Blocker::Triangle(source) = self.shown.what else { return None };
        Some(source)
    }

    /// The triangle's number in its level, unless it is a body.
    #[inline]
    pub fn triangle(&self) -> Option<u64> {
        self.source().map(|source| source.triangle.into())
    }

    /// The object's number in its level, unless it is a body: a label for arrays.
    pub fn object_index(&self) -> Option<u32> {
        self.source().map(|source| self.scene.inner.object(source))
    }

    /// The name of the node or object; empty if it has none.
    pub fn object(&self) -> &'scene str {
        self.source().map_or("", |source| self.scene.object_of(source))
    }

    /// Its material's colour in sRGB, unless it is a body.
    pub fn colour(&self) -> Option<[u8; 3]> {
        self.source().map(|source| self.scene.inner.material(source).colour)
    }

    /// The instance that it is part of.
    pub fn instance(&self) -> Option<InstanceId> {
        self.scene.inner.instance(self.source()?)
    }

    /// The door that it is part of.
    pub fn door(&self) -> Option<DoorId> {
        self.scene.door_of(self.source()?)
    }
}

impl std::fmt::Debug for ViewportPixel<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.shown.fmt(f)
    }
}
