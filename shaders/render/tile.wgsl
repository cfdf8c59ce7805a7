// A view tile's layout.

// A tile keeps heights within this many metres of the sea for each texel, as square roots.
const SHORE_RANGE: f32 = 16.0;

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

// Bit 0 is east, and bit 1 south.
fn quadrant_offset(quadrant: u32) -> vec2u {
    return vec2u(quadrant & 1u, (quadrant >> 1) & 1u);
}
