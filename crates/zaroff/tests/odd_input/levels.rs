//! The levels that the sessions are held on.

use std::sync::LazyLock;

use zaroff::*;

use crate::odd::{Odd, sessions};

pub struct Site {
    pub level: Level,
    pub scene: Scene,
    pub surface: Surface,
}

impl Site {
    fn of(level: Result<Level>) -> Self {
        let level = level.unwrap();
        let scene = Scene::new(&level).unwrap();
        let surface = Surface::bake(&scene, &WalkerSize::default(), &Serial).unwrap();
        Self { level, scene, surface }
    }

    /// Mostly the yard, and otherwise a level with nothing, a point, or only holes in it.
    pub fn any(odd: &mut Odd) -> &'static Self {
        static SITES: LazyLock<[Site; 4]> = LazyLock::new(|| {
            let holes = HeightField::new("holes", [2, 2], vec![f32::NAN; 4]);
            [
                yard(),
                Level::builder(Frame::default()).build(),
                Level::from_triangles(&[[0.0; 3]], &[[0, 0, 0]]),
                Level::builder(Frame::default()).with_height_field(holes).build(),
            ]
            .map(Site::of)
        });
        &SITES[odd.one_of(&[0, 0, 0, 0, 0, 0, 0, 1, 2, 3])]
    }

    pub fn doors(&self) -> Vec<DoorId> {
        self.scene.doors().map(|door| door.id).collect()
    }
}

/// 16 m across, with a wall that has a door in it.
fn yard() -> Result<Level> {
    let leaf = [[2.0, 0.0, 0.0], [2.0, 0.0, 1.2], [2.0, 2.1, 1.2], [2.0, 2.1, 0.0]];
    Level::builder(Frame::default())
        .with_collider(&Collider::cuboid([-8.0, -1.0, -8.0], [8.0, 0.0, 8.0]))
        .with_collider(&Collider::cuboid([1.9, 0.0, -5.0], [2.1, 2.6, 0.0]))
        .with_collider(&Collider::cuboid([1.9, 0.0, 1.2], [2.1, 2.6, 5.0]))
        .with_mesh(LevelMesh::new("door", &leaf, &[[0, 1, 2], [0, 2, 3]]).into_door(None))
        .build()
}

pub fn collider(odd: &mut Odd) -> Collider {
    match odd.below(3) {
        0 => Collider::cuboid(odd.feet(), odd.eye()),
        1 => Collider::capsule(odd.feet(), odd.eye(), odd.number(0.4)),
        _ => Collider::convex(
            &[odd.feet(), odd.feet(), odd.eye(), odd.eye()][..4 - odd.below(8) / 7],
        ),
    }
}

fn level(odd: &mut Odd) -> Result<Level> {
    let frame = Frame::default().with_scale(odd.number(1.0)).with_left_handed(odd.flag());
    let frame = if odd.flag() { frame.with_origin(odd.feet()) } else { frame };
    let corners = [odd.feet(), odd.feet(), odd.eye()];
    let mesh = LevelMesh::from_indices("sheet", &corners, &[0, 1, odd.count(2)]);
    let mesh = match odd.below(3) {
        0 => mesh.into_door(Some(Hinge::new(odd.feet(), odd.direction(), odd.number(90.0)))),
        1 => mesh.into_door(None),
        _ => {
            let uvs = [[0.0, 0.0], [odd.number(1.0) as f32, 0.0], [0.0, 1.0]];
            mesh.with_cutout(&uvs, [odd.count(2), odd.count(1)], &[0, 255])
        }
    };
    // NaN is a hole.
    let height = odd.one_of(&[0.0, 0.0, 0.0, f32::NAN, f32::INFINITY, f32::MAX, 1e8]);
    let lawn = HeightField::new("lawn", [odd.count(2), odd.count(2)], vec![0.0, 0.0, 0.0, height])
        .with_corner(odd.feet())
        .with_spacing([odd.number(4.0), odd.number(4.0)]);
    let level = Level::builder(frame.with_up(odd.one_of(&[Up::Y, Up::Z])));
    let level =
        level.with_mesh(mesh).with_height_field(lawn).with_collider(&collider(odd)).build()?;
    Scene::new(&level).map(|_| level)
}

#[test]
fn levels_and_what_is_made_of_them() {
    sessions(150, |odd| {
        let Some(level) = attempt!(odd, level(odd)?) else { return };
        ask!(odd, (level.bounds(), level.diagnose(), level.coarse_triangles(odd.count(4)).count()));
        ask!(odd, level.nearest_road(odd.feet(), odd.number(9.0))?);
        ask!(odd, level.landcover_at(odd.feet())?);
        ask!(odd, Body::from_level(&level)?.height(Posture::Stand));
        ask!(odd, TerrainMap::of(&level)?.features_at(odd.feet())?);
        ask!(odd, Surface::from_mesh(&level)?.shrunk(odd.number(0.2))?.nearest(odd.feet())?);
        let mut scene = Scene::new(&level).unwrap();
        for door in scene.doors().map(|door| door.id).collect::<Vec<_>>() {
            attempt!(odd, scene.set_door(door, odd.number(0.5))?);
        }
        ask!(odd, scene.first_hit(odd.eye(), odd.feet())?);
        let near = BakeOptions::default().with_region_around([0.0; 3], 5.0);
        attempt!(odd, Surface::bake_with(&scene, &WalkerSize::default(), &near, &Serial)?);
    });
}
