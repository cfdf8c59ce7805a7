// The height of the ground: plains, hills and mountain ranges, eroded and brought down to the sea.

struct IsoTerrain {
    height: i32,
    inland: i32,
    dx: i32,
    dy: i32,
    steepness: i32,
    unmeasured_slope: i32,
    ridge: i32,
    wetness: i32,
}

fn iso_ranges(noise: IsoSloped) -> IsoSloped {
    let side = iso_within(noise.x * ISO_CREST_SHARPNESS, -ISO_ONE, ISO_ONE);
    let distance = iso_mul(side, noise.x - iso_mul(side, ISO_CREST_ROUNDING));
    let near = iso_linear(iso_chain(noise, distance, side), -ISO_RANGE_FALL, ISO_ONE);
    let flank = max(near.x, 0);
    return iso_chain(near, iso_mul(flank, flank), 2 * flank);
}

fn iso_length(x: i32, y: i32) -> i32 {
    let longer = max(abs(x), abs(y));
    return max(longer, longer - (longer >> 3) + (min(abs(x), abs(y)) >> 1));
}

fn iso_land(at: vec2i, coast: IsoCoast) -> IsoTerrain {
    let rise = iso_ease_in_out(iso_linear(coast.broad, iso_world.rise, ISO_RISE_OFFSET));
    let massifs = iso_landform(ISO_MASSIFS, at);
    let mass = iso_times(iso_sloped_smoothstep(iso_linear(massifs, ISO_MASSIF_CONTRAST, iso_world.massif_cover)), rise);
    let crests = iso_linear(iso_ranges(iso_landform(ISO_RANGES, at)), ISO_ONE - ISO_FOOTHILLS, ISO_FOOTHILLS);
    let headlands = iso_landform(ISO_HEADLANDS, at);
    let mountains = iso_times(mass, iso_times(crests, iso_linear(headlands, ISO_ONE >> 1, ISO_ONE)));
    let cliffs = iso_sloped_smoothstep(iso_linear(headlands, ISO_HEADLAND_CONTRAST, iso_world.cliff_cover));
    let hills = iso_times(iso_sloped_smoothstep(iso_linear(headlands + massifs, ISO_ONE >> 1, ISO_ONE >> 1)), rise);
    let upland = iso_linear(mountains, iso_world.mountains, 0)
        + iso_linear(hills, iso_world.hills, 0)
        + iso_linear(cliffs, ISO_CLIFF_HEIGHT, 0);

    let steer = upland + iso_linear(rise, ISO_STEER_BY_RISE, 0) + iso_linear(hills, ISO_STEER_BY_HILLS, 0);
    let carved = iso_erode(at, steer.yz, mountains.x);
    let erosion = carved.relief;
    let depth = iso_mul(upland.x, ISO_CUT_BY_HEIGHT) + iso_mul(mass.x, iso_mul(iso_world.mountains, ISO_CUT_BY_MASS));
    let cut = iso_mul(iso_mul(iso_ease_out((depth + ISO_CUT_OF_PLAIN) * 3), ISO_DEEPEST_CUT), iso_world.erosion);

    let detail = coast.inland - coast.broad.x;
    let tip = iso_mul(min(iso_mul(mountains.x, mountains.x), ISO_ONE >> 2), iso_world.horns);
    let crest = iso_mul(tip, carved.peak);
    let horn = crest + iso_mul(crest, detail * ISO_NOTCHES);

    let eroded = upland + iso_linear(erosion, cut, 0);
    let relief = eroded.x + horn + iso_mul(detail, iso_world.lumps) - ISO_VALLEY_FILL;
    let knee = iso_within(relief + ISO_VALLEY_KNEE, 0, 2 * ISO_VALLEY_KNEE);
    let wall = knee * 16;
    let walls = (iso_mul(knee, wall) >> 1) + max(relief - ISO_VALLEY_KNEE, 0);
    let tall = walls + iso_mul(rise.x, ISO_PLAIN_RISE) + ISO_PLAIN_BASE;
    let excess = iso_within(tall - ISO_CEILING_START, 0, 2 * ISO_ONE);
    let body = iso_chain(eroded, min(tall, ISO_CEILING_START) + excess - (iso_mul(excess, excess) >> 2), wall);

    let rate = iso_mul(cliffs.x, cliffs.x) * ISO_CLIFF_RATE
        + min(body.x, ISO_HIGH_SHORE) * ISO_HIGH_SHORE_RATE
        + ISO_BEACH_RATE * ISO_ONE;
    let climb = min(iso_mul(iso_within(coast.inland, 0, ISO_ONE >> 2), rate), ISO_ONE);
    let shore = iso_ease_out(climb);
    let scarp = min(iso_mul(iso_mul(body.x, ISO_ONE - climb), rate >> 2), ISO_ONE) * 2;
    let steepness = min(iso_mul(iso_length(body.y, body.z), shore) + scarp, 2 * ISO_ONE);

    let grain = iso_fbm(ISO_ROUGHNESS, at);
    let grain_strength = min(steepness, ISO_ONE) + (mountains.x >> 1) + ISO_LEVEL_ROUGHNESS;
    let height = max(iso_mul(body.x + iso_mul(iso_mul(grain, iso_world.roughness), grain_strength), shore), 0) >> 2;
    let ragged = steepness + (iso_mul(steepness, grain) >> 1);
    let frequency = iso_world.octaves[ISO_CONTINENT.x].slope_gain;
    let folds = iso_mul(cut, frequency * ISO_UNMEASURED_BY_CUT) + iso_mul(mountains.x, min(iso_world.mountains, ISO_ONE));
    let unmeasured_slope = iso_mul(folds, iso_mul(wall, shore)) + iso_mul(scarp, frequency * ISO_UNMEASURED_BY_SCARP);
    return IsoTerrain(height, coast.inland, body.y, body.z, ragged, unmeasured_slope, iso_mul(erosion.x, iso_world.erosion), 0);
}

fn iso_ground(at: vec2i) -> IsoTerrain {
    let coast = iso_coast(at);
    if coast.inland < 0 {
        return IsoTerrain(iso_sea_floor(coast) >> 2, coast.inland, 0, 0, 0, 0, 0, 0);
    }
    return iso_land(at, coast);
}
