// Notes what each square of a new tile holds, so that each frame can cull its chunks and give each the cheapest shader.

@group(0) @binding(1) var height_atlas: texture_2d<i32>;
@group(0) @binding(2) var normal_atlas: texture_2d<f32>;
@group(0) @binding(3) var water_atlas: texture_2d<f32>;
@group(0) @binding(4) var<storage, read_write> summaries: array<Summary>;

// A current that is stronger than this throws up spray.
const SPRAY_FROM: f32 = 0.55;

@compute @workgroup_size(8, 8)
fn survey(@builtin(global_invocation_id) id: vec3u) {
    let slot = jobs[id.z].slot;
    var summary = Summary(1e9, -1e9, 0u, 0u);
    // The foot of a fall is the lowest of its fast water.
    var foot = 1e9;
    for (var index = 0u; index < (SQUARE_TEXELS + 1u) * (SQUARE_TEXELS + 1u); index++) {
        let own = id.xy * SQUARE_TEXELS + vec2u(index % (SQUARE_TEXELS + 1u), index / (SQUARE_TEXELS + 1u));
        let height = f32(textureLoad(height_atlas, height_texel(slot, vec2i(own >> vec2u(1))), 0).x) / HEIGHT_STEPS_PER_METRE;
        let relief = textureLoad(normal_atlas, slot_cell(slot) * TEXELS_PER_SIDE + own, 0);
        let river = textureLoad(water_atlas, slot_cell(slot) * TEXELS_PER_SIDE + own, 0);
        let above_sea = from_root(relief.w);
        // A depth of 0 is stored as a little more, by rounding.
        let is_fresh = from_root(river.x) > 0.001;
        let has_land = above_sea > -OPAQUE_DEPTH && from_root(river.x) < OPAQUE_DEPTH;
        let has_rock = relief.z > LEAST_ROCK || normal_of(relief).y < CLIFF_UP + CLIFF_MARGIN;
        summary.low = min(summary.low, height);
        summary.high = max(summary.high, height);
        summary.flags |= select(0u, PATCH_HAS_LAND, has_land) | select(0u, PATCH_HAS_ROCK, has_land && has_rock)
            | select(0u, PATCH_HAS_SEA, above_sea < 0.5) | select(0u, PATCH_HAS_FRESH, is_fresh);
        let strength = saturate((length(current_of(river)) - SPRAY_FROM) / (1.0 - SPRAY_FROM));
        if strength > 0.0 && is_fresh && height < foot {
            foot = height;
            summary.fall = own.x | (own.y << 8) | (u32(255.0 * strength) << 16);
        }
    }
    summaries[summary_index(slot, id.xy)] = summary;
}
