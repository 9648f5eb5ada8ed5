use glam::Vec3;
use zaroff_core::Serial;
use zaroff_core::body::{Body, Pose};

use super::*;
use crate::fixtures::field;

/// An observer that has just sighted two targets.
fn watch(scene: &Scene) -> (Senses, ObserverId, TargetId) {
    let mut senses = Senses::default();
    let observer = senses.add_observer(Observer::new(Vec3::Y.into(), Default::default()));
    let [target, _] =
        [9.0, -9.0].map(|x| senses.add_target(Target::new(Body::human(), Pose::at(Vec3::X * x))));
    senses.step(scene, 0.001, &Serial);
    (senses, observer, target)
}

#[test]
fn stored_senses_hold_only_what_the_api_accepts() {
    let (senses, observer, target) = watch(&field());
    let are_sound = |spoil: &dyn Fn(&mut Senses)| {
        let mut senses = senses.clone();
        spoil(&mut senses);
        senses.are_sound()
    };
    assert!(senses.are_sound());
    assert!(!are_sound(&|own| own.acoustics.door = -1.0));
    assert!(!are_sound(&|own| own.footsteps = Curve::new([[1.0, 40.0], [1.0, 50.0]])));
    for far in [1e30, f32::INFINITY].map(Vec3::splat) {
        let sound = Sound { at: far, loudness: 60.0, tag: 0, source: None, is_footstep: false };
        let lamp = Lamp { beam: far.into(), brightness: 1.0 };
        assert!(!are_sound(&|own| own.emit(sound)));
        assert!(!are_sound(&|own| own.watcher_mut(observer).unwrap().observer.eye.at = far));
        assert!(!are_sound(&|own| own.targets.get_mut(target.0).unwrap().pose.feet = far));
        assert!(!are_sound(&|own| own.targets.get_mut(target.0).unwrap().pose.facing = far));
        assert!(!are_sound(&|own| own.conditions.sun = Some((far, 1.0))));
        assert!(!are_sound(&|own| _ = own.conditions.lamps.insert(lamp)));
    }
}

#[test]
fn alerts_on_both_sides_of_a_pause_are_told_in_their_order() {
    let scene = field();
    let (mut senses, observer, target) = watch(&scene);
    senses.alert(observer, target, 0.3);
    senses.pause();
    senses.alert(observer, target, 0.7);
    senses.step(&scene, 0.001, &Serial);
    let events = senses.watcher(observer).unwrap().events();
    let told: Vec<_> = events.iter().map(|event| event.notice).collect();
    assert_eq!(told, [Stage::Detected, Stage::Recognised].map(Notice::Rose));
}
