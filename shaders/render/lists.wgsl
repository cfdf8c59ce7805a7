// The lists of what to draw, each for one indirect draw. The order within a list differs from run to run, and depth
// makes that not matter.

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

fn append_entry(list: u32, entry: Entry) {
    let index = atomicAdd(&draws[list].instances, 1u);
    if index < spans[list].y {
        entries[spans[list].x + index] = entry;
    } else {
        atomicSub(&draws[list].instances, 1u);
    }
}
