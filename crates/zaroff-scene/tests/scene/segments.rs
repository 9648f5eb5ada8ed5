use std::sync::Arc;

use glam::{Vec2, Vec3, vec3};
use rand::RngExt;
use zaroff_core::Blocks;
use zaroff_core::Channel::{Shots, Sight, Sound, Walking};
use zaroff_scene::level::{Cutout, Level, Material, Wrap};
use zaroff_scene::{Scene, Simd};

use crate::fixtures::*;

#[test]
fn the_processors_own_path_is_the_one_tested() {
    let forced = std::env::var_os("ZAROFF_SIMD").is_some();
    #[cfg(target_arch = "aarch64")]
    assert!(forced || Simd::detect().name() == "neon");
    #[cfg(target_arch = "x86_64")]
    assert!(forced || !is_x86_feature_detected!("avx2") || Simd::detect().name() == "avx2");
}

#[test]
fn the_first_hit_is_the_one_that_trying_every_triangle_finds() {
    let mut rng = seeded(1);
    let triangles = clutter(&mut rng, 1500);
    let [wide, scalar] = on_each_path(scene(&level([part(triangles.clone())])));
    let mut outcomes = [0; 2];
    for index in 0..600 {
        let (from, mut to) = (point_in(&mut rng, 22.0), point_in(&mut rng, 22.0));
        for axis in (0..3).filter(|axis| index >> axis & 1 == 1 && index % 8 != 7) {
            to[axis] = from[axis];
        }
        let hit = wide.first_hit(from, to, Sight);
        assert_eq!(hit, scalar.first_hit(from, to, Sight), "{from} to {to}");
        assert_eq!(
            [wide.clear(from, to, Sight), scalar.clear(from, to, Sight)],
            [hit.is_none(); 2]
        );
        let Some(expected) = steady_answer(&triangles, from, to) else { continue };
        let found = hit.map(|hit| hit.triangle.source.triangle as usize);
        assert_eq!(found, expected.map(|hit| hit.0), "{from} to {to}");
        assert!(
            hit.zip(expected).is_none_or(|(hit, expected)| (hit.share - expected.1).abs() < 1e-9)
        );
        outcomes[usize::from(hit.is_some())] += 1;
    }
    assert!(outcomes.iter().all(|&count| count > 100), "one-sided sample: {outcomes:?}");
}

pub fn assert_bundle_agrees(scene: &Scene, eye: Vec3, ends: &[Vec3]) -> u64 {
    let singly = ends
        .iter()
        .zip(0..)
        .map(|(&end, bit)| u64::from(scene.clear(eye, end, Sight)) << bit)
        .sum();
    assert_eq!(scene.clear_bundle(eye, ends, Sight), singly, "from {eye} to {ends:?}");
    singly
}

#[test]
fn a_bundle_answers_as_its_segments_do() {
    let mut rng = seeded(2);
    let triangles = clutter(&mut rng, 1500);
    for scene in on_each_path(scene(&level([part(triangles.clone())]))) {
        let mut mixed = 0;
        for index in 0..1500 {
            // Some eyes and ends lie on a triangle, and some eyes among the ends.
            let [a, b, c] = triangles[index];
            let centre = if index % 3 == 0 { (a + b + c) / 3.0 } else { point_in(&mut rng, 20.0) };
            let eye = [a.midpoint(b), centre + 0.3, point_in(&mut rng, 20.0)][(index % 7).min(2)];
            let mut ends = vec![centre];
            ends.extend((0..rng.random_range(0..64)).map(|_| centre + point_in(&mut rng, 1.0)));
            let clear = assert_bundle_agrees(&scene, eye, &ends).count_ones() as usize;
            mixed += usize::from(0 < clear && clear < ends.len());
        }
        assert!(mixed > 300, "only {mixed} bundles were partly blocked");
    }
}

#[test]
fn all_hits_come_nearest_first() {
    let scene = scene(&level([
        block([5.0, 0.0, 0.0], [6.0, 3.0, 3.0]),
        block([1.0, 0.0, 0.0], [2.0, 3.0, 3.0]),
    ]));
    let mut hits = Vec::new();
    scene.all_hits(vec3(0.0, 1.0, 0.3), vec3(9.0, 1.0, 0.3), Sound.into(), &mut hits);
    let found: Vec<_> =
        hits.iter().map(|hit| (hit.point.x, scene.object(hit.triangle.source))).collect();
    assert_eq!(found, [(1.0, 1), (2.0, 1), (5.0, 0), (6.0, 0)]);
}

#[test]
fn each_channel_meets_only_what_stops_it() {
    let mut level =
        level((0..3).map(|i| block([f64::from(i), 0.0, 0.0], [f64::from(i) + 0.1, 2.0, 2.0])));
    level.materials =
        [Blocks::WALKING, Blocks::GLASS, Blocks::SIGHT].map(|b| Material::new("", b)).into();
    level.parts.iter_mut().for_each(|part| part.material = part.object);
    let scene = scene(&level);
    for (channel, x) in [(Walking, 0.0), (Shots, 1.0), (Sound, 1.0), (Sight, 2.0)] {
        let hit = scene.first_hit(vec3(-1.0, 1.0, 0.5), vec3(4.0, 1.0, 0.5), channel).unwrap();
        assert_eq!(hit.point.x, x, "{channel:?}");
    }
}

/// A square of 2 m at z = 0, solid only where x < 1 and y < 1.
pub fn lattice() -> Level {
    let corners = [Vec3::ZERO, Vec3::X, Vec3::X + Vec3::Y, Vec3::Y].map(|corner| corner * 2.0);
    let mut level = level([part([[0, 1, 2], [0, 2, 3]].map(|t| t.map(|i| corners[i])))]);
    let uv = |v: &glam::DVec3| Vec2::new(v.x as f32, v.y as f32) / 2.0;
    level.parts[0].uvs = level.parts[0].vertices.iter().map(uv).collect();
    level.materials[0].cutout =
        Some(Arc::new(Cutout::new([2, 2], [Wrap::Repeat; 2], |u, v| u + v == 0)));
    level
}

#[test]
fn rays_pass_through_a_textures_holes_and_bodies_do_not() {
    let scene = scene(&lattice());
    let eye = vec3(1.0, 1.0, -5.0);
    let ends =
        [(0.5, 0.4), (1.5, 0.4), (0.4, 1.5), (1.4, 1.5), (0.3, 0.8)].map(|(x, y)| vec3(x, y, 0.1));
    assert_eq!(assert_bundle_agrees(&scene, eye, &ends), 0b01110);
    assert_eq!(scene.clear_bundle(eye, &ends, Walking), 0);
}

#[test]
fn an_empty_level_and_one_of_unusable_triangles_block_nothing() {
    let unusable = [[Vec3::ONE; 3], [Vec3::NAN, Vec3::X, Vec3::Y], [Vec3::MAX, Vec3::X, Vec3::Y]];
    for level in [Level::default(), level([part(unusable)])] {
        let scene = scene(&level);
        assert!(scene.bounds().is_empty());
        assert_eq!(scene.clear_bundle(Vec3::NEG_ONE, &[Vec3::ONE; 4], Sight), 0b1111);
        assert_eq!(scene.first_hit(Vec3::NEG_ONE, Vec3::ONE, Sight), None);
    }
}

#[test]
fn piles_of_one_triangle_and_ever_wider_gaps_still_build() {
    let triangle = [Vec3::ZERO, Vec3::Y, Vec3::Z];
    let spaced =
        (0..400).map(|step| triangle.map(|c| c + Vec3::X * libm::powf(1.1, step as f32 - 200.0)));
    let scene = scene(&level([part(vec![triangle; 3000]), part(spaced)]));
    let hit = scene.first_hit(vec3(-1.0, 0.2, 0.2), vec3(1e8, 0.2, 0.2), Sight).unwrap();
    assert_eq!(hit.triangle.source.triangle, 0, "ties break by id");
}

#[test]
fn a_scene_holds_at_most_100_bytes_for_each_triangle() {
    let bytes = model(&level([part(clutter(&mut seeded(3), 20_000))])).memory();
    assert!(bytes <= 100 * 20_000, "{bytes}");
}

#[test]
fn a_segment_that_is_not_finite_meets_nothing() {
    let aside = block([5.0, 5.0, 5.0], [6.0, 6.0, 6.0]);
    for scene in on_each_path(scene(&level([aside]))) {
        for odd in [Vec3::NAN, Vec3::INFINITY, Vec3::NEG_INFINITY] {
            for [from, to] in [[odd, Vec3::ZERO], [Vec3::ZERO, odd], [odd, odd]] {
                let mut batch = [false; 9];
                scene.clear_batch(&[[from, to]; 9], Sight, &mut batch);
                assert_eq!(batch, [true; 9], "{from} to {to}");
                assert!(scene.clear(from, to, Sight), "{from} to {to}");
                assert_eq!(scene.first_hit(from, to, Sight), None, "{from} to {to}");
                assert_eq!(scene.clear_bundle(from, &[to; 3], Sight), 0b111);
            }
        }
    }
}
