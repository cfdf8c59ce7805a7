// The mirrors, quarter turns and shifts that take a world onto itself. Each file here mirrors the Rust file of its name.

fn iso_oriented(orientation: u32, at: vec2i) -> vec2i {
    let signed = select(at, -at, (vec2u(orientation) & vec2u(ISO_NEGATES_X, ISO_NEGATES_Y)) != vec2u());
    return select(signed, signed.yx, (orientation & ISO_SWAPS) != 0u);
}

// A `course` whose current was in the sector, as it is before some orientation.
fn iso_unfolded_course(orientation: u32, course: i32) -> i32 {
    let current = vec2i((course << 8) >> 24, course >> 24);
    let back = iso_oriented(orientation & ~ISO_SWAPS, select(current, current.yx, (orientation & ISO_SWAPS) != 0u)) & vec2i(255);
    return bitcast<i32>(u32(course & 65535) | (u32(back.x) << 16) | (u32(back.y) << 24));
}

fn iso_oriented_yaw(orientation: u32, yaw: u32) -> u32 {
    var turned = select(yaw, 360u - yaw, (orientation & ISO_NEGATES_X) != 0u);
    turned = select(turned, 540u - turned, (orientation & ISO_NEGATES_Y) != 0u);
    turned = select(turned, 630u - turned, (orientation & ISO_SWAPS) != 0u);
    return select(turned, turned - 360u, turned >= 360u);
}
