// A frame's constants, and the air and the light that everything in it shares. Lengths are metres at
// the default extent, measured from the eye, with x east, y up and z south.

@group(0) @binding(0) var<uniform> frame: Frame;
@group(0) @binding(1) var bilinear: sampler;
// The sky's colour: away from the sun's heading to the right, and up from the horizon downwards.
@group(0) @binding(2) var sky_table: texture_2d<f32>;

const HAZE_PER_METRE: f32 = 1.0 / 36000.0;
const HAZE_HEIGHT: f32 = 2200.0;
// The colour of the land as a whole, which lights what faces it.
const LAND_ALBEDO = vec3f(0.19, 0.175, 0.11);

// Below the horizon it is the horizon's colour, which is that of the haze.
fn sky_colour(ray: vec3f) -> vec3f {
    let towards = dot(ray.xz, frame.sun.xz) * inverseSqrt(dot(ray.xz, ray.xz) * dot(frame.sun.xz, frame.sun.xz) + 1e-12);
    let at = sqrt(saturate(vec2f(0.5 - 0.5 * towards, ray.y)));
    return textureSampleLevel(sky_table, bilinear, (at * (SKY_TABLE_SIDE - 1.0) + 0.5) / SKY_TABLE_SIDE, 0.0).rgb;
}

// The colour of the air in front of a point, and how much of the point's own light it takes.
fn haze_before(point: vec3f) -> vec4f {
    let thin = exp(-max(frame.eye.y + vec3f(0.0, 0.5, 1.0) * point.y, vec3f()) / HAZE_HEIGHT);
    let distance = length(point);
    let depth = distance * HAZE_PER_METRE * dot(thin, vec3f(1.0, 4.0, 1.0) / 6.0);
    let amount = 1.0 - exp(-depth) * fade_out(0.55, 1.0, length(point.xz) * frame.reach);
    // Seen from above, the air is lit from the side wherever the sun is.
    let level = dot(point.xz, point.xz) / (distance * distance + 1e-6);
    return vec4f(mix(1.3 * frame.skylight, sky_colour(vec3f(point.x, 0.0, point.z)), level * level), amount);
}

// Thin haze is blue, and thick haze has the colour of the horizon.
fn add_haze(colour: vec3f, haze: vec4f) -> vec3f {
    let amount = saturate(haze.w);
    return mix(colour, haze.rgb, amount * mix(vec3f(0.5, 0.72, 1.0), vec3f(1.0), amount));
}

// The light from the sky and from the land on a surface whose normal has this much of up.
fn ambient(up: f32) -> vec3f {
    let from_land = LAND_ALBEDO * (frame.sunlight * frame.sun.y + frame.skylight);
    return frame.skylight * (0.85 + 0.35 * up) + from_land * (0.95 - 0.45 * up);
}

// From 0 to 1, and unlike its neighbours.
fn dither(pixel: vec2f) -> f32 {
    return fract(dot(pixel, vec2f(0.7548777, 0.5698403)));
}

// Tone-maps, encodes and dithers.
fn present(colour: vec3f, pixel: vec2f) -> vec3f {
    let x = 0.72 * colour;
    let mapped = saturate(x * (2.51 * x + 0.115) / (x * (2.43 * x + 0.76) + 0.14));
    let root = sqrt(mapped);
    // Within half a percent of the sRGB curve above the deepest shadows.
    let encoded = 0.585 * root + 0.783 * sqrt(root) - 0.368 * sqrt(sqrt(root));
    let shown = max(select(encoded, 12.92 * mapped, mapped < vec3f(0.0031)) + (dither(pixel) - 0.5) / 255.0, vec3f());
    return select(shown * (shown * (shown * 0.305 + 0.682) + 0.013), shown, frame.encode == 1u);
}

// Where a point is in the picture, from 0 at the top left to 1.
fn picture_place(clip: vec4f) -> vec2f {
    return clip.xy / clip.w * vec2f(0.5, -0.5) + 0.5;
}

// A triangle that covers the picture, with the ray through each pixel.
struct Backdrop {
    @builtin(position) clip: vec4f,
    @location(0) ray: vec3f,
}

@vertex
fn backdrop_vertex(@builtin(vertex_index) index: u32) -> Backdrop {
    let corner = vec2f(vec2u(index & 1u, index >> 1)) * 4.0 - 1.0;
    let near = frame.inverse * vec4f(corner, 1.0, 1.0);
    return Backdrop(vec4f(corner, 0.0, 1.0), near.xyz / near.w);
}

// Where a point is in a shadow map: x and y from -1 to 1, and depth from 0 to 1, which is nearest to the sun.
fn shadow_place(point: vec3f, cascade: u32) -> vec3f {
    let right = normalize(vec3f(frame.sun.z, 0.0, -frame.sun.x));
    let map = select(select(frame.cascades[0], frame.cascades[1], cascade == 1u), frame.cascades[2], cascade == 2u);
    let away = (point - map.xyz) * map.w;
    return vec3f(2.0 * dot(away, right), 2.0 * dot(away, cross(frame.sun, right)), 0.5 + 0.25 * dot(away, frame.sun));
}
