// Finds the first of each basin's lowest passes. A pass's key is its first cell, and then its direction in two bits.

@group(0) @binding(2) var<storage, read> heights: array<i32>;
@group(0) @binding(3) var<storage, read> basins: array<u32>;
@group(0) @binding(4) var<storage, read> pass_heights: array<i32>;
@group(0) @binding(5) var<storage, read_write> pass_keys: array<atomic<u32>>;

fn visit(cell: u32, at: vec2u) -> u32 {
    let basin = basins[cell];
    if basin == 0u || heights[cell] > pass_heights[basin] {
        return 0u;
    }
    for (var direction = 0u; direction < 8u; direction++) {
        let other = neighbour(cell, direction);
        if basins[other] != basin && heights[other] <= pass_heights[basin] {
            atomicMin(&pass_keys[basin], (min(cell, other) << 2) | (direction & 3u));
        }
    }
    return 0u;
}
