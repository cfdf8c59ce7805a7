//! Which rivers each node can see, and which of their segments shape its cell.

use super::{
    course::Course,
    node_grid::{METRE, NodeGrid, ease, ramp, share},
};
use crate::{
    math::fixed::height_mm,
    water::sampling::{
        channel::{BANK_REACH, FRAY, Reach},
        hydrology::Segment,
    },
};

/// A segment shapes some sample of a cell if its edge is this near the node: its banks and the fraying
/// of its edge. Three quarters of a cell are added, for half of its diagonal with room for rounding.
const SHAPING_REACH: i32 = BANK_REACH + FRAY;
/// A river is seen and felt this far from its edge, or farther between wide cells, and this much farther for each step of its half width.
const SIGHT: i32 = 34 * METRE;
const SIGHT_BY_WIDTH: i32 = 7;
/// Ground this far above the water is none the wetter for it.
pub(super) const WET_HEIGHT: i32 = height_mm(24_000);

/// The rivers in sight of one node.
#[derive(Clone, Copy, Debug)]
pub(super) struct Sighting {
    /// The index of the segment whose edge is nearest, and the distance to that edge.
    pub nearest: u32,
    pub edge: i32,
    /// The greatest wetness and flow that any gives it.
    pub wetness: i32,
    pub flow: u32,
    /// How many segments shape its cell, and the link of the last.
    pub shaping_count: u32,
    last_link: u32,
}

pub(super) struct Sightings {
    /// For each cell, the place of its sighting counted from 1, or 0.
    places: Vec<u32>,
    all: Vec<Sighting>,
    /// A segment that shapes a cell, and the link of the one before it there.
    links: Vec<[u32; 2]>,
}

impl Sightings {
    /// Segments are numbered through all of the rivers, in order.
    pub fn new(grid: &NodeGrid, heights: &[i32], rivers: &[Course]) -> Self {
        let mut sightings = Self { places: vec![0; heights.len()], all: Vec::new(), links: Vec::new() };
        let segments = rivers.iter().flat_map(|river| river.segments().zip(&river.points).enumerate());
        for (index, (own_index, (segment, from))) in (0..).zip(segments) {
            // Far from a river, every third of its segments is enough. Each river counts its own, so that
            // an edit to one leaves the banks of the others as they were.
            sightings.add(grid, heights, (index, &segment), from.flow as u32, own_index % 3 == 0);
        }
        sightings
    }

    fn add(
        &mut self,
        grid: &NodeGrid,
        heights: &[i32],
        (index, segment): (u32, &Segment),
        flow: u32,
        is_seen_from_afar: bool,
    ) {
        let width = grid.cell.steps();
        let (shaping, afar) = (SHAPING_REACH + width * 3 / 4, SIGHT.max(grid.cell.per_cell(SIGHT)));
        let sight = if is_seen_from_afar { afar + SIGHT_BY_WIDTH * segment.half_width } else { shaping };
        let middle = [
            segment.x + share(segment.east, segment.length, 2 << 14),
            segment.y + share(segment.south, segment.length, 2 << 14),
        ];
        let (cells, side) =
            ((sight + segment.half_width + segment.length / 2 + width / 2) / width, grid.shape.width as i32);
        let [columns, rows] =
            grid.nearest(middle).map(|centre| (centre - cells).max(0)..(centre + cells + 1).min(side));
        for row in rows {
            for column in columns.clone() {
                let reach = Reach::of(segment, [grid.corner[0] + column * width, grid.corner[1] + row * width], 0);
                if reach.edge >= sight {
                    continue;
                }
                let cell = (row * side + column) as usize;
                if self.places[cell] == 0 {
                    let first = Sighting {
                        nearest: index,
                        edge: reach.edge,
                        wetness: 0,
                        flow: 0,
                        shaping_count: 0,
                        last_link: 0,
                    };
                    self.all.push(first);
                    self.places[cell] = self.all.len() as u32;
                }
                let sighting = &mut self.all[self.places[cell] as usize - 1];
                if reach.edge < sighting.edge {
                    (sighting.nearest, sighting.edge) = (index, reach.edge);
                }
                if reach.edge < shaping {
                    self.links.push([index, sighting.last_link]);
                    (sighting.shaping_count, sighting.last_link) =
                        (sighting.shaping_count + 1, self.links.len() as u32 - 1);
                }
                if reach.edge < width * 3 / 4 && segment.hold > 0 {
                    sighting.flow = sighting.flow.max(flow);
                }
                if is_seen_from_afar && segment.hold > 0 {
                    // This bounds the wetness, and is far less work than the rest of it.
                    let lowness = ramp(heights[cell] - reach.level, WET_HEIGHT, 0);
                    if lowness > sighting.wetness {
                        sighting.wetness = sighting.wetness.max(ease(reach.edge, sight, -sight / 4) * lowness / 256);
                    }
                }
            }
        }
    }

    pub fn of(&self, cell: usize) -> Option<&Sighting> {
        self.places[cell].checked_sub(1).map(|place| &self.all[place as usize])
    }

    /// How many entries all of the cells' lists have together.
    pub fn link_count(&self) -> usize {
        self.links.len() + self.all.len()
    }

    /// The indices of the segments that shape a cell, the last first. If none does, the nearest stands for them.
    pub fn shaping(&self, sighting: &Sighting) -> impl Iterator<Item = u32> {
        let mut link = sighting.last_link;
        let linked = (0..sighting.shaping_count).map(move |_| {
            let [index, before] = self.links[link as usize];
            link = before;
            index
        });
        linked.chain((sighting.shaping_count == 0).then_some(sighting.nearest))
    }
}
