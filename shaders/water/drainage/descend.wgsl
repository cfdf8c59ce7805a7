// One round of a scan down the tree. It gives each cell the least of its own value, and of its
// receiver's result plus its own rise.
//
// A cell holds that least for the cells before its pointer, and the sum of their rises. A root points at `NONE`.

@group(0) @binding(2) var<storage, read> pointers: array<u32>;
@group(0) @binding(3) var<storage, read> values: array<i32>;
@group(0) @binding(4) var<storage, read> rises: array<i32>;
@group(0) @binding(5) var<storage, read_write> next_pointers: array<u32>;
@group(0) @binding(6) var<storage, read_write> next_values: array<i32>;
@group(0) @binding(7) var<storage, read_write> next_rises: array<i32>;

// More than any two heights differ by, so a sum that is cut off here changes no result.
const GREATEST_RISE: i32 = 1 << 27;

fn visit(cell: u32, at: vec2u) -> u32 {
    var pointer = pointers[cell];
    var value = values[cell];
    var rise = rises[cell];
    for (var hop = 1u; hop < HOPS && pointer != NONE; hop++) {
        value = min(value, values[pointer] + rise);
        rise = min(rise + rises[pointer], GREATEST_RISE);
        pointer = pointers[pointer];
    }
    next_pointers[cell] = pointer;
    next_values[cell] = value;
    next_rises[cell] = rise;
    return u32(pointer != NONE);
}
