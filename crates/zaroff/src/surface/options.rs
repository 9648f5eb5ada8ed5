use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};
use zaroff_core::{DoorId, Error, Result, require};
use zaroff_surface::Reach;
use zaroff_surface::path::{Effort, Rules, Shaping};

use super::{DoorState, Surface};

const WEIGHTS: RangeInclusive<f64> = 1.0..=100.0;
const WIDTHS: RangeInclusive<f64> = 0.0..=100.0;
const SNAPS: RangeInclusive<f64> = 0.0..=1e9;

/// One walker's costs and beliefs, and how its paths are found and shaped. The default gives nearly
/// the shortest path. A value out of range is reported by the first question that is asked with it.
///
/// ```
/// const MUD: u8 = 1;
/// let wary = zaroff::PathOptions::default().with_area_cost(MUD, 4.0).with_margin(0.5);
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
pub struct PathOptions {
    rules: Rules,
    believed: Vec<DoorId>,
    pub(crate) effort: Effort,
    pub(crate) shaping: Shaping,
    snap_distance: Option<f32>,
    snap_height: Option<f32>,
    fault: Option<Error>,
}

impl PathOptions {
    pub(super) const DEFAULT: &Self = &Self {
        rules: Rules::PLAIN,
        believed: Vec::new(),
        effort: Effort::USUAL,
        shaping: Shaping::TAUT,
        snap_distance: None,
        snap_height: None,
        fault: None,
    };

    /// Sets the cost of a metre in an area, from 0.001 to 1,000,000. The default is 1.
    #[must_use]
    pub fn with_area_cost(mut self, area: u8, cost: f64) -> Self {
        let cost = self.number("an area's cost", cost, 1e-3..=1e6);
        self.rules.set_rate(area, cost);
        self
    }

    /// Keeps out of an area.
    #[must_use]
    pub fn without_area(mut self, area: u8) -> Self {
        self.rules.set_rate(area, f32::INFINITY);
        self
    }

    /// Believes a door to be in this state, whatever its true one.
    #[must_use]
    pub fn with_door(mut self, door: DoorId, belief: DoorState) -> Self {
        self.rules.believe(door.0.slot() as u32, belief);
        self.believed.retain(|other| other.0.slot() != door.0.slot());
        self.believed.push(door);
        self
    }

    /// Drops the belief about a door. One about a door that has been removed is an error until then.
    #[must_use]
    pub fn without_door(mut self, door: DoorId) -> Self {
        if self.believed.contains(&door) {
            self.believed.retain(|&other| other != door);
            self.rules.forget(door.0.slot() as u32);
        }
        self
    }

    /// Believes this of every door not named by [`Self::with_door`], so that no true state shows.
    #[must_use]
    pub fn with_other_doors(mut self, belief: DoorState) -> Self {
        self.rules.other_doors = Some(belief);
        self
    }

    /// Sets the metres of walking that opening a shut door is worth. The default is 0.
    #[must_use]
    pub fn with_door_cost(mut self, cost: f64) -> Self {
        self.rules.door_toll = self.number("a door's cost", cost, 0.0..=1e9);
        self
    }

    /// Sets the weight of A*, from 1 to 100. A path may cost up to this many times the least, and is
    /// found sooner. The default, 1.08, makes paths about a thousandth longer on average.
    #[must_use]
    pub fn with_weight(mut self, weight: f64) -> Self {
        self.effort.weight = self.number("weight", weight, WEIGHTS);
        self
    }

    /// Says whether a goal that cannot be reached gets a path to the nearest place that can. That
    /// takes a search of all the ground in reach, so the default is no.
    #[must_use]
    pub fn with_approach(mut self, approach: bool) -> Self {
        self.effort.approaches = approach;
        self
    }

    /// Says whether to straighten by line of sight, as is the default. Otherwise the path goes
    /// through the middle of each edge that it crosses.
    #[must_use]
    pub fn with_straightening(mut self, straighten: bool) -> Self {
        self.shaping.straighten = straighten;
        self
    }

    /// Moves the path this many metres away from edges, up to 100, or to the middle where there is
    /// less room. It is on top of the body's radius, and the default is 0.
    #[must_use]
    pub fn with_margin(mut self, margin: f64) -> Self {
        self.shaping.margin = self.number("margin", margin, WIDTHS);
        self
    }

    /// Widens the path into a corridor of up to this many metres to each side, up to 100. See
    /// [`Path::widths`](super::Path::widths). The default is 0, for none.
    #[must_use]
    pub fn with_corridor(mut self, width: f64) -> Self {
        self.shaping.corridor = self.number("corridor", width, WIDTHS);
        self
    }

    /// Says whether a path has the points that make it follow the ground's heights, as is the
    /// default, or only its corners.
    #[must_use]
    pub fn with_heights(mut self, heights: bool) -> Self {
        self.shaping.follow_ground = heights;
        self
    }

    /// Sets how many metres a place may be from the surface. The default is 0.5, or 5/3 of the
    /// body's radius if that is more.
    #[must_use]
    pub fn with_snap(mut self, distance: f64) -> Self {
        self.snap_distance = Some(self.number("the snapping distance", distance, SNAPS));
        self
    }

    /// Sets how many of those metres may be up or down. The default, half the body's height, keeps
    /// a place to its own storey however far it may snap.
    #[must_use]
    pub fn with_snap_height(mut self, height: f64) -> Self {
        self.snap_height = Some(self.number("the snapping height", height, SNAPS));
        self
    }

    fn number(&mut self, name: &str, value: f64, range: RangeInclusive<f64>) -> f32 {
        if let Err(fault) = require::within(name, value, range) {
            self.fault.get_or_insert(fault);
        }
        value as f32
    }

    /// The rules, once every option has been found sound for this surface.
    pub(crate) fn rules(&self, surface: &Surface) -> Result<&Rules> {
        self.fault.clone().map_or(Ok(()), Err)?;
        self.believed.iter().try_for_each(|&door| surface.door_number(door).map(drop))?;
        Ok(&self.rules)
    }

    pub(crate) fn reach(&self, surface: &Surface) -> Reach {
        Reach {
            distance: self.snap_distance.unwrap_or(surface.reach.distance),
            height: self.snap_height.unwrap_or(surface.reach.height),
        }
    }
}

/// Options as a crowd keeps them. Their stored form is no part of the public API.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(transparent)]
pub(crate) struct KeptOptions(#[serde(with = "StoredFields")] pub PathOptions);

#[derive(Serialize, Deserialize)]
#[serde(remote = "PathOptions")]
struct StoredFields {
    rules: Rules,
    believed: Vec<DoorId>,
    effort: Effort,
    shaping: Shaping,
    snap_distance: Option<f32>,
    snap_height: Option<f32>,
    #[serde(skip)]
    fault: Option<Error>,
}

impl KeptOptions {
    /// Whether options that were read from a file can be used.
    pub fn are_sound(&self) -> bool {
        let PathOptions { rules, effort, shaping, snap_distance, snap_height, .. } = &self.0;
        let mut snaps = snap_distance.iter().chain(snap_height);
        rules.are_sound()
            && WEIGHTS.contains(&effort.weight.into())
            && [shaping.margin, shaping.corridor]
                .iter()
                .all(|&metres| WIDTHS.contains(&metres.into()))
            && snaps.all(|&metres| SNAPS.contains(&metres.into()))
            && !zaroff_core::holds_nan(self)
    }
}
