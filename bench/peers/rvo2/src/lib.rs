//! RVO2, optimised and on one thread: agents on an empty plane, each with a goal.

use std::ffi::c_void;

pub type Point = [f32; 2];

#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct Settings {
    /// Of one step.
    pub seconds: f32,
    /// Metres between the centres of neighbours.
    pub range: f32,
    pub horizon: f32,
    pub radius: f32,
    pub speed: f32,
    pub neighbours: u32,
}

// SAFETY: these match the declarations in the C++ shim.
unsafe extern "C" {
    fn rvo_new(settings: &Settings) -> *mut c_void;
    fn rvo_free(plane: *mut c_void);
    fn rvo_add(plane: *mut c_void, at: &Point, goal: &Point);
    fn rvo_step(plane: *mut c_void);
    fn rvo_position(plane: *const c_void, agent: usize, at: &mut Point);
}

pub struct Plane {
    handle: *mut c_void,
    agents: usize,
}

impl Plane {
    /// Takes each agent's start and goal.
    pub fn new(settings: &Settings, trips: impl IntoIterator<Item = [Point; 2]>) -> Self {
        // SAFETY: the settings are copied.
        let mut plane = Self { handle: unsafe { rvo_new(settings) }, agents: 0 };
        for [at, goal] in trips {
            // SAFETY: the handle is live.
            unsafe { rvo_add(plane.handle, &at, &goal) };
            plane.agents += 1;
        }
        plane
    }

    /// Turns each agent's wish towards its goal, and takes one step.
    pub fn step(&mut self) {
        // SAFETY: the handle is live.
        unsafe { rvo_step(self.handle) }
    }

    pub fn positions(&self) -> impl Iterator<Item = Point> {
        (0..self.agents).map(|agent| {
            let mut at = Point::default();
            // SAFETY: the handle is live, and has this many agents.
            unsafe { rvo_position(self.handle, agent, &mut at) };
            at
        })
    }
}

impl Drop for Plane {
    fn drop(&mut self) {
        // SAFETY: the handle is live, and not used again.
        unsafe { rvo_free(self.handle) }
    }
}
