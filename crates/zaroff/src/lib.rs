//! Honest senses for game and simulation characters, on any triangle level and in any engine.
//!
//! Start from a [`Level`], and build a [`Scene`] of it. Each layer above that works alone:
//!
//! | to ask | use |
//! |---|---|
//! | is this line clear? | [`Scene::is_clear`], [`Scene::query`] |
//! | how much of that body is seen? | [`Scene::see`], [`Scene::look`] |
//! | who has noticed or heard whom? | [`Senses`] |
//! | how do I get there? | [`Surface`], [`PathFinder`], [`Crowd`] |
//! | where do I hide? | [`Cover`] |
//! | what has my team seen? | [`Fog`] |
//! | what have I learnt of this place? | [`CognitiveMap`], [`Explorer`] |
//! | where will it be, and where do I look? | [`Predictor`], [`DividedAttention`] |
//! | what do I do next? | [`nets`] |
//! | what would whole characters do? | [`World`] |
//! | and over a thousand games? | `Sweep` |
//!
//! Places are in the level's own units and axes, its [`Frame`]. Sizes are metres, angles degrees and
//! times seconds. Threads are the caller's [`Jobs`], and never change a result.
//!
//! The features are `formats` for level files, tables and sweeps, `threads` for a pool of threads,
//! `gpu` for fog on a graphics card, and `mint` for that crate's points as places.
#![warn(missing_docs)]

mod bake;
mod built_in;
mod checks;
mod cover;
mod crowd;
mod fog;
mod level;
mod map;
pub mod nets;
mod predict;
#[cfg(feature = "formats")]
mod replay;
mod scenario;
mod scene;
mod senses;
mod shapes;
mod stored;
mod surface;
#[cfg(feature = "formats")]
mod sweep;
#[cfg(feature = "formats")]
mod table;
#[cfg(feature = "threads")]
mod threads;
mod world;

pub use bake::*;
pub use built_in::*;
pub use cover::*;
pub use crowd::*;
pub use fog::*;
pub use level::*;
pub use map::*;
pub use predict::*;
#[cfg(feature = "formats")]
pub use replay::*;
pub use scenario::*;
pub use scene::*;
pub use senses::*;
pub use shapes::*;
#[doc(hidden)]
pub use stored::Format as StoredFormat;
#[cfg(feature = "formats")]
pub use stored::OutputFile;
pub use surface::*;
#[cfg(feature = "formats")]
pub use sweep::*;
#[cfg(feature = "formats")]
pub use table::Table;
#[cfg(feature = "threads")]
pub use threads::Threads;
pub use world::*;
pub use zaroff_core::body::Posture;
pub use zaroff_core::{Blocks, Channel, Error, ErrorKind, Frame, Jobs, Point, Result, Serial, Up};

/// Runs the Rust in the manual as tests.
#[cfg(all(doctest, feature = "formats", feature = "threads"))]
mod manual {
    macro_rules! pages {
        ($($name:ident $path:literal)*) => {$(
            #[doc = include_str!(concat!("../../../", $path))]
            mod $name {}
        )*};
    }

    pages! {
        readme "README.md"
        baking "docs/baking.md"
        built_in_levels "docs/built-in-levels.md"
        cover "docs/cover.md"
        crowds "docs/crowds.md"
        fog "docs/fog.md"
        hearing "docs/hearing.md"
        levels "docs/levels.md"
        maps "docs/maps.md"
        nets "docs/nets.md"
        noticing "docs/noticing.md"
        paths "docs/paths.md"
        planner "docs/planner.md"
        prediction "docs/prediction.md"
        run "docs/run.md"
        scenarios "docs/scenarios.md"
        scene "docs/scene.md"
        search "docs/search.md"
        sight "docs/sight.md"
        stored_data "docs/stored-data.md"
        sweeps "docs/sweeps.md"
        tutorial "docs/tutorial.md"
        viewer "docs/viewer.md"
        world "docs/world.md"
    }
}
