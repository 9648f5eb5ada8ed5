//! Walkers who keep out of each other's way.

mod follow;
mod walker;

use std::ops::Deref;

use bevy_ecs::entity::EntityHashMap;
use bevy_ecs::prelude::*;
use bevy_math::Vec3;
pub(crate) use follow::build;
pub use walker::{CrowdWalker, WalkerOrder};
use zaroff::{Crowd, CrowdOptions, Result, WalkerId, WalkerState, WalkerStatus};

/// The [`Crowd`] of every [`CrowdWalker`], to read. Insert a [new](Self::new) one for other options.
#[derive(Resource, Debug, Default)]
pub struct ZaroffCrowd {
    crowd: Crowd,
    members: EntityHashMap<Member>,
}

/// A walker as the plugin last left it.
#[derive(Debug)]
struct Member {
    id: WalkerId,
    /// Where its entity was put. If it is elsewhere now, the user has moved it.
    place: Vec3,
    order: Option<WalkerOrder>,
    /// The last that was told in a message.
    status: Option<WalkerStatus>,
}

/// A [`CrowdWalker`] has joined the crowd, has another status than before, or has reached a new goal.
#[derive(Message, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct WalkerMessage {
    /// Its entity.
    pub walker: Entity,
    /// What it is doing now.
    pub status: WalkerStatus,
}

impl Deref for ZaroffCrowd {
    type Target = Crowd;

    fn deref(&self) -> &Crowd {
        &self.crowd
    }
}

impl ZaroffCrowd {
    /// A crowd that every walker joins in the next frame.
    pub fn new(options: &CrowdOptions) -> Result<Self> {
        Ok(Self { crowd: Crowd::new(options)?, members: EntityHashMap::default() })
    }

    /// A walker's status, velocity and path as of the last `PostUpdate`, if it is on the surface.
    pub fn walker(&self, entity: Entity) -> Option<WalkerState<'_>> {
        self.crowd.walker(self.members.get(&entity)?.id).ok()
    }
}
