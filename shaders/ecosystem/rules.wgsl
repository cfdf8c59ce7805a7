// One tick of one cell: first its water, then its plants, and last its fire.

struct Surroundings {
    index: i32,
    niche: Niche,
    cloud: i32,
    // The sum of the streams that drain into it.
    inflow: i32,
    seed_source: i32,
    fire_sources: vec2i,
}

fn water(cell: ptr<function, Cell>, around: Surroundings, rain: i32, warmth: i32, dither: i32) {
    let fall = (rain * (around.niche.wetness + 96)) >> 7;
    var arriving = 0;
    if warmth < FROST {
        (*cell).snow = min((*cell).snow + ((fall + 7) >> 3), DEEPEST_SNOW);
    } else {
        let thaw = min((warmth - FROST + 8) >> 3, (*cell).snow);
        (*cell).snow -= thaw;
        arriving = fall + 8 * thaw;
    }

    let soil = (*cell).soil;
    let runoff = (arriving * soil) >> 13;
    let spring = soil >> 11;
    (*cell).stream = min(around.inflow + runoff + spring, GREATEST_STREAM);

    let heat = max(warmth - (around.niche.wetness >> 1) + 40, 0);
    let drying = (((soil * heat) >> 8) + dither) >> 8;
    let seepage = min(around.inflow >> 6, MOST_SEEPAGE);
    (*cell).soil = iso_within(soil + arriving - runoff - spring + seepage - drying, 0, FULL_SOIL);
}

fn plants(cell: ptr<function, Cell>, around: Surroundings, sky: Sky, warmth: i32, dither: i32, luck: i32) -> i32 {
    let before = *cell;
    let spare = before.soil + (before.growth >> 6) - 3 * around.niche.wetness - DRY_SOIL;
    let thirst = iso_within(before.thirst + select(-QUENCHING, 1, spare < 0), 0, MOST_THIRST);
    let is_held_back = before.snow > 0 || before.fire > FRESH_ASH;
    let vigour = select(iso_within(min(spare >> 4, warmth - FROST), 0, FASTEST_GROWTH), 0, is_held_back);
    let gain = select((vigour + (dither >> 5)) >> 3, -WITHERED, thirst >= WITHERING);
    let grown = iso_within(before.growth + gain, 0, FULL_GROWTH);

    let is_seeded = (around.seed_source & FULL_GROWTH) >= SEEDING && luck < SEED_TAKES;
    let sprout = select(0, 1, is_seeded && vigour > 0 && around.niche.ceiling > 0);

    (*cell).growth = select(grown, sprout, before.growth == 0);
    (*cell).thirst = select(thirst, 0, (*cell).growth == 0);
    if around.niche.ceiling == 3 && before.growth >= TREES {
        (*cell).deadwood = min(before.deadwood + sky.deadwood_falls, MOST_DEADWOOD);
    }
    return select(0, DIED, before.growth > 0 && grown == 0);
}

fn fire(cell: ptr<function, Cell>, around: Surroundings, sky: Sky, rain: i32, luck: i32) -> i32 {
    let before = *cell;
    if before.fire > FRESH_ASH {
        (*cell).fire = max(before.fire - select(1, 4, rain > 0), FRESH_ASH);
        (*cell).growth = max(before.growth - BURNT, min(before.growth, 1));
        (*cell).deadwood = 0;
        return 0;
    }
    (*cell).fire = max(before.fire - sky.ash_fades, 0);

    let is_struck = around.index == sky.strike;
    let fanned = select(vec2i(), sky.fanning, around.fire_sources >= vec2i(BURNING_WORD));
    let exposure = select(0, LIGHTNING, is_struck) + fanned.x + fanned.y;
    let fuel = min(before.growth >> 7, 12 * around.niche.ceiling) + (before.deadwood >> 2);
    let parched = max(DAMP_SOIL - before.soil, 0);
    let dryness = select(parched >> 6, parched >> 7, sky.is_night == 1);
    let can_catch = around.niche.burns && before.fire + before.snow + rain == 0;
    if can_catch && luck < fuel * dryness * exposure {
        (*cell).fire = IGNITED;
        return CAUGHT_FIRE | select(0, WAS_STRUCK, is_struck);
    }
    return 0;
}

// Returns the bits of what has happened to the cell.
fn tick(cell: ptr<function, Cell>, around: Surroundings, sky: Sky) -> i32 {
    let mixed = bitcast<u32>(around.index ^ sky.salt) * 0x2c1b3c6du;
    let roll = (mixed ^ (mixed >> 15)) * 0x297a2d39u;
    let luck = i32(roll >> 16);
    let dither = i32((roll >> 8) & 255u);
    let rain = iso_within(around.cloud - sky.rain_from, 0, HEAVIEST_RAIN);
    let warmth = around.niche.warmth + sky.warmth;
    water(cell, around, rain, warmth, dither);
    var happened = 0;
    if sky.is_night == 0 {
        happened = plants(cell, around, sky, warmth, dither, luck);
    }
    return happened | fire(cell, around, sky, rain, luck);
}
