// The noise at a pixel of ground, which turf, rock and surf all share. It fills space, so no slope
// stretches it. Each part is a slope (xyz), and a value from about -1 to 1 (w).

struct Mottle {
    // Cells of 16 m and of 2 m, each faded out where a pixel is too large for it.
    broad: vec4f,
    close: vec4f,
    // Cells of a few pixels, at any distance.
    fine: vec4f,
}

// Value noise in three dimensions, on a lattice that is turned and leant so that its axes do not show.
// A hash's four bytes serve four levels in turn, so it takes no more hashes than flat noise does.
fn solid_grain(metres: vec3f, cells: f32, salt: u32) -> vec4f {
    let across = vec2f(metres.x + 0.5 * metres.z, metres.z - 0.5 * metres.x) + metres.y * vec2f(0.31, -0.23);
    let at = vec3f(across, metres.y + 0.25 * metres.x) * cells;
    let cell = vec3i(floor(at));
    let wrap = vec2i(i32(512.0 * cells) - 1);
    let bits = vec4u(
        grain_bits(cell.xy & wrap, salt),
        grain_bits((cell.xy + vec2i(1, 0)) & wrap, salt),
        grain_bits((cell.xy + vec2i(0, 1)) & wrap, salt),
        grain_bits((cell.xy + 1) & wrap, salt),
    );
    let shifts = (bitcast<vec2u>(cell.z + vec2i(0, 1)) & vec2u(3)) * 8u;
    let below = vec4f(bitcast<vec4i>((bits >> vec4u(shifts.x)) & vec4u(255)));
    let rise = vec4f(bitcast<vec4i>((bits >> vec4u(shifts.y)) & vec4u(255))) - below;
    let within = fract(at);
    let s = within * within * (3.0 - 2.0 * within);
    let weights = vec4f(1.0 - s.x, s.x, 1.0 - s.x, s.x) * vec4f(vec2f(1.0 - s.y), s.yy);
    let own = below + rise * s.z;
    let steps = vec3f(mix(own.y - own.x, own.w - own.z, s.y), mix(own.z - own.x, own.w - own.y, s.x), dot(rise, weights));
    let slope = 6.0 * within * (1.0 - within) * steps;
    return vec4f(slope.x - 0.5 * slope.y, slope.z, slope.y + 0.5 * slope.x, dot(own, weights) - 127.5) / 110.0;
}

// `at` repeats every 1,024 m across, and `footprint` is the width of a pixel there.
fn mottle_at(at: vec3f, footprint: f32) -> Mottle {
    // Of three octaves, the finest fades out as it nears a pixel while the coarsest fades in.
    let octave = clamp(log2(footprint * 1.7), -7.0, 4.0);
    let cells = exp2(-floor(octave));
    let salt = u32(floor(octave) + 20.0);
    let fine = solid_grain(at, cells, salt) * (1.0 - fract(octave))
        + solid_grain(at, 0.5 * cells, salt + 1u)
        + solid_grain(at, 0.25 * cells, salt + 2u) * fract(octave);
    let broad = solid_grain(at, 0.0625, 41u) * saturate(1.5 - footprint * 0.12);
    return Mottle(broad, solid_grain(at, 0.5, 42u) * saturate(1.2 - footprint), fine * fade_out(12.0, 30.0, footprint));
}
