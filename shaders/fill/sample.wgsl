// Works out the samples of some grids of one size, of single points, or of one band of a fill. Fills, objects and the
// renderer's tiles all come from this kernel. Its switches leave out what a world or a layer does not need.

@group(0) @binding(0) var<uniform> iso_world: IsoWorld;
@group(0) @binding(1) var<uniform> batch: Batch;
// Each grid's columns, and then its rows.
@group(0) @binding(2) var<storage, read> lines: array<Line>;
@group(0) @binding(3) var<storage, read_write> samples: array<IsoSpot>;
@group(0) @binding(4) var<storage, read> iso_water: array<i32>;
@group(0) @binding(5) var<storage, read> iso_edits: array<i32>;
@group(0) @binding(6) var<storage, read> iso_recipe: array<i32>;
// A band's values. It starts as zeros, and the threads that share a word each add their part.
@group(0) @binding(7) var<storage, read_write> output: array<atomic<u32>>;
// A recipe's images.
@group(0) @binding(8) var<storage, read> iso_first_page: array<i32>;
@group(0) @binding(9) var<storage, read> iso_second_page: array<i32>;

const WANT = select(select(select(ISO_WANT_NOTHING, ISO_WANT_FLOW, WITH_FLOW), ISO_WANT_SURFACE, WITH_SURFACE), ISO_WANT_COVER, WITH_COVER);

fn write_value(cell: vec2u, at: vec2i, spot: IsoSpot) {
    let byte = cell.x * batch.value_bytes;
    let word = cell.y * batch.row_words + (byte >> 2);
    if batch.layer == ISO_LAYER_SAMPLES {
        atomicAdd(&output[word], bitcast<u32>(spot.height));
        atomicAdd(&output[word + 1u], spot.surface);
    } else if ISO_MAY_FOLD && batch.layer == ISO_LAYER_FBM {
        atomicAdd(&output[word], u32(iso_fbm_u16(iso_seamless_fbm(ISO_FBM, iso_fold(at).at))) << ((byte * 8u) & 31u));
    } else {
        atomicAdd(&output[word], iso_own_value(batch.layer, spot) << ((byte * 8u) & 31u));
    }
    if all(cell + 1u == vec2u(batch.width, batch.height)) {
        atomicAdd(&output[batch.height * batch.row_words], batch.stamp);
    }
}

// One thread makes one sample, and z counts the grids.
@compute @workgroup_size(8, 8)
fn generate(@builtin(global_invocation_id) id: vec3u) {
    if id.x >= batch.width || id.y >= batch.height {
        return;
    }
    var index = id.y * batch.width + id.x;
    var at: vec2i;
    if batch.shape == SHAPE_POINTS {
        at = vec2i(lines[index].position, bitcast<i32>(lines[index].extra));
    } else {
        let first = id.z * (batch.width + batch.height);
        let column = lines[first + id.x];
        let row = lines[first + batch.width + batch.first_row + id.y];
        at = vec2i(column.position, row.position);
        index = select(index, column.extra + row.extra, batch.shape == SHAPE_GRIDS);
    }
    let spot = iso_spot_with(at, select(WANT, ISO_WANT_NOTHING, batch.is_bare == 1u), batch.value);
    if batch.shape == SHAPE_BAND && batch.border == 0u {
        write_value(id.xy, at, spot);
    } else {
        samples[index] = spot;
    }
}
