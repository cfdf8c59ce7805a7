// The lattice hash. It wraps, so it works in u32.

fn iso_hash2(i: i32, j: i32, seed: u32) -> u32 {
    var h = (bitcast<u32>(i) * 0x27d4eb2du)
        ^ ((bitcast<u32>(j) + 0x165667b1u) * 0x85ebca6bu)
        ^ ((seed + 0x3c6ef372u) * 0xc2b2ae35u);
    h = (h ^ (h >> 15)) * 0x2c1b3c6du;
    h = (h ^ (h >> 12)) * 0x297a2d39u;
    return h ^ (h >> 15);
}
