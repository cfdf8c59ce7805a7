// Float noise for materials, waves and clouds. None of it is world data.

// Falls smoothly from 1 at `low` to 0 at `high`. `smoothstep` with its edges reversed would do the
// same on most drivers, but Metal and SPIR-V leave that undefined.
fn fade_out(low: f32, high: f32, x: f32) -> f32 {
    return 1.0 - smoothstep(low, high, x);
}

fn grain_bits(cell: vec2i, salt: u32) -> u32 {
    let h = (bitcast<u32>(cell.x) * 0x9e3779b1u) ^ (bitcast<u32>(cell.y) * 0x85ebca77u) ^ (salt * 0xc2b2ae3du);
    return (h ^ (h >> 15)) * 0x2c1b3c6du;
}

fn grain_hash(cell: vec2i, salt: u32) -> f32 {
    return f32(grain_bits(cell, salt) >> 8) * (2.0 / 16777216.0) - 1.0;
}

// Four random numbers from 0 to 1.
fn grain_rolls(cell: vec2i, salt: u32) -> vec4f {
    let bits = grain_bits(cell, salt);
    return unpack4x8unorm(bits ^ (bits >> 16));
}

// Value noise from -1 to 1 (x), with its slope per cell (y and z). It repeats every `mask` + 1 cells.
fn grain_in_cell(cell: vec2i, within: vec2f, mask: i32, salt: u32) -> vec3f {
    let wrap = vec2i(mask);
    let a = grain_hash(cell & wrap, salt);
    let b = grain_hash((cell + vec2i(1, 0)) & wrap, salt);
    let c = grain_hash((cell + vec2i(0, 1)) & wrap, salt);
    let d = grain_hash((cell + 1) & wrap, salt);
    let s = within * within * (3.0 - 2.0 * within);
    let twist = a - b - c + d;
    let slope = 6.0 * within * (1.0 - within) * (vec2f(b - a, c - a) + twist * s.yx);
    return vec3f(a + (b - a) * s.x + (c - a) * s.y + twist * s.x * s.y, slope);
}

// The noise on a lattice that is turned by 27°, which hides its axes. `cells` is a power of two
// near the cells in a metre, and the result repeats every 1,024 m.
fn grain(metres: vec2f, cells: f32, salt: u32) -> vec3f {
    let at = vec2f(metres.x + 0.5 * metres.y, metres.y - 0.5 * metres.x) * cells;
    let noise = grain_in_cell(vec2i(floor(at)), fract(at), i32(512.0 * cells) - 1, salt);
    return vec3f(noise.x, noise.y - 0.5 * noise.z, noise.z + 0.5 * noise.y);
}
