// What the fill kernels share: one band of a grid, in and out.

@group(0) @binding(0) var<uniform> iso_world: IsoWorld;
@group(0) @binding(1) var<uniform> band: Band;
// Each column and row with its border: the position (x) and the packed reciprocal (y).
@group(0) @binding(2) var<storage, read> columns: array<vec2i>;
@group(0) @binding(3) var<storage, read> rows: array<vec2i>;
@group(0) @binding(4) var<storage, read> samples: array<IsoSpot>;
@group(0) @binding(5) var<storage, read_write> output: array<u32>;
// The text in front of this names these, but nothing here reads them.
@group(1) @binding(0) var<storage, read> iso_water: array<i32>;
@group(1) @binding(1) var<storage, read> iso_edits: array<i32>;

fn write_word(word: u32, row: u32, value: u32) {
    output[row * band.row_words + word] = value;
    if word + 1u == band.row_words && row + 1u == band.height {
        output[band.height * band.row_words] = band.stamp;
    }
}
