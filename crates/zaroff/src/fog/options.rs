//! How fog is kept.

use glam::UVec3;
use zaroff_core::{Aabb, Error, ErrorKind, Point, Result, require};
use zaroff_senses::fog::{MOST_VOXELS, Method, Settings};

use crate::Scene;

/// Where visibility is kept.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum FogMethod {
    /// On the surface itself, in sparse cells that know which side they face. It does not leak
    /// through walls or floors, and leaves no speckles.
    #[default]
    Surface,
    /// The paper's: the level's box is cut into voxels, each lit when a viewport shows a point in it.
    /// It is much cheaper, but a voxel can hold both faces of a wall.
    Voxels,
}

impl FogMethod {
    /// Every method.
    pub const ALL: &[Self] = &[Self::Surface, Self::Voxels];

    /// The name used in flags and files.
    pub fn name(self) -> &'static str {
        match self {
            Self::Surface => "surface",
            Self::Voxels => "voxels",
        }
    }
}

/// The method, its grain, and how long teams remember. They are checked when a fog is made.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct FogOptions {
    method: FogMethod,
    cell: f64,
    voxels: [u32; 3],
    bounds: Option<[[f64; 3]; 2]>,
    pub(super) viewport: [u32; 2],
    on_gpu: bool,
    step: Option<f64>,
    fade: Option<f64>,
    grey: Option<f64>,
}

impl Default for FogOptions {
    fn default() -> Self {
        Self {
            method: FogMethod::Surface,
            cell: 0.5,
            voxels: [16; 3],
            bounds: None,
            viewport: [16; 2],
            on_gpu: false,
            step: None,
            fade: None,
            grey: None,
        }
    }
}

impl FogOptions {
    /// Sets the method.
    #[must_use]
    pub fn with_method(self, method: FogMethod) -> Self {
        Self { method, ..self }
    }

    /// For [`FogMethod::Surface`]: sets the side of a cell, from 0.01 to 10,000 metres. The default is
    /// 0.5. A look's cost goes with the square of its range in cells.
    #[must_use]
    pub fn with_cell(self, cell: f64) -> Self {
        Self { cell, ..self }
    }

    /// For [`FogMethod::Voxels`]: sets how many lie along the caller's x, y and z. The default is 16
    /// each, and the most is 256³ in all.
    #[must_use]
    pub fn with_voxels(self, voxels: [u32; 3]) -> Self {
        Self { voxels, ..self }
    }

    /// For [`FogMethod::Voxels`]: sets two opposite corners of the box that is cut up, outside which
    /// all is unknown. The default is the scene's box when the fog is made.
    #[must_use]
    pub fn with_bounds<P: Point>(self, corners: [P; 2]) -> Self {
        Self { bounds: Some(corners.map(Point::xyz)), ..self }
    }

    /// Sets the columns and rows of a viewport, each from 1 to 1,024. The default is 16 by 16.
    #[must_use]
    pub fn with_viewport(self, viewport: [u32; 2]) -> Self {
        Self { viewport, ..self }
    }

    /// For [`FogMethod::Voxels`]: has the GPU draw the viewports and mark the voxels. It needs the
    /// `gpu` feature. GPUs round differently, so this is not for lockstep games.
    #[must_use]
    pub fn with_gpu(self, on_gpu: bool) -> Self {
        Self { on_gpu, ..self }
    }

    /// Sets how many metres an eye moves before it looks again. Above zero, a turn of 4° counts too.
    /// The default is a cell on the surface, and zero for voxels: any move at all.
    #[must_use]
    pub fn with_step(self, step: f64) -> Self {
        Self { step: Some(step), ..self }
    }

    /// Sets the seconds in which what goes out of sight dims from 1 to the grey level.
    #[must_use]
    pub fn with_fade(self, seconds: f64) -> Self {
        Self { fade: Some(seconds), ..self }
    }

    /// Sets the level, from 0 to 1, at which what is explored stays. At 0 it becomes unknown again.
    /// The default is 0 with a fade, and 0.5 without.
    #[must_use]
    pub fn with_grey(self, level: f64) -> Self {
        Self { grey: Some(level), ..self }
    }

    pub(super) fn check(&self, scene: &Scene) -> Result<Settings> {
        for side in self.viewport {
            require::within("the viewport's side", side.into(), 1.0..=1024.0)?;
        }
        let (method, step) = match self.method {
            FogMethod::Surface if self.on_gpu => {
                let message = "only the voxel method runs on the GPU";
                let error = Error::new(ErrorKind::Unsupported, message);
                return Err(error.with_remedy("choose that method, or do without the GPU"));
            }
            FogMethod::Surface => {
                let cell = require::within("cell", self.cell, 0.01..=1e4)?;
                (Method::Surface { cell: cell as f32 }, cell)
            }
            FogMethod::Voxels => (self.voxel_method(scene)?, 0.0),
        };
        let grey = self.grey.unwrap_or(if self.fade.is_some() { 0.0 } else { 0.5 });
        Ok(Settings {
            method,
            step: require::within("step", self.step.unwrap_or(step), 0.0..=1e9)? as f32,
            fade: require::within("fade", self.fade.unwrap_or(0.0), 0.0..=1e30)? as f32,
            grey: require::within("grey", grey, 0.0..=1.0)? as f32,
            budget: u64::MAX,
        })
    }

    fn voxel_method(&self, scene: &Scene) -> Result<Method> {
        let counts = UVec3::from(self.voxels).as_dvec3();
        require::within("the number of voxels", counts.element_product(), 1.0..=MOST_VOXELS)?;
        let bounds = match self.bounds {
            Some(corners) => box_in(scene, corners)?,
            None => scene.inner.bounds(),
        };
        if bounds.is_empty() {
            let message = "the scene is empty, so there is no box to cut into voxels";
            return Err(Error::new(ErrorKind::InvalidArgument, message).with_remedy("give bounds"));
        }
        let counts = scene.mapping.axes_in(counts).abs().as_uvec3();
        Ok(Method::Voxels { bounds, counts, viewport: self.viewport, on_gpu: self.on_gpu })
    }
}

pub(super) fn box_in(scene: &Scene, [a, b]: [impl Point; 2]) -> Result<Aabb> {
    Ok(Aabb::around([
        scene.mapping.place_in("a corner", a)?,
        scene.mapping.place_in("a corner", b)?,
    ]))
}
