// The map colour of each kind of ground, as 0xRRGGBB.

fn iso_biome_rgb(biome: i32) -> i32 {
    var rgb = ISO_OCEAN_RGB;
    rgb = select(rgb, ISO_SHALLOWS_RGB, biome == ISO_SHALLOWS);
    rgb = select(rgb, ISO_BEACH_RGB, biome == ISO_BEACH);
    rgb = select(rgb, ISO_MARSH_RGB, biome == ISO_MARSH);
    rgb = select(rgb, ISO_DESERT_RGB, biome == ISO_DESERT);
    rgb = select(rgb, ISO_SCRUB_RGB, biome == ISO_SCRUB);
    rgb = select(rgb, ISO_SAVANNA_RGB, biome == ISO_SAVANNA);
    rgb = select(rgb, ISO_GRASSLAND_RGB, biome == ISO_GRASSLAND);
    rgb = select(rgb, ISO_FOREST_RGB, biome == ISO_FOREST);
    rgb = select(rgb, ISO_RAINFOREST_RGB, biome == ISO_RAINFOREST);
    rgb = select(rgb, ISO_TAIGA_RGB, biome == ISO_TAIGA);
    rgb = select(rgb, ISO_TUNDRA_RGB, biome == ISO_TUNDRA);
    rgb = select(rgb, ISO_ROCK_RGB, biome == ISO_ROCK);
    rgb = select(rgb, ISO_SNOW_RGB, biome == ISO_SNOW);
    rgb = select(rgb, ISO_RIVER_RGB, biome == ISO_RIVER);
    rgb = select(rgb, ISO_LAKE_RGB, biome == ISO_LAKE);
    rgb = select(rgb, ISO_EARTH_RGB, biome >= ISO_EARTH);
    return rgb;
}
