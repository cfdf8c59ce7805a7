// Turns a band's samples into a layer's packed values.

fn value_at(column: u32, row: u32) -> u32 {
    let stride = band.width + 2u * band.border;
    let centre = (row + band.border) * stride + column + band.border;
    let around = vec4i(
        samples[centre - band.border].height,
        samples[centre + band.border].height,
        samples[centre - band.border * stride].height,
        samples[centre + band.border * stride].height,
    );
    let reciprocal = vec2i(columns[column + band.border].y, rows[row + band.border].y);
    return iso_spot_value(band.layer, samples[centre], around, reciprocal);
}

// One thread writes one word.
@compute @workgroup_size(64, 2)
fn pack_values(@builtin(global_invocation_id) id: vec3u) {
    if id.x >= band.row_words || id.y >= band.height {
        return;
    }
    var word = 0u;
    for (var slot = 0u; slot < (1u << (band.values_shift & 31u)); slot++) {
        let column = min((id.x << (band.values_shift & 31u)) + slot, band.width - 1u);
        word |= value_at(column, id.y) << (((slot * 32u) >> (band.values_shift & 31u)) & 31u);
    }
    write_word(id.x, id.y, word);
}

// The `samples` layer is the first two words of each spot.
@compute @workgroup_size(64, 2)
fn copy_samples(@builtin(global_invocation_id) id: vec3u) {
    if id.x >= band.row_words || id.y >= band.height {
        return;
    }
    let source = samples[id.y * band.width + (id.x >> 1)];
    write_word(id.x, id.y, select(source.surface, bitcast<u32>(source.height), (id.x & 1u) == 0u));
}
