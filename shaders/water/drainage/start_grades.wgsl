// Starts the scan for the graded profile. A cell that cannot be cut is a root.

@group(0) @binding(2) var<uniform> powers: Powers;
@group(0) @binding(3) var<storage, read> heights: array<i32>;
@group(0) @binding(4) var<storage, read> floors: array<i32>;
@group(0) @binding(5) var<storage, read> directions: array<u32>;
@group(0) @binding(6) var<storage, read> flow: array<u32>;
@group(0) @binding(7) var<storage, read_write> pointers: array<u32>;
@group(0) @binding(8) var<storage, read_write> values: array<i32>;
@group(0) @binding(9) var<storage, read_write> rises: array<i32>;

fn visit(cell: u32, at: vec2u) -> u32 {
    let direction = directions[cell];
    let index = power_index(flow[cell]);
    pointers[cell] = select(neighbour(cell, direction), NONE, direction == OUTLET || heights[cell] <= floors[cell]);
    values[cell] = max(heights[cell], floors[cell]);
    rises[cell] = towards(direction, power_in(powers[index >> 1], index).x);
    return 0u;
}
