// What is found at a position. x and y are position steps, of 1/128 m at the default extent.

struct IsoSample {
    // Steps of 1/4096 m above the sea.
    height: i32,
    // From the lowest byte: moisture, biome, temperature and steepness.
    surface: u32,
}

fn iso_height(x: i32, y: i32) -> i32 {
    return iso_ground(vec2i(x, y)).height;
}

fn iso_sample(x: i32, y: i32) -> IsoSample {
    let ground = iso_ground(vec2i(x, y));
    return IsoSample(ground.height, iso_surface(vec2i(x, y), ground));
}

fn iso_height_u16(height: i32) -> i32 {
    return (height + 128 + (8192 << 8)) >> 8;
}
