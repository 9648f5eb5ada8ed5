//! What a sound loses on its way.

use glam::Vec3;
use zaroff_core::Channel;
use zaroff_core::math::angle_between;
use zaroff_scene::{Hit, Scene, Source};

/// Metres within which triangles along a segment are one surface, as at a seam.
const SAME_SURFACE: f32 = 0.002;

/// All losses are decibels. Those of surfaces are for each one crossed, and a solid wall has two.
#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Acoustics {
    /// The level that a sound must exceed to be heard.
    pub background: f32,
    pub wall: f32,
    pub door: f32,
    /// For what stops sound but not sight.
    pub glass: f32,
    /// For a material or object of this name. The last match wins.
    pub named: Vec<(String, f32)>,
    /// For a bend of a right angle, and in proportion for others.
    pub corner: f32,
    /// Metres across the smallest cells of air.
    pub cell: f32,
    /// The most cells that one sound is followed through.
    pub budget: u32,
}

impl Default for Acoustics {
    fn default() -> Self {
        Self {
            background: 30.0,
            wall: 15.0,
            door: 8.0,
            glass: 10.0,
            named: Vec::new(),
            corner: 6.0,
            cell: 0.5,
            budget: 20_000,
        }
    }
}

impl Acoustics {
    /// A search for the loudest way relies on no loss being a gain.
    pub(crate) fn is_sound(&self) -> bool {
        let named = self.named.iter().map(|&(_, loss)| loss);
        let mut losses = named.chain([self.wall, self.door, self.glass, self.corner]);
        (0.05..=100.0).contains(&self.cell)
            && losses.all(|loss| (0.0..f32::INFINITY).contains(&loss))
    }

    fn surface(&self, scene: &Scene, source: Source) -> f32 {
        let material = scene.material(source);
        let has = |name: &str| material.name == name || scene.names(source).any(|own| own == name);
        match self.named.iter().rfind(|(name, _)| has(name)) {
            Some(&(_, loss)) => loss,
            None if scene.door_of(source).is_some() => self.door,
            None if material.blocks.contains(Channel::Sight) => self.wall,
            None => self.glass,
        }
    }

    /// The loss in the surfaces that a segment crosses.
    #[inline]
    pub(super) fn through(&self, scene: &Scene, from: Vec3, to: Vec3, hits: &mut Vec<Hit>) -> f32 {
        scene.all_hits(from, to, Channel::Sound.into(), hits);
        let surfaces = hits.chunk_by(|a, b| a.point.distance(b.point) <= SAME_SURFACE);
        let worst = |hits: &[Hit]| {
            hits.iter().map(|hit| self.surface(scene, hit.triangle.source)).fold(0.0, f32::max)
        };
        surfaces.map(worst).fold(0.0, |sum, loss| sum + loss)
    }

    /// The loss in going from `a` to `c` by way of `b`.
    pub(super) fn bend(&self, [a, b, c]: [Vec3; 3]) -> f32 {
        self.corner * angle_between(b - a, c - b) / std::f32::consts::FRAC_PI_2
    }
}

/// The loss by the inverse square law, from 1 m. A sound is no louder than that when nearer.
pub(super) fn spreading(metres: f32) -> f32 {
    20.0 * libm::log10f(metres.max(1.0))
}

/// How many times as far a sound carries for being `decibels` louder.
pub fn ratio(decibels: f32) -> f32 {
    libm::exp10f(decibels / 20.0)
}
