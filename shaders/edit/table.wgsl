// The layout of a world's edit table. Whoever uses this text declares
// `var<storage, read> iso_edits: array<i32>`. Each file here mirrors the Rust file of its name.

// Where the list of the pieces that may reach a position starts (x) and ends (y).
fn iso_list_at(at: vec2i) -> vec2i {
    let shift = u32(iso_edits[0]);
    if !ISO_MAY_HAVE_EDITS || shift == 0u {
        return vec2i();
    }
    let column = (at.x >> (shift & 31u)) & (ISO_BINS_PER_SIDE - 1);
    let row = (at.y >> (shift & 31u)) & (ISO_BINS_PER_SIDE - 1);
    return iso_pair(ISO_BINS_START + row * ISO_BINS_PER_SIDE + column);
}

// The entry of such a list from which the pieces apply after the erosion.
fn iso_first_late(list: vec2i) -> i32 {
    var entry = list.x;
    while entry < list.y && iso_edits[entry] < iso_edits[1] {
        entry++;
    }
    return entry;
}

// Where the words start of the piece that an entry of a list names.
fn iso_piece_start(entry: i32) -> i32 {
    return ISO_PIECES_START + ISO_PIECE_WORDS * iso_edits[entry];
}

fn iso_pair(start: i32) -> vec2i {
    return vec2i(iso_edits[start], iso_edits[start + 1]);
}

fn iso_piece(start: i32) -> IsoPiece {
    return IsoPiece(
        iso_edits[start], iso_edits[start + 1], iso_pair(start + 2), iso_pair(start + 4), iso_pair(start + 6),
        iso_edits[start + 8], iso_edits[start + 9], iso_pair(start + 10), iso_edits[start + 12],
        iso_edits[start + 13], iso_edits[start + 14], iso_edits[start + 15], iso_edits[start + 16],
        iso_edits[start + 17], iso_edits[start + 18], iso_pair(start + 19), iso_pair(start + 21),
    );
}
