// Works out how far the eye sees into a wood. Each near crown adds its optical depth to the bins of the picture that its
// core covers, and a bin is hidden beyond the distance at which that reaches `HIDING_DEPTH`. The rims of crowns, and trunks, hide
// much more that is not counted.

const HIDING_DEPTH: f32 = 3.2;
// Optical depths are added up as whole numbers of this.
const DEPTH_UNIT: f32 = 1.0 / 64.0;

// The distance at which a ring ends.
fn crown_ring_end(ring: u32) -> f32 {
    return FIRST_CROWN_RING * frame.object_scale * exp2(f32(ring) / CROWN_RINGS_PER_OCTAVE);
}

// x counts the objects of a plot, and y the first of `placing.plots`.
@compute @workgroup_size(32)
fn add_crowns(@builtin(global_invocation_id) id: vec3u) {
    let object = sighted(placing.plots[id.y >> 2][id.y & 3u], id.x);
    // The height of its core, that core's radius across and up, and its optical depth.
    let crown = models[object.form & NUMBER_MASK].crown;
    let centre = object.exact + vec3f(0.0, crown.x * object.size, 0.0);
    let distance = length(centre);
    let ring = u32(max(ceil(CROWN_RINGS_PER_OCTAVE * log2((distance + 0.5 * crown.y * object.size) / crown_ring_end(0u))), 0.0));
    if object.size == 0.0 || ring >= CROWN_RINGS {
        return;
    }
    // A bin counts if all of it is within the ellipse.
    let box = bin_box(centre, crown.yz * object.size);
    let middle = 0.5 * (box.xy + box.zw) - 0.5;
    let radii = 0.5 * (box.zw - box.xy) - 0.6;
    let span = clamp(vec4f(ceil(middle - radii), floor(middle + radii) + 1.0), vec4f(), vec4f(BINS.xyxy));
    for (var bin = span.xy; all(bin < span.zw); bin = select(vec2f(bin.x + 1.0, bin.y), vec2f(span.x, bin.y + 1.0), bin.x + 1.0 == span.z)) {
        if length((bin - middle) / radii) < 1.0 {
            atomicAdd(&occlusion[CROWN_DEPTHS + (u32(bin.y) * BIN_COLUMNS + u32(bin.x)) * CROWN_RINGS + ring], u32(crown.w / DEPTH_UNIT));
        }
    }
}

@compute @workgroup_size(64)
fn resolve_crowns(@builtin(global_invocation_id) id: vec3u) {
    var depth = 0.0;
    for (var ring = 0u; ring < CROWN_RINGS; ring++) {
        depth += DEPTH_UNIT * f32(atomicLoad(&occlusion[CROWN_DEPTHS + id.x * CROWN_RINGS + ring]));
        if depth >= HIDING_DEPTH {
            atomicStore(&occlusion[HIDDEN_FROM + id.x], bitcast<u32>(crown_ring_end(ring)));
            return;
        }
    }
}
