use crate::*;

/// A floor 30 m long at x = 500 m and a strip of mud across its middle, in centimetres with Z up.
fn yard() -> Scene {
    let strip = |name: &str, [west, east]: [f64; 2], south: f64| {
        let corners = [[west, south], [east, south], [east, 1000.0], [west, 1000.0]];
        LevelMesh::new(name, &corners.map(|[x, y]| [50_000.0 + x, y, 0.0]), &[[0, 1, 2], [0, 2, 3]])
    };
    let level = Level::builder(Frame::default().with_scale(0.01).with_up(Up::Z))
        .with_mesh(strip("floor", [0.0, 3000.0], 0.0))
        .with_mesh(strip("Mud_3", [1400.0, 1600.0], 300.0));
    Scene::new(&level.build().unwrap()).unwrap()
}

const WEST: [f64; 3] = [51_000.0, 700.0, 0.0];
const EAST: [f64; 3] = [52_000.0, 700.0, 0.0];

fn bake(scene: &Scene, options: BakeOptions) -> Result<Surface> {
    Surface::bake_with(scene, &WalkerSize::default(), &options, &Serial)
}

fn length(surface: &Surface, options: &PathOptions) -> Option<f64> {
    surface.query(options).path(WEST, EAST).unwrap().found().map(|path| path.length())
}

#[test]
fn areas_from_names_and_volumes_steer_paths_in_the_callers_frame() {
    let scene = yard();
    let mut surface = bake(&scene, BakeOptions::default().with_area("mud*", 1)).unwrap();
    let dry = PathOptions::default().without_area(1);
    assert!((length(&surface, &PathOptions::default()).unwrap() - 10.0).abs() < 1e-3);
    assert!((length(&surface, &dry).unwrap() - (2.0 + 2.0 * 32f64.sqrt())).abs() < 0.4);

    let outline = [[51_400.0, -50.0, 0.0], [51_600.0, -50.0, 0.0], [51_500.0, 900.0, 0.0]];
    surface.set_area_volumes(&[AreaVolume::prism(&outline, 1.0, 1)]).unwrap();
    assert!(surface.rebake(&scene, &Serial).unwrap() > 0);
    assert_eq!(length(&surface, &dry), None);
}

#[test]
fn a_region_grows_and_follows_the_scene() {
    let (mut scene, any) = (yard(), PathOptions::default());
    let options = BakeOptions::default().with_tile(3.0).with_region_around(WEST, 2.0);
    let mut surface = bake(&scene, options).unwrap();
    assert!(surface.nearest(WEST).unwrap().is_some() && surface.nearest(EAST).unwrap().is_none());
    assert!(surface.bake_region(&scene, [EAST, WEST], &Serial).unwrap() > 0);
    assert_eq!(surface.bake_around(&scene, EAST, 0.0, &Serial), Ok(0));
    assert!(length(&surface, &any).is_some());

    let wall = Collider::cuboid([0.0; 3], [20.0, 1000.0, 200.0]);
    let wall = Model::from_collider(&wall, scene.frame()).unwrap();
    scene.add(&wall, Transform::at([51_500.0, 0.0, 0.0])).unwrap();
    surface.rebake(&scene, &Serial).unwrap();
    assert_eq!(length(&surface, &any), None);
}

#[test]
fn bad_options_are_named() {
    let (scene, plain) = (yard(), BakeOptions::default);
    for (options, named) in [
        (plain().with_cell(f64::NAN), "cell size"),
        (plain().with_tile(1.0), "tile size"),
        (plain().with_tile(500.0), "larger cells"),
        (plain().with_region_around(WEST, -1.0), "reach"),
        (plain().with_region([WEST, [f64::INFINITY; 3]]), "corner of the region"),
        (plain().with_area_volume(AreaVolume::prism(&[WEST, EAST], 1.0, 1)), "needs 3"),
    ] {
        let error = bake(&scene, options).unwrap_err().to_string();
        assert!(error.contains(named), "{error}");
    }
    let other = Scene::empty(Frame::default()).unwrap();
    let error = bake(&scene, plain()).unwrap().rebake(&other, &Serial).unwrap_err();
    assert!(error.to_string().contains("same level"), "{error}");
    assert_eq!(bake(&other, plain()).unwrap().polygon_count(), 0);
}

#[test]
fn every_walker_within_the_limits_bakes() {
    let scene = yard();
    for radius in [0.0, 0.01, 3.0, 100.0] {
        for (height, step, slope) in [(0.01, 0.0, 0.0), (1000.0, 1000.0, 89.0)] {
            let walker = WalkerSize::default().with_radius(radius).with_height(height);
            let walker = walker.with_step(step).with_slope(slope);
            let surface = Surface::bake(&scene, &walker, &Serial).unwrap();
            assert_eq!(surface.polygon_count() > 0, radius < 5.0, "{walker:?}");
        }
    }
}
