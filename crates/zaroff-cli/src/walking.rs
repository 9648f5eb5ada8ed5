//! The flags that say who walks, and on what.

use std::path::{Path, PathBuf};

use zaroff::{DoorState, Level, Link, PathOptions, Scene, Surface, Ups, WalkerSize};

use crate::baking::BakingArgs;
use crate::{Context, Result, flags, places};

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Walking")]
pub struct SizeArgs {
    /// Metres that the walker keeps from walls and drops
    #[arg(long, value_name = "M", default_value_t = WalkerSize::default().radius())]
    #[arg(value_parser = flags::within(0.0..=100.0))]
    radius: f64,

    /// Metres of headroom that it needs
    #[arg(long, value_name = "M", default_value_t = WalkerSize::default().height())]
    #[arg(value_parser = flags::within(0.01..=1000.0))]
    height: f64,

    /// The highest step that it takes
    #[arg(long, value_name = "M", default_value_t = WalkerSize::default().step())]
    #[arg(value_parser = flags::within(0.0..=1000.0))]
    step: f64,

    /// The steepest ground that it walks
    #[arg(long, value_name = "DEG", default_value_t = WalkerSize::default().slope())]
    #[arg(value_parser = flags::within(0.0..=89.0))]
    slope: f64,
}

impl SizeArgs {
    pub fn walker(&self) -> WalkerSize {
        let walker = WalkerSize::default().with_radius(self.radius).with_height(self.height);
        walker.with_step(self.step).with_slope(self.slope)
    }
}

#[derive(Debug, clap::Args)]
pub struct LockArgs {
    /// A door that cannot be passed; may be repeated
    #[arg(long, value_name = "DOOR")]
    locked: Vec<String>,
}

impl LockArgs {
    pub fn apply(&self, scene: &Scene, surface: &mut Surface) -> Result<()> {
        for name in &self.locked {
            for door in scene.doors_named(name)? {
                surface.set_door(door, DoorState::Locked)?;
            }
        }
        Ok(())
    }
}

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Walking")]
pub struct WalkingArgs {
    #[command(flatten)]
    size: SizeArgs,

    /// Every face is ground, whichever way it points, as on an asteroid. Only --radius applies
    #[arg(long)]
    surface: bool,

    /// Every face is ground, under the level's own up. Give --radius 0 if it already leaves room
    #[arg(long, conflicts_with = "surface")]
    navmesh: bool,

    #[command(flatten)]
    locks: LockArgs,

    /// Lead paths through the middle of each edge, as plain A* does
    #[arg(long)]
    no_straighten: bool,

    /// Ladders and jumps: a table with the columns of --pairs, and optionally toll (metres) and
    /// one_way (0 or 1)
    #[arg(long, value_name = "FILE.csv")]
    links: Option<PathBuf>,

    /// Metres that a place may be from the ground, of which at most half of --height is up or down
    /// [default: 0.5, or 5/3 of --radius]
    #[arg(long, value_name = "M", value_parser = flags::within(0.0..=1e9))]
    snap: Option<f64>,

    #[command(flatten)]
    baking: BakingArgs,
}

impl WalkingArgs {
    pub fn walker(&self) -> WalkerSize {
        self.size.walker()
    }

    pub fn straightens(&self) -> bool {
        !self.no_straighten
    }

    /// Whether up may be any way at all.
    pub fn is_any_way_up(&self) -> bool {
        self.surface
    }

    /// The walker's ground, with its doors locked and its links added.
    /// A large level is baked only round the `places` asked about.
    pub fn surface_round(
        &self,
        level: &Level,
        places: &[[f64; 3]],
        context: &Context,
    ) -> Result<Surface> {
        let _spinner = context.spinner("Finding the ground");
        let ups = self.surface.then_some(Ups::Normals).or(self.navmesh.then_some(Ups::Vertical));
        let (mut surface, scene) = match ups {
            Some(ups) => {
                let faces = Surface::from_faces(level, ups, |_| Some(0))?;
                // A scene is needed only to find doors by name.
                let scene = (!self.locks.locked.is_empty()).then(|| Scene::new(level));
                (faces.shrunk(self.size.radius)?, scene.transpose()?)
            }
            None => {
                let scene = Scene::new(level)?;
                (self.baking.bake(&scene, &self.walker(), places, context)?, Some(scene))
            }
        };
        self.baking.warn_of_unused_costs(&surface, context);
        if let Some(scene) = &scene {
            self.locks.apply(scene, &mut surface)?;
        }
        if let Some(path) = &self.links {
            add_links(&mut surface, path, level, context)?;
        }
        Ok(surface)
    }

    pub fn options(&self) -> PathOptions {
        let options = PathOptions::default().with_snap_height(self.size.height / 2.0);
        self.baking.with_costs(self.snap.into_iter().fold(options, PathOptions::with_snap))
    }
}

fn add_links(
    surface: &mut Surface,
    path: &Path,
    level: &Level,
    context: &Context,
) -> zaroff::Result<()> {
    let table = places::read_table(path, &["from_", "to_"], &["toll", "one_way"], context)?;
    let from = places::in_table(&table, "from_", level)?;
    let to = places::in_table(&table, "to_", level)?;
    let (tolls, one_way) =
        (table.optional_numbers(["toll"])?, table.optional_numbers(["one_way"])?);
    for (row, (from, to)) in from.into_iter().zip(to).enumerate() {
        let link = match one_way[row] {
            None | Some([0.0]) => Link::between(from, to),
            Some(_) => Link::one_way(from, to),
        };
        let link = link.with_toll(tolls[row].map_or(0.0, |[toll]| toll));
        match surface.add_link(&link).map_err(|error| table.blame(row, error)) {
            // It may only lie outside the region that was baked.
            Err(error) if error.kind() == zaroff::ErrorKind::NowhereToStand => context.warn(error),
            added => _ = added?,
        }
    }
    Ok(())
}
