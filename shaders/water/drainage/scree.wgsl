// Moves rock from slopes that are steeper than it can rest on to their feet.

@group(0) @binding(2) var<storage, read> heights: array<i32>;
@group(0) @binding(3) var<storage, read_write> next_heights: array<i32>;

fn visit(cell: u32, at: vec2u) -> u32 {
    var gain = 0;
    if !is_border(at) {
        for (var direction = 0u; direction < 8u; direction++) {
            let rise = heights[neighbour(cell, direction)] - heights[cell];
            let repose = towards(direction, job.rise);
            gain += rise - min(max(rise, -repose), repose);
        }
    }
    next_heights[cell] = heights[cell] + select(gain >> 4, gain >> 7, gain < 0);
    return 0u;
}
