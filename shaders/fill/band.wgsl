// What the kernels share that write a band of a layer a word at a time.

@group(0) @binding(0) var<uniform> iso_world: IsoWorld;
@group(0) @binding(1) var<uniform> batch: Batch;
// The whole grid's columns and then its rows, with its border.
@group(0) @binding(2) var<storage, read> lines: array<Line>;
@group(0) @binding(3) var<storage, read> samples: array<IsoSpot>;
@group(0) @binding(4) var<storage, read_write> output: array<u32>;
// The text in front of this names these, but nothing here reads them.
@group(1) @binding(0) var<storage, read> iso_water: array<i32>;
@group(1) @binding(1) var<storage, read> iso_edits: array<i32>;

// The band's size without its border.
fn band_size() -> vec2u {
    return vec2u(batch.width, batch.height) - 2u * batch.border;
}

fn row_line(row: u32) -> Line {
    return lines[batch.width + batch.first_row + row];
}

fn write_word(word: u32, row: u32, value: u32) {
    output[row * batch.row_words + word] = value;
    if 4u * word + 4u >= band_size().x * batch.value_bytes && row + 1u == band_size().y {
        output[band_size().y * batch.row_words] = batch.stamp;
    }
}
