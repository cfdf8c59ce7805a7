// Where a position falls on an octave's lattice.

struct IsoCell {
    index: i32,
    fraction: i32,
}

fn iso_locate(position: i32, octave: IsoOctave, offset: i32) -> IsoCell {
    let mask = (1i << (octave.shift & 31u)) - 1;
    let low = (position & mask) * octave.cells + offset;
    return IsoCell(
        (position >> (octave.shift & 31u)) * octave.cells + (low >> (octave.shift & 31u)),
        (low & mask) << ((24u - octave.shift) & 31u),
    );
}
