// Gradient noise with 16-bit weights.

struct IsoWeights {
    near: i32,
    far: i32,
    near_ramp: i32,
    far_ramp: i32,
}

fn iso_fade(t: i32) -> i32 {
    let w = t * (32768 - t);
    let a = (w + 4096) >> 13;
    let g = (w + ((a * a) >> 4) * 3 + 2048) >> 12;
    return t + ((g * (t - 16384) + 65536) >> 17);
}

fn iso_weights(fraction: i32) -> IsoWeights {
    let t = (fraction + 256) >> 9;
    let s = iso_fade(t);
    let ramp = (s * t + 16384) >> 15;
    return IsoWeights(min(32768 - s, 32767), min(s, 32767), t - ramp, ramp - s);
}

fn iso_gradient(i: i32, j: i32, seed: u32) -> vec2i {
    let hash = iso_hash2(i, j, seed);
    return vec2i(bitcast<i32>(hash << 16) >> 16, bitcast<i32>(hash) >> 16);
}

// The noise along a lattice row (x), and its slope across the row (y).
fn iso_row(i: i32, j: i32, seed: u32, x: IsoWeights) -> vec2i {
    let west = iso_gradient(i, j, seed) * vec2i(x.near_ramp, x.near);
    let east = iso_gradient(i + 1, j, seed) * vec2i(x.far_ramp, x.far);
    return (west + east + 16384) >> vec2u(15);
}

fn iso_noise(octave: IsoOctave, at: vec2i) -> i32 {
    let x = iso_locate(at.x, octave, octave.offset_x);
    let y = iso_locate(at.y, octave, octave.offset_y);
    let along = iso_weights(x.fraction);
    let down = iso_weights(y.fraction);
    let north = iso_row(x.index, y.index, octave.seed, along);
    let south = iso_row(x.index, y.index + 1, octave.seed, along);
    return (north.x * down.near + north.y * down.near_ramp) + (south.x * down.far + south.y * down.far_ramp);
}

fn iso_fbm(field: vec2u, at: vec2i) -> i32 {
    var sum = 0;
    for (var index = field.y; index > field.x; index--) {
        sum = (sum >> 1) + iso_noise(iso_world.octaves[index - 1u], at);
    }
    return sum >> 6;
}

fn iso_fbm_u16(fbm: i32) -> i32 {
    return (fbm + 2 * ISO_ONE + 512) >> 10;
}
