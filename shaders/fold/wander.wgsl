// The shares with which a recipe's ground is blended across a seam.

fn iso_exact_times(a: i32, b: i32) -> i32 {
    return iso_mul_high(a * 16, b * 16);
}

fn iso_eased(t: i32) -> vec2i {
    return vec2i(iso_exact_times(iso_exact_times(t, t), 3 * ISO_ONE - 2 * t), 6 * iso_exact_times(t, ISO_ONE - t));
}

// How far the blend of a seam leans at a coordinate along it, and the rate of that. `high` is that axis's edge.
fn iso_lean(steps: i32, high: i32) -> vec2i {
    let fold = iso_world.fold;
    let out = abs(steps);
    var lean = vec2i();
    var strength = ISO_WANDER;
    for (var octave = 0u; octave < ISO_WANDER_OCTAVES * fold.is_torn; octave++) {
        let frequency = fold.per_reach << (octave & 31u);
        let cell = iso_mul_high(out, frequency);
        let first = bitcast<i32>(iso_hash2(cell, i32(octave), fold.salt)) >> 7;
        let rise = (bitcast<i32>(iso_hash2(cell + 1, i32(octave), fold.salt)) >> 7) - first;
        let eased = iso_eased(i32((u32(out) * u32(frequency)) >> 8));
        lean.x += iso_exact_times(first + iso_exact_times(rise, eased.x), strength);
        lean.y += iso_exact_times(iso_exact_times(rise, eased.y), (strength << (octave & 31u)) >> 1);
        strength = iso_exact_times(strength, ISO_WANDER_GAIN);
    }
    let fade = iso_eased((iso_within(min(out, high - out), 0, fold.reach) * fold.per_reach) >> 6).x;
    let most = vec2i(ISO_ONE, 7 * ISO_ONE);
    lean = min(max(lean, -most), most);
    return vec2i(iso_exact_times(lean.x, fade), iso_exact_times(lean.y, fade));
}

// A neighbour's share on one axis, with its rates across the seam and along it.
fn iso_wandering(is_across: bool, side: i32, unbent: i32, lean: vec2i) -> vec3i {
    var depth = unbent;
    var give = 0;
    for (var round = 0u; round < ISO_WANDER_ROUNDS; round++) {
        let slack = iso_exact_times(depth, ISO_ONE - depth);
        depth += iso_exact_times(slack, lean.x);
        give += slack;
    }
    let eased = iso_eased(depth);
    let shares = vec3i(eased.x, side * eased.y, iso_exact_times(iso_exact_times(eased.y, give), lean.y));
    return select(vec3i(ISO_ONE, 0, 0) - shares, shares, is_across);
}

fn iso_blend_outputs(seams: IsoSeams, neighbour: u32, sums: array<i32, 5>, own: array<i32, 5>, other: array<i32, 5>) -> array<i32, 5> {
    let fold = iso_world.fold;
    var signs = select(vec2i(), vec2i(1, -1), fold.orientations == ISO_TURN4);
    signs.x = select(signs.x, iso_within(seams.at.y, -1, 1), fold.orientations == ISO_TURN2);
    signs = select(signs, seams.side, fold.low != vec2i());
    var leans = vec4i();
    if seams.depth.x > 0 {
        leans = vec4i(signs.x * iso_lean(seams.at.y, fold.high.y), 0, 0);
    }
    if seams.depth.y > 0 {
        leans = vec4i(leans.xy, signs.y * iso_lean(seams.at.x, fold.high.x));
    }
    let x = iso_wandering(iso_is_across(neighbour).x, seams.side.x, seams.depth.x, leans.xy);
    let y = iso_wandering(iso_is_across(neighbour).y, seams.side.y, seams.depth.y, leans.zw);
    let share = iso_exact_times(x.x, y.x);
    let rise = (iso_within((other[0] - own[0]) >> 7, -fold.reach, fold.reach) * fold.per_reach) >> 5;
    let east = iso_exact_times(rise, iso_exact_times(x.y, y.x) + iso_exact_times(x.x, y.z));
    let south = iso_exact_times(rise, iso_exact_times(x.x, y.y) + iso_exact_times(x.z, y.x));
    return array(
        sums[0] + iso_share_of(other[0] - own[0], share),
        iso_within(sums[1] + iso_share_of(other[1] - own[1], share) + east, -ISO_SLOPE_REACH, ISO_SLOPE_REACH),
        iso_within(sums[2] + iso_share_of(other[2] - own[2], share) + south, -ISO_SLOPE_REACH, ISO_SLOPE_REACH),
        sums[3] + iso_share_of(other[3] - own[3], share),
        sums[4] + iso_share_of(other[4] - own[4], share),
    );
}
