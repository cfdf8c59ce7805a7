// Reverses the path from each joined basin's pass down to its pit. A walker is the next cell of that
// path, and below it in three bits the direction that the cell is to get.
//
// This kernel writes the directions that it reads. A path lies within its own basin, so no two
// threads touch one cell.

@group(0) @binding(2) var<storage, read> basins: array<u32>;
@group(0) @binding(3) var<storage, read_write> directions: array<u32>;
@group(0) @binding(4) var<storage, read_write> walkers: array<u32>;
@group(0) @binding(5) var<storage, read_write> pass_heights: array<i32>;
@group(0) @binding(6) var<storage, read_write> pass_keys: array<u32>;

// A longer path is finished in later rounds. Drivers stop a thread that loops for too long.
const MOST_STEPS: u32 = 4096;

fn visit(cell: u32, at: vec2u) -> u32 {
    if basins[cell] == cell {
        pass_heights[cell] = HIGHEST;
        pass_keys[cell] = NONE;
    }
    var walker = walkers[cell];
    if walker == NONE {
        return 0u;
    }
    for (var steps = 0u; steps < MOST_STEPS && walker != NONE; steps++) {
        let old = directions[walker >> 3];
        directions[walker >> 3] = walker & 7u;
        walker = select((neighbour(walker >> 3, old) << 3) | (old ^ 4u), NONE, old >= OUTLET);
    }
    walkers[cell] = walker;
    return select(STILL_WALKING, JOINED, walker == NONE);
}
