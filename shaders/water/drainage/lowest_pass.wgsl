// Finds the height of each basin's lowest pass, and keeps it at the basin's pit.

@group(0) @binding(2) var<storage, read> heights: array<i32>;
@group(0) @binding(3) var<storage, read> basins: array<u32>;
@group(0) @binding(4) var<storage, read_write> pass_heights: array<atomic<i32>>;

fn visit(cell: u32, at: vec2u) -> u32 {
    let basin = basins[cell];
    if basin == 0u {
        return 0u;
    }
    var lowest = HIGHEST;
    for (var direction = 0u; direction < 8u; direction++) {
        let other = neighbour(cell, direction);
        if basins[other] != basin {
            lowest = min(lowest, heights[other]);
        }
    }
    if lowest != HIGHEST {
        atomicMin(&pass_heights[basin], max(lowest, heights[cell]));
    }
    return 0u;
}
