// Decorates the ground near the eye: tufts, flowers and pebbles on a fine lattice, and undergrowth and dead wood on a
// coarse one. None of it is world data, but each piece keeps its place from frame to frame.

// Every tuft is drawn to this share of the grass's range, and ever fewer beyond.
const THICK_GRASS: f32 = 0.2;
// The same for undergrowth.
const THICK_UNDERGROWTH: f32 = 0.45;
const DEAD_WOOD = vec3f(0.2, 0.155, 0.11);

// A place of a lattice that is in reach and in view, and the ground there.
struct Site {
    is_seen: bool,
    foot: vec3f,
    ground: Underfoot,
    // From 0 to 1: how far from the eye it is drawn, and how much of its size it has at its present distance.
    rank: f32,
    shown: f32,
    yaw: f32,
    luck: vec4f,
    // The albedo atlas's texel, the share of rock, and 0 in water.
    paint: vec4f,
    rock: f32,
    dry: f32,
    sunlit: f32,
    life: Life,
}

// `lattice` is the position steps between places, and the places across the square around the eye. A piece is at most `radius` large.
fn site_at(id: vec2u, lattice: vec2i, range: f32, thick: f32, radius: f32, salt: u32) -> Site {
    var site: Site;
    let cell = frame.origin / lattice.x + vec2i(id) - (lattice.y >> 1);
    let rolls = grain_rolls(cell, salt);
    let at = cell * lattice.x + vec2i(rolls.xy * f32(lattice.x));
    let place = from_eye(at - frame.origin);
    // A few are seen from far away.
    site.rank = min(thick * inverseSqrt(rolls.z + 0.002), 1.0);
    if length(place) > site.rank * range {
        return site;
    }
    site.ground = underfoot(at);
    site.foot = vec3f(place.x, site.ground.terms.x - frame.eye.y, place.y);
    site.shown = fade_out(0.6, 1.0, length(site.foot) / (site.rank * range));
    site.is_seen = site.ground.is_drawn && site.shown > 0.0 && is_in_view(site.foot, radius * frame.object_scale);
    site.yaw = rolls.w;
    site.luck = grain_rolls(cell, salt + 1u);
    site.paint = textureSampleLevel(albedo_atlas, bilinear, site.ground.uv, 0.0);
    site.rock = textureSampleLevel(normal_atlas, bilinear, site.ground.uv, 0.0).z;
    site.dry = fade_out(0.44, 0.5, textureSampleLevel(water_atlas, bilinear, site.ground.uv, 0.0).x);
    site.sunlit = sunlit_by(site.ground.terms.y) * past_clouds(site.foot);
    if LIVING {
        site.life = life_at(place);
        site.paint = living_paint(site.paint, site.life, 0.0);
        site.sunlit *= under_cloud(site.life);
    }
    return site;
}

// How well plants grow at a site, from 0 to 1.
fn fertility(site: Site) -> f32 {
    var sown = 1.0;
    if LIVING {
        sown = smoothstep(0.02, 0.3, sqrt(site.life.growth)) * fade_out(0.1, 0.4, max(site.life.snow, 0.5 * site.life.ash));
    }
    return sown * site.ground.growth.x * site.dry * fade_out(0.3, 0.65, site.rock);
}

// `number` is of a model or of a meshlet, and `metres` its size close by.
fn decorate(list: u32, site: Site, number: u32, metres: f32, leaves: vec3f, other: vec3f, give: f32) {
    let size = metres * site.shown * frame.object_scale;
    if size > 0.02 * frame.object_scale {
        let form = number | (DECORATION << 12) | pack4x8unorm(vec4f(0.0, 0.0, site.yaw, 0.0));
        let colours = vec2u(pack_colour(leaves, site.sunlit), pack_colour(other, openness(site.ground.terms.z)));
        append(list, Instance(site.foot, size, form, colours.x, colours.y, pack4x8snorm(vec4f(site.ground.slope, site.paint.a, give))));
    }
}

fn petal_colour(roll: f32) -> vec3f {
    var colours = array(vec3f(0.85, 0.85, 0.8), vec3f(0.9, 0.62, 0.04), vec3f(0.85, 0.85, 0.8), vec3f(0.33, 0.2, 0.7), vec3f(0.75, 0.06, 0.03));
    return colours[u32(saturate(roll) * 4.99)];
}

@compute @workgroup_size(8, 8)
fn place_tufts(@builtin(global_invocation_id) id: vec3u) {
    var site = site_at(id.xy, placing.tufts, frame.ranges.z, THICK_GRASS, 1.0, 2u);
    if !site.is_seen {
        return;
    }
    let luck = site.luck;
    let forest = site.paint.a;
    let metres = site.foot.xz + frame.wrapped;
    let drift = grain(metres, 0.125, 31u).x;
    let clump = grain(metres, 0.5, 32u).x;
    // Those that are seen from far away are larger, so the ground looks as thickly covered.
    let larger = 0.9 + 0.5 * site.rank;
    if luck.z > 0.93 {
        let size = smoothstep(0.0, 0.2, site.rock - 0.1 - 0.5 * luck.x) * fade_out(0.7, 0.95, length(site.ground.slope)) * site.dry;
        let colour = select(vec3f(0.3, 0.275, 0.245), 1.4 * site.paint.rgb * site.paint.rgb, OWN_LOOK) * (0.65 + 0.6 * luck.w);
        decorate(LIST_MESHES, site, MODEL_PEBBLE, larger * size * (0.1 + 0.4 * luck.y * luck.y * luck.y), colour, colour, 0.0);
        return;
    }

    // Under a glancing sun the blades shade each other, and the ground beyond them is dim too.
    site.sunlit *= saturate(0.3 + 1.6 * dot(normalize(vec3f(-site.ground.slope, 1.0).xzy), frame.sun));
    // What grows is settled by the tuft's own luck, and it shrinks away before the ground rules it out.
    let turf = fertility(site) * (1.0 - 0.92 * forest * forest * saturate(0.8 - 1.1 * drift));
    var size = smoothstep(0.0, 0.25, turf - 0.7 * luck.x) * (0.34 + 0.2 * luck.y + 0.12 * clump) * (0.55 + 0.45 * smoothstep(0.15, 0.4, site.ground.growth.w));
    let own = mix(min(site.paint.rgb * site.paint.rgb, vec3f(0.21, 0.19, 0.08)), vec3f(0.078, 0.122, 0.04), 0.8 * forest);
    let leaves = own * (1.35 + 0.45 * luck.y + 0.25 * clump) * (1.0 + 0.2 * luck.w * vec3f(1.0, 0.3, 0.0));
    var model = MODEL_GRASS;
    var other = vec3f(0.36, 0.31, 0.14);
    if luck.z < 0.08 + 0.14 * drift {
        model = MODEL_FLOWERS;
        size *= 1.15 * fade_out(0.3, 0.8, forest) * smoothstep(0.2, 0.35, site.ground.growth.z);
        other = petal_colour(0.45 + 0.5 * grain(metres, 0.0625, 33u).x + 0.4 * (luck.w - 0.5));
    }
    decorate(LIST_TUFTS, site, models[model].first_meshlet, larger * size, leaves, other, 1.0);
}

@compute @workgroup_size(8, 8)
fn place_undergrowth(@builtin(global_invocation_id) id: vec3u) {
    let site = site_at(id.xy, placing.undergrowth, UNDERGROWTH_REACH * frame.ranges.x, THICK_UNDERGROWTH, 5.0, 5u);
    if !site.is_seen {
        return;
    }
    let luck = site.luck;
    let wood = smoothstep(0.3, 0.8, site.paint.a);
    let drift = grain(site.foot.xz + frame.wrapped, 0.0625, 34u).x;
    // Dead wood is rare, and those of its places are seen from farthest away.
    if site.rank == 1.0 && luck.z > 0.84 {
        let lies = smoothstep(0.0, 0.2, wood * site.dry * site.ground.growth.x - 0.5) * fade_out(0.35, 0.5, length(site.ground.slope));
        let model = select(select(MODEL_BRANCH, MODEL_STUMP, luck.z > 0.91), MODEL_LOG, luck.z > 0.94);
        let metres = select(select(1.6, 0.6, model == MODEL_STUMP), 4.0, model == MODEL_LOG) * (1.0 + 0.7 * luck.y);
        decorate(LIST_MESHES, site, model, lies * metres, DEAD_WOOD, mix(DEAD_WOOD * (0.7 + 0.6 * luck.w), CHARCOAL, site.life.ash), 0.0);
        return;
    }
    // Ferns stand in drifts where it is moist, and brambles and saplings between them.
    let moist = smoothstep(0.35, 0.55, site.ground.growth.z);
    var model = MODEL_BRAMBLE;
    var metres = 0.45 + 0.5 * luck.y;
    var leaves = vec3f(0.085, 0.145, 0.04);
    if luck.z < moist * (0.35 + 0.6 * drift) {
        model = MODEL_FERN;
        leaves = vec3f(0.105, 0.175, 0.042);
    } else if luck.w > 0.8 {
        model = select(MODEL_SAPLING, MODEL_YOUNG_SPRUCE, site.ground.growth.w < 0.39);
        metres = 1.1 + 2.4 * luck.y * luck.y;
        leaves = select(vec3f(0.125, 0.19, 0.05), vec3f(0.075, 0.135, 0.06), model == MODEL_YOUNG_SPRUCE);
    }
    leaves *= (0.8 + 0.4 * luck.y) * (1.0 + 0.35 * luck.x * vec3f(1.0, 0.3, 0.0));
    if LIVING {
        leaves = living_leaves(leaves, site.life, f32(model != MODEL_YOUNG_SPRUCE), luck.w);
    }
    let thrives = smoothstep(0.0, 0.2, fertility(site) * wood * (0.42 + 0.6 * abs(drift)) - luck.x);
    decorate(LIST_MESHES, site, model, thrives * metres, leaves, DEAD_WOOD, 0.25);
}
