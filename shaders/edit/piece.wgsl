// The pieces that edits are made of: a disc, or one straight stretch of a path.

// An edit as one position sees it.
struct IsoNear {
    offset: vec2i,
    square: i32,
    height: i32,
}

// A disc is a stretch with no heading and no length.
fn iso_near(piece: IsoPiece, at: vec2i) -> IsoNear {
    let steps = min(max(at, piece.low), piece.high) - piece.start;
    let factor = 1 << (u32(23 - (piece.reciprocal & 31)) & 31u);
    let east = iso_mul(steps.x * factor, piece.reciprocal >> 5);
    let south = iso_mul(steps.y * factor, piece.reciprocal >> 5);
    let ahead = iso_mul(east, piece.heading.x) + iso_mul(south, piece.heading.y);
    let along = iso_within(ahead, 0, piece.length);
    let offset = vec2i(
        iso_within(east - iso_mul(along, piece.heading.x), -ISO_ONE, ISO_ONE),
        iso_within(south - iso_mul(along, piece.heading.y), -ISO_ONE, ISO_ONE),
    );
    let run_on = min(ISO_STRETCH_RUN_ON, piece.length);
    let height = iso_mul(iso_within(ahead, -run_on, piece.length + run_on), piece.climb) + piece.height;
    return IsoNear(offset, iso_mul(offset.x, offset.x) + iso_mul(offset.y, offset.y), height);
}

fn iso_nearer_stretch(own: IsoNear, other: IsoNear) -> IsoNear {
    let lead = own.square - other.square;
    let mixed = iso_within(lead * ISO_JOINT_SHARPNESS + (ISO_ONE >> 1), 0, ISO_ONE);
    let share = select(0, select(ISO_ONE, mixed, own.square < ISO_PIECE_EDGE), other.square < ISO_PIECE_EDGE);
    let height = own.height + iso_mul(other.height - own.height, share);
    return IsoNear(select(other.offset, own.offset, lead < 1), min(own.square, other.square), height);
}
