// The frame's constants, the sky, the haze and the sea. Lengths are metres at the default extent,
// measured from the eye, with x east, y up and z south. The host puts in front of this `FULL`,
// which is false at the lowest quality.

struct Frame {
    view_projection: mat4x4f,
    inverse: mat4x4f,
    // The eye's offset from the patches' integer origin, and its height.
    eye: vec3f,
    // The part of the distance for choosing detail that is the same for every vertex.
    clearance: f32,
    sun: vec3f,
    time: f32,
    sunlight: vec3f,
    // The angle that a pixel covers.
    pixel: f32,
    zenith: vec3f,
    // 1 over the distance at which the haze must be complete.
    reach: f32,
    horizon: vec3f,
    debug: u32,
    // The eye's position modulo 1,024 m, for noise.
    wrapped: vec2f,
    // The mesh takes every `stride`-th vertex of a tile.
    stride: u32,
    // Whether the target leaves the sRGB encoding to us.
    encode: u32,
}

@group(0) @binding(0) var<uniform> frame: Frame;

const DEBUG_LEVELS: u32 = 1;
const DEBUG_BACKGROUND: u32 = 2;
const HAZE_PER_METRE: f32 = 1.0 / 42000.0;
const HAZE_HEIGHT: f32 = 2200.0;
const DEEP_WATER = vec3f(0.004, 0.028, 0.075);
const SHOAL_WATER = vec3f(0.010, 0.100, 0.135);
const MIRRORED_LAND = vec3f(0.09, 0.13, 0.08);
const ABSORPTION = vec3f(0.50, 0.135, 0.10);

fn haze_colour(ray: vec3f) -> vec3f {
    let facing = max(dot(ray, frame.sun), 0.0);
    let squared = facing * facing;
    return frame.horizon + frame.sunlight * (0.035 * squared + 0.10 * squared * squared * squared * squared);
}

fn sky_colour(ray: vec3f) -> vec3f {
    let low = 1.0 - saturate(ray.y);
    let squared = low * low;
    let haze = haze_colour(ray);
    return mix(frame.zenith + 0.45 * (haze - frame.horizon), haze, 0.3 * squared + 0.7 * squared * squared * squared * squared);
}

// How much of a point's own light is lost on the way: the air thins with height.
fn haze_amount(point: vec3f) -> f32 {
    let thin = exp(-max(frame.eye.y + vec3f(0.0, 0.5, 1.0) * point.y, vec3f()) / HAZE_HEIGHT);
    let depth = length(point) * HAZE_PER_METRE * dot(thin, vec3f(1.0, 4.0, 1.0) / 6.0);
    return 1.0 - exp(-depth) * (1.0 - smoothstep(0.55, 1.0, length(point.xz) * frame.reach));
}

// Thin haze is blue, and thick haze has the colour of the horizon.
fn add_haze(colour: vec3f, ray: vec3f, amount: f32) -> vec3f {
    let thick = mix(vec3f(0.55, 0.76, 1.0), vec3f(1.0), amount);
    return mix(colour, haze_colour(ray), amount * thick);
}

fn ambient() -> vec3f {
    return 0.65 * frame.zenith + 0.42 * frame.horizon;
}

// Tone-maps, encodes and dithers.
fn present(colour: vec3f, pixel: vec2f) -> vec4f {
    let x = 0.72 * colour;
    let mapped = saturate(x * (2.51 * x + 0.03) / (x * (2.43 * x + 0.59) + 0.14));
    let dither = fract(dot(pixel, vec2f(0.7548777, 0.5698403))) - 0.5;
    let root = sqrt(mapped);
    // Within half a percent of the sRGB curve above the deepest shadows.
    let encoded = 0.585 * root + 0.783 * sqrt(root) - 0.368 * sqrt(sqrt(root));
    let shown = max(select(encoded, 12.92 * mapped, mapped < vec3f(0.0031)) + dither / 255.0, vec3f());
    return vec4f(select(shown * (shown * (shown * 0.305 + 0.682) + 0.013), shown, frame.encode == 1u), 1.0);
}

// The slope of the waves. Each octave fades as it shrinks towards a pixel.
fn waves(at: vec2f, footprint: f32) -> vec2f {
    let drift = frame.time * vec2f(1.0, 0.5);
    var slope = 0.030 * grain(at + drift, 0.03125, 1u).yz * saturate(1.2 - footprint * 0.06);
    if FULL {
        slope += 0.045 * grain(at - 2.0 * drift.yx, 0.125, 2u).yz * saturate(1.0 - footprint * 0.25);
        slope += 0.050 * grain(at + drift, 0.5, 3u).yz * saturate(1.0 - footprint);
        slope += 0.040 * grain(at - 0.5 * drift, 2.0, 4u).yz * saturate(1.0 - footprint * 4.0);
    }
    return slope;
}

// Adds what a water's surface reflects: the sun, the sky, and land up to a `skyline`, which is the sine of its angle.
fn mirror(colour: vec3f, ray: vec3f, normal: vec3f, footprint: f32, sunlit: f32, skyline: f32) -> vec3f {
    // Waves too small to see still tilt the mirror, so distant water is rougher and less glancing.
    let rough = saturate(footprint * 0.25);
    let grazing = 1.0 - saturate(dot(-ray, normal) + 0.09 * rough);
    let fresnel = 0.02 + 0.90 * grazing * grazing * grazing * grazing * grazing;
    let mirrored = reflect(ray, normal);
    let rise = abs(mirrored.y) + 0.08 * rough;
    let hills = 0.85 * fade_out(0.4 * skyline, skyline + 1e-4, rise) * f32(skyline > 0.0);
    let seen = mix(sky_colour(vec3f(mirrored.x, rise, mirrored.z)), MIRRORED_LAND * (ambient() + 0.3 * frame.sunlight), hills);
    let spread = mix(0.0012, 0.03, sqrt(rough));
    let miss = 1.0 - dot(mirrored, frame.sun);
    return mix(colour, seen, fresnel) + frame.sunlight * (sunlit * (fresnel + 0.02) * 0.05 / spread * exp(-miss / spread));
}

// The sea's surface at `point`, over ground of the given albedo and depth.
fn sea_colour(point: vec3f, bed: vec3f, depth: f32, sunlit: f32) -> vec3f {
    let distance = length(point);
    let ray = point / distance;
    let footprint = distance * frame.pixel * inverseSqrt(max(-ray.y, 0.01));
    let at = point.xz + frame.wrapped;
    let slope = waves(at, footprint) * (0.4 + 0.6 * saturate(depth));
    let normal = normalize(vec3f(-slope.x, 1.0, -slope.y));

    let light = frame.sunlight * (frame.sun.y * sunlit) + ambient();
    let water = mix(SHOAL_WATER, DEEP_WATER, 1.0 - exp(-depth / 32.0));
    let through = exp(-ABSORPTION * depth * (1.3 - 0.6 * ray.y * 0.5));
    var colour = mix(water, 0.72 * bed, through) * light;

    colour = mirror(colour, ray, normal, footprint, sunlit, 0.0);

    // Lines of foam run in over the last metre of depth.
    var foam = 0.5 * fade_out(0.0, 0.5, depth);
    if FULL {
        let froth = grain(at, 0.25, 5u).x * saturate(1.0 - footprint * 0.4) + 0.6 * grain(at, 2.0, 6u).x * saturate(1.0 - footprint * 3.0);
        let swell = sin(depth * 17.0 + frame.time * 1.5707964 + 30.0 * slope.x + froth);
        let near = fade_out(0.0, 0.75, depth);
        let lines = smoothstep(0.9, 1.5, 0.6 * swell + near * 0.85 + 0.35 * froth) * near + fade_out(0.0, 0.035, depth + 0.015 * froth);
        foam = mix(0.7 * saturate(lines), 0.7 * foam, saturate(footprint * 0.3));
    }
    return mix(colour, 0.75 * light, foam);
}

struct Backdrop {
    @builtin(position) clip: vec4f,
    @location(0) ray: vec3f,
}

@vertex
fn backdrop_vertex(@builtin(vertex_index) index: u32) -> Backdrop {
    let corner = vec2f(vec2u(index & 1u, index >> 1)) * 4.0 - 1.0;
    let near = frame.inverse * vec4f(corner, 1.0, 1.0);
    return Backdrop(vec4f(corner, 0.0, 1.0), near.xyz / near.w);
}

fn clouds(ray: vec3f, sky: vec3f) -> vec3f {
    let at = ray.xz / (ray.y + 0.12) * vec2f(1.0, 1.6);
    let shape = grain(at, 1.0, 7u).x + 0.5 * grain(at, 2.0, 8u).x + 0.3 * grain(at, 4.0, 9u).x + 0.16 * grain(at, 8.0, 10u).x + 0.09 * grain(at, 16.0, 11u).x;
    let cover = smoothstep(0.15, 1.3, shape) * smoothstep(0.02, 0.22, ray.y);
    return mix(sky, 0.55 * haze_colour(ray) + 0.24 * frame.sunlight, 0.8 * cover);
}

// The sky, and the open sea beyond the last tile.
@fragment
fn backdrop_fragment(in: Backdrop) -> @location(0) vec4f {
    if frame.debug == DEBUG_BACKGROUND {
        return vec4f(1.0, 0.0, 1.0, 1.0);
    }
    let ray = normalize(in.ray);
    var colour: vec3f;
    if ray.y < 0.0 {
        let point = ray * min(max(frame.eye.y, 0.1) / -ray.y, 1e6);
        colour = add_haze(sea_colour(point, vec3f(), 1000.0, 1.0), ray, haze_amount(point));
    } else {
        colour = sky_colour(ray);
        if FULL {
            colour = clouds(ray, colour);
        }
        let miss = 1.0 - dot(ray, frame.sun);
        colour += frame.sunlight * (6.0 * fade_out(0.00005, 0.00009, miss) + 0.25 * exp(-miss * 900.0));
    }
    return present(colour, in.clip.xy);
}
