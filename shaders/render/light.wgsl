// Sun shadows and ambient occlusion, once for each vertex of a tile.
//
// A tile marches towards the sun only as far as its apron. What lies beyond comes from its parent,
// whose cells are twice as long, and so on up. The result depends on position and level alone, so
// neighbouring tiles agree along their edge.

@group(0) @binding(1) var height_atlas: texture_2d<i32>;
// Pairs of 16 bits. x: how far the sun clears the horizon, and occlusion. y, for the children: how far
// the shadow of distant ground stands above this vertex, and that ground's distance.
@group(0) @binding(2) var<storage, read_write> lights: array<vec2u>;

// Ground must stand this many cells above the ray to shade a vertex.
const SHADOW_BIAS: f32 = 0.06;
const OCCLUSION_GAIN: f32 = 0.55;

// The second pair is stored as square roots of this many metres, so small lengths stay precise.
const FAR_RANGE: f32 = 16384.0;

fn height_at(slot: u32, vertex: vec2i) -> f32 {
    return f32(textureLoad(height_atlas, height_texel(slot, vertex), 0).x) / HEIGHT_STEPS_PER_METRE;
}

// The height of a parent's far shadow, the distance of what casts it, and the parent's occlusion.
fn inherited(parent: u32, vertex: vec2u) -> vec3f {
    let light = lights[vertex_index(parent, vertex)];
    let roots = unpack2x16snorm(light.y);
    let far = roots * abs(roots) * FAR_RANGE;
    return vec3f(far.x + height_at(parent, vec2i(vertex)), far.y, unpack2x16snorm(light.x).y);
}

@compute @workgroup_size(8, 8)
fn light(@builtin(global_invocation_id) id: vec3u) {
    if any(id.xy >= vec2u(VERTICES_PER_SIDE)) {
        return;
    }
    let job = jobs[id.z];
    let vertex = vec2i(id.xy);
    let cell = 2.0 * f32(1u << job.level) / STEPS_PER_METRE;
    let height = max(height_at(job.slot, vertex), 0.0);

    var far = vec3f(height - 8000.0, 8000.0, 0.0);
    if job.parent != NO_SLOT {
        let doubled = quadrant_offset(job.quadrant) * (VERTICES_PER_SIDE - 1u) + id.xy;
        let low = doubled >> vec2u(1);
        let high = (doubled + 1u) >> vec2u(1);
        far = 0.25 * (inherited(job.parent, low) + inherited(job.parent, high)
            + inherited(job.parent, vec2u(low.x, high.y)) + inherited(job.parent, vec2u(high.x, low.y)));
    }

    // Each step crosses one line of vertices, and reads between two of them.
    let stride = unpack2x16snorm(job.towards_sun);
    let step_length = length(stride) * cell;
    var clearance = (height - far.x) / far.y;
    for (var step = 1u; step <= APRON; step++) {
        let along = stride * f32(step);
        let low = floor(along);
        let between = max(along.x - low.x, along.y - low.y);
        let ground = mix(height_at(job.slot, vertex + vec2i(low)), height_at(job.slot, vertex + vec2i(ceil(along))), between);
        let distance = step_length * f32(step);
        let shadow = max(ground, 0.0) - distance * job.sun_rise;
        clearance = min(clearance, (height - shadow + SHADOW_BIAS * cell) / distance);
        if 2u * step > APRON && shadow > far.x {
            far = vec3f(shadow, distance, far.z);
        }
    }

    // Hollows at every scale add up: the ground around, over the ground here.
    var around = 0.0;
    for (var side = 0; side < 4; side++) {
        let axis = select(vec2i(2, 1), vec2i(-1, 2), side >= 2) * (1 - 2 * (side & 1));
        around += max(height_at(job.slot, vertex + axis), 0.0) - height;
    }
    let occlusion = 0.9 * far.z + OCCLUSION_GAIN * clamp(around / (9.0 * cell), -0.4, 0.4);
    let passed_on = vec2f(far.x - height_at(job.slot, vertex), far.y) / FAR_RANGE;
    lights[vertex_index(job.slot, id.xy)] = vec2u(
        pack2x16snorm(vec2f(clamp(clearance, -0.25, 0.25), occlusion)),
        pack2x16snorm(sign(passed_on) * sqrt(abs(passed_on))),
    );
}
