// Rock: beds, joints and scree. It is a solid pattern that the ground cuts through, so no slope stretches it.

const DARK_ROCK = vec3f(0.062, 0.062, 0.066);
const PALE_ROCK = vec3f(0.235, 0.220, 0.195);
const RUSTY_ROCK = vec3f(0.20, 0.135, 0.08);
const LICHEN = vec3f(0.088, 0.102, 0.044);

// What rock looks like at a pixel.
struct Stone {
    albedo: vec3f,
    // What to add to the ground's normal.
    tilt: vec3f,
    // From about -1 in a crack to 1 on a block that stands out.
    relief: f32,
}

// The rock's colour from too far away to see its blocks.
fn plain_stone(warmth: f32) -> vec3f {
    return mix(DARK_ROCK, PALE_ROCK, 0.3 + 0.36 * warmth);
}

// One size of block: its tilt (xyz) and its shade (w), and how deep a crack is.
struct Blocks {
    face: vec4f,
    crack: f32,
}

// Beds are cut into blocks, `cells` to the metre, by joints that do not line up from one bed to the next.
// A `rounding` of 1 makes loose stones of them.
fn blocks(at: vec3f, cells: f32, salt: u32, footprint: f32, rounding: f32) -> Blocks {
    // Beds differ in thickness.
    let level = at.y * cells * mix(1.1, 0.5, rounding);
    let bed = level + 0.55 * abs(fract(level * 0.37) - 0.5) + 1.3 * abs(fract(level * 0.23) - 0.5);
    let bed_salt = salt + bitcast<u32>(i32(floor(bed))) * 64u;
    // Joints lean, each bed's its own way.
    let lean = grain_rolls(vec2i(), bed_salt) - 0.5;
    let place = vec2f(at.x + 0.5 * at.z, at.z - 0.5 * at.x) * cells + lean.xy * (1.5 * fract(bed)) + lean.zw;
    let mask = vec2i(i32(512.0 * cells) - 1);
    var nearest = vec2f(9.0);
    var own = vec4f();
    var from_centre = vec2f();
    for (var index = 0u; index < 4u; index++) {
        let cell = floor(place) + vec2f(quadrant_offset(index));
        let rolls = grain_rolls(vec2i(cell) & mask, bed_salt);
        let away = place - cell - 0.8 * (rolls.xy - 0.5);
        let distance = length(away);
        own = select(own, rolls, distance < nearest.x);
        from_centre = select(from_centre, away, distance < nearest.x);
        nearest = vec2f(min(nearest.x, distance), max(nearest.x, min(nearest.y, distance)));
    }
    let up_the_bed = fract(bed) - 0.5;
    let edge = min(nearest.y - nearest.x, 0.5 - abs(up_the_bed));
    let blur = 1.2 * footprint * cells;
    // Most joints are closed, and a few gape. Some blocks overhang, and shade what is under them.
    let width = 0.09 * saturate(2.5 * own.z - 1.5) + 0.13 * rounding;
    let crack = fade_out(0.0, 1.0, edge / (width + blur)) * width / (width + 0.6 * blur);
    let overhang = smoothstep(0.15, 0.5, up_the_bed) * saturate(3.0 * own.w - 1.8) * (1.0 - rounding);
    let outwards = vec3f(from_centre.x - 0.5 * from_centre.y, 0.0, from_centre.y + 0.5 * from_centre.x);
    let facet = vec3f(own.z - 0.5, own.x - 0.5 + 0.5 * up_the_bed, own.y - 0.5) + outwards * (0.5 + 0.9 * rounding);
    let sharp = saturate(0.35 + edge / blur);
    return Blocks(vec4f(facet, own.y + own.w - 1.0 + 0.5 * lean.x) * sharp, max(crack, overhang * sharp));
}

// `at` repeats every 1,024 m across.
fn stone(at: vec3f, up: f32, warmth: f32, mottle: Mottle, footprint: f32) -> Stone {
    // Beds dip and fold, and every edge is ragged.
    let waves = abs(fract(vec2f(at.x + at.z, at.x - 2.0 * at.z) / vec2f(1024.0, 512.0)) - 0.5);
    let fold = 170.0 * smoothstep(0.0, 0.5, waves.x) + 36.0 * smoothstep(0.0, 0.5, waves.y);
    let bent = at + vec3f(0.0, fold, 0.0) + 1.3 * mottle.broad.zwx + 0.16 * mottle.close.zwx + 0.8 * footprint * mottle.fine.zwx;
    // Gentle ground is scree, whose stones are small and loose.
    let scree = smoothstep(0.72, 0.82, up + 0.05 * mottle.broad.w);

    // Three sizes show at once, each four times the last. The smallest fades as it nears a pixel.
    let size = clamp(0.5 * log2(footprint * 3.5), -2.5, 2.5);
    var sum = vec4f();
    var cracks = 0.0;
    for (var exponent = floor(size) + 1.0; exponent < min(size + 3.0, 3.5); exponent += 1.0) {
        let shown = saturate(exponent - size) * saturate(2.0 * (size + 3.0 - exponent));
        let weight = shown * mix(1.0, saturate(0.55 - 0.5 * exponent) + 0.05, scree);
        let own = blocks(bent, exp2(-2.0 * exponent), u32(exponent + 9.0), footprint, scree);
        sum += weight * own.face;
        cracks = max(cracks, weight * own.crack);
    }

    let strata = bent.y / 17.0;
    let band = mix(grain_hash(vec2i(i32(floor(strata)), 0), 1u), grain_hash(vec2i(i32(floor(strata)) + 1, 0), 1u), fract(strata)) * (1.0 - scree);
    var albedo = plain_stone(warmth) * (1.0 + 0.2 * sum.w + 0.2 * band + 0.17 * mottle.broad.w + 0.1 * mottle.close.w + 0.13 * mottle.fine.w + 0.15 * scree);
    albedo = mix(albedo, RUSTY_ROCK, 0.4 * smoothstep(0.2, 1.1, 0.5 * (mottle.broad.y - band) + 0.3 * mottle.close.w + 0.2 * sum.w));
    let ledge = up + 0.22 * sum.y + 0.1 * (mottle.close.w + mottle.fine.w - mottle.broad.w) + 0.2 * cracks;
    albedo = mix(albedo, LICHEN, 0.75 * smoothstep(0.72, 1.0, ledge) * smoothstep(0.12, 0.35, warmth));
    return Stone(albedo * (1.0 - 0.65 * cracks), 0.7 * sum.xyz - 0.09 * (mottle.broad.xyz + mottle.close.xyz) - 0.07 * mottle.fine.xyz, 0.6 * sum.w - cracks);
}
