// What one cell holds, and what never changes about it. Each file here mirrors the file of its name in
// crates/play/src/ecosystem/, which gives the units and the reasons.

struct Cell {
    growth: i32,
    thirst: i32,
    fire: i32,
    soil: i32,
    snow: i32,
    deadwood: i32,
    stream: i32,
}

// The words are those of plants, ground and stream.
fn unpack_cell(words: vec3i) -> Cell {
    return Cell(
        words.x & FULL_GROWTH,
        (words.x >> 14) & MOST_THIRST,
        words.x >> 22,
        words.y & FULL_SOIL,
        (words.y >> 13) & DEEPEST_SNOW,
        words.y >> 24,
        words.z,
    );
}

fn pack_cell(cell: Cell) -> vec3i {
    return vec3i(
        cell.growth | (cell.thirst << 14) | (cell.fire << 22),
        cell.soil | (cell.snow << 13) | (cell.deadwood << 24),
        cell.stream,
    );
}

struct Niche {
    warmth: i32,
    wetness: i32,
    ceiling: i32,
    burns: bool,
    // A bit for each neighbour that drains into it, with the first direction highest.
    donors: u32,
}

fn unpack_niche(word: i32) -> Niche {
    return Niche(word & 255, (word >> 8) & 255, (word >> 16) & 3, (word & (1 << 18)) != 0, bitcast<u32>(word) >> 24);
}
