// What covers the ground: blended weights of grass, rock, sand and snow, and the density of forest.

struct IsoWaterside {
    flow: i32,
    depth: i32,
    reshaped: i32,
}

fn iso_steepness(ground: IsoTerrain, water: IsoWaterside) -> i32 {
    return ground.steepness + ground.unmeasured_slope + min(abs(water.reshaped), 1 << 14) * 1365;
}

fn iso_above(value: i32, edge: vec2i) -> i32 {
    let past = iso_within(value - edge.x * ISO_MILLI, -ISO_ONE, ISO_ONE);
    return iso_smoothstep(iso_mul(past, edge.y * ISO_MILLI) + (ISO_ONE >> 1));
}

fn iso_below(value: i32, edge: vec2i) -> i32 {
    return ISO_ONE - iso_above(value, edge);
}

fn iso_except(share: i32, other: i32) -> i32 {
    return share - iso_mul(share, other);
}

fn iso_either(a: i32, b: i32) -> i32 {
    return a + iso_except(b, a);
}

fn iso_near_level(steps: i32) -> i32 {
    return iso_within(steps, -65536, 65536) * 256;
}

fn iso_part_of(whole: i32, share: i32) -> i32 {
    return (whole * (iso_within(share, 0, ISO_ONE) >> 8) + 32768) >> 16;
}

// Four bytes, from the lowest: the weights of rock, sand and snow, and the forest's density.
fn iso_cover(at: vec2i, ground: IsoTerrain, climate: IsoClimate, water: IsoWaterside) -> u32 {
    if ground.inland < 0 {
        let rock = u32(iso_within(-ground.height >> 12, 0, 64));
        return rock | ((255u - rock) << 8);
    }
    let glades = iso_seamless_fbm(ISO_GLADES, at);
    let mottle = iso_seamless_fbm(ISO_MOTTLE, at);
    let moisture = climate.moisture + (mottle >> 4);
    let warmth = climate.temperature + (mottle >> 5) + (glades >> 5);
    let flow = water.flow << 16;
    let steepness = iso_steepness(ground, water);

    let beach = iso_below(iso_near_level(ground.height + (ground.wetness >> 9)) + (mottle >> 3), ISO_EDGE_BEACH_TOP);
    let waterside = iso_above(iso_near_level(water.depth) + (mottle >> 6), ISO_EDGE_WATERSIDE);
    let wash = iso_mul(iso_above(flow + (mottle >> 3), ISO_EDGE_STREAM_BED), iso_above(steepness, ISO_EDGE_WASHED_SLOPE));
    let gravel = iso_either(iso_except(waterside, beach), wash) >> 1;
    let bare = iso_mul(iso_below(warmth + (mottle >> 4), ISO_EDGE_TURF_LINE), 800 * ISO_MILLI);
    let rock = iso_either(iso_either(iso_above(steepness + (mottle >> 3), ISO_EDGE_CLIFF), bare), gravel);
    let mild = iso_above(warmth, ISO_EDGE_MILD);
    let sand = iso_either(iso_either(beach, waterside), iso_mul(iso_below(moisture, ISO_EDGE_DESERT), mild));
    let holds_snow = iso_below(steepness - (ground.unmeasured_slope >> 1), ISO_EDGE_TOO_STEEP_FOR_SNOW);
    let snow = iso_except(iso_mul(iso_below(warmth - (flow >> 4), ISO_EDGE_SNOW_LINE), holds_snow), waterside);

    let spare = min(moisture + (flow >> 4) - iso_mul(mild, ISO_MILD_WOODS_NEED) - ISO_WOODS_NEED, ISO_AMPLE_MOISTURE);
    let woods = iso_above(spare + iso_mul(glades, ISO_GLADE_STRENGTH) + (mottle >> 5), ISO_EDGE_WOODS);
    let bog = iso_mul(iso_above(moisture, ISO_EDGE_BOG), iso_below(ground.steepness, ISO_EDGE_DRAINED_SLOPE));
    let in_the_open = iso_mul(iso_above(warmth, ISO_EDGE_TROPICAL), ISO_SAVANNA_TREES) + ISO_MEADOW_TREES;
    let lone = iso_mul(iso_above(moisture, ISO_EDGE_LONE_TREES), in_the_open);
    let living = iso_mul(iso_either(iso_except(woods, bog - (bog >> 2)), lone), iso_above(warmth, ISO_EDGE_TREE_LINE));
    let trees = iso_except(iso_except(iso_mul(living, iso_below(steepness, ISO_EDGE_TOO_STEEP_FOR_WOODS)), sand), gravel);

    let snow_weight = iso_part_of(255, snow);
    let rock_weight = iso_part_of(255 - snow_weight, rock);
    let sand_weight = iso_part_of(255 - snow_weight - rock_weight, sand);
    return u32(rock_weight | (sand_weight << 8) | (snow_weight << 16)) | (u32(iso_part_of(255, trees)) << 24);
}

// The weights of grass, rock, sand and snow, from the lowest byte.
fn iso_paint(cover: u32) -> u32 {
    return (255u - (cover & 255u) - ((cover >> 8) & 255u) - ((cover >> 16) & 255u)) | (cover << 8);
}
