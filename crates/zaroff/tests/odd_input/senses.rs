use zaroff::*;

use crate::levels::Site;
use crate::odd::{Odd, sessions};
use crate::scene::change;

pub fn body(odd: &mut Odd) -> Result<Body> {
    match odd.below(5) {
        0 => Body::human_of_height(odd.number(1.5)),
        1 => Body::cuboid(odd.number(1.0), odd.number(2.0), odd.number(1.0)),
        2 => Body::human().any_facing(odd.number(0.1)),
        3 => {
            let bone = Capsule::new("bone", [0.0; 3], [0.0, odd.number(1.0), 0.0], odd.number(0.2));
            Body::from_capsules(Frame::default(), &[bone])
        }
        _ => Ok(Body::human()),
    }
}

pub fn pose(odd: &mut Odd) -> Pose {
    let pose = Pose::at(odd.feet()).with_posture(odd.one_of(Posture::ALL));
    let pose = if odd.flag() { pose.with_facing(odd.direction()) } else { pose };
    if odd.below(4) == 0 { pose.with_up(odd.direction()) } else { pose }
}

fn eye(odd: &mut Odd) -> Eye {
    let eye = Eye::at(odd.eye()).with_range(odd.number(30.0));
    if odd.flag() { eye.with_cone(odd.direction(), odd.number(200.0)) } else { eye }
}

fn model(odd: &mut Odd) -> SightModel {
    match odd.below(4) {
        0 => SightModel::Exact,
        1 => SightModel::Raster(odd.count(12)),
        2 => SightModel::Rays(odd.count(8)),
        _ => SightModel::Line,
    }
}

fn curve(odd: &mut Odd) -> Result<Curve> {
    Curve::new(&[[odd.number(0.0), odd.number(0.2)], [odd.number(2.0), odd.number(1.0)]])
}

fn perception(odd: &mut Odd) -> Result<Perception> {
    let usual = Perception::default().with_model(model(odd))?.with_budget(odd.count(2000));
    match odd.below(8) {
        0 => usual.with_interval(odd.number(0.1))?.with_memory(odd.number(9.0)),
        1 => usual.with_acuity(odd.number(6.0))?.with_hearing(odd.number(3.0)),
        2 => usual.with_criteria([odd.number(1.0), 4.0, odd.number(6.0)]),
        3 => usual.with_thresholds([odd.number(0.2), 0.5, odd.number(0.9)]),
        4 => usual.with_decay(odd.number(0.2), odd.number(0.1)),
        5 => usual.with_footstep_budget(odd.count(99), odd.number(1.0)),
        6 => usual.with_rise(curve(odd)?).with_chance(curve(odd)?),
        _ => Ok(usual.with_light(curve(odd)?).with_motion(curve(odd)?).with_periphery(curve(odd)?)),
    }
}

fn acoustics(odd: &mut Odd) -> Result<Acoustics> {
    let acoustics = Acoustics::default().with_budget(odd.count(500).min(20_000));
    let acoustics = acoustics.with_background(odd.number(30.0))?.with_cell(odd.number(0.5))?;
    acoustics.with_losses(odd.number(15.0), 8.0, 10.0)?.with_corner_loss(odd.number(6.0))
}

#[test]
fn looks_and_sounds() {
    sessions(40, |odd| {
        let (mut scene, mut instances) = (Site::any(odd).scene.clone(), Vec::new());
        let (human, scratch) = (Body::human(), &mut SightScratch::default());
        for _ in 0..10 {
            change(odd, &mut scene, &mut instances);
            ask!(odd, {
                let others = [(&human, pose(odd))];
                let look = scene.look(model(odd)).among(&others).explained();
                look.see(eye(odd), &body(odd)?, pose(odd), scratch)?
            });
            ask!(odd, scene.look(model(odd)).is_hidden(eye(odd), &body(odd)?, pose(odd), scratch)?);
            ask!(odd, {
                let mut rays =
                    SightRays::new(scene.frame(), eye(odd), &human, pose(odd), odd.count(9))?;
                rays.report(odd.count(2) as usize, true)?;
                rays.cast(&scene, odd.count(4) as usize)?;
                (rays.sight(), rays.waiting().collect::<Vec<_>>())
            });
            ask!(odd, {
                let viewport =
                    Viewport::new(odd.count(6), odd.count(4))?.with_fov(odd.number(90.0))?;
                let (mut viewport, others) =
                    (viewport.with_range(odd.number(30.0))?, [(&human, pose(odd))]);
                let image = viewport.render_among(
                    &scene,
                    odd.eye(),
                    odd.direction(),
                    odd.direction(),
                    &others,
                )?;
                let seen = image.pixels().flatten().map(|pixel| (pixel.position(), pixel.normal()));
                (seen.collect::<Vec<_>>(), image.direction(odd.count(3), odd.count(3)))
            });
            ask!(odd, {
                let sound = Sound::new(odd.eye(), odd.number(60.0));
                Hearing::new(&acoustics(odd)?).hear(&scene, sound, odd.eye())?
            });
            ask!(odd, perception(odd)?.chances(odd.number(1.0), odd.number(9.0), odd.number(1.0))?);
        }
    });
}

fn change_the_light(odd: &mut Odd, senses: &mut Senses) -> Result<()> {
    let (lamp, haze) = (odd.id(&[], LampId::from_bits), odd.id(&[], HazeId::from_bits));
    match odd.below(7) {
        0 => senses.set_ambient(odd.number(0.3)),
        1 => senses.set_sun(odd.direction(), odd.number(0.5)),
        2 => senses.set_visibility(odd.number(50.0)),
        3 => senses.add_haze(Haze::new(odd.eye(), odd.number(2.0), odd.number(5.0))).map(drop),
        4 => senses.remove_lamp(lamp),
        5 => senses.remove_haze(haze),
        _ => {
            let lamp = Lamp::new(odd.eye(), odd.number(9.0)).with_brightness(odd.number(1.0));
            senses.add_lamp(lamp.with_cone(odd.direction(), odd.number(90.0))).map(drop)
        }
    }
}

#[test]
fn noticing() {
    sessions(40, |odd| {
        let scene = &Site::any(odd).scene;
        let (mut senses, mut observers, mut targets) = (Senses::new(scene), Vec::new(), Vec::new());
        for _ in 0..50 {
            let observer = odd.id(&observers, ObserverId::from_bits);
            let target = odd.id(&targets, TargetId::from_bits);
            match odd.below(14) {
                0 | 1 => observers.extend(attempt!(odd, senses.add_observer(eye(odd))?)),
                2 | 3 => targets.extend(attempt!(odd, senses.add_target(&body(odd)?, pose(odd))?)),
                4 => _ = attempt!(odd, senses.remove_observer(observer)?),
                5 => _ = attempt!(odd, senses.remove_target(target)?),
                6 => _ = attempt!(odd, change_the_light(odd, &mut senses)?),
                7 => _ = attempt!(odd, senses.alert(observer, target, odd.number(0.7))?),
                8 => _ = attempt!(odd, senses.set_acoustics(&acoustics(odd)?)),
                9 => _ = attempt!(odd, senses.set_footsteps(curve(odd)?)),
                10 => {
                    _ = attempt!(
                        odd,
                        senses.emit(Sound::new(odd.eye(), odd.number(70.0)).with_source(target))?
                    )
                }
                11 => {
                    _ = attempt!(odd, {
                        let mut observer = senses.observer_mut(observer)?;
                        observer.set_perception(&perception(odd)?).set_eye(eye(odd))?;
                        observer
                            .set_own_body(Some(target))
                            .forget(target)
                            .set_phase(odd.number(0.5))?;
                    })
                }
                _ => {
                    _ = attempt!(odd, {
                        let mut target = senses.target_mut(target)?;
                        target
                            .set_pose(pose(odd))?
                            .set_contrast(odd.number(1.0))?
                            .set_blocks_sight(odd.flag());
                        target
                            .set_light(Some(odd.number(1.0)))?
                            .set_footsteps(Some(odd.number(0.0)))?;
                    })
                }
            }
            attempt!(odd, senses.step(scene, odd.number(0.2), &Serial)?);
            ask!(
                odd,
                (
                    senses.known(observer)?.collect::<Vec<_>>(),
                    senses.heard(observer)?.collect::<Vec<_>>()
                )
            );
            ask!(odd, (senses.events().collect::<Vec<_>>(), senses.light_at(scene, odd.eye())?));
        }
        let bytes = senses.snapshot().to_bytes();
        senses.restore(&SensesSnapshot::from_bytes(&bytes).unwrap()).unwrap();
    });
}
