// Draws the 2D map's tiles as they are, as a living island colours them, or where two worlds' differ.
// The switch `SRGB_TARGET` is true for a target that encodes sRGB itself.

struct MapFrame {
    // The viewport's corner and size, in pixels of the target.
    origin: vec2f,
    size: vec2f,
    // The place in its middle, in metres.
    centre: vec2f,
    metres_per_pixel: f32,
}

@group(0) @binding(0) var<uniform> frame: MapFrame;
@group(0) @binding(1) var atlas: texture_2d<f32>;
@group(0) @binding(2) var bilinear: sampler;
// Two squares with a texel for each cell of a living island: the colour of its plants, and a veil.
@group(0) @binding(3) var look: texture_2d<f32>;

struct Piece {
    // Left, top, right and bottom, in whole pixels of the viewport.
    @location(0) rectangle: vec4f,
    // The tile's texel at the rectangle's corner, and the texels in a pixel.
    @location(1) texels: vec3f,
    // The tile, and the other world's tile in the same place.
    @location(2) slots: vec2u,
}

struct Fragment {
    @builtin(position) clip: vec4f,
    @location(0) @interpolate(flat, either) corner: vec2f,
    @location(1) @interpolate(flat, either) texels: vec3f,
    @location(2) @interpolate(flat, either) origins: vec4f,
}

@vertex
fn map_vertex(@builtin(vertex_index) index: u32, in: Piece) -> Fragment {
    let pixel = select(in.rectangle.xy, in.rectangle.zw, quadrant_offset(index) == vec2u(1));
    let clip = (pixel / frame.size * 2.0 - 1.0) * vec2f(1.0, -1.0);
    let origins = vec4f(vec4u(slot_cell(in.slots.x), slot_cell(in.slots.y)) * TEXELS_PER_SIDE);
    return Fragment(vec4f(clip, 0.0, 1.0), in.rectangle.xy + frame.origin, in.texels, origins);
}

// Snapped to just past 1/64 of a texel, so that a tile gives the same pixels from any slot and in any viewport.
// Past the middle of its last texel the filter would read the next slot.
fn texel_of(in: Fragment) -> vec2f {
    let texel = max(in.texels.xy + (in.clip.xy - in.corner) * in.texels.z, vec2f());
    return min(floor(texel * 64.0) / 64.0 + 1.0 / 1024.0, vec2f(f32(TEXELS_PER_SIDE - 1u))) + 0.5;
}

fn shown(colour: vec3f) -> vec4f {
    if SRGB_TARGET {
        return vec4f(select(pow((colour + 0.055) / 1.055, vec3f(2.4)), colour / 12.92, colour <= vec3f(0.04045)), 1.0);
    }
    return vec4f(colour, 1.0);
}

@fragment
fn map_fragment(in: Fragment) -> @location(0) vec4f {
    return shown(textureSampleLevel(atlas, bilinear, (in.origins.xy + texel_of(in)) / MAP_ATLAS, 0.0).rgb);
}

// crates/render/src/life/map_look.rs explains it, and gives the same colours on the CPU.
@fragment
fn living_fragment(in: Fragment) -> @location(0) vec4f {
    let map = textureSampleLevel(atlas, bilinear, (in.origins.xy + texel_of(in)) / MAP_ATLAS, 0.0).rgb;
    let metres = frame.centre + (in.clip.xy - frame.origin - 0.5 * frame.size) * frame.metres_per_pixel;
    let uv = clamp(metres / 64.0 + 128.5, vec2f(0.5), vec2f(256.5)) / vec2f(textureDimensions(look));
    let plants = textureSampleLevel(look, bilinear, uv, 0.0);
    let veil = textureSampleLevel(look, bilinear, uv + vec2f(0.0, 0.5), 0.0);
    let is_green = saturate((255.0 * (map.g - max(map.r, map.b)) + 13.0) / 7.0);
    let shade = 0.2 + dot(map, vec3f(0.3, 0.55, 0.15)) * (255.0 / 190.0);
    return shown(saturate(mix(map, plants.rgb * shade, is_green) * (1.0 - veil.a) + veil.rgb));
}

// Grey where the samples are equal. Elsewhere red, and towards yellow the more the colours differ.
// crates/render/src/tiles/difference.rs gives the same colours on the CPU.
@fragment
fn difference_fragment(in: Fragment) -> @location(0) vec4f {
    let a = textureLoad(atlas, vec2i(in.origins.xy + texel_of(in)), 0);
    let b = textureLoad(atlas, vec2i(in.origins.zw + texel_of(in)), 0);
    let grey = dot(a.rgb, vec3f(0.3, 0.55, 0.15));
    let marked = mix(vec3f(0.75, 0.10, 0.22) * (0.55 + 0.6 * grey), vec3f(1.0, 0.85, 0.3), saturate(1.2 * distance(a.rgb, b.rgb)));
    return shown(select(marked, vec3f(0.75 * grey), all(a == b)));
}
