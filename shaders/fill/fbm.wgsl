// Fills a band of the `fbm` layer. A thread takes four columns and walks south, keeping each
// octave's two lattice rows until it leaves their cell.

// No lattice has this row.
const NO_ROW: i32 = -0x7fffffff;

// Two lattice rows for four columns, each as its value (low half) and its slope across (high half).
struct Kept {
    row: i32,
    north: vec4i,
    south: vec4i,
}

// The north (x) and south (y) rows of one column.
fn column_rows(octave: IsoOctave, x: i32, row: i32) -> vec2i {
    let cell = iso_locate(x, octave, octave.offset_x);
    let along = iso_weights(cell.fraction);
    let north = iso_row(cell.index, row, octave.seed, along);
    let south = iso_row(cell.index, row + 1, octave.seed, along);
    return (vec2i(north.x, south.x) & vec2i(0xffff)) | (vec2i(north.y, south.y) * 65536);
}

fn weigh(pairs: vec4i, weight: i32, ramp: i32) -> vec4i {
    let value = bitcast<vec4i>(bitcast<vec4u>(pairs) << vec4u(16)) >> vec4u(16);
    return value * weight + (pairs >> vec4u(16)) * ramp;
}

fn cell_of(rank: u32, y: i32) -> IsoCell {
    let octave = iso_world.octaves[ISO_FBM.x + rank];
    return iso_locate(y, octave, octave.offset_y);
}

fn keep(kept: ptr<function, Kept>, rank: u32, xs: vec4i, y: i32) {
    let row = cell_of(rank, y).index;
    if row != (*kept).row {
        let octave = iso_world.octaves[ISO_FBM.x + rank];
        let a = column_rows(octave, xs.x, row);
        let b = column_rows(octave, xs.y, row);
        let c = column_rows(octave, xs.z, row);
        let d = column_rows(octave, xs.w, row);
        *kept = Kept(row, vec4i(a.x, b.x, c.x, d.x), vec4i(a.y, b.y, c.y, d.y));
    }
}

// Zero if the kept rows serve this position.
fn staleness(kept: Kept, rank: u32, y: i32) -> i32 {
    return cell_of(rank, y).index ^ kept.row;
}

fn add_octave(sum: vec4i, kept: Kept, rank: u32, y: i32) -> vec4i {
    let down = iso_weights(cell_of(rank, y).fraction);
    let noise = weigh(kept.north, down.near, down.near_ramp) + weigh(kept.south, down.far, down.far_ramp);
    return (sum >> vec4u(1)) + noise;
}

fn pack_pair(sums: vec2i) -> u32 {
    return u32(iso_fbm_u16(sums.x >> 6)) | (u32(iso_fbm_u16(sums.y >> 6)) << 16);
}

@compute @workgroup_size(64, 1)
fn fill_fbm(@builtin(global_invocation_id) id: vec3u) {
    if 4u * id.x >= batch.width {
        return;
    }
    let at = min(vec4u(0, 1, 2, 3) + 4u * id.x, vec4u(batch.width - 1u));
    let xs = vec4i(lines[at.x].position, lines[at.y].position, lines[at.z].position, lines[at.w].position);
    // Separate variables stay in registers, where an indexed array would go to memory.
    let empty = Kept(NO_ROW, vec4i(), vec4i());
    var kept0 = empty;
    var kept1 = empty;
    var kept2 = empty;
    var kept3 = empty;
    var kept4 = empty;
    var kept5 = empty;
    var kept6 = empty;
    var kept7 = empty;
    let end = min((id.y + 1u) * FBM_ROWS, batch.height);
    // If the row has no room for the second word, the first is written over it.
    let words = vec2u(2u * id.x, at.w >> 1);
    let within_row = select(vec2u(0xffffffffu), vec2u(0xffffu), at.xz == at.yw);
    var made = vec2u();
    var row = id.y * FBM_ROWS;
    var y = row_line(row).position;
    // Each loop runs until one of its octaves leaves its cell. With one loop and a branch, drivers
    // that run both sides of every branch would make each lattice row again for each sample.
    while row < end {
        keep(&kept0, 0u, xs, y);
        keep(&kept1, 1u, xs, y);
        keep(&kept2, 2u, xs, y);
        keep(&kept3, 3u, xs, y);
        keep(&kept4, 4u, xs, y);
        var coarse = 0;
        loop {
            keep(&kept5, 5u, xs, y);
            keep(&kept6, 6u, xs, y);
            keep(&kept7, 7u, xs, y);
            loop {
                var sum = add_octave(vec4i(), kept7, 7u, y);
                sum = add_octave(sum, kept6, 6u, y);
                sum = add_octave(sum, kept5, 5u, y);
                sum = add_octave(sum, kept4, 4u, y);
                sum = add_octave(sum, kept3, 3u, y);
                sum = add_octave(sum, kept2, 2u, y);
                sum = add_octave(sum, kept1, 1u, y);
                sum = add_octave(sum, kept0, 0u, y);
                made = vec2u(pack_pair(sum.xy), pack_pair(sum.zw)) & within_row;
                output[row * batch.row_words + words.y] = made.y;
                output[row * batch.row_words + words.x] = made.x;
                row++;
                y = row_line(min(row, end - 1u)).position;
                coarse = i32(row == end) | staleness(kept0, 0u, y) | staleness(kept1, 1u, y)
                    | staleness(kept2, 2u, y) | staleness(kept3, 3u, y) | staleness(kept4, 4u, y);
                if (coarse | staleness(kept5, 5u, y) | staleness(kept6, 6u, y) | staleness(kept7, 7u, y)) != 0 {
                    break;
                }
            }
            if coarse != 0 {
                break;
            }
        }
    }
    // The last row again, for the stamp. Using `made` here also triples the speed on Mesa's
    // software drivers, which slow down when a store is a long sum's only use.
    write_word(words.y, end - 1u, made.y);
    write_word(words.x, end - 1u, made.x);
}
