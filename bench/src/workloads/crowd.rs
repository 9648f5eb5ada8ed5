//! One tick of many walkers: on a plane, on levels and on a curved surface.
//!
//! Each row also says how far both sides' walkers got, and what share of them overlapped at the end.

use std::f32::consts::PI;

use anyhow::{Result, ensure};
use glam::{DVec3, Vec3};
use rand::RngExt;
use zaroff::{Crowd, CrowdOptions, Level, Serial, Surface};

use super::{Workload, bake};
use crate::bench::Bench;
use crate::report::Row;
use crate::site::{Site, heading, seeded};

pub const WORKLOADS: &[Workload] =
    &[Workload { name: "crowd", run: crowd }, Workload { name: "crowd-curved", run: curved }];

const TICK: f32 = 0.05;
const SPEED: f32 = 1.4;
const RADIUS: f32 = 0.3;
/// Ours by default, and given to RVO2. The range is between bodies.
const RANGE: f32 = 3.0;
const NEIGHBOURS: u32 = 8;
const HORIZON: f32 = 2.0;

/// Walkers in the open, and the most on a level.
const MANY: usize = 10_000;
const ON_LEVEL: usize = 400;
/// Square metres for each walker of a flowing crowd, and of one that is about to jam.
const FLOWING: f32 = 4.0;
const JAMMED: f32 = 0.6;
/// Metres of a trip in the open, which is more than the run has time for.
const TRIP: f32 = 20.0;
/// Ticks before the timing begins, and in one timed call.
const WARM_UP: usize = 60;
const TICKS: usize = 10;
const MOST_PLANNING_UPDATES: usize = 100_000;

type Trip = [Vec3; 2];

/// A crowd of either side.
trait Walkers {
    fn tick(&mut self);

    /// In the order of the trips.
    fn feet(&self) -> Vec<Vec3>;
}

struct Ours<'a>(Crowd, &'a Surface);

impl<'a> Ours<'a> {
    fn new(surface: &'a Surface, trips: &[Trip]) -> Result<Self> {
        let options = CrowdOptions::default().with_range(RANGE.into()).with_horizon(HORIZON.into());
        let mut crowd = Crowd::new(&options.with_neighbours(NEIGHBOURS as usize))?;
        for [from, to] in trips {
            let id = crowd.add(surface, from.to_array())?;
            crowd.set_speed(id, SPEED.into())?;
            crowd.set_radius(id, RADIUS.into())?;
            crowd.go_to(surface, id, to.to_array())?;
        }
        Ok(Self(crowd, surface))
    }
}

impl Walkers for Ours<'_> {
    fn tick(&mut self) {
        self.0.step(self.1, TICK.into(), &Serial).expect("the crowd's own surface");
    }

    fn feet(&self) -> Vec<Vec3> {
        self.0.walkers().map(|walker| DVec3::from(walker.at()).as_vec3()).collect()
    }
}

impl Walkers for rvo2::Plane {
    fn tick(&mut self) {
        self.step();
    }

    fn feet(&self) -> Vec<Vec3> {
        self.positions().map(|[x, z]| Vec3::new(x, 0.0, z)).collect()
    }
}

struct Detour<'a>(recast::Crowd<'a>, Vec<recast::Agent>);

impl Walkers for Detour<'_> {
    fn tick(&mut self) {
        self.0.update(TICK);
    }

    fn feet(&self) -> Vec<Vec3> {
        self.1.iter().map(|&agent| self.0.feet(agent).into()).collect()
    }
}

/// Times a tick of both, and checks that ours walk, and keep apart.
fn race(
    bench: &Bench,
    [workload, level, peer_name]: [&str; 3],
    ours: &mut impl Walkers,
    peer: &mut impl Walkers,
) -> Result<()> {
    let starts = [ours.feet(), peer.feet()];
    for _ in 0..WARM_UP {
        ours.tick();
        peer.tick();
    }
    let (own, theirs) = bench
        .race(|| (0..TICKS).for_each(|_| ours.tick()), || (0..TICKS).for_each(|_| peer.tick()));
    let ends = [ours.feet(), peer.feet()];
    let [walked, peer_walked] = [0, 1].map(|side| {
        let distances = starts[side].iter().zip(&ends[side]).map(|(from, to)| from.distance(*to));
        f64::from(distances.sum::<f32>()) / starts[side].len() as f64
    });
    let [overlap, peer_overlap] = ends.map(overlapping);
    ensure!(overlap <= 0.01, "on {level}, a share of {overlap} of our walkers overlap");
    // A peer whose walkers press through each other gets further than bodies could.
    let least = if peer_overlap > 0.05 { 0.1 } else { 0.5 } * peer_walked;
    ensure!(walked > least, "on {level}, ours got {walked} m against {peer_walked}");
    let row = Row::against(workload, level, peer_name, (own / TICKS as f64, theirs / TICKS as f64));
    let row = row.with("walkers", starts[0].len());
    let row = row.with("walked", walked).with("peer_walked", peer_walked);
    bench.report(row.with("overlapping", overlap).with("peer_overlapping", peer_overlap));
    Ok(())
}

/// The share of walkers who are deeper in another than a tenth of the diameter.
fn overlapping(mut feet: Vec<Vec3>) -> f64 {
    const DEEP: f32 = 0.9 * 2.0 * RADIUS;
    feet.sort_by(|a, b| a.x.total_cmp(&b.x));
    let mut deep = vec![false; feet.len()];
    for (first, own) in feet.iter().enumerate() {
        let later = feet.iter().enumerate().skip(first + 1);
        for (second, other) in later.take_while(|(_, other)| other.x - own.x < DEEP) {
            if own.distance(*other) < DEEP {
                (deep[first], deep[second]) = (true, true);
            }
        }
    }
    deep.iter().filter(|&&deep| deep).count() as f64 / feet.len() as f64
}

fn crowd(bench: &Bench) -> Result<()> {
    let plane = plane()?;
    for (name, trips) in [("plane-flowing", flowing()), ("plane-jammed", jammed())] {
        if bench.wants(name) {
            let settings = rvo2::Settings {
                seconds: TICK,
                range: RANGE + 2.0 * RADIUS,
                horizon: HORIZON,
                radius: RADIUS,
                speed: SPEED,
                neighbours: NEIGHBOURS,
            };
            let flat = trips.iter().map(|trip| trip.map(|end| [end.x, end.z]));
            let mut peer = rvo2::Plane::new(&settings, flat);
            race(bench, ["crowd", name, "RVO2"], &mut Ours::new(&plane, &trips)?, &mut peer)?;
        }
    }
    bench.sites()?.iter().try_for_each(|site| on_level(bench, site))
}

fn on_level(bench: &Bench, site: &Site) -> Result<()> {
    let (surface, navmesh) = bake::both(site)?;
    let (mut finder, mut trips) = (navmesh.finder(), Vec::<Trip>::new());
    let mut peer = Detour(navmesh.crowd(ON_LEVEL, RADIUS), Vec::new());
    for (from, to) in site.pairs(5, 10 * ON_LEVEL, 50.0) {
        let [start, goal] = [from, to].map(|end| end.to_array());
        if trips.len() < ON_LEVEL
            && from.distance(to) > 5.0
            && trips.iter().all(|other| other[0].distance(from) > 1.2)
            && finder.path(start, goal).is_some()
            && surface.path(start, goal)?.found().is_some()
            && let Some(agent) = peer.0.add(start, SPEED)
        {
            ensure!(peer.0.send(agent, goal), "DetourCrowd refused a goal on {}", site.name);
            peer.1.push(agent);
            trips.push([from, to]);
        }
    }
    ensure!(!trips.is_empty(), "{} has no trip that both sides can make", site.name);
    // Our searches fall in the first tick, which is not timed, so the peer's must not be either.
    for _ in 0..MOST_PLANNING_UPDATES {
        if peer.0.is_planning() {
            peer.0.update(0.0);
        }
    }
    ensure!(!peer.0.is_planning(), "DetourCrowd never found its paths on {}", site.name);
    race(bench, ["crowd", &site.name, "DetourCrowd"], &mut Ours::new(&surface, &trips)?, &mut peer)
}

/// The flowing crowd on a lumpy ball, beside the same crowd on the plane.
fn curved(bench: &Bench) -> Result<()> {
    let (plane, ball, mut rng) = (plane()?, ball()?, seeded(1));
    let trip = |index| {
        let (y, turn) = (1.0 - 2.0 * (index as f32 + 0.5) / MANY as f32, sunflower(index));
        let from = (turn * (1.0 - y * y).sqrt()).with_y(y);
        let ((across, along), way) = (from.any_orthonormal_pair(), heading(rng.random()));
        let to = from + (across * way.x + along * way.z) * libm::tanf(TRIP / ball_radius());
        [from, to].map(on_ball)
    };
    let mut ours = Ours::new(&ball, &(0..MANY).map(trip).collect::<Vec<_>>())?;
    race(bench, ["crowd-curved", "ball", "a plane"], &mut ours, &mut Ours::new(&plane, &flowing())?)
}

fn plane() -> Result<Surface> {
    let corners = [[-1.0, -1.0], [-1.0, 1.0], [1.0, 1.0], [1.0, -1.0]];
    let corners = corners.map(|[x, z]: [f32; 2]| [200.0 * x, 0.0, 200.0 * z]);
    Ok(Surface::from_navmesh(&Level::from_triangles(&corners, &[[0, 1, 2], [0, 2, 3]])?)?)
}

/// The directions in which points lie that are spread evenly.
fn sunflower(index: usize) -> Vec3 {
    heading((index as f64 * (3.0 - 5f64.sqrt()) / 2.0).fract() as f32)
}

/// A disc of places, with this many square metres for each.
fn disc(area: f32) -> impl Iterator<Item = Vec3> {
    (0..MANY).map(move |index| sunflower(index) * ((index as f32 + 0.5) * area / PI).sqrt())
}

/// Everybody goes a way of their own.
fn flowing() -> Vec<Trip> {
    let mut rng = seeded(1);
    disc(FLOWING).map(|from| [from, from + heading(rng.random()) * TRIP]).collect()
}

/// Everybody in a packed disc goes through its middle.
fn jammed() -> Vec<Trip> {
    disc(JAMMED).map(|from| [from, -from - from.normalize() * TRIP]).collect()
}

/// It gives the walkers as much room as the flowing crowd has.
fn ball_radius() -> f32 {
    (MANY as f32 * FLOWING / (4.0 * PI)).sqrt()
}

fn on_ball(direction: Vec3) -> Vec3 {
    let unit = direction.normalize();
    let lump = libm::sinf(7.0 * unit.x + 1.0) * libm::cosf(5.0 * unit.y + 6.0 * unit.z);
    unit * (ball_radius() + 2.0 * lump)
}

/// A cube blown up to 110,592 triangles.
fn ball() -> Result<Surface> {
    const SIDE: u32 = 96;
    let (mut vertices, mut triangles) = (Vec::new(), Vec::new());
    for face in 0..6 {
        let first = vertices.len() as u32;
        for index in 0..(SIDE + 1) * (SIDE + 1) {
            let [u, v] = [index / (SIDE + 1), index % (SIDE + 1)].map(|step| 2.0 * step as f32);
            let mut on_cube = [SIDE as f32, u - SIDE as f32, v - SIDE as f32];
            on_cube.rotate_right(face % 3);
            vertices.push(on_ball(Vec3::from(on_cube) * [1.0, -1.0][face / 3]).to_array());
        }
        for cell in 0..SIDE * SIDE {
            let at = first + cell + cell / SIDE;
            triangles.extend([[at, at + SIDE + 1, at + 1], [at + 1, at + SIDE + 1, at + SIDE + 2]]);
        }
    }
    let surface = Surface::from_mesh(&Level::from_triangles(&vertices, &triangles)?)?;
    ensure!(surface.polygon_count() > 100_000, "flat faces of the ball were merged");
    Ok(surface)
}
