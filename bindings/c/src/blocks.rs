//! What a material stops, as bits.

use zaroff::{Blocks, Channel};

use crate::ffi::{Outcome, invalid};

/// What a material stops: any of the `ZAROFF_BLOCKS_` bits.
pub type ZaroffBlocks = u32;
/// Stops nothing.
pub const ZAROFF_BLOCKS_NOTHING: ZaroffBlocks = 0;
/// Stops sight, as a hedge does.
pub const ZAROFF_BLOCKS_SIGHT: ZaroffBlocks = 1;
/// Stops shots.
pub const ZAROFF_BLOCKS_SHOTS: ZaroffBlocks = 2;
/// Stops walking, as an invisible wall does.
pub const ZAROFF_BLOCKS_WALKING: ZaroffBlocks = 4;
/// Stops sound.
pub const ZAROFF_BLOCKS_SOUND: ZaroffBlocks = 8;
/// Stops everything but sight.
#[allow(dead_code, reason = "it is for the header")]
pub const ZAROFF_BLOCKS_GLASS: ZaroffBlocks = 14;
/// Stops everything, as a wall does.
pub const ZAROFF_BLOCKS_ALL: ZaroffBlocks = 15;

const BITS: [(ZaroffBlocks, Channel); 4] = [
    (ZAROFF_BLOCKS_SIGHT, Channel::Sight),
    (ZAROFF_BLOCKS_SHOTS, Channel::Shots),
    (ZAROFF_BLOCKS_WALKING, Channel::Walking),
    (ZAROFF_BLOCKS_SOUND, Channel::Sound),
];

pub(crate) fn blocks_in(bits: ZaroffBlocks) -> Outcome<Blocks> {
    if bits & !ZAROFF_BLOCKS_ALL != 0 {
        return Err(invalid(format!("`blocks` is {bits}, which has a bit of no channel")));
    }
    Ok(BITS.iter().filter(|(bit, _)| bits & bit != 0).map(|&(_, channel)| channel).collect())
}

pub(crate) fn blocks_out(blocks: Blocks) -> ZaroffBlocks {
    let stopped = BITS.iter().filter(|&&(_, channel)| blocks.contains(channel));
    stopped.fold(ZAROFF_BLOCKS_NOTHING, |bits, (bit, _)| bits | bit)
}
