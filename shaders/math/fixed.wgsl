// Q24 fixed-point arithmetic in 32 bits. Each file here mirrors the Rust file of its name, which
// gives the formats, ranges and reasons.

// The built-in integer `clamp` has given wrong results.
fn iso_within(value: i32, low: i32, high: i32) -> i32 {
    return min(max(value, low), high);
}

fn iso_mul(a: i32, b: i32) -> i32 {
    let a_high = a >> 12;
    let b_high = b >> 12;
    return a_high * b_high + ((a_high * (b & 4095) + (a & 4095) * b_high + 2048) >> 12);
}

// The product divided by 2^32, rounded down. No partial sum overflows.
fn iso_mul_high(a: i32, b: i32) -> i32 {
    let lowest = i32((u32(a & 65535) * u32(b & 65535)) >> 16);
    let first = (a >> 16) * (b & 65535) + lowest;
    let second = (a & 65535) * (b >> 16) + (first & 65535);
    return (a >> 16) * (b >> 16) + (first >> 16) + (second >> 16);
}

fn iso_mul_coarse(a: i32, b: i32) -> i32 {
    return ((a >> 9) * (b >> 10)) >> 5;
}

fn iso_ease_out(t: i32) -> i32 {
    let rest = ISO_ONE - iso_within(t, 0, ISO_ONE);
    return ISO_ONE - iso_mul(rest, rest);
}

fn iso_smoothstep(value: i32) -> i32 {
    let t = iso_within(value, 0, ISO_ONE);
    return iso_mul(iso_mul(t, t), 3 * ISO_ONE - 2 * t);
}

fn iso_inverse_sqrt(value: i32) -> i32 {
    // The value, and the factor that its scaling owes the result.
    var x = vec2i(value, 1);
    x = select(x, x * vec2i(256, 16), x.x < (ISO_ONE >> 2));
    x = select(x, x * vec2i(16, 4), x.x < 4 * ISO_ONE);
    x = select(x, x * vec2i(4, 2), x.x < 16 * ISO_ONE);
    x = select(x, x * vec2i(4, 2), x.x < 16 * ISO_ONE);
    let scaled = x.x >> 4;
    var root = iso_mul(iso_mul(scaled, 51 * ISO_MILLI) - 410 * ISO_MILLI, scaled) + 1335 * ISO_MILLI;
    root = iso_mul(root, 3 * ISO_ONE - iso_mul(iso_mul(scaled, root), root)) >> 1;
    root = iso_mul(root, 3 * ISO_ONE - iso_mul(iso_mul(scaled, root), root)) >> 1;
    return (root >> 2) * x.y;
}

// A value (x) with its rate of change east (y) and south (z).
alias IsoSloped = vec3i;

fn iso_chain(inner: IsoSloped, value: i32, derivative: i32) -> IsoSloped {
    return IsoSloped(value, iso_mul(inner.y, derivative), iso_mul(inner.z, derivative));
}

fn iso_times(a: IsoSloped, b: IsoSloped) -> IsoSloped {
    return iso_chain(a, iso_mul(a.x, b.x), b.x) + iso_chain(b, 0, a.x);
}

fn iso_linear(a: IsoSloped, factor: i32, offset: i32) -> IsoSloped {
    return iso_chain(a, iso_mul(a.x, factor) + offset, factor);
}

fn iso_sloped_smoothstep(a: IsoSloped) -> IsoSloped {
    let t = iso_within(a.x, 0, ISO_ONE);
    return iso_chain(a, iso_smoothstep(t), iso_mul(t, ISO_ONE - t) * 6);
}

fn iso_ease_in_out(a: IsoSloped) -> IsoSloped {
    let rest = ISO_ONE - iso_within(a.x, 0, ISO_ONE);
    let eased = ISO_ONE - iso_mul(rest, rest);
    return iso_chain(a, iso_mul(eased, eased), iso_mul(eased, rest) * 4);
}
