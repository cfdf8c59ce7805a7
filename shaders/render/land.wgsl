// The pixels of dry ground: turf, sand or snow, with rock breaking through it and distant woods over it.

// How dark it is at the foot of each object, as seen from above.
@group(LIGHTING) @binding(3) var contact_map: texture_2d<f32>;

const DEAD_LEAVES = vec3f(0.135, 0.082, 0.036);
// Bare rock is lit by the pale rock around it too. By the sky alone, a cliff in the shade would be nearly black.
const ROCK_BOUNCE = vec3f(1.0, 0.75, 0.35);

// What a pixel of ground is made of: its texels of the two atlases.
struct Makeup {
    paint: vec4f,
    relief: vec4f,
}

// `ragged` is noise from -1 to 1.
fn makeup_of(paint: vec4f, relief: vec4f, life: Life, ragged: f32) -> Makeup {
    if !LIVING {
        return Makeup(paint, relief);
    }
    let snow = snow_lying(life, normal_of(relief).y, ragged) * smoothstep(0.5, 0.6, relief.w);
    let living = living_paint(paint, life, ragged);
    return Makeup(vec4f(mix(living.rgb, sqrt(FRESH_SNOW), snow), living.a), vec4f(relief.xy, relief.z * (1.0 - snow), relief.w));
}

// The albedo from too far away, or with too little time, for any pattern. `trees` is the share of them that the ground stands in for.
fn plain_albedo(in: Ground, makeup: Makeup, trees: f32) -> vec3f {
    let bare = mix(makeup.paint.rgb * makeup.paint.rgb, plain_stone(makeup.paint, in.cover.z), smoothstep(0.3, 0.7, makeup.relief.z));
    return mix(bare, in.canopy.rgb, max(smoothstep(0.1, 0.7, makeup.paint.a) * min(trees, 1.0), trees - 1.0));
}

struct Material {
    albedo: vec3f,
    normal: vec3f,
}

// The tilt of the ripples that the wind leaves on sand and snow that has no stones in it. They are a third of a metre apart, and fade as that nears a pixel.
fn ripples(in: Ground) -> vec2f {
    let at = turned(in.at.xz);
    let bend = pattern(PATTERN_NOISE, at / 32.0, 0.0);
    let wave = sin(6.2831855 * (3.0 * at.x + 1.5 * bend.w + 0.7 * bend.z));
    return vec2f((wave + 0.35 * wave * wave - 0.17) * (0.19 + 0.12 * bend.w) * saturate(-0.6 * in.at.w - 1.7), 0.0);
}

// `detail` is noise whose cells are a few pixels wide, and `may_be_rock` is false in the shader for chunks that have none.
fn ground_material(in: Ground, makeup: Makeup, seen: Projection, detail: vec4f, may_be_rock: bool, is_near: bool) -> Material {
    let paint = makeup.paint;
    let normal = normal_of(makeup.relief);
    if !HIGH_QUALITY {
        return Material(plain_albedo(in, makeup, in.canopy.w), normal);
    }
    // Sand and snow, which are bright, are smooth.
    let loose = select(saturate(5.5 * paint.g - 2.3), in.cover.w, OWN_LOOK && !AIRLESS);
    let rough = (1.0 - 0.7 * loose) * clamp(0.4 - 0.25 * in.at.w, 0.7, 1.5);
    var albedo = paint.rgb * paint.rgb * (1.0 + rough * detail.z * vec3f(0.32, 0.25, 0.18));
    var tilt = detail.xy * (-0.16 * rough);
    if OWN_LOOK && !AIRLESS && is_near {
        tilt += ripples(in) * (loose * saturate(12.0 * normal.y - 10.4) * saturate(1.0 - 6.0 * makeup.relief.z));
    }

    // Close by a wood's floor has fallen leaves, and from afar it has the wood's crowns.
    let is_afar = !is_near || in.canopy.w > 0.0;
    let period = select(frame.pattern_scale.x, frame.pattern_scale.y, is_afar);
    let cover = pattern(select(PATTERN_LITTER, PATTERN_CROWNS, is_afar), turned(in.at.xz) * exp2(-period) + in.cover.xy * f32(is_afar), in.at.w - period + 7.6);
    let litter = saturate(2.0 * paint.a - 0.7) * saturate(0.4 + 6.0 * (paint.r - paint.g) + 1.2 * cover.w + 0.6 * cover.z) * saturate(-0.5 * in.at.w - 0.6) * f32(!is_afar);
    if is_near {
        albedo = mix(albedo, DEAD_LEAVES * (1.0 + cover.z * 0.9 + cover.w * vec3f(0.35, 0.3, 0.0)), litter);
    }
    if may_be_rock {
        let rock = stone(in, paint, normal.y, seen, detail);
        let edge = 0.06 + 0.14 * saturate(0.25 * in.at.w + 0.55);
        let share = smoothstep(0.5 - edge, 0.5 + edge, makeup.relief.z + 0.2 * rock.relief + 0.1 * detail.z) * saturate(7.0 * (makeup.relief.z - LEAST_ROCK));
        albedo = mix(albedo, rock.albedo, share);
        tilt = mix(tilt, rock.tilt, share);
    }
    let crowns = saturate(max(saturate(3.0 * paint.a - 0.75 + cover.z * saturate(5.0 * paint.a)) * in.canopy.w, in.canopy.w - 1.0));
    let canopy = in.canopy.rgb * max(1.0 + 0.85 * cover.z + cover.w * vec3f(0.4, 0.2, 0.0) + 0.3 * detail.z, vec3f(0.1));
    return Material(mix(albedo, canopy, crowns), normalize(normal + unprojected(mix(tilt, 0.6 * cover.xy, crowns), seen)));
}

// Noise whose cells are a few pixels wide at any distance: a slope (xy) and two values. The finer of two scales fades
// out as it nears a pixel.
fn fine_noise(at: vec2f, octave: f32) -> vec4f {
    let scale = min(octave - 0.5, 5.0);
    let uv = at * exp2(-8.0 - floor(scale));
    return mix(pattern(PATTERN_NOISE, uv, 0.0), pattern(PATTERN_NOISE, 0.5 * uv, 0.0), fract(scale));
}

// A living island paints its ground anew, over the brooks that its tiles have.
fn with_brooks(albedo: vec3f, in: Ground, life: Life) -> vec3f {
    let river = tile_texel(water_atlas, in);
    return mix(albedo, brook_colour(river, in.at.w), saturate(river.w * (1.0 + life.spate)));
}

fn land_colour(in: Ground, may_be_rock: bool, is_near: bool) -> vec4f {
    let life = life_under(in);
    let relief = tile_texel(normal_atlas, in);
    let seen = projection(in, normal_of(relief), may_be_rock);
    var detail = vec4f();
    if HIGH_QUALITY {
        detail = fine_noise(seen.at, in.at.w);
    }
    let makeup = makeup_of(tile_texel(albedo_atlas, in), relief, life, living_raggedness(in.at.xz, detail.z));
    var material = ground_material(in, makeup, seen, detail, may_be_rock, is_near);
    if RIVERS && LIVING {
        material.albedo = with_brooks(material.albedo, in, life);
    }
    var open = in.terms.z;
    if is_near {
        open *= 1.0 - in.contact.z * textureSampleLevel(contact_map, bilinear, in.contact.xy, 0.0).x;
    }
    let sun = max(dot(material.normal, frame.sun), 0.0) * sun_on(in, makeup.paint.a, life, is_near) * (0.55 + 0.45 * open);
    // The sky is brightest on the sun's side, which gives shaded ground its shape. Under trees, sunlit leaves add to it.
    let sky = open * (1.0 + 0.35 * dot(material.normal.xz, frame.sun.xz) + 0.5 * trees_over(in, makeup.paint.a));
    var indirect = ambient(material.normal.y) * sky;
    if may_be_rock {
        indirect *= 1.0 + ROCK_BOUNCE * saturate(makeup.relief.z - LEAST_ROCK);
    }
    var colour = material.albedo * (frame.sunlight * sun + indirect);
    if LIVING {
        colour += glow(life, in.at.xz, exp2(in.at.w));
    }
    return vec4f(for_target(tone_mapped(add_haze(colour, in.haze))), 1.0);
}

fn living_raggedness(at: vec2f, detail: f32) -> f32 {
    if !LIVING {
        return 0.0;
    }
    return 0.8 * grain(at, 0.0625, 41u).x + 0.7 * detail;
}

@fragment
fn turf_fragment(in: Ground) -> @location(0) vec4f {
    return land_colour(in, false, true);
}

@fragment
fn rock_fragment(in: Ground) -> @location(0) vec4f {
    return land_colour(in, true, true);
}

@fragment
fn far_turf_fragment(in: Ground) -> @location(0) vec4f {
    return land_colour(in, false, false);
}

@fragment
fn far_rock_fragment(in: Ground) -> @location(0) vec4f {
    return land_colour(in, true, false);
}

// A quick look at the ground, with its distance, for the water to reflect.
@fragment
fn ground_reflected(in: Ground) -> @location(0) vec4f {
    let uv = atlas_places(in).xy;
    let makeup = makeup_of(textureSampleLevel(albedo_atlas, bilinear, uv, 0.0), textureSampleLevel(normal_atlas, bilinear, uv, 0.0), life_under(in), 0.0);
    let is_water = makeup.relief.w < 0.5 || (RIVERS && textureSampleLevel(water_atlas, bilinear, uv, 0.0).x > 0.5);
    let normal = normal_of(makeup.relief);
    let sun = max(dot(normal, frame.sun), 0.0) * sunlit_by(in.terms.y) * in.point.w;
    let colour = plain_albedo(in, makeup, frame.canopy) * (frame.sunlight * sun + ambient(normal.y) * in.terms.z);
    return vec4f(add_haze(colour, in.haze), min(length(in.point.xyz), 60000.0) * select(1.0, -1.0, is_water));
}
