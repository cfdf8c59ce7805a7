// Moisture, temperature and the biome that they give.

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

// The ground at a position, and the climate of its region if a recipe gives that.
struct IsoGround {
    terrain: IsoTerrain,
    regional: IsoClimate,
}

fn iso_climate(at: vec2i, ground: IsoTerrain, of_recipe: IsoClimate) -> IsoClimate {
    if ground.inland < 0 {
        return IsoClimate();
    }
    var regional = of_recipe;
    if !ISO_HAS_RECIPE {
        regional.moisture = iso_mul(iso_fbm(ISO_MOISTURE, at), ISO_WET_BY_REGION) + iso_world.moisture;
        regional.temperature = iso_mul(iso_fbm(ISO_CLIMATE, at), ISO_WARM_BY_REGION) + iso_world.temperature;
    }
    let patches = iso_seamless_fbm(ISO_PATCHES, at);
    let aspect = iso_world.fold.aspect;
    let windward = iso_within(ground.dx, -aspect, aspect);
    let sunny = -iso_within(ground.dy, -aspect, aspect);
    let moisture = regional.moisture
        + iso_mul(patches, ISO_WET_BY_PATCH)
        + iso_mul(ground.ridge, ISO_WET_BY_RIDGE)
        + iso_mul(windward, ISO_WET_BY_WINDWARD_SLOPE)
        + iso_mul(sunny, ISO_WET_BY_SUNNY_SLOPE)
        + ground.wetness;
    let temperature = regional.temperature
        + iso_mul(patches, ISO_WARM_BY_PATCH)
        + iso_mul(ground.ridge, ISO_WARM_BY_RIDGE)
        + iso_mul(sunny, ISO_WARM_BY_SUNNY_SLOPE)
        + iso_mul(ground.height * 4, ISO_WARM_BY_HEIGHT);
    return IsoClimate(moisture, temperature);
}

// Four bytes, from the lowest: moisture, biome, temperature and steepness.
fn iso_packed_surface(ground: IsoTerrain, climate: IsoClimate) -> u32 {
    if ground.inland < 0 {
        return u32((select(ISO_SHALLOWS, ISO_OCEAN, ground.height < ISO_DEEP_BELOW) << 8) + ISO_SEA_SURFACE);
    }
    let moisture = iso_byte(climate.moisture);
    let temperature = iso_byte(climate.temperature);
    let steepness = iso_byte(ground.steepness >> 1);
    let biome = iso_land_biome(ground.height + (ground.wetness >> 9), steepness, moisture, temperature);
    return u32(moisture) | (u32(biome) << 8) | (u32(temperature) << 16) | (u32(steepness) << 24);
}
