//! A walker's costs and beliefs.

use std::mem::{MaybeUninit, take};

use zaroff::{DoorId, PathOptions, PathQuery};

use crate::ffi::{Outcome, ZaroffStatus, choice, create, guard, need};
use crate::scene::ZaroffDoorId;
use crate::surface::{ZaroffDoorState, ZaroffSurface};

/// One walker's costs and beliefs, and how its paths are shaped.
pub struct ZaroffPathOptions(pub PathOptions);

/// Frees it. Null is ignored.
#[unsafe(no_mangle)]
pub extern "C" fn zaroff_path_options_free(path_options: Option<Box<ZaroffPathOptions>>) {
    drop(path_options);
}

impl ZaroffPathOptions {
    fn change(&mut self, change: impl FnOnce(PathOptions) -> PathOptions) -> Outcome {
        self.0 = change(take(&mut self.0));
        Ok(())
    }
}

impl ZaroffSurface {
    pub fn query<'a>(&'a self, options: Option<&'a ZaroffPathOptions>) -> PathQuery<'a> {
        options.map_or((&self.0).into(), |options| self.0.query(&options.0))
    }
}

/// The defaults, which give nearly the shortest path. A value out of range is reported when they
/// are used.
#[unsafe(no_mangle)]
pub extern "C" fn zaroff_path_options_new(
    out_options: Option<&mut MaybeUninit<Option<Box<ZaroffPathOptions>>>>,
) -> ZaroffStatus {
    guard(|| {
        let out_options = need("out_options", out_options)?.write(None);
        create(out_options, ZaroffPathOptions(PathOptions::default()))
    })
}

/// Sets the cost of a metre in an area: 1 by default. Infinity keeps out of it.
#[unsafe(no_mangle)]
pub extern "C" fn zaroff_path_options_set_area_cost(
    options: Option<&mut ZaroffPathOptions>,
    area: u8,
    cost: f64,
) -> ZaroffStatus {
    guard(|| {
        let options = need("options", options)?;
        options.change(|options| {
            if cost == f64::INFINITY {
                options.without_area(area)
            } else {
                options.with_area_cost(area, cost)
            }
        })
    })
}

/// Believes a door to be in this state, whatever its true one.
#[unsafe(no_mangle)]
pub extern "C" fn zaroff_path_options_set_door(
    options: Option<&mut ZaroffPathOptions>,
    door: ZaroffDoorId,
    belief: MaybeUninit<ZaroffDoorState>,
) -> ZaroffStatus {
    guard(|| {
        let options = need("options", options)?;
        let belief = choice("belief", belief)?;
        options.change(|options| options.with_door(DoorId::from_bits(door), belief))
    })
}

/// Drops the belief about a door. One about a door that has been removed is an error until then.
#[unsafe(no_mangle)]
pub extern "C" fn zaroff_path_options_remove_door(
    options: Option<&mut ZaroffPathOptions>,
    door: ZaroffDoorId,
) -> ZaroffStatus {
    guard(|| {
        let options = need("options", options)?;
        options.change(|options| options.without_door(DoorId::from_bits(door)))
    })
}

/// Believes this of every other door, so that no true state shows.
#[unsafe(no_mangle)]
pub extern "C" fn zaroff_path_options_set_other_doors(
    options: Option<&mut ZaroffPathOptions>,
    belief: MaybeUninit<ZaroffDoorState>,
) -> ZaroffStatus {
    guard(|| {
        let options = need("options", options)?;
        let belief = choice("belief", belief)?;
        options.change(|options| options.with_other_doors(belief))
    })
}

/// Sets the metres of walking that opening a shut door is worth: 0 by default.
#[unsafe(no_mangle)]
pub extern "C" fn zaroff_path_options_set_door_cost(
    options: Option<&mut ZaroffPathOptions>,
    cost: f64,
) -> ZaroffStatus {
    guard(|| {
        let options = need("options", options)?;
        options.change(|options| options.with_door_cost(cost))
    })
}

/// Sets the weight of A*, from 1 to 100: 1.08 by default. A path may cost this many times the
/// least.
#[unsafe(no_mangle)]
pub extern "C" fn zaroff_path_options_set_weight(
    options: Option<&mut ZaroffPathOptions>,
    weight: f64,
) -> ZaroffStatus {
    guard(|| {
        let options = need("options", options)?;
        options.change(|options| options.with_weight(weight))
    })
}

/// Says whether a goal that cannot be reached gets a path to the nearest place that can. The
/// default is no.
#[unsafe(no_mangle)]
pub extern "C" fn zaroff_path_options_set_approach(
    options: Option<&mut ZaroffPathOptions>,
    approach: bool,
) -> ZaroffStatus {
    guard(|| {
        let options = need("options", options)?;
        options.change(|options| options.with_approach(approach))
    })
}

/// Moves paths this many metres away from edges, where there is room: 0 by default.
#[unsafe(no_mangle)]
pub extern "C" fn zaroff_path_options_set_margin(
    options: Option<&mut ZaroffPathOptions>,
    metres: f64,
) -> ZaroffStatus {
    guard(|| {
        let options = need("options", options)?;
        options.change(|options| options.with_margin(metres))
    })
}

/// Sets how many metres a place may be from the surface: 0.5 by default.
#[unsafe(no_mangle)]
pub extern "C" fn zaroff_path_options_set_snap(
    options: Option<&mut ZaroffPathOptions>,
    metres: f64,
) -> ZaroffStatus {
    guard(|| {
        let options = need("options", options)?;
        options.change(|options| options.with_snap(metres))
    })
}
