//! Generates `shaders/shared/`: the constants and structs that WGSL takes from Rust, where they are explained.
//!
//! To share another, list it here and run `scripts/generate`. The test fails while a file is out of date.

mod declarations;

use isoterra::{Biome, Kind, Layer};
use isoterra_core::world::stages::Want;

use self::declarations::{Declarations, Usage, constants, structure};
use crate::support::repository;

crate::tests![
    the_generated_wgsl_is_up_to_date,
    the_host_leaves_room_for_an_instance,
    a_struct_that_wgsl_would_lay_out_otherwise_is_caught
];

fn the_generated_wgsl_is_up_to_date() {
    let files = [
        ("world", world()),
        ("fill", fill()),
        ("drainage", drainage()),
        ("ecosystem", ecosystem()),
        ("render", render()),
    ];
    for (name, declarations) in &files {
        // The structs of a fill hold some of the world's.
        let before = if *name == "fill" { world().text() } else { String::new() };
        assert_eq!(declarations.misplaced_structs(&before), Vec::<&str>::new());
        expect_test::expect_file![repository(&format!("shaders/shared/{name}.wgsl"))].assert_eq(&declarations.text());
    }
}

/// Only shaders read and write its fields, so it is declared there.
fn the_host_leaves_room_for_an_instance() {
    let module = naga::front::wgsl::parse_str(&isoterra_shaders::PLACE.source(&[false; 3]).text).unwrap();
    let (_, instance) = module.types.iter().find(|(_, ty)| ty.name.as_deref() == Some("Instance")).unwrap();
    assert_eq!(instance.inner.size(module.to_ctx()) as usize, size_of::<isoterra_render::lists::Entry>());
}

fn a_struct_that_wgsl_would_lay_out_otherwise_is_caught() {
    let mut out = Declarations::new("");
    structure!(out, Whole = isoterra_gpu::sampling::Line: position, extra);
    structure!(out, Swapped = isoterra_gpu::sampling::Line: extra, position);
    structure!(out, Short = isoterra_gpu::sampling::Line: position);
    assert_eq!(out.misplaced_structs(""), ["Swapped", "Short"]);
}

fn enumerations(out: &mut Declarations) {
    for biome in Biome::all() {
        out.constant(biome.name(), i32::from(biome.id()));
        out.constant(&format!("{biome}_RGB"), biome.rgb() as i32);
    }
    for kind in Kind::all() {
        out.constant(kind.name(), kind as u32);
    }
    out.constant("FULL_DECIMETRES", Kind::all().map(Kind::full_size).collect::<Vec<u32>>());
    out.constant("CLASSES", Kind::all().map(|kind| (kind.class() as u32) << (2 * kind as u32)).sum::<u32>());
    for layer in Layer::all().chain([Layer::Mask(0), Layer::OwnColour]) {
        out.constant(&format!("LAYER_{}", layer.name()), layer.number());
    }
    for want in [Want::Nothing, Want::Surface, Want::Flow, Want::Cover] {
        out.constant(&format!("WANT_{want:?}"), want as u32);
    }
}

fn world() -> Declarations {
    let mut out = Declarations::new("ISO_");
    constants!(out, isoterra_core::edit::piece: RAISE, PAD, PATH, OUTLINE, KEEPS_PAINT, BARE, DECK, ROAD, DRAINS, MARGIN, PIECE_EDGE, STRETCH_RUN_ON, JOINT_SHARPNESS,
        PIECE_WORDS = size_of::<Piece>() as i32 / 4);
    constants!(out, isoterra_core::edit::shaping: CORE_SHARPNESS, TAKEOVER, STEEPEST_TILT, FORD_ALLOWANCE, BARE_DIG_BITS,
        EARTH_COVER = [EARTH_ROCK, EARTH_SAND, 0, 0]);
    constants!(out, isoterra_core::edit::table: BINS_PER_SIDE, BINS_START as i32, PIECES_START as i32);
    constants!(out, isoterra_core::edit::digs: DIG_TILE_BITS, DIG_TILE_NODES);
    constants!(out, isoterra_core::edit::copies: COPY_STRIDE);
    constants!(out, isoterra_core::fold::isometry: NEGATES_X, NEGATES_Y, SWAPS);
    constants!(out, isoterra_core::fold::sector: OPEN, TURN2, TURN4);
    constants!(out, isoterra_core::fold::wander: WANDER_OCTAVES, WANDER, WANDER_GAIN, WANDER_ROUNDS);
    constants!(out, isoterra_core::fold::blend: SLOPE_REACH, FRAYING);
    constants!(out, isoterra_core::world::layer: STEEPEST_SQUARE);
    constants!(out, isoterra_core::math::fixed: ONE, MILLI = milli(1), METRE = metres(1));
    constants!(out, isoterra_core::surface::climate: WET_BY_REGION, WET_BY_PATCH, WET_BY_RIDGE, WET_BY_WINDWARD_SLOPE,
        WET_BY_SUNNY_SLOPE, WARM_BY_REGION, WARM_BY_PATCH, WARM_BY_RIDGE, WARM_BY_SUNNY_SLOPE, WARM_BY_HEIGHT,
        SNOW_BELOW, TUNDRA_BELOW, TAIGA_BELOW, TROPICAL_FROM, DESERT_BELOW, SCRUB_BELOW, TAIGA_FROM, FOREST_FROM,
        RAINFOREST_FROM, MARSH_FROM, MARSH_STEEPNESS, BEACH_STEEPNESS, ROCK_STEEPNESS, SNOW_STEEPNESS, BEACH_TOP,
        DEEP_BELOW, SEA_SURFACE);
    constants!(out, isoterra_core::surface::cover: GLADES, MOTTLE, EDGE_CLIFF = CLIFF,
        EDGE_WASHED_SLOPE = WASHED_SLOPE, EDGE_TOO_STEEP_FOR_SNOW = TOO_STEEP_FOR_SNOW,
        EDGE_TOO_STEEP_FOR_WOODS = TOO_STEEP_FOR_WOODS, EDGE_DRAINED_SLOPE = DRAINED_SLOPE, EDGE_SNOW_LINE = SNOW_LINE,
        EDGE_TURF_LINE = TURF_LINE, EDGE_TREE_LINE = TREE_LINE, EDGE_MILD = MILD, EDGE_TROPICAL = TROPICAL,
        EDGE_DESERT = DESERT, EDGE_LONE_TREES = LONE_TREES, EDGE_BOG = BOG, EDGE_WOODS = WOODS,
        EDGE_STREAM_BED = STREAM_BED, EDGE_BEACH_TOP = BEACH_TOP, EDGE_WATERSIDE = WATERSIDE, WOODS_NEED,
        MILD_WOODS_NEED, AMPLE_MOISTURE, GLADE_STRENGTH, MEADOW_TREES, SAVANNA_TREES);
    constants!(out, isoterra_core::surface::scatter::choice: PROBE_REACH, STEEPEST_FOOTING, FREEBOARD, PALM_SHORE,
        FULL_FOREST, SHRUBS_IN_WOODS, SHRUBS_AT_EDGES, SHRUBS_IN_SCRUB, SHRUBS_IN_THE_OPEN, BOULDERS_ON_SCREE,
        BOULDERS_ELSEWHERE, TOO_COLD_FOR_SHRUBS, CONIFERS_BELOW, BIRCHES_BELOW, TROPICAL_TREES_FROM, PALMS_FROM,
        DRY_BELOW, SPRUCE_FROM, JUNGLE_FROM, SCRUB_MOISTURE);
    constants!(out, isoterra_core::surface::scatter::lattice: PLOT_CELLS, RIVAL_REACH);
    constants!(out, isoterra_core::surface::shade: STEEPEST, GENTLE, SHADOW_COLOUR as i32, SUNLIT_COLOUR as i32,
        SURF_COLOUR as i32, COASTLINE_COLOUR as i32, ARID_COLOUR as i32, LUSH_COLOUR as i32,
        WOODS_COLOUR as i32, REEF_DEPTH, LIGHT);
    constants!(out, isoterra_core::terrain::coast: FALLOFF_REACH, WIDENING, RIM_START, BAY_STRENGTH, SHELF_DEPTH,
        SHELF_RATE, SHELF_EDGE, SLOPE_DEPTH, SEABED_RELIEF);
    constants!(out, isoterra_core::terrain::config: CONTINENT, RANGES, MASSIFS, HEADLANDS, SHORELINE, BAYS, ROUGHNESS,
        MOISTURE, PATCHES, CLIMATE, FBM, GULLIES);
    constants!(out, isoterra_core::terrain::gully: WIDE_GULLIES as u32, LEVEL_GROUND, ONSET, PEAK_ONSET, REACH);
    constants!(out, isoterra_core::terrain::height: RISE_OFFSET, MASSIF_CONTRAST, CREST_SHARPNESS, CREST_ROUNDING,
        RANGE_FALL, FOOTHILLS, HEADLAND_CONTRAST, CLIFF_HEIGHT, STEER_BY_RISE, STEER_BY_HILLS, PLAIN_BASE, PLAIN_RISE,
        NOTCHES, VALLEY_FILL, VALLEY_KNEE, CEILING_START, CUT_BY_HEIGHT, CUT_BY_MASS, CUT_OF_PLAIN, DEEPEST_CUT,
        BEACH_RATE, CLIFF_RATE, HIGH_SHORE_RATE, HIGH_SHORE, LEVEL_ROUGHNESS, UNMEASURED_BY_CUT, UNMEASURED_BY_SCARP);
    constants!(out, isoterra_core::water::sampling::channel: STEPS_PER_METRE, BANK_REACH, PER_BANK_REACH, DEEPEST_BED,
        BANK_HEIGHT, WALL_BY_STEEPNESS, RUN_ON, FRAY, FLOOD_LINE, SEEPAGE_LINE, CLEARANCE, CLOSING_BITS, FORD_SPREAD, RIM_HEIGHT, RIM_CREST, NO_COURSE);
    constants!(out, isoterra_core::water::sampling::ground: GRAIN, SILT_GRAIN, SCREE_GRAIN, DIP_BY_INLAND,
        WET_BY_WATER);
    constants!(out, isoterra_core::water::sampling::hydrology: HEADER_WORDS as i32, NODE_WORDS as i32,
        RECORD_ALIGN as i32, UNTOUCHED, DRY, SHORE_PER_CELL);
    constants!(out, isoterra_core::water::sampling::map: SHOAL_COLOUR as i32, DEEP_COLOUR as i32, FAINTEST);
    constants!(out, isoterra_core::water::sampling::spline: PLACE_BITS);
    enumerations(&mut out);
    structure!(out, IsoOctave = isoterra_core::terrain::lattice::Octave: seed, cells, shift, offset_x, offset_y,
        slope_gain, amplitude, turn);
    structure!(out, IsoScale = isoterra_core::terrain::scale::HeightScale: lowest, highest, step, inverse);
    structure!(out, IsoFold = isoterra_core::fold::sector::Fold: low, high, per_period, orientations, copies, reach,
        per_reach, is_torn, aspect, salt);
    structure!(out, IsoWorld = isoterra_core::terrain::config::TerrainConfig: scale, fold, continent_end, shoreline_end, bays_end,
        shoreline, bowl, rim, sea_level, rise, massif_cover, cliff_cover, mountains, hills, roughness, erosion,
        moisture, temperature, lumps, horns, deepest_dip, wading, octaves);
    structure!(out, IsoSample = isoterra_core::world::units::Sample: height, surface: "u32");
    structure!(out, IsoSpot = isoterra_core::world::stages::Spot<i32>: height, surface: "u32", flow, depth, course,
        cover: "u32", colours: "array<i32, 3>");
    structure!(out, IsoSegment = isoterra_core::water::sampling::hydrology::Segment: x, y, east, south, length, level,
        fall, bank, bank_fall, half_width, widening, steepness, hold);
    structure!(out, IsoPiece = isoterra_core::edit::piece::Piece: edit, kind, low, high, start, reciprocal, sharpness,
        heading, length, height, climb, flags, reach, per_apron, per_core, landings, mitres);
    out.use_last_as(Usage::Words);
    structure!(out, IsoLattice = isoterra_core::surface::scatter::lattice::Lattice: cell, spacing, seed);
    out
}

fn fill() -> Declarations {
    let mut out = Declarations::new("");
    constants!(out, isoterra_gpu::bands: FBM_ROWS = FBM_PER_THREAD[1]);
    constants!(out, isoterra_gpu::scatter: PLOT_ROOM, POINTS, MARK_WORDS, IS_OWN, IS_LISTED);
    constants!(out, isoterra_gpu::sampling: SHAPE_GRIDS, SHAPE_POINTS, SHAPE_BAND);
    structure!(out, Batch = isoterra_gpu::sampling::Batch: width, height, shape, is_bare, first_row, border, layer,
        value_bytes, row_words, stamp, value, padding);
    structure!(out, Line = isoterra_gpu::sampling::Line: position, extra);
    structure!(out, PlotJob = isoterra_gpu::scatter::PlotJob: cell, slot, flags);
    structure!(out, PlotBatch = isoterra_gpu::scatter::PlotBatch: lattice, jobs);
    out
}

fn drainage() -> Declarations {
    let mut out = Declarations::new("");
    constants!(out, isoterra_core::water::drainage::erosion: FINE_FLOWS);
    constants!(out, isoterra_core::water::drainage::shape: OUTLET as u32, PIT as u32);
    constants!(out, isoterra_gpu::drainage::script: ROWS, HOPS);
    constants!(out, isoterra_core::water::drainage::receiver: DIAGONAL_WEIGHT, GREATEST_DROP);
    constants!(out, isoterra_gpu::drainage::routes: JOINED, STILL_WALKING);
    structure!(out, Pass = isoterra_gpu::drainage::script::Pass: width, height, salt, gate, most, signal, rise,
        rise_by_chance);
    out
}

fn ecosystem() -> Declarations {
    let mut out = Declarations::new("");
    constants!(out, isoterra_play::ecosystem::cell: FULL_GROWTH, SEEDING, TREES, FULL_SOIL, DEEPEST_SNOW, MOST_THIRST,
        MOST_DEADWOOD, GREATEST_STREAM, IGNITED, FRESH_ASH, BURNING_WORD);
    constants!(out, isoterra_play::ecosystem::rules: FROST, HEAVIEST_RAIN, MOST_SEEPAGE, DRY_SOIL, QUENCHING,
        WITHERING, WITHERED, FASTEST_GROWTH, SEED_TAKES, DAMP_SOIL, LIGHTNING, BURNT, CAUGHT_FIRE, WAS_STRUCK, DIED);
    constants!(out, isoterra_play::ecosystem::layout: STRIDE as i32, PLANE as i32);
    constants!(out, isoterra_play::ecosystem::clouds: CLOUD_STRIDE as i32);
    structure!(out, Sky = isoterra_play::ecosystem::sky::Sky: salt, is_night, warmth, rain_from, cloud_column,
        cloud_row, seed_from, strike, fire_from, fanning, ash_fades, deadwood_falls);
    out
}

fn render() -> Declarations {
    let mut out = Declarations::new("");
    constants!(out, isoterra_render::map: MAP_ATLAS = ATLAS_SIZE.map(|side| side as f32));
    constants!(out, isoterra_render::scene: DEBUG_LEVELS = Shading::Levels as u32);
    constants!(out, isoterra_render::atmosphere: SKY_TABLE_SIDE = TABLE_SIDE as f32);
    constants!(out, isoterra_render::objects::models: SHAPES as u32, USUAL_KINDS as u32, MODEL_GRASS as u32, MODEL_FLOWERS as u32,
        MODEL_PEBBLE as u32, MODEL_FERN as u32, MODEL_BRAMBLE as u32, MODEL_SAPLING as u32, MODEL_YOUNG_SPRUCE as u32,
        MODEL_LOG as u32, MODEL_STUMP as u32, MODEL_BRANCH as u32, MODELS as u32);
    constants!(out, isoterra_render::objects::meshlets: MESHLET_BOUNDS as u32, MESHLET_TRAITS as u32, MESHLET_UNIT,
        MESHLET_UV_RANGE);
    constants!(out, isoterra_render::patterns: PATTERN_NOISE, PATTERN_BEDS, PATTERN_SCREE, PATTERN_CROWNS,
        PATTERN_LITTER, PATTERN_CLOUDS);
    constants!(out, isoterra_render::frame: CLOUD_PERIOD as f32);
    constants!(out, isoterra_render::ground: CHUNK_CELLS, PATCH_QUADRANT, PATCH_IN_PARENT, PATCH_CHUNK, PATCH_EDGE,
        PATCH_SKIRT, PATCH_IS_IRREGULAR, PATCH_HAS_LAND, PATCH_HAS_ROCK, PATCH_HAS_SEA, PATCH_HAS_FRESH,
        PATCH_HAS_FAR_SHADOWS);
    constants!(out, isoterra_render::culling: HORIZON_COLUMNS, HORIZON_RINGS, BIN_COLUMNS, BIN_ROWS, CROWN_RINGS,
        CROWN_RINGS_PER_OCTAVE as f32, FIRST_CROWN_RING as f32, COMPACTING_THREADS);
    constants!(out, isoterra_render::objects::outline: OUTLINE_ROWS as u32);
    constants!(out, isoterra_render::lists: LIST_TURF as u32, LIST_ROCK as u32, LIST_FAR_TURF as u32,
        LIST_FAR_ROCK as u32, LIST_DEEP_SEA as u32, LIST_SEA as u32, LIST_FRESH as u32,
        LIST_SKIRTS as u32, LIST_SPRAY as u32, LIST_MIRRORED_GROUND as u32, LIST_MIRRORED_TREES as u32,
        LIST_REFLECTIONS as u32, LIST_CHUNK_PARTS as u32, LIST_MESHES as u32, LIST_SOLIDS as u32, LIST_LEAVES as u32,
        LIST_TUFTS as u32, LIST_IMPOSTORS as u32, LIST_SHADOWS as u32, LISTS as u32, PUFFS_PER_SPRAY, PARTS_PER_CHUNK);
    constants!(out, isoterra_render::staging: STAGED_SAMPLES, NO_SLOT, JOBS = BATCH as u32);
    constants!(out, isoterra_play::ecosystem::layout: LIFE_SIDE = SIDE as f32);
    constants!(out, isoterra_render::objects::impostors: HALF_HEIGHT, VIEWS as u32);
    constants!(out, isoterra_render::objects::placing: PLOT_THREADS, MESH_THREADS, FIRST_RING as f32, LAST_RING as f32,
        UNDERGROWTH_REACH as f32);
    constants!(out, isoterra_render::objects::plots: LEAST_REACH as f32, REACH_PER_METRE as f32);
    constants!(out, isoterra_gpu::scatter: PLOT_ROOM);
    constants!(out, isoterra_render::tiles: COARSEST, TEXELS_PER_SIDE, SAMPLES_PER_SIDE, VERTICES_PER_SIDE, APRON,
        HEIGHTS_PER_SIDE, FINEST, STEPS_PER_METRE as f32);
    constants!(out, isoterra_render::lighting: SHADOW_TEXEL = 1.0 / SHADOW_SIDE as f32);
    constants!(out, isoterra_render::tiles::units: HEIGHT_STEPS_PER_METRE as f32);
    constants!(out, isoterra_render::land_atlas: LAND_COLUMNS, SQUARES);
    constants!(out, isoterra_render::life::weather: SHOWERS, MOST_FIRES, SPRITES_PER_FIRE, DROPS);
    structure!(out, TileJob = isoterra_render::staging::TileJob: corner, level, slot, parent, quadrant,
        towards_sun: "u32", sun_rise, wading, spare, spare_pair);
    constants!(out, isoterra_render::tiles: BARRIER_RGB);
    structure!(out, Frame = isoterra_render::frame::Frame: view_projection, inverse, eye, clearance, sun, time,
        sunlight, pixel, skylight, reach, wrapped, origin, stride, is_plain, debug, object_scale, ranges, canopy,
        cascades, sun_right, patches, sun_up, has_skirts, ambient, cloud_shadows, ambient_up, contact, horizon, tiled,
        widely_wrapped, cloud_offset, pixel_size, mirror_size, pattern_scale, haze, foliage, seasons, density, wind, life_cell);
    structure!(out, Patch = isoterra_render::ground::PatchInstance: corner, slots, morph, place);
    out.use_last_as(Usage::VertexInput);
    structure!(out, Placing = isoterra_render::objects::placing::Placing: tufts, undergrowth, classes, shadows,
        tints: "array<vec4u, 4>",
        plots: format!("array<vec4u, {}>", isoterra_render::objects::placing::MOST_PLACINGS / 4));
    structure!(out, Model = isoterra_render::objects::assets::Model: first_meshlet, meshlets, half_width, contact_radius,
        crown, spans, outlines);
    out
}
