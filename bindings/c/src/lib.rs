//! zaroff's C interface. `include/zaroff.h` is generated from this crate, and begins with the rules
//! that every function keeps. Those rules are the safety contract of each `unsafe` function here.
//!
//! A pointer to one thing is taken as an `Option` of a reference or a `Box`, which has the same
//! layout. A caller's enum is taken as `MaybeUninit`, since C may put any number in one.
#![allow(unsafe_code, reason = "C passes arrays and strings as raw pointers")]

// The header follows the order of these modules, so they go by layer.
mod ffi;
mod frame;
mod jobs;
mod vector;

mod blocks;
mod level;
mod level_builder;

mod query;
mod scene;
mod sight_lines;

mod body;
mod sight;
mod viewport;

mod awareness;
mod hearing;
mod light;
mod observers;
mod senses;
mod targets;

mod bake;
mod path_options;
mod paths;
mod surface;

mod crowd;
mod crowd_walkers;

mod cover;
mod cover_query;

mod fog;
mod fog_display;
mod fog_units;

mod map;
mod map_spaces;

mod attention;
mod predict;
mod prediction;
mod terrain_map;

mod game_rules;
mod scenario;
mod world;
mod world_characters;
mod world_control;
mod world_events;

#[cfg(test)]
mod tests;
