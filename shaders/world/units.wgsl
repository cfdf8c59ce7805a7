// What is found at a position. x and y are position steps, of 1/128 m at the default extent.

struct IsoSample {
    // Steps of 1/4096 m above the sea.
    height: i32,
    // From the lowest byte: moisture, biome, temperature and steepness.
    surface: u32,
}

fn iso_height_u16(height: i32) -> i32 {
    return (height + 128 + (8192 << 8)) >> 8;
}
