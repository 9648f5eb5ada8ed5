//! Drawing what the layers know.

mod senses;
mod shapes;
mod walking;

use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
use bevy_gizmos::AppGizmoBuilder;
use bevy_gizmos::config::{GizmoConfigGroup, GizmoConfigStore};
use bevy_reflect::prelude::*;
pub use shapes::DrawDebugShapes;

use crate::ZaroffSystems;

/// Draws what [`ZaroffGizmos`] asks for. It needs the [`ZaroffPlugin`](crate::ZaroffPlugin) and
/// Bevy's `GizmoPlugin`.
#[derive(Clone, Copy, Debug, Default)]
pub struct ZaroffGizmoPlugin;

/// What the [`ZaroffGizmoPlugin`] draws. Change it in Bevy's `GizmoConfigStore`. What is turned off
/// costs nothing.
#[derive(GizmoConfigGroup, Reflect, Clone, Debug, PartialEq)]
#[reflect(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct ZaroffGizmos {
    /// The level cut through each observer's cone, as far as walls allow, and at most 100 m. On by
    /// default.
    pub cones: bool,
    /// A line from each observer to each target in its sight, and a ring where it last saw each
    /// other one that it is still aware of. Both grow stronger with awareness. On by default.
    pub awareness: bool,
    /// For a second, an arrow from an ear towards each sound that it heard. On by default.
    pub sounds: bool,
    /// The upright cylinder that holds each target. On by default.
    pub bodies: bool,
    /// The path that each walker has still to go. On by default.
    pub paths: bool,
    /// The reach of each lamp, and each ball of haze.
    pub conditions: bool,
    /// The borders of the [`ZaroffSurface`](crate::ZaroffSurface).
    pub borders: bool,
    /// What each [`WorldCharacter`](crate::WorldCharacter) believes.
    pub beliefs: bool,
}

impl Default for ZaroffGizmos {
    fn default() -> Self {
        Self {
            cones: true,
            awareness: true,
            sounds: true,
            bodies: true,
            paths: true,
            conditions: false,
            borders: false,
            beliefs: false,
        }
    }
}

impl Plugin for ZaroffGizmoPlugin {
    fn build(&self, app: &mut App) {
        let systems = (
            senses::cones.run_if(shows(|shown| shown.cones)),
            senses::awareness.run_if(shows(|shown| shown.awareness)),
            senses::sounds.run_if(shows(|shown| shown.sounds)),
            senses::bodies.run_if(shows(|shown| shown.bodies)),
            senses::conditions.run_if(shows(|shown| shown.conditions)),
            walking::paths.run_if(shows(|shown| shown.paths)),
            walking::borders.run_if(shows(|shown| shown.borders)),
            walking::beliefs.run_if(shows(|shown| shown.beliefs)),
        );
        app.init_gizmo_group::<ZaroffGizmos>()
            .add_systems(PostUpdate, systems.in_set(ZaroffSystems::Gizmos));
    }
}

fn shows(part: fn(&ZaroffGizmos) -> bool) -> impl Fn(Res<GizmoConfigStore>) -> bool {
    move |store| {
        let (config, shown) = store.config::<ZaroffGizmos>();
        config.enabled && part(shown)
    }
}
