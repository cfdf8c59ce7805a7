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
        fixed::{ONE, mul, scale},
        hash::hash2,
        lane::{Arithmetic, Lane},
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
    #[inline(always)]
    fn square<L: Arithmetic>(&self, axis: usize, node: L) -> L {
        let distance = scale((node - self.at[axis]) << (23 - (self.reciprocal & 31)) as u32, self.reciprocal >> 5);
        mul(distance, distance)
    }

    #[inline(always)]
    fn change<L: Arithmetic>(&self, square: L) -> L {
        let depth = (-square + ONE).at_least(0);
        scale(mul(depth, depth), self.by)
    }

    /// Adds it to the corners of some cells of one row, which are 2^`bits` steps wide and have these north-west nodes.
    #[inline(always)]
    fn add_to_cells<L: Arithmetic>(&self, (west, north): (L, i32), bits: u32, corners: &mut [L; 4]) {
        let down = [self.square(1, north), self.square(1, north + (1 << bits))];
        if down[0].min(down[1]) >= ONE {
            return;
        }
        let across = [self.square(0, west), self.square(0, west + (1 << bits))];
        for (index, corner) in corners.iter_mut().enumerate() {
            *corner = *corner + self.change(across[index & 1] + down[index >> 1]);
        }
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
    Listed(Arc<[Dab]>),
    /// Row after row.
    Summed(Arc<[i32; NODES]>),
}

impl Tile {
    fn add(&mut self, square: Square, dab: Dab) {
        match self {
            Self::Summed(sums) => dab.bake(square, Arc::make_mut(sums)),
            Self::Listed(dabs) if dabs.len() < MOST_LISTED => *dabs = dabs.iter().copied().chain([dab]).collect(),
            Self::Listed(dabs) => {
                let mut sums = [0; NODES];
                dabs.iter().chain([&dab]).for_each(|dab| dab.bake(square, &mut sums));
                *self = Self::Summed(sums.into());
            }
        }
    }

    /// Its change at some positions of a row that crosses it. It is 0 at those that lie beyond its sides.
    #[inline(always)]
    fn change<L: Lane>(&self, square: Square, x: L, y: i32) -> L {
        let (bits, zero, own) = (square.cell_bits(), x.splat(0), x.within(square.corner[0], square.far_corner()[0]));
        let mut corners = [zero; 4];
        match self {
            Self::Summed(sums) => {
                let (column, row) = ((own - square.corner[0]) >> bits, (y - square.corner[1]) >> bits);
                for (corner, offset) in corners.iter_mut().zip([0, 1, DIG_TILE_NODES, DIG_TILE_NODES + 1]) {
                    *corner = column.look_up(&sums[(row * DIG_TILE_NODES + offset) as usize..], 1 << DIG_TILE_BITS);
                }
            }
            Self::Listed(dabs) => {
                for dab in dabs.iter() {
                    dab.add_to_cells((own >> bits << bits, y >> bits << bits), bits, &mut corners);
                }
            }
        }
        let (across, down) = ((own & ((1 << bits) - 1)) << (24 - bits), (y & ((1 << bits) - 1)) << (24 - bits));
        let north = corners[0] + mul(corners[1] - corners[0], across);
        let south = corners[2] + mul(corners[3] - corners[2], across);
        x.if_less(own, zero, own.if_less(x, zero, north + scale(south - north, down)))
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
    tile: Option<Tile>,
    /// The wrapped sums of the hashes of the digs in that tile, and in every tile from here down.
    own_hash: u64,
    hash: u64,
}

impl Node {
    /// Adds a dig to the tiles of some size that a rectangle meets, and gives what that adds to the hash.
    fn add(&mut self, square: Square, (dab, hash): (Dab, u64), bits: u32, corners: [[i32; 2]; 2]) -> u64 {
        let mut added = 0_u64;
        if square.bits == bits {
            self.tile.get_or_insert_with(|| Tile::Listed(Arc::default())).add(square, dab);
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

    /// Lists the tiles from here down that hold any of some positions of a row, which run from west to east.
    fn gather_at<'a>(&'a self, square: Square, xs: &[i32], y: i32, tiles: &mut Vec<(Square, &'a Tile)>) {
        let mut next = Some((self, square, xs));
        while let Some((node, square, xs)) = next {
            if let Some(tile) = &node.tile {
                tiles.push((square, tile));
            }
            let middle = square.quarter(3).corner;
            let quarter = |east: usize| {
                let index = 2 * usize::from(y >= middle[1]) + east;
                Some((&**node.quarters[index].as_ref()?, square.quarter(index)))
            };
            let (first, last) = (usize::from(xs[0] >= middle[0]), usize::from(xs[xs.len() - 1] >= middle[0]));
            let (west, east) = xs.split_at(if first == last { 0 } else { xs.partition_point(|x| *x < middle[0]) });
            if let Some((node, square)) = quarter(0).filter(|_| first != last) {
                node.gather_at(square, west, y, tiles);
            }
            next = quarter(last).map(|(node, square)| (node, square, east));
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
        tiles.extend(self.tile.as_ref().map(|tile| (square, tile)));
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
        let (mut change, mut tiles) = (x.splat(0), Vec::new());
        if let Some(root) = &self.0 {
            tiles.reserve(2 * x.samples().len());
            root.gather_at(Square::WORLD, x.samples(), y, &mut tiles);
        }
        for (square, tile) in tiles {
            change = change + tile.change(square, x, y);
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
