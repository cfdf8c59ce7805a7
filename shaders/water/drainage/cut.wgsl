// Cuts each stream towards its graded profile.

@group(0) @binding(2) var<uniform> powers: Powers;
@group(0) @binding(3) var<storage, read> heights: array<i32>;
@group(0) @binding(4) var<storage, read> floors: array<i32>;
@group(0) @binding(5) var<storage, read> flow: array<u32>;
@group(0) @binding(6) var<storage, read> graded: array<i32>;
@group(0) @binding(7) var<storage, read_write> next_heights: array<i32>;

fn visit(cell: u32, at: vec2u) -> u32 {
    let height = heights[cell];
    let index = power_index(flow[cell]);
    let cut = min(power_in(powers[index >> 1], index).y, ((height - graded[cell]) * 5) >> 4);
    next_heights[cell] = select(height, max(floors[cell], height - cut), height > floors[cell]);
    return 0u;
}
