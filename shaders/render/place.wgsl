// Puts objects and grass on the surface that is drawn, leaves out what cannot be seen, and lists the rest
// for indirect draws. The order within a list differs from run to run, and depth makes that not matter.
// The switch `LIVING` is true for a living island.

struct Draw {
    indices: u32,
    instances: atomic<u32>,
    first_index: u32,
    base_vertex: u32,
    first_instance: u32,
}

@group(0) @binding(10) var<uniform> placing: Placing;
@group(0) @binding(11) var<storage, read> objects: array<vec4i>;
@group(0) @binding(12) var<storage, read> patches: array<Patch>;
// For each level, the patches around the eye by their place modulo 32. 0 is none, and 1 the first.
@group(0) @binding(13) var<storage, read> patch_index: array<u32>;
@group(0) @binding(14) var<storage, read_write> instances: array<Instance>;
@group(0) @binding(15) var<storage, read_write> draws: array<Draw>;

// Trees are reflected to this share of the distance to which they are drawn.
const MIRRORED_REACH: f32 = 0.3;
// Every tuft is drawn to this share of the grass's range, and ever fewer beyond.
const THICK_GRASS: f32 = 0.2;

// The surface that is drawn at a position.
struct Underfoot {
    is_drawn: bool,
    // Height, the sun's clearance and occlusion.
    terms: vec3f,
    growth: vec4f,
    slope: vec2f,
    // Where its texel is in the atlas.
    uv: vec2f,
}

// The index of the patch that is drawn at a position, or -1.
fn patch_at(at: vec2i) -> i32 {
    for (var level = FINEST; level <= COARSEST; level++) {
        let square = bitcast<vec2u>(at >> vec2u(level + 6u)) & vec2u(31);
        let index = i32(patch_index[((level - FINEST) * 32u + square.y) * 32u + square.x]) - 1;
        let found = patches[max(index, 0)];
        if index >= 0 && all(((at - frame.origin - found.corner) >> vec2u(level + 7u)) == vec2i()) {
            return index;
        }
    }
    return -1;
}

fn underfoot(at: vec2i) -> Underfoot {
    let index = patch_at(at);
    if index < 0 {
        return Underfoot(false, vec3f(0.0, 1.0, 0.0), vec4f(), vec2f(), vec2f());
    }
    let own = patches[index];
    let place = from_eye(at - frame.origin);
    let cells = vec2f(at - frame.origin - own.corner) / f32(2u << (own.place & 255u));
    // The morph slides the middle line of each pair of cells towards the first.
    let pair = floor(cells / f32(2u * frame.stride));
    let along = cells / f32(frame.stride) - 2.0 * pair;
    let middle = 1.0 - morph_at(own, place);
    let is_second = along >= vec2f(middle);
    let within = select(along / max(middle, 1e-6), (along - middle) / (2.0 - middle), is_second);
    let first = (2u * vec2u(pair) + vec2u(is_second)) * frame.stride;
    let a = morphed(own, first);
    let b = morphed(own, first + select(vec2u(0, 1), vec2u(1, 0), within.x > within.y) * frame.stride);
    let c = morphed(own, first + frame.stride);
    let weights = vec3f(1.0 - max(within.x, within.y), abs(within.x - within.y), min(within.x, within.y));

    let uv = (vec2f(slot_cell(own.slots.x) * TEXELS_PER_SIDE) + 2.0 * cells + 0.5) / ATLAS_TEXELS;
    let tilt = textureSampleLevel(normal_atlas, bilinear, uv, 0.0).xy * 2.0 - 1.0;
    let slope = -tilt * inverseSqrt(max(1.0 - dot(tilt, tilt), 0.3));
    let terms = mat3x3f(a.terms.xyz, b.terms.xyz, c.terms.xyz) * weights;
    return Underfoot(true, terms, mat3x4f(a.growth, b.growth, c.growth) * weights, slope, uv);
}

fn is_in_view(centre: vec3f, radius: f32) -> bool {
    let rows = transpose(frame.view_projection);
    let clip = frame.view_projection * vec4f(centre, 1.0);
    let slack = radius * vec2f(length(rows[0].xyz), length(rows[1].xyz)) + radius * length(rows[3].xyz);
    return all(abs(clip.xy) < clip.w + slack);
}

fn append(list: u32, instance: Instance) {
    let index = atomicAdd(&draws[list].instances, 1u);
    if index < placing.lists[list].y {
        instances[placing.lists[list].x + index] = instance;
    } else {
        atomicSub(&draws[list].instances, 1u);
    }
}

fn pack_colour(colour: vec3f, share: f32) -> u32 {
    return pack4x8unorm(vec4f(sqrt(colour), share));
}

fn leaf_colour(kind: u32, rolls: vec4f) -> vec3f {
    var colours = array(
        vec3f(0.100, 0.158, 0.046), vec3f(0.150, 0.205, 0.058), vec3f(0.070, 0.122, 0.062), vec3f(0.074, 0.122, 0.060),
        vec3f(0.135, 0.165, 0.056), vec3f(0.110, 0.175, 0.046), vec3f(0.070, 0.150, 0.044), vec3f(0.105, 0.165, 0.052),
        vec3f(0.215, 0.235, 0.150), vec3f(0.110, 0.135, 0.045),
    );
    let yellowing = rolls.x * rolls.x * rolls.x;
    return colours[kind] * (0.78 + 0.44 * rolls.y) * (vec3f(0.88, 0.97, 1.0) + yellowing * vec3f(0.42, 0.12, -0.1));
}

fn bark_colour(kind: u32, rolls: vec4f) -> vec3f {
    var colours = array(
        vec3f(0.26, 0.215, 0.16), vec3f(0.66, 0.63, 0.56), vec3f(0.17, 0.12, 0.09), vec3f(0.29, 0.165, 0.095),
        vec3f(0.19, 0.14, 0.10), vec3f(0.31, 0.25, 0.18), vec3f(0.33, 0.29, 0.22), vec3f(0.15, 0.11, 0.07),
        vec3f(0.22, 0.19, 0.15), vec3f(0.30, 0.275, 0.245),
    );
    return colours[kind] * (0.8 + 0.35 * rolls.z);
}

// Objects are placed ring by ring, so the lists run roughly from near to far and hidden leaves are not shaded.
fn ring_at(distance: f32) -> u32 {
    return u32(clamp(2.0 * log2(distance / (FIRST_RING * frame.object_scale) + 1e-6), 0.0, LAST_RING));
}

// An object as the eye finds it, before the ground under it is looked up.
struct Sighted {
    at: vec2i,
    // Its kind and yaw, as an instance has them.
    form: u32,
    // Its exact foot.
    exact: vec3f,
    rolls: vec4f,
    metres: f32,
    // The size of its shadow, and the size at which it is drawn, which is 0 out of view.
    full_size: f32,
    size: f32,
}

// The share of its size that a tree or a shrub has on a living island. Each starts in its own time.
fn grown(its_class: u32, place: vec2f, rolls: vec4f) -> f32 {
    let life = life_at(place);
    let tree = plant_size(life, 0.2 + 0.22 * rolls.z, 0.8 + 0.15 * rolls.z) * frame.foliage.w;
    let plant = select(plant_size(life, 0.08 + 0.1 * rolls.z, 0.28), tree, its_class == 0u) * f32(rolls.y <= frame.density);
    return select(plant * f32(plant > 0.02), 1.0, its_class == 2u);
}

fn sighted(plot: u32, index: u32) -> Sighted {
    let object = objects[(plot & 0xfffu) * PLOT_ROOM + index];
    let form = bitcast<u32>(object.w);
    let its_class = u32((form & 255u) >= ISO_BUSH) + u32((form & 255u) == ISO_BOULDER);
    let place = from_eye(object.xy - frame.origin);
    let exact = vec3f(place.x, f32(object.z) / HEIGHT_STEPS_PER_METRE - frame.eye.y, place.y);
    let rolls = grain_rolls(object.xy, 1u);
    var metres = f32(form >> 17) * 0.01;
    if LIVING {
        metres *= grown(its_class, place, rolls);
    }
    let is_wanted = ((placing.classes >> its_class) & 1u) == 1u && ring_at(length(place)) == ((plot >> 12) & 15u);
    let full_size = metres * frame.object_scale * f32((plot >> 16) & 255u) / 255.0 * f32(is_wanted);
    // Each has its own distance at which it dwindles, into the canopy or to nothing. Small things go sooner.
    let reach = frame.ranges.y * select(min(0.1 * metres + 0.03, 0.6), 0.8 + 0.2 * rolls.w, its_class == 0u);
    let size = full_size * fade_out(0.8, 1.0, length(exact) / reach);
    let is_seen = is_in_view(exact + vec3f(0.0, 0.5 * size, 0.0), size + 0.01 * length(exact));
    let yaw = ((((form >> 8) & 511u) * 256u + 180u) / 360u) & 255u;
    return Sighted(object.xy, (form & 255u) | (yaw << 8), exact, rolls, metres, full_size, size * f32(is_seen));
}

// Each thread has a share of a plot. Most of that is not needed, and it is skipped in a loop of its
// own, so that the threads take the long way through `list_object` together.
@compute @workgroup_size(32)
fn place_objects(@builtin(global_invocation_id) id: vec3u) {
    let plot = placing.plots[id.y >> 2][id.y & 3u];
    let stale_shadows = placing.shadows & (plot >> 24);
    for (var index = id.x; index < PLOT_ROOM;) {
        var object: Sighted;
        var is_needed = false;
        for (; index < PLOT_ROOM && !is_needed; index += PLOT_THREADS) {
            object = sighted(plot, index);
            is_needed = object.size > 0.0 || (object.full_size > 0.0 && stale_shadows != 0u);
        }
        list_shadows(object, stale_shadows);
        if object.size > 0.0 {
            list_object(object);
        }
    }
}

fn list_shadows(object: Sighted, stale_shadows: u32) {
    for (var cascade = 0u; cascade < 3u; cascade++) {
        let size = object.full_size * frame.cascades[cascade].w;
        let is_inside = all(abs(shadow_place(object.exact, cascade) - vec3f(0.0, 0.0, 0.5)) < vec3f(vec2f(1.0 + 2.0 * size), 0.5));
        if ((stale_shadows >> cascade) & 1u) == 1u && is_inside && size > 0.002 {
            append(LIST_SHADOWS + cascade, Instance(object.exact, object.full_size, object.form | (cascade << 24), 0u, 0u, 0u));
        }
    }
}

fn list_object(object: Sighted) {
    let kind = object.form & 255u;
    let is_tree = kind < ISO_BUSH;
    let distance = length(object.exact);
    let ground = underfoot(object.at);
    let as_impostor = smoothstep(0.88, 1.0, distance / (frame.ranges.x * select(0.7, 1.0, is_tree)));
    var leaves = leaf_colour(kind, object.rolls);
    var bark = bark_colour(kind, object.rolls);
    var crowd = ground.growth.y;
    // A crown sees the sun a little longer than its foot does.
    var sunlit = sunlit_by(ground.terms.y + 0.0008 * object.metres);
    if LIVING {
        let life = life_at(object.exact.xz);
        leaves = living_leaves(leaves, life, f32(kind == ISO_OAK || kind == ISO_BIRCH) + 0.5 * f32(kind == ISO_BUSH), object.rolls.w);
        bark = mix(bark, CHARCOAL, 0.8 * life.ash);
        crowd *= canopy_grown(life);
        sunlit *= under_cloud(life);
    }
    var instance = Instance(
        vec3f(object.exact.x, select(object.exact.y, max(ground.terms.x, 0.0) - frame.eye.y, ground.is_drawn), object.exact.z),
        object.size,
        object.form | pack4x8unorm(vec4f(0.0, 0.0, crowd, as_impostor)),
        pack_colour(leaves, sunlit),
        pack_colour(bark, openness(ground.terms.z)),
        pack2x16snorm(ground.slope * f32(!is_tree)),
    );
    if as_impostor < 1.0 {
        append(kind, instance);
    }
    if as_impostor > 0.0 {
        append(LIST_IMPOSTORS, instance);
    }
    if frame.cascades[0].w > 0.0 && is_tree && distance < MIRRORED_REACH * frame.ranges.y {
        instance.size *= fade_out(0.7, 1.0, distance / (MIRRORED_REACH * frame.ranges.y));
        append(LIST_MIRRORED, instance);
    }
}

fn petal_colour(roll: f32) -> vec3f {
    var colours = array(vec3f(0.85, 0.85, 0.8), vec3f(0.9, 0.62, 0.04), vec3f(0.85, 0.85, 0.8), vec3f(0.33, 0.2, 0.7), vec3f(0.75, 0.06, 0.03));
    return colours[u32(saturate(roll) * 4.99)];
}

@compute @workgroup_size(8, 8)
fn place_grass(@builtin(global_invocation_id) id: vec3u) {
    let cell = frame.origin / placing.tuft_steps + vec2i(id.xy) - i32(placing.tufts >> 1);
    let rolls = grain_rolls(cell, 2u);
    let at = cell * placing.tuft_steps + vec2i(rolls.xy * f32(placing.tuft_steps));
    let place = from_eye(at - frame.origin);
    // A few tufts are seen from far away. They are wider, so the ground looks as thickly covered.
    let rank = min(THICK_GRASS * inverseSqrt(rolls.z + 0.002), 1.0);
    let reach = rank * frame.ranges.z;
    if length(place) > reach {
        return;
    }
    let ground = underfoot(at);
    let foot = vec3f(place.x, ground.terms.x - frame.eye.y, place.y);
    if !ground.is_drawn || length(foot) > reach || !is_in_view(foot, frame.object_scale) {
        return;
    }
    var paint = textureSampleLevel(albedo_atlas, bilinear, ground.uv, 0.0);
    var sown = 1.0;
    var sunlit = sunlit_by(ground.terms.y);
    if LIVING {
        let life = life_at(place);
        paint = living_paint(paint, life, 0.0);
        sown = smoothstep(0.02, 0.3, sqrt(life.growth)) * fade_out(0.1, 0.4, max(life.snow, 0.5 * life.ash));
        sunlit *= under_cloud(life);
    }
    let rock = textureSampleLevel(normal_atlas, bilinear, ground.uv, 0.0).z;
    let dry = fade_out(0.44, 0.5, textureSampleLevel(water_atlas, bilinear, ground.uv, 0.0).x);
    let luck = grain_rolls(cell, 3u);
    let metres = (place + frame.wrapped);
    let drift = grain(metres, 0.125, 31u).x;
    let clump = grain(metres, 0.5, 32u).x;

    // What grows is settled by the tuft's own luck, and it shrinks away before the ground rules it out.
    let turf = sown * ground.growth.x * dry * fade_out(0.3, 0.65, rock) * (1.0 - 0.8 * paint.a * paint.a * saturate(0.6 - 1.2 * drift));
    var model = MODEL_GRASS;
    var size = smoothstep(0.0, 0.25, turf - 0.7 * luck.x) * (0.34 + 0.2 * luck.y + 0.12 * clump) * (0.55 + 0.45 * smoothstep(0.15, 0.4, ground.growth.w));
    var leaves = mix(min(paint.rgb * paint.rgb, vec3f(0.21, 0.19, 0.08)), vec3f(0.088, 0.128, 0.045), 0.8 * paint.a) * (1.35 + 0.45 * luck.y + 0.25 * clump) * (1.0 + 0.2 * luck.w * vec3f(1.0, 0.3, 0.0));
    var other = vec3f(0.36, 0.31, 0.14);
    if luck.z > 0.93 {
        model = MODEL_PEBBLE;
        size = smoothstep(0.0, 0.2, rock - 0.1 - 0.5 * luck.x) * fade_out(0.7, 0.95, length(ground.slope)) * dry * (0.1 + 0.4 * luck.y * luck.y * luck.y);
        other = vec3f(0.3, 0.275, 0.245) * (0.65 + 0.6 * luck.w);
    } else if luck.z < 0.05 + 0.04 * drift {
        model = MODEL_FERN;
        size *= 1.7 * smoothstep(0.3, 0.8, paint.a);
        leaves = vec3f(0.11, 0.21, 0.045) * (0.8 + 0.5 * luck.y);
    } else if luck.z < 0.1 + 0.16 * drift {
        model = MODEL_FLOWERS;
        size *= 1.15 * fade_out(0.3, 0.8, paint.a) * smoothstep(0.2, 0.35, ground.growth.z);
        other = petal_colour(0.45 + 0.5 * grain(metres, 0.0625, 33u).x + 0.4 * (luck.w - 0.5));
    }
    size *= frame.object_scale * (0.9 + 0.5 * rank) * fade_out(0.6, 1.0, length(foot) / reach);
    if size > 0.02 * frame.object_scale {
        let form = model | pack4x8unorm(vec4f(0.0, rolls.w, paint.a, 0.0));
        let colours = vec2u(pack_colour(leaves, sunlit), pack_colour(other, openness(ground.terms.z)));
        append(model, Instance(foot, size, form, colours.x, colours.y, pack2x16snorm(ground.slope)));
    }
}
