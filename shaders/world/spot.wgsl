// All that is known of a position.
struct IsoSpot {
    // Steps of 1/4096 m above the sea.
    height: i32,
    // The surface of an `IsoSample`, the value of the flow layer, or 0.
    wanted: u32,
    // Above 0 where there is water, whose surface is at `height` + `depth`.
    depth: i32,
    // Four bytes on the nearest river, from the lowest: the distance from its centre line in quarters
    // of a metre (255 if none is near), its half width in eighths, and its current east and south, signed.
    course: i32,
    // With `ISO_WANT_COVER`, four bytes from the lowest: the weights of rock, sand and snow, and the
    // forest's density. Grass has what is left of 255.
    cover: u32,
}
