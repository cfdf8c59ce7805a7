// Runs the rules for one tick, with a thread for each cell of land.

struct Counters {
    fires: atomic<u32>,
    burnt: atomic<u32>,
    withered: atomic<u32>,
    // The host checks this, since a job that has timed out can look successful.
    ticks: atomic<u32>,
}

@group(0) @binding(0) var<uniform> sky: Sky;
// Each cell of land: its column, its row, and its niche.
@group(0) @binding(1) var<storage, read> land: array<vec4i>;
@group(0) @binding(2) var<storage, read> clouds: array<i32>;
@group(0) @binding(3) var<storage, read> cells: array<i32>;
@group(0) @binding(4) var<storage, read_write> next: array<i32>;
@group(0) @binding(5) var<storage, read_write> counters: Counters;

fn inflow(index: i32, donors: u32) -> i32 {
    var neighbours = array(1, STRIDE + 1, STRIDE, STRIDE - 1, -1, -STRIDE - 1, -STRIDE, -STRIDE + 1);
    var sum = 0;
    for (var direction = 0u; direction < 8u; direction++) {
        sum += select(0, cells[2 * PLANE + index + neighbours[direction]], ((donors << (direction & 31u)) & 128u) != 0u);
    }
    return sum;
}

@compute @workgroup_size(64)
fn sweep(@builtin(global_invocation_id) id: vec3u) {
    if id.x >= arrayLength(&land) {
        return;
    }
    let own = land[id.x];
    let index = own.y * STRIDE + own.x;
    let niche = unpack_niche(own.z);
    let around = Surroundings(
        index,
        niche,
        clouds[((own.y + sky.cloud_row) & 255) * CLOUD_STRIDE + sky.cloud_column + own.x],
        inflow(index, niche.donors),
        cells[index + sky.seed_from],
        vec2i(cells[index + sky.fire_from.x], cells[index + sky.fire_from.y]),
    );
    var cell = unpack_cell(vec3i(cells[index], cells[PLANE + index], cells[2 * PLANE + index]));
    let happened = tick(&cell, around, sky);
    let words = pack_cell(cell);
    next[index] = words.x;
    next[PLANE + index] = words.y;
    next[2 * PLANE + index] = words.z;

    if (happened & WAS_STRUCK) != 0 {
        atomicAdd(&counters.fires, 1u);
    }
    if (happened & CAUGHT_FIRE) != 0 {
        atomicAdd(&counters.burnt, 1u);
    }
    if (happened & DIED) != 0 {
        atomicAdd(&counters.withered, 1u);
    }
    if id.x == 0u {
        atomicAdd(&counters.ticks, 1u);
    }
}
