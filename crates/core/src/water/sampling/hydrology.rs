//! The layout of a world's hydrology buffer: one array of 32-bit words, which shaders read as it is.
//!
//! | Part | Words |
//! |---|---|
//! | Header | The nodes a side; the x and y of the first node; and, as powers of two, the position steps from node to node and the height steps to which their heights are kept. A world without a table has 0 nodes |
//! | Nodes | Three for each, row after row: see [`Node`] |
//! | Segments | The fields of each [`Segment`] |
//! | Records | A lake's level or 0, a count, and where each of that many segments starts |

/// A standard cell, the presets' own, is 2^this position steps wide: 16 m.
pub(crate) const CELL_SHIFT: u32 = 11;
pub const CELL: i32 = 1 << CELL_SHIFT;
pub const HEADER_WORDS: usize = 5;
pub const NODE_WORDS: usize = 3;

/// Records start on multiples of this many words, so that a node's 23 bits reach any table that a GPU can bind.
pub const RECORD_ALIGN: usize = 4;

/// In place of a record: the generator's ground stands around this node as it is.
pub const UNTOUCHED: i32 = 0;
/// In place of a record: no river or lake is near.
pub const DRY: i32 = 1;

/// What the table holds for one place of its grid.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Node {
    /// The eroded height. It is kept to 24 bits.
    pub height: i32,
    /// The eroded height less the generator's. It is kept to 1/64 m, and within 512 m.
    pub change: i32,
    /// How far sediment hides the generator's fine detail, from 0 to 255.
    pub burial: u8,
    /// What nearby water adds to the moisture.
    pub wetness: u8,
    /// 255 in a lake, and [`SHORE_PER_CELL`] less for each cell away from one.
    pub shore: u8,
    /// The value of the `flow` layer.
    pub flow: u8,
    /// Where the record of the water around it starts, divided by [`RECORD_ALIGN`], or [`UNTOUCHED`] or [`DRY`].
    pub record: i32,
}

pub const SHORE_PER_CELL: i32 = 48;

impl Node {
    pub fn untouched(height: i32) -> Self {
        Self { height, change: 0, burial: 0, wetness: 0, shore: 0, flow: 0, record: UNTOUCHED }
    }

    /// The height and the burial of a cell's node in a table.
    pub fn ground_in(table: &[i32], cell: usize) -> (i32, u8) {
        let word = table[HEADER_WORDS + NODE_WORDS * cell];
        ((word >> 8) << table[4], word as u8)
    }

    /// Whether a river or a lake is in sight of a cell's node in a table.
    pub fn is_by_water(table: &[i32], cell: usize) -> bool {
        table[HEADER_WORDS + NODE_WORDS * cell + 2] >> 8 > DRY
    }

    pub fn pack(self, height_shift: u32) -> [i32; NODE_WORDS] {
        let change = ((self.change + 32) >> 6).clamp(i16::MIN.into(), i16::MAX.into());
        [
            (self.height >> height_shift) << 8 | i32::from(self.burial),
            change << 16 | i32::from(self.wetness) << 8 | i32::from(self.shore),
            self.record << 8 | i32::from(self.flow),
        ]
    }
}

/// A few metres of a river's centre line.
#[repr(C)]
#[derive(Clone, Copy, Debug, bytemuck::Pod, bytemuck::Zeroable)]
pub struct Segment {
    /// Its upstream end, in position steps.
    pub x: i32,
    pub y: i32,
    /// The unit vector downstream, in Q14.
    pub east: i32,
    pub south: i32,
    /// In position steps.
    pub length: i32,
    /// The water's height at the upstream end, and what it loses in 256 position steps.
    pub level: i32,
    pub fall: i32,
    /// The same for the line that its banks follow. That has no falls, and is never below the water.
    pub bank: i32,
    pub bank_fall: i32,
    /// In position steps at the upstream end, and what it gains in 4,096 of them.
    pub half_width: i32,
    pub widening: i32,
    /// The steepest fall here or close by, in 256ths.
    pub steepness: i32,
    /// 256 where the banks are held above the water, and 0 where it has met a lake or the sea.
    pub hold: i32,
}

pub(crate) const SEGMENT_WORDS: usize = size_of::<Segment>() / 4;

/// The table of a world that has no rivers and no erosion.
pub(crate) const NO_HYDROLOGY: [i32; HEADER_WORDS] = [0; HEADER_WORDS];
