// Rivers and lakes: ripples that the current carries, the bed seen through them, and foam.

const FRESH_ABSORPTION = vec3f(0.85, 0.42, 0.44);
const RIVER_WATER = vec3f(0.012, 0.058, 0.066);
const LAKE_WATER = vec3f(0.005, 0.034, 0.066);
// From far away water is paler than it really is, or a river would be lost among the trees.
const DISTANT_WATER = vec3f(0.040, 0.125, 0.200);
// The speed of the strongest current in metres a second, and the seconds for which it carries one pattern.
const FASTEST: f32 = 4.0;
const CARRY_SECONDS: f32 = 1.0;

// Ripples at one moment of being carried: froth (x) and slope (yz). Each octave fades as it shrinks towards a pixel.
fn ripples(at: vec2f, footprint: f32, salt: u32) -> vec3f {
    var sum = grain(at, 0.5, salt) * (0.7 * saturate(1.3 - footprint * 0.5));
    if FULL {
        sum += grain(at, 2.0, salt + 1u) * (0.8 * saturate(1.1 - footprint * 2.0));
        sum += grain(at, 8.0, salt + 2u) * (0.5 * saturate(1.0 - footprint * 8.0));
    }
    return sum;
}

// Ripples that move with the current. A carried pattern is pulled out of shape where the current
// bends, so two take turns: each fades out and starts again while the other is at its strongest.
fn carried_ripples(at: vec2f, current: vec2f, footprint: f32) -> vec3f {
    // The turns are taken at different times in different places, so that the river does not pulse.
    let phase = frame.time / CARRY_SECONDS + grain(at, 0.125, 12u).x;
    let ages = fract(phase + vec2f(0.0, 0.5));
    let weights = sqrt(1.0 - abs(2.0 * ages - 1.0));
    let travel = current * (FASTEST * CARRY_SECONDS);
    return weights.x * ripples(at - travel * (ages.x - 0.5), footprint, 13u)
        + weights.y * ripples(at - travel * (ages.y - 0.5), footprint, 16u);
}

// Fresh water at `point`, whose surface leans as `lean` does. `current` is 0 in a lake, about 0.2
// long on the level and 1 long in a fall. `open` is the share of the sky that it sees.
fn fresh_colour(point: vec3f, bed: vec3f, depth: f32, current: vec2f, lean: vec3f, sunlit: f32, open: f32, footprint: f32) -> vec3f {
    let ray = normalize(point);
    let at = point.xz + frame.wrapped;
    let speed = length(current);
    let running = smoothstep(0.03, 0.16, speed);
    var slope = waves(at, footprint) * (0.45 * (1.0 - running) * saturate(0.3 + depth));
    var froth = 0.0;
    if running > 0.0 {
        let carried = carried_ripples(at, current, footprint);
        slope += carried.yz * (running * (0.02 + 0.11 * speed));
        froth = carried.x;
    }
    let normal = normalize(mix(vec3f(0.0, 1.0, 0.0), lean, smoothstep(0.25, 0.6, speed)) - vec3f(slope.x, 0.0, slope.y));

    let light = frame.sunlight * (frame.sun.y * sunlit) + ambient() * open;
    let water = mix(mix(RIVER_WATER, LAKE_WATER, 1.0 - exp(-depth / 6.0)), DISTANT_WATER, running * smoothstep(0.5, 6.0, footprint));
    // The ripples gather the sun into bright lines on a shallow bed.
    let lit_bed = bed * (0.8 + 0.22 * sunlit * running * (0.5 - abs(froth)));
    let through = exp(-FRESH_ABSORPTION * depth * (1.5 + 0.5 * ray.y)) * (1.0 - running * smoothstep(0.5, 6.0, footprint));
    let colour = mirror(mix(water, lit_bed, through) * light, ray, normal, footprint, sunlit, 0.10 + 0.5 * saturate(1.0 - open));

    // Gentle water carries a few flecks, rapids are streaked, and a fall is white.
    let wildness = sqrt(saturate((speed - 0.19) * 1.2)) + 0.25 * running * fade_out(0.0, 0.2, depth);
    let close = smoothstep(0.0, 0.9, 0.5 * froth + wildness - 0.42) * running;
    let foam = mix(close, 0.45 * wildness * wildness * (1.0 - 0.6 * smoothstep(2.0, 12.0, footprint)), saturate(footprint * 0.6));
    let foam_light = frame.sunlight * (sunlit * (0.25 + 0.6 * max(dot(normal, frame.sun), 0.0))) + ambient() * open;
    return mix(colour, (0.46 + 0.09 * froth) * foam_light * vec3f(0.86, 0.98, 1.05), 0.9 * foam);
}
