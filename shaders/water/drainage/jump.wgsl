// Moves each pointer farther along its chain. In the end it is at the chain's root, which names the cell's basin.

@group(0) @binding(2) var<storage, read> pointers: array<u32>;
@group(0) @binding(3) var<storage, read_write> next_pointers: array<u32>;

fn visit(cell: u32, at: vec2u) -> u32 {
    var pointer = pointers[cell];
    var next = pointers[pointer];
    for (var hop = 1u; hop < HOPS && next != pointer; hop++) {
        pointer = next;
        next = pointers[pointer];
    }
    next_pointers[cell] = pointer;
    return u32(next != pointer);
}
