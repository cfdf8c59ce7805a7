// The second half of a round of the sum: each cell adds its flow to those that its pointer has just passed over.

@group(0) @binding(2) var<storage, read> pointers: array<u32>;
@group(0) @binding(3) var<storage, read> flow: array<u32>;
@group(0) @binding(4) var<storage, read_write> next_flow: array<atomic<u32>>;

fn visit(cell: u32, at: vec2u) -> u32 {
    var pointer = pointers[cell];
    for (var hop = 1u; hop < HOPS && pointer != NONE; hop++) {
        atomicAdd(&next_flow[pointer], flow[cell]);
        pointer = pointers[pointer];
    }
    return u32(pointer != NONE);
}
