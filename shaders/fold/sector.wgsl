// A world's sector, and the way to it from any position.

struct IsoFolded {
    at: vec2i,
    shift: vec2i,
    copy: u32,
    orientation: u32,
}

fn iso_is_folded() -> bool {
    return ISO_HAS_RECIPE && ISO_MAY_FOLD && iso_world.fold.reach != 0;
}

// The count of periods is guessed to within one.
fn iso_wrapped(steps: i32, half: i32) -> i32 {
    let rest = steps - iso_mul_high(steps, iso_world.fold.per_period) * 2 * half;
    return select(select(select(rest, rest + 2 * half, rest <= -half), rest - 2 * half, rest > half), steps, half == ISO_OPEN);
}

fn iso_fold(position: vec2i) -> IsoFolded {
    var best = IsoFolded(position, vec2i(), 0u, 0u);
    if !iso_is_folded() {
        return best;
    }
    let fold = iso_world.fold;
    var rank = vec2i();
    for (var copy = 0u; copy < fold.copies; copy++) {
        let orientation = (fold.orientations >> ((4u * copy) & 31u)) & 15u;
        let image = iso_oriented(orientation, max(position, vec2i(-ISO_OPEN)));
        var at = image;
        if fold.high.x != ISO_OPEN {
            at = vec2i(iso_wrapped(image.x, fold.high.x), iso_wrapped(image.y, fold.high.y));
        }
        let own = select(at, vec2i(min(at.x, at.y), at.x), fold.orientations == ISO_TURN4);
        if copy == 0u || own.x > rank.x || (own.x == rank.x && own.y > rank.y) {
            best = IsoFolded(at, at - image, copy, orientation);
            rank = own;
        }
    }
    return best;
}

// The position at which a copy of the sector keeps its own edits, if it has them.
fn iso_in_copy(folded: IsoFolded, has_copies: bool) -> vec2i {
    let row = iso_within(folded.at.y, -(ISO_COPY_STRIDE >> 1), ISO_COPY_STRIDE >> 1) + (i32(folded.copy) + 1) * ISO_COPY_STRIDE;
    return vec2i(folded.at.x, select(folded.at.y, row, iso_is_folded() && has_copies));
}
