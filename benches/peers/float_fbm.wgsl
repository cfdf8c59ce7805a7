// The plain f32 gradient fbm that one would otherwise write, with the same hash and lattice sizes.

@group(0) @binding(0) var<storage, read_write> heights: array<f32>;

fn corner(cell: vec2i, offset: vec2f, seed: u32) -> f32 {
    var h = (u32(cell.x) * 0x27d4eb2du) ^ ((u32(cell.y) + 0x165667b1u) * 0x85ebca6bu) ^ seed;
    h = (h ^ (h >> 15)) * 0x2c1b3c6du;
    h = (h ^ (h >> 12)) * 0x297a2d39u;
    h ^= h >> 15;
    return dot(vec2f(vec2u(h & 0xffffu, h >> 16)) * (1.0 / 32768.0) - 1.0, offset);
}

fn noise(at: vec2f, seed: u32) -> f32 {
    let cell = vec2i(floor(at));
    let t = fract(at);
    let s = t * t * t * (t * (t * 6.0 - 15.0) + 10.0);
    let north = mix(corner(cell, t, seed), corner(cell + vec2i(1, 0), t - vec2f(1.0, 0.0), seed), s.x);
    let south = mix(corner(cell + vec2i(0, 1), t - vec2f(0.0, 1.0), seed), corner(cell + 1, t - 1.0, seed), s.x);
    return mix(north, south, s.y);
}

@compute @workgroup_size(16, 8)
fn main(@builtin(global_invocation_id) id: vec3u, @builtin(num_workgroups) groups: vec3u) {
    var at = vec2f(id.xy) / 1024.0;
    var amplitude = 1.0;
    var sum = 0.0;
    for (var octave = 0u; octave < 8u; octave++) {
        sum += amplitude * noise(at, octave * 0xc2b2ae35u);
        at *= 2.0;
        amplitude *= 0.5;
    }
    heights[id.y * groups.x * 16u + id.x] = sum;
}
