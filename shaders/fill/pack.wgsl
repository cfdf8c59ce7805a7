// Turns a band's samples into the values of a layer that reads each sample's neighbours.

fn value_at(column: u32, row: u32) -> u32 {
    let centre = (row + 1u) * batch.width + column + 1u;
    let around = vec4i(
        samples[centre - 1u].height,
        samples[centre + 1u].height,
        samples[centre - batch.width].height,
        samples[centre + batch.width].height,
    );
    let reciprocal = bitcast<vec2i>(vec2u(lines[column + 1u].extra, row_line(row + 1u).extra));
    return iso_spot_value(batch.layer, samples[centre], around, reciprocal);
}

// One thread writes one word, which holds one colour or four bytes.
@compute @workgroup_size(64, 2)
fn pack_values(@builtin(global_invocation_id) id: vec3u) {
    let count = select(4u, 1u, batch.value_bytes == 4u);
    if id.x * count >= band_size().x || id.y >= band_size().y {
        return;
    }
    var word = 0u;
    for (var slot = 0u; slot < min(count, band_size().x - id.x * count); slot++) {
        word |= value_at(id.x * count + slot, id.y) << ((slot * 8u) & 31u);
    }
    write_word(id.x, id.y, word);
}
