// Moisture, temperature and the biome that they give.

const ISO_WET_BY_REGION: i32 = 520 * ISO_MILLI;
const ISO_WET_BY_PATCH: i32 = 170 * ISO_MILLI;
const ISO_WET_BY_RIDGE: i32 = -130 * ISO_MILLI;
const ISO_WET_BY_WINDWARD_SLOPE: i32 = 90 * ISO_MILLI;
const ISO_WET_BY_SUNNY_SLOPE: i32 = -110 * ISO_MILLI;
const ISO_WARM_BY_REGION: i32 = 220 * ISO_MILLI;
const ISO_WARM_BY_PATCH: i32 = 45 * ISO_MILLI;
const ISO_WARM_BY_RIDGE: i32 = 75 * ISO_MILLI;
const ISO_WARM_BY_SUNNY_SLOPE: i32 = 70 * ISO_MILLI;
const ISO_WARM_BY_HEIGHT: i32 = -580 * ISO_MILLI;
const ISO_SNOW_BELOW: i32 = 26;
const ISO_TUNDRA_BELOW: i32 = 66;
const ISO_TAIGA_BELOW: i32 = 104;
const ISO_TROPICAL_FROM: i32 = 172;
const ISO_DESERT_BELOW: i32 = 48;
const ISO_SCRUB_BELOW: i32 = 84;
const ISO_TAIGA_FROM: i32 = 100;
const ISO_FOREST_FROM: i32 = 134;
const ISO_RAINFOREST_FROM: i32 = 176;
const ISO_MARSH_FROM: i32 = 172;
const ISO_MARSH_STEEPNESS: i32 = 5;
const ISO_BEACH_STEEPNESS: i32 = 36;
const ISO_ROCK_STEEPNESS: i32 = 88;
const ISO_SNOW_STEEPNESS: i32 = 132;
const ISO_BEACH_TOP: i32 = 10240;
const ISO_DEEP_BELOW: i32 = -122880;
const ISO_SEA_SURFACE: i32 = 255;

fn iso_byte(value: i32) -> i32 {
    return iso_within(value >> 16, 0, 255);
}

fn iso_land_biome(height: i32, steepness: i32, moisture: i32, temperature: i32) -> i32 {
    if temperature < ISO_SNOW_BELOW {
        return select(ISO_ROCK, ISO_SNOW, steepness < ISO_SNOW_STEEPNESS);
    } else if steepness - (temperature >> 2) >= ISO_ROCK_STEEPNESS {
        return ISO_ROCK;
    } else if height < ISO_BEACH_TOP {
        return select(ISO_ROCK, ISO_BEACH, steepness < ISO_BEACH_STEEPNESS);
    } else if temperature < ISO_TAIGA_BELOW {
        return select(ISO_TAIGA, ISO_TUNDRA, temperature < ISO_TUNDRA_BELOW || moisture < ISO_TAIGA_FROM);
    } else if moisture < ISO_SCRUB_BELOW {
        return select(ISO_SCRUB, ISO_DESERT, moisture < ISO_DESERT_BELOW);
    } else if moisture < ISO_FOREST_FROM {
        return select(ISO_SAVANNA, ISO_GRASSLAND, temperature < ISO_TROPICAL_FROM);
    } else if steepness < ISO_MARSH_STEEPNESS && moisture >= ISO_MARSH_FROM {
        return ISO_MARSH;
    }
    return select(ISO_RAINFOREST, ISO_FOREST, moisture < ISO_RAINFOREST_FROM);
}

struct IsoClimate {
    moisture: i32,
    temperature: i32,
}

fn iso_climate(at: vec2i, ground: IsoGround) -> IsoClimate {
    if ground.inland < 0 {
        return IsoClimate();
    }
    let patches = iso_fbm(ISO_PATCHES, at);
    let windward = iso_within(ground.dx, -ISO_ONE, ISO_ONE);
    let sunny = -iso_within(ground.dy, -ISO_ONE, ISO_ONE);
    let moisture = iso_mul(iso_fbm(ISO_MOISTURE, at), ISO_WET_BY_REGION)
        + iso_mul(patches, ISO_WET_BY_PATCH)
        + iso_mul(ground.ridge, ISO_WET_BY_RIDGE)
        + iso_mul(windward, ISO_WET_BY_WINDWARD_SLOPE)
        + iso_mul(sunny, ISO_WET_BY_SUNNY_SLOPE)
        + ground.wetness
        + iso_world.moisture;
    let temperature = iso_mul(iso_fbm(ISO_CLIMATE, at), ISO_WARM_BY_REGION)
        + iso_mul(patches, ISO_WARM_BY_PATCH)
        + iso_mul(ground.ridge, ISO_WARM_BY_RIDGE)
        + iso_mul(sunny, ISO_WARM_BY_SUNNY_SLOPE)
        + iso_mul(ground.height * 4, ISO_WARM_BY_HEIGHT)
        + iso_world.temperature;
    return IsoClimate(moisture, temperature);
}

// Four bytes, from the lowest: moisture, biome, temperature and steepness.
fn iso_packed_surface(ground: IsoGround, climate: IsoClimate) -> u32 {
    if ground.inland < 0 {
        return u32((select(ISO_SHALLOWS, ISO_OCEAN, ground.height < ISO_DEEP_BELOW) << 8) + ISO_SEA_SURFACE);
    }
    let moisture = iso_byte(climate.moisture);
    let temperature = iso_byte(climate.temperature);
    let steepness = iso_byte(ground.steepness >> 1);
    let biome = iso_land_biome(ground.height + (ground.wetness >> 9), steepness, moisture, temperature);
    return u32(moisture) | (u32(biome) << 8) | (u32(temperature) << 16) | (u32(steepness) << 24);
}

fn iso_surface(at: vec2i, ground: IsoGround) -> u32 {
    return iso_packed_surface(ground, iso_climate(at, ground));
}
