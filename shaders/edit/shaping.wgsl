// Applies a world's edits to the ground at a position, in their order.

struct IsoWorks {
    old_pad: i32,
    apron: i32,
    deck: i32,
    unseen: i32,
    dug: i32,
}

struct IsoShaping {
    height: i32,
    works: IsoWorks,
    cleared: i32,
    track: i32,
    across: i32,
    touched: i32,
    kept: i32,
    tilt: vec2i,
}

fn iso_apply_edit(before: IsoShaping, piece: IsoPiece, near: IsoNear) -> IsoShaping {
    let is_pad = piece.kind == ISO_PAD || piece.kind == ISO_OUTLINE;
    let is_raise = piece.kind == ISO_RAISE;
    let t = iso_depth_at(piece, near.square);
    let weight = select(iso_mul(t, t), iso_smoothstep(t), is_pad);
    var change = select(iso_hold(near.height) - before.height, near.height, is_raise);
    if iso_has(piece, ISO_ROAD) {
        change = iso_mul(change, min((ISO_ONE - before.works.apron) * 4, ISO_ONE));
    }
    let core = max(weight * ISO_CORE_SHARPNESS - (ISO_CORE_SHARPNESS - 1) * ISO_ONE, 0);
    var after = before;
    after.height = select(iso_hold(before.height + iso_mul(change, weight)), before.height, weight < 1);
    after.works.deck += select(after.height - before.height, 0, iso_has(piece, ISO_ROAD));
    after.works.unseen += select(after.height - before.height, 0, iso_has(piece, ISO_DRAINS));
    if iso_has(piece, ISO_DECK) {
        let apron = max(iso_mul(t - ISO_ONE, piece.per_apron) + ISO_ONE, 0);
        let deck = iso_hold(near.height) + select(0, ISO_FORD_ALLOWANCE, iso_has(piece, ISO_ROAD));
        after.works.deck = select(deck, after.works.deck, apron < max(before.works.apron, 1));
        after.works.apron = max(apron, before.works.apron);
    } else {
        after.works.old_pad = select(max(before.works.old_pad - weight * ISO_TAKEOVER, 0), max(before.works.old_pad, core), is_pad);
    }
    if iso_has(piece, ISO_KEEPS_PAINT) {
        return after;
    }

    after.touched = max(before.touched, weight);
    after.cleared = max(before.cleared, select(0, core, iso_has(piece, ISO_BARE)));
    if piece.kind == ISO_PATH && iso_has(piece, ISO_BARE) {
        after.across = select(min(iso_mul(near.square, piece.per_core), ISO_ONE), before.across, core < max(before.track, 1));
        after.track = max(before.track, core);
    } else if is_pad {
        after.track = min(before.track, ISO_ONE - core);
    }
    let left = select(ISO_ONE - weight, ISO_ONE, is_raise);
    after.kept = iso_mul(before.kept, left);
    let rate = select(select(0, 2 * t, t < ISO_ONE), iso_mul(t, ISO_ONE - t) * 6, is_pad);
    var pitch = iso_slope(0, change, piece.reciprocal);
    if piece.sharpness > 4 * ISO_ONE {
        pitch = iso_within(iso_mul(pitch, piece.sharpness >> 2), -ISO_STEEPEST_TILT, ISO_STEEPEST_TILT);
    }
    let fall = iso_mul(pitch, iso_mul(rate, min(piece.sharpness, 4 * ISO_ONE)) * 2);
    let east = iso_mul(before.tilt.x, left) - iso_mul(fall, near.offset.x);
    let south = iso_mul(before.tilt.y, left) - iso_mul(fall, near.offset.y);
    after.tilt = min(max(vec2i(east, south), vec2i(-ISO_STEEPEST_TILT)), vec2i(ISO_STEEPEST_TILT));
    return after;
}

// `list` has the first entry to apply (x), and the one after the last (y).
fn iso_shaping(at: vec2i, list: vec2i, height: i32) -> IsoShaping {
    var shaping = IsoShaping(height, IsoWorks(), 0, 0, 0, 0, ISO_ONE, vec2i());
    let out_of_reach = IsoNear(vec2i(), ISO_ONE, 0, 0);
    var near = out_of_reach;
    for (var entry = list.x; entry < list.y; entry++) {
        let piece = iso_piece(iso_piece_start(entry));
        near = iso_nearer_stretch(piece, near, iso_near(piece, at));
        let is_last_of_edit = entry + 1 == list.y || iso_edits[iso_piece_start(min(entry + 1, list.y - 1))] != piece.edit;
        if is_last_of_edit {
            shaping = iso_apply_edit(shaping, piece, iso_whole(piece, near));
            near = out_of_reach;
        }
    }
    return shaping;
}

fn iso_reshaped(shaping: IsoShaping, original: IsoTerrain) -> IsoTerrain {
    if !ISO_MAY_HAVE_EDITS {
        return original;
    }
    let own = vec2i(iso_mul(original.dx, shaping.kept), iso_mul(original.dy, shaping.kept));
    let slope = own + shaping.tilt;
    var ground = original;
    ground.inland = select(original.inland, shaping.height, (original.height ^ shaping.height) < 0);
    ground.height = shaping.height;
    ground.dx = slope.x;
    ground.dy = slope.y;
    if shaping.touched > 0 {
        let steepness = iso_mul(original.steepness, shaping.kept) + iso_length(slope.x, slope.y) - iso_length(own.x, own.y);
        ground.steepness = iso_within(steepness, 0, 2 * ISO_ONE);
        ground.unmeasured_slope = iso_mul(original.unmeasured_slope, shaping.kept);
    }
    return ground;
}

fn iso_with_digs(before: IsoShaping, dug: i32) -> IsoShaping {
    let bared = min(abs(dug), 1 << ISO_BARE_DIG_BITS) << (24u - ISO_BARE_DIG_BITS);
    var after = before;
    after.works.dug = dug;
    after.cleared = max(before.cleared, bared);
    after.track = min(before.track, ISO_ONE - bared);
    return after;
}

fn iso_road(shaping: IsoShaping) -> i32 {
    return (min(shaping.track >> 16, 255) << 8) | (min(shaping.across >> 16, 255) << 16);
}

fn iso_mark_earth(shaping: IsoShaping, surface: u32, inland: i32) -> u32 {
    let earth = (surface & 0xffff00ffu) | (u32(ISO_EARTH) << 8);
    return select(earth, surface, inland < 0 || shaping.cleared < (ISO_ONE >> 1));
}

fn iso_clearing(shaping: IsoShaping, inland: i32) -> i32 {
    return select(shaping.cleared >> 16, 0, inland < 0);
}

fn iso_cleared(cover: u32, share: i32) -> u32 {
    let own = vec4i(vec4u(cover, cover >> 8, cover >> 16, cover >> 24) & vec4u(255));
    let mixed = vec4u((own * (256 - share) + ISO_EARTH_COVER * share) >> vec4u(8));
    return mixed.x | (mixed.y << 8) | (mixed.z << 16) | (mixed.w << 24);
}
