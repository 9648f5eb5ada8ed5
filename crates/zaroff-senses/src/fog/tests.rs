//! What becomes of a fog that is restored.

use glam::{UVec3, Vec3};
use zaroff_core::Serial;
use zaroff_scene::Scene;

use super::{Fog, Method, Settings, Texture, Unit, Vertices};
use crate::fixtures::field;

const SURFACE: Method = Method::Surface { cell: 0.5 };

/// Has a new unit that sees 5 m all round look once.
fn post(fog: &mut Fog, scene: &Scene, feet: Vec3) {
    let unit = Unit {
        team: 0,
        feet,
        up: Vec3::Y,
        facing: None,
        eye_height: 1.7,
        range: 5.0,
        fov: 1.0,
        tilt: 0.0,
        radius: 0.0,
        is_building: false,
        tag: 0,
        instance: None,
    };
    fog.add(unit).unwrap();
    fog.update(scene, 1.0, &Serial, drop).unwrap();
}

/// With one unit at the origin.
pub(super) fn lifted(scene: &Scene, method: Method) -> Fog {
    let settings = Settings { method, step: 0.0, fade: 0.0, grey: 0.5, budget: u64::MAX };
    let mut fog = Fog::new(scene, settings).unwrap();
    post(&mut fog, scene, Vec3::ZERO);
    fog
}

#[test]
fn a_texture_forgets_what_a_rollback_has_undone() {
    let scene = field();
    let (mut fog, mapping) = (lifted(&scene, SURFACE), scene.level().mapping());
    let (copy, mut kept, mut fresh) = (fog.copy(&scene), Texture::default(), Texture::default());
    for feet in [Vec3::X * 20.0, Vec3::new(-7.3, 0.0, 31.0)] {
        fog.resume(&copy, &scene).unwrap();
        post(&mut fog, &scene, feet);
        kept.refresh(&fog, 0, mapping);
    }
    fresh.refresh(&fog, 0, mapping);
    assert!(kept.levels.values == fresh.levels.values);
    assert!(kept.layout.words.values == fresh.layout.words.values);
}

#[test]
fn vertices_find_their_texels_anew_after_a_rollback() {
    let scene = field();
    let mut fog = lifted(&scene, SURFACE);
    let copy = fog.copy(&scene);
    let far = (20..40).map(|x| Vec3::X * x as f32);
    let mesh: Vec<_> = [Vec3::X].into_iter().chain(far).map(|place| (place, Vec3::Y)).collect();
    let mut vertices = Vertices::new(&mut fog, &scene, &mesh, &Serial).unwrap();
    fog.resume(&copy, &scene).unwrap();
    post(&mut fog, &scene, Vec3::X * -30.0);
    vertices.refresh(&fog, &scene, 0);
    assert_eq!(vertices.levels.values, [&[255][..], &[0; 20]].concat());
}

#[test]
fn a_queue_holds_each_unit_that_is_due_once() {
    let scene = field();
    for (is_due, times, is_sound) in
        [(false, 0, true), (true, 1, true), (true, 0, false), (false, 1, false), (true, 2, false)]
    {
        let mut fog = lifted(&scene, SURFACE);
        let (key, member) = fog.members.iter_mut().next().unwrap();
        member.is_due = is_due;
        fog.teams.all[0].queue.extend(vec![key; times]);
        assert_eq!(fog.is_sound(), is_sound, "due: {is_due}, queued {times} times");
    }
}

#[test]
fn a_stored_fog_has_no_more_voxels_than_can_be_asked_for() {
    let scene = field();
    let is_sound = [256, 257].map(|side| {
        let (bounds, counts) = (scene.bounds(), UVec3::splat(side));
        lifted(&scene, Method::Voxels { bounds, counts, viewport: [4; 2], on_gpu: false })
            .is_sound()
    });
    assert_eq!(is_sound, [true, false]);
}
