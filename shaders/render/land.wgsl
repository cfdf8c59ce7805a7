// Draws patches of ground. Where the ground is under water the patch lies on the surface and is
// shaded as water, so there is no second surface to fight with at the shore. The switch `RIVERS` is
// false for a world that has none, and `LIVING` is true for a living island.

// The crowns of distant woods, and their height in the objects' metres.
const BROADLEAF_CANOPY = vec3f(0.038, 0.061, 0.020);
const JUNGLE_CANOPY = vec3f(0.027, 0.058, 0.017);
const CONIFER_CANOPY = vec3f(0.016, 0.032, 0.017);
const CANOPY_HEIGHT: f32 = 11.0;
// How far a river in full spate rises, and the colour of the silt that it carries.
const SPATE_RISE: f32 = 0.45;
const SILTY_WATER = vec3f(0.085, 0.075, 0.045);

struct Ground {
    @builtin(position) clip: vec4f,
    @location(0) point: vec3f,
    // The texel of the tile (xy) and of its parent (zw).
    @location(1) texels: vec4f,
    // Height, the sun's clearance, occlusion and morph.
    @location(2) terms: vec4f,
    @location(3) haze: vec4f,
    // Temperature, and the share of the trees that the ground stands in for.
    @location(4) woods: vec2f,
    // Where the two tiles start in the atlas.
    @location(5) @interpolate(flat, either) origins: vec4f,
    @location(6) @interpolate(flat, either) level: f32,
}

// The index holds a column, a row above bit 6, and above bit 12 whether it is the foot of a skirt.
@vertex
fn ground_vertex(@builtin(vertex_index) index: u32, in: Patch) -> Ground {
    let level = in.place & 255u;
    let own = morphed(in, quadrant_offset(in.place >> 8) * PATCH_CELLS + vec2u(index & 63u, (index >> 6) & 63u));
    let skirt = f32(index >> 12) * (4.0 + 0.25 * f32(1u << level));
    let floor = max(own.terms.x, 0.0) - frame.eye.y;
    let canopy = canopy_share(length(vec3f(own.place, floor)));
    var forest = own.growth.y;
    if LIVING {
        forest *= canopy_grown(life_in_cells(on_island(own.place)));
    }
    let rise = floor + canopy * forest * CANOPY_HEIGHT * frame.object_scale;
    // A coarse tile that stands in for missing ones can pass over the eye, so it is pressed down
    // there. In a complete view no cell this close is that large.
    let cell = f32(frame.stride << (level + 1u)) / STEPS_PER_METRE;
    let covers_eye = level > FINEST && length(own.place) < 3.0 * cell;
    let point = vec3f(own.place.x, select(rise, min(rise, -1.0), covers_eye) - skirt, own.place.y);
    return Ground(
        frame.view_projection * vec4f(point, 1.0),
        point,
        vec4f(2.0 * own.vertex, vec2f(2u * PATCH_CELLS * quadrant_offset(in.place >> 16)) + own.vertex),
        own.terms,
        haze_before(point),
        vec2f(own.growth.w, canopy),
        vec4f(vec4u(slot_cell(in.slots.x), slot_cell(parent_slot(in))) * TEXELS_PER_SIDE) + 0.5,
        f32(level),
    );
}

// With multisampling a pixel's centre can lie outside its triangle, and so outside its tile.
fn atlas_places(in: Ground) -> vec4f {
    return (in.origins + clamp(in.texels, vec4f(), vec4f(f32(TEXELS_PER_SIDE - 1u)))) / ATLAS_TEXELS;
}

fn normal_of(relief: vec4f) -> vec3f {
    let tilt = relief.xy * 2.0 - 1.0;
    return vec3f(tilt.x, sqrt(max(1.0 - dot(tilt, tilt), 0.01)), tilt.y);
}

// What a pixel of ground is made of: its texels of the two atlases, and the colour of distant woods there.
struct Makeup {
    paint: vec4f,
    relief: vec4f,
    canopy: vec3f,
}

// `ragged` is noise from -1 to 1.
fn makeup_of(paint: vec4f, relief: vec4f, warmth: f32, life: Life, ragged: f32) -> Makeup {
    let broadleaf = smoothstep(0.34, 0.47, warmth);
    let jungle = smoothstep(0.6, 0.74, warmth);
    let canopy = mix(CONIFER_CANOPY, mix(BROADLEAF_CANOPY, JUNGLE_CANOPY, jungle), broadleaf);
    if !LIVING {
        return Makeup(paint, relief, canopy);
    }
    let snow = snow_lying(life, normal_of(relief).y, ragged) * smoothstep(0.5, 0.6, relief.w);
    let living = living_paint(paint, life, ragged);
    return Makeup(
        vec4f(mix(living.rgb, sqrt(FRESH_SNOW), snow), living.a),
        vec4f(relief.xy, relief.z * (1.0 - snow), relief.w),
        living_leaves(canopy, life, broadleaf * (1.0 - jungle), saturate(0.45 + 0.5 * ragged)),
    );
}

fn life_under(in: Ground) -> Life {
    if LIVING {
        return life_at(in.point.xz);
    }
    return Life();
}

// A length that a tile holds as a signed square root.
fn from_root(stored: f32) -> f32 {
    let root = stored * 2.0 - 1.0;
    return root * abs(root) * SHORE_RANGE;
}

// A texel of the water atlas when its river is swollen: higher up its banks, faster, and bolder from afar.
fn in_spate(river: vec4f, spate: f32) -> vec4f {
    let depth = from_root(river.x) + SPATE_RISE * spate;
    let current = (river.yz - 128.0 / 255.0) * (1.0 + 0.8 * spate) + 128.0 / 255.0;
    return vec4f(0.5 + 0.5 * sign(depth) * sqrt(abs(depth) / SHORE_RANGE), saturate(current), saturate(river.w * (1.0 + spate)));
}

struct Material {
    albedo: vec3f,
    normal: vec3f,
}

// Turf, sand or snow, with rock breaking through it and distant woods over it.
fn ground_material(in: Ground, makeup: Makeup, at: vec3f, mottle: Mottle, footprint: f32) -> Material {
    let paint = makeup.paint;
    let relief = makeup.relief;
    let soft = paint.rgb * paint.rgb;
    let normal = normal_of(relief);
    if !HIGH_QUALITY {
        let bare = mix(soft, plain_stone(in.woods.x), smoothstep(0.3, 0.7, relief.z));
        return Material(mix(bare, makeup.canopy, smoothstep(0.1, 0.7, paint.a) * in.woods.y), normal);
    }
    let detail = mottle.fine;
    // Sand and snow, which are bright, are smooth.
    let rough = (0.3 + 0.7 * fade_out(0.42, 0.6, paint.g)) * (0.65 + 0.9 * fade_out(0.03, 0.5, footprint));
    var out = Material(soft * (1.0 + rough * (detail.w + 0.6 * mottle.close.w) * vec3f(0.17, 0.13, 0.09)), normal - 0.04 * rough * detail.xyz);
    if relief.z > 0.1 {
        let rock = stone(at, normal.y, in.woods.x, mottle, footprint);
        let edge = 0.06 + 0.14 * saturate(footprint * 0.3);
        let share = smoothstep(0.5 - edge, 0.5 + edge, relief.z + 0.2 * rock.relief + 0.06 * detail.w) * smoothstep(0.1, 0.25, relief.z);
        out = Material(mix(out.albedo, rock.albedo, share), mix(out.normal, normal + rock.tilt, share));
    }
    let crowns = smoothstep(0.15, 0.65, paint.a + 0.2 * detail.w * saturate(4.0 * paint.a)) * in.woods.y;
    let bumpy = fade_out(1.5, 14.0, footprint / frame.object_scale);
    let canopy = makeup.canopy * (1.0 + bumpy * detail.w * vec3f(0.36, 0.3, 0.2));
    return Material(mix(out.albedo, canopy, crowns), normalize(mix(out.normal, normal - 0.17 * bumpy * detail.xyz, crowns)));
}

@fragment
fn ground_fragment(in: Ground) -> @location(0) vec4f {
    let spans = vec2f(length(dpdx(in.point)), length(dpdy(in.point)));
    let footprint = sqrt(max(spans.x, spans.y) * 0.5 * (spans.x + spans.y));
    let uv = atlas_places(in);
    var paint = textureSampleLevel(albedo_atlas, bilinear, uv.xy, 0.0);
    var relief = textureSampleLevel(normal_atlas, bilinear, uv.xy, 0.0);
    var river = vec4f();
    if RIVERS {
        river = textureSampleLevel(water_atlas, bilinear, uv.xy, 0.0);
    }
    if HIGH_QUALITY {
        // The texture stays sharp for longer than the mesh does.
        let morph = smoothstep(0.45, 1.0, in.terms.w);
        paint = mix(paint, textureSampleLevel(albedo_atlas, bilinear, uv.zw, 0.0), morph);
        relief = mix(relief, textureSampleLevel(normal_atlas, bilinear, uv.zw, 0.0), morph);
        if RIVERS {
            river = mix(river, textureSampleLevel(water_atlas, bilinear, uv.zw, 0.0), morph);
        }
    }
    // From afar the tile draws a finer shoreline than the mesh. Close by the mesh is more precise.
    let height = mix(in.terms.x, from_root(relief.w), smoothstep(0.3, 1.5, footprint) * fade_out(0.7, 1.0, abs(relief.w * 2.0 - 1.0)));
    let shore = max(fwidth(height), 1e-4);
    let life = life_under(in);
    if LIVING && RIVERS {
        river = in_spate(river, life.spate * smoothstep(1.0, 3.0, height));
    }
    let depth = from_root(river.x);
    let fresh = max(saturate((river.x - 0.5) / max(fwidth(river.x), 5e-4)), river.w) * smoothstep(-0.4, -0.02, height);

    let at = in.point + vec3f(frame.wrapped.x, frame.eye.y, frame.wrapped.y);
    let mottle = mottle_at(at, footprint);
    let makeup = makeup_of(paint, relief, in.woods.x, life, 0.6 * mottle.broad.w + 0.4 * mottle.close.w + 0.4 * mottle.fine.w);
    var material = ground_material(in, makeup, at, mottle, footprint);
    if frame.debug == DEBUG_LEVELS {
        material.albedo = 0.22 + 0.2 * cos((in.level + in.terms.w) * 1.1 + vec3f(0.0, 2.1, 4.2));
    }
    let under_trees = makeup.paint.a * (frame.canopy - in.woods.y);
    var dapple = 1.0 - 0.75 * sqrt(max(under_trees, 0.0));
    if HIGH_QUALITY {
        dapple = dappled_sun(in.point, in.clip.xy, dapple);
    }
    if LIVING {
        dapple *= under_cloud(life);
    }
    let sunlit = sunlit_by(in.terms.y) * dapple;
    let open = openness(in.terms.z);
    let sun = max(dot(material.normal, frame.sun), 0.0) * sunlit * (0.7 + 0.3 * open);
    // The sky is brightest on the sun's side, which gives shaded ground its shape.
    let sky = open * (1.0 + 0.35 * dot(material.normal.xz, frame.sun.xz));
    // What the surf has just left is wet, and so is the last hand's breadth above fresh water.
    let dry = smoothstep(0.1, 0.4, min(0.75 * height, 0.15 - depth));
    var colour = material.albedo * (frame.sunlight * sun + ambient(material.normal.y) * sky) * mix(0.6, 1.0, dry);
    if LIVING {
        colour += glow(life, at.xz, footprint);
    }

    if (height < 0.5 + shore || fresh > 0.0) && frame.debug != DEBUG_LEVELS {
        let blur = water_footprint(in.point);
        let light = frame.sunlight * (frame.sun.y * sunlit) + frame.skylight * open;
        let swell = waves(at.xz, blur);
        let breakers = surf(height, mottle, swell, blur);
        let sea = saturate(0.5 + (breakers.x - height) / shore);
        var water = sea_water(normalize(in.point), material.albedo, max(max(-height, depth * fresh), 0.0), swell, light);
        water.foam = breakers.y * sea * (1.0 - fresh);
        if RIVERS && fresh > 0.0 {
            // A river takes on the sea's colour as it falls its last half metre, unless it is only a line.
            let share = (1.0 - fade_out(0.0, 0.6, height) * (1.0 - river.w)) * fresh / max(fresh, sea);
            let current = (river.yz * 255.0 - 128.0) / 127.0;
            var own = fresh_water(in.point, material.albedo, max(depth, river.w), current, normal_of(relief), swell, light, footprint);
            if LIVING {
                own.body = mix(own.body, SILTY_WATER * light, 0.6 * life.spate * smoothstep(0.03, 0.16, length(current)) * fade_out(0.5, 6.0, footprint));
            }
            water = Water(mix(water.body, own.body, share), mix(water.normal, own.normal, share), mix(water.foam, own.foam, share));
        }
        // Wet sand has a film of water on it, which shines.
        let film = 0.45 * fade_out(0.05, 0.33, height) * smoothstep(0.93, 0.98, material.normal.y) * f32(HIGH_QUALITY);
        colour = mix(colour, finish_water(water, in.point, blur, sunlit_by(in.terms.y) * mix(dapple, 1.0, saturate(blur)), light), max(max(sea, fresh), film));
    }
    return vec4f(present(add_haze(colour, in.haze), in.clip.xy), 1.0);
}

// A quick look at the ground, with its distance, for the water to reflect.
@fragment
fn ground_reflected(in: Ground) -> @location(0) vec4f {
    let uv = atlas_places(in).xy;
    let painted = textureSampleLevel(albedo_atlas, bilinear, uv, 0.0);
    let makeup = makeup_of(painted, textureSampleLevel(normal_atlas, bilinear, uv, 0.0), in.woods.x, life_under(in), 0.0);
    let paint = makeup.paint;
    let relief = makeup.relief;
    let is_water = relief.w < 0.5 || (RIVERS && textureSampleLevel(water_atlas, bilinear, uv, 0.0).x > 0.5);
    let bare = mix(paint.rgb * paint.rgb, plain_stone(in.woods.x), smoothstep(0.3, 0.7, relief.z));
    let albedo = mix(bare, makeup.canopy, smoothstep(0.1, 0.7, paint.a) * frame.canopy);
    let normal = normal_of(relief);
    let sun = max(dot(normal, frame.sun), 0.0) * sunlit_by(in.terms.y);
    let colour = albedo * (frame.sunlight * sun + ambient(normal.y) * openness(in.terms.z));
    return vec4f(add_haze(colour, in.haze), min(length(in.point), 60000.0) * select(1.0, -1.0, is_water));
}
