// Turns staged samples into a landscape tile: heights, normals, the colour of the ground, and its water.

// The fields of an `IsoSpot`: height, surface, depth and course.
@group(0) @binding(1) var<storage, read> staged: array<vec4i>;
@group(0) @binding(2) var height_atlas: texture_storage_2d<r32sint, write>;
// The square root of the albedo, and how smooth the ground is close up.
@group(0) @binding(3) var albedo_atlas: texture_storage_2d<rgba8unorm, write>;
// The normal east and south, how rocky the ground is, and its height near the shore.
@group(0) @binding(4) var normal_atlas: texture_storage_2d<rgba8unorm, write>;
// Fresh water: its depth, its current east and south, and the share of the texel that a narrow river's line covers.
@group(0) @binding(5) var water_atlas: texture_storage_2d<rgba8unorm, write>;

const SAND = vec3f(0.50, 0.39, 0.235);
const DESERT = vec3f(0.44, 0.31, 0.16);
const DRY_GRASS = vec3f(0.25, 0.215, 0.075);
const GRASS = vec3f(0.118, 0.158, 0.046);
const MARSH = vec3f(0.06, 0.10, 0.045);
const TUNDRA = vec3f(0.15, 0.145, 0.065);
const BROADLEAF = vec3f(0.046, 0.082, 0.024);
const JUNGLE = vec3f(0.026, 0.064, 0.022);
const CONIFER = vec3f(0.020, 0.048, 0.022);
const DARK_ROCK = vec3f(0.10, 0.095, 0.092);
const PALE_ROCK = vec3f(0.27, 0.235, 0.195);
const GRAVEL = vec3f(0.165, 0.145, 0.105);
const SNOW = vec3f(0.80, 0.83, 0.88);

// Noise with cells of 2^shift position steps, which is as steady far out as at the origin.
fn fixed_grain(at: vec2i, shift: u32) -> vec3f {
    let turned = bitcast<vec2u>(at) + bitcast<vec2u>(vec2i(at.y >> 1, -(at.x >> 1))) + shift * 0x9e3779b1u;
    let within = vec2f(turned & vec2u((1u << shift) - 1u)) / f32(1u << shift);
    let noise = grain_in_cell(vec2i(turned >> vec2u(shift)), within, 0xffff, shift);
    return vec3f(noise.x, noise.y - 0.5 * noise.z, noise.z + 0.5 * noise.y);
}

// An octave counts only where the tile's samples are close enough to show it.
fn resolved(shift: u32, level: u32) -> f32 {
    return saturate((f32(shift) - f32(level)) * 0.5);
}

// The shares of sand, marsh, woods and snow in a biome.
fn cover(biome: i32) -> vec4f {
    return vec4f(
        f32(biome <= ISO_BEACH),
        f32(biome == ISO_MARSH),
        f32(biome >= ISO_FOREST && biome <= ISO_TAIGA),
        f32(biome == ISO_SNOW),
    );
}

fn is_fresh(spot: vec4i) -> bool {
    return spot.z > 0 && spot.x + spot.z > 0;
}

// The height of the surface that is drawn: the ground's, or that of a river or a lake over it.
fn top(spot: vec4i) -> i32 {
    return spot.x + select(0, spot.z, is_fresh(spot));
}

// A length of up to `SHORE_RANGE` metres in one channel, more finely near 0.
fn signed_root(metres: f32) -> f32 {
    return 0.5 + 0.5 * sign(metres) * sqrt(abs(metres) / SHORE_RANGE);
}

// A texel of the water atlas, for texels that are `spacing` metres apart.
fn water_texel(spot: vec4i, spacing: f32) -> vec4f {
    let current = unpack4x8snorm(bitcast<u32>(spot.w)).zw;
    let from_centre = (f32(spot.w & 255) + 0.5) / (4.0 * spacing);
    let half_width = f32((spot.w >> 8) & 255) / (8.0 * spacing);
    let is_by_river = (spot.w & 255) < 255;
    // Texels would catch a river that is narrower than they are only here and there, so it is drawn as a line.
    let is_missed = half_width < 0.75 && ((spot.y >> 8) & 255) == ISO_RIVER;
    let is_running = is_by_river && any(current != vec2f()) && spot.x + max(spot.z, 0) > 0;
    let line = saturate(0.5 + max(half_width, 0.55) - from_centre) * saturate(half_width * 7.0) * fade_out(0.75, 1.3, half_width);
    // The sea counts beside a river, so that its water meets the river's with no gap.
    let is_left_out = is_missed || (spot.z > 0 && !is_fresh(spot) && !is_by_river);
    let depth = f32(spot.z) / HEIGHT_STEPS_PER_METRE;
    // In a lake the current reaches no farther than the river's own channel.
    let reach = select(1.0, fade_out(1.0, 2.0, from_centre / max(half_width, 0.01)), ((spot.y >> 8) & 255) == ISO_LAKE);
    return vec4f(signed_root(select(depth, -depth, is_left_out)), (current * reach * 127.0 + 128.0) / 255.0, line * f32(is_running));
}

@compute @workgroup_size(8, 8)
fn paint(@builtin(global_invocation_id) id: vec3u) {
    if any(id.xy >= vec2u(TEXELS_PER_SIDE)) {
        return;
    }
    let job = jobs[id.z];
    if all(id.xy < vec2u(HEIGHTS_PER_SIDE)) {
        let inside = all(id.xy >= vec2u(APRON)) && all(id.xy < vec2u(APRON + VERTICES_PER_SIDE));
        let source = select(apron_index(id.z, id.xy), sample_index(id.z, 2u * (id.xy - APRON) + 1u), inside);
        textureStore(height_atlas, slot_cell(job.slot) * HEIGHTS_PER_SIDE + id.xy, vec4i(top(staged[source])));
    }

    // A 3 by 3 tent filter softens biome borders and steadies the slope.
    let own = staged[sample_index(id.z, id.xy + 1u)];
    var slope = vec2f();
    var covers = vec4f();
    var bare = 0.0;
    var climate = vec3f();
    for (var index = 0u; index < 9u; index++) {
        let offset = vec2u(index % 3u, index / 3u);
        let sample = staged[sample_index(id.z, id.xy + offset)];
        let away = vec2f(offset) - 1.0;
        let weight = (2.0 - abs(away.x)) * (2.0 - abs(away.y)) / 16.0;
        let biome = (sample.y >> 8) & 255;
        slope += away * (select(0.05, 0.4, away.x * away.y == 0.0) * f32(top(sample) - top(own)));
        covers += weight * cover(biome);
        bare += weight * f32(biome == ISO_ROCK);
        climate += weight * f32(sample.x >= 0) * select(1.0, 0.02, sample.z > 0) * vec3f(unpack4x8unorm(bitcast<u32>(sample.y)).xz, 1.0);
    }
    slope *= STEPS_PER_METRE / (HEIGHT_STEPS_PER_METRE * f32(1u << job.level));
    let height = f32(top(own)) / HEIGHT_STEPS_PER_METRE;
    let at = job.corner + vec2i(id.xy << vec2u(job.level));

    // Mottling at 64 m and 16 m, tree crowns at 8 m and 4 m, and tufts and stones at 2 m and 1 m.
    let broad = fixed_grain(at, 13u) * resolved(13u, job.level) + fixed_grain(at, 11u) * (0.7 * resolved(11u, job.level));
    let crowns = fixed_grain(at, 10u) * resolved(10u, job.level) + fixed_grain(at, 9u) * (0.7 * resolved(9u, job.level));
    let tufts = fixed_grain(at, 8u) * resolved(8u, job.level) + fixed_grain(at, 7u) * (0.8 * resolved(7u, job.level));
    let ragged = 0.5 * broad.x + 0.35 * crowns.x + 0.25 * tufts.x;

    let moisture = climate.x / max(climate.z, 0.01) + 0.03 * ragged;
    let warmth = climate.y / max(climate.z, 0.01) + 0.015 * ragged;
    var open = mix(DESERT, DRY_GRASS, smoothstep(0.14, 0.27, moisture));
    open = mix(open, GRASS, smoothstep(0.27, 0.50, moisture - 0.3 * max(warmth - 0.6, 0.0)));
    open = mix(TUNDRA, open, smoothstep(0.18, 0.42, warmth));
    open = mix(open, MARSH, covers.y) * (1.0 + 0.10 * broad.x + 0.08 * crowns.x + 0.12 * tufts.x);

    // Woods thin out towards their dry and cold edges. From close by, the undergrowth shows.
    let thriving = min((moisture - mix(0.38, 0.51, smoothstep(0.36, 0.44, warmth))) * 16.0, (warmth - 0.25) * 18.0);
    let woods = smoothstep(-0.1, 0.9, thriving + 0.9 * crowns.x) * (1.0 - covers.y);
    let canopy = woods * smoothstep(5.0, 8.0, f32(job.level));
    var trees = mix(BROADLEAF, JUNGLE, smoothstep(0.60, 0.76, moisture));
    trees = mix(CONIFER, trees, smoothstep(0.34, 0.46, warmth)) * (1.0 + 0.18 * broad.x + 0.32 * crowns.x + 0.15 * tufts.x);
    var albedo = mix(open, trees, 0.55 * woods + 0.45 * canopy);

    let steep = length(slope);
    let strata = grain_in_cell(vec2i(i32(floor(height / 9.0 + broad.x)), 0), vec2f(fract(height / 9.0 + broad.x), 0.0), 0xffff, 1u).x;
    let stone = mix(DARK_ROCK, PALE_ROCK, saturate(0.35 + 0.3 * warmth + 0.22 * ragged + 0.16 * strata * resolved(11u, job.level)));
    let rock = smoothstep(0.72, 1.0, 0.62 * steep + 0.36 * bare + 0.14 * ragged + 0.3 * max(0.3 - warmth, 0.0));
    let sand = smoothstep(0.25, 0.75, covers.x + 0.35 * ragged * covers.x * (1.0 - covers.x)) * (1.0 - rock);
    albedo = mix(mix(albedo, stone, rock), SAND * (1.0 + 0.04 * ragged), sand);
    let snow = fade_out(0.092, 0.112, warmth) * fade_out(0.95, 1.25, steep + 0.2 * ragged - 0.25 * covers.w + 0.15) * step(0.5, climate.z);
    albedo = mix(albedo, SNOW, snow);

    // Gravel lines a bed, and the first hand's breadth of its banks. On dry ground the depth is
    // minus the height, unless fresh water is nearer than the sea.
    let depth = f32(own.z) / HEIGHT_STEPS_PER_METRE;
    let is_by_fresh = select(own.z != -own.x, is_fresh(own), own.z > 0);
    let bank = f32(is_by_fresh) * fade_out(0.15, 0.55, 0.2 * (tufts.x + crowns.x) - depth);
    let gravel = max(bank, f32(is_fresh(own))) * fade_out(7.0, 11.0, f32(job.level));
    // It gives way to the sea's sand as the river comes down to the sea.
    let bed = mix(GRAVEL * (1.0 + 0.22 * tufts.x + 0.15 * crowns.x), SAND, fade_out(0.0, 0.6, height));
    albedo = mix(albedo, bed, gravel);

    let smoothness = max(sand, snow) * (1.0 - gravel);
    let rocky = max(rock * (1.0 - snow), gravel);
    let bumps = (0.30 * canopy * (1.0 - rock) + 0.16 * rocky) * crowns.yz + (0.035 + 0.13 * rocky) * tufts.yz;
    let tilt = slope + bumps * (1.0 - 0.85 * smoothness) * f32(!is_fresh(own));
    let normal = normalize(vec3f(-tilt, 1.0));
    let texel = slot_cell(job.slot) * TEXELS_PER_SIDE + id.xy;
    textureStore(albedo_atlas, texel, vec4f(sqrt(albedo), smoothness));
    textureStore(normal_atlas, texel, vec4f(normal.xy * 0.5 + 0.5, rocky, signed_root(height)));
    textureStore(water_atlas, texel, water_texel(own, f32(1u << job.level) / STEPS_PER_METRE));
}
