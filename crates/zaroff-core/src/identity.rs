//! Telling whether a cache is still about the same thing.
//!
//! A count of changes cannot tell: a copy that is put back in the original's place counts through the
//! same numbers again, with other changes.

use std::sync::{Arc, Weak};

/// Stays with its owner as that moves and changes. A clone is a new one.
#[derive(Debug, Default)]
pub struct Identity(Arc<()>);

impl Clone for Identity {
    fn clone(&self) -> Self {
        Self::default()
    }
}

/// The [`Identity`] that a cache is about, or at first none. While this lives, no other can have its
/// address.
#[derive(Clone, Debug, Default)]
pub struct Subject(Weak<()>);

impl Subject {
    pub fn of(identity: &Identity) -> Self {
        Self(Arc::downgrade(&identity.0))
    }

    pub fn is(&self, identity: &Identity) -> bool {
        self.0.as_ptr() == Arc::as_ptr(&identity.0)
    }
}
