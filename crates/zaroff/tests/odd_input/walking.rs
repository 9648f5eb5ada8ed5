use zaroff::*;

use crate::levels::Site;
use crate::odd::{Odd, sessions};
use crate::scene::change;

pub fn path_options(odd: &mut Odd, doors: &[DoorId]) -> PathOptions {
    let usual = PathOptions::default().with_approach(odd.flag()).with_straightening(odd.flag());
    match odd.below(8) {
        0 => usual.with_area_cost(0, odd.number(2.0)).with_door_cost(odd.number(3.0)),
        1 => usual.with_margin(odd.number(0.3)).with_corridor(odd.number(1.0)),
        2 => usual.with_snap(odd.number(1.0)).with_snap_height(odd.number(1.0)),
        3 => usual.with_door(odd.id(doors, DoorId::from_bits), DoorState::Locked),
        4 => usual.with_weight(odd.number(1.5)),
        5 => usual.without_area(odd.one_of(&[0, 1, 255])),
        _ => usual,
    }
}

#[test]
fn baking() {
    sessions(40, |odd| {
        let (mut scene, mut instances) = (Site::any(odd).scene.clone(), Vec::new());
        let Some(mut surface) = attempt!(odd, {
            let walker =
                WalkerSize::default().with_radius(odd.number(0.3)).with_step(odd.number(0.4));
            let walker = walker.with_height(odd.number(1.8)).with_slope(odd.number(45.0));
            let options = BakeOptions::default()
                .with_cell(odd.number(0.3))
                .with_tile(odd.number(9.0))
                .with_region_around(odd.feet(), odd.number(3.0))
                .with_area_volume(AreaVolume::cuboid([odd.feet(), odd.eye()], 1));
            Surface::bake_with(&scene, &walker, &options, &Serial)?
        }) else {
            return;
        };
        for _ in 0..3 {
            change(odd, &mut scene, &mut instances);
            attempt!(odd, {
                let outline = [odd.feet(), odd.feet(), odd.feet()];
                surface.set_area_volumes(&[AreaVolume::prism(&outline, odd.number(1.0), 2)])?
            });
            attempt!(odd, surface.rebake(&scene, &Serial)?);
            attempt!(odd, surface.bake_around(&scene, odd.feet(), 4.0, &Serial)?);
            ask!(odd, surface.path(odd.feet(), odd.feet())?);
        }
    });
}

#[test]
fn paths() {
    sessions(40, |odd| {
        let site = Site::any(odd);
        let (mut surface, doors, mut links) = (site.surface.clone(), site.doors(), Vec::new());
        let (mut finder, mut distances) = (PathFinder::default(), Distances::default());
        for _ in 0..15 {
            let door = odd.id(&doors, DoorId::from_bits);
            match odd.below(6) {
                0 => links.extend(attempt!(odd, {
                    surface.add_link(
                        &Link::between(odd.feet(), odd.feet()).with_toll(odd.number(1.0)),
                    )?
                })),
                1 => _ = attempt!(odd, surface.remove_link(odd.id(&links, LinkId::from_bits))?),
                2 => _ = attempt!(odd, surface.set_door(door, DoorState::Locked)?),
                _ => {}
            }
            ask!(odd, surface.query(&path_options(odd, &doors)).path(odd.feet(), odd.feet())?);
            ask!(odd, surface.query(&path_options(odd, &doors)).nearest(odd.feet())?);
            ask!(
                odd,
                surface.query(&path_options(odd, &doors)).slide(odd.feet(), odd.direction())?
            );
            let cost = odd.number(2.0);
            ask!(odd, PathQuery::from(&surface).with_cost(&|_| cost).path(odd.feet(), odd.feet())?);
            ask!(odd, finder.advance(&surface, odd.count(2) as usize)?.cloned());
            ask!(odd, finder.best_so_far(&surface)?.cloned());
            attempt!(odd, finder.start(&surface, odd.feet(), odd.feet())?);
            ask!(odd, distances.get(&surface, odd.feet())?);
            ask!(odd, distances.path(&surface, odd.feet())?.cloned());
            ask!(odd, distances.measure_to(&surface, odd.feet(), odd.number(9.0))?);
        }
    });
}

#[test]
fn crowds() {
    sessions(60, |odd| {
        let site = Site::any(odd);
        let (surface, doors, mut walkers) = (&site.surface, site.doors(), Vec::new());
        let crowd = attempt!(odd, {
            let options =
                CrowdOptions::default().with_margin(odd.number(0.3)).with_corridor(odd.number(1.0));
            let options = options.with_range(odd.number(3.0)).with_horizon(odd.number(2.0));
            Crowd::new(
                &options
                    .with_neighbours(odd.count(8) as usize)
                    .with_searches_per_step(odd.count(2) as usize),
            )?
        });
        let mut crowd = crowd.unwrap_or_default();
        for _ in 0..80 {
            let id = odd.id(&walkers, WalkerId::from_bits);
            match odd.below(14) {
                0..=2 => walkers.extend(attempt!(
                    odd,
                    crowd.add(surface.query(&path_options(odd, &doors)), odd.feet())?
                )),
                3 => _ = attempt!(odd, crowd.remove(id)?),
                4 => _ = attempt!(odd, crowd.set_speed(id, odd.number(2.0))?),
                5 => _ = attempt!(odd, crowd.set_radius(id, odd.number(0.4))?),
                6 => _ = attempt!(odd, crowd.set_arrival(id, odd.number(0.4))?),
                7 => _ = attempt!(odd, crowd.drive(id, odd.direction())?),
                8 => _ = attempt!(odd, crowd.put(surface, id, odd.feet())?),
                9 => {
                    _ = attempt!(
                        odd,
                        crowd.go_together(
                            surface,
                            &[id, id, odd.id(&walkers, WalkerId::from_bits)],
                            odd.feet()
                        )?
                    )
                }
                10 => _ = attempt!(odd, crowd.follow(surface, id, &Path::default())?),
                11 => _ = ask!(odd, crowd.door_ahead(surface, id, odd.number(2.0))?),
                _ => _ = attempt!(odd, crowd.go_to(surface, id, odd.feet())?),
            }
            attempt!(odd, crowd.step(surface, odd.number(0.1), &Serial)?);
            ask!(
                odd,
                crowd
                    .walkers()
                    .map(|it| (it.at(), it.velocity(), it.remaining()))
                    .collect::<Vec<_>>()
            );
        }
        let bytes = crowd.snapshot(&[surface]).unwrap().to_bytes();
        crowd.restore(&CrowdSnapshot::from_bytes(&bytes).unwrap(), &[surface]).unwrap();
    });
}
