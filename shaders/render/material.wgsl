// Turns staged samples into a landscape tile: heights, normals, the colour of the ground, and its water.
// The colours are painted from the world's exact cover.

@group(0) @binding(1) var<storage, read> staged: array<IsoSpot>;
@group(0) @binding(2) var height_atlas: texture_storage_2d<r32sint, write>;
// The square root of the albedo of all but the usual rock, and the forest's density.
@group(0) @binding(3) var albedo_atlas: texture_storage_2d<rgba8unorm, write>;
// The normal east and south, the share of rock, and the height near the shore.
@group(0) @binding(4) var normal_atlas: texture_storage_2d<rgba8unorm, write>;
// Fresh water: its depth, its current east and south, and the share of the texel that a narrow river's line covers.
@group(0) @binding(5) var water_atlas: texture_storage_2d<rgba8unorm, write>;
// Four bytes for each vertex: the share of turf, how high distant woods lift it, moisture and temperature.
@group(0) @binding(6) var<storage, read_write> growths: array<u32>;

const SAND = vec3f(0.41, 0.335, 0.225);
const DESERT = vec3f(0.42, 0.28, 0.14);
const SILT = vec3f(0.13, 0.11, 0.075);
const DRY_GRASS = vec3f(0.205, 0.178, 0.075);
const GRASS = vec3f(0.098, 0.134, 0.044);
const LUSH_GRASS = vec3f(0.064, 0.112, 0.038);
const TUNDRA = vec3f(0.135, 0.125, 0.056);
const LEAF_LITTER = vec3f(0.125, 0.092, 0.048);
const MOSS = vec3f(0.075, 0.112, 0.034);
const TRACK = vec3f(0.20, 0.145, 0.088);
const SNOW = vec3f(0.74, 0.77, 0.82);
// Distant woods lift the ground fully from this many metres above water. Lower down they would pull the shore up into teeth.
const FULL_LIFT_FROM: f32 = 7.0;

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

fn is_fresh(spot: IsoSpot) -> bool {
    return spot.depth > 0 && spot.height + spot.depth > 0;
}

// The height of the surface that is drawn: the ground's, or that of a river or a lake over it.
fn top(spot: IsoSpot) -> i32 {
    return spot.height + select(0, spot.depth, is_fresh(spot));
}

// A texel of the water atlas, for texels that are `spacing` metres apart.
fn water_texel(spot: IsoSpot, spacing: f32) -> vec4f {
    let biome = i32(spot.surface >> 8) & 255;
    let current = unpack4x8snorm(bitcast<u32>(spot.course)).zw;
    let from_centre = (f32(spot.course & 255) + 0.5) / (4.0 * spacing);
    let half_width = f32((spot.course >> 8) & 255) / (8.0 * spacing);
    let is_by_river = (spot.course & 255) < 255;
    // Texels would catch a river that is narrower than they are only here and there, so it is drawn as a line.
    let is_missed = half_width < 0.75 && biome == ISO_RIVER;
    let is_running = is_by_river && any(current != vec2f()) && spot.height + max(spot.depth, 0) > 0;
    let line = saturate(0.5 + max(half_width, 0.55) - from_centre) * saturate(half_width * 7.0) * fade_out(0.75, 1.3, half_width);
    // The sea counts beside a river, so that its water meets the river's with no gap.
    let is_left_out = is_missed || (spot.depth > 0 && !is_fresh(spot) && !is_by_river);
    let depth = f32(spot.depth) / HEIGHT_STEPS_PER_METRE;
    // In a lake the current reaches no farther than the river's own channel.
    let reach = select(1.0, fade_out(1.0, 2.0, from_centre / max(half_width, 0.01)), biome == ISO_LAKE);
    return vec4f(signed_root(select(depth, -depth, is_left_out)), (current * reach * 127.0 + 128.0) / 255.0, line * f32(is_running));
}

// The albedo that a recipe gives to a material, by its place in the `paint` layer, or else the usual one.
fn own_albedo(spot: IsoSpot, material: u32, usual: vec3f, shade: f32) -> vec3f {
    let bytes = (vec3i(spot.colours[0], spot.colours[1], spot.colours[2]) >> vec3u(8u * material)) & vec3i(255);
    return select(usual, from_srgb(vec3f(bytes) / 255.0) * shade, bytes.x != 0);
}

// `mottle` is noise from about -1 to 1.
fn turf_colour(moisture: f32, warmth: f32, forest: f32, mottle: vec2f) -> vec3f {
    let damp = moisture - 0.3 * max(warmth - 0.6, 0.0) + 0.055 * mottle.x + 0.03 * mottle.y;
    let meadow = mix(mix(DRY_GRASS, GRASS, smoothstep(0.25, 0.52, damp)), LUSH_GRASS, smoothstep(0.50, 0.78, damp));
    let open = mix(TUNDRA, meadow, smoothstep(0.14, 0.40, warmth + 0.03 * mottle.x));
    let floor = mix(LEAF_LITTER, MOSS, smoothstep(-0.6, 0.5, mottle.y + 0.5 * mottle.x));
    return mix(open, floor, 0.85 * smoothstep(0.3, 0.95, forest)) * (1.0 + 0.10 * mottle.x + 0.10 * mottle.y);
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

    // A 3 by 3 filter steadies the slope, and keeps the sea's climate out of the shore's.
    let own = staged[sample_index(id.z, id.xy + 1u)];
    var slope = vec2f();
    var climate = vec3f();
    for (var index = 0u; index < 9u; index++) {
        let offset = vec2u(index % 3u, index / 3u);
        let sample = staged[sample_index(id.z, id.xy + offset)];
        let away = vec2f(offset) - 1.0;
        let weight = (2.0 - abs(away.x)) * (2.0 - abs(away.y)) * f32(sample.height >= 0) * select(1.0, 0.02, sample.depth > 0);
        slope += away * (select(0.05, 0.4, away.x * away.y == 0.0) * f32(top(sample) - top(own)));
        climate += weight * vec3f(unpack4x8unorm(sample.surface).xz, 1.0);
    }
    slope *= STEPS_PER_METRE / (HEIGHT_STEPS_PER_METRE * f32(1u << job.level));
    let moisture = (climate.x + 0.005) / (climate.z + 0.01);
    let warmth = (climate.y + 0.005) / (climate.z + 0.01);
    let height = f32(top(own)) / HEIGHT_STEPS_PER_METRE;
    let steep = length(slope);

    // Mottling at 64 m and 16 m, hummocks at 8 m and 4 m, and tufts at 2 m and 1 m.
    let at = job.corner + vec2i(id.xy << vec2u(job.level));
    let broad = fixed_grain(at, 13u) * resolved(13u, job.level) + fixed_grain(at, 11u) * (0.7 * resolved(11u, job.level));
    let hummocks = fixed_grain(at, 10u) * resolved(10u, job.level) + fixed_grain(at, 9u) * (0.7 * resolved(9u, job.level));
    let tufts = fixed_grain(at, 8u) * resolved(8u, job.level) + fixed_grain(at, 7u) * (0.8 * resolved(7u, job.level));
    let ragged = 0.5 * broad.x + 0.35 * hummocks.x + 0.25 * tufts.x;

    // The weights say how much of each there is, and the tile's own slope says where: within a
    // blend, rock takes the steps and leaves the ledges to turf and snow.
    let cover = unpack4x8unorm(own.cover);
    let stony = (cover.x + 0.004) / (1.004 - cover.z);
    var rock = saturate(stony + (steep - 0.9 + 0.15 * ragged) * 1.5 * stony * (1.0 - stony + 1.1 * smoothstep(0.1, 0.25, warmth) * f32(own.depth < -4096)));
    var snow = smoothstep(0.3, 0.6, cover.z * (1.0 + 0.3 * ragged + 1.3 * clamp(0.75 - steep, -1.0, 0.25)));
    // A recipe that paints a place all rock or all snow means it, on any slope.
    if own.colours[0] != 0 {
        rock = saturate(stony + (1.5 * ragged + clamp(steep - 0.7, -0.4, 1.0)) * stony * (1.0 - stony));
        snow = max(snow, smoothstep(0.8, 1.0, cover.z));
    }
    let sandy = cover.y / max(1.0 - cover.x - cover.z, 0.004);
    let sand = smoothstep(0.2, 0.8, sandy + 1.2 * ragged * sandy * (1.0 - sandy));
    let forest = cover.w * fade_out(0.8, 1.25, steep);

    // Sand is redder in a desert, and is silt beside fresh water. On dry ground the depth is minus
    // the height, unless fresh water is nearer than the sea.
    let is_by_fresh = select(own.depth != -own.height, is_fresh(own), own.depth > 0);
    let silt = f32(is_by_fresh) * smoothstep(0.0, 0.6, height) * fade_out(0.8, 2.0, f32(-own.depth) / HEIGHT_STEPS_PER_METRE);
    let sand_colour = own_albedo(own, 2u, mix(mix(SAND, DESERT, smoothstep(3.0, 12.0, height)), SILT, silt), 1.0) * (1.0 + 0.05 * ragged);
    let mottle = vec2f(broad.x, 0.7 * hummocks.x + 0.6 * tufts.x);
    let turf = own_albedo(own, 0u, turf_colour(moisture, warmth, forest, mottle), 1.0 + 0.14 * (mottle.x + mottle.y));
    // What the surf has just left is wet, and so is the last hand's breadth above fresh water.
    let dry = smoothstep(0.1, 0.4, min(0.75 * height, 0.15 - f32(own.depth) / HEIGHT_STEPS_PER_METRE));
    let soil = mix(turf, sand_colour, sand);
    // A recipe's rock has no other place for its colour.
    let bare = mix(soil, own_albedo(own, 1u, soil, 1.0), smoothstep(0.3, 0.6, rock));
    // A road is packed earth. Its two ruts are darker, and a little grass grows on its crown.
    let worn = unpack4x8unorm(bitcast<u32>(own.flow)).yz;
    let road = smoothstep(0.3, 0.8, worn.x + 0.25 * tufts.x * worn.x * (1.0 - worn.x));
    let across = sqrt(worn.y) + 0.05 * hummocks.y;
    let ruts = fade_out(0.05, 0.2, abs(across - 0.42)) * resolved(8u, job.level);
    let crown = fade_out(0.0, 0.2, across) * saturate(0.35 + 0.5 * tufts.y) * resolved(8u, job.level) * f32(own.depth < 0);
    let track = mix(TRACK * (1.0 + 0.12 * ragged - 0.28 * ruts), turf, crown);
    let rise = vec2i(staged[sample_index(id.z, id.xy + vec2u(2u, 1u))].height, staged[sample_index(id.z, id.xy + vec2u(1u, 2u))].height) - own.height;
    let tint = barrier_tint(job, own.height, own.depth, rise);
    let natural = mix(mix(bare, own_albedo(own, 3u, SNOW, 1.6), snow), track, road) * mix(0.6, 1.0, dry);
    let albedo = mix(natural, from_srgb(tint.rgb), 1.5 * tint.a);
    rock *= (1.0 - road) * (1.0 - 2.0 * tint.a);

    let bumps = (0.05 * hummocks.yz + 0.035 * tufts.yz) * (1.0 - 0.7 * max(sand, snow)) * f32(!is_fresh(own));
    let normal = normalize(vec3f(-slope - bumps, 1.0));
    let texel = slot_cell(job.slot) * TEXELS_PER_SIDE + id.xy;
    let spacing = f32(1u << job.level) / STEPS_PER_METRE;
    let river = water_texel(own, spacing);
    textureStore(albedo_atlas, texel, vec4f(sqrt(mix(albedo, brook_colour(river, log2(0.5 * spacing)), river.w)), forest * (1.0 - river.w)));
    textureStore(normal_atlas, texel, vec4f(normal.xy * 0.5 + 0.5, rock * (1.0 - snow) * (1.0 - river.w), signed_root(height)));
    textureStore(water_atlas, texel, river);
    if all((id.xy & vec2u(1)) == vec2u()) {
        // The lift comes from the exact sample alone, so neighbouring tiles agree on it.
        let lift = cover.w * saturate(f32(-own.depth) / (HEIGHT_STEPS_PER_METRE * FULL_LIFT_FROM));
        let growth = vec4f((1.0 - sand) * (1.0 - snow) * f32(own.depth < 0), lift, moisture, warmth);
        growths[vertex_index(job.slot, id.xy >> vec2u(1))] = pack4x8unorm(growth);
    }
}
