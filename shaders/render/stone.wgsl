// Rock: beds with their joints on cliffs, and scree on gentler ground.

const DARK_ROCK = vec3f(0.062, 0.062, 0.066);
const PALE_ROCK = vec3f(0.235, 0.220, 0.195);
const RUSTY_ROCK = vec3f(0.20, 0.135, 0.08);
const LICHEN = vec3f(0.088, 0.102, 0.044);

// What rock looks like at a pixel.
struct Stone {
    albedo: vec3f,
    // On the axes of its projection.
    tilt: vec2f,
    // From about -1 in a crack to 1 on a block that stands out.
    relief: f32,
}

// The rock's colour from too far away to see its blocks.
// `paint` is the albedo atlas's texel.
fn plain_stone(paint: vec4f, warmth: f32) -> vec3f {
    return select(mix(DARK_ROCK, PALE_ROCK, 0.3 + 0.36 * warmth), paint.rgb * paint.rgb, OWN_LOOK);
}

// The height of a point among beds that dip and fold. `at` repeats every 1,024 m across.
fn bed_height(at: vec3f) -> f32 {
    let waves = abs(fract(vec2f(at.x + at.z, at.x - 2.0 * at.z) / vec2f(1024.0, 512.0)) - 0.5);
    // A recipe's strata are level.
    return at.y + select(70.0 * smoothstep(0.0, 0.5, waves.x) + 12.0 * smoothstep(0.0, 0.5, waves.y), 0.0, OWN_LOOK);
}

// Where a pixel of ground is in its patterns. A cliff's are seen along whichever axis it faces, so no slope stretches them.
// Beds run on across the seam, which looks like one more joint. Gentle ground's are seen from above.
struct Projection {
    at: vec2f,
    is_from_above: bool,
    faces_east: bool,
}

// A chunk with a cliff counts as having rock, so the shaders for the others need not look for one.
fn projection(in: Ground, normal: vec3f, may_be_rock: bool) -> Projection {
    let is_from_above = !may_be_rock || normal.y + 1.3 * in.cover.x > CLIFF_UP;
    let faces_east = abs(normal.x) > abs(normal.z);
    let on_cliff = vec2f(select(in.at.x, in.at.z, faces_east), in.contact.w);
    return Projection(select(on_cliff, turned(in.at.xz), is_from_above), is_from_above, faces_east);
}

// A tilt on a projection's axes, as what to add to a normal.
fn unprojected(tilt: vec2f, seen: Projection) -> vec3f {
    return select(select(vec3f(tilt, 0.0), vec3f(0.0, tilt.yx), seen.faces_east), vec3f(tilt.x, 0.0, tilt.y), seen.is_from_above);
}

// `up` is that of the ground's normal, and `detail` is noise whose cells are a few pixels wide.
fn stone(in: Ground, paint: vec4f, up: f32, seen: Projection, detail: vec4f) -> Stone {
    let broad = pattern(PATTERN_NOISE, seen.at * vec2f(1.0 / 256.0, 1.0 / 128.0), in.at.w);
    let bent = seen.at + 1.5 * broad.zw + 2.2 * exp2(in.at.w) * detail.zw;
    let is_scree = up + 0.08 * broad.z + 0.05 * detail.z > 0.79;
    let layer = select(PATTERN_BEDS, PATTERN_SCREE, is_scree);

    // Three sizes of block show at once, each four times the last. The smallest fades as it nears a pixel. Scree is small.
    let size = clamp(0.5 * in.at.w + 0.6, -2.9, 2.5);
    let exponent = floor(size) + 1.0;
    let largest = select(4.0, 0.0, is_scree);
    let weights = vec3f(1.0 - fract(size), 1.0, fract(size)) * clamp(largest - exponent - vec3f(0.0, 1.0, 2.0), vec3f(0.3 * f32(is_scree)), vec3f(1.0));
    let uv = bent * exp2(-2.0 * exponent - 4.0);
    let level = in.at.w - 2.0 * exponent + 3.3;
    let small = pattern(layer, uv, level);
    let middling = pattern(layer, 0.25 * uv, level - 2.0);
    let large = pattern(layer, 0.0625 * uv, 0.0);
    let face = mat3x3f(small.xyz, middling.xyz, large.xyz) * weights;
    let gaps = weights * saturate(vec3f(small.w, middling.w, large.w) * vec3f(1.0, 1.4, 3.0) - vec3f(0.0, 0.2, 1.5));
    let cracks = max(gaps.x, max(gaps.y, gaps.z));

    if OWN_LOOK {
        // Stains and lichen would hide the recipe's colours. Gentle slopes are smoother, as those of clay are.
        let rough = clamp(2.6 - 2.6 * up, 0.5, 1.0);
        let shade = (1.0 + rough * (0.2 * face.z + 0.24 * broad.z + 0.3 * detail.z)) * (1.0 - 0.6 * rough * cracks);
        return Stone(plain_stone(paint, 0.0) * shade, rough * (0.62 * face.xy - 0.25 * (broad.xy + detail.xy)), 0.6 * face.z - cracks);
    }
    var albedo = plain_stone(paint, in.cover.z) * (1.0 + 0.2 * face.z + 0.32 * broad.z + 0.3 * detail.z);
    albedo = mix(albedo, RUSTY_ROCK, 0.4 * saturate(1.1 * broad.w + 0.25 * face.z + 0.3 * detail.w - 0.15));
    let ledge = up + 0.2 * (face.y + detail.z - broad.z + cracks);
    albedo = mix(albedo, LICHEN, 0.7 * saturate(3.6 * ledge - 2.8) * saturate(4.4 * in.cover.z - 0.5));
    return Stone(albedo * (1.0 - 0.6 * cracks), 0.62 * face.xy - 0.25 * (broad.xy + detail.xy), 0.6 * face.z - cracks);
}
