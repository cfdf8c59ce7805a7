// The kinds of object.

fn iso_full_size(kind: u32) -> u32 {
    var decimetres = ISO_FULL_DECIMETRES;
    return decimetres[kind];
}

// 0 for a tree, 1 for a shrub and 2 for a rock. The table has two bits for each kind.
fn iso_class(kind: u32) -> u32 {
    return (ISO_CLASSES >> ((2u * kind) & 31u)) & 3u;
}
