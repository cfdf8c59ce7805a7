// Generated from Rust by scripts/generate. Do not edit.

// isoterra_gpu::bands
const FBM_ROWS: u32 = 64;

// isoterra_gpu::scatter
const PLOT_ROOM: u32 = 800;
const POINTS: u32 = 5;
const MARK_WORDS: u32 = 256;
const IS_OWN: u32 = 1;
const IS_LISTED: u32 = 2;

// isoterra_gpu::sampling
const SHAPE_GRIDS: u32 = 0;
const SHAPE_POINTS: u32 = 1;
const SHAPE_BAND: u32 = 2;

// isoterra_gpu::sampling::Batch
struct Batch {
    width: u32,
    height: u32,
    shape: u32,
    is_bare: u32,
    first_row: u32,
    border: u32,
    layer: u32,
    value_bytes: u32,
    row_words: u32,
    stamp: u32,
    value: u32,
    padding: u32,
}

// isoterra_gpu::sampling::Line
struct Line {
    position: i32,
    extra: u32,
}

// isoterra_gpu::scatter::PlotJob
struct PlotJob {
    cell: vec2i,
    slot: u32,
    flags: u32,
}

// isoterra_gpu::scatter::PlotBatch
struct PlotBatch {
    lattice: IsoLattice,
    @align(16) jobs: array<PlotJob, 32>,
}
