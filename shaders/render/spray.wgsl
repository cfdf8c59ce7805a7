// The spray of waterfalls: puffs that rise from the foot of each stretch of fast water.

// A puff rises for this many seconds.
const PUFF_SECONDS: f32 = 4.0;

struct Spray {
    // Where it starts, and a puff's radius.
    @location(0) foot: vec4f,
    // How thick it is, and the share of the sun that reaches it.
    @location(1) terms: vec2f,
    @location(2) luck: u32,
}

struct Puff {
    @builtin(position) clip: vec4f,
    // The corner, from -1 to 1, and where the puff is in its noise.
    @location(0) uv: vec4f,
    @location(1) @interpolate(flat, either) colour: vec4f,
}

@vertex
fn spray_vertex(@builtin(vertex_index) index: u32, in: Spray) -> Puff {
    let corner = vec2f(quadrant_offset(index)) * 2.0 - 1.0;
    let rolls = grain_rolls(vec2i(bitcast<i32>(in.luck), i32(index >> 2)), 72u);
    let age = fract(frame.time / PUFF_SECONDS + (f32(index >> 2) + rolls.z) / f32(PUFFS_PER_SPRAY));
    let radius = in.foot.w * (0.6 + 0.9 * age);
    let centre = in.foot.xyz + in.foot.w * vec3f((rolls.x - 0.3) * age, 0.2 + 0.8 * age, (rolls.y - 0.5) * age);
    let ray = normalize(centre);
    let right = normalize(vec3f(-ray.z, 0.0, ray.x + 1e-4));
    // It is drawn nearer than it is, so that the ground does not cut it off in a line.
    let distance = length(centre);
    let point = (centre + (right * corner.x + cross(right, ray) * corner.y) * radius) * max(1.0 - radius / distance, 0.3);
    let light = 0.75 * (mix(frame.skylight, frame.skylight.ggg, 0.5) + frame.sunlight * mix(0.14, 1.0, in.terms.y) * past_clouds(centre) * (0.45 + 0.3 * max(dot(ray, frame.sun), 0.0)));
    let alpha = 0.7 * in.terms.x * smoothstep(0.0, 0.2, age) * (1.0 - age) * smoothstep(1.5, 4.0, distance / radius);
    let clip = select(vec4f(0.0, 0.0, -1.0, 1.0), frame.view_projection * vec4f(point, 1.0), alpha > 0.004);
    return Puff(clip, vec4f(corner, rolls.xw + 0.06 * corner - vec2f(0.0, 0.05 * age)), vec4f(for_target(tone_mapped(add_haze(light, haze_before(centre)))), alpha));
}

@fragment
fn spray_fragment(in: Puff) -> @location(0) vec4f {
    let round = saturate(1.0 - dot(in.uv.xy, in.uv.xy));
    return vec4f(in.colour.rgb, saturate(in.colour.a * round * round * (1.0 + 1.2 * pattern(PATTERN_NOISE, in.uv.zw, 0.0).z)));
}
