// Rock: beds with their joints on cliffs, and scree on gentler ground.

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

// The height of a point among beds that dip and fold. `at` repeats every 1,024 m across.
fn bed_height(at: vec3f) -> f32 {
    let waves = abs(fract(vec2f(at.x + at.z, at.x - 2.0 * at.z) / vec2f(1024.0, 512.0)) - 0.5);
    return at.y + 170.0 * smoothstep(0.0, 0.5, waves.x) + 36.0 * smoothstep(0.0, 0.5, waves.y);
}

// `detail` is noise whose cells are a few pixels wide.
fn stone(in: Ground, normal: vec3f, detail: vec4f) -> Stone {
    let broad = pattern(PATTERN_NOISE, (turned(in.at.xz) + in.at.y * vec2f(0.75, -0.5)) / 512.0, in.at.w - 1.0);
    // A cliff's pattern is seen along whichever axis it faces, so no slope stretches it. Beds run on across the seam, which
    // looks like one more joint. Gentle ground is scree, which is seen from above.
    let is_scree = normal.y + 0.08 * broad.z + 0.05 * detail.z > 0.78;
    let faces_east = abs(normal.x) + 0.25 * broad.w > abs(normal.z);
    let on_cliff = vec2f(select(in.at.x, in.at.z, faces_east), in.contact.w);
    let bent = select(on_cliff, in.at.xz, is_scree) + 1.6 * broad.zw + 1.2 * exp2(in.at.w) * detail.zw;
    let layer = select(PATTERN_BEDS, PATTERN_SCREE, is_scree);

    // Three sizes of block show at once, each four times the last. The smallest fades as it nears a pixel.
    let size = clamp(0.5 * in.at.w + 0.9, -2.5, 2.5);
    let exponents = floor(size) + vec3f(1.0, 2.0, 3.0);
    let shown = vec3f(1.0 - fract(size), 1.0, saturate(2.0 * fract(size))) * saturate(4.0 - exponents);
    let weights = shown * select(vec3f(1.0), saturate(0.55 - 0.5 * exponents) + 0.05, is_scree);
    let uv = bent * exp2(-2.0 * exponents.x - 4.0);
    let level = in.at.w - 2.0 * exponents.x + 3.5;
    let small = pattern(layer, uv, level);
    let middling = pattern(layer, 0.25 * uv, level - 2.0);
    let large = pattern(layer, 0.0625 * uv, 0.0);
    let face = mat3x3f(small.xyz, middling.xyz, large.xyz) * weights;
    let gaps = weights * saturate(vec3f(small.w, middling.w, large.w) * vec3f(1.2, 1.6, 3.0) - vec3f(0.0, 0.2, 1.2));
    let cracks = max(gaps.x, max(gaps.y, gaps.z));

    let band = pattern(PATTERN_NOISE, vec2f(0.0, in.contact.w / 272.0), 0.0).w * f32(!is_scree);
    var albedo = plain_stone(in.cover.z) * (1.0 + 0.2 * face.z + 0.25 * band + 0.3 * broad.z + 0.25 * detail.z + 0.1 * f32(is_scree));
    albedo = mix(albedo, RUSTY_ROCK, 0.4 * saturate(0.9 * broad.w - 0.5 * band + 0.2 * face.z - 0.1));
    let ledge = normal.y + 0.2 * face.y * f32(!is_scree) + 0.2 * (detail.z - broad.z + cracks);
    albedo = mix(albedo, LICHEN, 0.75 * saturate(3.6 * ledge - 2.7) * saturate(4.4 * in.cover.z - 0.5));
    let tilt = 0.7 * face.xy - 0.2 * (broad.xy + detail.xy);
    let on_axes = select(vec3f(tilt, 0.0), vec3f(0.0, tilt.yx), faces_east);
    return Stone(albedo * (1.0 - 0.65 * cracks), select(on_axes, vec3f(tilt.x, 0.0, tilt.y), is_scree), 0.6 * face.z - cracks);
}
