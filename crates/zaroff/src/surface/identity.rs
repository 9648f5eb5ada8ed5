//! Telling which surface something was made on.

use std::sync::Arc;

use super::Surface;

/// Tells a surface from every other, its clones included, for whatever keeps its polygons' numbers.
#[derive(Debug, Default)]
pub(super) struct Identity(Arc<()>);

impl Clone for Identity {
    fn clone(&self) -> Self {
        Self::default()
    }
}

/// The surface that a search or a path was made on, if any.
#[derive(Clone, Debug, Default)]
pub(crate) struct MadeOn(Option<Arc<()>>);

impl MadeOn {
    pub(crate) fn set(&mut self, surface: &Surface) {
        if !self.is(surface) {
            self.0 = Some(Arc::clone(&surface.identity.0));
        }
    }

    pub(crate) fn is(&self, surface: &Surface) -> bool {
        self.0.as_ref().is_some_and(|own| Arc::ptr_eq(own, &surface.identity.0))
    }
}
