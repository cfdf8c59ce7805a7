// The lists of what to draw, each for one indirect draw.

struct Draw {
    indices: atomic<u32>,
    instances: atomic<u32>,
    first_index: u32,
    base_vertex: u32,
    first_instance: u32,
}

// A `Patch`, an `Instance` or a `Spray`, as words.
struct Entry {
    head: vec4u,
    tail: vec4u,
}

@group(0) @binding(15) var<storage, read_write> entries: array<Entry>;
@group(0) @binding(16) var<storage, read_write> draws: array<Draw>;
// Where each list starts (x), and its room (y).
@group(0) @binding(17) var<uniform> spans: array<vec4u, LISTS>;
