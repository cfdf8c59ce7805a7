// The first half of a round of the sum: each cell keeps its flow, and its pointer moves `HOPS` times as far down.
//
// A cell holds the rain of the cells upstream that are nearer than a pointer reaches.

@group(0) @binding(2) var<storage, read> pointers: array<u32>;
@group(0) @binding(3) var<storage, read> flow: array<u32>;
@group(0) @binding(4) var<storage, read_write> next_pointers: array<u32>;
@group(0) @binding(5) var<storage, read_write> next_flow: array<u32>;

fn visit(cell: u32, at: vec2u) -> u32 {
    var pointer = pointers[cell];
    for (var hop = 1u; hop < HOPS && pointer != NONE; hop++) {
        pointer = pointers[pointer];
    }
    next_pointers[cell] = pointer;
    next_flow[cell] = flow[cell];
    return 0u;
}
