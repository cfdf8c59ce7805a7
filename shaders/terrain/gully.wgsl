// Erosion: octaves of ridges and gullies that run downhill and branch.

struct IsoGullies {
    relief: IsoSloped,
    peak: i32,
    slack: i32,
    flow: vec2i,
    mask: i32,
    profile: i32,
}

// `wide` is a literal at every call, so the branch is compiled away.
fn iso_product(a: i32, b: i32, wide: bool) -> i32 {
    return select(iso_mul_coarse(a, b), iso_mul(a, b), wide);
}

fn iso_wave(turns: i32, wide: bool) -> i32 {
    let t = (turns & (ISO_ONE - 1)) * 2 - ISO_ONE;
    return iso_product(t * 2, (ISO_ONE - abs(t)) * 2, wide);
}

fn iso_ripple(hash: u32, distance: i32, phase: i32, wide: bool) -> vec2i {
    let inside = max(ISO_REACH - distance, 0);
    let near = inside + (inside >> 2) + (inside >> 4);
    let weight = iso_product(near, near, wide);
    let turns = phase + i32(hash >> 8);
    return vec2i(
        iso_product(iso_wave(turns, wide), weight, wide),
        iso_product(iso_wave(turns + (ISO_ONE >> 2), wide), weight, wide),
    );
}

fn iso_ripples(octave: IsoOctave, at: vec2i, across: vec2i, wide: bool) -> vec2i {
    let x = iso_locate(at.x, octave, octave.offset_x);
    let y = iso_locate(at.y, octave, octave.offset_y);
    let sheared = x.fraction - ((y.fraction >> 1) + ((y.index & 1) << 23));
    let i = x.index - (y.index >> 1) + (sheared >> 24);
    let j = y.index;
    let u = sheared & (ISO_ONE - 1);
    let v = y.fraction;

    let side = u + v;
    let distance = iso_product(u, side, wide) + iso_product(v, v, wide);
    let phase = iso_product(u + (v >> 1), across.x, wide) + iso_product(v, across.y, wide);
    let south_phase = phase - (across.x >> 1) - across.y;
    let east = iso_ripple(iso_hash2(i + 1, j, octave.seed), distance - 2 * u - v + ISO_ONE, phase - across.x, wide);
    let south = iso_ripple(iso_hash2(i, j + 1, octave.seed), distance - u - 2 * v + ISO_ONE, south_phase, wide);
    let third = iso_ripple(
        iso_hash2(i + (side >> 24), j + (side >> 24), octave.seed),
        select(distance - 3 * side + 3 * ISO_ONE, distance, side < ISO_ONE),
        select(south_phase - across.x, phase, side < ISO_ONE),
        wide,
    );

    let sum = east + south + third;
    let gain = (3 * ISO_ONE - (iso_product(sum.x, sum.x, wide) + iso_product(sum.y, sum.y, wide))) >> 1;
    return vec2i(iso_product(sum.x, gain, wide), iso_product(sum.y, gain, wide));
}

fn iso_carve(octave: IsoOctave, at: vec2i, last: IsoGullies, wide: bool) -> IsoGullies {
    let across = vec2i(-last.flow.y, last.flow.x);
    let pitch = select(across, across - vec2i(iso_mul(across.x, last.slack), iso_mul(across.y, last.slack)), wide);
    let wave = iso_ripples(octave, at, pitch, wide);

    let steep = abs(wave.y);
    let creased = iso_product(wave.x, ISO_ONE - ((steep >> 2) + (steep >> 3)), wide);
    let held = last.profile - (last.profile >> 2);
    let profile = held + iso_product(creased - held, last.mask, wide);

    let clipped = iso_within(wave.y + (wave.y >> 2), -ISO_ONE, ISO_ONE);
    let wall = 2 * clipped - iso_product(clipped, abs(clipped), wide);
    let tilt = iso_product(wall, last.mask, wide);
    let sine = iso_product(tilt, octave.turn, wide);
    let versine = iso_product(sine, sine, wide) >> 1;
    let rise = iso_mul_coarse(tilt, octave.slope_gain >> 3);

    let shut = ISO_ONE - last.mask;
    let eased = (ISO_ONE - iso_product(shut, shut, wide) + last.mask) >> 1;
    let open = eased + ((ISO_ONE - eased) >> 2);
    return IsoGullies(
        last.relief + IsoSloped(
            iso_product(octave.amplitude, profile, wide),
            iso_mul_coarse(rise, across.x) * 8,
            iso_mul_coarse(rise, across.y) * 8,
        ),
        last.peak,
        (last.slack >> 1) + (last.slack >> 3),
        last.flow + vec2i(
            iso_product(across.x, sine, wide) - iso_product(last.flow.x, versine, wide),
            iso_product(across.y, sine, wide) - iso_product(last.flow.y, versine, wide),
        ),
        iso_product(open, abs(wall) - (abs(wall) >> 3) + (ISO_ONE >> 3), wide),
        profile,
    );
}

fn iso_erode(at: vec2i, slope: vec2i, mountains: i32) -> IsoGullies {
    let dx = iso_within(slope.x, -4 * ISO_ONE, 4 * ISO_ONE);
    let dy = iso_within(slope.y, -4 * ISO_ONE, 4 * ISO_ONE);
    let square = iso_mul(dx, dx) + iso_mul(dy, dy);
    let inverse = iso_inverse_sqrt(square + ISO_LEVEL_GROUND);
    let steepness = iso_mul(square, inverse);
    let mask = iso_ease_out(iso_mul(steepness, ISO_ONSET));
    let peak = ISO_ONE - iso_ease_out(iso_mul(steepness, ISO_PEAK_ONSET));
    let slack = iso_mul(iso_mul(peak, peak), min(3 * mountains, ISO_ONE));
    let flow = vec2i(iso_mul(dx, inverse), iso_mul(dy, inverse));
    var erosion = IsoGullies(IsoSloped(), peak, slack, flow, mask, min(2 * mountains - (ISO_ONE >> 2), ISO_ONE >> 1));
    for (var index = ISO_GULLIES.x; index < ISO_GULLIES.x + ISO_WIDE_GULLIES; index++) {
        erosion = iso_carve(iso_world.octaves[index], at, erosion, true);
    }
    for (var index = ISO_GULLIES.x + ISO_WIDE_GULLIES; index < ISO_GULLIES.y; index++) {
        erosion = iso_carve(iso_world.octaves[index], at, erosion, false);
    }
    return erosion;
}
