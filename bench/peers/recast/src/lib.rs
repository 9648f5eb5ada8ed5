//! Recast, Detour and DetourCrowd, optimised and without asserts. Places are metres with Y up.

mod ffi;

use std::collections::HashMap;
use std::marker::PhantomData;

use ffi::Handle;

pub type Point = [f32; 3];

/// A body, a resolution and a box. Whole tiles are baked, counted from the origin.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct Settings {
    pub radius: f32,
    pub height: f32,
    pub step: f32,
    /// Degrees.
    pub slope: f32,
    pub cell: f32,
    pub tile: f32,
    pub low: Point,
    pub high: Point,
    pub regions: Regions,
}

/// How Recast divides the ground before it makes polygons. The first gives the best ones.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub enum Regions {
    Watershed,
    Monotone,
    Layers,
}

pub struct NavMesh(Handle);

impl NavMesh {
    /// Recast's tiled build, with a detail mesh. None if there is no ground,
    /// or more than Detour can number.
    pub fn bake(vertices: &[Point], triangles: &[[u32; 3]], settings: &Settings) -> Option<Self> {
        assert!(triangles.as_flattened().iter().all(|&index| (index as usize) < vertices.len()));
        let [vertex_count, count] = [vertices.len(), triangles.len()].map(|count| count as i32);
        // SAFETY: the counts are the slices', and every index was checked.
        Self::checked(unsafe {
            ffi::recast_bake(vertices.as_ptr(), vertex_count, triangles.as_ptr(), count, settings)
        })
    }

    /// Convex polygons of 3 to 6 corners, wound either way, and joined where they share two indices.
    /// None if there are more than 32,767 of them or 65,534 vertices.
    pub fn from_polygons(vertices: &[Point], polygons: &[impl AsRef<[u32]>]) -> Option<Self> {
        if polygons.is_empty() || polygons.len() >= 0x8000 || vertices.len() >= 0xffff {
            return None;
        }
        let polygons: Vec<_> = polygons.iter().map(|p| facing_up(vertices, p.as_ref())).collect();
        let mut owners = HashMap::new();
        for (polygon, index) in polygons.iter().zip(0u16..) {
            owners.extend(edges(polygon).map(|edge| (edge, index)));
        }
        let row = |polygon: &Vec<u32>| {
            let mut row = [[u16::MAX; 6]; 2];
            for (at, (a, b)) in edges(polygon).enumerate() {
                row[0][at] = a as u16;
                row[1][at] = owners.get(&(b, a)).copied().unwrap_or(u16::MAX);
            }
            row
        };
        let rows: Vec<_> = polygons.iter().map(row).collect();
        let [vertex_count, count] = [vertices.len(), rows.len()].map(|count| count as i32);
        // SAFETY: the counts are the slices', and `facing_up` has used every index.
        Self::checked(unsafe {
            ffi::recast_from_polygons(vertices.as_ptr(), vertex_count, rows.as_ptr(), count)
        })
    }

    fn checked(handle: Handle) -> Option<Self> {
        (!handle.is_null()).then(|| Self(handle))
    }

    pub fn polygon_count(&self) -> usize {
        // SAFETY: the handle is live.
        unsafe { ffi::recast_polygon_count(self.0) as usize }
    }

    /// A path finder with nodes enough for the whole navmesh.
    pub fn finder(&self) -> Finder<'_> {
        // SAFETY: the finder borrows the navmesh.
        let handle = unsafe { ffi::detour_finder(self.0) };
        Finder { handle, corners: vec![[0.0; 3]; 4096], navmesh: PhantomData }
    }

    /// An empty crowd with the demo's cheapest avoidance, and no improving of paths.
    pub fn crowd(&self, capacity: usize, radius: f32) -> Crowd<'_> {
        // SAFETY: the crowd borrows the navmesh, and only reads it.
        let handle = unsafe { ffi::detour_crowd(self.0, capacity as i32, radius) };
        Crowd { handle, radius, navmesh: PhantomData }
    }
}

impl Drop for NavMesh {
    fn drop(&mut self) {
        // SAFETY: nothing borrows the navmesh any more.
        unsafe { ffi::recast_free(self.0) }
    }
}

fn edges(polygon: &[u32]) -> impl Iterator<Item = (u32, u32)> {
    polygon.iter().copied().zip(polygon.iter().copied().cycle().skip(1))
}

fn facing_up(vertices: &[Point], polygon: &[u32]) -> Vec<u32> {
    assert!((3..=6).contains(&polygon.len()), "Detour takes 3 to 6 corners");
    let turn = |(a, b): (u32, u32)| {
        let [a, b] = [a, b].map(|index| vertices[index as usize].map(f64::from));
        a[2] * b[0] - a[0] * b[2]
    };
    let mut polygon = polygon.to_vec();
    if edges(&polygon).map(turn).sum::<f64>() < 0.0 {
        polygon.reverse();
    }
    polygon
}

/// Ends are snapped by up to 0.5 m across and 0.9 m up or down.
pub struct Finder<'a> {
    handle: Handle,
    corners: Vec<Point>,
    navmesh: PhantomData<&'a NavMesh>,
}

impl Finder<'_> {
    pub fn nearest(&self, point: Point) -> Option<Point> {
        let mut nearest = point;
        // SAFETY: the handle is live.
        (unsafe { ffi::detour_nearest(self.handle, &point, &mut nearest) } != 0).then_some(nearest)
    }

    /// Snaps both ends, finds the polygons and straightens. None unless it reaches the goal.
    pub fn path(&mut self, from: Point, to: Point) -> Option<&[Point]> {
        let (corners, room) = (self.corners.as_mut_ptr(), self.corners.len() as i32);
        // SAFETY: the handle is live, and `room` is the buffer's length.
        let count = unsafe { ffi::detour_path(self.handle, &from, &to, corners, room) };
        (count > 0).then(|| &self.corners[..count as usize])
    }
}

impl Drop for Finder<'_> {
    fn drop(&mut self) {
        // SAFETY: the handle is live, and not used again.
        unsafe { ffi::detour_free_finder(self.handle) }
    }
}

pub struct Crowd<'a> {
    handle: Handle,
    radius: f32,
    navmesh: PhantomData<&'a NavMesh>,
}

/// DetourCrowd checks the range of every one that it is given.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Agent(i32);

impl Crowd<'_> {
    /// None if the crowd is full or the feet are off the navmesh.
    pub fn add(&mut self, feet: Point, speed: f32) -> Option<Agent> {
        // SAFETY: the handle is live.
        let index = unsafe { ffi::detour_add(self.handle, &feet, self.radius, speed) };
        (index >= 0).then_some(Agent(index))
    }

    /// False if the goal is off the navmesh. The path is found over the next updates.
    pub fn send(&mut self, agent: Agent, goal: Point) -> bool {
        // SAFETY: the handle is live.
        unsafe { ffi::detour_send(self.handle, agent.0, &goal) }
    }

    /// Whether any agent still waits for its path.
    pub fn is_planning(&self) -> bool {
        // SAFETY: the handle is live.
        unsafe { ffi::detour_is_planning(self.handle) }
    }

    pub fn update(&mut self, seconds: f32) {
        // SAFETY: the handle is live.
        unsafe { ffi::detour_update(self.handle, seconds) }
    }

    pub fn feet(&self, agent: Agent) -> Point {
        let mut feet = Point::default();
        // SAFETY: the handle is live.
        let known = unsafe { ffi::detour_feet(self.handle, agent.0, &mut feet) };
        assert!(known, "{agent:?} is of another crowd");
        feet
    }
}

impl Drop for Crowd<'_> {
    fn drop(&mut self) {
        // SAFETY: the handle is live, and not used again.
        unsafe { ffi::detour_free_crowd(self.handle) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Three 30 m squares in an L, round the corner at (30, 30).
    fn corner() -> (Vec<Point>, Vec<[u32; 3]>) {
        let vertices = (0..9).map(|at| [(at % 3 * 30) as f32, 0.0, (at / 3 * 30) as f32]).collect();
        let halves = |at: u32| [[at, at + 3, at + 1], [at + 1, at + 3, at + 4]];
        (vertices, [0, 1, 3].into_iter().flat_map(halves).collect())
    }

    const ENDS: [Point; 2] = [[50.0, 0.0, 20.0], [20.0, 0.0, 50.0]];

    #[test]
    fn a_path_on_given_polygons_turns_at_the_corner() {
        let (vertices, triangles) = corner();
        let navmesh = NavMesh::from_polygons(&vertices, &triangles).unwrap();
        let expected = [ENDS[0], [30.0, 0.0, 30.0], ENDS[1]];
        assert_eq!(navmesh.finder().path(ENDS[0], ENDS[1]).unwrap(), expected);
    }

    #[test]
    fn an_agent_walks_over_baked_tiles() {
        let (vertices, triangles) = corner();
        let (low, high) = ([0.0, -1.0, 0.0], [60.0, 3.0, 60.0]);
        let settings = Settings {
            regions: Regions::Watershed,
            radius: 0.3,
            height: 1.8,
            step: 0.4,
            slope: 45.0,
            cell: 0.15,
            tile: 24.0,
            low,
            high,
        };
        let navmesh = NavMesh::bake(&vertices, &triangles, &settings).unwrap();
        let mut crowd = navmesh.crowd(1, 0.3);
        let agent = crowd.add(ENDS[0], 1.4).unwrap();
        assert!(crowd.send(agent, ENDS[1]));
        (0..400).for_each(|_| crowd.update(0.1));
        let [x, _, z] = crowd.feet(agent);
        assert!((x - 20.0).abs() + (z - 50.0).abs() < 0.2, "at {x}, {z}");
    }
}
