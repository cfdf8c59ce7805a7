// The tiles that one dispatch works on, one for each z of the grid of workgroups.

@group(0) @binding(0) var<uniform> jobs: array<TileJob, JOBS>;

fn sample_index(job: u32, at: vec2u) -> u32 {
    return job * STAGED_SAMPLES + at.y * SAMPLES_PER_SIDE + at.x;
}

fn apron_index(job: u32, at: vec2u) -> u32 {
    return job * STAGED_SAMPLES + SAMPLES_PER_SIDE * SAMPLES_PER_SIDE + at.y * HEIGHTS_PER_SIDE + at.x;
}

// The sRGB colour of barriers, and its share at a sample: 0 unless the job shows them and a walker cannot stand there.
// `rise` has the height steps to the samples east and south of it.
fn barrier_tint(job: TileJob, height: i32, depth: i32, rise: vec2i) -> vec4f {
    let is_steep = length(vec2f(rise)) > f32(32u << job.level);
    let is_barrier = job.wading > 0 && (is_steep || depth > job.wading) && (height + depth > 0 || depth < 4 * job.wading);
    return vec4f(unpack4x8unorm(BARRIER_RGB).zyx, 0.5 * f32(is_barrier));
}
