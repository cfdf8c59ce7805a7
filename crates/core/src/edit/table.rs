//! A world's edit table: one array of 32-bit words, which shaders read as it is.
//!
//! | Part | Words |
//! |---|---|
//! | Header | The side of a bin, as a power of two of position steps; how many pieces apply before the erosion; where the digs start, or 0; and 1 if each copy of a symmetric world's sector has pieces of its own. A world without edits has only these words, and they are 0 |
//! | Bins | Where each bin's list starts, row after row, and then where the last one ends |
//! | Pieces | The fields of each [`Piece`], in the order in which the edits apply |
//! | Lists | For each bin, the numbers of the pieces whose rectangles meet it, in order |
//! | Digs | Only in a table for shaders: see [`DigField::write`] |
//!
//! The square of bins repeats across the world, so edits may lie anywhere in an endless one.

use std::ops::Range;

use super::{
    copies::copy_row,
    digs::DigField,
    piece::{DECK, PATH, Piece},
    shaping::Shaping,
};
use crate::terrain::scale::HeightScale;

/// The table of a world that has no edits.
pub const NO_EDITS: [i32; BINS_START] = [0; BINS_START];
/// The most pieces in a table. Mesa's software drivers end a shader's loops after 65,535 turns.
pub(crate) const MOST_PIECES: usize = 50_000;

pub const BINS_PER_SIDE: i32 = 128;
const BINS: usize = (BINS_PER_SIDE * BINS_PER_SIDE) as usize;
pub const BINS_START: usize = 4;
pub const PIECES_START: usize = BINS_START + BINS + 1;
/// The smallest bins are 128 m wide, so their square covers an island once.
const SMALLEST_BIN: u32 = 14;
/// Bins are made larger until the lists have no more entries than this.
const MOST_ENTRIES: usize = 1 << 20;

#[derive(Clone, Debug)]
pub struct EditTable {
    words: Vec<i32>,
    pieces: Range<usize>,
    /// No edit takes the ground beyond its ends.
    pub scale: HeightScale,
}

fn bin(column: i32, row: i32) -> usize {
    ((row & (BINS_PER_SIDE - 1)) * BINS_PER_SIDE + (column & (BINS_PER_SIDE - 1))) as usize
}

/// The columns and the rows of the bins that a piece meets, each of them once.
fn runs(piece: &Piece, shift: u32) -> [Range<i32>; 2] {
    [0, 1].map(|axis| {
        let first = piece.low[axis] >> shift;
        first..((piece.high[axis] >> shift) + 1).min(first + BINS_PER_SIDE)
    })
}

fn bins(piece: &Piece, shift: u32) -> impl Iterator<Item = usize> {
    let [columns, rows] = runs(piece, shift);
    rows.flat_map(move |row| columns.clone().map(move |column| bin(column, row)))
}

impl EditTable {
    /// The first `early` pieces apply before the erosion.
    pub fn new(pieces: &[Piece], early: usize, scale: HeightScale) -> Self {
        let entries = |shift| pieces.iter().map(|piece| runs(piece, shift)).map(|[x, y]| x.len() * y.len()).sum();
        let shift = (SMALLEST_BIN..30).find(|shift| MOST_ENTRIES >= entries(*shift)).unwrap_or(30);
        let mut words = vec![0; PIECES_START];
        (words[0], words[1]) = (shift as i32, early as i32);
        words.extend_from_slice(bytemuck::cast_slice(pieces));
        let lists_start = words.len();

        // Each bin's word first counts its pieces, then holds its list's end, and moves back to its start as it is filled.
        pieces.iter().flat_map(|piece| bins(piece, shift)).for_each(|bin| words[BINS_START + bin] += 1);
        let mut end = lists_start as i32;
        for word in &mut words[BINS_START..PIECES_START] {
            end += *word;
            *word = end;
        }
        words.resize(end as usize, 0);
        for (index, piece) in pieces.iter().enumerate().rev() {
            for bin in bins(piece, shift) {
                words[BINS_START + bin] -= 1;
                let place = words[BINS_START + bin] as usize;
                words[place] = index as i32;
            }
        }
        Self { words, pieces: PIECES_START..lists_start, scale }
    }

    /// The same, with pieces for each copy of the sector or not. See [`copies`](super::copies).
    pub fn with_copies(mut self, has_copies: bool) -> Self {
        self.words[3] = has_copies.into();
        self
    }

    pub fn has_copies(&self) -> bool {
        self.words[3] != 0
    }

    /// The row at which a copy of the sector reads a row of that.
    #[inline(always)]
    pub fn row(&self, y: i32, copy: u32) -> i32 {
        if self.has_copies() { copy_row(y, copy) } else { y }
    }

    /// The same with some digs after it.
    pub fn with_digs(&self, digs: &DigField) -> Self {
        let mut table = self.clone();
        table.words[2] = table.words.len() as i32;
        digs.write(&mut table.words);
        table
    }

    pub fn words(&self) -> &[i32] {
        &self.words
    }

    pub fn pieces(&self) -> &[Piece] {
        bytemuck::cast_slice(&self.words[self.pieces.clone()])
    }

    /// The pieces, to be given their heights.
    pub fn pieces_mut(&mut self) -> &mut [Piece] {
        bytemuck::cast_slice_mut(&mut self.words[self.pieces.clone()])
    }

    /// The numbers of the pieces that may reach a position, in order.
    pub fn list_at(&self, [x, y]: [i32; 2]) -> &[i32] {
        let bin = BINS_START + bin(x >> self.words[0], y >> self.words[0]);
        &self.words[self.words[bin] as usize..self.words[bin + 1] as usize]
    }

    /// The parts of such a list that apply before the erosion, and after it.
    #[inline(always)]
    pub fn split<'a>(&self, list: &'a [i32]) -> (&'a [i32], &'a [i32]) {
        list.split_at(list.iter().take_while(|index| **index < self.words[1]).count())
    }

    /// The numbers of the pieces that meet a rectangle, in order. It has its north-west and south-east corners.
    pub fn list_within(&self, corners: [[i32; 2]; 2]) -> Vec<i32> {
        (0..).zip(self.pieces()).filter(|(_, piece)| piece.meets(corners)).map(|(index, _)| index).collect()
    }

    /// A hash of those pieces, which covers their places in the order of the edits. It is 0 if there are none.
    pub fn hash_within(&self, corners: [[i32; 2]; 2]) -> u64 {
        // It is asked for very often, so it is a short one.
        let mix =
            |hash: u64, word: &i32| (hash.rotate_left(29) ^ *word as u32 as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let hash = |piece: &Piece| bytemuck::cast_slice(std::slice::from_ref(piece)).iter().fold(0, mix);
        self.pieces().iter().filter(|piece| piece.meets(corners)).map(hash).fold(0, u64::wrapping_add)
    }

    /// The pieces before the one numbered `end` that decide the height at a position, in order, and how many were looked at.
    ///
    /// Those before the erosion count only for each other.
    ///
    /// It searches back to the last edit that sets the height outright. So a point among thousands of roads costs a few.
    pub fn deciding_before(&self, end: usize, at: [i32; 2]) -> (Vec<i32>, usize) {
        let (pieces, (early, late)) = (self.pieces(), self.split(self.list_at(at)));
        let list = if end < self.words[1] as usize { early } else { late };
        let earlier = &list[..list.partition_point(|index| (*index as usize) < end)];
        let (mut deciding, mut overriding_edit, mut looked_at) = (Vec::new(), None, 0);
        for &index in earlier.iter().rev() {
            let piece = &pieces[index as usize];
            if overriding_edit.is_some_and(|edit| edit != piece.edit) {
                break;
            }
            looked_at += 1;
            if piece.meets([at, at]) {
                deciding.push(index);
                if piece.overrides(at) {
                    overriding_edit = Some(piece.edit);
                }
            }
        }
        deciding.reverse();
        (deciding, looked_at)
    }

    /// What the pieces before the one numbered `end` make of a height at a position.
    pub fn height_before(&self, end: usize, at: [i32; 2], height: i32) -> i32 {
        self.apply(&self.deciding_before(end, at).0, at, height)
    }

    /// What all of the edits make of a height at a position.
    pub fn height(&self, at: [i32; 2], height: i32) -> i32 {
        self.apply(self.list_at(at), at, height)
    }

    /// The nearest deck that reaches a position. Of two, it is the later.
    pub(crate) fn deck_near(&self, at @ [x, y]: [i32; 2]) -> Option<Deck> {
        let listed = self.list_at(at).iter().map(|index| &self.pieces()[*index as usize]);
        let decks: Vec<&Piece> = listed.filter(|piece| piece.has(DECK) && piece.meets([at, at])).collect();
        let nearest = decks.chunk_by(|a, b| a.edit == b.edit).rev().filter_map(|pieces| {
            let near = pieces.iter().map(|piece| piece.near(x, y)).reduce(|own, other| pieces[0].nearer(own, other))?;
            let near = Some(pieces[0].whole(near)).filter(|near| pieces[0].depth_at(near.square) > 0)?;
            let reach = if pieces[0].kind == PATH { i64::from(pieces[0].reach) } else { 0 };
            let to_middle = near.offset.map(|part| ((-i64::from(part) * reach) >> 24) as i32);
            Some(Deck { gap: pieces[0].gap(near.square), height: near.height, to_middle })
        });
        nearest.min_by_key(|deck| deck.gap)
    }

    fn apply(&self, list: &[i32], [x, y]: [i32; 2], height: i32) -> i32 {
        Shaping::of(self, list, x, y, height, false).map_or(height, |shaping| shaping.height)
    }
}

/// A pad or a path, as it is seen from a position. Lengths are position steps.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Deck {
    /// The distance to its edge, or 0 on it.
    pub gap: i32,
    pub height: i32,
    /// The way to a path's middle line. It is 0 for a pad.
    pub to_middle: [i32; 2],
}
