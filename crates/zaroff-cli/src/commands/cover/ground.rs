//! The ground for a body that hides.

use zaroff::{BakeOptions, Body, Posture, Scene, Surface, WalkerSize};

use crate::walking::LockArgs;
use crate::{Context, Result};

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Walking")]
pub struct GroundArgs {
    #[command(flatten)]
    locks: LockArgs,
}

impl GroundArgs {
    /// The whole level, or so many metres `around` some places. Those may be inside sealed
    /// buildings, whose ground is otherwise left out.
    pub fn bake(
        &self,
        scene: &Scene,
        body: &Body,
        around: Option<(&[[f64; 3]], f64)>,
        context: &Context,
    ) -> Result<Surface> {
        let _spinner = context.spinner("Finding the ground");
        let usual = WalkerSize::default();
        let radius = body.radius(Posture::Stand).max(usual.radius());
        let walker = usual.with_radius(radius).with_height(body.height(Posture::Stand));
        let (places, metres) = around.unwrap_or_default();
        let mut options = BakeOptions::default().with_enclosed_ground(around.is_some());
        if around.is_some() {
            options =
                options.with_region_around(places.first().copied().unwrap_or_default(), metres);
        }
        let mut surface = Surface::bake_with(scene, &walker, &options, context.jobs())?;
        for &place in places {
            surface.bake_around(scene, place, metres, context.jobs())?;
        }
        self.locks.apply(scene, &mut surface)?;
        Ok(surface)
    }
}
