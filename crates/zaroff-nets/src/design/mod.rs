//! Rules as they are written, in a file or in Rust, before their names are looked up.

mod edit;
mod include;
mod net;
mod read;
mod table;
mod task;
#[cfg(test)]
mod tests;

pub use edit::with_variable;
pub(crate) use net::Activity;
pub use net::{Net, State, Transition};
pub use task::{Effect, Method, Task};

use crate::vocabulary::TermKind;

/// A name or an expression, and the line that it is on.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Text {
    pub text: String,
    pub line: Option<u32>,
}

impl From<&str> for Text {
    fn from(text: &str) -> Self {
        Self { text: text.to_owned(), line: None }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Semaphore {
    pub name: Text,
    pub permits: u32,
    pub shared: bool,
}

/// All that a net file holds, to be built in Rust and given to [`Rules::new`](crate::Rules::new).
///
/// Conditions, actions and effects are written as they are in a file.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Design {
    pub(crate) includes: Vec<Text>,
    pub(crate) character: Option<Vec<Text>>,
    pub(crate) world: Option<Vec<Text>>,
    pub(crate) variables: Vec<(Text, f64)>,
    pub(crate) semaphores: Vec<Semaphore>,
    pub(crate) declared: Vec<(TermKind, Text)>,
    pub(crate) nets: Vec<Net>,
    pub(crate) tasks: Vec<Task>,
}

impl Design {
    /// An empty design.
    pub fn new() -> Self {
        Self::default()
    }

    /// Takes in a library of the vocabulary, except what this design names itself.
    #[must_use]
    pub fn with_include(mut self, library: &str) -> Self {
        self.includes.push(library.into());
        self
    }

    /// Adds a net that each character starts with.
    #[must_use]
    pub fn with_character_net(mut self, net: Net) -> Self {
        self.character.get_or_insert_default().push(net.name.clone());
        self.with_net(net)
    }

    /// Adds a net that the world starts with.
    #[must_use]
    pub fn with_world_net(mut self, net: Net) -> Self {
        self.world.get_or_insert_default().push(net.name.clone());
        self.with_net(net)
    }

    /// Adds a net for others to call or spawn.
    #[must_use]
    pub fn with_net(mut self, net: Net) -> Self {
        self.nets.push(net);
        self
    }

    /// Adds a task or an action for the planner.
    #[must_use]
    pub fn with_task(mut self, task: Task) -> Self {
        self.tasks.push(task);
        self
    }

    /// Adds a number of which each owner has a copy.
    #[must_use]
    pub fn with_variable(mut self, name: &str, initial: f64) -> Self {
        self.variables.push((name.into(), initial));
        self
    }

    /// Adds a semaphore that one owner's nets compete for.
    #[must_use]
    pub fn with_semaphore(mut self, name: &str, permits: u32) -> Self {
        self.semaphores.push(Semaphore { name: name.into(), permits, shared: false });
        self
    }

    /// Adds a semaphore that all owners compete for, through their [`Commons`](crate::Commons).
    #[must_use]
    pub fn with_shared_semaphore(mut self, name: &str, permits: u32) -> Self {
        self.semaphores.push(Semaphore { name: name.into(), permits, shared: true });
        self
    }
}
