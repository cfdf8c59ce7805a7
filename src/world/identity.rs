//! The keys under which caches keep what they have made from a world.

use std::hash::{DefaultHasher, Hash, Hasher};

use super::{World, grid::Region};
use crate::input::code::Code;

/// Stands for a world with its changes, or for one part of it. It is never stored or shown, and
/// may differ between runs of the program.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct WorldId {
    code: Code,
    /// Whether it has no rivers or erosion. The viewer leaves those out while they are being made.
    is_bare: bool,
    /// A hash of the changes that count, in order.
    changes: u64,
}

impl World {
    /// The identity of the whole world.
    pub(crate) fn id(&self) -> WorldId {
        self.id_where(|_| true)
    }

    /// The identity of a part of the world. `reaches` says whether a change's region meets that part.
    ///
    /// A world and its successor have the same identity for every part that the new change does
    /// not reach. So a cache keeps those parts, and undoing the change finds the old ones again.
    pub(crate) fn id_where(&self, reaches: impl Fn(Region) -> bool) -> WorldId {
        let mut hasher = DefaultHasher::new();
        self.stages
            .changes
            .iter()
            .filter(|change| reaches(change.region()))
            .for_each(|change| change.hash(&mut hasher));
        WorldId { code: self.code(), is_bare: self.stages.plan.is_none(), changes: hasher.finish() }
    }
}

impl WorldId {
    /// Whether both are the same seed and parameters, whatever has been changed since.
    pub fn has_same_origin(self, other: Self) -> bool {
        (self.code, self.is_bare) == (other.code, other.is_bare)
    }
}
