// Works out what a level mirror would show at each pixel, by following its ray across a small picture
// of the land. So seas, lakes and rivers at any height all reflect, in one pass.

// Colour, and the distance from the eye, which is 0 for the sky and negative for water.
@group(1) @binding(0) var source: texture_2d<f32>;

const STEPS: f32 = 16.0;
const HALVINGS: u32 = 3;
const TOP_TAPS: f32 = 128.0;
// What is nearer than this share of the water's distance only hides a mirrored ray, and does not stop it.
const IN_FRONT: f32 = 0.85;
// Water is looked for to each side of a texel, at so many offsets, each three times the last.
const SIDE_TAPS: u32 = 3;

// A mirrored ray's way across the picture.
struct Track {
    // The texel where it starts, and the way from there to where it would end infinitely far away.
    first: vec2f,
    way: vec2f,
    // The eye's distance from the water, and the terms of the square of its distance from a point of the ray.
    distance: f32,
    terms: vec2f,
}

// A texel beyond the picture's sides is that at the edge.
fn source_at(texel: vec2f) -> vec4f {
    return textureLoad(source, vec2i(clamp(texel, vec2f(), 1.0 / frame.mirror_size - 1.0)), 0);
}

fn source_along(track: Track, along: f32) -> vec4f {
    return source_at(track.first + track.way * along);
}

// The distance of the water at a texel, or 0 if there is none. A tree here is an impostor, which can cover water that its
// mesh leaves in view, so water is taken to go on behind whatever stands in front of it.
fn water_at(texel: vec2f, own: f32) -> f32 {
    var water = max(-own, 0.0);
    var offset = vec2f(2.0, 0.0);
    for (var tap = 0u; tap < SIDE_TAPS; tap++) {
        let beside = -min(source_at(texel - offset).w, source_at(texel + offset).w);
        water = select(water, beside, water == 0.0 && own > 0.0 && own < IN_FRONT * beside);
        offset *= 3.0;
    }
    return water;
}

fn is_behind(land: f32, track: Track, along: f32) -> bool {
    let travelled = along / (1.0 - along);
    let share = land / track.distance;
    return share > IN_FRONT && 1.01 * share * share < 1.0 + travelled * (track.terms.x + travelled * track.terms.y);
}

// How far along its track a ray has just passed behind land at some distance from the eye.
fn along_behind(land: f32, track: Track) -> f32 {
    let share = land / track.distance;
    let root = sqrt(max(track.terms.x * track.terms.x + 4.0 * track.terms.y * (1.03 * share * share - 1.0), 0.0));
    let travelled = max(root - track.terms.x, 0.0) / (2.0 * track.terms.y);
    return travelled / (1.0 + travelled);
}

// A texel as a reflection: its colour, and whether it is land beyond some distance.
fn as_reflection(texel: vec4f, nearest: f32) -> vec4f {
    return vec4f(texel.rgb, 1.0) * f32(texel.w > nearest);
}

struct Mirror {
    @builtin(position) pixel: vec4f,
    // The means of the left and of the right of the picture's top row.
    @location(0) @interpolate(flat, either) top_left: vec4f,
    @location(1) @interpolate(flat, either) top_right: vec4f,
    // The distance of the farthest land in that row.
    @location(2) @interpolate(flat, either) top_reach: f32,
}

// One triangle covers the picture.
@vertex
fn mirror_vertex(@builtin(vertex_index) index: u32) -> Mirror {
    var out = Mirror(vec4f(vec2f(vec2u(index & 1u, index >> 1)) * 4.0 - 1.0, 0.0, 1.0), vec4f(), vec4f(), 0.0);
    for (var across = 0.5 / TOP_TAPS; across < 1.0; across += 1.0 / TOP_TAPS) {
        let texel = source_at(vec2f(across / frame.mirror_size.x, 0.0));
        let land = as_reflection(texel, 0.0) * (2.0 / TOP_TAPS);
        out.top_reach = max(out.top_reach, texel.w);
        out.top_left += land * (1.0 - across);
        out.top_right += land * across;
    }
    return out;
}

@fragment
fn reflect_fragment(in: Mirror) -> @location(0) vec4f {
    let ray = ray_through(in.pixel.xy * frame.mirror_size);
    let own = source_at(in.pixel.xy);
    let distance = water_at(in.pixel.xy, own.w);
    // A river can be above the eye, and then it slopes towards it.
    let onward = vec3f(ray.x, max(-ray.y, 3.0 * ray.y + 0.004), ray.z);
    let start = frame.view_projection * vec4f(ray * distance, 1.0);
    let end = frame.view_projection * vec4f(onward, 0.0);
    if end.w < 0.05 {
        return vec4f();
    } else if distance == 0.0 {
        // Only the water's very edge reads this, and what it reflects is its own bank.
        return as_reflection(own, 0.0) * 0.7;
    }
    // The mirrored ray runs from `first` to `last` in the picture, unless it leaves by the top.
    let first = picture_place(start);
    let last = picture_place(end);
    let limit = min(first.y / max(first.y - last.y, 1e-5), 0.9995);

    let reach = start.w / (end.w * distance);
    let track = Track(first / frame.mirror_size, (last - first) / frame.mirror_size, distance, reach * vec2f(2.0 * dot(ray, onward), reach * dot(onward, onward)));

    // Steps grow until the ray is behind the land, and then the last one is halved.
    var before = 0.0;
    var behind = 0.0;
    var share = 1.0 / STEPS;
    // The distance of the land at the last step, and of the first whose edge the ray stepped over, such as a tree's tip.
    var last_land = 0.0;
    var stepped_over = 0.0;
    for (; share <= 1.0; share += 1.0 / STEPS) {
        behind = limit * share * (0.35 + 0.65 * share);
        let land = source_along(track, behind).w;
        if is_behind(land, track, behind) {
            break;
        }
        stepped_over = select(stepped_over, last_land, is_behind(last_land, track, behind) & (stepped_over == 0.0));
        last_land = land;
        before = behind;
    }
    let at_edge = along_behind(stepped_over, track);
    let edge = source_along(track, at_edge);
    var found = vec4f();
    if stepped_over > 0.0 && is_behind(edge.w, track, at_edge) {
        found = vec4f(edge.rgb, 1.0);
    } else if share <= 1.0 {
        for (var halving = 0u; halving < HALVINGS; halving++) {
            let along = 0.5 * (before + behind);
            let is_past = is_behind(source_along(track, along).w, track, along);
            before = select(along, before, is_past);
            behind = select(behind, along, is_past);
        }
        found = vec4f(source_along(track, behind).rgb, 1.0);
    } else {
        // A ray that leaves the picture in front of land most likely meets more of it. The farther out, the vaguer that is.
        let vague = mix(in.top_left, in.top_right, saturate(first.x)) * fade_out(0.5, 1.5, distance / (in.top_reach + 1e-3));
        found = mix(as_reflection(source_along(track, limit), IN_FRONT * distance), vague, saturate(-8.0 * last.y));
    }
    return found * smoothstep(0.05, 0.35, end.w);
}
