// Works out the samples of some grids of one size, or of single points. Fills, objects and the
// renderer's tiles all come from this kernel, so the self-check covers them all.

@group(0) @binding(0) var<uniform> iso_world: IsoWorld;
@group(0) @binding(1) var<uniform> batch: Batch;
// Each grid's columns, and then its rows.
@group(0) @binding(2) var<storage, read> lines: array<Line>;
@group(0) @binding(3) var<storage, read_write> samples: array<IsoSpot>;
@group(0) @binding(4) var<storage, read> iso_water: array<i32>;
@group(0) @binding(5) var<storage, read> iso_edits: array<i32>;
@group(0) @binding(6) var<storage, read> iso_recipe: array<i32>;

// One thread makes one sample, and z counts the grids.
@compute @workgroup_size(8, 8)
fn generate(@builtin(global_invocation_id) id: vec3u) {
    if id.x >= batch.width || id.y >= batch.height {
        return;
    }
    var index = id.y * batch.width + id.x;
    var at: vec2i;
    if batch.is_points == 1u {
        at = vec2i(lines[index].position, bitcast<i32>(lines[index].offset));
    } else {
        let first = id.z * (batch.width + batch.height);
        let column = lines[first + id.x];
        let row = lines[first + batch.width + id.y];
        at = vec2i(column.position, row.position);
        index = column.offset + row.offset;
    }
    samples[index] = iso_spot(at.x, at.y, batch.want);
}
