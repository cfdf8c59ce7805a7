// Starts the sum of the rain upstream. `rain` has a byte for each cell, or is one word for them all.

@group(0) @binding(2) var<storage, read> directions: array<u32>;
@group(0) @binding(3) var<storage, read> rain: array<u32>;
@group(0) @binding(4) var<storage, read_write> pointers: array<u32>;
@group(0) @binding(5) var<storage, read_write> flow: array<u32>;

fn visit(cell: u32, at: vec2u) -> u32 {
    pointers[cell] = select(neighbour(cell, directions[cell]), NONE, directions[cell] == OUTLET);
    flow[cell] = (rain[min(cell >> 2, arrayLength(&rain) - 1u)] >> ((cell * 8u) & 31u)) & 255u;
    return 0u;
}
