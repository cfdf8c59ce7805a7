// Turns staged samples into the exact colours of the `map` layer.

@group(0) @binding(1) var<storage, read> staged: array<IsoSample>;
@group(0) @binding(2) var atlas: texture_storage_2d<rgba8unorm, write>;
// The generator's text names this, but nothing here reads it.
@group(1) @binding(0) var<uniform> iso_world: IsoWorld;

@compute @workgroup_size(8, 8)
fn colour_map(@builtin(global_invocation_id) id: vec3u) {
    if any(id.xy >= vec2u(TEXELS)) {
        return;
    }
    let job = jobs[id.z];
    let centre = sample_index(id.z, id.xy + 1u);
    // Neighbours are 2^(level + 1) steps apart.
    let reciprocal = (ISO_ONE << 5) | i32(job.level);
    let own = staged[centre];
    let rgb = iso_layer_value(ISO_LAYER_MAP, IsoNeighbourhood(
        own,
        staged[centre - 1u].height,
        staged[centre + 1u].height,
        staged[centre - SAMPLES].height,
        staged[centre + SAMPLES].height,
        reciprocal,
        reciprocal,
    ));
    // Alpha is a hash of the sample, so the difference view sees what colours would hide.
    let fingerprint = iso_hash2(own.height, 0, own.surface) & 0xff000000u;
    textureStore(atlas, slot_cell(job.slot) * TEXELS + id.xy, unpack4x8unorm((rgb & 0xffffffu) | fingerprint));
}
