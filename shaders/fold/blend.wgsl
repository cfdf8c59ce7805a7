// Joins the sector's edges. A position has at most three neighbours: 1 is across x, 2 across y, and 3 across both.

// The nearest edge on each axis (-1 or 1), and how far a position is into its blend.
struct IsoSeams {
    at: vec2i,
    side: vec2i,
    depth: vec2i,
}

fn iso_depths(edge: vec2i, steps: vec2i) -> vec2i {
    let fold = iso_world.fold;
    let depth = max((max(steps, edge - fold.reach) - edge) * fold.per_reach + 0x40000000, vec2i()) >> vec2u(7);
    return select(depth, vec2i(), edge == vec2i(ISO_OPEN));
}

fn iso_seams(at: vec2i) -> IsoSeams {
    if !iso_is_folded() {
        return IsoSeams(at, vec2i(), vec2i());
    }
    let low = iso_depths(-iso_world.fold.low, -at);
    let high = iso_depths(iso_world.fold.high, at);
    return IsoSeams(at, select(vec2i(1), vec2i(-1), low > high), low + high);
}

// The first neighbour after one that has a share, or 4.
fn iso_next_neighbour(seams: IsoSeams, neighbour: u32) -> u32 {
    let near = select(vec2u(), vec2u(1u, 2u), seams.depth > vec2i());
    return select(select(4u, near.x + near.y, neighbour < near.x + near.y), neighbour + 1u, near.x + near.y == 3u);
}

fn iso_is_across(neighbour: u32) -> vec2<bool> {
    return (vec2u(neighbour) & vec2u(1u, 2u)) != vec2u();
}

// A neighbour's share on each axis.
fn iso_shares(seams: IsoSeams, neighbour: u32) -> vec2i {
    let far = vec2i(iso_smoothstep(seams.depth.x), iso_smoothstep(seams.depth.y));
    return select(ISO_ONE - far, far, iso_is_across(neighbour));
}

// The position at which a neighbour is read. Neighbour 0 is the sector itself.
fn iso_beyond_seam(seams: IsoSeams, neighbour: u32) -> vec2i {
    if neighbour == 0u {
        return seams.at;
    }
    let beyond = select(iso_world.fold.high + 1, iso_world.fold.low - 1, seams.side < vec2i());
    let folded = iso_fold(select(vec2i(1), beyond, iso_is_across(neighbour)));
    return iso_oriented(folded.orientation, seams.at) + folded.shift;
}

fn iso_share_of(difference: i32, share: i32) -> i32 {
    let part = iso_mul_high(abs(difference) * 2, share * 128);
    return select(part, -part, difference < 0);
}

// A noise after its blend (x), and the neighbour whose surface rules hold there (y).
fn iso_blended(field: vec2u, at: vec2i) -> vec2i {
    let own = iso_fbm(field, at);
    var result = vec2i(own, 0);
    let seams = iso_seams(at);
    if iso_world.fold.is_torn == 0u || all(seams.depth == vec2i()) {
        return result;
    }
    let kept = iso_shares(seams, 0u);
    var best = iso_mul(iso_mul(kept.x, kept.y), own + ISO_ONE);
    for (var neighbour = iso_next_neighbour(seams, 0u); neighbour < 4u; neighbour = iso_next_neighbour(seams, neighbour)) {
        let shares = iso_shares(seams, neighbour);
        let weight = iso_mul(shares.x, shares.y);
        let other = iso_fbm(field, iso_beyond_seam(seams, neighbour));
        let score = select(best, iso_mul(weight, other + ISO_ONE), weight > 0);
        result = vec2i(result.x + iso_mul(other - own, weight), select(result.y, i32(neighbour), score > best));
        best = max(best, score);
    }
    return result;
}

fn iso_seamless_fbm(field: vec2u, at: vec2i) -> i32 {
    if ISO_HAS_RECIPE && ISO_MAY_FOLD {
        return iso_blended(field, at).x;
    }
    return iso_fbm(field, at);
}

fn iso_ruling_neighbour(seams: IsoSeams) -> u32 {
    if iso_world.fold.is_torn == 0u || all(seams.depth == vec2i()) {
        return 0u;
    }
    return u32(iso_blended(ISO_FRAYING, seams.at).y);
}
