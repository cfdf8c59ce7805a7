// Draws rivers and lakes on the 2D map.

fn iso_paint_water(colour: u32, height: i32, own_biome: i32, depth: i32, course: i32, reciprocal: i32) -> u32 {
    let biome = select(own_biome, ISO_ROCK, own_biome >= ISO_EARTH);
    let from_centre = course & 255;
    if biome < ISO_RIVER && from_centre == ISO_NO_COURSE {
        return colour;
    }
    let away = iso_slope(0, (from_centre << 11) + 1024, reciprocal);
    let half_width = iso_slope(0, ((course >> 8) & 255) << 10, reciprocal);
    let line = iso_mul(iso_within(ISO_ONE - away, 0, ISO_ONE), min(min(half_width, ISO_ONE) * ISO_FAINTEST, ISO_ONE));
    let running = select(0, line, (course >> 16) != 0 && from_centre < ISO_NO_COURSE);
    let exact = select(0, ISO_ONE, biome >= ISO_RIVER);
    let thinness = iso_within(ISO_ONE - half_width, 0, ISO_ONE >> 1) * 2;
    let river = exact + iso_mul(iso_ease_out(running) - exact, thinness);
    let inland = select(ISO_ONE, max(iso_within(height + depth, 0, 1 << 11) << 13, thinness), height < 0);
    let share = select(0, select(exact, iso_mul(river, inland), biome < ISO_LAKE), biome >= ISO_BEACH);

    var water = iso_unpack(ISO_SHOAL_COLOUR);
    water = iso_blend(water, iso_biome_rgb(ISO_LAKE), iso_ease_out(iso_within(depth, 0, 1 << 13) << 11) >> 16);
    water = iso_blend(water, ISO_DEEP_COLOUR, iso_ease_out(iso_within(depth, 0, 1 << 17) << 7) >> 16);
    water = iso_blend(water, iso_biome_rgb(ISO_RIVER), select(0, thinness >> 16, biome < ISO_LAKE));
    let land = vec3i(vec3u(colour, colour >> 8, colour >> 16) & vec3u(255));
    return iso_pack_rgb(land + (((water - land) * (share >> 16) + 128) >> vec3u(8)));
}
