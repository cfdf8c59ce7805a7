// The kinds of object.

fn iso_full_size(kind: u32) -> u32 {
    var decimetres = ISO_FULL_DECIMETRES;
    return decimetres[kind];
}
