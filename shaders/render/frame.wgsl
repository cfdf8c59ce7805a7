// A frame's constants, and the air and the light that everything in it shares. Lengths are metres at
// the default extent, measured from the eye, with x east, y up and z south.

@group(0) @binding(0) var<uniform> frame: Frame;
@group(0) @binding(1) var bilinear: sampler;
// The sky's colour: away from the sun's heading to the right, and up from the horizon downwards.
@group(0) @binding(2) var sky_table: texture_2d<f32>;
// The tiling textures of crates/render/src/patterns.rs.
@group(0) @binding(10) var patterns: texture_2d_array<f32>;
@group(0) @binding(11) var tiling: sampler;

// The air thins slowly with height, and a mist lies low in it. These are their scale heights.
const HAZE_HEIGHTS = vec2f(2200.0, 260.0);
// To one who stands in it, the air within this many of the objects' metres hides this much more, which parts trees from those behind.
const NEAR_HAZE_REACH: f32 = 260.0;
const NEAR_HAZE: f32 = 0.03;
// A shadow map serves points within this share of its width from the eye. Its centre is a little off the eye.
const SHADOW_REACH: f32 = 0.38;
const CLOUD_ALTITUDE: f32 = 2600.0;
// The share of the sun that a thick cloud takes.
const CLOUD_SHADE: f32 = 0.5;

// A pattern's texel, with each part from -1 to 1. `uv` counts its periods.
fn pattern(layer: u32, uv: vec2f, level: f32) -> vec4f {
    return textureSampleLevel(patterns, tiling, uv, layer, level) * (255.0 / 127.0) - 128.0 / 127.0;
}

// A place on axes that are turned by 27°, which hides a pattern's own. A pattern of 512 m on them repeats every 1,024 m.
fn turned(at: vec2f) -> vec2f {
    return vec2f(at.x + 0.5 * at.y, at.y - 0.5 * at.x);
}

// A slope on those axes, as one to the east and the south.
fn unturned(slope: vec2f) -> vec2f {
    return vec2f(slope.x - 0.5 * slope.y, slope.y + 0.5 * slope.x);
}

// Below the horizon it is the horizon's colour, which is that of the haze.
fn sky_colour(ray: vec3f) -> vec3f {
    let towards = dot(ray.xz, vec2f(-frame.sun_right.z, frame.sun_right.x)) * inverseSqrt(dot(ray.xz, ray.xz) + 1e-12);
    let at = sqrt(saturate(vec2f(0.5 - 0.5 * towards, ray.y)));
    return textureSampleLevel(sky_table, bilinear, (at * (SKY_TABLE_SIDE - 1.0) + 0.5) / SKY_TABLE_SIDE, 0.0).rgb;
}

fn near_haze(distance: f32) -> f32 {
    let reach = NEAR_HAZE_REACH * frame.object_scale;
    return NEAR_HAZE * distance / (distance + reach) * saturate(1.0 - frame.clearance / reach);
}

// `haze_before` for a point so near that there is little.
fn near_haze_before(point: vec3f) -> vec4f {
    let distance = length(point);
    return vec4f(1.8 * frame.skylight, distance * frame.haze.x + near_haze(distance));
}

// The colour of the air in front of a point, and how much of the point's own light it takes.
fn haze_before(point: vec3f) -> vec4f {
    // The mean density along the way is exact for air that thins exponentially.
    let low = max(frame.eye.y + min(point.y, 0.0), 0.0);
    let rise = (abs(point.y) + 1.0) / HAZE_HEIGHTS;
    let density = dot(frame.haze, exp(-low / HAZE_HEIGHTS) * (1.0 - exp(-rise)) / rise);
    let distance = length(point);
    let amount = 1.0 - exp(-distance * density - near_haze(distance)) * fade_out(0.55, 1.0, length(point.xz) * frame.reach);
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
    return frame.ambient + frame.ambient_up * up;
}

// Where a ray from a point meets the clouds, in periods of their pattern. Their deck curves down to the horizon.
fn cloud_place(point: vec3f, ray: vec3f) -> vec2f {
    return (point.xz + ray.xz * (CLOUD_ALTITUDE / (ray.y + 0.14))) / CLOUD_PERIOD + frame.cloud_offset;
}

fn cloud_cover(thickness: f32) -> f32 {
    return smoothstep(0.12, 0.5, thickness);
}

// The share of the sun that the clouds let through to a point.
fn past_clouds(point: vec3f) -> f32 {
    return 1.0 - CLOUD_SHADE * frame.cloud_shadows * cloud_cover(pattern(PATTERN_CLOUDS, cloud_place(point, frame.sun), 0.0).z);
}

// From 0 to 1, and unlike its neighbours.
fn dither(pixel: vec2f) -> f32 {
    return fract(dot(pixel, vec2f(0.7548777, 0.5698403)));
}

// Where a point is in the picture, from 0 at the top left to 1.
fn picture_place(clip: vec4f) -> vec2f {
    return clip.xy / clip.w * vec2f(0.5, -0.5) + 0.5;
}

// The direction from the eye through such a place.
fn ray_through(place: vec2f) -> vec3f {
    let near = frame.inverse * vec4f((place - 0.5) * vec2f(2.0, -2.0), 1.0, 1.0);
    return normalize(near.xyz / near.w);
}

// Where a point is in a shadow map: x and y from -1 to 1, and depth from 0 to 1, which is nearest to the sun.
fn shadow_place(point: vec3f, cascade: u32) -> vec3f {
    let map = select(select(frame.cascades[0], frame.cascades[1], cascade == 1u), frame.cascades[2], cascade == 2u);
    let away = (point - map.xyz) * map.w;
    return vec3f(2.0 * dot(away, frame.sun_right), 2.0 * dot(away, frame.sun_up), 0.5 + 0.25 * dot(away, frame.sun));
}

// Where a place is in the contact map, from 0 to 1.
fn contact_place(place: vec2f) -> vec2f {
    return (place - frame.contact.xy) * frame.contact.z + 0.5;
}
