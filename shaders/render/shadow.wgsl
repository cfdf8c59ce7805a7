// The shadows of trees, shrubs and boulders. Each shader that includes this declares `LIGHTING`, the number of its group.

@group(LIGHTING) @binding(0) var shadow_maps: texture_depth_2d_array;
@group(LIGHTING) @binding(1) var shadow_sampler: sampler_comparison;

// The share of the sun that is scattered into a shadow.
const THROUGH_LEAVES: f32 = 0.12;

// Where a point is in a map (xyz), and how far that has given way to whatever lies beyond it (w).
fn shadow_lookup(point: vec3f, cascade: u32) -> vec4f {
    let place = shadow_place(point, cascade);
    let scale = select(select(frame.cascades[0].w, frame.cascades[1].w, cascade == 1u), frame.cascades[2].w, cascade == 2u);
    // The shadows stir with the crowns that cast them.
    let stir = sin(frame.time * 1.5707964 + 0.39269908 * (point.x + frame.wrapped.x)) * f32(cascade == 0u);
    let at = place.xy * vec2f(0.5, -0.5) + 0.5 + vec2f(stir * SHADOW_TEXEL, 0.0);
    return vec4f(at, place.z + 0.3 * SHADOW_TEXEL, max(smoothstep(0.65, 1.0, length(point) * scale / SHADOW_REACH), f32(scale == 0.0)));
}

// How much of the sun one map lets through, and beyond its reach `beyond`.
fn sun_in_map(lookup: vec4f, cascade: u32, beyond: f32) -> f32 {
    let lit = textureSampleCompareLevel(shadow_maps, shadow_sampler, lookup.xy, cascade, lookup.z);
    return mix(mix(THROUGH_LEAVES, 1.0, lit), beyond, lookup.w);
}

// The same for a map and the next, which are mixed where they meet.
fn dappled_sun(near: vec4f, far: vec4f, near_cascade: u32, guess: f32) -> f32 {
    return sun_in_map(near, near_cascade, sun_in_map(far, near_cascade + 1u, guess));
}
