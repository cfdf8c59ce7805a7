// Rivers and lakes: ripples that the current carries, the bed seen through them, and foam.

const FRESH_ABSORPTION = vec3f(0.85, 0.42, 0.44);
const RIVER_WATER = vec3f(0.012, 0.048, 0.048);
const LAKE_WATER = vec3f(0.004, 0.028, 0.046);
// From far away water is paler than it really is, or a river would be lost among the trees.
const DISTANT_WATER = vec3f(0.040, 0.125, 0.200);
// The speed of the strongest current in metres a second, and the seconds for which it carries one pattern.
const FASTEST: f32 = 4.0;
const CARRY_SECONDS: f32 = 1.0;

// Ripples at one moment of being carried: froth (x) and slope (yz). Each octave fades as it shrinks towards a pixel.
fn ripples(at: vec2f, footprint: f32, salt: u32) -> vec3f {
    var sum = vec3f();
    for (var octave = min(i32(1.0 - 0.5 * log2(footprint)), select(0, 2, HIGH_QUALITY)); octave >= 0; octave--) {
        let cells = 0.5 * f32(1u << u32(2 * octave));
        sum += grain(at, cells, salt + u32(octave)) * (0.7 * saturate(1.2 - footprint * cells));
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

// Fresh water, whose surface leans as `lean` does. `current` is 0 in a lake, about 0.2 long on the
// level and 1 long in a fall. `swell` is the slope that the sea's waves would have.
fn fresh_water(point: vec3f, bed: vec3f, depth: f32, current: vec2f, lean: vec3f, swell: vec2f, light: vec3f, footprint: f32) -> Water {
    let speed = length(current);
    let running = smoothstep(0.03, 0.16, speed);
    var slope = swell * (0.22 * (1.0 - running) * saturate(0.3 + depth));
    var froth = 0.0;
    if running > 0.0 {
        let carried = carried_ripples(point.xz + frame.wrapped, current, footprint);
        slope += carried.yz * (running * (0.008 + 0.11 * speed));
        froth = carried.x;
    }
    let normal = normalize(mix(vec3f(0.0, 1.0, 0.0), lean, smoothstep(0.25, 0.6, speed)) - vec3f(slope.x, 0.0, slope.y));

    let distant = running * smoothstep(0.5, 6.0, footprint);
    let water = mix(mix(RIVER_WATER, LAKE_WATER, 1.0 - exp(-depth / 6.0)), DISTANT_WATER, distant);
    // The ripples gather the light into bright lines on a shallow bed.
    let lit_bed = bed * (0.8 + 0.2 * running * (0.5 - abs(froth)));
    let through = exp(-FRESH_ABSORPTION * depth * (1.5 + 0.5 * normalize(point).y)) * (1.0 - distant);

    // Gentle water carries a few flecks, rapids are streaked, and a fall is white.
    let wildness = sqrt(saturate((speed - 0.19) * 1.2)) + 0.12 * running * fade_out(0.0, 0.2, depth);
    let close = smoothstep(0.0, 0.9, 0.5 * froth + wildness - 0.42) * running;
    let foam = mix(close, 0.45 * wildness * wildness * (1.0 - 0.6 * smoothstep(2.0, 12.0, footprint)), saturate(footprint * 0.6));
    return Water(mix(water, lit_bed, through) * light, normal, (0.68 + 0.12 * froth) * foam);
}
