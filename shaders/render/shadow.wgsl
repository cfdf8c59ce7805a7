// The shadows of trees, shrubs and boulders. Each shader that includes this declares `LIGHTING`, the number of its group.

@group(LIGHTING) @binding(0) var shadow_maps: texture_depth_2d_array;
@group(LIGHTING) @binding(1) var shadow_sampler: sampler_comparison;

// A map serves points within this share of its width from the eye. Its centre is a little off the eye.
const SHADOW_REACH: f32 = 0.38;
// The share of the sun that is scattered into a shadow.
const THROUGH_LEAVES: f32 = 0.12;

// How much of the sun reaches a point past the objects. Beyond the last map it is `guess`.
fn dappled_sun(point: vec3f, pixel: vec2f, guess: f32) -> f32 {
    let reaches = length(point) * vec3f(frame.cascades[0].w, frame.cascades[1].w, frame.cascades[2].w) / SHADOW_REACH;
    // Two maps are mixed pixel by pixel where they meet.
    let limit = 1.0 - 0.25 * dither(pixel.yx);
    let cascade = u32(reaches.x > limit) + u32(reaches.y > limit);
    let place = shadow_place(point, cascade);
    // The shadows stir with the crowns that cast them.
    let stir = sin(frame.time * 1.5707964 + 0.39269908 * (point.x + frame.wrapped.x)) * f32(cascade == 0u);
    let at = place.xy * vec2f(0.5, -0.5) + 0.5 + vec2f(stir * SHADOW_TEXEL, 0.0);
    let lit = textureSampleCompareLevel(shadow_maps, shadow_sampler, at, cascade, place.z + 0.3 * SHADOW_TEXEL);
    return mix(mix(THROUGH_LEAVES, 1.0, lit), guess, max(smoothstep(0.6, 1.0, reaches.z), f32(frame.cascades[2].w == 0.0)));
}
