// What is in the air over a living island, as sprites that are blended in the order of their numbers:
// showers, each fire's smoke and flames, the deck of cloud, and the drops around the eye.

// The showers stand on a lattice with this many a side.
const SHOWER_ROWS: u32 = 40;
// So many of a fire's sprites are smoke, and the rest are flames.
const PUFFS: u32 = 8;
// The side of the cube in which drops fall, in the objects' metres.
const DROP_ROOM: f32 = 32.0;

const SHOWER: u32 = 0;
const PUFF: u32 = 1;
const FLAME: u32 = 2;
const DECK: u32 = 3;
const DROP: u32 = 4;

struct Fires {
    count: vec4u,
    // A cell's column and row as two halves, its height, and how far that rises over two cells east and south.
    cells: array<vec4i, MOST_FIRES>,
}

@group(1) @binding(0) var<uniform> fires: Fires;

struct Sprite {
    @builtin(position) clip: vec4f,
    @location(0) point: vec3f,
    // The corner, from -1 to 1, and where the sprite is in its noise.
    @location(1) uv: vec4f,
    // Its light, and how much it hides.
    @location(2) colour: vec4f,
    @location(3) @interpolate(flat, either) kind: u32,
}

fn sprite(kind: u32, point: vec3f, uv: vec4f, colour: vec3f, alpha: f32) -> Sprite {
    // One that cannot be seen has no area.
    let clip = select(vec4f(0.0, 0.0, -1.0, 1.0), frame.view_projection * vec4f(point, 1.0), alpha > 0.002);
    return Sprite(clip, point, uv, vec4f(add_haze(colour, haze_before(point)), alpha), kind);
}

fn island_width() -> f32 {
    return frame.life_cell * (LIFE_SIDE - 1.0);
}

fn from_island(metres: vec2f, height: f32) -> vec3f {
    let place = metres - on_island(vec2f());
    return vec3f(place.x, height - frame.eye.y, place.y);
}

// The level direction to the right of a point, as the eye sees it.
fn right_of(point: vec3f) -> vec3f {
    return normalize(vec3f(-point.z, 0.0, point.x + 1e-4));
}

fn daylight() -> vec3f {
    return frame.skylight + frame.sunlight * (0.25 + 0.5 * frame.sun.y);
}

fn rain_of(life: Life) -> f32 {
    return smoothstep(RAIN_FROM, 0.8, life.cloud);
}

// From high up the weather is drawn thinly, so that the island under it can be tended.
fn seen_from_above() -> f32 {
    return smoothstep(CLOUD_HEIGHT, 3.0 * CLOUD_HEIGHT, frame.eye.y);
}

fn shower(index: u32, corner: vec2f) -> Sprite {
    let cell = vec2u(index % SHOWER_ROWS, index / SHOWER_ROWS);
    let rolls = grain_rolls(vec2i(cell), 61u);
    let metres = ((vec2f(cell) + rolls.xy) / f32(SHOWER_ROWS) - 0.5) * island_width();
    let life = life_in_cells(metres);
    let foot = from_island(metres, 0.0);
    let lean = vec3f(0.12 * frame.wind.x, 1.0, 0.12 * frame.wind.y) * CLOUD_HEIGHT;
    let point = foot + right_of(foot) * (380.0 * corner.x) + lean * (0.5 + 0.5 * corner.y);
    let alpha = 0.11 * rain_of(life) * smoothstep(250.0, 900.0, length(foot.xz)) * (1.0 - 0.6 * seen_from_above());
    return sprite(SHOWER, point, vec4f(corner, 64.0 * rolls.zw), daylight() * mix(vec3f(0.2, 0.23, 0.28), vec3f(0.55), life.frost), alpha);
}

fn of_fire(index: u32, corner: vec2f) -> Sprite {
    let fire = fires.cells[index / SPRITES_PER_FIRE];
    let own = index % SPRITES_PER_FIRE;
    let rolls = grain_rolls(vec2i(fire.x, i32(own)), 62u);
    let offset = rolls.xy - 0.5;
    let metres = (vec2f(f32(fire.x & 0xffff), f32(fire.x >> 16)) + offset - 0.5 * (LIFE_SIDE - 1.0)) * frame.life_cell;
    let foot = from_island(metres, (f32(fire.y) + 0.5 * dot(offset, vec2f(fire.zw))) / HEIGHT_STEPS_PER_METRE);
    let uv = vec4f(corner, 64.0 * rolls.zw);
    if own >= PUFFS {
        let size = (5.0 + 7.0 * rolls.z) * (0.4 + 0.6 * life_in_cells(metres).fire);
        let point = foot + right_of(foot) * (0.7 * size * corner.x) + vec3f(0.0, size * (0.7 + corner.y), 0.0);
        return sprite(FLAME, point, uv, EMBERS, 1.0);
    }
    // A puff rises for 32 seconds, growing and leaning with the wind.
    let age = fract(frame.time / 32.0 + (f32(own) + rolls.z) / f32(PUFFS));
    let centre = foot + vec3f(0.0, 14.0 + 520.0 * age, 0.0) + vec3f(frame.wind.x, 0.0, frame.wind.y) * (520.0 * age * age);
    let right = right_of(centre);
    let point = centre + (right * corner.x + cross(right, normalize(centre)) * corner.y) * (26.0 + 150.0 * age);
    let colour = daylight() * (0.05 + 0.26 * age) * vec3f(1.0, 1.0, 0.95) + EMBERS * (0.06 * fade_out(0.0, 0.12, age));
    return sprite(PUFF, point, uv, colour, 0.42 * smoothstep(0.0, 0.05, age) * (1.0 - age) * (1.0 - age));
}

fn falling(index: u32, corner: vec2f) -> Sprite {
    let life = life_in_cells(on_island(vec2f()));
    let rolls = grain_rolls(vec2i(i32(index), 0), 63u);
    let is_snow = life.frost > 0.5;
    let velocity = select(vec3f(1.0, -8.0, 0.25), vec3f(0.5, -1.0, 0.125), is_snow);
    let eye = vec3f(frame.wrapped.x, frame.eye.y, frame.wrapped.y) / frame.object_scale;
    var centre = (fract(rolls.xyz + (frame.time * velocity - eye) / DROP_ROOM) - 0.5) * DROP_ROOM;
    centre.x += 0.2 * f32(is_snow) * sin(1.5707964 * frame.time + f32(index));
    let distance = length(centre);
    let width = max(select(0.004, 0.018, is_snow), 0.9 * frame.pixel * distance);
    let point = centre + right_of(centre) * (width * corner.x) + normalize(velocity) * (select(0.22, width, is_snow) * corner.y);
    let is_falling = rolls.w < rain_of(life) && frame.eye.y < CLOUD_HEIGHT;
    let alpha = select(0.32, 0.9, is_snow) * f32(is_falling) * smoothstep(0.4, 1.2, distance) * fade_out(0.3, 0.5, distance / DROP_ROOM);
    return sprite(DROP, point * frame.object_scale, vec4f(corner, 0.0, 0.0), daylight() * select(0.4, 0.7, is_snow), alpha);
}

@vertex
fn sprite_vertex(@builtin(vertex_index) vertex: u32, @builtin(instance_index) index: u32) -> Sprite {
    let corner = vec2f(quadrant_offset(vertex)) * 2.0 - 1.0;
    let deck = SHOWERS + fires.count.x * SPRITES_PER_FIRE;
    if index < SHOWERS {
        return shower(index, corner);
    } else if index < deck {
        return of_fire(index - SHOWERS, corner);
    } else if index == deck {
        return sprite(DECK, from_island(corner * (0.5 * island_width()), CLOUD_HEIGHT), vec4f(), vec3f(), 1.0);
    }
    return falling(index - deck, corner);
}

// The noise repeats every 1,024 of its units, so a smaller scale makes it larger than the island.
fn billows(at: vec2f) -> vec3f {
    return grain(at, 0.125, 64u) + vec3f(0.55, 1.0, 1.0) * grain(at, 0.25, 65u) + vec3f(0.3, 0.8, 0.8) * grain(at, 0.5, 66u)
        + vec3f(0.16, 0.5, 0.5) * grain(at, 1.0, 67u);
}

// From above the cloud is thin and bright, so that the island shows. From below it is thick and grey.
fn deck_colour(point: vec3f) -> vec4f {
    let metres = on_island(point.xz);
    let shape = billows((metres - frame.time * vec2f(4.0, 0.0)) / 96.0);
    let thickness = life_in_cells(metres + 60.0 * shape.yz).cloud;
    let cover = smoothstep(0.12, 0.85, thickness + 0.3 * shape.x * saturate(4.0 * thickness));
    let is_above = point.y < 0.0;
    let lit = saturate(0.7 - 0.12 * dot(shape.yz, normalize(frame.sun.xz)));
    let colour = daylight() * select(0.4 - 0.24 * thickness + 0.04 * shape.x, 0.34 + 0.36 * lit, is_above);
    let alpha = cover * select(0.95, (0.5 + 0.22 * shape.x) * (1.0 - 0.55 * seen_from_above()), is_above) * smoothstep(40.0, 500.0, abs(point.y));
    return vec4f(add_haze(colour, haze_before(point)), alpha);
}

@fragment
fn sprite_fragment(in: Sprite) -> @location(0) vec4f {
    var colour = in.colour;
    let round = saturate(1.0 - dot(in.uv.xy, in.uv.xy));
    if in.kind == DECK {
        colour = deck_colour(in.point);
    } else if in.kind == SHOWER {
        let streaks = grain(in.uv.zw + vec2f(5.0 * in.uv.x, 0.6 * in.uv.y + 0.125 * frame.time), 1.0, 68u).x;
        colour.a *= (1.0 - in.uv.x * in.uv.x) * fade_out(0.6, 1.0, in.uv.y) * (1.0 + 0.8 * streaks);
    } else if in.kind == PUFF {
        let shape = billows(in.uv.zw + 9.0 * in.uv.xy).x;
        colour = vec4f(colour.rgb * (1.0 + 0.15 * shape + 0.25 * in.uv.y), colour.a * smoothstep(0.0, 1.0, round * (1.0 + 0.6 * shape)));
    } else if in.kind == FLAME {
        let licks = billows(in.uv.zw + vec2f(15.0 * in.uv.x, 8.0 * in.uv.y - 16.0 * frame.time)).x;
        let heat = saturate(round * (0.62 - 0.5 * in.uv.y + 0.6 * licks) - 0.25 * abs(in.uv.x) * (1.5 + in.uv.y) - 0.1);
        colour = vec4f(colour.rgb * (0.28 + heat * heat * vec3f(1.0, 2.2, 3.0)), 0.85 * smoothstep(0.0, 0.45, heat) * smoothstep(-0.9, -0.3, in.uv.y));
    } else {
        colour.a *= sqrt(round);
    }
    return vec4f(present(colour.rgb, in.clip.xy), saturate(colour.a));
}
