struct Band {
    // The band's size without its border.
    width: u32,
    height: u32,
    border: u32,
    layer: u32,
    // An output row is `row_words` long, and a word holds 2^`values_shift` values.
    row_words: u32,
    values_shift: u32,
    // Copied after the last row by the thread that writes the last word, as proof that it ran.
    stamp: u32,
    padding: u32,
}
const FBM_ROWS: u32 = 64;
// The room for a plot's places, and the points that each needs: its own and four around it.
const PLOT_ROOM: u32 = 800;
const POINTS: u32 = 5;
// A plot's cells are marked in this many words, of 16 cells each.
const MARK_WORDS: u32 = 256;
struct PlotJob {
    // The plot's north-west cell.
    cell: vec2i,
    // Where its objects go, counted in plots.
    slot: u32,
    padding: u32,
}
struct PlotBatch {
    lattice: IsoLattice,
    @align(16) jobs: array<PlotJob, 32>,
}
struct Batch {
    width: u32,
    height: u32,
    want: u32,
    // If this is 1, each of `lines` is the x and the y of a point, and the samples are stored in their order.
    is_points: u32,
}
// A column or a row of a grid.
struct Line {
    // Its x or its y, in position steps.
    position: i32,
    // A sample is stored at its column's offset plus its row's.
    offset: u32,
}
