// Generated from Rust by scripts/generate. Do not edit.

// isoterra_render::map
const MAP_ATLAS = vec2f(4096.0, 4096.0);

// isoterra_render::scene
const DEBUG_LEVELS: u32 = 1;

// isoterra_render::atmosphere
const SKY_TABLE_SIDE: f32 = 32.0;

// isoterra_render::objects::models
const SHAPES: u32 = 3;
const USUAL_KINDS: u32 = 10;
const MODEL_GRASS: u32 = 34;
const MODEL_FLOWERS: u32 = 35;
const MODEL_PEBBLE: u32 = 36;
const MODEL_FERN: u32 = 37;
const MODEL_BRAMBLE: u32 = 38;
const MODEL_SAPLING: u32 = 39;
const MODEL_YOUNG_SPRUCE: u32 = 40;
const MODEL_LOG: u32 = 41;
const MODEL_STUMP: u32 = 42;
const MODEL_BRANCH: u32 = 43;
const MODELS: u32 = 44;

// isoterra_render::objects::meshlets
const MESHLET_BOUNDS: u32 = 128;
const MESHLET_TRAITS: u32 = 129;
const MESHLET_UNIT: f32 = 8192.0;
const MESHLET_UV_RANGE: f32 = 16.0;

// isoterra_render::patterns
const PATTERN_NOISE: u32 = 0;
const PATTERN_BEDS: u32 = 1;
const PATTERN_SCREE: u32 = 2;
const PATTERN_CROWNS: u32 = 3;
const PATTERN_LITTER: u32 = 4;
const PATTERN_CLOUDS: u32 = 5;

// isoterra_render::frame
const CLOUD_PERIOD: f32 = 32768.0;

// isoterra_render::ground
const CHUNK_CELLS: u32 = 16;
const PATCH_QUADRANT: u32 = 4;
const PATCH_IN_PARENT: u32 = 6;
const PATCH_CHUNK: u32 = 8;
const PATCH_EDGE: u32 = 10;
const PATCH_SKIRT: u32 = 27;
const PATCH_IS_IRREGULAR: u32 = 4096;
const PATCH_HAS_LAND: u32 = 8192;
const PATCH_HAS_ROCK: u32 = 16384;
const PATCH_HAS_SEA: u32 = 32768;
const PATCH_HAS_FRESH: u32 = 65536;
const PATCH_HAS_FAR_SHADOWS: u32 = 131072;

// isoterra_render::culling
const HORIZON_COLUMNS: u32 = 256;
const HORIZON_RINGS: u32 = 56;
const BIN_COLUMNS: u32 = 112;
const BIN_ROWS: u32 = 64;
const CROWN_RINGS: u32 = 14;
const CROWN_RINGS_PER_OCTAVE: f32 = 4.0;
const FIRST_CROWN_RING: f32 = 24.0;
const COMPACTING_THREADS: u32 = 64;

// isoterra_render::objects::outline
const OUTLINE_ROWS: u32 = 4;

// isoterra_render::lists
const LIST_TURF: u32 = 0;
const LIST_ROCK: u32 = 1;
const LIST_FAR_TURF: u32 = 2;
const LIST_FAR_ROCK: u32 = 3;
const LIST_DEEP_SEA: u32 = 4;
const LIST_SEA: u32 = 5;
const LIST_FRESH: u32 = 6;
const LIST_SKIRTS: u32 = 7;
const LIST_SPRAY: u32 = 8;
const LIST_MIRRORED_GROUND: u32 = 9;
const LIST_MIRRORED_TREES: u32 = 10;
const LIST_REFLECTIONS: u32 = 11;
const LIST_CHUNK_PARTS: u32 = 12;
const LIST_MESHES: u32 = 13;
const LIST_SOLIDS: u32 = 14;
const LIST_LEAVES: u32 = 15;
const LIST_TUFTS: u32 = 16;
const LIST_IMPOSTORS: u32 = 17;
const LIST_SHADOWS: u32 = 18;
const LISTS: u32 = 21;
const PUFFS_PER_SPRAY: u32 = 4;
const PARTS_PER_CHUNK: u32 = 8;

// isoterra_render::staging
const STAGED_SAMPLES: u32 = 26570;
const NO_SLOT: u32 = 4294967295;
const JOBS: u32 = 8;

// isoterra_play::ecosystem::layout
const LIFE_SIDE: f32 = 257.0;

// isoterra_render::objects::impostors
const HALF_HEIGHT: f32 = 0.56;
const VIEWS: u32 = 4;

// isoterra_render::objects::placing
const PLOT_THREADS: u32 = 32;
const MESH_THREADS: u32 = 32;
const FIRST_RING: f32 = 8.0;
const LAST_RING: f32 = 10.0;
const UNDERGROWTH_REACH: f32 = 1.3;

// isoterra_render::objects::plots
const LEAST_REACH: f32 = 0.03;
const REACH_PER_METRE: f32 = 0.1;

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
const LAND_COLUMNS: u32 = 21;
const SQUARES: u32 = 8;

// isoterra_render::life::weather
const SHOWERS: u32 = 1600;
const MOST_FIRES: u32 = 512;
const SPRITES_PER_FIRE: u32 = 24;
const DROPS: u32 = 3000;

// isoterra_render::tiles
const BARRIER_RGB: u32 = 13637704;

// isoterra_render::staging::TileJob
struct TileJob {
    corner: vec2i,
    level: u32,
    slot: u32,
    parent: u32,
    quadrant: u32,
    towards_sun: u32,
    sun_rise: f32,
    wading: i32,
    spare: i32,
    spare_pair: vec2i,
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
    is_plain: u32,
    debug: u32,
    object_scale: f32,
    ranges: vec3f,
    canopy: f32,
    @align(16) cascades: array<vec4f, 3>,
    sun_right: vec3f,
    patches: u32,
    sun_up: vec3f,
    has_skirts: u32,
    ambient: vec3f,
    cloud_shadows: f32,
    ambient_up: vec3f,
    contact: vec4f,
    horizon: vec4f,
    tiled: vec4f,
    widely_wrapped: vec2f,
    cloud_offset: vec2f,
    pixel_size: vec2f,
    mirror_size: vec2f,
    pattern_scale: vec2f,
    haze: vec2f,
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

// isoterra_render::objects::placing::Placing
struct Placing {
    tufts: vec2i,
    undergrowth: vec2i,
    classes: u32,
    shadows: u32,
    @align(16) tints: array<vec4u, 4>,
    @align(16) plots: array<vec4u, 320>,
}

// isoterra_render::objects::assets::Model
struct Model {
    first_meshlet: u32,
    meshlets: u32,
    half_width: f32,
    contact_radius: f32,
    crown: vec4f,
    @align(16) spans: array<vec4f, 3>,
    @align(16) outlines: array<vec4f, 28>,
}
