// The pixels of water, which are blended over the land of the chunks that have any. The switch `BLENDED` is false for a
// target that cannot blend.

// How far a river in full spate rises, and the colour of the silt that it carries.
const SPATE_RISE: f32 = 0.45;
const SILTY_WATER = vec3f(0.085, 0.075, 0.045);

// A texel of the water atlas when its river is swollen: higher up its banks, and faster.
fn in_spate(river: vec4f, spate: f32) -> vec4f {
    let current = (river.yz - 128.0 / 255.0) * (1.0 + 0.8 * spate) + 128.0 / 255.0;
    return vec4f(signed_root(from_root(river.x) + SPATE_RISE * spate), saturate(current), river.w);
}

// `may_be_fresh` is false in the shader for chunks that have only the sea.
fn water_colour(in: Ground, may_be_fresh: bool) -> vec4f {
    let point = in.point.xyz;
    let paint = tile_texel(albedo_atlas, in);
    let relief = tile_texel(normal_atlas, in);
    let life = life_under(in);
    // From afar the tile draws a finer shoreline than the mesh. Close by the mesh is more precise.
    let height = mix(in.terms.x, from_root(relief.w), saturate(0.43 * in.at.w + 0.75) * saturate(3.3 - 3.3 * abs(relief.w * 2.0 - 1.0)));
    let shore = max(fwidth(height), 1e-4);
    let ray = normalize(point);
    let blur = water_footprint(point);
    let sunlit = sun_on(in, 0.0, life);
    let light = frame.sunlight * (frame.sun.y * sunlit) + frame.skylight * in.terms.z;
    let bed = mix(paint.rgb * paint.rgb, 0.6 * plain_stone(in.cover.z), relief.z);
    let swell = waves(turned(in.at.xz), blur);
    let breakers = surf(height, swell, blur);
    var share = saturate(0.5 + (breakers.x - height) / shore);
    var depth = max(-height, 0.0);
    var water = sea_water(ray, bed, depth, swell.slope, light);
    water.foam = breakers.y * share;

    if may_be_fresh {
        var river = tile_texel(water_atlas, in);
        if LIVING {
            river = in_spate(river, life.spate * smoothstep(1.0, 3.0, height));
        }
        let current = current_of(river);
        let own_depth = max(from_root(river.x), 0.0);
        var own = fresh_water(in.at.xyz, ray, bed, own_depth, current, normal_of(relief), swell.slope, light, in.at.w);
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
    let film = 0.4 * saturate(1.2 - 3.6 * height) * saturate(20.0 * normal_of(relief).y - 18.6) * f32(HIGH_QUALITY);
    share = max(max(share, film), f32(in.chunk.y == 0u));
    if !BLENDED && share < 0.5 {
        discard;
    }
    return vec4f(present(add_haze(finish_water(water, ray, in.clip.xy, blur, sunlit, light), in.haze), in.clip.xy), share);
}

@fragment
fn sea_fragment(in: Ground) -> @location(0) vec4f {
    return water_colour(in, false);
}

@fragment
fn fresh_fragment(in: Ground) -> @location(0) vec4f {
    return water_colour(in, true);
}
