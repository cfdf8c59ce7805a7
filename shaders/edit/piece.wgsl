// The pieces that edits are made of: a disc, or one straight stretch of a path or of a pad's outline.

// An edit as one position sees it.
struct IsoNear {
    offset: vec2i,
    square: i32,
    height: i32,
    crossings: i32,
}

fn iso_quotient(part: i32, whole: i32) -> i32 {
    let root = iso_inverse_sqrt(whole);
    return iso_mul(iso_mul(part, root), root);
}

fn iso_has(piece: IsoPiece, flag: i32) -> bool {
    return (piece.flags & flag) != 0;
}

fn iso_depth_at(piece: IsoPiece, square: i32) -> i32 {
    return iso_within(iso_mul(ISO_PIECE_EDGE - square, piece.sharpness), 0, ISO_ONE);
}

// Position steps as a Q24 share of the length whose packed reciprocal is given.
fn iso_in_reaches(steps: i32, reciprocal: i32) -> i32 {
    return iso_mul(steps * (1 << (u32(23 - (reciprocal & 31)) & 31u)), reciprocal >> 5);
}

fn iso_progress(piece: IsoPiece, ahead: i32, left: i32) -> i32 {
    let first = max(iso_mul(left, piece.mitres.x), piece.landings.x);
    let span = max(piece.length - first - max(iso_mul(left, piece.mitres.y), piece.landings.y), ISO_MARGIN);
    return min(iso_quotient(iso_within(ahead - first, 0, span), span), ISO_ONE);
}

fn iso_crossing(piece: IsoPiece, at: vec2i, left: i32) -> i32 {
    let is_in_rows = at.y >= piece.low.y + piece.reach && at.y < piece.high.y - piece.reach;
    let is_beside = at.x < piece.high.x - piece.reach && select(left, -left, piece.heading.y < 0) < 0;
    return i32(is_in_rows && at.x >= piece.low.x && (at.x < piece.start.x || is_beside));
}

// A disc is a stretch with no heading and no length.
fn iso_near(piece: IsoPiece, at: vec2i) -> IsoNear {
    let low = vec2i(select(piece.low.x, piece.start.x - piece.reach, piece.kind == ISO_OUTLINE), piece.low.y);
    let steps = min(max(at, low), piece.high) - piece.start;
    let east = iso_in_reaches(steps.x, piece.reciprocal);
    let south = iso_in_reaches(steps.y, piece.reciprocal);
    let ahead = iso_mul(east, piece.heading.x) + iso_mul(south, piece.heading.y);
    let left = iso_within(iso_mul(east, piece.heading.y) - iso_mul(south, piece.heading.x), -ISO_ONE, ISO_ONE);
    let along = iso_within(ahead, 0, piece.length);
    let offset = vec2i(
        iso_within(east - iso_mul(along, piece.heading.x), -ISO_ONE, ISO_ONE),
        iso_within(south - iso_mul(along, piece.heading.y), -ISO_ONE, ISO_ONE),
    );
    let run_on = min(ISO_STRETCH_RUN_ON, piece.length);
    var progress = iso_within(ahead, -run_on, piece.length + run_on);
    if piece.kind == ISO_PATH {
        progress = iso_progress(piece, ahead, left);
    }
    let square = iso_mul(offset.x, offset.x) + iso_mul(offset.y, offset.y);
    return IsoNear(offset, square, iso_mul(progress, piece.climb) + piece.height, iso_crossing(piece, at, left));
}

fn iso_nearer_stretch(piece: IsoPiece, own: IsoNear, other: IsoNear) -> IsoNear {
    let lead = own.square - other.square;
    var share = select(0, ISO_ONE, other.square < ISO_PIECE_EDGE);
    if max(own.square, other.square) < ISO_PIECE_EDGE {
        var bias = lead * ISO_JOINT_SHARPNESS;
        if piece.kind == ISO_PATH {
            let depths = vec2i(iso_depth_at(piece, own.square), iso_depth_at(piece, other.square));
            let span = max(min(2 * ISO_ONE - depths.x - depths.y, 2 * max(depths.x, depths.y)), ISO_MARGIN);
            bias = iso_quotient(iso_within(iso_mul(lead, piece.sharpness), -span, span), span);
        }
        share = iso_within(bias + (ISO_ONE >> 1), 0, ISO_ONE);
    }
    let height = own.height + iso_mul(other.height - own.height, share);
    let offset = select(other.offset, own.offset, lead < 1);
    return IsoNear(offset, min(own.square, other.square), height, own.crossings + other.crossings);
}

fn iso_whole(piece: IsoPiece, near: IsoNear) -> IsoNear {
    if piece.kind != ISO_OUTLINE {
        return near;
    }
    let inverse = iso_inverse_sqrt(max(near.square, ISO_MARGIN));
    let from_middle = (iso_mul(near.square, inverse) + ISO_ONE) >> 1;
    let outside = select(ISO_ONE, iso_mul(from_middle, from_middle), near.square < ISO_PIECE_EDGE);
    let stretch = (inverse + ISO_ONE) >> 2;
    let offset = vec2i(iso_mul(near.offset.x, stretch), iso_mul(near.offset.y, stretch));
    return IsoNear(offset, select(outside, 0, (near.crossings & 1) != 0), piece.height, 0);
}
