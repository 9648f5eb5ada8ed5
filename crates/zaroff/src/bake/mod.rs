//! Baking a scene's walkable surface, and keeping it in step with the scene.

mod areas;
mod options;
#[cfg(test)]
mod tests;

use zaroff_bake::Baker;
use zaroff_core::{Error, ErrorKind, Jobs, Point, Result};

use crate::checks::same_frame;
use crate::{Scene, Surface, WalkerSize};
pub use areas::AreaVolume;
pub use options::BakeOptions;
use options::Extent;

/// Gives a human's ground in one scene, newly baked or kept from before.
pub(crate) type Bake<'a> = &'a dyn Fn(&BakeOptions) -> Result<Surface>;

impl Surface {
    /// Finds all the ground of a scene on which a body fits.
    ///
    /// Ground is what blocks walking and faces up by its winding. Doors are left out, and the ground
    /// that each one bars is marked with it. A scene with no ground gives an empty surface. One with
    /// more than about 29 km² of it, for a human, is refused: see [`BakeOptions::with_region`].
    ///
    /// ```
    /// use zaroff::{Level, Scene, Serial, Surface, WalkerSize};
    ///
    /// let corners = [[0.0, 0.0, 0.0], [0.0, 0.0, 9.0], [9.0, 0.0, 9.0], [9.0, 0.0, 0.0]];
    /// let scene = Scene::new(&Level::from_triangles(&corners, &[[0, 1, 2], [0, 2, 3]])?)?;
    /// let surface = Surface::bake(&scene, &WalkerSize::default(), &Serial)?;
    /// assert!(surface.path([1.0, 0.0, 1.0], [8.0, 0.0, 5.0])?.found().is_some());
    /// # Ok::<(), zaroff::Error>(())
    /// ```
    pub fn bake(scene: &Scene, walker: &WalkerSize, jobs: &dyn Jobs) -> Result<Self> {
        Self::bake_with(scene, walker, &BakeOptions::default(), jobs)
    }

    /// Bakes only a region, with areas, or at another resolution.
    pub fn bake_with(
        scene: &Scene,
        walker: &WalkerSize,
        options: &BakeOptions,
        jobs: &dyn Jobs,
    ) -> Result<Self> {
        let mut baker = Baker::new(options.settings(walker)?, options.names.clone(), &scene.inner)
            .with_shelves(&scene.shelves);
        baker.set_volumes(AreaVolume::all_in(&options.volumes, &scene.mapping)?);
        let mut surface = Self::new(baker.surface(), scene.mapping, walker);
        surface.baker = Some(baker);
        surface.extend(scene, &options.extent, jobs)?;
        Ok(surface)
    }

    /// Bakes what is not yet baked within `metres` of a place along either level axis, at every
    /// height. Returns the number of tiles baked. It costs next to nothing when there are none, so
    /// it can be called for each walker at each tick.
    pub fn bake_around(
        &mut self,
        scene: &Scene,
        place: impl Point,
        metres: f64,
        jobs: &dyn Jobs,
    ) -> Result<usize> {
        self.extend(scene, &Extent::Around(place.xyz(), metres), jobs)
    }

    /// Bakes what is not yet baked over and under the box between two corners. Returns the number of
    /// tiles baked.
    pub fn bake_region(
        &mut self,
        scene: &Scene,
        corners: [impl Point; 2],
        jobs: &dyn Jobs,
    ) -> Result<usize> {
        self.extend(scene, &Extent::Between(corners.map(Point::xyz)), jobs)
    }

    /// Bakes anew the tiles in which instances have been added, moved or removed since the last
    /// call, or volumes have changed, and follows the scene's doors. Returns the number of tiles.
    ///
    /// `scene` must be the one that was baked, or a clone of it. A door that swings costs no tile.
    /// If the scene is set back to an earlier clone, set the surface back too.
    pub fn rebake(&mut self, scene: &Scene, jobs: &dyn Jobs) -> Result<usize> {
        let tiles = self
            .baker_for(scene)
            .and_then(|(baker, inner)| baker.update(inner, &scene.inner, jobs))?;
        self.follow_doors(scene);
        Ok(tiles)
    }

    /// Replaces the volumes that give ground its area. They show after the next [`Self::rebake`],
    /// which bakes only the tiles of those that differ.
    pub fn set_area_volumes(&mut self, volumes: &[AreaVolume]) -> Result<()> {
        let baker = self.baker.as_mut().ok_or_else(not_baked)?;
        baker.set_volumes(AreaVolume::all_in(volumes, &self.mapping)?);
        Ok(())
    }

    fn extend(&mut self, scene: &Scene, extent: &Extent, jobs: &dyn Jobs) -> Result<usize> {
        let region = extent.bounds(&self.mapping)?;
        let (baker, inner) = self.baker_for(scene)?;
        if baker.covers(region) {
            return Ok(0);
        }
        let tiles = baker.extend(inner, &scene.inner, jobs, region)?;
        self.follow_doors(scene);
        Ok(tiles)
    }

    fn baker_for(&mut self, scene: &Scene) -> Result<(&mut Baker, &mut zaroff_surface::Surface)> {
        let baker = self.baker.as_mut().ok_or_else(not_baked)?;
        same_frame(("the surface", &self.mapping), ("the scene", &scene.mapping))?;
        Ok((baker, &mut self.inner))
    }
}

fn not_baked() -> Error {
    Error::new(ErrorKind::InvalidArgument, "this surface was not baked from a scene")
        .with_remedy("make it with Surface::bake")
}
