// The one function that puts a world's stages together. Every kernel gets its samples from it.

const ISO_WANT_NOTHING: u32 = 0;
const ISO_WANT_SURFACE: u32 = 1;
const ISO_WANT_FLOW: u32 = 2;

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
}

fn iso_spot(x: i32, y: i32, want: u32) -> IsoSpot {
    let at = vec2i(x, y);
    var ground = iso_ground(at);
    var water = iso_sea_alone(ground.height);
    var wanted = 0u;
    let lookup = iso_lookup(at);
    if lookup.record != ISO_UNTOUCHED {
        let eroded = iso_eroded(at, lookup, ground);
        ground = eroded.ground;
        water = iso_sea_alone(ground.height);
        if lookup.record != ISO_DRY {
            water = iso_flood(lookup.record * ISO_RECORD_ALIGN, at, ground.height, eroded.shore, eroded.grain);
        }
        ground.height = water.height;
        ground.inland = select(water.height, water.biome, water.biome != 0);
        if want == ISO_WANT_FLOW {
            wanted = u32(iso_flow(lookup));
        }
    }
    if want == ISO_WANT_SURFACE {
        wanted = iso_surface(at, ground);
        wanted = select(wanted, (wanted & 0xffff0000u) | u32((water.biome << 8) + 255), water.biome != 0);
    }
    return IsoSpot(ground.height, wanted, water.depth, water.course);
}
