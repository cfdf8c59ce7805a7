// A view tile's layout.

// A tile keeps heights within this many metres of the sea for each texel, as square roots.
const SHORE_RANGE: f32 = 16.0;

// Water this deep hides the land under it, and a share of rock below this shows none.
const OPAQUE_DEPTH: f32 = 0.3;
const LEAST_ROCK: f32 = 0.1;
// Ground whose normal has less of up than this is a cliff. Noise moves that limit by less than the second figure.
const CLIFF_UP: f32 = 0.66;
const CLIFF_MARGIN: f32 = 0.06;
// Below this depth the sea has no surf, and the mesh is precise enough for its colour.
const SHORE_DEPTH: f32 = 3.0;
// The texels along the side of a square that has a summary.
const SQUARE_TEXELS: u32 = (TEXELS_PER_SIDE - 1u) / SQUARES;

// From far away water is paler than it really is, or a river would be lost among the trees.
const DISTANT_WATER = vec3f(0.045, 0.135, 0.215);
const NEAR_BROOK = vec3f(0.03, 0.055, 0.065);
const WHITE_WATER = vec3f(0.6, 0.63, 0.66);

// What a square of a tile holds.
struct Summary {
    // Its least and greatest height.
    low: f32,
    high: f32,
    // Those of a patch's flags that say what it has.
    flags: u32,
    // The column and the row of the texel at the foot of a fall, and the fall's strength, a byte each. 0 if it has none.
    fall: u32,
}

// The albedo that looks like an sRGB colour in the sun.
fn from_srgb(colour: vec3f) -> vec3f {
    return 0.5 * pow(colour, vec3f(2.1));
}

// A length of up to `SHORE_RANGE` metres in one channel, more finely near 0.
fn signed_root(metres: f32) -> f32 {
    return 0.5 + 0.5 * sign(metres) * sqrt(abs(metres) / SHORE_RANGE);
}

fn from_root(stored: f32) -> f32 {
    let root = stored * 2.0 - 1.0;
    return root * abs(root) * SHORE_RANGE;
}

// The normal in a texel of the normal atlas.
fn normal_of(relief: vec4f) -> vec3f {
    let tilt = relief.xy * 2.0 - 1.0;
    return vec3f(tilt.x, sqrt(max(1.0 - dot(tilt, tilt), 0.01)), tilt.y);
}

// The current east and south in a texel of the water atlas.
fn current_of(river: vec4f) -> vec2f {
    return (river.yz * 255.0 - 128.0) / 127.0;
}

// A stream that is narrower than a texel is a line of this albedo on the ground. `octave` is the logarithm of a pixel's width.
fn brook_colour(river: vec4f, octave: f32) -> vec3f {
    let current = current_of(river);
    return mix(mix(NEAR_BROOK, DISTANT_WATER, saturate(0.25 * octave + 0.5)), WHITE_WATER, 0.5 * saturate(dot(current, current) - 0.15));
}

// A slot is its column in the atlas, and its row above bit 16.
fn slot_cell(slot: u32) -> vec2u {
    return vec2u(slot & 0xffffu, slot >> 16);
}

// The texel of the height atlas that holds a vertex. A vertex of the apron is negative or past 64.
fn height_texel(slot: u32, vertex: vec2i) -> vec2i {
    return vec2i(slot_cell(slot) * HEIGHTS_PER_SIDE + APRON) + vertex;
}

// Where a vertex is in a buffer that has something for each.
fn vertex_index(slot: u32, vertex: vec2u) -> u32 {
    let cell = slot_cell(slot);
    return ((cell.y * LAND_COLUMNS + cell.x) * VERTICES_PER_SIDE + vertex.y) * VERTICES_PER_SIDE + vertex.x;
}

fn summary_index(slot: u32, square: vec2u) -> u32 {
    let cell = slot_cell(slot);
    return ((cell.y * LAND_COLUMNS + cell.x) * SQUARES + square.y) * SQUARES + square.x;
}

// Bit 0 is east, and bit 1 south.
fn quadrant_offset(quadrant: u32) -> vec2u {
    return vec2u(quadrant & 1u, (quadrant >> 1) & 1u);
}
