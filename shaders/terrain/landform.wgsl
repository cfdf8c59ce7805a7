// Gradient noise in Q24 with its slope.

// Each is (far, near_ramp, far_ramp).
struct IsoWideAxis {
    weights: vec3i,
    rates: vec3i,
}

struct IsoWideRow {
    value: i32,
    across: i32,
    value_rate: i32,
    across_rate: i32,
}

// Two lattice rows, and a position's y axis between them.
struct IsoWideRows {
    north: IsoWideRow,
    south: IsoWideRow,
    down: IsoWideAxis,
}

fn iso_wide_axis(t: i32) -> IsoWideAxis {
    let square = iso_mul(t, t);
    let s = iso_mul(iso_mul(square, t), square * 6 - t * 15 + 10 * ISO_ONE);
    let rate = iso_mul((t - square) * 5, (t - square) * 6);
    let ramp = iso_mul(s, t);
    let ramp_rate = iso_mul(rate, t) + s;
    return IsoWideAxis(vec3i(s, t - ramp, ramp - s), vec3i(rate, ISO_ONE - ramp_rate, ramp_rate - rate));
}

fn iso_wide_row(i: i32, j: i32, seed: u32, x: IsoWideAxis) -> IsoWideRow {
    let west = iso_gradient(i, j, seed) * 512;
    let east = iso_gradient(i + 1, j, seed) * 512;
    return IsoWideRow(
        iso_mul(west.x, x.weights.y) + iso_mul(east.x, x.weights.z),
        west.y + iso_mul(east.y - west.y, x.weights.x),
        iso_mul(west.x, x.rates.y) + iso_mul(east.x, x.rates.z),
        iso_mul(east.y - west.y, x.rates.x),
    );
}

fn iso_between(change: i32, north_across: i32, south_across: i32, y: vec3i) -> i32 {
    return iso_mul(change, y.x) + iso_mul(north_across, y.y) + iso_mul(south_across, y.z);
}

fn iso_wide_value(rows: IsoWideRows) -> i32 {
    let change = rows.south.value - rows.north.value;
    return rows.north.value + iso_between(change, rows.north.across, rows.south.across, rows.down.weights);
}

fn iso_wide_slope(rows: IsoWideRows, gain: i32) -> vec2i {
    let north = rows.north;
    let south = rows.south;
    let change = south.value_rate - north.value_rate;
    let dx = north.value_rate + iso_between(change, north.across_rate, south.across_rate, rows.down.weights);
    let dy = iso_between(south.value - north.value, north.across, south.across, rows.down.rates);
    return vec2i(iso_mul(dx, gain), iso_mul(dy, gain));
}

fn iso_rows_at(octave: IsoOctave, at: vec2i) -> IsoWideRows {
    let x = iso_locate(at.x, octave, octave.offset_x);
    let y = iso_locate(at.y, octave, octave.offset_y);
    let along = iso_wide_axis(x.fraction);
    return IsoWideRows(
        iso_wide_row(x.index, y.index, octave.seed, along),
        iso_wide_row(x.index, y.index + 1, octave.seed, along),
        iso_wide_axis(y.fraction),
    );
}

// The sum and its slope share their rows here. A compiler drops the half that goes unused.
fn iso_landform(field: vec2u, at: vec2i) -> IsoSloped {
    var sum = IsoSloped();
    for (var index = field.y; index > field.x; index--) {
        let octave = iso_world.octaves[index - 1u];
        let rows = iso_rows_at(octave, at);
        sum = IsoSloped((sum.x >> 1) + iso_wide_value(rows), sum.yz + iso_wide_slope(rows, octave.slope_gain));
    }
    return sum;
}
