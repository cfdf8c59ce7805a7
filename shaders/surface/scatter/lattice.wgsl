// Places that keep their distance from each other. Each file here mirrors the Rust file of its name.

fn iso_candidate(lattice: IsoLattice, cell: vec2i) -> vec2i {
    let jitter = iso_hash2(cell.x, cell.y, lattice.seed);
    return cell * lattice.cell + ((vec2i(vec2u(jitter & 0xffffu, jitter >> 16)) * lattice.cell) >> vec2u(16));
}

// Whether a cell's candidate stands.
fn iso_stands(lattice: IsoLattice, cell: vec2i) -> bool {
    let at = iso_candidate(lattice, cell);
    let priority = iso_hash2(cell.x, cell.y, ~lattice.seed);
    var rivals = 0;
    for (var south = -ISO_RIVAL_REACH; south <= ISO_RIVAL_REACH; south++) {
        for (var east = -ISO_RIVAL_REACH; east <= ISO_RIVAL_REACH; east++) {
            let other = cell + vec2i(east, south);
            let away = iso_candidate(lattice, other) - at;
            let is_near = away.x * away.x + away.y * away.y < lattice.spacing * lattice.spacing;
            rivals += select(0, 1, is_near && iso_hash2(other.x, other.y, ~lattice.seed) >= priority);
        }
    }
    // It has counted itself.
    return rivals == 1;
}

fn iso_roll(lattice: IsoLattice, at: vec2i, draw: u32) -> u32 {
    return iso_hash2(at.x, at.y, lattice.seed + 1u + draw);
}
