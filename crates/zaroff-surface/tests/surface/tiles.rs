use glam::Vec3;
use rand::RngExt;
use rand::seq::SliceRandom;
use zaroff_surface::{Link, Reach, Surface};

use crate::grounds::*;

fn square(key: [i32; 2], y: f32) -> zaroff_surface::Tile {
    let [x, z] = key.map(|index| 20.0 * index as f32);
    tile([
        plain(rectangle([x, x + 20.0], [z, z + 7.0], y)),
        plain(rectangle([x, x + 20.0], [z + 7.0, z + 20.0], y)),
    ])
}

#[test]
fn a_seam_is_joined_up_to_the_height_of_a_step() {
    for (rise, joined) in [(0.0, true), (0.39, true), (0.41, false), (-3.0, false)] {
        let mut surface = Surface::new(0.4);
        surface.set_tile([0, 0], square([0, 0], 0.0));
        surface.set_tile([1, 0], square([1, 0], rise));
        assert_eq!(
            length(&surface, at(1.0, 1.0), at(39.0, 19.0).with_y(rise)).is_some(),
            joined,
            "{rise}"
        );
    }
}

#[test]
fn a_ramp_beside_a_floor_is_joined_only_where_it_is_low() {
    let mut surface = Surface::new(0.4);
    surface.set_tile([0, 0], tile([plain(rectangle([0.0, 10.0], [0.0, 2.0], 0.0))]));
    surface.set_tile(
        [0, 1],
        tile([plain(rectangle([0.0, 10.0], [2.0, 4.0], 0.0).map(|c| c.with_y(0.2 * c.x)))]),
    );
    let path = shortest(&surface, at(9.0, 1.0), Vec3::new(9.0, 1.8, 3.0)).unwrap();
    assert_near(samples(&path).map(|point| point.x).fold(9.0, f32::min), 2.0, 0.25);
}

#[test]
fn changes_in_any_order_end_as_a_fresh_surface_would() {
    let mut rng = seeded(5);
    let mut keys: Vec<[i32; 2]> = (-3..3).flat_map(|x| (-3..3).map(move |z| [x, z])).collect();
    let mut changed = Surface::new(0.4);
    for _ in 0..8 {
        keys.shuffle(&mut rng);
        let (gone, kept) = keys.split_at(rng.random_range(8..18));
        let mut fresh = Surface::new(0.4);
        for &key in kept {
            changed.set_tile(key, square(key, 0.0));
            fresh.set_tile(key, square(key, 0.0));
        }
        changed.set_tiles(gone.iter().map(|&key| (key, Default::default())));
        let middle = |[x, z]: [i32; 2]| at(20.0 * x as f32 + 9.0, 20.0 * z as f32 + 8.0);
        for pair in kept.windows(2) {
            let [a, b] = [&changed, &fresh]
                .map(|s| length(s, middle(pair[0]), middle(pair[1])).unwrap_or(-1.0));
            assert_near(a, b, 0.2);
        }
        assert_eq!(changed.polygon_count(), 2 * kept.len());
    }
    assert!(changed.polygon_slots() <= 2 * keys.len());
}

#[test]
fn a_change_touches_only_its_tile_and_what_borders_it() {
    let mut surface = Surface::new(0.4);
    (0..4).for_each(|x| surface.set_tile([x, 0], square([x, 0], 0.0)));
    let places = [0, 1, 2, 3].map(|x| place(&surface, at(20.0 * x as f32 + 5.0, 5.0)));
    let revision = surface.revision();
    surface.set_tile([0, 0], square([0, 0], 0.25));
    assert_eq!(
        places.map(|place| surface.changed_since(place.polygon, revision)),
        [true, true, false, false]
    );
    assert_eq!(surface.refresh(places[0], revision, Reach::default()).unwrap().point.y, 0.25);
}

#[test]
fn a_point_never_snaps_to_another_storey() {
    let mut surface = Surface::new(0.4);
    surface.set_tile(
        [0, 0],
        tile(
            [([0.0, 2.0], 0.0), ([0.0, 9.0], 3.0)].map(|(x, y)| plain(rectangle(x, [0.0, 2.0], y))),
        ),
    );
    let far = Reach { distance: 10.0, height: 0.9 };
    assert_eq!(surface.nearest(at(8.0, 1.0), far).unwrap().point, at(2.0, 1.0));
    assert_eq!(surface.nearest(at(8.0, 1.0), Reach::default()), None);
    assert_eq!(surface.nearest(at(8.0, 1.0), Reach::ANY).unwrap().point, Vec3::new(8.0, 3.0, 1.0));
    assert_eq!(Surface::new(0.4).nearest(Vec3::ZERO, Reach::ANY), None);
}

#[test]
fn a_far_link_lets_go_of_ground_that_only_rounding_put_in_reach() {
    // At 1,000 km, `f32` steps by 6 cm, and a reach of 0.5 m takes in ground that is 0.75 m away.
    let (key, x) = ([50_000, 0], 1e6);
    let mut surface = Surface::new(0.4);
    surface.set_tiles([([0, 0], square([0, 0], 0.0)), (key, square(key, 0.0))]);
    let (ends, reach) = ([at(1.0, 1.0), at(x - 0.75, 1.0)], Reach::default());
    surface.add_link(Link { ends, reach, two_way: true, toll: 0.0, area: 0, door: None });
    assert!(length(&surface, at(2.0, 2.0), at(x + 2.0, 2.0)).is_some());
    surface.set_tile(key, zaroff_surface::Tile::default());
    assert_eq!(length(&surface, at(2.0, 2.0), at(5.0, 6.0)), Some(5.0));
}
