//! Telling which surface something was made on, since its polygons' numbers hold on no other.

use zaroff_core::Subject;

use super::Surface;

/// The surface that a search or a path was made on, if any. A clone of that is another.
#[derive(Clone, Debug, Default)]
pub(crate) struct MadeOn(Subject);

impl MadeOn {
    pub fn set(&mut self, surface: &Surface) {
        if !self.is(surface) {
            self.0 = Subject::of(&surface.identity);
        }
    }

    pub fn is(&self, surface: &Surface) -> bool {
        self.0.is(&surface.identity)
    }
}
