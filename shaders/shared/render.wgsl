const MAP_ATLAS = vec2f(1,1);
const DEBUG_LEVELS: u32 = 1;
const DEBUG_BACKGROUND: u32 = 2;
const SKY_TABLE_SIDE: f32 = 32.0;
struct Frame {
    view_projection: mat4x4f,
    inverse: mat4x4f,
    // The eye's offset from `origin`, and its height.
    eye: vec3f,
    // The part of the distance for choosing detail that is the same for every vertex.
    clearance: f32,
    sun: vec3f,
    time: f32,
    sunlight: vec3f,
    // The angle that a pixel covers.
    pixel: f32,
    // The light of the whole sky on level ground.
    skylight: vec3f,
    // 1 over the distance at which the haze must be complete.
    reach: f32,
    // The eye's position modulo 1,024 m, for noise.
    wrapped: vec2f,
    // Whole position steps beside the eye, which are subtracted before anything becomes a float.
    origin: vec2i,
    // The mesh takes every `stride`-th vertex of a tile.
    stride: u32,
    // Whether the target leaves the sRGB encoding to us.
    encode: u32,
    debug: u32,
    // The length of one of the objects' metres, which differs from ours at other extents.
    object_scale: f32,
    // The distances to which meshes, pictures of trees, and grass are drawn.
    ranges: vec3f,
    // 1 if trees are drawn, so that the ground stands in for the distant ones.
    canopy: f32,
    // The centre of each shadow map, and 1 over its width, or 0 if there are no shadows.
    cascades: array<vec4f, 3>,
    // The rest is of a living island. What its kind of forest multiplies the leaves' colour and the trees' height by.
    foliage: vec4f,
    // How much there is of spring, autumn and winter.
    seasons: vec3f,
    // The share of the world's trees that can stand.
    density: f32,
    // East and south, where 1 is a fresh breeze.
    wind: vec2f,
}
// The first ten models are the kinds of object. src/render/objects/models.rs has the same numbers.
const MODEL_GRASS: u32 = 10;
const MODELS: u32 = 14;
// A job's samples, and after them its heights with their apron.
const STAGED_SAMPLES: u32 = SAMPLES_PER_SIDE * SAMPLES_PER_SIDE + HEIGHTS_PER_SIDE * HEIGHTS_PER_SIDE;
struct TileJob {
    corner: vec2i,
    // Samples are 2^level position steps apart.
    level: u32,
    slot: u32,
    parent: u32,
    quadrant: u32,
    // The sun's direction over the ground, scaled to one cell on its longer axis.
    towards_sun: u32,
    // The tangent of its elevation.
    sun_rise: f32,
}
const LIFE_SIDE: f32 = 257.0;
const VIEWS: u32 = 5;
// Pictures reach this far above and below the middle of a model.
const HALF_HEIGHT: f32 = 0.56;
// After a list for each model's mesh come those for pictures: in the view, in the water, and in each shadow map.
const LIST_IMPOSTORS: u32 = MODELS;
const LIST_MIRRORED: u32 = MODELS + 1u;
const LIST_SHADOWS: u32 = MODELS + 2u;
const LISTS: u32 = LIST_SHADOWS + 3u;
const PLOT_ROOM: u32 = 800;
const PLOT_THREADS: u32 = 32;
const COARSEST: u32 = 14;
// Rings around the eye start at this distance, and every second one is twice as far.
const FIRST_RING: f32 = 8.0;
const LAST_RING: f32 = 10.0;
struct Placing {
    // A bit for each of trees, shrubs and boulders that are drawn.
    classes: u32,
    // A bit for each shadow map that is drawn anew.
    shadows: u32,
    // The position steps between tufts of grass, and the tufts across the square around the eye.
    tuft_steps: i32,
    tufts: u32,
    // Where each list starts (x), and its room (y).
    lists: array<vec4u, LISTS>,
    // What to place, nearest first. Each is a plot's slot in 12 bits, a ring around the eye in 4, a byte
    // for how far the plot has grown in, and a bit for each shadow map that it casts into.
    plots: array<vec4u, 320>,
}
const SHADOW_TEXEL: f32 = 1.0 / 1024.0;
// One quadrant of a tile.
struct Patch {
    // The tile's corner, in position steps from the frame's origin.
    @location(0) corner: vec2i,
    @location(1) slots: vec2u,
    // Where the morph to the parent starts, 1 over its length, and its least value.
    @location(2) morph: vec3f,
    // The level, the quadrant of the tile, and the tile's quadrant of its parent, a byte each.
    @location(3) place: u32,
}
// A tile has 128 cells a side, so 129 texels. Its samples have a border of one.
const TEXELS_PER_SIDE: u32 = 129;
const SAMPLES_PER_SIDE: u32 = 131;
// Every second sample is a mesh vertex. An apron of more vertices lets shadows in from outside.
const VERTICES_PER_SIDE: u32 = 65;
const APRON: u32 = 16;
const HEIGHTS_PER_SIDE: u32 = 97;
// The level whose samples are a quarter of a metre apart.
const FINEST: u32 = 5;
const NO_SLOT: u32 = 0xffffffffu;
const HEIGHT_STEPS_PER_METRE: f32 = 4096.0;
const LAND_COLUMNS: u32 = 23;
const SHOWERS: u32 = 1600;
const MOST_FIRES: u32 = 512;
const SPRITES_PER_FIRE: u32 = 24;
const DROPS: u32 = 3000;
const STEPS_PER_METRE: f32 = 128.0;
const JOBS: u32 = 16;
const OUTLINES: u32 = 40;
