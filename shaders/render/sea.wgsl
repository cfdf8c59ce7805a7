// The sea, and what every water's surface shares: waves and reflections.

// What a level mirror would show at each pixel, and how much of that is land.
@group(LIGHTING) @binding(2) var reflections: texture_2d<f32>;

// Still water is dark with peat.
const DEEP_WATER = select(vec3f(0.003, 0.022, 0.056), vec3f(0.006, 0.018, 0.026), CALM);
const SHOAL_WATER = select(vec3f(0.008, 0.085, 0.110), vec3f(0.012, 0.034, 0.04), CALM);
const ABSORPTION = select(vec3f(0.50, 0.135, 0.11), vec3f(1.6, 1.5, 2.2), CALM);
// How far up a beach the surf runs, in metres of height.
const RUN_UP: f32 = 0.2;

// A water's surface before it reflects anything.
struct Water {
    // The light that comes up through it.
    body: vec3f,
    normal: vec3f,
    foam: f32,
}

struct Swell {
    slope: vec2f,
    // Noise from -1 to 1, with cells of about 32 m, 2 m and 20 cm.
    heights: vec3f,
}

// Waves from 32 m down to those that a pixel can show.
fn waves(at: vec2f, footprint: f32) -> Swell {
    let drift = frame.time * vec2f(1.0, 0.5);
    let level = log2(footprint);
    let long = pattern(PATTERN_NOISE, (at + drift) / 512.0, level - 0.5);
    let middling = pattern(PATTERN_NOISE, (at - drift.yx) / 64.0, level + 2.5);
    let short = pattern(PATTERN_NOISE, (at + 0.25 * drift) / 8.0, level + 5.5);
    return Swell(select(0.075, 0.025, CALM) * unturned(long.xy + middling.xy + short.xy), vec3f(long.w, middling.z, short.z));
}

// The width of a pixel on level water.
fn water_footprint(point: vec3f) -> f32 {
    let distance = length(point);
    return distance * frame.pixel * inverseSqrt(max(-point.y / distance, 0.01));
}

// A colour of the clear sky, as the weather leaves it.
fn in_weather(sky: vec3f) -> vec3f {
    if LIVING {
        return overcast(sky);
    }
    return sky;
}

// What level water shows of the sky at the lowest quality, which takes that to be even.
fn plain_reflection(fresnel: f32) -> vec3f {
    return in_weather(frame.skylight * (0.8 + 1.7 * fresnel));
}

// Adds what a water's surface reflects, which is the sun, the sky and the land, and then its foam.
fn finish_water(water: Water, ray: vec3f, pixel: vec2f, footprint: f32, sunlit: f32, light: vec3f) -> vec3f {
    // Waves too small to see still tilt the mirror, so distant water is rougher and less glancing.
    let rough = saturate(footprint * 0.25);
    let fresnel = fresnel_at(dot(-ray, water.normal) + 0.09 * rough);
    let mirrored = reflect(ray, water.normal);
    let sideways = dot(water.normal.xz, vec2f(-ray.z, ray.x));
    let ripple = vec2f(0.12 * sideways, 0.55 * dot(water.normal.xz, ray.xz)) * saturate(0.25 - 6.0 * ray.y);
    let land = textureSampleLevel(reflections, bilinear, pixel * frame.pixel_size + ripple, 0.0);
    let seen = in_weather(sky_colour(vec3f(mirrored.x, abs(mirrored.y) + 0.08 * rough, mirrored.z))) * (1.0 - land.a) + land.rgb;
    let glint = sunlit * (1.0 - 0.8 * land.a);
    let spread = mix(0.0012, 0.03, sqrt(rough));
    let sparkle = glint * (fresnel + 0.02) * 0.05 / spread * exp((dot(mirrored, frame.sun) - 1.0) / spread);
    return mix(mix(water.body, seen, fresnel) + frame.sunlight * sparkle, 0.7 * mix(light, light.ggg, 0.6), water.foam);
}

// The breakers near a shore: the height that the water has run up to (x), and their foam (y).
fn surf(height: f32, swell: Swell, footprint: f32) -> vec2f {
    if CALM {
        return vec2f(0.01, 0.0);
    }
    let reach = 1.3 * swell.heights.x;
    let froth = 1.6 * swell.heights.y;
    let lace = 0.3 * froth + 0.6 * swell.heights.z + 0.35 - 7.0 * abs(swell.slope.x + swell.slope.y);
    // A wave comes every eight seconds. It is steep in front, and trails its foam behind.
    let phase = frame.time * 0.125 + 0.25 * reach;
    let run_up = RUN_UP * (0.5 - 0.5 * cos(6.2831855 * phase)) * (0.7 + 0.3 * reach) + 0.01 * froth;
    let age = fract(phase + 2.2 * sqrt(max(-height, 0.0)) + 0.04 * froth);
    let breaking = saturate(1.3 + 0.87 * height + 0.35 * reach) * saturate(-6.7 * height);
    let breaker = saturate(25.0 * age) * saturate(1.05 - 1.9 * age) * breaking;
    let hem = saturate(1.0 - 14.0 * (run_up - height));
    let close = smoothstep(0.3, 0.95, max(breaker, 0.85 * hem) + 0.55 * lace * saturate(4.0 * (breaking + hem)));
    let far = 0.45 * saturate(1.1 + 1.1 * height + 0.33 * reach);
    return vec2f(run_up, mix(close, far, saturate(footprint * 0.2)));
}

// The sea over wet ground of the given albedo and depth. `slope` is that of its waves.
fn sea_water(ray: vec3f, bed: vec3f, depth: f32, slope: vec2f, light: vec3f) -> Water {
    let water = mix(SHOAL_WATER, DEEP_WATER, 1.0 - exp(-depth / 32.0));
    let through = exp(-ABSORPTION * depth * (1.3 - 0.3 * ray.y));
    let calmed = slope * (0.4 + 0.6 * saturate(depth));
    return Water(mix(water, bed, through) * light, normalize(vec3f(-calmed.x, 1.0, -calmed.y)), 0.0);
}
