// Starts the scan for the greatest height on each cell's way down, as the least of the negated heights.

@group(0) @binding(2) var<storage, read> heights: array<i32>;
@group(0) @binding(3) var<storage, read> directions: array<u32>;
@group(0) @binding(4) var<storage, read_write> pointers: array<u32>;
@group(0) @binding(5) var<storage, read_write> values: array<i32>;
@group(0) @binding(6) var<storage, read_write> rises: array<i32>;

fn visit(cell: u32, at: vec2u) -> u32 {
    pointers[cell] = select(neighbour(cell, directions[cell]), NONE, directions[cell] == OUTLET);
    values[cell] = -heights[cell];
    rises[cell] = 0;
    return 0u;
}
