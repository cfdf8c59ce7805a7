// The tiles that one dispatch works on, one for each z of the grid of workgroups.

@group(0) @binding(0) var<uniform> jobs: array<TileJob, JOBS>;

fn sample_index(job: u32, at: vec2u) -> u32 {
    return job * STAGED_SAMPLES + at.y * SAMPLES_PER_SIDE + at.x;
}

fn apron_index(job: u32, at: vec2u) -> u32 {
    return job * STAGED_SAMPLES + SAMPLES_PER_SIDE * SAMPLES_PER_SIDE + at.y * HEIGHTS_PER_SIDE + at.x;
}
