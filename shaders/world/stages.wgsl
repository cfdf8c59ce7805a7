// The one function that puts a world's stages together. Every kernel gets its samples from it.

// `value` counts from 1 among the values of a recipe's surface rules, or is 0 for none.
fn iso_spot_with(position: vec2i, asked: u32, value: u32) -> IsoSpot {
    let want = select(asked, ISO_WANT_COVER, ISO_HAS_LOOK && asked == ISO_WANT_SURFACE);
    let with_surface = want == ISO_WANT_SURFACE || want == ISO_WANT_COVER;
    let folded = iso_fold(position);
    let at = folded.at;
    let seams = iso_seams(at);
    let has_rules = want == ISO_WANT_COVER && (ISO_HAS_LOOK || (ISO_HAS_RECIPE && value != 0u));
    var ruling = 0u;
    if has_rules {
        ruling = iso_ruling_neighbour(seams);
    }
    let source = iso_source(seams, with_surface, ruling);
    let edited = iso_in_copy(folded, ISO_MAY_HAVE_EDITS && iso_edits[3] != 0);
    let list = iso_list_at(edited);
    let late = iso_first_late(list);
    var ground = source.terrain;
    if late > list.x {
        ground = iso_reshaped(iso_shaping(edited, vec2i(list.x, late), ground.height), ground);
    }
    var eroded = IsoEroded(ground, 0, 0);
    let lookup = iso_lookup(at);
    if lookup.record != ISO_UNTOUCHED {
        eroded = iso_eroded(at, lookup, ground);
    }
    let dug = iso_dug(iso_in_copy(folded, iso_world.fold.copies > 1u));
    let shaping = iso_with_digs(iso_shaping(edited, vec2i(late, list.y), eroded.ground.height), dug);
    ground = iso_reshaped(shaping, eroded.ground);
    var water = iso_sea_alone(select(iso_hold(ground.height + shaping.works.dug), ground.height, shaping.works.dug == 0));
    var waterside = IsoWaterside();
    if lookup.record != ISO_UNTOUCHED {
        if lookup.record != ISO_DRY {
            let record = lookup.record * ISO_RECORD_ALIGN;
            water = iso_flood(record, at, ground.height, eroded.shore, eroded.grain, shaping.works);
        }
        if want >= ISO_WANT_FLOW {
            waterside.flow = iso_flow(lookup);
        }
    }
    waterside.reshaped = water.height - ground.height;
    ground.height = water.height;
    ground.inland = select(water.height, water.biome, water.biome != 0);
    let course = iso_unfolded_course(folded.orientation, water.course);
    var spot = IsoSpot(ground.height, 0u, waterside.flow, water.depth, course, 0u, array<i32, 3>());
    if with_surface {
        let climate = iso_climate(at, ground, source.regional);
        let surface = iso_mark_earth(shaping, iso_packed_surface(ground, climate), ground.inland);
        spot.surface = select(surface, (surface & 0xffff0000u) | u32((water.biome << 8) + 255), water.biome != 0);
        if want == ISO_WANT_COVER {
            waterside.depth = water.depth;
            let cover = iso_cover(at, ground, climate, waterside);
            let clearing = iso_clearing(shaping, ground.inland);
            spot.cover = iso_cleared(cover, clearing);
            spot.flow |= iso_road(shaping);
            if has_rules {
                let steepness = iso_steepness(ground, waterside);
                let finished = array(spot.height, i32(spot.surface), spot.flow, spot.depth, i32(cover), clearing, steepness);
                let results = iso_rules(iso_beyond_seam(seams, ruling), finished, value);
                spot.colours = array(results[2], results[3], results[4]);
                if value == 0u {
                    spot.surface = u32(results[0]);
                    spot.cover = u32(results[1]);
                }
            }
        }
    }
    return spot;
}

fn iso_spot(x: i32, y: i32, want: u32) -> IsoSpot {
    return iso_spot_with(vec2i(x, y), want, 0u);
}

fn iso_height(x: i32, y: i32) -> i32 {
    return iso_spot(x, y, ISO_WANT_NOTHING).height;
}

fn iso_sample(x: i32, y: i32) -> IsoSample {
    let spot = iso_spot(x, y, ISO_WANT_SURFACE);
    return IsoSample(spot.height, spot.surface);
}
