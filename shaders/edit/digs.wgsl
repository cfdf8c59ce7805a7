// The sum of a world's digs. Its tiles follow the edit table, behind a hash table.

// Where the tile of some size that holds a position starts, or 0.
fn iso_dig_tile(header: i32, at: vec2i, bits: u32) -> i32 {
    let tile = iso_cell_of(at, bits);
    let last_slot = u32(iso_edits[header + 1]);
    var slot = iso_hash2(tile.x, tile.y, bits) & last_slot;
    var entry = header + 2 + 4 * i32(slot);
    while iso_edits[entry] != 0 && (iso_edits[entry] != i32(bits) || any(iso_pair(entry + 1) != tile)) {
        slot = (slot + 1u) & last_slot;
        entry = header + 2 + 4 * i32(slot);
    }
    return iso_edits[entry + 3];
}

// The squared distances of two neighbouring nodes on one axis.
fn iso_dig_squares(steps: i32, cell: i32, reciprocal: i32) -> vec2i {
    let distances = vec2i(iso_in_reaches(steps, reciprocal), iso_in_reaches(steps + cell, reciprocal));
    return vec2i(iso_mul(distances.x, distances.x), iso_mul(distances.y, distances.y));
}

fn iso_dig_change(by: i32, depth: i32) -> i32 {
    return iso_mul(by, iso_mul(depth, depth));
}

fn iso_dig_tile_change(start: i32, at: vec2i, cell_bits: u32) -> i32 {
    let cell = 1 << (cell_bits & 31u);
    let within = at & vec2i(cell - 1);
    var corners = vec4i();
    if iso_edits[start] == 0 {
        let node = iso_cell_of(at, cell_bits) & vec2i(ISO_DIG_TILE_NODES - 2);
        let first = start + 1 + node.y * ISO_DIG_TILE_NODES + node.x;
        corners = vec4i(iso_pair(first), iso_pair(first + ISO_DIG_TILE_NODES));
    }
    for (var dig = start + 1; dig < start + 1 + 4 * iso_edits[start]; dig += 4) {
        let steps = at - within - iso_pair(dig);
        let across = iso_dig_squares(steps.x, cell, iso_edits[dig + 2]);
        let down = iso_dig_squares(steps.y, cell, iso_edits[dig + 2]);
        let depths = max(ISO_ONE - across.xyxy - down.xxyy, vec4i());
        let by = iso_edits[dig + 3];
        corners += vec4i(
            iso_dig_change(by, depths.x), iso_dig_change(by, depths.y), iso_dig_change(by, depths.z), iso_dig_change(by, depths.w),
        );
    }
    let shares = within * (1 << ((24u - cell_bits) & 31u));
    let north = corners.x + iso_mul(corners.y - corners.x, shares.x);
    let south = corners.z + iso_mul(corners.w - corners.z, shares.x);
    return north + iso_mul(south - north, shares.y);
}

fn iso_dug(at: vec2i) -> i32 {
    let header = iso_edits[2];
    if !ISO_MAY_HAVE_EDITS || header == 0 {
        return 0;
    }
    var sum = 0;
    for (var bits = ISO_DIG_TILE_BITS; (iso_edits[header] >> (bits & 31u)) != 0; bits++) {
        if ((iso_edits[header] >> (bits & 31u)) & 1) != 0 {
            let start = iso_dig_tile(header, at, bits);
            if start != 0 {
                sum += iso_dig_tile_change(start, at, bits - ISO_DIG_TILE_BITS);
            }
        }
    }
    return sum;
}

// The column and the row of the cell of 2^bits position steps that holds a position.
fn iso_cell_of(at: vec2i, bits: u32) -> vec2i {
    return vec2i(at.x >> (bits & 31u), at.y >> (bits & 31u));
}
