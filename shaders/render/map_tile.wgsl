// Turns staged samples into the exact colours of the `map` layer.

@group(0) @binding(1) var<storage, read> staged: array<IsoSpot>;
@group(0) @binding(2) var atlas: texture_storage_2d<rgba8unorm, write>;
// The generator's text names these, but nothing here reads them.
@group(1) @binding(0) var<uniform> iso_world: IsoWorld;
@group(1) @binding(1) var<storage, read> iso_water: array<i32>;
@group(1) @binding(2) var<storage, read> iso_edits: array<i32>;

@compute @workgroup_size(8, 8)
fn colour_map(@builtin(global_invocation_id) id: vec3u) {
    if any(id.xy >= vec2u(TEXELS_PER_SIDE)) {
        return;
    }
    let job = jobs[id.z];
    let centre = sample_index(id.z, id.xy + 1u);
    // Neighbours are 2^(level + 1) steps apart.
    let reciprocal = (ISO_ONE << 5) | i32(job.level);
    let own = staged[centre];
    let around = vec4i(
        staged[centre - 1u].height,
        staged[centre + 1u].height,
        staged[centre - SAMPLES_PER_SIDE].height,
        staged[centre + SAMPLES_PER_SIDE].height,
    );
    let rgb = iso_map_value(own, around, vec2i(reciprocal));
    // Alpha is a checksum of the sample, so the difference view sees what colours would hide.
    // The weights are odd, so a change to any one byte of the surface changes it.
    let surface = (vec4u(own.surface) >> vec4u(0u, 8u, 16u, 24u)) & vec4u(0xffu);
    let checksum = (iso_hash2(own.height, 0, 0u) + dot(surface, vec4u(1u, 59u, 113u, 197u))) << 24u;
    let colour = unpack4x8unorm((rgb & 0xffffffu) | checksum);
    let tint = barrier_tint(job, own.height, own.depth, around.yw - own.height);
    textureStore(atlas, slot_cell(job.slot) * TEXELS_PER_SIDE + id.xy, vec4f(colour.rgb + (tint.rgb - colour.rgb) * tint.a, colour.a));
}
