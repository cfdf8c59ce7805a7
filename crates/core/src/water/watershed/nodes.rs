//! Writes the hydrology buffer that samples read.

use super::{
    course::Course,
    lakes::Lakes,
    land::NodeTerrain,
    node_grid::{MARGIN, METRE, NodeGrid, ease, ramp, share, wobble},
    rivers::source_flow,
    settings::WaterSettings,
};
use crate::{
    math::fixed::height_mm,
    water::{
        drainage::routes::Routes,
        sampling::{
            channel::{BANK_REACH, FRAY, Reach},
            hydrology::{CELL, DRY, HEADER_WORDS, NODE_WORDS, Node, RECORD_ALIGN, SEGMENT_WORDS, Segment},
        },
    },
};

/// A segment shapes some sample of a cell if its edge is this near the node: its banks, the fraying
/// of its edge, and half of the cell's diagonal with room for rounding.
const SHAPING_REACH: i32 = BANK_REACH + FRAY + 12 * METRE;
/// A river is seen and felt this far from its edge, and this much farther for each step of its half width.
const SIGHT: i32 = 34 * METRE;
const SIGHT_BY_WIDTH: i32 = 7;
/// Ground this far above the water is none the wetter for it.
const WET_HEIGHT: i32 = height_mm(24_000);

/// The `flow` layer's value for some cells' rain: 12.75 for each doubling, so 255 is 2²⁰.
fn flow_byte(flow: u32) -> u8 {
    let doublings = flow.max(1).ilog2();
    let sixteenths = 16 * doublings + ((flow << 4 >> doublings) & 15);
    (sixteenths * 51 / 64).min(255) as u8
}

/// A segment of a river, with what the nodes near it take from it.
struct RiverSegment {
    segment: Segment,
    flow: u32,
    /// Far from a river, every third of its segments is enough. Each river counts its own, so that
    /// an edit to one leaves the banks of the others as they were.
    is_seen_from_afar: bool,
}

fn river_segments(river: &Course) -> impl Iterator<Item = RiverSegment> {
    let segments = river.segments().zip(&river.points).enumerate();
    segments.map(|(index, (segment, from))| RiverSegment {
        segment,
        flow: from.flow as u32,
        is_seen_from_afar: index % 3 == 0,
    })
}

/// The rivers in sight of one node.
#[derive(Clone, Debug)]
struct Sighting {
    /// The segment whose edge is nearest, by its index.
    nearest: (usize, Reach),
    /// The greatest wetness and flow that any gives it.
    wetness: i32,
    flow: u32,
    /// The segments that shape its cell, in order.
    shaping: Vec<usize>,
}

/// For each cell the place of its sighting in the list, counted from 1, and that list.
fn sightings(grid: &NodeGrid, heights: &[i32], segments: &[RiverSegment]) -> (Vec<u32>, Vec<Sighting>) {
    let (mut places, mut sightings) = (vec![0_u32; heights.len()], Vec::<Sighting>::new());
    for (index, RiverSegment { segment, flow, is_seen_from_afar }) in segments.iter().enumerate() {
        let sight = if *is_seen_from_afar { SIGHT + SIGHT_BY_WIDTH * segment.half_width } else { SHAPING_REACH };
        let middle = [
            segment.x + share(segment.east, segment.length, 2 << 14),
            segment.y + share(segment.south, segment.length, 2 << 14),
        ];
        let cells = (sight + segment.half_width + segment.length / 2 + CELL / 2) / CELL;
        for (cell, _) in grid.shape.around(grid.nearest(middle), cells) {
            let reach = Reach::of(segment, grid.position(cell), 0);
            if reach.edge >= sight {
                continue;
            } else if places[cell] == 0 {
                sightings.push(Sighting { nearest: (index, reach), wetness: 0, flow: 0, shaping: Vec::new() });
                places[cell] = sightings.len() as u32;
            }
            let sighting = &mut sightings[places[cell] as usize - 1];
            if reach.edge < sighting.nearest.1.edge {
                sighting.nearest = (index, reach);
            }
            if reach.edge < SHAPING_REACH {
                sighting.shaping.push(index);
            }
            if reach.edge < CELL * 3 / 4 && segment.hold > 0 {
                sighting.flow = sighting.flow.max(*flow);
            }
            if *is_seen_from_afar && segment.hold > 0 {
                let wetness =
                    ease(reach.edge, sight, -sight / 4) * ramp(heights[cell] - reach.level, WET_HEIGHT, 0) / 256;
                sighting.wetness = sighting.wetness.max(wetness);
            }
        }
    }
    (places, sightings)
}

/// Whether each cell is within one of a cell for which `is_set` holds.
fn grown(side: usize, is_set: impl Iterator<Item = bool>) -> Vec<bool> {
    let mut cells: Vec<bool> = is_set.collect();
    for stride in [1, side] {
        let old = cells.clone();
        cells[stride..].iter_mut().zip(&old).for_each(|(cell, before)| *cell |= before);
        cells.iter_mut().zip(&old[stride..]).for_each(|(cell, after)| *cell |= after);
    }
    cells
}

/// `unedited` has the heights to which the edits will be applied, which without any are those of `land`.
pub(super) fn table(
    settings: &WaterSettings,
    routes: &Routes,
    (land, unedited): (&NodeTerrain, &[i32]),
    lakes: &Lakes,
    rivers: &[Course],
) -> Vec<i32> {
    let (grid, side, most_flow) = (&settings.grid, settings.grid.shape.width, source_flow(settings.rivers));
    let segments: Vec<RiverSegment> = rivers.iter().flat_map(river_segments).collect();
    let (places, sightings) = sightings(grid, &land.heights, &segments);
    let changed = (land.original.iter().zip(unedited).zip(&land.heights).zip(&land.burial)).map(
        |(((original, height), edited), burial)| (*original.max(edited) >= 0) | (original != height) | (*burial > 0),
    );
    let is_touched = grown(side, changed);

    let segments_start = HEADER_WORDS + NODE_WORDS * grid.shape.cells();
    let mut rest: Vec<i32> =
        segments.iter().flat_map(|each| bytemuck::cast::<_, [i32; SEGMENT_WORDS]>(each.segment)).collect();
    let mut table = Vec::with_capacity(segments_start + 4 * rest.len());
    table.extend([side as i32, grid.corner[0], grid.corner[1]]);
    table.extend(land.original.iter().flat_map(|height| Node::untouched(*height).pack()));
    for cell in (2 * side..grid.shape.cells() - 2 * side).filter(|cell| is_touched[*cell] || places[*cell] != 0) {
        let [column, row] = grid.shape.place(cell);
        let (original, from_border) = (land.original[cell], grid.cells_from_border(cell));
        let mut node = Node::untouched(original);
        if from_border < 2 {
            continue;
        }
        let (height, lake) = (land.heights[cell], lakes.level_near(cell));
        let sighting = places[cell].checked_sub(1).map(|place| &sightings[place as usize]);
        // A river has left its line of cells, so its flow comes from its own points.
        let runoff = if routes.is_outlet(cell) { 0 } else { routes.flow[cell].min(most_flow) };
        node.flow = flow_byte(runoff.max(sighting.map_or(0, |sighting| sighting.flow)));
        let mut burial = i32::from(land.burial[cell]);
        let mut wetness = (i32::from(flow_byte(runoff)) - 48).clamp(0, 96).max(land.wetness[cell].into());
        node.record = DRY;
        if let Some(level) = lake {
            wetness = wetness.max(i32::from(lakes.shore[cell]) * ramp(height - level, WET_HEIGHT, 0) / 320);
        }
        if let Some(Sighting { nearest: (_, reach), wetness: by_river, .. }) = sighting {
            burial = burial.max(ramp(reach.edge, 2 * CELL, 0) * 3 / 4);
            wetness = wetness.max(*by_river);
        }
        if lake.is_some() || sighting.is_some() {
            let listed = sighting.map_or(&[][..], |sighting| match &sighting.shaping[..] {
                [] => std::slice::from_ref(&sighting.nearest.0),
                shaping => shaping,
            });
            let start = (segments_start + rest.len()).next_multiple_of(RECORD_ALIGN);
            rest.resize(start - segments_start, 0);
            node.record = (start / RECORD_ALIGN) as i32;
            rest.extend([lake.unwrap_or(0), listed.len() as i32]);
            rest.extend(listed.iter().map(|index| (segments_start + index * SEGMENT_WORDS) as i32));
        }
        if wetness > 0 && node.record != DRY {
            let at = [column, row].map(|index| index * CELL);
            wetness = wetness * (230 + wobble(settings.salt ^ 9, 13, at) * 3 / 2).max(0) / 256;
        }
        let fade =
            |value: i32| if from_border >= MARGIN { value } else { share(value, ramp(from_border, 3, MARGIN), 256) };
        node.change = fade(unedited[cell] - original);
        node.height = original + node.change;
        (node.burial, node.wetness, node.shore) = (fade(burial) as u8, fade(wetness.min(255)) as u8, lakes.shore[cell]);
        table[HEADER_WORDS + NODE_WORDS * cell..][..NODE_WORDS].copy_from_slice(&node.pack());
    }
    table.append(&mut rest);
    table
}
