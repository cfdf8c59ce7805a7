// Reads the table's nodes between them, as a quadratic B-spline.

struct IsoKnot {
    index: i32,
    before: i32,
    after: i32,
    fraction: i32,
}

fn iso_knot(position: i32, first: i32, side: i32) -> IsoKnot {
    let offset = iso_within(position, first + ISO_CELL, first + (side - 2) * ISO_CELL) - first + (ISO_CELL >> 1);
    let gone = offset & (ISO_CELL - 1);
    let left = ISO_CELL - gone;
    return IsoKnot(offset >> 11, 2 * left * left, 2 * gone * gone, gone << 13);
}

fn iso_knot_value(knot: IsoKnot, nodes: vec3i) -> i32 {
    return nodes.y + iso_mul(nodes.x - nodes.y, knot.before) + iso_mul(nodes.z - nodes.y, knot.after);
}

fn iso_knot_rate(knot: IsoKnot, nodes: vec3i) -> i32 {
    return nodes.y - nodes.x + iso_mul(nodes.z - 2 * nodes.y + nodes.x, knot.fraction);
}

// Values at the nine nodes around a position.
struct IsoNine {
    north: vec3i,
    middle: vec3i,
    south: vec3i,
}

// The bits of `mask` in each, from bit `low` up, times `scale`.
fn iso_field(words: IsoNine, low: u32, mask: i32, scale: i32) -> IsoNine {
    return IsoNine(
        iso_bits(words.north, low, mask) * scale,
        iso_bits(words.middle, low, mask) * scale,
        iso_bits(words.south, low, mask) * scale,
    );
}

fn iso_bits(words: vec3i, low: u32, mask: i32) -> vec3i {
    return vec3i(words.x >> (low & 31u), words.y >> (low & 31u), words.z >> (low & 31u)) & vec3i(mask);
}

fn iso_across(nine: IsoNine, x: IsoKnot) -> vec3i {
    return vec3i(iso_knot_value(x, nine.north), iso_knot_value(x, nine.middle), iso_knot_value(x, nine.south));
}

fn iso_spline_value(nine: IsoNine, x: IsoKnot, y: IsoKnot) -> i32 {
    return iso_knot_value(y, iso_across(nine, x));
}

fn iso_spline_slope(nine: IsoNine, x: IsoKnot, y: IsoKnot) -> vec2i {
    let rates = vec3i(iso_knot_rate(x, nine.north), iso_knot_rate(x, nine.middle), iso_knot_rate(x, nine.south));
    let slope = vec2i(iso_knot_value(y, rates), iso_knot_rate(y, iso_across(nine, x)));
    return min(max(slope, vec2i(-4 * 65536)), vec2i(4 * 65536)) * 256;
}
