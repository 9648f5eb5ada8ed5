//! The functions in `cpp/`.

use std::ffi::c_void;

use crate::{Point, Settings};

pub type Handle = *mut c_void;

// SAFETY: these match the declarations in the C++ shim.
unsafe extern "C" {
    pub fn recast_bake(
        vertices: *const Point,
        vertex_count: i32,
        triangles: *const [u32; 3],
        triangle_count: i32,
        settings: &Settings,
    ) -> Handle;
    pub fn recast_from_polygons(
        vertices: *const Point,
        vertex_count: i32,
        polygons: *const [[u16; 6]; 2],
        polygon_count: i32,
    ) -> Handle;
    pub fn recast_polygon_count(navmesh: Handle) -> i32;
    pub fn recast_free(navmesh: Handle);

    pub fn detour_finder(navmesh: Handle) -> Handle;
    pub fn detour_free_finder(finder: Handle);
    pub fn detour_nearest(finder: Handle, point: &Point, nearest: &mut Point) -> u32;
    pub fn detour_path(
        finder: Handle,
        from: &Point,
        to: &Point,
        corners: *mut Point,
        room: i32,
    ) -> i32;

    pub fn detour_crowd(navmesh: Handle, capacity: i32, radius: f32) -> Handle;
    pub fn detour_free_crowd(crowd: Handle);
    pub fn detour_add(crowd: Handle, feet: &Point, radius: f32, speed: f32) -> i32;
    pub fn detour_send(crowd: Handle, agent: i32, goal: &Point) -> bool;
    pub fn detour_is_planning(crowd: Handle) -> bool;
    pub fn detour_update(crowd: Handle, seconds: f32);
    pub fn detour_feet(crowd: Handle, agent: i32, feet: &mut Point) -> bool;
}
