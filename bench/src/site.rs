//! A level made ready for both sides: the same triangles, in metres with Y up, all opaque.

use std::cell::OnceCell;
use std::collections::HashMap;

use anyhow::{Result, ensure};
use embree::Call;
use glam::{DVec3, Vec3};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use zaroff::{Frame, Level, LevelMesh, Scene, Up, Winding};

use crate::bench::Bench;
use crate::timing::{fastest, median, timed};

pub const EYE_HEIGHT: f32 = 1.7;
const PLACES: usize = 20_000;

pub struct Site {
    pub name: String,
    pub vertices: Vec<[f32; 3]>,
    pub triangles: Vec<[u32; 3]>,
    pub level: Level,
    pub scene: Scene,
    pub embree: embree::Scene,
    feet: OnceCell<Vec<Vec3>>,
}

impl Site {
    pub fn new(bench: &Bench, name: &str, source: &Level) -> Result<Self> {
        let frame = source.frame();
        let (mut vertices, mut known) = (Vec::new(), HashMap::new());
        let mut index = |[x, y, z]: [f64; 3]| {
            let upright = if frame.up() == Up::Z { [x, z, -y] } else { [x, y, z] };
            let vertex = (DVec3::from(upright) * frame.scale()).as_vec3().to_array();
            *known.entry(vertex.map(f32::to_bits)).or_insert_with(|| {
                vertices.push(vertex);
                vertices.len() as u32 - 1
            })
        };
        let triangles =
            source.triangles().map(|triangle| triangle.corners.map(&mut index)).collect();
        Self::from_mesh(bench, name, vertices, triangles)
    }

    pub fn from_mesh(
        bench: &Bench,
        name: &str,
        vertices: Vec<[f32; 3]>,
        triangles: Vec<[u32; 3]>,
    ) -> Result<Self> {
        ensure!(!triangles.is_empty(), "{name} has no triangles");
        let builder = Level::builder(Frame::default()).with_winding(Winding::Keep);
        let level = builder.with_mesh(LevelMesh::new(name, &vertices, &triangles)).build()?;
        let embree =
            embree::Scene::new(&bench.embree, &vertices, &triangles, embree::Build::Robust);
        let (name, scene) = (name.to_owned(), Scene::new(&level)?);
        Ok(Self { name, vertices, triangles, level, scene, embree, feet: OnceCell::new() })
    }

    pub fn corners(&self) -> impl Iterator<Item = [Vec3; 3]> {
        self.triangles
            .iter()
            .map(|triangle| triangle.map(|index| self.vertices[index as usize].into()))
    }

    /// Places spread evenly over the near-level ground with room to stand. They keep near the level's
    /// detail, or an empty plain round a town would be all that is measured.
    pub fn feet(&self) -> &[Vec3] {
        self.feet.get_or_init(|| {
            let (low, high) = self.detailed_part();
            let mut total = 0.0;
            let ground: Vec<_> = (self.corners())
                .filter(|&[a, b, c]| (b - a).cross(c - a).normalize_or_zero().y > 0.9)
                .map(|[a, b, c]| {
                    total += f64::from((b - a).cross(c - a).length());
                    (total, [a, b, c])
                })
                .collect();
            let mut rng = seeded(0);
            let place = |_| {
                let area = rng.random::<f64>() * total;
                let (_, [a, b, c]) = *ground.get(ground.partition_point(|&(sum, _)| sum < area))?;
                let at = a.lerp(b.lerp(c, rng.random()), rng.random::<f32>().sqrt());
                let [knees, head] = [0.5, 1.5].map(|height| (at + Vec3::Y * height).to_array());
                let inside = low.cmple(at).all() && at.cmple(high).all();
                (inside && self.scene.capsule_fits(knees, head, 0.3).ok()?).then_some(at)
            };
            let feet: Vec<_> = (0..500 * PLACES).filter_map(place).take(PLACES).collect();
            assert!(feet.len() > 100, "{} has nowhere to stand", self.name);
            feet
        })
    }

    /// The box round all but the outermost hundredth of the triangles on each side, and 10 m more.
    fn detailed_part(&self) -> (Vec3, Vec3) {
        let limits = [0, 1, 2].map(|axis| {
            let mut values: Vec<_> = self.corners().map(|corners| corners[0][axis]).collect();
            values.sort_by(f32::total_cmp);
            (values[values.len() / 100] - 10.0, values[values.len() * 99 / 100] + 10.0)
        });
        (limits.map(|limit| limit.0).into(), limits.map(|limit| limit.1).into())
    }

    /// Unrelated pairs of [`Self::feet`], from 1 m to `reach` metres apart.
    pub fn pairs(&self, seed: u64, count: usize, reach: f32) -> Vec<(Vec3, Vec3)> {
        let (feet, mut rng) = (self.feet(), seeded(seed));
        let mut pick = || feet[rng.random_range(0..feet.len())];
        let pairs = std::iter::repeat_with(|| (pick(), pick()));
        pairs.filter(|(a, b)| (1.0..=reach).contains(&a.distance(*b))).take(count).collect()
    }

    /// Unrelated segments from eye to eye, up to 50 m long.
    pub fn segments(&self, count: usize) -> Vec<([f32; 3], [f32; 3])> {
        let eye = |feet: Vec3| (feet + Vec3::Y * EYE_HEIGHT).to_array();
        self.pairs(1, count, 50.0).into_iter().map(|(from, to)| (eye(from), eye(to))).collect()
    }

    /// Embree's seconds for one of [`Self::segments`] by its fastest call, measured now: the unit of
    /// a cost in rays.
    pub fn ray_seconds(&self) -> f64 {
        let segments = self.segments(16_384);
        let mut clear = vec![false; segments.len()];
        let mut cast = |call| self.embree.clear(call, |index| segments[index], &mut clear);
        let call = fastest(&Call::ALL, &mut cast);
        median((0..5).map(|_| timed(|| cast(call)).0).collect()) / segments.len() as f64
    }
}

pub fn seeded(seed: u64) -> Pcg32 {
    Pcg32::seed_from_u64(seed)
}

/// A level unit vector, at a share of a whole turn.
pub fn heading(turns: f32) -> Vec3 {
    let (sin, cos) = libm::sincosf(turns * std::f32::consts::TAU);
    Vec3::new(cos, 0.0, sin)
}
