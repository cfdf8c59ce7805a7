// The layers that are worked out from spots.

const ISO_LAYER_WATER: u32 = 8;
const ISO_LAYER_FLOW: u32 = 9;
const ISO_LAYER_PAINT: u32 = 10;
const ISO_LAYER_FOREST: u32 = 11;
const ISO_LAYER_SLOPE: u32 = 12;
const ISO_LAYER_TEMPERATURE: u32 = 13;

// `around` has the heights to the west, east, north and south.
fn iso_spot_value(layer: u32, spot: IsoSpot, around: vec4i, reciprocal: vec2i) -> u32 {
    if layer == ISO_LAYER_WATER {
        return u32(select(0, iso_height_u16(spot.height + spot.depth), spot.depth > 0));
    } else if layer == ISO_LAYER_FLOW {
        return spot.wanted;
    } else if layer == ISO_LAYER_PAINT {
        return iso_paint(spot.cover);
    } else if layer == ISO_LAYER_FOREST {
        return spot.cover >> 24;
    } else if layer == ISO_LAYER_SLOPE {
        return iso_slope_angle(iso_slope(around.x, around.y, reciprocal.x), iso_slope(around.z, around.w, reciprocal.y));
    } else if layer == ISO_LAYER_TEMPERATURE {
        return (spot.wanted >> 16) & 255u;
    }
    let centre = IsoSample(spot.height, spot.wanted);
    let at = IsoNeighbourhood(centre, around.x, around.y, around.z, around.w, reciprocal.x, reciprocal.y);
    let value = iso_layer_value(layer, at);
    if layer == ISO_LAYER_MAP {
        return iso_paint_water(value, spot.height, i32((spot.wanted >> 8) & 255u), spot.depth, spot.course, reciprocal.x);
    }
    return value;
}
