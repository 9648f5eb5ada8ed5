use zaroff::*;

use crate::levels::Site;
use crate::odd::{Odd, sessions};
use crate::scene::change;

fn options(odd: &mut Odd) -> FogOptions {
    let options = FogOptions::default().with_step(odd.number(0.5)).with_fade(odd.number(3.0));
    let options = options.with_grey(odd.number(0.3)).with_viewport([odd.count(4), odd.count(4)]);
    if odd.flag() {
        return options.with_cell(odd.number(1.0));
    }
    let options =
        options.with_method(FogMethod::Voxels).with_voxels([odd.count(8), odd.count(2), 8]);
    if odd.flag() { options.with_bounds([odd.feet(), odd.eye()]) } else { options }
}

fn team(odd: &mut Odd) -> u8 {
    odd.one_of(&[0, 0, 0, 0, 1, 1, 1, 1, 63, 64])
}

fn unit(odd: &mut Odd) -> Unit {
    let unit = Unit::new(team(odd), odd.feet()).with_range(odd.number(6.0));
    match odd.below(6) {
        0 => unit.with_up(odd.direction()).with_eye_height(odd.number(1.0)),
        1 => unit.with_radius(odd.number(1.0)).into_building(7),
        2 => unit.with_instance(odd.id(&[], InstanceId::from_bits)),
        3 => unit,
        _ => {
            unit.with_facing(odd.direction()).with_fov(odd.number(100.0)).with_tilt(odd.number(9.0))
        }
    }
}

#[test]
fn fog_of_war() {
    sessions(40, |odd| {
        let (mut scene, mut instances) = (Site::any(odd).scene.clone(), Vec::new());
        let Some(mut fog) = attempt!(odd, Fog::with_options(&scene, &options(odd))?) else {
            return;
        };
        let (mut units, mut texture) = (Vec::new(), FogTexture::new(0).unwrap());
        for _ in 0..25 {
            let id = odd.id(&units, UnitId::from_bits);
            match odd.below(12) {
                0..=2 => units.extend(attempt!(odd, fog.add(unit(odd))?)),
                3 => _ = attempt!(odd, fog.remove(id)?),
                4 => _ = attempt!(odd, fog.set(id, unit(odd))?),
                5 => _ = attempt!(odd, fog.share_vision(team(odd), team(odd), odd.flag())?),
                6 => fog.set_budget(Some(odd.count(2) as usize)),
                7 => change(odd, &mut scene, &mut instances),
                8 => _ = attempt!(odd, fog.prepare(&scene, [odd.feet(), odd.eye()], &Serial)?),
                9 => {
                    _ = attempt!(odd, {
                        let vertices = [&[odd.feet()][..], &[odd.direction()][..]];
                        FogVertices::new(&mut fog, &scene, team(odd), vertices, &Serial)?
                            .refresh(&fog, &scene)?
                    })
                }
                _ => _ = attempt!(odd, fog.place(id, odd.feet())?),
            }
            attempt!(odd, fog.step(&scene, odd.number(0.1), &Serial, &mut Vec::new())?);
            texture.refresh(&fog);
            ask!(odd, fog.viewport(&scene, id)?);
            ask!(odd, fog.team(&scene, team(odd))?.at(odd.feet())?);
            ask!(odd, fog.team(&scene, team(odd))?.soft_level(odd.feet(), odd.direction())?);
            ask!(odd, fog.team(&scene, team(odd))?.sees(id)?);
        }
        let bytes = fog.snapshot(&scene).unwrap().to_bytes();
        fog.restore(&FogSnapshot::from_bytes(&bytes).unwrap(), &scene).unwrap();
    });
}
