// The pixels of water, which are blended over the land of the chunks that have any. The switch `BLENDED` is false for a
// target that cannot blend.

// How far a river in full spate rises, and the colour of the silt that it carries.
const SPATE_RISE: f32 = 0.45;
const SILTY_WATER = vec3f(0.085, 0.075, 0.045);
const PLAIN_BED = vec3f(0.22, 0.19, 0.13);

// A texel of the water atlas when its river is swollen: higher up its banks, and faster.
fn in_spate(river: vec4f, spate: f32) -> vec4f {
    let current = (river.yz - 128.0 / 255.0) * (1.0 + 0.8 * spate) + 128.0 / 255.0;
    return vec4f(signed_root(from_root(river.x) + SPATE_RISE * spate), saturate(current), river.w);
}

// At the lowest quality water is a level mirror of an even sky, and its bed is one colour.
fn plain_water(in: Ground, may_have_shore: bool, may_be_fresh: bool) -> vec4f {
    var height = in.terms.x;
    if may_have_shore {
        height = shore_height(in, tile_texel(normal_atlas, in));
    }
    var share = saturate(0.5 - height / max(fwidth(height), 1e-4));
    var depth = max(-height, 0.0);
    var body = mix(SHOAL_WATER, DEEP_WATER, saturate(1.2 * depth / (depth + 28.0)));
    var foam = 0.4 * saturate(1.0 + 2.0 * height);
    if may_be_fresh {
        let river = tile_texel(water_atlas, in);
        let fresh = saturate((river.x - 0.5) / max(fwidth(river.x), 5e-4)) * saturate(2.6 * height + 1.05);
        let taken = saturate(height / 0.6);
        let speed = length(current_of(river));
        body = mix(body, mix(LAKE_WATER, mix(RIVER_WATER, DISTANT_WATER, saturate(0.28 * in.at.w + 0.28)), saturate(7.7 * speed - 0.23)), taken);
        foam = mix(foam, saturate(0.7 * speed - 0.2), taken);
        share = max(share, fresh);
        depth = max(depth, 2.0 * from_root(river.x));
    }
    let through = 1.0 / (1.0 + 0.75 * ABSORPTION * depth);
    let ripple = grain(in.at.xz + frame.time * vec2f(1.0, 0.5), 0.0625, 1u).x * saturate(1.0 - 0.25 * in.at.w);
    let light = frame.sunlight * (frame.sun.y * sunlit_by(in.terms.y)) + frame.skylight;
    let surface = mix(mix(body, PLAIN_BED, through * through * through), vec3f(0.7), foam) * light;
    let fresnel = in.point.w * (1.0 + 0.15 * ripple);
    return vec4f(mix(surface, plain_reflection(fresnel), fresnel), share * saturate(0.55 + 1.5 * depth + foam));
}

// From afar the tile draws a finer shoreline than the mesh. Close by the mesh is more precise.
fn shore_height(in: Ground, relief: vec4f) -> f32 {
    return mix(in.terms.x, from_root(relief.w), saturate(0.43 * in.at.w + 0.75) * saturate(3.0 - 3.0 * abs(from_root(relief.w)) / SHORE_DEPTH));
}

// The light from the water, and the share of the pixel that it covers. The flags are false in the shaders for chunks that need less.
fn full_water(in: Ground, may_have_shore: bool, may_be_fresh: bool) -> vec4f {
    let point = in.point.xyz;
    let life = life_under(in);
    let ray = normalize(point);
    let blur = water_footprint(point);
    let sunlit = sun_on(in, 0.0, life, may_be_fresh);
    let light = frame.sunlight * (frame.sun.y * sunlit) + frame.skylight * in.terms.z;
    let swell = waves(turned(in.at.xz), blur);
    if !may_have_shore {
        return vec4f(finish_water(sea_water(ray, in.bed, -in.terms.x, swell.slope, light), ray, in.clip.xy, blur, sunlit, light), 1.0);
    }
    let relief = tile_texel(normal_atlas, in);
    let height = shore_height(in, relief);
    let shore = max(fwidth(height), 1e-4);
    let breakers = surf(height, swell, blur);
    var share = saturate(0.5 + (breakers.x - height) / shore);
    var depth = max(-height, 0.0);
    var water = sea_water(ray, in.bed, depth, swell.slope, light);
    water.foam = breakers.y * share;

    if may_be_fresh {
        var river = tile_texel(water_atlas, in);
        if LIVING {
            river = in_spate(river, life.spate * smoothstep(1.0, 3.0, height));
        }
        let current = current_of(river);
        let own_depth = max(from_root(river.x), 0.0);
        var own = fresh_water(in.at.xyz, ray, in.bed, own_depth, current, normal_of(relief), swell.slope, light, in.at.w);
        if LIVING {
            own.water.body = mix(own.water.body, SILTY_WATER * light, 0.6 * life.spate * smoothstep(0.03, 0.16, length(current)) * saturate(0.75 - 0.3 * in.at.w));
        }
        let fresh = saturate((river.x - 0.5 - own.fraying) / (max(fwidth(river.x), 5e-4) + own.softness)) * saturate(2.6 * height + 1.05);
        // A river takes on the sea's colour as it falls its last half metre.
        let taken = saturate(height / 0.6) * fresh / max(max(fresh, share), 1e-4);
        water = Water(mix(water.body, own.water.body, taken), mix(water.normal, own.water.normal, taken), mix(water.foam * (1.0 - fresh), own.water.foam, taken));
        share = max(share, fresh);
        depth = max(depth, own_depth);
    }
    // The land's own grain shows through the shallows. Wet sand has a film of water on it, which shines.
    share *= mix(mix(0.55, 1.0, saturate(depth / OPAQUE_DEPTH + blur)), 1.0, water.foam);
    let film = 0.4 * saturate(1.2 - 3.6 * height) * saturate(20.0 * normal_of(relief).y - 18.6);
    return vec4f(finish_water(water, ray, in.clip.xy, blur, sunlit, light), max(share, film));
}

fn water_colour(in: Ground, may_have_shore: bool, may_be_fresh: bool) -> vec4f {
    var water: vec4f;
    if HIGH_QUALITY {
        water = full_water(in, may_have_shore, may_be_fresh);
    } else {
        water = plain_water(in, may_have_shore, may_be_fresh);
    }
    let share = max(water.a, f32(!may_have_shore || in.chunk.y == 0u));
    if !BLENDED && share < 0.5 {
        discard;
    }
    return vec4f(present(add_haze(water.rgb, in.haze), in.clip.xy), share);
}

@fragment
fn deep_sea_fragment(in: Ground) -> @location(0) vec4f {
    return water_colour(in, false, false);
}

@fragment
fn sea_fragment(in: Ground) -> @location(0) vec4f {
    return water_colour(in, true, false);
}

@fragment
fn fresh_fragment(in: Ground) -> @location(0) vec4f {
    return water_colour(in, true, true);
}
