// Lowers each cell that stands too steeply above a neighbour that has been cut.

@group(0) @binding(2) var<storage, read> heights: array<i32>;
@group(0) @binding(3) var<storage, read> original: array<i32>;
@group(0) @binding(4) var<storage, read> floors: array<i32>;
@group(0) @binding(5) var<storage, read_write> next_heights: array<i32>;

fn visit(cell: u32, at: vec2u) -> u32 {
    var highest = heights[cell];
    if highest > floors[cell] && !is_border(at) {
        let rise = chance(at, ~job.salt) * job.rise_by_chance + job.rise;
        for (var direction = 0u; direction < 8u; direction++) {
            let other = neighbour(cell, direction);
            highest = min(highest, heights[other] + max(original[cell] - original[other], 0) + towards(direction, rise));
        }
        highest = max(highest, floors[cell]);
    }
    next_heights[cell] = highest;
    return 0u;
}
