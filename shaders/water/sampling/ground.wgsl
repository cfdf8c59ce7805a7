// Lays a world's erosion over the generator's ground.

// The nodes around a position.
struct IsoLookup {
    x: IsoKnot,
    y: IsoKnot,
    node: i32,
    record: i32,
}

fn iso_lookup(at: vec2i) -> IsoLookup {
    let side = iso_water[0];
    if !ISO_MAY_HAVE_WATER || side == 0 {
        return IsoLookup();
    }
    let x = iso_knot(at.x, iso_water[1], side);
    let y = iso_knot(at.y, iso_water[2], side);
    let node = (y.index * side + x.index) * ISO_NODE_WORDS + ISO_HEADER_WORDS;
    return IsoLookup(x, y, node, iso_water[node + 2] >> 8);
}

fn iso_three_words(middle: i32) -> vec3i {
    return vec3i(iso_water[middle - ISO_NODE_WORDS], iso_water[middle], iso_water[middle + ISO_NODE_WORDS]);
}

fn iso_words(lookup: IsoLookup, word: i32) -> IsoNine {
    let middle = lookup.node + word;
    let row = iso_water[0] * ISO_NODE_WORDS;
    return IsoNine(iso_three_words(middle - row), iso_three_words(middle), iso_three_words(middle + row));
}

fn iso_flow(lookup: IsoLookup) -> i32 {
    return (iso_spline_value(iso_field(iso_words(lookup, 2), 0u, 255, 256), lookup.x, lookup.y) + 128) >> 8;
}

// Eroded ground, with the shore field and the grain that its water needs.
struct IsoEroded {
    ground: IsoTerrain,
    shore: i32,
    grain: i32,
}

fn iso_eroded(at: vec2i, lookup: IsoLookup, original: IsoTerrain) -> IsoEroded {
    let x = lookup.x;
    let y = lookup.y;
    let first = iso_words(lookup, 0);
    let second = iso_words(lookup, 1);
    let heights = iso_field(first, 8u, -1, 1i << (u32(iso_water[4]) & 31u));
    let changes = iso_field(second, 16u, -1, 64);
    let hidden = iso_spline_value(iso_field(first, 0u, 255, 65536), x, y);
    let burial = min(hidden + (hidden >> 7), ISO_ONE);
    let slope = iso_spline_slope(heights, x, y);
    let grain = iso_seamless_fbm(ISO_GRAIN, at);
    let steepness = min(iso_length(slope.x, slope.y), 2 * ISO_ONE);
    let bumps = iso_mul(iso_mul(min(steepness, ISO_ONE), ISO_SCREE_GRAIN) + ISO_SILT_GRAIN, grain);
    let sediment = iso_spline_value(heights, x, y) + bumps;
    let lowest = sediment - iso_mul(iso_within(original.inland, 0, ISO_ONE), ISO_DIP_BY_INLAND) - iso_world.deepest_dip;
    let rock = max(original.height + iso_spline_value(changes, x, y), lowest);

    let tilt = vec2i(original.dx, original.dy) + iso_spline_slope(changes, x, y);
    let steeper = iso_length(tilt.x, tilt.y) - iso_length(original.dx, original.dy);
    let bare = iso_within(original.steepness + steeper, 0, 2 * ISO_ONE);
    let covered = steepness + (steepness >> 3) + (iso_mul(steepness, grain) >> 1);
    let wetness = iso_mul(iso_spline_value(iso_field(second, 8u, 255, 65536), x, y), ISO_WET_BY_WATER);

    var ground = original;
    ground.height = iso_hold(rock + iso_mul(sediment - rock, burial));
    ground.steepness = bare + iso_mul(covered - bare, burial);
    ground.unmeasured_slope = original.unmeasured_slope - iso_mul(original.unmeasured_slope + (covered >> 2), burial);
    ground.dx = tilt.x + iso_mul(slope.x - tilt.x, burial);
    ground.dy = tilt.y + iso_mul(slope.y - tilt.y, burial);
    ground.wetness = wetness + (iso_mul(wetness, grain) >> 2);
    return IsoEroded(ground, iso_spline_value(iso_field(second, 0u, 255, 65536), x, y), grain);
}
