//! The sum of a world's digs, in a persistent quadtree: a successor shares all that its new digs do not touch.
//!
//! A dig is defined on a lattice whose nodes are from an eighth to a sixteenth of its radius apart, and between them it is
//! bilinear. Digs on one lattice add up at its nodes, so a place costs the same however many lie on it.

use std::{
    hash::{BuildHasher, RandomState},
    sync::{Arc, LazyLock},
};

use crate::{
    math::{
        fixed::{ONE, mul},
        hash::hash2,
        lane::Lane,
    },
    surface::shade::reciprocal,
};

/// A tile has 2^this cells a side.
pub const DIG_TILE_BITS: u32 = 4;
pub const DIG_TILE_NODES: i32 = (1 << DIG_TILE_BITS) + 1;
const NODES: usize = (DIG_TILE_NODES * DIG_TILE_NODES) as usize;
/// A tile lists up to this many digs, and from then on keeps their sums.
const MOST_LISTED: usize = 16;
/// In height steps: the most that one dig moves, and the most that a node's sum comes to. No list can reach that.
pub(crate) const DEEPEST_DIG: i32 = 1 << 21;
const DEEPEST_SUM: i32 = 1 << 26;

/// A dig as its lattice has it.
#[repr(C)]
#[derive(Clone, Copy, Debug, Hash, bytemuck::Pod, bytemuck::Zeroable)]
struct Dab {
    at: [i32; 2],
    /// The packed [`reciprocal`] of the distance at which its nodes are 0.
    reciprocal: i32,
    by: i32,
}

impl Dab {
    /// Q24: the square of a node's distance on one axis. The node is in a tile that the dig meets.
    fn square(&self, axis: usize, node: i32) -> i32 {
        let distance = mul((node - self.at[axis]) << (23 - (self.reciprocal & 31)), self.reciprocal >> 5);
        mul(distance, distance)
    }

    #[inline(always)]
    fn change(&self, square: i32) -> i32 {
        let depth = (ONE - square).max(0);
        mul(self.by, mul(depth, depth))
    }

    /// Whether it may move a node of the cell of 2^`bits` steps that holds a position. It is a rough, quick test.
    fn may_reach(&self, at: [i32; 2], bits: u32) -> bool {
        let distance = at[0].abs_diff(self.at[0]).max(at[1].abs_diff(self.at[1])).saturating_sub(1 << bits);
        self.square(0, self.at[0].wrapping_add_unsigned(distance)) < ONE
    }

    /// Adds it to the nodes of a tile.
    fn bake(&self, square: Square, sums: &mut [i32; NODES]) {
        let [columns, rows] = [0, 1].map(|axis| {
            std::array::from_fn::<_, { DIG_TILE_NODES as usize }, _>(|index| {
                self.square(axis, square.corner[axis].wrapping_add((index as i32) << square.cell_bits()))
            })
        });
        for (row, sums) in rows.iter().zip(sums.chunks_exact_mut(columns.len())).filter(|(row, _)| **row < ONE) {
            for (column, sum) in columns.iter().zip(sums) {
                *sum = (*sum + self.change(row + column)).clamp(-DEEPEST_SUM, DEEPEST_SUM);
            }
        }
    }
}

#[derive(Clone, Debug)]
enum Tile {
    Listed(Vec<Dab>),
    /// Row after row.
    Summed(Box<[i32; NODES]>),
}

impl Tile {
    fn add(&mut self, square: Square, dab: Dab) {
        match self {
            Self::Summed(sums) => dab.bake(square, sums),
            Self::Listed(dabs) if dabs.len() < MOST_LISTED => dabs.push(dab),
            Self::Listed(dabs) => {
                let mut sums = Box::new([0; NODES]);
                dabs.iter().chain([&dab]).for_each(|dab| dab.bake(square, &mut sums));
                *self = Self::Summed(sums);
            }
        }
    }

    /// Adds its change at some positions of a row, which lie in it.
    fn change(&self, square: Square, xs: &[i32], y: i32, changes: &mut [i32]) {
        let bits = square.cell_bits();
        let nodes = |at: i32| [0, 1].map(|next| ((at >> bits) + next) << bits);
        let between = |from: i32, to: i32, at: i32| from + mul(to - from, (at & ((1 << bits) - 1)) << (24 - bits));
        let mut add = |corners: &dyn Fn(i32) -> [i32; 4]| {
            for (x, change) in xs.iter().zip(&mut *changes) {
                let [a, b, c, d] = corners(*x);
                *change += between(between(a, b, *x), between(c, d, *x), y);
            }
        };
        match self {
            Self::Summed(sums) => add(&|x| {
                let first = ((y - square.corner[1]) >> bits) * DIG_TILE_NODES + ((x - square.corner[0]) >> bits);
                [0, 1, DIG_TILE_NODES, DIG_TILE_NODES + 1].map(|offset| sums[(first + offset) as usize])
            }),
            Self::Listed(dabs) => add(&|x| {
                dabs.iter().filter(|dab| dab.may_reach([x, y], bits)).fold([0; 4], |sums, dab| {
                    let [across, down] =
                        [(0, x), (1, y)].map(|(axis, at)| nodes(at).map(|node| dab.square(axis, node)));
                    std::array::from_fn(|corner| sums[corner] + dab.change(across[corner & 1] + down[corner >> 1]))
                })
            }),
        }
    }
}

/// A square of the quadtree, 2^`bits` position steps a side.
#[derive(Clone, Copy, Debug)]
struct Square {
    corner: [i32; 2],
    bits: u32,
}

impl Square {
    const WORLD: Self = Self { corner: [i32::MIN; 2], bits: 32 };

    fn cell_bits(self) -> u32 {
        self.bits - DIG_TILE_BITS
    }

    /// Bit 0 of `index` is east, and bit 1 south.
    fn quarter(self, index: usize) -> Self {
        let bits = self.bits - 1;
        let corner = [0, 1].map(|axis| self.corner[axis].wrapping_add_unsigned((index as u32 >> axis & 1) << bits));
        Self { corner, bits }
    }

    fn far_corner(self) -> [i32; 2] {
        self.corner.map(|first| first.wrapping_add_unsigned(u32::MAX >> (32 - self.bits)))
    }

    fn meets(self, [low, high]: [[i32; 2]; 2]) -> bool {
        (0..2).all(|axis| self.corner[axis] <= high[axis] && self.far_corner()[axis] >= low[axis])
    }

    fn is_within(self, [low, high]: [[i32; 2]; 2]) -> bool {
        (0..2).all(|axis| self.corner[axis] >= low[axis] && self.far_corner()[axis] <= high[axis])
    }
}

#[derive(Clone, Debug, Default)]
struct Node {
    quarters: [Option<Arc<Node>>; 4],
    /// The digs whose lattice has this square for a tile.
    tile: Option<Arc<Tile>>,
    /// The wrapped sums of the hashes of the digs in that tile, and in every tile from here down.
    own_hash: u64,
    hash: u64,
}

impl Node {
    /// Adds a dig to the tiles of some size that a rectangle meets, and gives what that adds to the hash.
    fn add(&mut self, square: Square, (dab, hash): (Dab, u64), bits: u32, corners: [[i32; 2]; 2]) -> u64 {
        let mut added = 0_u64;
        if square.bits == bits {
            Arc::make_mut(self.tile.get_or_insert_with(|| Tile::Listed(Vec::new()).into())).add(square, dab);
            (self.own_hash, added) = (self.own_hash.wrapping_add(hash), hash);
        }
        for index in (0..4).filter(|index| square.bits > bits && square.quarter(*index).meets(corners)) {
            let quarter = Arc::make_mut(self.quarters[index].get_or_insert_default());
            added = added.wrapping_add(quarter.add(square.quarter(index), (dab, hash), bits, corners));
        }
        self.hash = self.hash.wrapping_add(added);
        added
    }

    fn below(&self, square: Square) -> impl Iterator<Item = (&Self, Square)> {
        (0..4).filter_map(move |index| Some((&**self.quarters[index].as_ref()?, square.quarter(index))))
    }

    fn meets(&self, square: Square, corners: [[i32; 2]; 2]) -> bool {
        square.meets(corners) && (self.tile.is_some() || self.below(square).any(|(node, it)| node.meets(it, corners)))
    }

    /// Adds the change of every tile from here down, at some positions of a row that run from west to east.
    fn change(&self, square: Square, xs: &[i32], y: i32, changes: &mut [i32]) {
        if let Some(tile) = &self.tile {
            tile.change(square, xs, y, changes);
        }
        let middle = square.quarter(3).corner;
        let (row, split) = (2 * usize::from(y >= middle[1]), xs.partition_point(|x| *x < middle[0]));
        for (index, part) in [(row, 0..split), (row + 1, split..xs.len())] {
            if let Some(node) = self.quarters[index].as_ref().filter(|_| !part.is_empty()) {
                node.change(square.quarter(index), &xs[part.clone()], y, &mut changes[part]);
            }
        }
    }

    fn hash_within(&self, square: Square, corners: [[i32; 2]; 2]) -> u64 {
        if square.is_within(corners) {
            return self.hash;
        }
        let met = self.below(square).filter(|(_, quarter)| quarter.meets(corners));
        met.map(|(node, quarter)| node.hash_within(quarter, corners)).fold(self.own_hash, u64::wrapping_add)
    }

    fn gather<'a>(&'a self, square: Square, tiles: &mut Vec<(Square, &'a Tile)>) {
        tiles.extend(self.tile.as_deref().map(|tile| (square, tile)));
        self.below(square).for_each(|(node, quarter)| node.gather(quarter, tiles));
    }
}

/// What all of a world's digs add to its heights. A clone costs nothing.
#[derive(Clone, Debug, Default)]
pub struct DigField(Option<Arc<Node>>);

impl DigField {
    pub fn is_empty(&self) -> bool {
        self.0.is_none()
    }

    /// `radius` is at least 16, and `by` within [`DEEPEST_DIG`].
    pub fn add(&mut self, at: [i32; 2], radius: u32, by: i32) {
        /// Players choose digs, so they must not be able to choose their hashes.
        static HASHER: LazyLock<RandomState> = LazyLock::new(RandomState::new);
        let cell_bits = radius.ilog2() - 3;
        // A node is felt a cell's diagonal away, which must still be within the radius.
        let dab = Dab { at, reciprocal: reciprocal(radius - (3 << cell_bits) / 2), by };
        let corners = [1 - radius as i32, radius as i32 - 1].map(|way| at.map(|at| at + way));
        let root = Arc::make_mut(self.0.get_or_insert_default());
        root.add(Square::WORLD, (dab, HASHER.hash_one(dab)), cell_bits + DIG_TILE_BITS, corners);
    }

    /// Whether any dig may reach the rectangle with these north-west and south-east corners.
    pub fn meets(&self, corners: [[i32; 2]; 2]) -> bool {
        self.0.as_ref().is_some_and(|root| root.meets(Square::WORLD, corners))
    }

    /// A hash of those that may, which is 0 if there are none.
    pub fn hash_within(&self, corners: [[i32; 2]; 2]) -> u64 {
        self.0.as_ref().map_or(0, |root| root.hash_within(Square::WORLD, corners))
    }

    /// What they add at some positions of one row, which run from west to east.
    #[inline(always)]
    pub fn change<L: Lane>(&self, x: L, y: i32) -> L {
        let mut change = x.splat(0);
        if let Some(root) = &self.0 {
            root.change(Square::WORLD, x.samples(), y, change.samples_mut());
        }
        change
    }

    /// Appends its tiles as shaders read them.
    ///
    /// | Part | Words |
    /// |---|---|
    /// | Header | A bit for each size of tile that there is, and the number of slots less 1 |
    /// | Slots | A hash table with linear probing. Each has a tile's size in bits or 0, its column and row, and where it starts |
    /// | Tiles | A count and each of that many digs, or 0 and each node's sum |
    pub fn write(&self, words: &mut Vec<i32>) {
        let mut tiles = Vec::new();
        self.0.iter().for_each(|root| root.gather(Square::WORLD, &mut tiles));
        let (header, last_slot) = (words.len(), (tiles.len() * 5 / 4 + 1).next_power_of_two() - 1);
        words.extend([tiles.iter().fold(0, |sizes, (square, _)| sizes | 1 << square.bits), last_slot as i32]);
        words.resize(words.len() + 4 * (last_slot + 1), 0);
        for (Square { corner, bits }, tile) in tiles {
            let [column, row] = corner.map(|steps| steps >> bits);
            let slots = (0..).map(|probe| (hash2(column, row, bits) as usize).wrapping_add(probe) & last_slot);
            let slot = slots.map(|slot| header + 2 + 4 * slot).find(|slot| words[*slot] == 0).expect("one is free");
            let entry = [bits as i32, column, row, words.len() as i32];
            words[slot..][..4].copy_from_slice(&entry);
            let (count, contents): (usize, &[i32]) = match tile {
                Tile::Listed(dabs) => (dabs.len(), bytemuck::cast_slice(dabs)),
                Tile::Summed(sums) => (0, &sums[..]),
            };
            words.push(count as i32);
            words.extend(contents);
        }
    }
}
