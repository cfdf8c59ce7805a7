// Generated from Rust by scripts/generate. Do not edit.

// isoterra_core::edit::piece
const ISO_RAISE: i32 = 0;
const ISO_PAD: i32 = 1;
const ISO_PATH: i32 = 3;
const ISO_OUTLINE: i32 = 4;
const ISO_KEEPS_PAINT: i32 = 1;
const ISO_BARE: i32 = 2;
const ISO_DECK: i32 = 4;
const ISO_ROAD: i32 = 8;
const ISO_DRAINS: i32 = 16;
const ISO_MARGIN: i32 = 4096;
const ISO_PIECE_EDGE: i32 = 16773120;
const ISO_STRETCH_RUN_ON: i32 = 4194304;
const ISO_JOINT_SHARPNESS: i32 = 8;
const ISO_PIECE_WORDS: i32 = 23;

// isoterra_core::edit::shaping
const ISO_CORE_SHARPNESS: i32 = 16;
const ISO_TAKEOVER: i32 = 8;
const ISO_STEEPEST_TILT: i32 = 67108864;
const ISO_FORD_ALLOWANCE: i32 = 3194;
const ISO_BARE_DIG_BITS: u32 = 10;
const ISO_EARTH_COVER = vec4i(72, 140, 0, 0);

// isoterra_core::edit::table
const ISO_BINS_PER_SIDE: i32 = 128;
const ISO_BINS_START: i32 = 4;
const ISO_PIECES_START: i32 = 16389;

// isoterra_core::edit::digs
const ISO_DIG_TILE_BITS: u32 = 4;
const ISO_DIG_TILE_NODES: i32 = 17;

// isoterra_core::edit::copies
const ISO_COPY_STRIDE: i32 = 268435456;

// isoterra_core::fold::isometry
const ISO_NEGATES_X: u32 = 1;
const ISO_NEGATES_Y: u32 = 2;
const ISO_SWAPS: u32 = 4;

// isoterra_core::fold::sector
const ISO_OPEN: i32 = 2147483647;
const ISO_TURN2: u32 = 48;
const ISO_TURN4: u32 = 21344;

// isoterra_core::fold::wander
const ISO_WANDER_OCTAVES: u32 = 6;
const ISO_WANDER: i32 = 21810100;
const ISO_WANDER_GAIN: i32 = 7885190;
const ISO_WANDER_ROUNDS: u32 = 3;

// isoterra_core::fold::blend
const ISO_SLOPE_REACH: i32 = 67108864;
const ISO_FRAYING = vec2u(29, 32);

// isoterra_core::world::layer
const ISO_STEEPEST_SQUARE: i32 = 16777216;

// isoterra_core::math::fixed
const ISO_ONE: i32 = 16777216;
const ISO_MILLI: i32 = 16777;
const ISO_METRE: i32 = 16384;

// isoterra_core::surface::climate
const ISO_WET_BY_REGION: i32 = 8724040;
const ISO_WET_BY_PATCH: i32 = 2852090;
const ISO_WET_BY_RIDGE: i32 = -2181010;
const ISO_WET_BY_WINDWARD_SLOPE: i32 = 1509930;
const ISO_WET_BY_SUNNY_SLOPE: i32 = -1845470;
const ISO_WARM_BY_REGION: i32 = 3690940;
const ISO_WARM_BY_PATCH: i32 = 754965;
const ISO_WARM_BY_RIDGE: i32 = 1258275;
const ISO_WARM_BY_SUNNY_SLOPE: i32 = 1174390;
const ISO_WARM_BY_HEIGHT: i32 = -9730660;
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

// isoterra_core::surface::cover
const ISO_GLADES = vec2u(29, 32);
const ISO_MOTTLE = vec2u(20, 23);
const ISO_EDGE_CLIFF = vec2i(700, 1600);
const ISO_EDGE_WASHED_SLOPE = vec2i(580, 3500);
const ISO_EDGE_TOO_STEEP_FOR_SNOW = vec2i(1350, 1500);
const ISO_EDGE_TOO_STEEP_FOR_WOODS = vec2i(980, 2200);
const ISO_EDGE_DRAINED_SLOPE = vec2i(40, 14000);
const ISO_EDGE_SNOW_LINE = vec2i(102, 14000);
const ISO_EDGE_TURF_LINE = vec2i(150, 6000);
const ISO_EDGE_TREE_LINE = vec2i(270, 9000);
const ISO_EDGE_MILD = vec2i(400, 8000);
const ISO_EDGE_TROPICAL = vec2i(675, 8000);
const ISO_EDGE_DESERT = vec2i(215, 4500);
const ISO_EDGE_LONE_TREES = vec2i(290, 6000);
const ISO_EDGE_BOG = vec2i(690, 10000);
const ISO_EDGE_WOODS = vec2i(0, 9000);
const ISO_EDGE_STREAM_BED = vec2i(400, 4000);
const ISO_EDGE_BEACH_TOP = vec2i(156, 5000);
const ISO_EDGE_WATERSIDE = vec2i(-22, 26000);
const ISO_WOODS_NEED: i32 = 6710800;
const ISO_MILD_WOODS_NEED: i32 = 1929355;
const ISO_AMPLE_MOISTURE: i32 = 1593815;
const ISO_GLADE_STRENGTH: i32 = 4362020;
const ISO_MEADOW_TREES: i32 = 150993;
const ISO_SAVANNA_TREES: i32 = 469756;

// isoterra_core::surface::scatter::choice
const ISO_PROBE_REACH: i32 = 64;
const ISO_STEEPEST_FOOTING: i32 = 3688;
const ISO_FREEBOARD: i32 = 1638;
const ISO_PALM_SHORE: i32 = 57344;
const ISO_FULL_FOREST: i32 = 216;
const ISO_SHRUBS_IN_WOODS: i32 = 24000;
const ISO_SHRUBS_AT_EDGES: i32 = 14000;
const ISO_SHRUBS_IN_SCRUB: i32 = 15000;
const ISO_SHRUBS_IN_THE_OPEN: i32 = 1000;
const ISO_BOULDERS_ON_SCREE: i32 = 12000;
const ISO_BOULDERS_ELSEWHERE: i32 = 500;
const ISO_TOO_COLD_FOR_SHRUBS: i32 = 44;
const ISO_CONIFERS_BELOW: i32 = 104;
const ISO_BIRCHES_BELOW: i32 = 120;
const ISO_TROPICAL_TREES_FROM: i32 = 172;
const ISO_PALMS_FROM: i32 = 156;
const ISO_DRY_BELOW: i32 = 96;
const ISO_SPRUCE_FROM: i32 = 126;
const ISO_JUNGLE_FROM: i32 = 134;
const ISO_SCRUB_MOISTURE: i32 = 64;

// isoterra_core::surface::scatter::lattice
const ISO_PLOT_CELLS: i32 = 64;
const ISO_RIVAL_REACH: i32 = 2;

// isoterra_core::surface::shade
const ISO_STEEPEST: i32 = 20480;
const ISO_GENTLE: i32 = 3355400;
const ISO_SHADOW_COLOUR: i32 = 2897232;
const ISO_SUNLIT_COLOUR: i32 = 16774876;
const ISO_SURF_COLOUR: i32 = 11132120;
const ISO_COASTLINE_COLOUR: i32 = 3104116;
const ISO_ARID_COLOUR: i32 = 13812874;
const ISO_LUSH_COLOUR: i32 = 5212757;
const ISO_WOODS_COLOUR: i32 = 4881482;
const ISO_REEF_DEPTH: i32 = 65536;
const ISO_LIGHT = vec3i(-11072820, -10066200, 7583204);

// isoterra_core::terrain::coast
const ISO_FALLOFF_REACH: i32 = 2097152;
const ISO_WIDENING: i32 = 15099300;
const ISO_RIM_START: i32 = 6710800;
const ISO_BAY_STRENGTH: i32 = 2013240;
const ISO_SHELF_DEPTH: i32 = 180224;
const ISO_SHELF_RATE: i32 = 7;
const ISO_SHELF_EDGE: i32 = 1174390;
const ISO_SLOPE_DEPTH: i32 = 4915200;
const ISO_SEABED_RELIEF: i32 = 983040;

// isoterra_core::terrain::config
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

// isoterra_core::terrain::gully
const ISO_WIDE_GULLIES: u32 = 3;
const ISO_LEVEL_GROUND: i32 = 16384;
const ISO_ONSET: i32 = 36909400;
const ISO_PEAK_ONSET: i32 = 12582750;
const ISO_REACH: i32 = 12582750;

// isoterra_core::terrain::height
const ISO_RISE_OFFSET: i32 = 1174390;
const ISO_MASSIF_CONTRAST: i32 = 13421600;
const ISO_CREST_SHARPNESS: i32 = 8;
const ISO_CREST_ROUNDING: i32 = 1048576;
const ISO_RANGE_FALL: i32 = 31876300;
const ISO_FOOTHILLS: i32 = 1006620;
const ISO_HEADLAND_CONTRAST: i32 = 53686400;
const ISO_CLIFF_HEIGHT: i32 = 688128;
const ISO_STEER_BY_RISE: i32 = 4915200;
const ISO_STEER_BY_HILLS: i32 = 1638400;
const ISO_PLAIN_BASE: i32 = 81920;
const ISO_PLAIN_RISE: i32 = 819200;
const ISO_NOTCHES: i32 = 5;
const ISO_VALLEY_FILL: i32 = 393216;
const ISO_VALLEY_KNEE: i32 = 524288;
const ISO_CEILING_START: i32 = 40960000;
const ISO_CUT_BY_HEIGHT: i32 = 872404;
const ISO_CUT_BY_MASS: i32 = 1207944;
const ISO_CUT_OF_PLAIN: i32 = 229376;
const ISO_DEEPEST_CUT: i32 = 2703360;
const ISO_BEACH_RATE: i32 = 5;
const ISO_CLIFF_RATE: i32 = 50;
const ISO_HIGH_SHORE_RATE: i32 = 300;
const ISO_HIGH_SHORE: i32 = 3276800;
const ISO_LEVEL_ROUGHNESS: i32 = 1174390;
const ISO_UNMEASURED_BY_CUT: i32 = 22;
const ISO_UNMEASURED_BY_SCARP: i32 = 11;

// isoterra_core::water::sampling::channel
const ISO_STEPS_PER_METRE: i32 = 128;
const ISO_BANK_REACH: i32 = 1536;
const ISO_PER_BANK_REACH: i32 = 10923;
const ISO_DEEPEST_BED: i32 = 9830;
const ISO_BANK_HEIGHT: i32 = 2252;
const ISO_WALL_BY_STEEPNESS: i32 = 26;
const ISO_RUN_ON: i32 = 768;
const ISO_FRAY: i32 = 256;
const ISO_FLOOD_LINE: i32 = 11993088;
const ISO_SEEPAGE_LINE: i32 = 8847360;
const ISO_CLEARANCE: i32 = 2252;
const ISO_CLOSING_BITS: u32 = 9;
const ISO_FORD_SPREAD: i32 = 384;
const ISO_RIM_HEIGHT: i32 = 1843;
const ISO_RIM_CREST: i32 = 393216;
const ISO_NO_COURSE: i32 = 255;

// isoterra_core::water::sampling::ground
const ISO_GRAIN = vec2u(21, 25);
const ISO_SILT_GRAIN: i32 = 532;
const ISO_SCREE_GRAIN: i32 = 6144;
const ISO_DIP_BY_INLAND: i32 = 2048000;
const ISO_WET_BY_WATER: i32 = 5033100;

// isoterra_core::water::sampling::hydrology
const ISO_HEADER_WORDS: i32 = 5;
const ISO_NODE_WORDS: i32 = 3;
const ISO_RECORD_ALIGN: i32 = 4;
const ISO_UNTOUCHED: i32 = 0;
const ISO_DRY: i32 = 1;
const ISO_SHORE_PER_CELL: i32 = 48;

// isoterra_core::water::sampling::map
const ISO_SHOAL_COLOUR: i32 = 8175570;
const ISO_DEEP_COLOUR: i32 = 3108003;
const ISO_FAINTEST: i32 = 10;

// isoterra_core::water::sampling::spline
const ISO_PLACE_BITS: u32 = 13;
const ISO_OCEAN: i32 = 0;
const ISO_OCEAN_RGB: i32 = 2379904;
const ISO_SHALLOWS: i32 = 1;
const ISO_SHALLOWS_RGB: i32 = 6468804;
const ISO_BEACH: i32 = 2;
const ISO_BEACH_RGB: i32 = 15523762;
const ISO_MARSH: i32 = 3;
const ISO_MARSH_RGB: i32 = 7643524;
const ISO_DESERT: i32 = 4;
const ISO_DESERT_RGB: i32 = 14665358;
const ISO_SCRUB: i32 = 5;
const ISO_SCRUB_RGB: i32 = 12564863;
const ISO_SAVANNA: i32 = 6;
const ISO_SAVANNA_RGB: i32 = 12172140;
const ISO_GRASSLAND: i32 = 7;
const ISO_GRASSLAND_RGB: i32 = 10467696;
const ISO_FOREST: i32 = 8;
const ISO_FOREST_RGB: i32 = 7117656;
const ISO_RAINFOREST: i32 = 9;
const ISO_RAINFOREST_RGB: i32 = 5015120;
const ISO_TAIGA: i32 = 10;
const ISO_TAIGA_RGB: i32 = 5800293;
const ISO_TUNDRA: i32 = 11;
const ISO_TUNDRA_RGB: i32 = 10921602;
const ISO_ROCK: i32 = 12;
const ISO_ROCK_RGB: i32 = 10721420;
const ISO_SNOW: i32 = 13;
const ISO_SNOW_RGB: i32 = 14278890;
const ISO_RIVER: i32 = 14;
const ISO_RIVER_RGB: i32 = 4362194;
const ISO_LAKE: i32 = 15;
const ISO_LAKE_RGB: i32 = 5019844;
const ISO_EARTH: i32 = 16;
const ISO_EARTH_RGB: i32 = 13609336;
const ISO_OAK: u32 = 0;
const ISO_BIRCH: u32 = 1;
const ISO_SPRUCE: u32 = 2;
const ISO_PINE: u32 = 3;
const ISO_ACACIA: u32 = 4;
const ISO_PALM: u32 = 5;
const ISO_KAPOK: u32 = 6;
const ISO_BUSH: u32 = 7;
const ISO_SAGEBRUSH: u32 = 8;
const ISO_BOULDER: u32 = 9;
const ISO_CACTUS: u32 = 10;
const ISO_SNAG: u32 = 11;
const ISO_REEDS: u32 = 12;
const ISO_CRYSTAL: u32 = 13;
const ISO_FULL_DECIMETRES = array<u32, 14>(190, 180, 250, 230, 100, 150, 270, 26, 13, 34, 80, 130, 28, 30);
const ISO_CLASSES: u32 = 151601152;
const ISO_LAYER_HEIGHT: u32 = 0;
const ISO_LAYER_MAP: u32 = 1;
const ISO_LAYER_BIOME: u32 = 2;
const ISO_LAYER_MOISTURE: u32 = 3;
const ISO_LAYER_NORMAL: u32 = 4;
const ISO_LAYER_SPLAT: u32 = 5;
const ISO_LAYER_FBM: u32 = 6;
const ISO_LAYER_SAMPLES: u32 = 7;
const ISO_LAYER_WATER: u32 = 8;
const ISO_LAYER_FLOW: u32 = 9;
const ISO_LAYER_PAINT: u32 = 10;
const ISO_LAYER_FOREST: u32 = 11;
const ISO_LAYER_SLOPE: u32 = 12;
const ISO_LAYER_TEMPERATURE: u32 = 13;
const ISO_LAYER_ROAD: u32 = 14;
const ISO_LAYER_PASSABLE: u32 = 15;
const ISO_LAYER_MASK: u32 = 16;
const ISO_LAYER_OWN_COLOUR: u32 = 17;
const ISO_WANT_NOTHING: u32 = 0;
const ISO_WANT_SURFACE: u32 = 1;
const ISO_WANT_FLOW: u32 = 2;
const ISO_WANT_COVER: u32 = 3;

// isoterra_core::terrain::lattice::Octave
struct IsoOctave {
    seed: u32,
    cells: i32,
    shift: u32,
    offset_x: i32,
    offset_y: i32,
    slope_gain: i32,
    amplitude: i32,
    turn: i32,
}

// isoterra_core::terrain::scale::HeightScale
struct IsoScale {
    lowest: i32,
    highest: i32,
    step: i32,
    inverse: i32,
}

// isoterra_core::fold::sector::Fold
struct IsoFold {
    low: vec2i,
    high: vec2i,
    per_period: i32,
    orientations: u32,
    copies: u32,
    reach: i32,
    per_reach: i32,
    is_torn: u32,
    aspect: i32,
    salt: u32,
}

// isoterra_core::terrain::config::TerrainConfig
struct IsoWorld {
    scale: IsoScale,
    fold: IsoFold,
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
    deepest_dip: i32,
    wading: i32,
    @align(16) octaves: array<IsoOctave, 48>,
}

// isoterra_core::world::units::Sample
struct IsoSample {
    height: i32,
    surface: u32,
}

// isoterra_core::world::stages::Spot<i32>
struct IsoSpot {
    height: i32,
    surface: u32,
    flow: i32,
    depth: i32,
    course: i32,
    cover: u32,
    colours: array<i32, 3>,
}

// isoterra_core::water::sampling::hydrology::Segment
struct IsoSegment {
    x: i32,
    y: i32,
    east: i32,
    south: i32,
    length: i32,
    level: i32,
    fall: i32,
    bank: i32,
    bank_fall: i32,
    half_width: i32,
    widening: i32,
    steepness: i32,
    hold: i32,
}

// isoterra_core::edit::piece::Piece
struct IsoPiece {
    edit: i32,
    kind: i32,
    low: vec2i,
    high: vec2i,
    start: vec2i,
    reciprocal: i32,
    sharpness: i32,
    heading: vec2i,
    length: i32,
    height: i32,
    climb: i32,
    flags: i32,
    reach: i32,
    per_apron: i32,
    per_core: i32,
    landings: vec2i,
    mitres: vec2i,
}

// isoterra_core::surface::scatter::lattice::Lattice
struct IsoLattice {
    cell: i32,
    spacing: i32,
    seed: u32,
}
