// How a living island changes the look of its ground and its plants.

// Two squares with a texel for each cell. crates/render/src/life/texels.rs fills them.
@group(0) @binding(9) var life_map: texture_2d<f32>;

const CLOUD_HEIGHT: f32 = 1900.0;
// Cloud that is thicker than this rains.
const RAIN_FROM: f32 = 0.28;
const EARTH = vec3f(0.155, 0.117, 0.070);
const STRAW = vec3f(0.235, 0.19, 0.075);
const THICKET = vec3f(0.062, 0.088, 0.032);
const CHARCOAL = vec3f(0.022, 0.02, 0.02);
const FRESH_SNOW = vec3f(0.76, 0.79, 0.84);
const EMBERS = vec3f(2.6, 0.5, 0.04);

// Each part is from 0 to 1.
struct Life {
    growth: f32,
    snow: f32,
    ash: f32,
    fire: f32,
    thirst: f32,
    cloud: f32,
    spate: f32,
    frost: f32,
}

// Metres east and south of the island's centre, from a place that is measured from the eye.
fn on_island(place: vec2f) -> vec2f {
    return place + frame.eye.xz + vec2f(frame.origin) / STEPS_PER_METRE;
}

fn life_in_cells(metres: vec2f) -> Life {
    let texel = clamp(metres / frame.life_cell + 0.5 * LIFE_SIDE, vec2f(0.5), vec2f(LIFE_SIDE - 0.5));
    let uv = texel / vec2f(LIFE_SIDE, 2.0 * LIFE_SIDE);
    let land = textureSampleLevel(life_map, bilinear, uv, 0.0);
    let air = textureSampleLevel(life_map, bilinear, uv + vec2f(0.0, 0.5), 0.0);
    return Life(land.x * land.x, land.y, land.z, land.w, air.x, air.y, air.z, air.w);
}

// The same, with the cells bent so that their squares do not show.
fn life_at(place: vec2f) -> Life {
    let metres = on_island(place);
    return life_in_cells(metres + 13.0 * grain(metres, 0.015625, 51u).yz + 4.5 * grain(metres, 0.0625, 52u).yz);
}

// The share of the world's own canopy that has grown.
fn canopy_grown(life: Life) -> f32 {
    return smoothstep(0.3, 0.8, life.growth) * frame.density;
}

// The share of the sun that the clouds let through.
fn under_cloud(life: Life) -> f32 {
    return 1.0 - 0.72 * smoothstep(0.05, 0.7, life.cloud);
}

// The sky, which turns grey while the eye is under cloud.
fn overcast(sky: vec3f) -> vec3f {
    let cover = smoothstep(0.1, 0.7, life_in_cells(on_island(vec2f())).cloud) * fade_out(0.7, 1.0, frame.eye.y / CLOUD_HEIGHT);
    return mix(sky, vec3f(0.9, 0.97, 1.1) * dot(frame.skylight + 0.12 * frame.sunlight, vec3f(0.3)), 0.88 * cover);
}

// The size of a plant that starts at one growth and is full-grown at another.
fn plant_size(life: Life, start: f32, full: f32) -> f32 {
    return pow(saturate((life.growth - start) / (full - start)) + 1e-9, 0.65);
}

// Leaves through the seasons. `shed` is 1 for trees that lose them, and `own` is from 0 to 1.
fn living_leaves(green: vec3f, life: Life, shed: f32, own: f32) -> vec3f {
    let turned = green.g * mix(vec3f(1.9, 1.25, 0.2), vec3f(2.0, 0.62, 0.16), own);
    var colour = green * frame.foliage.rgb * (1.0 + frame.seasons.x * shed * vec3f(0.15, 0.2, 0.0));
    colour = mix(colour, turned, shed * frame.seasons.y * (0.35 + 0.55 * own));
    colour = mix(colour, green.g * vec3f(1.05, 0.8, 0.55), max(0.75 * shed * frame.seasons.z, 0.6 * life.thirst * life.thirst));
    return mix(mix(colour, CHARCOAL, life.ash), FRESH_SNOW * (0.45 * sqrt(green.g / 0.15)), 0.7 * life.snow);
}

// How much snow lies on ground whose normal has this much of up. `ragged` is noise from -1 to 1.
fn snow_lying(life: Life, up: f32, ragged: f32) -> f32 {
    return smoothstep(0.2, 0.6, life.snow * (1.0 + 0.3 * ragged)) * smoothstep(0.55, 0.75, up + 0.06 * ragged);
}

// A texel of the albedo atlas as the life has it. Sand and lasting snow, which are bright, stay as they are.
fn living_paint(paint: vec4f, life: Life, ragged: f32) -> vec4f {
    let own = paint.rgb * paint.rgb;
    let turf = fade_out(0.45, 0.54, paint.g);
    let green = smoothstep(0.02, 0.3, sqrt(life.growth) * (1.0 + 0.3 * ragged));
    // The floor of a wood is a meadow until the wood has grown, and a thicket on the way.
    let meadow = mix(own, vec3f(0.098, 0.138, 0.044), 0.85 * smoothstep(0.2, 0.9, paint.a) * (1.0 - canopy_grown(life)));
    let thicket = mix(meadow, THICKET, 0.7 * paint.a * smoothstep(0.1, 0.3, life.growth) * fade_out(0.45, 0.8, life.growth));
    let plants = mix(thicket, STRAW, max(0.7 * life.thirst, 0.3 * frame.seasons.z));
    let earth = EARTH * (0.72 + 2.4 * own.r) * (1.0 - 0.25 * life.cloud);
    let soil = mix(own, mix(earth, plants, green), turf);
    let burnt = mix(soil, CHARCOAL * (1.5 + ragged), smoothstep(0.05, 0.75, life.ash * (1.0 + 0.3 * ragged)) * (0.5 + 0.45 * turf));
    return vec4f(sqrt(max(burnt, vec3f())), paint.a * canopy_grown(life));
}

// The light that burning ground gives off.
fn glow(life: Life, metres: vec2f, footprint: f32) -> vec3f {
    let flicker = grain(metres + frame.time * vec2f(0.0, 1.0), 0.25, 53u).x + grain(metres - frame.time * vec2f(0.5, 0.0), 2.0, 54u).x;
    return EMBERS * (smoothstep(0.2, 0.9, life.fire) * mix(0.012 + 0.4 * smoothstep(0.3, 1.7, flicker), 0.45, saturate(0.04 * footprint)));
}
