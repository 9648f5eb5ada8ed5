//! `LEVEL` and `--open`, for the commands that ask questions of a scene.

use zaroff::{Level, Scene};

use crate::level_args::LevelArgs;
use crate::{Context, Result};

#[derive(Debug, clap::Args)]
pub struct SceneArgs {
    /// Open the door of this name; may be repeated. `inspect` lists the doors
    #[arg(long, value_name = "DOOR")]
    open: Vec<String>,
    #[command(flatten)]
    pub level: LevelArgs,
}

impl SceneArgs {
    /// Builds the level's scene, with the named doors wide open.
    pub fn build(&self, level: &Level, context: &Context) -> Result<Scene> {
        let _spinner = context.spinner("Building the scene");
        let mut scene = Scene::new(level)?;
        for name in &self.open {
            for door in scene.doors_named(name)? {
                scene.set_door(door, 1.0)?;
            }
        }
        Ok(scene)
    }
}
