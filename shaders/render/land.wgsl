// Draws patches of ground. Where the ground is under water the patch lies on the surface and is
// shaded as water, so there is no second surface to fight with at the shore.

@group(0) @binding(1) var height_atlas: texture_2d<i32>;
@group(0) @binding(2) var<storage, read> lights: array<vec2u>;
@group(0) @binding(3) var albedo_atlas: texture_2d<f32>;
@group(0) @binding(4) var normal_atlas: texture_2d<f32>;
@group(0) @binding(5) var bilinear: sampler;
@group(0) @binding(6) var water_atlas: texture_2d<f32>;

// The half-width of a shadow's soft edge, as a slope.
const PENUMBRA: f32 = 0.035;

// One quadrant of a tile.
struct Patch {
    // The tile's corner, in position steps from the eye's origin.
    @location(0) corner: vec2i,
    // The level, the quadrant of the tile, and the tile's quadrant of its parent, a byte each.
    @location(1) place: u32,
    @location(2) slots: vec2u,
    // Where the morph to the parent starts, 1 over its length, and its least value.
    @location(3) morph: vec3f,
}

struct Ground {
    @builtin(position) clip: vec4f,
    @location(0) point: vec3f,
    // The texel of the tile (xy) and of its parent (zw).
    @location(1) texels: vec4f,
    // Height, the sun's clearance, occlusion and morph.
    @location(2) terms: vec4f,
    // Haze and level.
    @location(3) air: vec2f,
    // Where the two tiles start in the atlas.
    @location(4) @interpolate(flat, either) origins: vec4f,
}

fn vertex_terms(slot: u32, vertex: vec2u) -> vec3f {
    let height = f32(textureLoad(height_atlas, height_texel(slot, vec2i(vertex)), 0).x) / HEIGHT_STEPS_PER_METRE;
    return vec3f(height, unpack2x16snorm(lights[light_index(slot, vertex)].x));
}

// Whole steps are subtracted before anything becomes a float, so two patches agree on a vertex.
fn from_eye(corner: vec2i, level: u32, vertex: vec2u) -> vec2f {
    return vec2f(corner + vec2i(vertex << vec2u(level + 1u))) / STEPS_PER_METRE - frame.eye.xz;
}

// The index holds a column, a row above bit 6, and above bit 12 whether it is the foot of a skirt.
@vertex
fn ground_vertex(@builtin(vertex_index) index: u32, in: Patch) -> Ground {
    let level = in.place & 255u;
    let half = (VERTICES_PER_SIDE - 1u) >> 1;
    let own = quadrant_offset(in.place >> 8) * half + vec2u(index & 63u, (index >> 6) & 63u);
    // Odd vertices slide onto their even neighbours, which are the parent's.
    let even = own & vec2u(~(2u * frame.stride - 1u));
    let in_parent = quadrant_offset(in.place >> 16) * half;
    let is_root = in.slots.y == NO_SLOT;
    let parent = select(in.slots.y, in.slots.x, is_root);

    let start = from_eye(in.corner, level, own);
    let morph = max(saturate((length(vec3f(start, frame.clearance)) - in.morph.x) * in.morph.y), in.morph.z);
    let end = from_eye(in.corner, level, even);
    let near = vertex_terms(in.slots.x, own);
    let far = vertex_terms(parent, in_parent + (even >> vec2u(1)));
    let place = select(mix(start, end, morph), end, morph == 1.0);
    let terms = select(mix(near, far, morph), far, morph == 1.0);
    let skirt = f32(index >> 12) * (4.0 + 0.25 * f32(1u << level));
    // A coarse tile that stands in for missing ones can pass over the eye, so it is pressed down
    // there. In a complete view no cell this close is that large.
    let cell = f32(frame.stride << (level + 1u)) / STEPS_PER_METRE;
    let rise = max(terms.x, 0.0) - frame.eye.y;
    let covers_eye = level > FINEST && length(place) < 3.0 * cell;
    let point = vec3f(place.x, select(rise, min(rise, -1.0), covers_eye) - skirt, place.y);

    let vertex = mix(vec2f(own), vec2f(even), morph);
    return Ground(
        frame.view_projection * vec4f(point, 1.0),
        point,
        vec4f(2.0 * vertex, vec2f(2u * in_parent) + vertex),
        vec4f(terms, morph),
        vec2f(haze_amount(point), f32(level)),
        vec4f(vec4u(slot_cell(in.slots.x), slot_cell(parent)) * TEXELS_PER_SIDE) + 0.5,
    );
}

// Grain that is finer than the tile's texels, at any distance: brightness (x) and slope (yz).
// Of three octaves, the finest fades out as it nears a pixel while the coarsest fades in.
fn fine_detail(point: vec3f, footprint: f32) -> vec3f {
    // Height leans the lattice, so that it does not streak down a cliff.
    let at = point.xz + frame.wrapped + (point.y + frame.eye.y) * vec2f(0.31, -0.43);
    let octave = clamp(log2(footprint * 1.7), -7.0, 6.0);
    let cells = exp2(-floor(octave));
    let salt = u32(floor(octave) + 20.0);
    return grain(at, cells, salt) * (1.0 - fract(octave))
        + grain(at, 0.5 * cells, salt + 1u)
        + grain(at, 0.25 * cells, salt + 2u) * fract(octave);
}

@fragment
fn ground_fragment(in: Ground) -> @location(0) vec4f {
    let spans = vec2f(length(dpdx(in.point)), length(dpdy(in.point)));
    let footprint = sqrt(max(spans.x, spans.y) * 0.5 * (spans.x + spans.y));
    // With multisampling a pixel's centre can lie outside its triangle, and so outside its tile.
    let uv = (in.origins + clamp(in.texels, vec4f(), vec4f(f32(TEXELS_PER_SIDE - 1u)))) / f32(LAND_COLUMNS * TEXELS_PER_SIDE);
    var paint = textureSampleLevel(albedo_atlas, bilinear, uv.xy, 0.0);
    var relief = textureSampleLevel(normal_atlas, bilinear, uv.xy, 0.0);
    var water = textureSampleLevel(water_atlas, bilinear, uv.xy, 0.0);
    if FULL {
        // The texture stays sharp for longer than the mesh does.
        let morph = smoothstep(0.45, 1.0, in.terms.w);
        paint = mix(paint, textureSampleLevel(albedo_atlas, bilinear, uv.zw, 0.0), morph);
        relief = mix(relief, textureSampleLevel(normal_atlas, bilinear, uv.zw, 0.0), morph);
        water = mix(water, textureSampleLevel(water_atlas, bilinear, uv.zw, 0.0), morph);
    }
    // From afar the tile draws a finer shoreline than the mesh. Close by the mesh is more precise.
    let root = relief.w * 2.0 - 1.0;
    let height = mix(in.terms.x, root * abs(root) * SHORE_RANGE, smoothstep(0.3, 1.5, footprint) * fade_out(0.7, 1.0, abs(root)));
    let shore = max(fwidth(height), 1e-4);
    let depth_root = water.x * 2.0 - 1.0;
    let depth = depth_root * abs(depth_root) * SHORE_RANGE;
    let fresh = max(saturate(depth_root / max(fwidth(depth_root), 1e-3)), water.w) * smoothstep(-0.4, -0.02, height);

    var albedo = paint.rgb * paint.rgb;
    var tilt = relief.xy * 2.0 - 1.0;
    let up = sqrt(max(1.0 - dot(tilt, tilt), 0.01));
    if FULL {
        // Sand and snow are smooth, and rock is rough. Dark ground is woodland, whose crowns show.
        let strength = (1.0 - 0.85 * paint.a) * (0.55 + 0.6 * relief.z + 0.5 * fade_out(0.24, 0.36, paint.g) + fade_out(0.01, 0.1, footprint));
        let detail = fine_detail(in.point, footprint) * strength;
        albedo *= 1.0 + detail.x * mix(vec3f(0.15, 0.12, 0.08), vec3f(0.10), relief.z);
        tilt -= detail.yz * (0.035 + 0.035 * relief.z);
    }
    if frame.debug == DEBUG_LEVELS {
        albedo = 0.22 + 0.2 * cos((in.air.y + in.terms.w) * 1.1 + vec3f(0.0, 2.1, 4.2));
    }

    let normal = normalize(vec3f(tilt.x, up, tilt.y));
    let sunlit = smoothstep(-PENUMBRA, PENUMBRA, in.terms.y);
    let open = clamp(0.92 - 1.5 * in.terms.z, 0.35, 1.1);
    let bounce = frame.sunlight * frame.sun.y * vec3f(0.09, 0.09, 0.05) * (1.0 - normal.y);
    let light = frame.sunlight * (max(dot(normal, frame.sun), 0.0) * sunlit * (0.7 + 0.3 * open))
        + (ambient() * (0.55 + 0.45 * normal.y) + bounce) * open;
    // The last hand's breadth above the water is wet.
    var colour = albedo * light * mix(0.72, 1.0, smoothstep(0.05, 0.3, min(height, 0.1 - depth)));
    // A river takes on the sea's colour as it falls its last half metre, unless it is only a line.
    let brackish = fade_out(0.0, 0.6, height) * (1.0 - water.w);
    let sea = max(saturate(0.5 - height / shore), fresh * ceil(brackish));
    if sea > 0.0 && frame.debug != DEBUG_LEVELS {
        colour = mix(colour, sea_colour(in.point, albedo, max(-height, max(depth, 0.0) * fresh), sunlit), sea);
    }
    if fresh > 0.0 && frame.debug != DEBUG_LEVELS {
        let current = (water.yz * 255.0 - 128.0) / 127.0;
        let lean = vec3f(relief.x * 2.0 - 1.0, up, relief.y * 2.0 - 1.0);
        colour = mix(colour, fresh_colour(in.point, albedo, max(depth, water.w), current, lean, sunlit, open, footprint), fresh * (1.0 - brackish));
    }
    return present(add_haze(colour, normalize(in.point), saturate(in.air.x)), in.clip.xy);
}
