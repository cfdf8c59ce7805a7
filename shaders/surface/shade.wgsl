// The layers that look at neighbouring samples (map colours and normals), and the paint weights.

fn iso_slope(before: i32, after: i32, reciprocal: i32) -> i32 {
    let rise = iso_mul((after - before) * 64, reciprocal >> 5) >> (u32(reciprocal) & 31u);
    return iso_within(rise, -ISO_STEEPEST, ISO_STEEPEST) * 4096;
}

// East, south and up.
fn iso_normal(dx: i32, dy: i32) -> vec3i {
    let up = iso_inverse_sqrt(iso_mul(dx, dx) + iso_mul(dy, dy) + ISO_ONE);
    return vec3i(-iso_mul(dx, up), -iso_mul(dy, up), up);
}

fn iso_slope_angle(dx: i32, dy: i32) -> u32 {
    let normal = iso_normal(dx, dy);
    let square = iso_mul(normal.x * 8, normal.x * 8) + iso_mul(normal.y * 8, normal.y * 8);
    let lean = (iso_mul(square, iso_inverse_sqrt(max(square, ISO_ONE >> 12))) >> 3) - normal.z;
    let lean_squared = iso_mul(lean, lean);
    let gain = iso_mul(iso_mul(lean_squared, 14 * ISO_MILLI) + 36 * ISO_MILLI, lean_squared) + 450 * ISO_MILLI;
    let turn = iso_mul(lean, gain) + (ISO_ONE >> 1);
    return u32(max((turn >> 8) * 255 + 32768, 0) >> 16);
}

fn iso_pack_rgb(rgb: vec3i) -> u32 {
    return u32(rgb.x) | (u32(rgb.y) << 8) | (u32(rgb.z) << 16) | 0xff000000u;
}

fn iso_signed_byte(value: i32) -> i32 {
    return iso_within(((value + ISO_ONE) >> 9) * 255 + 32768, 0, 255 << 16) >> 16;
}

fn iso_normal_colour(dx: i32, dy: i32) -> u32 {
    let normal = iso_normal(dx, dy);
    return iso_pack_rgb(vec3i(iso_signed_byte(normal.x), iso_signed_byte(-normal.y), iso_signed_byte(normal.z)));
}

fn iso_splat(surface: u32) -> u32 {
    let biome = i32((surface >> 8) & 255u);
    var weights = 0x00bf4000u;
    weights = select(weights, 0x00ff0000u, biome == ISO_SHALLOWS);
    weights = select(weights, 0x00ff0000u, biome == ISO_BEACH);
    weights = select(weights, 0x002000dfu, biome == ISO_MARSH);
    weights = select(weights, 0x00ef1000u, biome == ISO_DESERT);
    weights = select(weights, 0x006f2070u, biome == ISO_SCRUB);
    weights = select(weights, 0x004f00b0u, biome == ISO_SAVANNA);
    weights = select(weights, 0x000000ffu, biome == ISO_GRASSLAND);
    weights = select(weights, 0x000000ffu, biome == ISO_FOREST);
    weights = select(weights, 0x000000ffu, biome == ISO_RAINFOREST);
    weights = select(weights, 0x000010efu, biome == ISO_TAIGA);
    weights = select(weights, 0x10005f90u, biome == ISO_TUNDRA);
    weights = select(weights, 0x0000ff00u, biome == ISO_ROCK);
    weights = select(weights, 0xff000000u, biome == ISO_SNOW);
    weights = select(weights, 0x00807f00u, biome == ISO_RIVER);
    weights = select(weights, 0x00df2000u, biome == ISO_LAKE);
    weights = select(weights, 0x008c482bu, biome == ISO_EARTH);
    return weights;
}

fn iso_unpack(colour: i32) -> vec3i {
    return vec3i(colour >> 16, (colour >> 8) & 255, colour & 255);
}

fn iso_blend(start: vec3i, to: i32, share: i32) -> vec3i {
    return start + (((iso_unpack(to) - start) * share + 128) >> vec3u(8));
}

fn iso_exaggerate(slope: i32) -> i32 {
    return (slope >> 1) + iso_within(slope, -ISO_GENTLE, ISO_GENTLE);
}

fn iso_over_255(product: vec3i) -> vec3i {
    return (product * 257 + 32768) >> vec3u(16);
}

// The colour that a recipe gives to a material, by its place in the `paint` layer, or black for the usual one.
fn iso_material_colour(spot: IsoSpot, material: u32) -> vec3i {
    let shift = 8u * material;
    return vec3i(spot.colours[0] >> (shift & 31u), spot.colours[1] >> (shift & 31u), spot.colours[2] >> (shift & 31u)) & vec3i(255);
}

fn iso_own_colour(spot: IsoSpot) -> vec4i {
    var sums = vec4i();
    for (var material = 0u; material < 4u; material++) {
        let colour = iso_material_colour(spot, material);
        sums += i32((iso_paint(spot.cover) >> ((8u * material) & 31u)) & 255u) * vec4i(colour, min(colour.x, 1));
    }
    return vec4i(iso_over_255(sums.xyz), sums.w);
}

fn iso_map_colour(spot: IsoSpot, highest: i32, dx: i32, dy: i32) -> u32 {
    let height = spot.height;
    let biome = i32((spot.surface >> 8) & 255u);
    let moisture = i32(spot.surface & 255u);
    let living = i32(biome >= ISO_MARSH && biome < ISO_ROCK);
    var land = iso_unpack(iso_biome_rgb(biome));
    land = iso_blend(land, ISO_ARID_COLOUR, iso_within(140 - moisture, 0, 90) * living);
    land = iso_blend(land, ISO_LUSH_COLOUR, iso_within(moisture - 110, 0, 70) * living);

    let depth = max(-height, 0);
    var sea = iso_unpack(ISO_SURF_COLOUR);
    sea = iso_blend(sea, iso_biome_rgb(ISO_SHALLOWS), iso_ease_out(min(depth, 1 << 15) << 9) >> 16);
    sea = iso_blend(sea, iso_biome_rgb(ISO_OCEAN), iso_ease_out(iso_ease_out(min(depth, 1 << 20) << 4)) >> 16);
    sea = iso_blend(sea, ISO_COASTLINE_COLOUR, select(120, 0, highest < 0));
    if spot.colours[0] != 0 {
        let own = iso_own_colour(spot);
        let woods = (i32(spot.cover >> 24) * own.w) >> 8;
        let painted = min(own.xyz + iso_over_255(land * (255 - own.w)), vec3i(255));
        land = select(iso_blend(painted, ISO_WOODS_COLOUR, woods - (woods >> 2)), land, biome == ISO_EARTH);
        let reef = (i32(spot.cover & 255u) * iso_within(height + ISO_REEF_DEPTH, 0, ISO_REEF_DEPTH)) >> 17;
        sea += ((iso_material_colour(spot, 1u) - sea) * reef + 128) >> vec3u(8);
    }

    let normal = iso_normal(iso_exaggerate(dx), iso_exaggerate(dy));
    let facing = iso_mul(normal.x, ISO_LIGHT.x) + iso_mul(normal.y, ISO_LIGHT.y) + iso_mul(normal.z, ISO_LIGHT.z);
    let full = (facing - ISO_LIGHT.z) >> 16;
    let light = select(full, full >> 2, height < 0);
    let shadow = (iso_ease_out(iso_within(-light, 0, 320) * 52428) * 3) >> 18;
    let shaded = iso_blend(select(land, sea, height < 0), ISO_SHADOW_COLOUR, shadow);
    return iso_pack_rgb(iso_blend(shaded, ISO_SUNLIT_COLOUR, max(light, 0)));
}
