// Reads the table's nodes between them, as a quadratic B-spline.

struct IsoKnot {
    index: i32,
    before: i32,
    after: i32,
    fraction: i32,
}

// Nodes are 2^this position steps apart.
fn iso_cell_shift() -> u32 {
    return u32(iso_water[3]);
}

fn iso_knot(position: i32, first: i32, side: i32) -> IsoKnot {
    let width = 1i << (iso_cell_shift() & 31u);
    let offset = iso_within(position, first + width, first + (side - 2) * width) - first + (width >> 1);
    let gone = (offset & (width - 1)) << ((ISO_PLACE_BITS - iso_cell_shift()) & 31u);
    let left = (1i << ISO_PLACE_BITS) - gone;
    return IsoKnot(offset >> (iso_cell_shift() & 31u), (left * left) >> 3, (gone * gone) >> 3, gone << (24 - ISO_PLACE_BITS));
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
    let steepest = 128i << (iso_cell_shift() & 31u);
    return min(max(slope, vec2i(-steepest)), vec2i(steepest)) * (1i << ((19u - iso_cell_shift()) & 31u));
}
