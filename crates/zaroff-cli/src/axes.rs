//! Which of a level's own axes points up.

use glam::DVec3;
use zaroff::{Frame, Up};

/// The indices of the two level axes, and then of the upright one.
pub fn order(frame: Frame) -> [usize; 3] {
    if frame.up() == Up::Z { [0, 1, 2] } else { [0, 2, 1] }
}

pub fn up(frame: Frame) -> DVec3 {
    DVec3::AXES[order(frame)[2]]
}
