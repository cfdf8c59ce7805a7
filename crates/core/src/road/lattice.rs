//! The nodes that one search can use. Column 0 of row 0 is the road's start, and a later column of that row its end.

use super::survey::{Survey, Surveyor};
use crate::{
    water::watershed::node_grid::{between, length},
    world::units::Position,
};

/// A column and a row.
pub(super) type Node = [i32; 2];
/// The nodes from the start to the end.
pub(super) type Way = Vec<(Node, Survey)>;

/// The position of a node, where the end is `steps` columns from the start.
fn place([from, to]: [[i32; 2]; 2], steps: i32, [column, row]: Node) -> [i32; 2] {
    let ([east, south], [column, row]) = (between(from, to).map(i64::from), [column, row].map(i64::from));
    let way = [east * column - south * row, south * column + east * row];
    let limit = i64::from(Position::LIMIT) + i64::from(Position::ISLAND_STEPS);
    [0, 1].map(|axis| (i64::from(from[axis]) + way[axis].div_euclid(steps.into())).clamp(-limit, limit) as i32)
}

pub(super) struct Lattice {
    /// The end's column.
    pub steps: i32,
    /// In position steps.
    pub spacing: i32,
    /// Row after row.
    pub nodes: Vec<(Node, Survey)>,
    first_row: i32,
    /// For each row: its first column, and the index of the node in that column and each later one, or `u32::MAX`.
    rows: Vec<(i32, Vec<u32>)>,
}

impl Lattice {
    /// All the nodes within `room` of the line between the ends.
    pub fn whole(surveyor: &Surveyor<'_>, ends: [[i32; 2]; 2], steps: i32, room: i32) -> Self {
        Self::of_runs(surveyor, ends, steps, (-room..=room).map(|row| (row, [-room, steps + room])).collect())
    }

    /// The nodes within `room` of a way through a lattice that was half as fine.
    pub fn around(surveyor: &Surveyor<'_>, ends: [[i32; 2]; 2], steps: i32, way: &Way, room: i32) -> Self {
        let square = |&([column, row], _): &(Node, Survey)| {
            (-room..=room).map(move |down| (2 * row + down, [2 * column - room, 2 * column + room]))
        };
        Self::of_runs(surveyor, ends, steps, way.iter().flat_map(square).collect())
    }

    /// Each run is a row, with its first and last column.
    fn of_runs(surveyor: &Surveyor<'_>, ends: [[i32; 2]; 2], steps: i32, mut runs: Vec<(i32, [i32; 2])>) -> Self {
        crate::math::sorting::sort_by_rank(&mut runs, |(row, [first, _])| [(*row).into(), (*first).into()]);
        let spacing = length(between(ends[0], ends[1])) / steps;
        let mut lattice = Self { steps, spacing, nodes: Vec::new(), first_row: runs[0].0, rows: Vec::new() };
        for (row, [first, last]) in runs {
            lattice.rows.resize((row - lattice.first_row + 1) as usize, (first, Vec::new()));
            let (start, indices) = lattice.rows.last_mut().expect("it has this row");
            for column in *start + indices.len() as i32..=last {
                indices.push(if column < first { u32::MAX } else { lattice.nodes.len() as u32 });
                if column >= first {
                    let (node, at) = ([column, row], place(ends, steps, [column, row]));
                    let survey = match node {
                        [0, 0] => surveyor.at(at),
                        [_, 0] if column == steps => surveyor.at_end(at),
                        _ => surveyor.at(surveyor.joined(at)),
                    };
                    lattice.nodes.push((node, survey));
                }
            }
        }
        lattice
    }

    /// Keeps later searches off a node.
    pub fn close(&mut self, [column, row]: Node) {
        let (first, indices) = &mut self.rows[(row - self.first_row) as usize];
        indices[(column - *first) as usize] = u32::MAX;
    }

    /// The position steps in some columns and rows.
    pub fn length(&self, way: Node) -> i64 {
        i64::from(length(way.map(|part| part << 8))) * i64::from(self.spacing) / 256
    }

    pub fn index(&self, [column, row]: Node) -> Option<usize> {
        let (first, indices) = self.rows.get((row - self.first_row) as usize)?;
        indices.get((column - first) as usize).filter(|index| **index != u32::MAX).map(|index| *index as usize)
    }
}
