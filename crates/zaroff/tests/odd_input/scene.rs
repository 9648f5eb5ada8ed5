use zaroff::*;

use crate::levels::{Site, collider};
use crate::odd::{Odd, sessions};

fn transform(odd: &mut Odd) -> Transform {
    if odd.below(4) == 0 {
        return Transform::from_columns([odd.direction(), odd.eye(), odd.direction(), odd.feet()]);
    }
    let turn = [0.0, odd.number(0.6), 0.0, odd.number(0.8)];
    Transform::at(odd.feet()).with_rotation(turn).with_scale([odd.number(1.0), 1.0, 1.0])
}

/// Adds, moves or removes an instance, swings a door, or swaps the scene for another.
pub fn change(odd: &mut Odd, scene: &mut Scene, instances: &mut Vec<InstanceId>) {
    let doors: Vec<_> = scene.doors().map(|door| door.id).collect();
    let instance = odd.id(instances, InstanceId::from_bits);
    match odd.below(11) {
        10 => *scene = Site::any(odd).scene.clone(),
        0..=3 => instances.extend(attempt!(odd, {
            scene.add(&Model::from_collider(&collider(odd), scene.frame())?, transform(odd))?
        })),
        4 | 5 => _ = attempt!(odd, scene.place(instance, transform(odd))?),
        6 | 7 => _ = attempt!(odd, scene.remove(instance)?),
        _ => _ = attempt!(odd, scene.set_door(odd.id(&doors, DoorId::from_bits), odd.number(0.7))?),
    }
}

#[test]
fn sight_lines() {
    sessions(60, |odd| {
        let (mut scene, mut instances) = (Site::any(odd).scene.clone(), Vec::new());
        let mut tracker = Tracker::default();
        for _ in 0..20 {
            change(odd, &mut scene, &mut instances);
            let ignored = [odd.id(&instances, InstanceId::from_bits)];
            let query = scene.query(odd.one_of(Channel::ALL)).ignoring(&ignored);
            ask!(odd, query.is_clear(odd.eye(), odd.feet())?);
            ask!(odd, query.first_hit(odd.eye(), odd.feet())?.map(|hit| (hit, hit.normal())));
            ask!(odd, query.capsule_fits(odd.eye(), odd.eye(), odd.number(0.3))?);
            let clear = &mut vec![false; odd.count(2).min(3) as usize];
            ask!(odd, query.bundle(odd.eye(), &[odd.eye(), odd.feet()], clear)?);
            ask!(
                odd,
                query.bundles(&[odd.eye()][..odd.below(2)], &[odd.eye(), odd.feet()], clear)?
            );
            ask!(odd, query.batch(&[[odd.eye(), odd.feet()]; 2], clear)?);
            ask!(odd, query.track(&mut tracker, &[[odd.eye(), odd.feet()]; 2], clear)?);
        }
    });
}
