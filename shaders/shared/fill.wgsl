// Generated from Rust by scripts/generate. Do not edit.

// isoterra_gpu::kernels
const FBM_ROWS: u32 = 64;

// isoterra_gpu::scatter
const PLOT_ROOM: u32 = 800;
const POINTS: u32 = 5;
const MARK_WORDS: u32 = 256;

// isoterra_gpu::kernels::Band
struct Band {
    width: u32,
    height: u32,
    border: u32,
    layer: u32,
    row_words: u32,
    values_shift: u32,
    stamp: u32,
    padding: u32,
}

// isoterra_gpu::sampling::Batch
struct Batch {
    width: u32,
    height: u32,
    want: u32,
    is_points: u32,
}

// isoterra_gpu::sampling::Line
struct Line {
    position: i32,
    offset: u32,
}

// isoterra_gpu::scatter::PlotJob
struct PlotJob {
    cell: vec2i,
    slot: u32,
}

// isoterra_gpu::scatter::PlotBatch
struct PlotBatch {
    lattice: IsoLattice,
    @align(16) jobs: array<PlotJob, 32>,
}
