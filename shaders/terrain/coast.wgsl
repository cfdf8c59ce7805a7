// The coast field, whose sign divides land from sea, and the sea floor.

struct IsoCoast {
    broad: IsoSloped,
    inland: i32,
    noise: i32,
}

fn iso_falloff(at: vec2i) -> IsoSloped {
    let x = iso_within(at.x, -ISO_FALLOFF_REACH, ISO_FALLOFF_REACH) * 16;
    let y = iso_within(at.y, -ISO_FALLOFF_REACH, ISO_FALLOFF_REACH) * 16;
    let narrowed = iso_mul(x, ISO_WIDENING);
    let square = IsoSloped(iso_mul(narrowed, x) + iso_mul(y, y), narrowed >> 2, y >> 2);
    let past = iso_within(square.x - ISO_RIM_START, 0, 3 * ISO_ONE);
    let wall = iso_mul(past, iso_world.rim);
    return iso_chain(square, iso_mul(square.x, iso_world.bowl) + iso_mul(wall, past), 2 * wall + iso_world.bowl);
}

fn iso_coast(at: vec2i) -> IsoCoast {
    let continent = iso_landform(vec2u(ISO_CONTINENT.x, iso_world.continent_end), at);
    let detail = iso_mul(iso_fbm(vec2u(ISO_SHORELINE.x, iso_world.shoreline_end), at), iso_world.shoreline)
        + iso_mul(iso_fbm(vec2u(ISO_BAYS.x, iso_world.bays_end), at), ISO_BAY_STRENGTH);
    let broad = continent - iso_falloff(at) - IsoSloped(iso_world.sea_level, 0, 0);
    return IsoCoast(broad, broad.x + detail, continent.x + detail);
}

fn iso_sea_floor(coast: IsoCoast) -> i32 {
    let offshore = iso_within(-coast.inland, 0, 2 * ISO_ONE);
    let shelf = iso_mul(iso_ease_out(offshore * ISO_SHELF_RATE), ISO_SHELF_DEPTH);
    let abyss = ISO_SLOPE_DEPTH - iso_mul(coast.noise, ISO_SEABED_RELIEF);
    return -(shelf + iso_mul(iso_smoothstep(offshore - ISO_SHELF_EDGE), abyss) + 1);
}
