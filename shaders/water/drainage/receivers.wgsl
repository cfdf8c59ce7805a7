// Gives each cell its direction, as crates/core/src/water/drainage/receiver.rs does, and a pointer towards its basin's pit.
// Only the border is an outlet yet, and it points at cell 0. The sea is found with the levels.

@group(0) @binding(2) var<storage, read> heights: array<i32>;
@group(0) @binding(3) var<storage, read_write> directions: array<u32>;
@group(0) @binding(4) var<storage, read_write> pointers: array<u32>;
@group(0) @binding(5) var<storage, read_write> walkers: array<u32>;
@group(0) @binding(6) var<storage, read_write> pass_heights: array<i32>;
@group(0) @binding(7) var<storage, read_write> pass_keys: array<u32>;

fn direction_of(cell: u32, at: vec2u) -> u32 {
    let height = heights[cell];
    var straight = HIGHEST;
    var diagonal = HIGHEST;
    for (var direction = 0u; direction < 8u; direction += 2u) {
        straight = min(straight, heights[neighbour(cell, direction)] * 8 + i32(direction));
        diagonal = min(diagonal, heights[neighbour(cell, direction + 1u)] * 8 + i32(direction + 1u));
    }
    let straight_score = min(max(height - (straight >> 3), 0), GREATEST_DROP) * (chance(at, job.salt) + DIAGONAL_WEIGHT);
    let diagonal_score = min(max(height - (diagonal >> 3), 0), GREATEST_DROP) * DIAGONAL_WEIGHT;
    if max(straight_score, diagonal_score) > 0 {
        return u32(select(straight, diagonal, straight_score < diagonal_score) & 7);
    }
    var level = PIT;
    level = select(level, 7u, heights[neighbour(cell, 7u)] == height);
    level = select(level, 5u, heights[neighbour(cell, 5u)] == height);
    level = select(level, 6u, heights[neighbour(cell, 6u)] == height);
    return select(level, 4u, heights[neighbour(cell, 4u)] == height);
}

fn visit(cell: u32, at: vec2u) -> u32 {
    var direction = OUTLET;
    var pointer = 0u;
    if !is_border(at) {
        direction = direction_of(cell, at);
        pointer = select(neighbour(cell, direction), cell, direction == PIT);
    }
    directions[cell] = direction;
    pointers[cell] = pointer;
    walkers[cell] = NONE;
    pass_heights[cell] = HIGHEST;
    pass_keys[cell] = NONE;
    return 0u;
}
