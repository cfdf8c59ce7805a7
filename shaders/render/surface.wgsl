// The surface that is drawn for the ground, which the ground's own vertices and all that stands on it share.

@group(0) @binding(3) var height_atlas: texture_2d<i32>;
@group(0) @binding(4) var<storage, read> lights: array<vec2u>;
@group(0) @binding(5) var<storage, read> growths: array<u32>;
@group(0) @binding(6) var albedo_atlas: texture_2d<f32>;
@group(0) @binding(7) var normal_atlas: texture_2d<f32>;
@group(0) @binding(8) var water_atlas: texture_2d<f32>;

// The half-width of a shadow's soft edge, as a slope.
const PENUMBRA: f32 = 0.035;
// The cells along the side of a patch.
const PATCH_CELLS: u32 = (VERTICES_PER_SIDE - 1u) >> 1;
// How high the ground stands in for distant woods, in the objects' metres.
const CANOPY_HEIGHT: f32 = 11.0;
const ATLAS_TEXELS = f32(LAND_COLUMNS * TEXELS_PER_SIDE);

fn level_of(in: Patch) -> u32 {
    return in.place & 15u;
}

fn has_flag(in: Patch, flags: u32) -> bool {
    return (in.place & flags) != 0u;
}

// Its tile's place in its parent.
fn parent_quadrant(in: Patch) -> vec2u {
    return quadrant_offset(in.place >> PATCH_IN_PARENT);
}

// A chunk's north-west vertex, among those of its tile.
fn first_vertex(in: Patch) -> vec2u {
    return quadrant_offset(in.place >> PATCH_QUADRANT) * PATCH_CELLS + quadrant_offset(in.place >> PATCH_CHUNK) * CHUNK_CELLS;
}

// A vertex of a patch, part of the way to being its parent's.
struct Morphed {
    // East and south of the eye.
    place: vec2f,
    // The same in the tile's cells.
    vertex: vec2f,
    // Height, the sun's clearance, occlusion and morph.
    terms: vec4f,
    // The share of turf, how high distant woods lift it, moisture and temperature.
    growth: vec4f,
}

fn vertex_terms(slot: u32, vertex: vec2u) -> vec3f {
    let height = f32(textureLoad(height_atlas, height_texel(slot, vec2i(vertex)), 0).x) / HEIGHT_STEPS_PER_METRE;
    return vec3f(height, unpack2x16snorm(lights[vertex_index(slot, vertex)].x));
}

fn vertex_growth(slot: u32, vertex: vec2u) -> vec4f {
    return unpack4x8unorm(growths[vertex_index(slot, vertex)]);
}

// Whole steps are subtracted before anything becomes a float, so two patches agree on a vertex.
fn from_eye(steps: vec2i) -> vec2f {
    return vec2f(steps) / STEPS_PER_METRE - frame.eye.xz;
}

fn morph_at(in: Patch, place: vec2f) -> f32 {
    return max(saturate((length(vec3f(place, frame.clearance)) - in.morph.x) * in.morph.y), in.morph.z);
}

fn parent_slot(in: Patch) -> u32 {
    return select(in.slots.y, in.slots.x, in.slots.y == NO_SLOT);
}

// `own` counts the vertices of the patch's tile. Odd ones slide onto their even neighbours, which are the parent's.
fn morphed(in: Patch, own: vec2u) -> Morphed {
    let shift = vec2u(level_of(in) + 1u);
    let even = own & vec2u(~(2u * frame.stride - 1u));
    let in_parent = parent_quadrant(in) * PATCH_CELLS + (even >> vec2u(1));
    let start = from_eye(in.corner + vec2i(own << shift));
    let end = from_eye(in.corner + vec2i(even << shift));
    let morph = morph_at(in, start);
    let far = vertex_terms(parent_slot(in), in_parent);
    let far_growth = vertex_growth(parent_slot(in), in_parent);
    // `mix` need not give exactly its second value at 1, and a patch must meet its neighbour exactly.
    let is_done = morph == 1.0;
    return Morphed(
        select(mix(start, end, morph), end, is_done),
        mix(vec2f(own), vec2f(even), morph),
        vec4f(select(mix(vertex_terms(in.slots.x, own), far, morph), far, is_done), morph),
        select(mix(vertex_growth(in.slots.x, own), far_growth, morph), far_growth, is_done),
    );
}

fn sunlit_by(clearance: f32) -> f32 {
    return smoothstep(-PENUMBRA, PENUMBRA, clearance);
}

// The share of the sky that the ground's shape leaves open.
fn openness(occlusion: f32) -> f32 {
    return clamp(0.95 - 1.3 * occlusion, 0.62, 1.1);
}

// The share of the trees at a distance that the ground stands in for.
fn canopy_share(distance: f32) -> f32 {
    return frame.canopy * smoothstep(0.4, 0.95, distance / frame.ranges.y);
}
