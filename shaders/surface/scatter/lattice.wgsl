// Places that keep their distance from each other. Each file here mirrors the Rust file of its name.

fn iso_candidate(lattice: IsoLattice, cell: vec2i) -> vec2i {
    let jitter = iso_hash2(cell.x, cell.y, lattice.seed);
    let bits = vec2i(vec2u(jitter & 0xffffu, jitter >> 16));
    // A wide cell's product needs more than a word.
    return cell * lattice.cell + ((bits * (lattice.cell >> 8) + ((bits * (lattice.cell & 255)) >> vec2u(8))) >> vec2u(8));
}

// Exact for a spacing of up to 2^20. The squares wrap, but their difference is right wherever it is small. Where it is not,
// the same in 128s has its sign, since near the spacing that is out by less than 40,000.
fn iso_is_nearer(away: vec2i, spacing: i32) -> bool {
    let coarse = vec3i(away, spacing) >> vec3u(7);
    let rough = coarse.x * coarse.x + coarse.y * coarse.y - coarse.z * coarse.z;
    return select(rough, away.x * away.x + away.y * away.y - spacing * spacing, abs(rough) < 65536) < 0;
}

// Whether a cell's candidate stands.
fn iso_stands(lattice: IsoLattice, cell: vec2i) -> bool {
    let at = iso_candidate(lattice, cell);
    let priority = iso_hash2(cell.x, cell.y, ~lattice.seed);
    var rivals = 0;
    for (var south = -ISO_RIVAL_REACH; south <= ISO_RIVAL_REACH; south++) {
        for (var east = -ISO_RIVAL_REACH; east <= ISO_RIVAL_REACH; east++) {
            let other = cell + vec2i(east, south);
            let is_near = iso_is_nearer(iso_candidate(lattice, other) - at, lattice.spacing);
            rivals += select(0, 1, is_near && iso_hash2(other.x, other.y, ~lattice.seed) >= priority);
        }
    }
    // It has counted itself.
    return rivals == 1;
}

fn iso_roll(lattice: IsoLattice, at: vec2i, draw: u32) -> u32 {
    return iso_hash2(at.x, at.y, lattice.seed + 1u + draw);
}
