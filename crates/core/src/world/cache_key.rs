//! The keys under which caches keep what they have made from a world.

use super::World;
use crate::{edit::piece::Piece, input::code::Code};

/// Stands for a world with its edits, or for one part of it. It is never stored or shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct WorldId {
    code: Code,
    /// Whether it has no rivers or erosion. The viewer leaves those out while they are being made.
    is_bare: bool,
    /// A hash of the edits that count, and of what they have done to the water. It is 0 if there is nothing.
    changes: u64,
}

/// A hash of a piece, which covers its place in the order of the edits. It is asked for very often, so it is a short one.
fn hash(piece: &Piece) -> u64 {
    let Piece { edit, kind, low, high, start, length, height, climb, .. } = *piece;
    let pairs = [[edit, kind], low, high, start, [height, climb], [length, piece.reciprocal], piece.heading];
    pairs.into_iter().fold(0, |hash: u64, pair| {
        (hash.rotate_left(29) ^ bytemuck::cast::<_, u64>(pair)).wrapping_mul(0x9e37_79b9_7f4a_7c15)
    })
}

impl World {
    /// The identity of the whole world. An edited world is prepared first.
    #[doc(hidden)]
    pub fn id(&self) -> WorldId {
        self.id_within([[i32::MIN; 2], [i32::MAX; 2]])
    }

    /// The identity of the rectangle with these north-west and south-east corners, in position steps.
    ///
    /// A world and its successor have the same identity wherever neither the new edit nor the water
    /// that it moves reaches. So a cache keeps those parts, and undoing the edit finds the old ones again.
    #[doc(hidden)]
    pub fn id_within(&self, corners: [[i32; 2]; 2]) -> WorldId {
        let mut changes = 0;
        if let Some(table) = self.stages.edit_table() {
            let difference = self.stages.watershed().and_then(|watershed| watershed.difference.as_ref());
            let water = difference.map_or(0, |difference| difference.within(corners));
            changes =
                table.pieces().iter().filter(|piece| piece.meets(corners)).map(hash).fold(water, u64::wrapping_add);
        }
        WorldId { code: self.code(), is_bare: self.stages.plan.is_none(), changes }
    }
}

impl WorldId {
    /// Whether both are the same seed and parameters, whatever has been edited since.
    pub fn has_same_origin(self, other: Self) -> bool {
        (self.code, self.is_bare) == (other.code, other.is_bare)
    }
}
