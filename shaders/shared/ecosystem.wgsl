// Generated from Rust by scripts/generate. Do not edit.

// isoterra_play::ecosystem::cell
const FULL_GROWTH: i32 = 16383;
const SEEDING: i32 = 1200;
const TREES: i32 = 7168;
const FULL_SOIL: i32 = 8191;
const DEEPEST_SNOW: i32 = 2047;
const MOST_THIRST: i32 = 255;
const MOST_DEADWOOD: i32 = 127;
const GREATEST_STREAM: i32 = 67108863;
const IGNITED: i32 = 511;
const FRESH_ASH: i32 = 479;
const BURNING_WORD: i32 = 2013265920;

// isoterra_play::ecosystem::rules
const FROST: i32 = 62;
const HEAVIEST_RAIN: i32 = 31;
const MOST_SEEPAGE: i32 = 6;
const DRY_SOIL: i32 = 330;
const QUENCHING: i32 = 4;
const WITHERING: i32 = 200;
const WITHERED: i32 = 6;
const FASTEST_GROWTH: i32 = 36;
const SEED_TAKES: i32 = 260;
const DAMP_SOIL: i32 = 1700;
const LIGHTNING: i32 = 200;
const BURNT: i32 = 512;
const CAUGHT_FIRE: i32 = 1;
const WAS_STRUCK: i32 = 2;
const DIED: i32 = 4;

// isoterra_play::ecosystem::layout
const STRIDE: i32 = 272;
const PLANE: i32 = 70176;

// isoterra_play::ecosystem::clouds
const CLOUD_STRIDE: i32 = 528;

// isoterra_play::ecosystem::sky::Sky
struct Sky {
    salt: i32,
    is_night: i32,
    warmth: i32,
    rain_from: i32,
    cloud_column: i32,
    cloud_row: i32,
    seed_from: i32,
    strike: i32,
    fire_from: vec2i,
    fanning: vec2i,
    ash_fades: i32,
    deadwood_falls: i32,
}
