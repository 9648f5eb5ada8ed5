//! Levels, from files and from arrays.

use std::path::PathBuf;

use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use pyo3::types::PyBytes;
use zaroff::{BakedLevel, Frame, LoadOptions, Up, Winding};

use crate::arrays::{Places, Xyz};
use crate::error::Result;
use crate::interrupt::aside;
use crate::level_parts::add_parts;
use crate::record::{Record, record};
use crate::words::{Given, choose, word};

const UPS: &[Up] = &[Up::Y, Up::Z];
const WINDINGS: &[Winding] = &[Winding::Detect, Winding::Keep, Winding::Reverse];

/// Triangles, materials and doors in your own units and axes.
///
/// `parts` is a LevelMesh, HeightField, Collider, trimesh.Trimesh or trimesh.Scene, or a list of
/// them. `scale` is metres per unit.
#[pyclass(module = "zaroff", frozen)]
pub struct Level(pub zaroff::Level);

#[pymethods]
impl Level {
    #[new]
    #[pyo3(signature = (parts, *, scale=1.0, up="y", left_handed=false, winding="detect"))]
    fn new(
        parts: &Bound<'_, PyAny>,
        scale: f64,
        up: &str,
        left_handed: bool,
        winding: &str,
    ) -> Result<Self> {
        let frame = Frame::default().with_scale(scale).with_up(choose("up", up, UPS)?);
        let builder = zaroff::Level::builder(frame.with_left_handed(left_handed))
            .with_winding(choose("winding", winding, WINDINGS)?);
        let builder = add_parts(builder, parts)?;
        aside(parts.py(), Some(1), |_| builder.build()).map(Self)
    }

    /// Reads a mesh, height map, street map, floor plan or baked level, or makes a built-in one
    /// such as "builtin:town:7". The options are the command's flags of the same names.
    #[staticmethod]
    #[pyo3(signature = (
        path, *, scale=None, up=None, materials=None, opaque=false, winding="detect", terrain=None,
        pixel_size=None, height_scale=None,
    ))]
    fn load(
        py: Python<'_>,
        path: PathBuf,
        scale: Option<f64>,
        up: Option<&str>,
        materials: Option<PathBuf>,
        opaque: bool,
        winding: &str,
        terrain: Option<PathBuf>,
        pixel_size: Option<[f64; 2]>,
        height_scale: Option<f64>,
    ) -> Result<Self> {
        let options = LoadOptions::default()
            .given(scale, LoadOptions::with_scale)
            .given(up.map(|up| choose("up", up, UPS)).transpose()?, LoadOptions::with_up)
            .given(materials, LoadOptions::with_materials)
            .with_opaque(opaque)
            .with_winding(choose("winding", winding, WINDINGS)?)
            .given(terrain, LoadOptions::with_terrain)
            .given(pixel_size, LoadOptions::with_pixel_size)
            .given(height_scale, LoadOptions::with_height_scale);
        aside(py, Some(1), move |_| zaroff::Level::load_with(path, &options)).map(Self)
    }

    /// Reads the bytes of a baked level, as `zaroff bake` writes them.
    #[staticmethod]
    fn from_baked(py: Python<'_>, data: PyBackedBytes) -> Result<Self> {
        aside(py, Some(1), move |_| zaroff::Level::from_baked(&data)).map(Self)
    }

    /// The units and axes that its places are in.
    #[getter]
    fn frame<'py>(&self, py: Python<'py>) -> Result<Record<'py>> {
        let frame = self.0.frame();
        record!(
            py,
            Frame {
                scale: frame.scale(),
                up: word(frame.up()),
                left_handed: frame.is_left_handed()
            }
        )
    }

    /// How many triangles it has. A cell of a height grid counts as two.
    #[getter]
    fn triangle_count(&self) -> u64 {
        self.0.triangle_count()
    }

    /// The least and the greatest corner of the box round its triangles, if it has any.
    #[getter]
    fn bounds(&self) -> Option<Places> {
        self.0.bounds().map(Places::of)
    }

    /// What was missing, assumed or mended while it was read.
    #[getter]
    fn warnings(&self) -> Vec<String> {
        self.0.warnings().to_vec()
    }

    /// The corners of every triangle, with shape (n, 3, 3).
    fn triangles(&self, py: Python<'_>) -> Places {
        py.detach(|| Places::in_groups(self.0.triangles().map(|triangle| triangle.corners)))
    }

    /// The level's coordinates of each latitude, longitude and height above the ground.
    fn place_at(&self, py: Python<'_>, geographic: Places) -> Result<Places> {
        py.detach(|| convert(geographic, |place| self.0.place_at(place)))
    }

    /// The latitude, longitude and height above the ground of each place.
    fn geographic(&self, py: Python<'_>, places: Places) -> Result<Places> {
        py.detach(|| convert(places, |place| self.0.geographic(Xyz(place))))
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Result<(Record<'py>, (Bound<'py, PyBytes>,))> {
        let level = self.0.clone();
        let bytes = aside(py, Some(1), move |_| Ok(BakedLevel::new(&level)?.to_bytes()))?;
        Ok((py.get_type::<Self>().getattr("from_baked")?, (PyBytes::new(py, &bytes),)))
    }

    fn __repr__(&self) -> String {
        format!("<zaroff.Level of {} triangles>", self.0.triangle_count())
    }
}

fn convert(
    mut places: Places,
    to: impl Fn([f64; 3]) -> zaroff::Result<[f64; 3]>,
) -> Result<Places> {
    for place in &mut places.list {
        *place = to(*place)?;
    }
    Ok(places)
}

/// A level, its path, or whatever the constructor takes.
pub struct AnyLevel(pub Py<Level>);

impl AnyLevel {
    pub fn level(&self) -> zaroff::Level {
        self.0.get().0.clone()
    }
}

impl FromPyObject<'_, '_> for AnyLevel {
    type Error = PyErr;

    fn extract(object: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        let class = object.py().get_type::<Level>();
        let level = if object.is_instance_of::<Level>() {
            object.to_owned()
        } else if object.extract::<PathBuf>().is_ok() {
            class.call_method1("load", (&*object,))?
        } else {
            class.call1((&*object,))?
        };
        Ok(Self(level.cast_into()?.unbind()))
    }
}

/// The unit vector that is up in a frame.
pub fn up_of(frame: Frame) -> [f64; 3] {
    if frame.up() == Up::Z { [0.0, 0.0, 1.0] } else { [0.0, 1.0, 0.0] }
}
