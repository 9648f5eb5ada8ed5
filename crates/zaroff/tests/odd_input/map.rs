use zaroff::*;

use crate::levels::Site;
use crate::odd::sessions;

#[test]
fn maps() {
    sessions(15, |odd| {
        let Site { scene, surface, .. } = Site::any(odd);
        let mut map = if odd.below(4) == 0 {
            CognitiveMap::knowing(surface).unwrap()
        } else {
            CognitiveMap::new(scene)
        };
        let (mut friend, mut spaces) = (CognitiveMap::new(scene), Vec::new());
        for time in (0..12).map(f64::from) {
            ask!(odd, map.look(scene, odd.feet(), odd.direction(), odd.number(time))?.exits());
            spaces.extend(map.spaces().map(Space::id));
            let id = odd.id(&spaces, SpaceId::from_bits);
            match odd.below(6) {
                0 => _ = attempt!(odd, map.explore_within(odd.feet(), odd.number(4.0))?),
                1 => _ = attempt!(odd, map.explore_space_at(odd.feet())?),
                2 => _ = attempt!(odd, map.set_name(id, "")?),
                3 => _ = attempt!(odd, friend.hear(&map.tell(id)?)?),
                _ => _ = ask!(odd, map.flank(odd.feet(), id)?),
            }
            ask!(odd, map.stand_at(odd.feet())?);
            ask!(odd, map.explore(odd.feet(), odd.number(time))?);
            ask!(odd, map.go_to(odd.feet(), odd.feet(), odd.number(time))?);
            ask!(odd, map.way(odd.feet(), odd.feet())?);
            ask!(odd, map.landing_zones(odd.number(1.0))?);
            if let Some(space) = map.space(id) {
                ask!(
                    odd,
                    (
                        space.uncovered_exits(&[odd.feet()], odd.number(9.0))?,
                        space.rings(),
                        space.posts()
                    )
                );
            }
        }
        for map in [map, friend] {
            ask!(odd, map.shapes());
            assert_eq!(
                CognitiveMap::from_bytes(&map.to_bytes(), scene).unwrap().hash(),
                map.hash()
            );
        }
    });
}

#[test]
fn explorers() {
    sessions(10, |odd| {
        let Site { scene, surface, .. } = Site::any(odd);
        let scene = &mut scene.clone();
        let explorer =
            attempt!(odd, Explorer::new(surface, odd.feet())?.with_speed(odd.number(3.0))?);
        let Some(mut explorer) = explorer else { return };
        for _ in 0..30 {
            match odd.below(3) {
                0 => _ = attempt!(odd, explorer.explore(scene, surface, odd.number(0.1))?),
                1 => {
                    _ = attempt!(odd, explorer.go_to(odd.feet(), scene, surface, odd.number(0.1))?)
                }
                _ => {
                    _ = attempt!(
                        odd,
                        explorer.watch(odd.direction(), scene, surface, odd.number(0.1))?
                    )
                }
            }
            ask!(odd, (explorer.feet(), explorer.gaze(), explorer.walked()));
        }
    });
}
