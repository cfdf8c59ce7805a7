// Rivers and lakes: ripples that the current carries, the bed seen through them, and foam.

const FRESH_ABSORPTION = vec3f(0.85, 0.42, 0.44);
const RIVER_WATER = vec3f(0.012, 0.048, 0.048);
const LAKE_WATER = vec3f(0.004, 0.028, 0.046);
// The speed of the strongest current in metres a second, and the seconds for which it carries one pattern.
const FASTEST: f32 = 4.0;
const CARRY_SECONDS: f32 = 1.0;

struct Fresh {
    water: Water,
    // A fall has no shoreline: it frays into streaks. These are how far its edge is drawn in, and how wide that edge is,
    // in the units of the water atlas.
    fraying: f32,
    softness: f32,
}

// Ripples that move with the current: slope (xy) and froth (z). A carried pattern is pulled out of shape where the
// current bends, so two take turns: each fades out and starts again while the other is at its strongest.
fn carried_ripples(at: vec2f, current: vec2f, octave: f32, offbeat: f32) -> vec3f {
    let ages = fract(frame.time / CARRY_SECONDS + offbeat + vec2f(0.0, 0.5));
    let weights = sqrt(1.0 - abs(2.0 * ages - 1.0));
    let travel = current * (FASTEST * CARRY_SECONDS);
    return weights.x * pattern(PATTERN_NOISE, (at - travel * (ages.x - 0.5)) / 16.0, octave + 3.5).xyz
        + weights.y * pattern(PATTERN_NOISE, (at - travel * (ages.y - 0.5)) / 16.0 + 0.37, octave + 3.5).xyz;
}

// Fresh water, whose surface leans as `lean` does. `current` is 0 in a lake, about 0.2 long on the level and 1 long in a
// fall. `swell` is the slope that the sea's waves would have, and `octave` the logarithm of a pixel's width.
fn fresh_water(at: vec3f, ray: vec3f, bed: vec3f, depth: f32, current: vec2f, lean: vec3f, swell: vec2f, light: vec3f, octave: f32) -> Fresh {
    let speed = length(current);
    let running = saturate(7.7 * speed - 0.23);
    // The turns are taken at different times in different places, so that the river does not pulse.
    let offbeat = 0.7 * sin(0.3926991 * at.x) + 0.7 * sin(0.29452431 * at.z);
    let carried = carried_ripples(at.xz, current, octave, offbeat);
    let slope = swell * (0.22 * (1.0 - running) * saturate(0.3 + depth)) + carried.xy * (running * (0.02 + 0.25 * speed));
    let froth = 1.9 * carried.z;
    let falling = saturate(2.9 * speed - 0.72);
    let normal = normalize(mix(vec3f(0.0, 1.0, 0.0), lean, falling) - vec3f(slope.x, 0.0, slope.y));

    let distant = running * saturate(0.28 * octave + 0.28);
    let water = mix(mix(RIVER_WATER, LAKE_WATER, 1.0 - exp(-depth / 6.0)), DISTANT_WATER, distant);
    // The ripples gather the light into bright lines on a shallow bed.
    let lit_bed = bed * (1.3 + 0.33 * running * (0.5 - abs(froth)));
    let through = exp(-FRESH_ABSORPTION * depth * (1.5 + 0.5 * ray.y)) * (1.0 - distant);

    // Gentle water carries a few flecks, rapids are streaked, and a fall is white.
    let wildness = sqrt(saturate((speed - 0.19) * 1.2)) + 0.12 * running * saturate(1.0 - 5.0 * depth);
    let close = smoothstep(0.0, 0.9, 0.42 * froth + wildness - 0.38) * running;
    let foam = mix(close, 0.5 * wildness * wildness, saturate(0.33 * octave + 0.75));
    let surface = Water(mix(water, lit_bed, through) * light, normal, (0.72 + 0.12 * froth) * foam);
    return Fresh(surface, falling * 0.02 * (0.6 - froth), falling * 0.05);
}
