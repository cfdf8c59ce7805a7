// Rivers and lakes at one position. The water's level comes first, and the ground is bent to fit it.

struct IsoWater {
    height: i32,
    depth: i32,
    course: i32,
    biome: i32,
}

fn iso_sea_alone(height: i32) -> IsoWater {
    return IsoWater(height, -height, ISO_NO_COURSE, 0);
}

struct IsoReach {
    edge: i32,
    fray: i32,
    level: i32,
    bank: i32,
    half_width: i32,
    steepness: i32,
    hold: i32,
    east: i32,
    south: i32,
}

fn iso_distance(x: i32, y: i32) -> i32 {
    let longer = max(x, y);
    let shorter = min(x, y);
    return max(max(longer, (longer * 119 + shorter * 49) >> 7), ((longer + shorter) * 181) >> 8);
}

fn iso_reach(segment: IsoSegment, at: vec2i, grain: i32) -> IsoReach {
    let away = at - vec2i(segment.x, segment.y);
    let ahead = (away.x * segment.east + away.y * segment.south) >> 14;
    let aside = (away.x * segment.south - away.y * segment.east) >> 14;
    let along = iso_within(ahead, 0, segment.length);
    let run_on = iso_within(ahead, -ISO_RUN_ON, segment.length + ISO_RUN_ON);
    let half_width = segment.half_width + ((segment.widening * along) >> 12);
    let fray = (min(ISO_FRAY, half_width >> 1) * (grain >> 8)) >> 16;
    return IsoReach(
        iso_distance(abs(aside), abs(ahead - along)) - half_width + fray,
        fray,
        segment.level - ((segment.fall * along) >> 8),
        segment.bank + ISO_BANK_HEIGHT + (segment.bank_fall >> 1) - ((segment.bank_fall * run_on) >> 8),
        half_width,
        segment.steepness,
        segment.hold,
        segment.east,
        segment.south,
    );
}

fn iso_mix(own: i32, others: i32, share: i32) -> i32 {
    return own + (((others - own) * share) >> 8);
}

fn iso_nearer(own: IsoReach, other: IsoReach) -> IsoReach {
    let share = iso_within(ISO_STEPS_PER_METRE + own.edge - other.edge, 0, 2 * ISO_STEPS_PER_METRE);
    return IsoReach(
        min(own.edge, other.edge),
        iso_mix(own.fray, other.fray, share),
        own.level + iso_mul(other.level - own.level, share << 16),
        own.bank + iso_mul(other.bank - own.bank, share << 16),
        iso_mix(own.half_width, other.half_width, share),
        iso_mix(own.steepness, other.steepness, share),
        iso_mix(own.hold, other.hold, share),
        iso_mix(own.east, other.east, share),
        iso_mix(own.south, other.south, share),
    );
}

fn iso_course(river: IsoReach) -> i32 {
    let speed = (min(24 + (river.steepness >> 1), 127) * river.hold) >> 8;
    let current = bitcast<vec2u>((vec2i(river.east, river.south) * speed + 8192) >> vec2u(14)) & vec2u(255);
    let from_centre = iso_within((river.edge - river.fray + river.half_width) >> 5, 0, ISO_NO_COURSE);
    return from_centre | (min(river.half_width >> 4, 255) << 8) | bitcast<i32>((current.x << 16) | (current.y << 24));
}

fn iso_wall(river: IsoReach) -> i32 {
    return river.level + river.steepness * ISO_WALL_BY_STEEPNESS;
}

fn iso_river_ground(river: IsoReach, land: i32) -> i32 {
    var shaped = 0;
    if river.edge < 0 {
        let inside = min(-river.edge, river.half_width - (river.half_width >> 2));
        shaped = river.level - 1 - iso_mul(ISO_DEEPEST_BED, iso_ease_out(min(inside, 8 * ISO_STEPS_PER_METRE) << 14));
    } else {
        let outside = min(river.edge, ISO_BANK_REACH);
        let wall = iso_wall(river);
        let bank = wall + iso_mul(river.bank - wall, iso_smoothstep(outside << 16));
        shaped = bank + iso_mul(land - bank, iso_smoothstep(outside * ISO_PER_BANK_REACH));
    }
    let cut = min(shaped, land);
    return cut + iso_mul(shaped - cut, river.hold << 16);
}

fn iso_yielding(shaped: i32, land: i32, pad: i32) -> i32 {
    return iso_hold(shaped + iso_mul(land - shaped, pad));
}

fn iso_with_rim(land: i32, lake: i32, shore: i32, apron: i32) -> i32 {
    let past_crest = max(abs(shore - ISO_FLOOD_LINE) - ISO_RIM_CREST, 0);
    let rim = ISO_ONE - iso_smoothstep(past_crest * select(2, 4, shore > ISO_FLOOD_LINE));
    let natural = iso_mul(max(lake + ISO_RIM_HEIGHT - land, 0), rim);
    let on_deck = iso_mul(max(lake - land, 0), ISO_ONE - iso_smoothstep(past_crest * 16));
    return land + natural + iso_mul(on_deck - natural, iso_smoothstep(apron));
}

// The height, and 1 if the river's water may lie there.
fn iso_under_deck(river: IsoReach, shaped: i32, land: i32, works: IsoWorks) -> vec2i {
    if !ISO_MAY_HAVE_EDITS || works.apron == 0 {
        return vec2i(shaped, i32(river.edge < 0));
    }
    let closing = iso_within(iso_wall(river) + ISO_CLEARANCE - works.deck, 0, 1 << ISO_CLOSING_BITS) << (24u - ISO_CLOSING_BITS);
    let sunk = iso_mul(closing, river.hold << 16);
    var outer = shaped + iso_mul(max(land - shaped, 0), iso_smoothstep(works.apron));
    if river.edge < 0 {
        let ford = works.deck - ISO_FORD_ALLOWANCE;
        outer = select(outer, min(outer, max(shaped, ford)), sunk == 0 && ford < river.level);
        outer += iso_mul(max(iso_wall(river) - outer, 0), iso_mul(iso_smoothstep(works.apron * 4), sunk));
        outer = select(outer, max(outer, iso_wall(river)), outer >= river.level && river.hold > 0);
    }
    let is_open = river.edge < iso_mul(ISO_FORD_SPREAD, works.apron);
    let is_channel = select(is_open, river.edge < 0 && works.apron < (ISO_ONE >> 1), sunk == ISO_ONE);
    return vec2i(outer + iso_mul(land - outer, iso_smoothstep((works.apron - ISO_ONE) * 8 + ISO_ONE)), i32(is_channel));
}

fn iso_seepage(level: i32, land: i32, bottom: i32, nearness: i32) -> i32 {
    let surface = level - 4 * iso_within(level - land, 0, ISO_ONE);
    return iso_mul(max(min(surface, land) - bottom, 0), iso_within(nearness, 0, ISO_ONE));
}

fn iso_flood(record: i32, at: vec2i, land: i32, shore: i32, grain: i32, works: IsoWorks) -> IsoWater {
    let lake = iso_water[record];
    let count = iso_water[record + 1];
    var undug = land;
    if lake > 0 {
        undug = iso_yielding(iso_with_rim(land, lake, shore, works.apron), land, works.old_pad);
    }
    let is_in_basin = lake > 0 && shore > ISO_FLOOD_LINE && undug + min(min(works.dug, -works.unseen), 0) < lake;

    var water = iso_sea_alone(iso_hold(undug + works.dug));
    var is_channel = false;
    var level = 0;
    var dryness = 0x7fffffff;
    var seeped = vec2i();
    if count > 0 && works.old_pad < ISO_ONE {
        let held_grain = iso_within(grain, -ISO_ONE, ISO_ONE);
        var river = iso_reach(iso_segment(iso_water[record + 2]), at, held_grain);
        for (var index = 1; index < count; index++) {
            river = iso_nearer(river, iso_reach(iso_segment(iso_water[record + 2 + index]), at, held_grain));
        }
        let decked = iso_under_deck(river, iso_yielding(iso_river_ground(river, undug), undug, works.old_pad), undug, works);
        undug = iso_hold(decked.x);
        is_channel = decked.y != 0;
        water.height = iso_hold(undug + works.dug);
        water.course = iso_course(river);
        level = river.level;
        dryness = abs(water.height - level) + 8 * max(river.edge, 0);
        if works.dug < 0 {
            let nearness = (ISO_BANK_REACH - iso_within(river.edge, 0, ISO_BANK_REACH)) * ISO_PER_BANK_REACH * 3;
            seeped.x = iso_seepage(level, undug, water.height, nearness);
        }
    }
    if lake > 0 && works.dug < 0 {
        seeped.y = iso_seepage(lake, undug, water.height, (shore - ISO_SEEPAGE_LINE) * 6);
    }

    let is_flooded = is_in_basin && water.height < lake;
    if is_channel && water.height < level && level > select(0, lake, is_flooded) {
        water.biome = ISO_RIVER;
        water.depth = level - water.height;
    } else if is_flooded {
        water.biome = ISO_LAKE;
        water.depth = lake - water.height;
    } else if max(seeped.x, seeped.y) > max(-water.height, 0) {
        water.biome = select(ISO_LAKE, ISO_RIVER, seeped.x > seeped.y);
        water.depth = max(seeped.x, seeped.y);
    } else if water.height < 0 {
        water.depth = -water.height;
    } else {
        let from_lake = abs(water.height - lake) + (max(ISO_FLOOD_LINE - shore, 0) >> 8);
        water.depth = -min(min(dryness, from_lake), water.height);
    }
    return water;
}
