// Traces the horizon, and finds the chunks of ground that can be seen, with the shader that each needs.

@group(0) @binding(18) var<storage, read> summaries: array<Summary>;

// A chunk whose middle is beyond this share of the second shadow map's width reads that map and the third.
const FAR_SHADOWS_FROM: f32 = 0.16;
// Spray is drawn out to this many of the objects' metres.
const SPRAY_REACH: f32 = 900.0;

// A thread walks out along one column.
@compute @workgroup_size(32)
fn trace_horizon(@builtin(global_invocation_id) id: vec3u) {
    let across = frame.horizon.z * (2.0 * f32(id.x) / f32(HORIZON_COLUMNS - 1u) - 1.0);
    let direction = normalize(frame.horizon.xy + horizon_right() * across);
    var steepest = -1e9;
    for (var ring = 0u; ring < HORIZON_RINGS; ring++) {
        let distance = FIRST_HORIZON * exp2(f32(ring) / HORIZONS_PER_OCTAVE);
        let ground = underfoot(frame.origin + vec2i(round((direction * distance + frame.eye.xz) * STEPS_PER_METRE)));
        if ground.is_drawn && !ground.is_irregular {
            steepest = max(steepest, (max(ground.terms.x, 0.0) - frame.eye.y) / distance);
        }
        atomicStore(&occlusion[ring * HORIZON_COLUMNS + id.x], bitcast<u32>(steepest));
    }
}

fn chunk_entry(chunk: Patch) -> Entry {
    return Entry(vec4u(bitcast<vec2u>(chunk.corner), chunk.slots), vec4u(bitcast<vec3u>(chunk.morph), chunk.place));
}

// Keeps the spray of a square's fall as a part of its chunk, if it has one. `corner` is that of its tile.
fn find_spray(part: vec2u, summary: Summary, slot: u32, corner: vec2i, level: u32, share: f32) {
    let texel = vec2u(summary.fall & 255u, (summary.fall >> 8) & 255u);
    let at = corner + vec2i(texel << vec2u(level));
    let foot = vec3f(from_eye(at), vertex_terms(slot, texel >> vec2u(1)).x - frame.eye.y).xzy;
    let strength = share * f32(summary.fall >> 16) / 255.0 * fade_out(0.5, 1.0, length(foot) / (SPRAY_REACH * frame.object_scale));
    if strength > 0.01 {
        // A coarser level's puffs are farther apart, so they are wider and thinner, or they would look like beads.
        let spread = sqrt(f32(1u << (level - FINEST)));
        let radius = 3.0 * spread * sqrt(frame.object_scale);
        let sunlit = sunlit_by(vertex_terms(slot, texel >> vec2u(1)).y);
        let tail = vec4u(bitcast<vec2u>(vec2f(strength / spread, sunlit)), grain_bits(at + frame.origin, 71u), 0u);
        keep_part(part, Entry(bitcast<vec4u>(vec4f(foot, radius)), tail));
    }
}

// Keeps the skirt under one edge of a chunk, if that faces the eye and may not meet the patch beyond it.
// `range` is that of the chunk's heights.
fn find_skirt(number: u32, chunk: Patch, middle: vec2i, half_side: i32, axis: u32, range: f32) {
    let towards_eye = select(1, -1, middle[axis] > 0);
    let across = middle + select(vec2i(1, 0), vec2i(0, 1), axis == 1u) * (towards_eye * (half_side + 1));
    let index = patch_at(across + frame.origin);
    let other = patches[max(index, 0)];
    let may_differ = has_flag(chunk, PATCH_IS_IRREGULAR) || has_flag(other, PATCH_IS_IRREGULAR);
    if index >= 0 && other.slots.x != chunk.slots.x && may_differ && abs(middle[axis]) > half_side {
        let coarser = f32(1u << (max(level_of(other), level_of(chunk)) - level_of(chunk)));
        var skirt = chunk;
        skirt.place |= (2u * axis + u32(towards_eye > 0)) << PATCH_EDGE;
        let depth = coarser * (0.5 * range + f32(frame.stride * u32(half_side)) / (8.0 * STEPS_PER_METRE)) + CANOPY_HEIGHT * frame.object_scale * canopy_share(length(vec2f(middle)) / STEPS_PER_METRE + frame.clearance);
        skirt.place |= u32(clamp(ceil(2.0 * log2(depth)), 1.0, 31.0)) << PATCH_SKIRT;
        keep_part(vec2u(number, FIRST_SKIRT + axis), chunk_entry(skirt));
    }
}

// x counts the chunks of a patch, and y the patches.
@compute @workgroup_size(4, 8)
fn find_chunks(@builtin(global_invocation_id) id: vec3u) {
    if id.y >= frame.patches {
        return;
    }
    var chunk = patches[id.y];
    chunk.place |= id.x << PATCH_CHUNK;
    let level = level_of(chunk);
    let first = first_vertex(chunk);
    let half_side = i32(CHUNK_CELLS << level);
    let middle = chunk.corner + vec2i(first << vec2u(level + 1u)) + half_side;
    let place = from_eye(middle);

    // A chunk is four of its tile's squares, and while it morphs one of its parent's.
    var whole = Summary(1e9, -1e9, 0u, 0u);
    let in_parent = parent_quadrant(chunk) * (SQUARES >> 1) + first / CHUNK_CELLS;
    let of_parent = summaries[summary_index(parent_slot(chunk), in_parent)];
    let has_parent = chunk.slots.y != NO_SLOT;
    if has_parent {
        whole = of_parent;
    }
    for (var square = 0u; square < 4u; square++) {
        let own = summaries[summary_index(chunk.slots.x, first / (CHUNK_CELLS >> 1) + quadrant_offset(square))];
        whole = Summary(min(whole.low, own.low), max(whole.high, own.high), whole.flags | own.flags, whole.fall | own.fall);
    }
    let half_metres = f32(half_side) / STEPS_PER_METRE;
    let lowest = max(whole.low, 0.0) - frame.eye.y;
    let farthest = length(vec3f(abs(place) + half_metres, max(abs(lowest), abs(whole.high - frame.eye.y))));
    let highest = max(whole.high, 0.0) - frame.eye.y + CANOPY_HEIGHT * frame.object_scale * canopy_share(farthest);
    let centre = vec3f(place.x, 0.5 * (lowest + highest), place.y);
    let radius = length(vec3f(half_metres, 0.5 * (highest - lowest), half_metres));
    // One that stands in for missing tiles may be pressed down under the eye, out of its bounds.
    let is_pressed = has_flag(chunk, PATCH_IS_IRREGULAR) && length(place) < 4.0 * half_metres;
    if !is_pressed {
        if !is_in_view(centre, radius) || is_behind_hills(place, 1.42 * half_metres, highest) {
            return;
        }
        if share_behind_crowns(bin_box(centre, 1.75 * vec2f(half_metres, 0.5 * (highest - lowest))), length(centre) - radius) == 1.0 {
            return;
        }
    }

    var flags = select(whole.flags, PATCH_HAS_LAND, frame.debug == DEBUG_LEVELS);
    flags |= select(0u, PATCH_HAS_FAR_SHADOWS, length(centre) * frame.cascades[1].w > FAR_SHADOWS_FROM);
    chunk.place |= flags;
    let number = 4u * id.y + id.x;
    keep_part(vec2u(number, 0u), chunk_entry(chunk));
    if has_flag(chunk, PATCH_HAS_LAND) {
        let is_far = frame.cascades[2].w == 0.0 || (length(centre) - radius) * frame.cascades[2].w > SHADOW_REACH;
        let has_rock = has_flag(chunk, PATCH_HAS_ROCK) || frame.is_plain == 1u;
        assign_chunk(number, select(select(LIST_TURF, LIST_ROCK, has_rock), select(LIST_FAR_TURF, LIST_FAR_ROCK, has_rock), is_far));
    }
    assign_chunk(number, LIST_MIRRORED_GROUND);
    if has_flag(chunk, PATCH_HAS_SEA | PATCH_HAS_FRESH) {
        // A texel can be shallow between deep vertices, and the deep sea's shader cannot coat land.
        let is_deep = whole.high < -SHORE_DEPTH && !has_flag(chunk, PATCH_HAS_LAND);
        assign_chunk(number, select(select(LIST_SEA, LIST_DEEP_SEA, is_deep), LIST_FRESH, has_flag(chunk, PATCH_HAS_FRESH)));
        // Until there is water to show them, the draws of the reflections have no triangles.
        for (var list = LIST_MIRRORED_GROUND; list <= LIST_REFLECTIONS; list++) {
            atomicStore(&draws[list].indices, spans[list].z);
        }
    }
    for (var axis = 0u; axis < 2u * frame.has_skirts; axis++) {
        find_skirt(number, chunk, middle, half_side, axis, select(highest - lowest, 8.0 * radius, is_pressed));
    }
    let morph = morph_at(chunk, place);
    for (var square = 0u; square < select(0u, 4u + u32(has_parent), whole.fall != 0u && frame.is_plain == 0u); square++) {
        let is_own = square < 4u;
        let slot = select(chunk.slots.y, chunk.slots.x, is_own);
        let summary = summaries[summary_index(slot, select(in_parent, first / (CHUNK_CELLS >> 1) + quadrant_offset(square), is_own))];
        let corner = chunk.corner - select(vec2i(parent_quadrant(chunk) << vec2u(level + 7u)), vec2i(), is_own);
        find_spray(vec2u(number, FIRST_SPRAY + square), summary, slot, corner, level + u32(!is_own), select(morph, 1.0 - morph, is_own));
    }
}
