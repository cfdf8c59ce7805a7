// Writes the levels. A cell whose whole way down is below 0 is open sea, and becomes an outlet.

@group(0) @binding(2) var<storage, read> values: array<i32>;
@group(0) @binding(3) var<storage, read> directions: array<u32>;
@group(0) @binding(4) var<storage, read_write> levels: array<i32>;
@group(0) @binding(5) var<storage, read_write> next_directions: array<u32>;

fn visit(cell: u32, at: vec2u) -> u32 {
    levels[cell] = max(-values[cell], 0);
    next_directions[cell] = select(directions[cell], OUTLET, values[cell] > 0);
    return 0u;
}
