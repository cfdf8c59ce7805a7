// An object, a meshlet of one, or a piece of undergrowth, placed and ready to draw.

struct Instance {
    // Where it stands.
    @location(0) foot: vec3f,
    @location(1) size: f32,
    // Its model or its meshlet in 12 bits, and its kind in 4. Then a byte for its yaw, and last either how far its mesh has
    // faded into its impostor, or the shadow map that it is drawn into.
    @location(2) form: u32,
    // The square root of its leaves' colour, and how much of the sun the hills and the clouds let through.
    @location(3) leaves: u32,
    // The same for its bark, stone or petals, and the share of the sky that is open.
    @location(4) bark: u32,
    // Signed bytes: the slope that a mesh leans with, east and south, or the share of an impostor's top that is hidden.
    // Then the forest's density around it, and how far it gives in the wind.
    @location(5) stance: u32,
}

// The kind of all that is no part of the world's data.
const DECORATION: u32 = 15;
const NUMBER_MASK: u32 = 0xfff;

fn number_of(in: Instance) -> u32 {
    return in.form & NUMBER_MASK;
}

fn fade_of(in: Instance) -> f32 {
    return unpack4x8unorm(in.form).w;
}

// From the model's axes to the world's.
fn turn_of(in: Instance) -> mat3x3f {
    let yaw = unpack4x8unorm(in.form).z * 6.2586417;
    return mat3x3f(vec3f(cos(yaw), 0.0, sin(yaw)), vec3f(0.0, 1.0, 0.0), vec3f(-sin(yaw), 0.0, cos(yaw)));
}

// How far a meshlet's leaves have drawn back from an eye that would be among them. `distance` is that of its middle.
fn drawn_back(meshlet: u32, distance: f32, size: f32) -> f32 {
    let is_solid = meshlet_texel(meshlet, MESHLET_TRAITS).y > 0.5;
    return fade_out(0.75, 1.35, distance / (meshlet_texel(meshlet, MESHLET_BOUNDS).w * size)) * f32(!is_solid);
}

// A texel of the meshlets' texture: see crates/render/src/objects/meshlets.rs.
fn meshlet_texel(meshlet: u32, column: u32) -> vec4f {
    return vec4f(textureLoad(meshlets, vec2u(column, meshlet), 0)) / MESHLET_UNIT;
}
