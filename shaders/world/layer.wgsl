// The value of each layer, from the samples at and around a position.

struct IsoNeighbourhood {
    centre: IsoSample,
    west: i32,
    east: i32,
    north: i32,
    south: i32,
    reciprocal_x: i32,
    reciprocal_y: i32,
}

fn iso_layer_value(layer: u32, at: IsoNeighbourhood) -> u32 {
    if layer == ISO_LAYER_BIOME {
        return (at.centre.surface >> 8) & 255u;
    } else if layer == ISO_LAYER_MOISTURE {
        return at.centre.surface & 255u;
    } else if layer == ISO_LAYER_SPLAT {
        return iso_splat(at.centre.surface);
    } else if layer == ISO_LAYER_MAP || layer == ISO_LAYER_NORMAL {
        let dx = iso_slope(at.west, at.east, at.reciprocal_x);
        let dy = iso_slope(at.north, at.south, at.reciprocal_y);
        if layer == ISO_LAYER_NORMAL {
            return iso_normal_colour(dx, dy);
        }
        let highest = max(max(at.west, at.east), max(at.north, at.south));
        return iso_map_colour(at.centre.height, at.centre.surface, highest, dx, dy);
    }
    return u32(iso_height_u16(at.centre.height));
}

// `around` has the heights to the west, east, north and south.
fn iso_spot_value(layer: u32, spot: IsoSpot, around: vec4i, reciprocal: vec2i) -> u32 {
    if layer == ISO_LAYER_WATER {
        return u32(select(0, iso_height_u16(spot.height + spot.depth), spot.depth > 0));
    } else if layer == ISO_LAYER_FLOW {
        return u32(spot.flow);
    } else if layer == ISO_LAYER_PAINT {
        return iso_paint(spot.cover);
    } else if layer == ISO_LAYER_FOREST {
        return spot.cover >> 24;
    } else if layer == ISO_LAYER_SLOPE {
        return iso_slope_angle(iso_slope(around.x, around.y, reciprocal.x), iso_slope(around.z, around.w, reciprocal.y));
    } else if layer == ISO_LAYER_TEMPERATURE {
        return (spot.surface >> 16) & 255u;
    }
    let centre = IsoSample(spot.height, spot.surface);
    let at = IsoNeighbourhood(centre, around.x, around.y, around.z, around.w, reciprocal.x, reciprocal.y);
    let value = iso_layer_value(layer, at);
    if layer == ISO_LAYER_MAP {
        return iso_paint_water(value, spot.height, i32((spot.surface >> 8) & 255u), spot.depth, spot.course, reciprocal.x);
    }
    return value;
}
