// Puts the world's objects on the surface that is drawn, leaves out what cannot be seen, and lists the rest.
// The switch `LIVING` is true for a living island, `OWN_LOOK` where a recipe paints the ground, and `OWN_OBJECTS` where
// it has scatters.

@group(0) @binding(18) var<uniform> placing: Placing;
@group(0) @binding(19) var<storage, read> objects: array<vec4i>;
@group(0) @binding(20) var<uniform> models: array<Model, MODELS>;
@group(0) @binding(21) var meshlets: texture_2d<i32>;

// Trees are reflected to this share of the distance to which they are drawn.
const MIRRORED_REACH: f32 = 0.3;

// The order within a list of objects differs from run to run, and depth makes that not matter.
fn append(list: u32, in: Instance) {
    let index = atomicAdd(&draws[list].instances, 1u);
    if index < spans[list].y {
        entries[spans[list].x + index] = Entry(bitcast<vec4u>(vec4f(in.foot, in.size)), vec4u(in.form, in.leaves, in.bark, in.stance));
    } else {
        atomicSub(&draws[list].instances, 1u);
    }
}

fn with_fade(in: Instance, fade: f32) -> Instance {
    var out = in;
    out.form = (in.form & 0xffffffu) | pack4x8unorm(vec4f(0.0, 0.0, 0.0, fade));
    return out;
}

fn pack_colour(colour: vec3f, share: f32) -> u32 {
    return pack4x8unorm(vec4f(sqrt(colour), share));
}

fn leaf_colour(kind: u32, rolls: vec4f) -> vec3f {
    var colours = array(
        vec3f(0.100, 0.158, 0.046), vec3f(0.150, 0.205, 0.058), vec3f(0.070, 0.122, 0.062), vec3f(0.074, 0.122, 0.060),
        vec3f(0.135, 0.165, 0.056), vec3f(0.110, 0.175, 0.046), vec3f(0.070, 0.150, 0.044), vec3f(0.105, 0.165, 0.052),
        vec3f(0.215, 0.235, 0.150), vec3f(0.110, 0.135, 0.045), vec3f(), vec3f(), vec3f(0.27, 0.27, 0.09), vec3f(),
    );
    let yellowing = rolls.x * rolls.x * rolls.x;
    return colours[kind] * (0.78 + 0.44 * rolls.y) * (vec3f(0.88, 0.97, 1.0) + yellowing * vec3f(0.42, 0.12, -0.1));
}

fn bark_colour(kind: u32, rolls: vec4f) -> vec3f {
    var colours = array(
        vec3f(0.26, 0.215, 0.16), vec3f(0.66, 0.63, 0.56), vec3f(0.17, 0.12, 0.09), vec3f(0.29, 0.165, 0.095),
        vec3f(0.19, 0.14, 0.10), vec3f(0.31, 0.25, 0.18), vec3f(0.33, 0.29, 0.22), vec3f(0.15, 0.11, 0.07),
        vec3f(0.22, 0.19, 0.15), vec3f(0.30, 0.275, 0.245), vec3f(0.17, 0.3, 0.11), vec3f(0.52, 0.49, 0.44),
        vec3f(0.3, 0.24, 0.12), vec3f(0.55, 0.4, 0.95),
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
    kind: u32,
    // 0, or which of a recipe's scatters it is of.
    scatter: u32,
    // Its model, kind and yaw, as an instance has them.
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

// `plot` is an entry of `placing.plots`.
fn sighted(plot: u32, index: u32) -> Sighted {
    let object = objects[(plot & 0xfffu) * PLOT_ROOM + index];
    let form = bitcast<u32>(object.w);
    let kind = form & 15u;
    let scatter = select(0u, (form >> 4) & 15u, OWN_OBJECTS);
    let its_class = iso_class(kind);
    let place = from_eye(object.xy - frame.origin);
    let exact = vec3f(place.x, f32(object.z) / HEIGHT_STEPS_PER_METRE - frame.eye.y, place.y);
    let rolls = grain_rolls(object.xy, 1u);
    var metres = f32(form >> 17) * 0.01;
    if LIVING && scatter == 0u {
        metres *= grown(its_class, place, rolls);
    }
    let is_wanted = ((placing.classes >> its_class) & 1u) == 1u && ring_at(length(place)) == ((plot >> 12) & 15u);
    let full_size = metres * frame.object_scale * f32((plot >> 16) & 255u) / 255.0 * f32(is_wanted);
    // Each has its own distance at which it dwindles, into the canopy or to nothing. Small things go sooner.
    let reach = frame.ranges.y * select(min(REACH_PER_METRE * metres + LEAST_REACH, select(1.0, 0.6, scatter == 0u)), 0.8 + 0.2 * rolls.w, its_class + scatter == 0u);
    let size = full_size * fade_out(0.8, 1.0, length(exact) / reach);
    let is_seen = is_in_view(exact + vec3f(0.0, 0.5 * size, 0.0), size + 0.01 * length(exact));
    let yaw = ((((form >> 8) & 511u) * 256u + 180u) / 360u) & 255u;
    let shape = (grain_bits(object.xy, 4u) >> 16) * SHAPES / 0x10000u;
    let model = select(kind + USUAL_KINDS * (SHAPES - 1u), kind * SHAPES + shape, kind < USUAL_KINDS || !OWN_OBJECTS);
    return Sighted(object.xy, kind, scatter, model | (kind << 12) | (yaw << 16), exact, rolls, metres, full_size, size * f32(is_seen));
}

// Each thread has a share of a plot. Most of that is out of sight, and is skipped in a loop of its
// own, so that the threads take the long way through `list_object` together.
@compute @workgroup_size(32)
fn place_objects(@builtin(global_invocation_id) id: vec3u) {
    let plot = placing.plots[id.y >> 2][id.y & 3u];
    for (var index = id.x; index < PLOT_ROOM;) {
        var object = Sighted();
        for (; index < PLOT_ROOM && object.size == 0.0; index += PLOT_THREADS) {
            object = sighted(plot, index);
        }
        if object.size > 0.0 {
            list_object(object);
        }
    }
}

// Lists an object for each shadow map that is drawn anew, and that it casts into.
@compute @workgroup_size(32)
fn list_casters(@builtin(global_invocation_id) id: vec3u) {
    let plot = placing.plots[id.y >> 2][id.y & 3u];
    if id.x >= PLOT_ROOM {
        return;
    }
    let object = sighted(plot, id.x);
    for (var maps = placing.shadows & (plot >> 24); maps != 0u; maps &= maps - 1u) {
        let cascade = firstTrailingBit(maps);
        let size = object.full_size * frame.cascades[cascade].w;
        let is_inside = all(abs(shadow_place(object.exact, cascade) - vec3f(0.0, 0.0, 0.5)) < vec3f(vec2f(1.0 + 2.0 * size), 0.5));
        if is_inside && size > 0.002 {
            append(LIST_SHADOWS + cascade, Instance(object.exact, object.full_size, object.form | (cascade << 24), 0u, 0u, 0u));
        }
    }
}

// The share of an object's impostor that is hidden, from its top down.
fn hidden_share(foot: vec3f, size: f32, half_width: f32) -> f32 {
    // It sways, and is wider from some sides than from others.
    let radius = (1.1 * half_width + 0.03) * size;
    if is_behind_hills(foot.xz, radius, foot.y + 1.1 * size) {
        return 1.0;
    }
    let centre = foot + vec3f(0.0, 0.5 * size, 0.0);
    let distance = length(centre);
    // Only from the side does an impostor fill its box from top to bottom.
    if abs(centre.y) > 0.35 * distance {
        return 0.0;
    }
    let share = share_behind_crowns(bin_box(centre, vec2f(radius, (HALF_HEIGHT + half_width * abs(centre.y) / distance) * size)), distance - radius);
    return select(max(share - 0.04, 0.0), 1.0, share == 1.0);
}

fn list_object(object: Sighted) {
    let kind = object.kind;
    let is_tree = iso_class(kind) == 0u;
    let distance = length(object.exact);
    let ground = underfoot(object.at);
    // The drawn surface is the water's, where there is any.
    let is_wet = object.scatter != 0u && (ground.terms.x < 0.0 || textureSampleLevel(water_atlas, bilinear, ground.uv, 0.0).x > 0.51);
    let foot = vec3f(object.exact.x, select(object.exact.y, max(ground.terms.x, 0.0) - frame.eye.y, ground.is_drawn && !is_wet), object.exact.z);
    let hidden = hidden_share(foot, object.size, models[object.form & NUMBER_MASK].half_width);
    if hidden == 1.0 {
        return;
    }
    var leaves = leaf_colour(kind, object.rolls);
    var bark = bark_colour(kind, object.rolls);
    let paint = textureSampleLevel(albedo_atlas, bilinear, ground.uv, 0.0);
    let tint = select(vec4f(), unpack4x8unorm(placing.tints[object.scatter >> 2][object.scatter & 3u]), OWN_OBJECTS);
    if tint.a > 0.0 || (kind == ISO_BOULDER && OWN_LOOK) {
        // A stone takes some of the colour of the ground that it lies on.
        let own = select(mix(bark, 1.5 * paint.rgb * paint.rgb, 0.7), 2.0 * from_srgb(tint.rgb), tint.a > 0.0) * (0.8 + 0.35 * object.rolls.z);
        bark = select(bark, own, kind >= ISO_BOULDER);
        leaves = select(leaves, 0.6 * own, tint.a > 0.0);
    }
    var crowd = paint.a * f32(ground.is_drawn);
    // A crown sees the sun a little longer than its foot does.
    var sunlit = sunlit_by(ground.terms.y + 0.0008 * object.metres) * past_clouds(foot);
    if LIVING {
        let life = life_at(object.exact.xz);
        leaves = living_leaves(leaves, life, f32(kind == ISO_OAK || kind == ISO_BIRCH) + 0.5 * f32(kind == ISO_BUSH), object.rolls.w);
        bark = mix(bark, CHARCOAL, 0.8 * life.ash);
        crowd *= canopy_grown(life);
        sunlit *= under_cloud(life);
    }
    let give = select(select(0.15, 0.07, is_tree), 0.0, kind >= ISO_BOULDER && kind != ISO_REEDS);
    let stance = pack4x8snorm(vec4f(0.0, 0.0, crowd, give));
    var instance = Instance(foot, object.size, object.form, pack_colour(leaves, sunlit), pack_colour(bark, openness(ground.terms.z)), stance);
    if frame.is_plain == 0u && is_tree && distance < MIRRORED_REACH * frame.ranges.y {
        var mirrored = instance;
        mirrored.size *= fade_out(0.7, 1.0, distance / (MIRRORED_REACH * frame.ranges.y));
        append(LIST_MIRRORED_TREES, mirrored);
    }
    // The impostor is nearly whole before the mesh starts to go. Each object changes over at a distance of its own.
    // From above, that is measured to its crown.
    let nearest = object.exact + vec3f(0.0, clamp(-object.exact.y, 0.0, 0.6 * object.size), 0.0);
    let change = length(nearest) / (frame.ranges.x * select(0.7, 1.0, is_tree) * (0.9 + 0.1 * object.rolls.w));
    if change < 1.0 {
        instance.stance = stance | pack4x8snorm(vec4f(ground.slope * f32(!is_tree), 0.0, 0.0));
        append(LIST_MESHES, with_fade(instance, smoothstep(0.86, 1.0, change)));
    }
    if change > 0.76 {
        instance.stance = stance | pack4x8snorm(vec4f(hidden, 0.0, 0.0, 0.0));
        append(LIST_IMPOSTORS, with_fade(instance, smoothstep(0.76, 0.92, change)));
    }
}

// x counts the meshlets of a model, and the threads along y share the meshes.
@compute @workgroup_size(64)
fn list_meshlets(@builtin(global_invocation_id) id: vec3u) {
    for (var index = id.y; index < atomicLoad(&draws[LIST_MESHES].instances); index += MESH_THREADS) {
        let entry = entries[spans[LIST_MESHES].x + index];
        let head = bitcast<vec4f>(entry.head);
        let whole = Instance(head.xyz, head.w, entry.tail.x, entry.tail.y, entry.tail.z, entry.tail.w);
        let model = number_of(whole);
        if id.x < models[model].meshlets {
            list_meshlet(whole, models[model].first_meshlet + id.x, models[model].crown);
        }
    }
}

fn list_meshlet(whole: Instance, meshlet: u32, crown: vec4f) {
    let bounds = meshlet_texel(meshlet, MESHLET_BOUNDS);
    // Its layer, whether it is solid, the share of the meshes' range that it lasts for, and whether its crown hides it from behind.
    let traits = meshlet_texel(meshlet, MESHLET_TRAITS);
    let offset = turn_of(whole) * bounds.xyz;
    let centre = whole.foot + offset * whole.size;
    // The wind and the slope move it.
    let radius = (bounds.w + 0.04 + length(unpack4x8snorm(whole.stance).xy) * (length(offset.xz) + bounds.w)) * whole.size;
    let distance = length(centre);
    let behind = dot((offset - vec3f(0.0, crown.x, 0.0)) / (crown.yzy + 1e-4), centre / distance) * traits.w * smoothstep(0.8, 1.4, distance / whole.size);
    let too_fine = smoothstep(0.7, 1.0, distance / (frame.ranges.x * traits.z));
    let fade = max(fade_of(whole), max(too_fine, smoothstep(0.65, 1.0, behind)));
    if max(fade, drawn_back(meshlet, distance, whole.size)) < 0.99 && is_in_view(centre, radius) && !is_behind_hills(centre.xz, radius, centre.y + radius)
        && share_behind_crowns(bin_box(centre, vec2f(radius)), distance - radius) < 1.0 {
        var part = with_fade(whole, fade);
        part.form = (part.form & ~NUMBER_MASK) | meshlet;
        append(select(LIST_LEAVES, LIST_SOLIDS, traits.y > 0.5), part);
    }
}
