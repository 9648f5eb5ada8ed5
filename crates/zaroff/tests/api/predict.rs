//! Predicting vehicles and people, training, and the pilot.

mod learning;
mod pilot;
mod roads;
mod terrain;

use zaroff::{
    DividedAttention, FootTrack, Frame, GazePurpose, Level, PathOptions, Prediction, Predictor,
    RoadClass, Surface, TerrainMap, Track, Up,
};

type Place = [f64; 3];

fn at(x: f64, z: f64) -> Place {
    [x, 0.0, z]
}

fn apart(a: Place, b: Place) -> f64 {
    glam::DVec3::from(a).distance(b.into())
}

fn streets(lines: &[&[Place]]) -> TerrainMap {
    TerrainMap::blank(Frame::default()).unwrap().with_roads(RoadClass::Street, lines).unwrap()
}

fn track(map: &TerrainMap, fixes: impl IntoIterator<Item = (f64, Place)>) -> Track {
    let mut track = Track::new(map);
    fixes.into_iter().for_each(|(time, place)| track.observe(time, place).unwrap());
    track
}

/// Half a minute of fixes along x, which end at the origin at time 0.
fn steady(speed: f64) -> impl Iterator<Item = (f64, Place)> {
    (-30..=0).map(f64::from).map(move |time| (time, at(speed * time, 0.0)))
}

fn best(map: &TerrainMap, fixes: impl IntoIterator<Item = (f64, Place)>) -> Prediction {
    Predictor::new(map).predict(&track(map, fixes)).unwrap().unwrap()
}

#[test]
fn centimetres_with_z_up_far_from_zero_give_the_same_prediction() {
    let corner = [at(-400.0, 0.0), at(30.0, 0.0), at(30.0, 200.0)];
    let plain = best(&streets(&[&corner]), steady(9.0));
    let moved = |[x, y, z]: Place| [100.0 * x + 5e8, -100.0 * z, 100.0 * y];
    let frame = Frame::default().with_scale(0.01).with_up(Up::Z).with_origin(moved([0.0; 3]));
    let map = TerrainMap::blank(frame)
        .unwrap()
        .with_roads(RoadClass::Street, &[corner.map(moved)])
        .unwrap();
    let far = best(&map, steady(9.0).map(|(time, place)| (time, moved(place))));
    assert!(apart(far.places[6], moved(plain.places[6])) < 1.0);
    assert!((far.radii[6] - plain.radii[6]).abs() < 0.01);
    let stranger = Predictor::new(&map).predict(&Track::new(&streets(&[&corner])));
    assert!(stranger.unwrap_err().message().contains("the predictor's map"));
}

#[test]
fn bad_fixes_are_refused_and_leave_the_track_as_it_was() {
    let map = streets(&[]);
    assert_eq!(Predictor::new(&map).predict(&Track::new(&map)), Ok(None));
    let mut car = track(&map, steady(5.0));
    assert!(car.observe(-1.0, at(0.0, 0.0)).unwrap_err().message().contains("backwards in time"));
    assert!(car.observe(f64::NAN, at(0.0, 0.0)).is_err());
    assert!(car.observe(1.0, at(f64::INFINITY, 0.0)).is_err());
    car.observe(0.0, at(70.0, 70.0)).unwrap();
    assert_eq!(Predictor::new(&map).predict(&car), Ok(Some(best(&map, steady(5.0)))));
}

#[test]
fn a_runner_is_cut_off_round_the_corner_of_a_passage() {
    let corners = [
        at(0., 0.),
        at(0., 2.),
        at(10., 2.),
        at(10., 0.),
        at(12., 0.),
        at(12., 2.),
        at(12., 30.),
        at(10., 30.),
    ];
    let faces = [[0, 1, 2], [0, 2, 3], [3, 2, 5], [3, 5, 4], [2, 7, 6], [2, 6, 5]];
    let surface = Surface::from_navmesh(&Level::from_triangles(&corners, &faces).unwrap()).unwrap();
    let mut runner = FootTrack::new(&surface);
    (0..=10)
        .map(f64::from)
        .for_each(|tick| runner.observe(0.1 * tick, at(2.0 + 0.3 * tick, 1.0)).unwrap());
    let prediction = runner.predict(&surface, &PathOptions::default()).unwrap().unwrap();
    // Of 21 m, about 5 are to the corner.
    assert!(apart(prediction.places[6], at(11.0, 17.5)) < 2.5, "{prediction:?}");
    let [x, _, z] = prediction.intercept(1.0, at(11.0, 25.0), 3.0).unwrap();
    assert!(x >= 10.0 && (9.0..13.0).contains(&z), "{x} {z}");
}

#[test]
fn the_gaze_goes_back_to_where_the_neglected_car_should_be_by_now() {
    let map = streets(&[]);
    let (mut attention, eye) = (DividedAttention::default(), [0.0, 50.0, -100.0]);
    assert_eq!(attention.choose(0.0, eye, [0.0, 0.0, 1.0], 30.0), Ok(None));
    attention.expect(3, 1.0, &best(&map, steady(10.0))).unwrap();
    attention.expect(8, 1.0, &best(&map, [(4.0, at(-500.0, 0.0))])).unwrap();
    let focus = attention.choose(4.0, eye, [-1.0, 0.0, 0.0], 30.0).unwrap().unwrap();
    assert_eq!((focus.target, focus.purpose), (3, GazePurpose::Returning));
    assert!(apart(focus.at, at(40.0, 0.0)) < 1.5, "{focus:?}");
}
