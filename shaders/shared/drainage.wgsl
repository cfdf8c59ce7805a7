const FINE_FLOWS: u32 = 1024;
const WALL_RISE: i32 = 16793;
const WALL_RISE_BY_CHANCE: i32 = 81;
const REPOSE: i32 = 54886;
const OUTLET: u32 = 8;
const PIT: u32 = 9;
// A thread works on this many cells of one column, which makes a pass that is not needed cheap.
const ROWS: u32 = 8;
// A pass that follows pointers takes this many at a time.
const HOPS: u32 = 4;
struct Pass {
    width: u32,
    height: u32,
    salt: u32,
    // The pass runs only if this slot of `progress` is from 1 to `most`.
    gate: u32,
    most: u32,
    // The slot that it raises if more passes are needed.
    signal: u32,
}
const DIAGONAL_WEIGHT: i32 = 64;
const JOINED: u32 = 1;
const STILL_WALKING: u32 = 2;
