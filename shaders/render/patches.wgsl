// Finds the ground that is drawn at a position, for the kernels that cull and place things.

@group(0) @binding(12) var<storage, read> patches: array<Patch>;
// For each level, the patches around the eye by their place modulo 32. 0 is none, and 1 the first.
@group(0) @binding(13) var<storage, read> patch_index: array<u32>;

// The surface that is drawn at a position.
struct Underfoot {
    is_drawn: bool,
    // Whether its patch may not meet its neighbours, as while a tile is missing or fades in.
    is_irregular: bool,
    // Height, the sun's clearance and occlusion.
    terms: vec3f,
    growth: vec4f,
    slope: vec2f,
    // Where its texel is in the atlas.
    uv: vec2f,
}

// The index of the patch that is drawn at a position, or -1.
fn patch_at(at: vec2i) -> i32 {
    for (var level = FINEST; level <= COARSEST; level++) {
        let square = bitcast<vec2u>(at >> vec2u(level + 6u)) & vec2u(31);
        let index = i32(patch_index[((level - FINEST) * 32u + square.y) * 32u + square.x]) - 1;
        if index >= 0 && all(((at - frame.origin - patches[index].corner) >> vec2u(level + 7u)) == vec2i()) {
            return index;
        }
    }
    return -1;
}

fn underfoot(at: vec2i) -> Underfoot {
    let index = patch_at(at);
    if index < 0 {
        return Underfoot(false, false, vec3f(0.0, 1.0, 0.0), vec4f(), vec2f(), vec2f());
    }
    let own = patches[index];
    let place = from_eye(at - frame.origin);
    let cells = vec2f(at - frame.origin - own.corner) / f32(2u << level_of(own));
    // The morph slides the middle line of each pair of cells towards the first.
    let pair = floor(cells / f32(2u * frame.stride));
    let along = cells / f32(frame.stride) - 2.0 * pair;
    let middle = 1.0 - morph_at(own, place);
    let is_second = along >= vec2f(middle);
    let within = select(along / max(middle, 1e-6), (along - middle) / (2.0 - middle), is_second);
    let first = (2u * vec2u(pair) + vec2u(is_second)) * frame.stride;
    let a = morphed(own, first);
    let b = morphed(own, first + select(vec2u(0, 1), vec2u(1, 0), within.x > within.y) * frame.stride);
    let c = morphed(own, first + frame.stride);
    let weights = vec3f(1.0 - max(within.x, within.y), abs(within.x - within.y), min(within.x, within.y));

    let uv = (vec2f(slot_cell(own.slots.x) * TEXELS_PER_SIDE) + 2.0 * cells + 0.5) / ATLAS_TEXELS;
    let tilt = textureSampleLevel(normal_atlas, bilinear, uv, 0.0).xy * 2.0 - 1.0;
    let slope = -tilt * inverseSqrt(max(1.0 - dot(tilt, tilt), 0.3));
    let terms = mat3x3f(a.terms.xyz, b.terms.xyz, c.terms.xyz) * weights;
    return Underfoot(true, has_flag(own, PATCH_IS_IRREGULAR), terms, mat3x4f(a.growth, b.growth, c.growth) * weights, slope, uv);
}
