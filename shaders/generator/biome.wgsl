// The kinds of ground, and their map colours as 0xRRGGBB.

const ISO_OCEAN: i32 = 0;
const ISO_SHALLOWS: i32 = 1;
const ISO_BEACH: i32 = 2;
const ISO_MARSH: i32 = 3;
const ISO_DESERT: i32 = 4;
const ISO_SCRUB: i32 = 5;
const ISO_SAVANNA: i32 = 6;
const ISO_GRASSLAND: i32 = 7;
const ISO_FOREST: i32 = 8;
const ISO_RAINFOREST: i32 = 9;
const ISO_TAIGA: i32 = 10;
const ISO_TUNDRA: i32 = 11;
const ISO_ROCK: i32 = 12;
const ISO_SNOW: i32 = 13;
const ISO_RIVER: i32 = 14;
const ISO_LAKE: i32 = 15;
const ISO_EARTH: i32 = 16;

fn iso_biome_rgb(biome: i32) -> i32 {
    var rgb = 0x245080;
    rgb = select(rgb, 0x62b4c4, biome == ISO_SHALLOWS);
    rgb = select(rgb, 0xecdfb2, biome == ISO_BEACH);
    rgb = select(rgb, 0x74a184, biome == ISO_MARSH);
    rgb = select(rgb, 0xdfc68e, biome == ISO_DESERT);
    rgb = select(rgb, 0xbfb97f, biome == ISO_SCRUB);
    rgb = select(rgb, 0xb9bb6c, biome == ISO_SAVANNA);
    rgb = select(rgb, 0x9fb970, biome == ISO_GRASSLAND);
    rgb = select(rgb, 0x6c9b58, biome == ISO_FOREST);
    rgb = select(rgb, 0x4c8650, biome == ISO_RAINFOREST);
    rgb = select(rgb, 0x588165, biome == ISO_TAIGA);
    rgb = select(rgb, 0xa6a682, biome == ISO_TUNDRA);
    rgb = select(rgb, 0xa3988c, biome == ISO_ROCK);
    rgb = select(rgb, 0xd9e0ea, biome == ISO_SNOW);
    rgb = select(rgb, 0x428fd2, biome == ISO_RIVER);
    rgb = select(rgb, 0x4c98c4, biome == ISO_LAKE);
    rgb = select(rgb, 0xcfa978, biome == ISO_EARTH);
    return rgb;
}
