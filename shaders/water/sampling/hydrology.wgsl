// The layout of a world's hydrology buffer. Whoever uses this text declares
// `var<storage, read> iso_water: array<i32>`. Each file here mirrors the Rust file of its name.

fn iso_segment(start: i32) -> IsoSegment {
    return IsoSegment(
        iso_water[start], iso_water[start + 1], iso_water[start + 2], iso_water[start + 3], iso_water[start + 4],
        iso_water[start + 5], iso_water[start + 6], iso_water[start + 7], iso_water[start + 8], iso_water[start + 9],
        iso_water[start + 10], iso_water[start + 11], iso_water[start + 12],
    );
}
