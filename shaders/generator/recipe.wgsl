// The integers that the stages read. Whoever uses this text declares
// `var<uniform> iso_world: IsoWorld`.

// Each noise's first octave, and the one after its last.
const ISO_CONTINENT = vec2u(0, 3);
const ISO_RANGES = vec2u(3, 5);
const ISO_MASSIFS = vec2u(5, 7);
const ISO_HEADLANDS = vec2u(7, 9);
const ISO_SHORELINE = vec2u(9, 16);
const ISO_BAYS = vec2u(16, 19);
const ISO_ROUGHNESS = vec2u(19, 25);
const ISO_MOISTURE = vec2u(25, 28);
const ISO_PATCHES = vec2u(28, 32);
const ISO_CLIMATE = vec2u(32, 33);
const ISO_FBM = vec2u(33, 41);
const ISO_GULLIES = vec2u(41, 48);

struct IsoWorld {
    continent_end: u32,
    shoreline_end: u32,
    bays_end: u32,
    shoreline: i32,
    bowl: i32,
    rim: i32,
    sea_level: i32,
    rise: i32,
    massif_cover: i32,
    cliff_cover: i32,
    mountains: i32,
    hills: i32,
    roughness: i32,
    erosion: i32,
    moisture: i32,
    temperature: i32,
    lumps: i32,
    horns: i32,
    @align(16) octaves: array<IsoOctave, 48>,
}
