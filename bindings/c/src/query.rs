//! Which channel a question is about, and what it passes through.

use std::mem::MaybeUninit;

use zaroff::{Channel, InstanceId};

use crate::ffi::{ZaroffStatus, choice, create, guard, items, mirror_in, need};
use crate::scene::ZaroffInstanceId;

/// One of the four things that a material can stop.
#[repr(u32)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ZaroffChannel {
    /// Light. Glass passes it and a hedge stops it.
    Sight = 0,
    /// Direct fire. Glass stops it and a hedge passes it.
    Shots = 1,
    /// Bodies.
    Walking = 2,
    /// Noise.
    Sound = 3,
}

mirror_in!(ZaroffChannel, Channel: Sight, Shots, Walking, Sound);

/// A channel to ask about, and instances to pass through. Where null is given, it is sight, past
/// nothing.
pub struct ZaroffQuery {
    channel: Channel,
    ignored: Vec<InstanceId>,
}

/// Frees it. Null is ignored.
#[unsafe(no_mangle)]
pub extern "C" fn zaroff_query_free(query: Option<Box<ZaroffQuery>>) {
    drop(query);
}

pub(crate) fn channel_and_ignored(query: Option<&ZaroffQuery>) -> (Channel, &[InstanceId]) {
    query.map_or((Channel::Sight, &[]), |query| (query.channel, &query.ignored))
}

/// Asks about whatever stops `channel`, in any scene.
#[unsafe(no_mangle)]
pub extern "C" fn zaroff_query_new(
    channel: MaybeUninit<ZaroffChannel>,
    out_query: Option<&mut MaybeUninit<Option<Box<ZaroffQuery>>>>,
) -> ZaroffStatus {
    guard(|| {
        let out_query = need("out_query", out_query)?.write(None);
        let channel = choice("channel", channel)?;
        create(out_query, ZaroffQuery { channel, ignored: Vec::new() })
    })
}

/// Passes through these instances and their doors, such as the vehicle that one sits in.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zaroff_query_set_ignored(
    query: Option<&mut ZaroffQuery>,
    instances: *const ZaroffInstanceId,
    instances_count: usize,
) -> ZaroffStatus {
    guard(|| {
        let query = need("query", query)?;
        // SAFETY: the caller promises `instances_count` items.
        let instances = unsafe { items("instances", instances, instances_count) }?;
        query.ignored.clear();
        query.ignored.extend(instances.iter().copied().map(InstanceId::from_bits));
        Ok(())
    })
}
