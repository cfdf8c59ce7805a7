// The vertices of the ground's chunks, which land and water share: where there is water, the ground's mesh lies on its
// surface. All that changes slowly is worked out here and not for each pixel. The switch `RIVERS` is false for a world
// that has none, `LIVING` is true for a living island, `OWN_LOOK` where a recipe paints the ground, `AIRLESS` under a
// black sky, and `CALM` for a sea with no surf.

// The crowns of distant woods.
const BROADLEAF_CANOPY = vec3f(0.044, 0.068, 0.020);
const JUNGLE_CANOPY = vec3f(0.029, 0.062, 0.017);
const CONIFER_CANOPY = vec3f(0.016, 0.032, 0.017);
// The most of the sky that the things on the ground take from it.
const CONTACT_SHADE: f32 = 0.75;
// Chunks of sea overlap where it is deeper than this.
const OVERLAP_DEPTH: f32 = 40.0;
// From this level up, places wrap at a greater distance, for patterns that are too large for the usual one.
const WIDE_FROM_LEVEL: u32 = 8;

// With multisampling a pixel's centre can lie far outside a sliver of sea at the horizon. Its depth and its bed are read at
// the centroid, or they would be extrapolated into specks of any colour.
struct Ground {
    @builtin(position) @invariant clip: vec4f,
    // The point, and the share of the sun that the clouds let through. At the lowest quality that is what level water reflects.
    @location(0) point: vec4f,
    // Where it is in its tile (xy) and in that one's parent (zw), from 0 to 1.
    @location(1) in_tiles: vec4f,
    // Height, the sun's clearance, the open share of the sky, and how far the texture is its parent's.
    @location(2) @interpolate(perspective, centroid) terms: vec4f,
    @location(3) haze: vec4f,
    // The colour of distant woods, and the share of the trees that the ground stands in for.
    @location(4) canopy: vec4f,
    // The point, wrapped and with its height above the sea, and the logarithm of a pixel's width there.
    @location(5) at: vec4f,
    // How far the pattern of crowns is shifted, which hides its period, the temperature, and the share of sand and snow.
    @location(6) cover: vec4f,
    @location(7) near_shadow: vec4f,
    @location(8) far_shadow: vec4f,
    // Where it is in the contact map, how much that counts, and the height of the beds of rock.
    @location(9) contact: vec4f,
    // The nearer of its two shadow maps, and 1 if there is land under its water.
    @location(10) @interpolate(flat, either) chunk: vec2u,
    // Where the two tiles start in the atlas.
    @location(11) @interpolate(flat, either) origins: vec4f,
    // The albedo of the bed, where there is water.
    @location(12) @interpolate(perspective, centroid) bed: vec3f,
}

// With multisampling a pixel's centre can lie outside its triangle, and so outside its tile.
fn atlas_places(in: Ground) -> vec4f {
    return in.origins + saturate(in.in_tiles) * (f32(TEXELS_PER_SIDE - 1u) / ATLAS_TEXELS);
}

// The share of the light that water reflects, by the cosine of the angle at which it is seen.
fn fresnel_at(cosine: f32) -> f32 {
    let grazing = 1.0 - saturate(cosine);
    return 0.025 + grazing * grazing * grazing * grazing * (0.15 + 0.75 * grazing);
}

// `stand` is noise from -1 to 1, which parts one stand of trees from the next.
fn canopy_colour(point: vec3f, warmth: f32, stand: vec2f) -> vec3f {
    let broadleaf = smoothstep(0.34, 0.47, warmth + 0.07 * stand.x);
    let jungle = smoothstep(0.6, 0.74, warmth);
    var colour = mix(CONIFER_CANOPY, mix(BROADLEAF_CANOPY, JUNGLE_CANOPY, jungle), broadleaf) * (1.0 + stand.y * vec3f(0.42, 0.26, 0.1));
    if LIVING {
        colour = living_leaves(colour, life_in_cells(on_island(point.xz)), broadleaf * (1.0 - jungle), saturate(0.45 + stand.y));
    }
    // With the sun behind the eye, crowns hide their own shadows.
    return colour * (0.95 - 0.25 * dot(normalize(point), frame.sun));
}

// The index counts the vertices row by row. A skirt has two rows along its edge, of which the second is its foot.
@vertex
fn ground_vertex(@builtin(vertex_index) index: u32, in: Patch) -> Ground {
    let level = level_of(in);
    let skirt_size = in.place >> PATCH_SKIRT;
    let per_row = (CHUNK_CELLS >> firstTrailingBit(frame.stride)) + 1u;
    let row = u32((f32(index) + 0.5) / f32(per_row));
    var cell = vec2u(index - row * per_row, row) * frame.stride;
    let skirt = select(0.0, f32(row) * exp2(0.5 * f32(skirt_size)), skirt_size > 0u);
    if skirt_size > 0u {
        // West, east, north or south. It runs to the right as seen from outside.
        let edge = (in.place >> PATCH_EDGE) & 3u;
        let along = vec2u((edge & 1u) * CHUNK_CELLS, select(cell.x, CHUNK_CELLS - cell.x, edge == 1u || edge == 2u));
        cell = select(along, along.yx, edge >= 2u);
    }
    let own = morphed(in, first_vertex(in) + cell);
    let floor = max(own.terms.x, 0.0) - frame.eye.y;
    let canopy = canopy_share(length(vec3f(own.place, floor)));
    var lift = own.growth.y;
    if LIVING {
        lift *= canopy_grown(life_in_cells(on_island(own.place)));
    }
    let rise = floor + canopy * lift * CANOPY_HEIGHT * frame.object_scale;
    // A coarse tile that stands in for missing ones can pass over the eye, so it is pressed down
    // there. In a complete view no cell this close is that large.
    let covers_eye = level > FINEST && length(own.place) < 3.0 * f32(frame.stride << (level + 1u)) / STEPS_PER_METRE;
    // The deep sea is not split into finer tiles, so its chunks meet at T-junctions. They overlap by a little of a cell.
    let outwards = (vec2f(cell == vec2u(CHUNK_CELLS)) - vec2f(cell == vec2u())) * f32(own.terms.x < -OVERLAP_DEPTH);
    let place = own.place + outwards * (f32(frame.stride << level) / (8.0 * STEPS_PER_METRE));
    let point = vec3f(place.x, select(rise, min(rise, -1.0), covers_eye) - skirt, place.y);

    var out: Ground;
    out.clip = frame.view_projection * vec4f(point, 1.0);
    out.point = vec4f(point, fresnel_at(-point.y / length(point) + 0.06));
    out.in_tiles = vec4f(2.0 * own.vertex, vec2f(2u * PATCH_CELLS * parent_quadrant(in)) + own.vertex) / f32(TEXELS_PER_SIDE - 1u);
    out.origins = (vec4f(vec4u(slot_cell(in.slots.x), slot_cell(parent_slot(in))) * TEXELS_PER_SIDE) + 0.5) / ATLAS_TEXELS;
    // The texture stays sharp for longer than the mesh does.
    out.terms = vec4f(own.terms.xy, openness(own.terms.z), smoothstep(0.45, 1.0, own.terms.w));
    out.haze = haze_before(point);
    out.chunk = vec2u(u32(has_flag(in, PATCH_HAS_FAR_SHADOWS)), u32(has_flag(in, PATCH_HAS_LAND)));

    let wrapped = select(frame.wrapped, frame.widely_wrapped, level >= WIDE_FROM_LEVEL);
    let at = vec3f(point.x + wrapped.x, point.y + frame.eye.y, point.z + wrapped.y);
    var facing = max(abs(point.y) / length(point), 0.1);
    var stand = vec4f();
    if HIGH_QUALITY {
        let relief = tile_texel(normal_atlas, out);
        let paint = tile_texel(albedo_atlas, out);
        out.bed = mix(paint.rgb * paint.rgb, select(0.6, 1.0, OWN_LOOK) * plain_stone(paint, own.growth.w), relief.z);
        facing = max(-dot(normal_of(relief), normalize(point)), 0.07);
        let far = point.xz + frame.widely_wrapped;
        stand = pattern(PATTERN_NOISE, turned(far) / 8192.0, log2(length(point) * frame.pixel / 6.0));
        out.point.w = past_clouds(point);
        out.near_shadow = shadow_lookup(point, out.chunk.x);
        out.far_shadow = shadow_lookup(point, out.chunk.x + 1u);
        out.contact = vec4f(contact_place(point.xz), fade_out(0.2, 0.3, length(point) * frame.contact.z) * frame.contact.w * CONTACT_SHADE, bed_height(at));
    }
    out.at = vec4f(at, log2(length(point) * frame.pixel * inverseSqrt(facing)));
    out.cover = vec4f(0.045 * stand.xy, own.growth.w, select(0.0, 1.0 - own.growth.x, OWN_LOOK));
    out.canopy = vec4f(canopy_colour(point, own.growth.w, stand.zw), canopy);
    if frame.debug == DEBUG_LEVELS {
        out.canopy = vec4f(0.22 + 0.2 * cos((f32(level) + own.terms.w) * 1.1 + vec3f(0.0, 2.1, 4.2)), 2.0);
    }
    return out;
}

// A texel of an atlas, part of the way to being its parent's.
fn tile_texel(atlas: texture_2d<f32>, in: Ground) -> vec4f {
    let own = textureSampleLevel(atlas, bilinear, atlas_places(in).xy, 0.0);
    if !HIGH_QUALITY {
        return own;
    }
    return mix(own, textureSampleLevel(atlas, bilinear, atlas_places(in).zw, 0.0), in.terms.w);
}

// The density of the trees that are drawn over a pixel, in a wood of the density `forest`.
fn trees_over(in: Ground, forest: f32) -> f32 {
    return max(forest * (frame.canopy - in.canopy.w), 0.0);
}

// The share of the sun that reaches a pixel past hills, clouds and objects. `forest` is the density of the wood there.
// `is_near` is false in the shaders for chunks that no shadow map reaches.
fn sun_on(in: Ground, forest: f32, life: Life, is_near: bool) -> f32 {
    var dapple = 1.0 - 0.75 * sqrt(trees_over(in, forest));
    if HIGH_QUALITY {
        if is_near {
            dapple = dappled_sun(in.near_shadow, in.far_shadow, in.chunk.x, dapple);
        }
        dapple *= in.point.w;
    }
    if LIVING {
        dapple *= under_cloud(life);
    }
    return sunlit_by(in.terms.y) * dapple;
}

fn life_under(in: Ground) -> Life {
    if LIVING {
        return life_at(in.point.xz);
    }
    return Life();
}
