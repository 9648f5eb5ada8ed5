//! The native part of the Python package `zaroff`. Doc comments on exported items are docstrings.
// Each keyword of a Python signature is an argument here.
#![allow(clippy::too_many_arguments)]

mod arrays;
mod body;
mod cover;
mod crowd;
mod error;
mod event;
mod fog;
mod game;
mod games;
mod interrupt;
mod level;
mod level_parts;
mod lines;
mod map;
mod observe;
mod predict;
mod record;
mod replay;
mod scenario;
mod scene;
mod senses;
mod sortie;
mod surface;
mod sweep;
mod viewport;
mod words;
mod world;

use std::ffi::OsString;

use pyo3::prelude::*;

/// Runs a command line, whose first word is the program's name, and returns the exit status.
#[pyfunction]
fn run_command(py: Python<'_>, words: Vec<OsString>) -> u8 {
    py.detach(|| zaroff_cli::run(words))
}

#[pymodule]
fn _native(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add("__version__", env!("CARGO_PKG_VERSION"))?;
    module.add_function(wrap_pyfunction!(run_command, module)?)?;
    module.add_function(wrap_pyfunction!(replay::replay_page, module)?)?;
    module.add_class::<body::Body>()?;
    module.add_class::<body::Eye>()?;
    module.add_class::<body::Pose>()?;
    module.add_class::<cover::Cover>()?;
    module.add_class::<crowd::Crowd>()?;
    module.add_class::<fog::Fog>()?;
    module.add_class::<fog::Unit>()?;
    module.add_class::<games::Games>()?;
    module.add_class::<level::Level>()?;
    module.add_class::<level_parts::Collider>()?;
    module.add_class::<level_parts::HeightField>()?;
    module.add_class::<level_parts::LevelMesh>()?;
    module.add_class::<map::CognitiveMap>()?;
    module.add_class::<map::Explorer>()?;
    module.add_class::<predict::DividedAttention>()?;
    module.add_class::<predict::FootTrack>()?;
    module.add_class::<predict::Prediction>()?;
    module.add_class::<predict::Predictor>()?;
    module.add_class::<predict::TerrainMap>()?;
    module.add_class::<predict::Track>()?;
    module.add_class::<replay::Recorder>()?;
    module.add_class::<scenario::Scenario>()?;
    module.add_class::<scenario::ScenarioFile>()?;
    module.add_class::<scene::Model>()?;
    module.add_class::<scene::Scene>()?;
    module.add_class::<senses::Senses>()?;
    module.add_class::<sortie::Sortie>()?;
    module.add_class::<surface::Surface>()?;
    module.add_class::<sweep::SweepPlan>()?;
    module.add_class::<sweep::SweepRun>()?;
    module.add_class::<sweep::SweepTable>()?;
    module.add_class::<viewport::Viewport>()?;
    module.add_class::<world::World>()?;
    // The package's `__init__` says what is public.
    module.delattr("__all__")
}
