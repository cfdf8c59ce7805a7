// What is found at a position. x and y are position steps, of 1/128 m at the default extent.

fn iso_height_u16(height: i32) -> i32 {
    return (height + 128 + (8192 << 8)) >> 8;
}
