// Applies a world's edits to the ground at a position, in their order.

struct IsoShaping {
    height: i32,
    pad: i32,
    cleared: i32,
    touched: i32,
    kept: i32,
    tilt: vec2i,
}

fn iso_apply_edit(before: IsoShaping, piece: IsoPiece, near: IsoNear) -> IsoShaping {
    let is_pad = piece.kind == ISO_PAD;
    let is_raise = piece.kind == ISO_RAISE;
    let t = iso_within(iso_mul(ISO_PIECE_EDGE - near.square, piece.sharpness), 0, ISO_ONE);
    let weight = select(iso_mul(t, t), iso_smoothstep(t), is_pad);
    let change = select(iso_hold(near.height) - before.height, near.height, is_raise);
    let core = max(weight * ISO_CORE_SHARPNESS - (ISO_CORE_SHARPNESS - 1) * ISO_ONE, 0);
    let height = iso_hold(before.height + iso_mul(change, weight));

    let left = select(ISO_ONE - weight, ISO_ONE, is_raise);
    let rate = select(select(0, 2 * t, t < ISO_ONE), iso_mul(t, ISO_ONE - t) * 6, is_pad);
    let fall = iso_mul(iso_slope(0, change, piece.reciprocal), iso_mul(rate, piece.sharpness) * 2);
    let east = iso_mul(before.tilt.x, left) - iso_mul(fall, near.offset.x);
    let south = iso_mul(before.tilt.y, left) - iso_mul(fall, near.offset.y);
    return IsoShaping(
        select(height, before.height, weight < 1),
        select(max(before.pad - weight * ISO_TAKEOVER, 0), max(before.pad, core), is_pad),
        select(max(before.cleared, core), before.cleared, is_raise),
        max(before.touched, weight),
        iso_mul(before.kept, left),
        min(max(vec2i(east, south), vec2i(-ISO_STEEPEST_TILT)), vec2i(ISO_STEEPEST_TILT)),
    );
}

fn iso_shaping(at: vec2i, height: i32) -> IsoShaping {
    var shaping = IsoShaping(height, 0, 0, 0, ISO_ONE, vec2i());
    let list = iso_list_at(at);
    let out_of_reach = IsoNear(vec2i(), ISO_ONE, 0);
    var near = out_of_reach;
    for (var entry = list.x; entry < list.y; entry++) {
        let piece = iso_piece(iso_piece_start(entry));
        near = iso_nearer_stretch(near, iso_near(piece, at));
        let is_last_of_edit = entry + 1 == list.y || iso_edits[iso_piece_start(min(entry + 1, list.y - 1))] != piece.edit;
        if is_last_of_edit {
            shaping = iso_apply_edit(shaping, piece, near);
            near = out_of_reach;
        }
    }
    return shaping;
}

fn iso_reshaped(shaping: IsoShaping, original: IsoTerrain) -> IsoTerrain {
    if shaping.touched < 1 {
        return original;
    }
    let own = vec2i(iso_mul(original.dx, shaping.kept), iso_mul(original.dy, shaping.kept));
    let slope = own + shaping.tilt;
    let steepness = iso_mul(original.steepness, shaping.kept) + iso_length(slope.x, slope.y) - iso_length(own.x, own.y);
    var ground = original;
    ground.height = shaping.height;
    ground.inland = shaping.height;
    ground.dx = slope.x;
    ground.dy = slope.y;
    ground.steepness = iso_within(steepness, 0, 2 * ISO_ONE);
    ground.unmeasured_slope = iso_mul(original.unmeasured_slope, shaping.kept);
    return ground;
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
