// Generated from Rust by scripts/generate. Do not edit.

// isoterra_render::map
const MAP_ATLAS = vec2f(4096.0, 4096.0);

// isoterra_render::scene
const DEBUG_LEVELS: u32 = 1;
const DEBUG_BACKGROUND: u32 = 2;

// isoterra_render::atmosphere
const SKY_TABLE_SIDE: f32 = 32.0;

// isoterra_render::objects::models
const MODEL_GRASS: u32 = 10;
const MODELS: u32 = 14;
const VIEWS: u32 = 5;
const OUTLINES: u32 = 40;

// isoterra_render::staging
const STAGED_SAMPLES: u32 = 26570;
const NO_SLOT: u32 = 4294967295;
const JOBS: u32 = 16;

// isoterra_play::ecosystem::layout
const LIFE_SIDE: f32 = 257.0;

// isoterra_render::objects::impostors
const HALF_HEIGHT: f32 = 0.56;

// isoterra_render::objects::lists
const LIST_IMPOSTORS: u32 = 14;
const LIST_MIRRORED: u32 = 15;
const LIST_SHADOWS: u32 = 16;
const LISTS: u32 = 19;
const PLOT_THREADS: u32 = 32;
const FIRST_RING: f32 = 8.0;
const LAST_RING: f32 = 10.0;

// isoterra_gpu::scatter
const PLOT_ROOM: u32 = 800;

// isoterra_render::tiles
const COARSEST: u32 = 14;
const TEXELS_PER_SIDE: u32 = 129;
const SAMPLES_PER_SIDE: u32 = 131;
const VERTICES_PER_SIDE: u32 = 65;
const APRON: u32 = 16;
const HEIGHTS_PER_SIDE: u32 = 97;
const FINEST: u32 = 5;
const STEPS_PER_METRE: f32 = 128.0;

// isoterra_render::lighting
const SHADOW_TEXEL: f32 = 0.0009765625;

// isoterra_render::tiles::units
const HEIGHT_STEPS_PER_METRE: f32 = 4096.0;

// isoterra_render::land_atlas
const LAND_COLUMNS: u32 = 23;

// isoterra_render::life::weather
const SHOWERS: u32 = 1600;
const MOST_FIRES: u32 = 512;
const SPRITES_PER_FIRE: u32 = 24;
const DROPS: u32 = 3000;

// isoterra_render::staging::TileJob
struct TileJob {
    corner: vec2i,
    level: u32,
    slot: u32,
    parent: u32,
    quadrant: u32,
    towards_sun: u32,
    sun_rise: f32,
}

// isoterra_render::frame::Frame
struct Frame {
    view_projection: mat4x4f,
    inverse: mat4x4f,
    eye: vec3f,
    clearance: f32,
    sun: vec3f,
    time: f32,
    sunlight: vec3f,
    pixel: f32,
    skylight: vec3f,
    reach: f32,
    wrapped: vec2f,
    origin: vec2i,
    stride: u32,
    encode: u32,
    debug: u32,
    object_scale: f32,
    ranges: vec3f,
    canopy: f32,
    @align(16) cascades: array<vec4f, 3>,
    foliage: vec4f,
    seasons: vec3f,
    density: f32,
    wind: vec2f,
    life_cell: f32,
}

// isoterra_render::ground::PatchInstance
struct Patch {
    @location(0) corner: vec2i,
    @location(1) slots: vec2u,
    @location(2) morph: vec3f,
    @location(3) place: u32,
}

// isoterra_render::objects::lists::Placing
struct Placing {
    classes: u32,
    shadows: u32,
    tuft_steps: i32,
    tufts: u32,
    @align(16) lists: array<vec4u, 19>,
    @align(16) plots: array<vec4u, 320>,
}
