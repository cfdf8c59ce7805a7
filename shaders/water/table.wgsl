// The layout of a world's water table. Whoever uses this text declares
// `var<storage, read> iso_water: array<i32>`. Each file here mirrors the Rust file of its name.

const ISO_CELL: i32 = 2048;
const ISO_HEADER_WORDS: i32 = 3;
const ISO_NODE_WORDS: i32 = 3;
const ISO_RECORD_ALIGN: i32 = 4;
const ISO_UNTOUCHED: i32 = 0;
const ISO_DRY: i32 = 1;
const ISO_SHORE_PER_CELL: i32 = 48;

struct IsoSegment {
    x: i32,
    y: i32,
    east: i32,
    south: i32,
    length: i32,
    level: i32,
    fall: i32,
    bank: i32,
    bank_fall: i32,
    half_width: i32,
    widening: i32,
    steepness: i32,
    hold: i32,
}

fn iso_segment(start: i32) -> IsoSegment {
    return IsoSegment(
        iso_water[start], iso_water[start + 1], iso_water[start + 2], iso_water[start + 3], iso_water[start + 4],
        iso_water[start + 5], iso_water[start + 6], iso_water[start + 7], iso_water[start + 8], iso_water[start + 9],
        iso_water[start + 10], iso_water[start + 11], iso_water[start + 12],
    );
}
