// What is found at a position. x and y are position steps, of 1/128 m at the default extent.

fn iso_hold(height: i32) -> i32 {
    return iso_within(height, iso_world.scale.lowest, iso_world.scale.highest);
}

fn iso_height_u16(height: i32) -> i32 {
    let scale = iso_world.scale;
    let above = height + (scale.step >> 1) - scale.lowest;
    let guess = iso_mul_high(above * 4, scale.inverse);
    return select(guess, guess - 1, above < guess * scale.step);
}
