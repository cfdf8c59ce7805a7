//! Writes the hydrology buffer that samples read.

use super::{
    course::Course,
    lakes::Lakes,
    land::NodeTerrain,
    node_grid::{MARGIN, between, ramp, share, wobble},
    rivers::source_flow,
    settings::WaterSettings,
    sightings::{Sighting, Sightings, WET_HEIGHT},
};
use crate::water::{
    drainage::routes::Routes,
    sampling::hydrology::{DRY, HEADER_WORDS, NODE_WORDS, Node, RECORD_ALIGN, SEGMENT_WORDS},
};

/// The `flow` layer's value for some standard cells' rain: 12.75 for each doubling, so 255 is 2²⁰.
fn flow_byte(flow: u32) -> u8 {
    let doublings = flow.max(1).ilog2();
    let sixteenths = 16 * doublings + ((flow << 4 >> doublings) & 15);
    (sixteenths * 51 / 64).min(255) as u8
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
    let (grid, side, most_flow) = (&settings.grid, settings.grid.shape.width, source_flow(settings));
    let (cell_size, height_shift) = (grid.cell, settings.height_shift());
    let sightings = Sightings::new(grid, &land.heights, rivers);
    let changed = (land.original.iter().zip(unedited).zip(&land.heights).zip(&land.burial)).map(
        |(((original, height), edited), burial)| (*original.max(edited) >= 0) | (original != height) | (*burial > 0),
    );
    let is_touched = grown(side, changed);

    let segments_start = HEADER_WORDS + NODE_WORDS * grid.shape.cells();
    let segment_count: usize = rivers.iter().map(|river| river.points.len() - 1).sum();
    // Room that is never written costs nothing, and growing would copy it all.
    let mut table = Vec::with_capacity(segments_start + SEGMENT_WORDS * segment_count + 3 * sightings.link_count());
    table.extend([side as i32, grid.corner[0], grid.corner[1], cell_size.0 as i32, height_shift as i32]);
    table.extend(land.original.iter().flat_map(|height| Node::untouched(*height).pack(height_shift)));
    table.extend(rivers.iter().flat_map(Course::segments).flat_map(bytemuck::cast::<_, [i32; SEGMENT_WORDS]>));
    for cell in
        (2 * side..grid.shape.cells() - 2 * side).filter(|cell| is_touched[*cell] || sightings.of(*cell).is_some())
    {
        // The flow and the noise are those of the node's image in the sector, so that both sides of a seam agree.
        let folded = settings.folded(cell);
        let (original, from_border) = (land.original[cell], grid.cells_from_border(cell));
        let mut node = Node::untouched(original);
        if from_border < 2 {
            continue;
        }
        let (height, lake) = (land.heights[cell], lakes.level_near(cell));
        let sighting = sightings.of(cell);
        // A river has left its line of cells, so its flow comes from its own points.
        let runoff = if routes.is_outlet(cell) {
            0
        } else {
            cell_size.in_standard(routes.flow[grid.node_at(folded)].min(most_flow).into()) as u32
        };
        node.flow = flow_byte(runoff.max(sighting.map_or(0, |sighting| sighting.flow)));
        let mut burial = i32::from(land.burial[cell]);
        let mut wetness = (i32::from(flow_byte(runoff)) - 48).clamp(0, 96).max(land.wetness[cell].into());
        node.record = DRY;
        if let Some(level) = lake {
            wetness = wetness.max(i32::from(lakes.shore[cell]) * ramp(height - level, WET_HEIGHT, 0) / 320);
        }
        if let Some(Sighting { edge, wetness: by_river, .. }) = sighting {
            burial = burial.max(ramp(*edge, 2 * cell_size.steps(), 0) * 3 / 4);
            wetness = wetness.max(*by_river);
        }
        if lake.is_some() || sighting.is_some() {
            let start = table.len().next_multiple_of(RECORD_ALIGN);
            table.resize(start, 0);
            node.record = (start / RECORD_ALIGN) as i32;
            table.extend([lake.unwrap_or(0), 0]);
            let listed = sighting.into_iter().flat_map(|sighting| sightings.shaping(sighting));
            table.extend(listed.map(|index| (segments_start + index as usize * SEGMENT_WORDS) as i32));
            table[start + 1] = (table.len() - start - 2) as i32;
            table[start + 2..].reverse();
        }
        if wetness > 0 && node.record != DRY {
            let at = between(grid.corner, folded);
            wetness = wetness * (230 + wobble(settings.salt ^ 9, 13, at) * 3 / 2).max(0) / 256;
        }
        let fade =
            |value: i32| if from_border >= MARGIN { value } else { share(value, ramp(from_border, 3, MARGIN), 256) };
        node.change = fade(unedited[cell] - original);
        node.height = original + node.change;
        (node.burial, node.wetness, node.shore) = (fade(burial) as u8, fade(wetness.min(255)) as u8, lakes.shore[cell]);
        table[HEADER_WORDS + NODE_WORDS * cell..][..NODE_WORDS].copy_from_slice(&node.pack(height_shift));
    }
    table.shrink_to_fit();
    table
}
