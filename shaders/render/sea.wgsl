// The sea, and what every water's surface shares: waves and reflections.

// What a level mirror would show at each pixel, and how much of that is land.
@group(LIGHTING) @binding(2) var reflections: texture_2d<f32>;

const DEEP_WATER = vec3f(0.003, 0.022, 0.056);
const SHOAL_WATER = vec3f(0.008, 0.085, 0.110);
const ABSORPTION = vec3f(0.50, 0.135, 0.11);
// How far up a beach the surf runs, in metres of height.
const RUN_UP: f32 = 0.2;

// A water's surface before it reflects anything.
struct Water {
    // The light that comes up through it.
    body: vec3f,
    normal: vec3f,
    foam: f32,
}

// The slope of the waves, from swells of 32 m down to those that a pixel can show.
fn waves(at: vec2f, footprint: f32) -> vec2f {
    let drift = frame.time * vec2f(1.0, 0.5);
    if !HIGH_QUALITY {
        return 0.03 * grain(at + drift, 0.03125, 1u).yz * saturate(1.2 - footprint * 0.06);
    }
    var slope = vec2f();
    for (var octave = min(i32(2.5 - 0.5 * log2(footprint * 2.0)), 3); octave >= 0; octave--) {
        let cells = 0.03125 * f32(1u << u32(2 * octave));
        let moved = at + select(drift, -drift.yx, (octave & 1) == 1);
        slope += 0.042 * grain(moved, cells, u32(octave)).yz * saturate(1.0 - 2.0 * footprint * cells);
    }
    return slope;
}

// The width of a pixel on level water.
fn water_footprint(point: vec3f) -> f32 {
    let distance = length(point);
    return distance * frame.pixel * inverseSqrt(max(-point.y / distance, 0.01));
}

// Adds what a water's surface reflects, which is the sun, the sky and the land, and then its foam.
fn finish_water(water: Water, point: vec3f, footprint: f32, sunlit: f32, light: vec3f) -> vec3f {
    // Waves too small to see still tilt the mirror, so distant water is rougher and less glancing.
    let ray = normalize(point);
    let rough = saturate(footprint * 0.25);
    let grazing = 1.0 - saturate(dot(-ray, water.normal) + 0.09 * rough);
    let squared = grazing * grazing;
    let fresnel = 0.025 + squared * squared * (0.15 + 0.75 * grazing);
    let mirrored = reflect(ray, water.normal);
    var seen = frame.skylight * (0.8 + 1.5 * squared * squared);
    var glint = sunlit;
    if HIGH_QUALITY {
        seen = sky_colour(vec3f(mirrored.x, abs(mirrored.y) + 0.08 * rough, mirrored.z));
        let sideways = dot(water.normal.xz, vec2f(-ray.z, ray.x));
        let ripple = vec2f(0.12 * sideways, 0.55 * dot(water.normal.xz, ray.xz)) * saturate(0.25 - 6.0 * ray.y);
        let land = textureSampleLevel(reflections, bilinear, picture_place(frame.view_projection * vec4f(point, 1.0)) + ripple, 0.0);
        seen = seen * (1.0 - land.a) + land.rgb;
        glint *= 1.0 - 0.8 * land.a;
    }
    let spread = mix(0.0012, 0.03, sqrt(rough));
    let sparkle = glint * (fresnel + 0.02) * 0.05 / spread * exp((dot(mirrored, frame.sun) - 1.0) / spread);
    return mix(mix(water.body, seen, fresnel) + frame.sunlight * sparkle, 0.7 * light, water.foam);
}

// The breakers near a shore: the height that the water has run up to (x), and their foam (y).
// `mottle` is the ground's, and `ripple` is the slope of the waves.
fn surf(height: f32, mottle: Mottle, ripple: vec2f, footprint: f32) -> vec2f {
    if !HIGH_QUALITY {
        return vec2f(0.0, 0.4 * fade_out(0.0, 0.5, -height));
    }
    let reach = mottle.broad.w;
    let froth = mottle.close.w;
    let lace = 0.3 * froth + 0.3 * mottle.fine.w + 0.35 - 7.0 * abs(ripple.x + ripple.y);
    // A wave comes every eight seconds. It is steep in front, and trails its foam behind.
    let phase = frame.time * 0.125 + 0.25 * reach;
    let run_up = RUN_UP * (0.5 - 0.5 * cos(6.2831855 * phase)) * (0.7 + 0.3 * reach) + 0.01 * froth;
    let age = fract(phase + 2.2 * sqrt(max(-height, 0.0)) + 0.04 * froth);
    let breaking = fade_out(0.35, 1.5, -height - 0.4 * reach) * smoothstep(0.0, 0.15, -height);
    let breaker = smoothstep(0.0, 0.04, age) * fade_out(0.0, 0.6, age) * breaking;
    let hem = fade_out(0.0, 0.07, run_up - height);
    let close = smoothstep(0.3, 0.95, max(breaker, 0.85 * hem) + 0.55 * lace * saturate(4.0 * (breaking + hem)));
    let far = 0.45 * fade_out(0.1, 1.0, -height - 0.3 * reach);
    return vec2f(run_up, mix(close, far, saturate(footprint * 0.2)));
}

// The sea over ground of the given albedo and depth. `slope` is that of its waves.
fn sea_water(ray: vec3f, bed: vec3f, depth: f32, slope: vec2f, light: vec3f) -> Water {
    let water = mix(SHOAL_WATER, DEEP_WATER, 1.0 - exp(-depth / 32.0));
    let through = exp(-ABSORPTION * depth * (1.3 - 0.3 * ray.y));
    let calmed = slope * (0.4 + 0.6 * saturate(depth));
    return Water(mix(water, 0.62 * bed, through) * light, normalize(vec3f(-calmed.x, 1.0, -calmed.y)), 0.0);
}
