// What the kernels of drainage and erosion share. crates/core/src/water/drainage/ defines their results, and
// crates/gpu/src/drainage/ runs them. A plane is a buffer with one word for each cell.

@group(0) @binding(0) var<uniform> job: Pass;
@group(0) @binding(1) var<storage, read_write> progress: array<atomic<u32>>;

const NONE: u32 = 0xffffffffu;
const HIGHEST: i32 = 0x7fffffff;

// What a direction adds to a cell's number.
fn neighbour(cell: u32, direction: u32) -> u32 {
    let east = select(0, 1, ((direction + 1u) & 7u) < 3u) - select(0, 1, ((direction + 5u) & 7u) < 3u);
    let south = select(0, 1, ((direction + 7u) & 7u) < 3u) - select(0, 1, ((direction + 3u) & 7u) < 3u);
    return u32(i32(cell) + south * i32(job.width) + east);
}

fn is_border(at: vec2u) -> bool {
    return at.x == 0u || at.y == 0u || at.x + 1u == job.width || at.y + 1u == job.height;
}

// A hashed number from 0 to 63.
fn chance(at: vec2u, salt: u32) -> i32 {
    return i32(iso_hash2(i32(at.x), i32(at.y), salt) & 63u);
}

// Each kernel defines `visit`, which works on one cell and returns what to raise its signal to.
@compute @workgroup_size(64)
fn main(@builtin(global_invocation_id) id: vec3u) {
    let gate = atomicLoad(&progress[job.gate]);
    if gate == 0u || gate > job.most || id.x >= job.width {
        return;
    }
    var signal = 0u;
    for (var row = id.y * ROWS; row < min((id.y + 1u) * ROWS, job.height); row++) {
        signal = max(signal, visit(row * job.width + id.x, vec2u(id.x, row)));
    }
    if signal != 0u {
        atomicMax(&progress[job.signal], signal);
    }
}
