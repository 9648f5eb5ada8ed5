use crate::*;

type Corners = [[f64; 3]; 4];

fn floor([x0, x1]: [f64; 2], [z0, z1]: [f64; 2], y: f64) -> Corners {
    [[x0, y, z0], [x0, y, z1], [x1, y, z1], [x1, y, z0]]
}

fn quad(name: &str, corners: &Corners) -> LevelMesh {
    LevelMesh::new(name, corners, &[[0, 1, 2], [0, 2, 3]])
}

/// Two rooms joined by a door at z = 0 to 1 and by a passage at z = 4 to 5, and a loft over them.
fn house() -> Level {
    let floors = [([0.0, 4.0], [0.0, 5.0]), ([5.0, 9.0], [0.0, 5.0]), ([4.0, 5.0], [4.0, 5.0])];
    let builder = Level::builder(Frame::default()).with_winding(Winding::Keep);
    let builder =
        floors.iter().fold(builder, |all, &(x, z)| all.with_mesh(quad("floor", &floor(x, z, 0.0))));
    let builder = builder.with_mesh(quad("loft", &floor([0.0, 20.0], [0.0, 5.0], 3.0)));
    builder
        .with_mesh(quad("door", &floor([4.0, 5.0], [0.0, 1.0], 0.0)).into_door(None))
        .build()
        .unwrap()
}

const WEST: [f64; 3] = [1.0, 0.0, 0.0];
const EAST: [f64; 3] = [8.0, 0.0, 0.0];

fn length(query: PathQuery) -> f64 {
    query.path(WEST, EAST).unwrap().found().unwrap().length()
}

#[test]
fn a_door_is_named_locked_and_believed_in() {
    let (mut scene, mut surface) =
        (Scene::new(&house()).unwrap(), Surface::from_navmesh(&house()).unwrap());
    let door = scene.doors_named("door").unwrap()[0];
    let through = surface.path(WEST, EAST).unwrap().found().unwrap();
    assert_eq!(
        (through.length(), through.doors(), surface.door_name(door)),
        (7.0, &[door][..], Some("door"))
    );

    surface.set_door(door, DoorState::Locked).unwrap();
    surface.follow_doors(&scene);
    let hopeful = PathOptions::default().with_door(door, DoorState::Shut);
    assert_eq!((length((&surface).into()), length(surface.query(&hopeful))), (11.0, 7.0));
    assert!(!through.holds(&surface) && through.holds(surface.query(&hopeful)));

    scene.set_door(door, 1.0).unwrap();
    surface.follow_doors(&scene);
    assert_eq!(surface.door(door), Ok(DoorState::Open));
}

#[test]
fn an_end_that_is_off_is_named_with_its_distance_and_never_changes_storey() {
    let surface = Surface::from_navmesh(&house()).unwrap();
    let outside = [15.0, 0.0, 2.0];
    let Ok(Way::Off(off)) = surface.path(WEST, outside) else { panic!("the goal was snapped") };
    assert_eq!(off.to_string(), "the goal is 3.00 m off the surface");
    let far = PathOptions::default().with_snap(7.0);
    assert_eq!(surface.query(&far).nearest(outside).unwrap().unwrap().at, [9.0, 0.0, 2.0]);
}

#[test]
fn a_ladder_leads_to_the_loft_for_bodies_of_every_size() {
    let mut surface = Surface::from_navmesh(&house()).unwrap();
    let (foot, top, goal) = ([1.0, 0.0, 2.0], [1.0, 3.0, 2.0], [5.0, 3.0, 2.0]);
    assert_eq!(surface.path(foot, goal), Ok(Way::Unreachable { approach: None }));
    let ladder = surface.add_link(&Link::between(foot, top)).unwrap();
    let large = surface.shrunk(0.6).unwrap();
    for surface in [&surface, &large] {
        let path = surface.path(foot, goal).unwrap().found().unwrap();
        assert_eq!(
            (path.points(), path.links().next()),
            (&[foot, top, goal][..], Some((0, ladder)))
        );
    }
    assert!(large.path([2.0, 0.0, 2.0], [7.0, 0.0, 2.0]).unwrap().found().is_none());
    let error = surface.add_link(&Link::one_way(foot, [1.0, 9.0, 2.0])).unwrap_err();
    assert!(error.message().contains("6.00 m off"), "{error}");
    assert!(surface.remove_link(ladder).is_ok() && surface.remove_link(ladder).is_err());
}

#[test]
fn a_callers_cost_sees_the_callers_coordinates() {
    let surface = Surface::from_navmesh(&house()).unwrap();
    let in_doorway = |[x, _, z]: [f64; 3]| (4.0..=5.0).contains(&x) && z <= 1.0;
    let cost = |stretch: Stretch| {
        if in_doorway(stretch.from) && in_doorway(stretch.to) { f64::INFINITY } else { 1.0 }
    };
    assert!((length(PathQuery::from(&surface).with_cost(&cost)) - 11.0).abs() < 1e-3);
}

#[test]
fn places_are_in_the_callers_frame_and_sizes_in_metres() {
    let frame = Frame::default().with_up(Up::Z).with_scale(0.01).with_left_handed(true);
    let corners = floor([1e6, 1e6 + 900.0], [0.0, 900.0], 0.0).map(|[x, _, y]| [x, y, 50.0]);
    let surface = Surface::from_navmesh(
        &Level::builder(frame).with_mesh(quad("floor", &corners)).build().unwrap(),
    )
    .unwrap();
    let stride = surface.slide([1e6 + 100.0, 100.0, 60.0], [300.0, 400.0, 0.0]).unwrap().unwrap();
    assert!((stride.distance - 5.0).abs() < 1e-4 && stride.footing.up == [0.0, 0.0, 1.0]);
    let end = glam::DVec3::from(stride.footing.at);
    assert!(end.abs_diff_eq([1e6 + 400.0, 500.0, 50.0].into(), 0.01), "{end}");
}

#[test]
fn bad_input_is_refused_by_name() {
    let mut surface = Surface::from_navmesh(&house()).unwrap();
    let refusal =
        |options: PathOptions| surface.query(&options).path(WEST, EAST).unwrap_err().to_string();
    assert!(refusal(PathOptions::default().with_weight(0.5)).starts_with("weight is 0.5"));
    assert!(
        refusal(PathOptions::default().with_area_cost(1, f64::NAN)).starts_with("an area's cost")
    );
    assert!(
        refusal(PathOptions::default().with_door(DoorId::from_bits(7), DoorState::Open))
            .contains("not a door")
    );
    assert!(surface.path([f64::NAN; 3], EAST).unwrap_err().message().starts_with("the start"));
    assert!(surface.shrunk(-1.0).is_err());

    let (mut finder, mut distances) = (PathFinder::default(), Distances::default());
    finder.start(&surface, WEST, EAST).unwrap();
    assert!(finder.advance(&surface.clone(), 9).is_err());
    distances.measure_from(&surface, WEST, f64::INFINITY).unwrap();
    surface.add_link(&Link::between(WEST, EAST)).unwrap();
    assert!(distances.get(&surface, EAST).unwrap_err().message().contains("has changed"));
}

#[test]
#[cfg(feature = "formats")]
#[ignore = "reads $ZAROFF_DATA"]
fn paths_on_a_published_map_are_as_short_as_its_optima() {
    let map = std::path::Path::new(&std::env::var_os("ZAROFF_DATA").unwrap())
        .join("paths/scene_mp_2p_01");
    let level = Level::load_with(map.with_extension("obj"), &LoadOptions::default().with_up(Up::Y));
    let surface = Surface::from_navmesh(&level.unwrap()).unwrap();
    let columns = ["from_x", "from_z", "to_x", "to_z", "optimal"];
    let rows = Table::read(map.with_extension("csv"), &columns).unwrap().numbers(columns).unwrap();
    for (weight, most) in [(1.0, 1.02), (1.08, 1.08), (1.5, 1.5)] {
        let (options, mut finder) =
            (PathOptions::default().with_weight(weight), PathFinder::default());
        let (mut sum, mut worst, mut crossed) = (0.0, 0.0f64, 0);
        for &[x, z, to_x, to_z, optimal] in &rows {
            let way = finder.find(surface.query(&options), [x, 0.0, z], [to_x, 0.0, to_z]).unwrap();
            let ratio = way.found().unwrap().length() / optimal;
            assert!((0.9999..most).contains(&ratio), "{x}, {z} to {to_x}, {to_z}: {ratio}");
            (sum, worst, crossed) =
                (sum + ratio, worst.max(ratio), crossed + finder.polygons_crossed());
        }
        let (mean, crossed) = (sum / rows.len() as f64, crossed / rows.len());
        println!("weight {weight}: mean {mean:.5}, worst {worst:.4}, {crossed} polygons crossed");
    }
}

#[test]
fn a_search_goes_on_in_slices_and_one_with_no_way_can_approach() -> Result<()> {
    let surface = Surface::from_navmesh(&house())?;
    let mut finder = PathFinder::default();
    finder.start(&surface, WEST, EAST)?;
    assert_eq!(finder.advance(&surface, 1)?, Way::NotYet);
    assert!(finder.best_so_far(&surface)?.is_some_and(|path| path.length() < 7.0));
    let slice = |_| finder.advance(&surface, 1).unwrap().found().map(Path::length);
    assert!(((0..100).find_map(slice).unwrap() - 7.0).abs() < 0.01);

    let mut distances = Distances::default();
    distances.measure_to(&surface, EAST, f64::INFINITY)?;
    assert!((distances.get(&surface, WEST)?.unwrap() - 7.0).abs() < 0.2);

    let (options, loft) = (PathOptions::default().with_approach(true), [15.0, 3.0, 0.0]);
    let way = surface.query(&options).path(WEST, loft)?;
    // The east room ends at x = 9.
    assert!(
        matches!(&way, Way::Unreachable { approach: Some(path), .. } if (path.length() - 8.0).abs() < 0.1),
        "{way:?}"
    );
    Ok(())
}

/// In `f32`, going over such a link and back adds nothing to the cost so far.
#[test]
fn a_link_that_costs_nothing_is_not_taken_back_and_forth() -> Result<()> {
    let legs = [
        ([0.0, 900.0], [0.0, 9.0]),
        ([891.0, 900.0], [9.0, 300.0]),
        ([0.0, 900.0], [300.0, 309.0]),
    ];
    let add = |level: LevelBuilder, (x, z)| level.with_mesh(quad("leg", &floor(x, z, 0.0)));
    let horseshoe = legs.into_iter().fold(Level::builder(Frame::default()), add).build()?;
    let mut surface = Surface::from_navmesh(&horseshoe)?;
    surface.add_link(&Link::between([600.0, 0.0, 9.0], [600.0, 0.0, 9.0]))?;
    let mut finder = PathFinder::default();
    finder.start(&surface, [1.0, 0.0, 9.0], [1.0, 0.0, 300.0])?;
    let length = finder.advance(&surface, 1000)?.found().map(|path| path.length().round());
    assert_eq!(length, Some(890.0 + 291.0 + 890.0));
    Ok(())
}
