// Joins each basin to the one beyond its lowest pass: one round of Borůvka's method. Where two
// have chosen each other, the one with the lower number stays the root.

@group(0) @binding(2) var<storage, read> basins: array<u32>;
@group(0) @binding(3) var<storage, read> pass_keys: array<u32>;
@group(0) @binding(4) var<storage, read_write> pointers: array<u32>;
@group(0) @binding(5) var<storage, read_write> walkers: array<u32>;

fn visit(cell: u32, at: vec2u) -> u32 {
    var pointer = basins[cell];
    if pointer == cell && cell != 0u {
        let key = pass_keys[cell];
        var own = key >> 2;
        var direction = key & 3u;
        if basins[own] != cell {
            own = neighbour(own, direction);
            direction ^= 4u;
        }
        let other = basins[neighbour(own, direction)];
        if other < cell || pass_keys[other] != key {
            pointer = other;
            walkers[cell] = (own << 3) | direction;
        }
    }
    pointers[cell] = pointer;
    return 0u;
}
