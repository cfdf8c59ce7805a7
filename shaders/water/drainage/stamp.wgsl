// Ends a job: the last cell signals the job's stamp, as proof that it ran.

fn visit(cell: u32, at: vec2u) -> u32 {
    return select(0u, job.salt, cell + 1u == job.width * job.height);
}
