// Generated from Rust by scripts/generate. Do not edit.

// isoterra_core::water::drainage::erosion
const FINE_FLOWS: u32 = 1024;

// isoterra_core::water::drainage::shape
const OUTLET: u32 = 8;
const PIT: u32 = 9;

// isoterra_gpu::drainage::script
const ROWS: u32 = 8;
const HOPS: u32 = 4;

// isoterra_core::water::drainage::receiver
const DIAGONAL_WEIGHT: i32 = 64;
const GREATEST_DROP: i32 = 16777215;

// isoterra_gpu::drainage::routes
const JOINED: u32 = 1;
const STILL_WALKING: u32 = 2;

// isoterra_gpu::drainage::script::Pass
struct Pass {
    width: u32,
    height: u32,
    salt: u32,
    gate: u32,
    most: u32,
    signal: u32,
    rise: i32,
    rise_by_chance: i32,
}
