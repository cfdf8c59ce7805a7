// The tiles that one dispatch works on, one for each z of the grid of workgroups.

struct TileJob {
    corner: vec2i,
    // Samples are 2^level position steps apart.
    level: u32,
    slot: u32,
    parent: u32,
    quadrant: u32,
    // The sun's direction over the ground, scaled to one cell on its longer axis.
    towards_sun: u32,
    // The tangent of its elevation.
    sun_rise: f32,
}

@group(0) @binding(0) var<uniform> jobs: array<TileJob, 16>;

// A job's samples, and after them its heights with their apron.
const STAGED: u32 = SAMPLES_PER_SIDE * SAMPLES_PER_SIDE + HEIGHTS_PER_SIDE * HEIGHTS_PER_SIDE;

fn sample_index(job: u32, at: vec2u) -> u32 {
    return job * STAGED + at.y * SAMPLES_PER_SIDE + at.x;
}

fn apron_index(job: u32, at: vec2u) -> u32 {
    return job * STAGED + SAMPLES_PER_SIDE * SAMPLES_PER_SIDE + at.y * HEIGHTS_PER_SIDE + at.x;
}
