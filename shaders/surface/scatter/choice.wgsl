// What stands at a place: a tree, a shrub, a boulder or nothing.

// A word's bytes, from the lowest.
fn iso_bytes(word: u32) -> vec4i {
    return vec4i(vec4u(word, word >> 8, word >> 16, word >> 24) & vec4u(255));
}

fn iso_tree(own_moisture: i32, own_temperature: i32, height: i32, forest: i32, roll: u32) -> u32 {
    let rolls = iso_bytes(roll);
    let temperature = own_temperature + (rolls.x >> 3) - 16;
    let moisture = own_moisture + (rolls.y >> 3) - 16;
    let luck = rolls.z;
    if temperature >= ISO_PALMS_FROM && height < ISO_PALM_SHORE && luck < 200 {
        return ISO_PALM;
    } else if temperature >= ISO_TROPICAL_TREES_FROM {
        return select(ISO_ACACIA, select(ISO_KAPOK, ISO_PALM, luck < 64), moisture >= ISO_JUNGLE_FROM);
    } else if temperature < ISO_CONIFERS_BELOW {
        return select(ISO_PINE, ISO_SPRUCE, moisture >= ISO_SPRUCE_FROM || luck < 90);
    } else if moisture < ISO_DRY_BELOW || luck < 14 {
        return ISO_PINE;
    }
    return select(ISO_OAK, ISO_BIRCH, luck < select(100 - (forest >> 2), 170, temperature < ISO_BIRCHES_BELOW));
}

// A kind in 8 bits, a yaw in 9 and a size in 15, or 0 if nothing would stand there.
fn iso_choose(lattice: IsoLattice, at: vec2i, footing: IsoSpot) -> u32 {
    let moisture = iso_bytes(footing.surface).x;
    let temperature = iso_bytes(footing.surface).z;
    let cover = iso_bytes(footing.cover);
    let rock = cover.x;
    let sand = cover.y;
    let snow = cover.z;
    let forest = cover.w;
    let chances = iso_roll(lattice, at, 0u);
    let looks = iso_roll(lattice, at, 1u);
    let second = i32(chances >> 16);

    let scrub = iso_within(48 - abs(moisture - ISO_SCRUB_MOISTURE), 0, 32);
    let edge = (forest * (255 - forest)) >> 6;
    let thicket = (forest * ISO_SHRUBS_IN_WOODS + edge * ISO_SHRUBS_AT_EDGES + (scrub << 3) * ISO_SHRUBS_IN_SCRUB) >> 8;
    let soil = select(255 - snow - rock - sand + ((sand * scrub) >> 6), 0, temperature < ISO_TOO_COLD_FOR_SHRUBS);
    let shrubs = ((thicket + ISO_SHRUBS_IN_THE_OPEN) * soil) >> 8;
    let boulders = (rock * ISO_BOULDERS_ON_SCREE + (255 - snow - sand) * ISO_BOULDERS_ELSEWHERE) >> 8;

    let luck = looks & 4095u;
    let squared = (luck * luck) >> 12;
    var kind = select(ISO_BUSH, ISO_SAGEBRUSH, moisture < ISO_DRY_BELOW || temperature < ISO_CONIFERS_BELOW - 32);
    var share = 1792u + ((luck * 9u) >> 4);
    if i32(chances & 0xffffu) < forest * ISO_FULL_FOREST {
        kind = iso_tree(moisture, temperature, footing.height, forest, iso_roll(lattice, at, 2u));
        share = ((4096u - ((luck + 3u * squared) >> 3)) * u32(iso_within(temperature, 56, 88) * 4 - 96)) >> 8;
    } else if second < boulders {
        kind = ISO_BOULDER;
        share = 896u + (((luck + 7u * ((squared * luck) >> 12)) * 25u) >> 8);
    } else if second >= boulders + shrubs {
        return 0u;
    }
    let yaw = ((looks >> 16) * 360u) >> 16;
    let centimetres = (iso_full_size(kind) * 10u * share) >> 12;
    let freeboard = select(ISO_FREEBOARD, 0, kind == ISO_BOULDER);
    let is_free = footing.depth < -freeboard && iso_bytes(footing.surface).y != ISO_EARTH;
    return select(0u, kind | (yaw << 8) | (centimetres << 17), is_free);
}

// Both have the ground to the west, east, north and south.
fn iso_is_sound(heights: vec4i, depths: vec4i) -> bool {
    let east = iso_within(heights.y - heights.x, -8192, 8192);
    let south = iso_within(heights.w - heights.z, -8192, 8192);
    return all(depths <= vec4i()) && east * east + south * south <= ISO_STEEPEST_FOOTING * ISO_STEEPEST_FOOTING;
}
