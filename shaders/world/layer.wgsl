// The value of each layer, from the samples at and around a position.

// `around` has the heights to the west, east, north and south.
fn iso_slopes(around: vec4i, reciprocal: vec2i) -> vec2i {
    return vec2i(iso_slope(around.x, around.y, reciprocal.x), iso_slope(around.z, around.w, reciprocal.y));
}

fn iso_map_value(spot: IsoSpot, around: vec4i, reciprocal: vec2i) -> u32 {
    let slope = iso_slopes(around, reciprocal);
    let highest = max(max(around.x, around.y), max(around.z, around.w));
    let colour = iso_map_colour(spot, highest, slope.x, slope.y);
    return iso_paint_water(colour, spot.height, i32((spot.surface >> 8) & 255u), spot.depth, spot.course, reciprocal.x);
}

// The reciprocals are those of two spacings.
fn iso_is_passable(spot: IsoSpot, around: vec4i, reciprocal: vec2i) -> bool {
    let rises = around - spot.height;
    let rise = select(rises.yw, max(abs(rises.xz), abs(rises.yw)), iso_world.fold.copies > 1u);
    let east = iso_within(iso_slope(0, rise.x, reciprocal.x), -ISO_ONE, ISO_ONE) >> 11;
    let south = iso_within(iso_slope(0, rise.y, reciprocal.y), -ISO_ONE, ISO_ONE) >> 11;
    return east * east + south * south <= ISO_STEEPEST_SQUARE && spot.depth <= iso_world.wading;
}

// The value of a layer that reads no neighbour.
fn iso_own_value(layer: u32, spot: IsoSpot) -> u32 {
    if layer == ISO_LAYER_WATER {
        return u32(select(0, iso_height_u16(spot.height + spot.depth), spot.depth > 0));
    } else if layer == ISO_LAYER_FLOW {
        return u32(spot.flow);
    } else if layer == ISO_LAYER_ROAD {
        return u32(spot.flow >> 8) & 255u;
    } else if layer == ISO_LAYER_PAINT {
        return iso_paint(spot.cover);
    } else if layer == ISO_LAYER_FOREST {
        return spot.cover >> 24;
    } else if layer == ISO_LAYER_TEMPERATURE {
        return (spot.surface >> 16) & 255u;
    } else if layer == ISO_LAYER_BIOME {
        return (spot.surface >> 8) & 255u;
    } else if layer == ISO_LAYER_MOISTURE {
        return spot.surface & 255u;
    } else if layer == ISO_LAYER_SPLAT {
        return select(iso_splat(spot.surface), iso_paint(spot.cover), spot.colours[0] != 0);
    } else if layer == ISO_LAYER_MASK {
        return u32(spot.colours[0]);
    } else if layer == ISO_LAYER_OWN_COLOUR {
        let own = vec4u(iso_own_colour(spot));
        return own.x | (own.y << 8) | (own.z << 16) | (own.w << 24);
    }
    return u32(iso_height_u16(spot.height));
}

fn iso_spot_value(layer: u32, spot: IsoSpot, around: vec4i, reciprocal: vec2i) -> u32 {
    let rising = vec4i(min(around.xz, around.yw), max(around.xz, around.yw)).xzyw;
    let slope = iso_slopes(select(around, rising, layer == ISO_LAYER_SLOPE && iso_world.fold.copies > 1u), reciprocal);
    if layer == ISO_LAYER_SLOPE {
        return iso_slope_angle(slope.x, slope.y);
    } else if layer == ISO_LAYER_PASSABLE {
        return select(0u, 255u, iso_is_passable(spot, around, reciprocal));
    } else if layer == ISO_LAYER_NORMAL {
        return iso_normal_colour(slope.x, slope.y);
    } else if layer == ISO_LAYER_MAP {
        return iso_map_value(spot, around, reciprocal);
    }
    return iso_own_value(layer, spot);
}
