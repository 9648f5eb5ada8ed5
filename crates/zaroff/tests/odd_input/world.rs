use zaroff::*;

use crate::levels::Site;
use crate::odd::{Odd, sessions};

fn character(odd: &mut Odd) -> Character {
    Character::new(format!("{}", odd.below(12)), odd.one_of(Role::ALL), odd.feet())
        .with_posts(&(0..odd.below(3)).map(|_| odd.feet()).collect::<Vec<_>>())
        .with_facing(odd.direction())
        .with_knows(odd.one_of(Knowledge::ALL))
        .with_cover(odd.one_of(&[CoverMethod::Grid, CoverMethod::OwnView]))
        .with_stay(odd.below(8) == 0)
}

/// With an odd value for one of their variables.
fn rules(odd: &mut Odd) -> Result<GameRules> {
    let rules = GameRules::built_in(odd.one_of(GameRules::BUILT_IN)).unwrap();
    let names: Vec<_> = rules.nets().variables().map(|variable| variable.0).collect();
    rules.with_variable(odd.one_of(&names), odd.one_of(&[0.0, -1.0, 1e-30, 0.5, 1e6, 1e15, -1e15]))
}

#[test]
fn worlds() {
    sessions(30, |odd| {
        let site = Site::any(odd);
        let mut world = World::new(site.scene.clone(), site.surface.clone(), 1).unwrap();
        attempt!(odd, world.set_rules(&rules(odd)?)?);
        attempt!(odd, world.set_home(odd.feet())?);
        let (doors, mut ids, events) = (site.doors(), Vec::new(), &mut Vec::new());
        for _ in 0..100 {
            let id = odd.id(&ids, CharacterId::from_bits);
            match odd.below(24) {
                0..=2 => ids.extend(attempt!(odd, world.add(&character(odd))?)),
                3 => _ = attempt!(odd, world.remove(id)?),
                4 => {
                    _ = attempt!(
                        odd,
                        world.set_door(odd.id(&doors, DoorId::from_bits), odd.number(0.0))?
                    )
                }
                5 => {
                    _ = attempt!(
                        odd,
                        world.set_control(
                            id,
                            odd.one_of(&[Control::Mind, Control::Free, Control::Menu])
                        )?
                    )
                }
                6 => _ = attempt!(odd, world.choose(id, odd.count(0) as usize)?),
                7 => _ = attempt!(odd, world.set_value(id, "", odd.number(1.0))?),
                8 => _ = ask!(odd, (world.shapes(id)?, world.character(id)?.why())),
                9..=11 => {
                    _ = attempt!(odd, {
                        let steering =
                            Steering::default().with_walk(odd.direction(), odd.number(2.0));
                        world.steer(id, &steering.with_look(odd.direction()))?
                    })
                }
                _ => {}
            }
            attempt!(odd, world.step(odd.number(0.25), &Serial, events)?);
            world.step(0.25, &Serial, events).unwrap();
            ask!(
                odd,
                (&events, world.characters().map(|it| (it.feet(), it.gaze())).collect::<Vec<_>>())
            );
        }
        world.restore(&Snapshot::from_bytes(&world.snapshot().to_bytes()).unwrap()).unwrap();
    });
}

#[test]
fn scenarios() {
    sessions(20, |odd| {
        let level = &Site::any(odd).level;
        let world = attempt!(odd, {
            let scenario = Scenario::default()
                .with_seekers(odd.count(1) as usize)
                .with_hiders(odd.count(2) as usize);
            let scenario = if odd.flag() { scenario.with_home(odd.feet()) } else { scenario };
            scenario.world(level, 1, &Serial)?
        });
        world.into_iter().for_each(|mut world| world.step(1.0, &Serial, &mut Vec::new()).unwrap());
    });
}
