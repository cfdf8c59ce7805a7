// The layers that are worked out from samples.

const ISO_LAYER_MAP: u32 = 1;
const ISO_LAYER_BIOME: u32 = 2;
const ISO_LAYER_MOISTURE: u32 = 3;
const ISO_LAYER_NORMAL: u32 = 4;
const ISO_LAYER_SPLAT: u32 = 5;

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
