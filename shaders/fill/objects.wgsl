// Works out the objects of some plots, one plot for each z of the grid of workgroups.
//
// `find_places` marks the candidates that stand, and `list_points` says where the ground must be
// looked at. The sample kernel looks, and `choose_objects` decides. Where the
// places are not just the lattice's own, the host lists the points in place of the first two.

@group(0) @binding(0) var<uniform> batch: PlotBatch;
// A bit for each of 16 cells whose candidate stands, and above them how many those are. For listed places, four bits
// for each of 8: its orientation.
@group(0) @binding(1) var<storage, read_write> marks: array<u32>;
@group(0) @binding(2) var<storage, read_write> points: array<vec2i>;
@group(0) @binding(3) var<storage, read> samples: array<IsoSpot>;
// Each place's x, y, height and form. The form is 0 where nothing stands.
@group(0) @binding(4) var<storage, read_write> objects: array<vec4i>;

// A plot's cell by its index, which runs row after row.
fn cell_of(job: u32, index: u32) -> vec2i {
    return batch.jobs[job].cell + vec2i(vec2u(index & 63u, index >> 6));
}

@compute @workgroup_size(64)
fn find_places(@builtin(global_invocation_id) id: vec3u) {
    var word = 0u;
    for (var bit = 0u; bit < 16u; bit++) {
        word += select(0u, 0x10000u + (1u << (bit & 31u)), iso_stands(batch.lattice, cell_of(id.z, 16u * id.x + bit)));
    }
    marks[id.z * MARK_WORDS + id.x] = word;
}

// The index of the cell that has a plot's n-th place, or -1 if it has no more.
fn nth_place(job: u32, n: u32) -> i32 {
    var left = n;
    var word = 0u;
    for (; word < MARK_WORDS && left >= marks[job * MARK_WORDS + word] >> 16; word++) {
        left -= marks[job * MARK_WORDS + word] >> 16;
    }
    var found = -1;
    var seen = 0u;
    for (var bit = 0u; bit < 16u && word < MARK_WORDS; bit++) {
        let mark = (marks[job * MARK_WORDS + word] >> (bit & 31u)) & 1u;
        found = select(found, i32(16u * word + bit), mark == 1u && seen == left);
        seen += mark;
    }
    return found;
}

@compute @workgroup_size(32)
fn list_points(@builtin(global_invocation_id) id: vec3u) {
    let index = nth_place(id.z, id.x);
    let at = iso_candidate(batch.lattice, cell_of(id.z, u32(max(index, 0))));
    // Room that is left over has all of its points in one spot, which tells it from a place.
    let reach = select(0, ISO_PROBE_REACH, index >= 0);
    let first = (id.z * PLOT_ROOM + id.x) * POINTS;
    points[first] = at;
    points[first + 1u] = at - vec2i(reach, 0);
    points[first + 2u] = at + vec2i(reach, 0);
    points[first + 3u] = at - vec2i(0, reach);
    points[first + 4u] = at + vec2i(0, reach);
}

@compute @workgroup_size(32)
fn choose_objects(@builtin(global_invocation_id) id: vec3u) {
    let first = (id.z * PLOT_ROOM + id.x) * POINTS;
    let at = points[first];
    var heights = vec4i();
    var depths = vec4i();
    for (var side = 0u; side < 4u; side++) {
        heights = vec4i(heights.yzw, samples[first + 1u + side].height);
        depths = vec4i(depths.yzw, samples[first + 1u + side].depth);
    }
    let is_place = any(points[first + 1u] != at);
    var folded = at;
    var orientation = 0u;
    if (batch.jobs[id.z].flags & IS_LISTED) != 0u {
        orientation = (marks[id.z * MARK_WORDS + (id.x >> 3)] >> ((4u * id.x) & 31u)) & 15u;
        folded = iso_oriented(orientation, points[first + 1u]) + vec2i(ISO_PROBE_REACH, 0);
    }
    let usual = select(0u, iso_choose(batch.lattice, folded, samples[first]), iso_is_sound(heights, depths));
    // A recipe's rules have chosen for its own scatters.
    let form = select(0u, select(bitcast<u32>(samples[first].colours[0]), usual, (batch.jobs[id.z].flags & IS_OWN) == 0u), is_place);
    // Only the quarter turns are not their own inverses.
    let yaw = iso_oriented_yaw(select(orientation, orientation ^ 3u, orientation > ISO_SWAPS), (form >> 8) & 511u);
    let turned = select(0u, (form & 0xfffe00ffu) | (yaw << 8), form != 0u);
    objects[batch.jobs[id.z].slot * PLOT_ROOM + id.x] = vec4i(at, samples[first].height, bitcast<i32>(turned));
}
