// Fills a band of a terrain layer: first its samples, then the layer's packed values.

@compute @workgroup_size(16, 8)
fn generate(@builtin(global_invocation_id) id: vec3u) {
    let size = vec2u(job.width, job.height) + 2u * job.border;
    if id.x >= size.x || id.y >= size.y {
        return;
    }
    let at = vec2i(columns[id.x].x, rows[id.y].x);
    let ground = iso_ground(at);
    var surface = 0u;
    if job.needs_surface != 0u {
        surface = iso_surface(at, ground);
    }
    samples[id.y * size.x + id.x] = IsoSample(ground.height, surface);
}

fn value_at(column: u32, row: u32) -> u32 {
    let stride = job.width + 2u * job.border;
    let centre = (row + job.border) * stride + column + job.border;
    return iso_layer_value(job.layer, IsoNeighbourhood(
        samples[centre],
        samples[centre - job.border].height,
        samples[centre + job.border].height,
        samples[centre - job.border * stride].height,
        samples[centre + job.border * stride].height,
        columns[column + job.border].y,
        rows[row + job.border].y,
    ));
}

// One thread writes one word.
@compute @workgroup_size(64, 2)
fn pack_values(@builtin(global_invocation_id) id: vec3u) {
    if id.x >= job.row_words || id.y >= job.height {
        return;
    }
    var word = 0u;
    for (var slot = 0u; slot < (1u << (job.values_shift & 31u)); slot++) {
        let column = min((id.x << (job.values_shift & 31u)) + slot, job.width - 1u);
        word |= value_at(column, id.y) << (((slot * 32u) >> (job.values_shift & 31u)) & 31u);
    }
    write_word(id.x, id.y, word);
}

// The `samples` layer is two words a sample, as they stand.
@compute @workgroup_size(64, 2)
fn copy_samples(@builtin(global_invocation_id) id: vec3u) {
    if id.x >= job.row_words || id.y >= job.height {
        return;
    }
    let source = samples[id.y * job.width + (id.x >> 1)];
    write_word(id.x, id.y, select(source.surface, bitcast<u32>(source.height), (id.x & 1u) == 0u));
}
