// Works out what a level mirror would show at each pixel, by following its ray across a small picture
// of the land. So seas, lakes and rivers at any height all reflect, in one pass.

// Colour, and the distance from the eye, which is 0 for the sky and negative for water.
@group(1) @binding(0) var source: texture_2d<f32>;

const STEPS: f32 = 16.0;
const HALVINGS: u32 = 3;

// A mirrored ray's way across the picture.
struct Track {
    // The texel where it starts, and the way from there to where it would end infinitely far away.
    first: vec2f,
    way: vec2f,
    // The eye's distance from the water, and the terms of the square of its distance from a point of the ray.
    distance: f32,
    terms: vec2f,
}

// What is in the picture some of the way along a track. A texel beyond the picture's sides is that at the edge.
fn source_along(track: Track, along: f32) -> vec4f {
    return textureLoad(source, vec2i(clamp(track.first + track.way * along, vec2f(), 1.0 / frame.mirror_size - 1.0)), 0);
}

// What is much nearer than the water only hides the ray, and does not stop it.
fn is_behind(land: f32, track: Track, along: f32) -> bool {
    let travelled = along / (1.0 - along);
    let share = land / track.distance;
    return share > 0.5 && 1.01 * share * share < 1.0 + travelled * (track.terms.x + travelled * track.terms.y);
}

// One triangle covers the picture.
@vertex
fn backdrop_vertex(@builtin(vertex_index) index: u32) -> Backdrop {
    let corner = vec2f(vec2u(index & 1u, index >> 1)) * 4.0 - 1.0;
    let near = frame.inverse * vec4f(corner, 1.0, 1.0);
    return Backdrop(vec4f(corner, 0.0, 1.0), near.xyz / near.w);
}

@fragment
fn reflect_fragment(in: Backdrop) -> @location(0) vec4f {
    let ray = normalize(in.ray);
    let own = textureLoad(source, vec2i(in.clip.xy), 0);
    let distance = abs(own.w);
    // A river can be above the eye, and then it slopes towards it.
    let onward = vec3f(ray.x, max(-ray.y, 3.0 * ray.y + 0.004), ray.z);
    let start = frame.view_projection * vec4f(ray * distance, 1.0);
    let end = frame.view_projection * vec4f(onward, 0.0);
    if distance == 0.0 || end.w < 0.05 {
        return vec4f();
    } else if own.w > 0.0 {
        // Only the water's very edge reads this, and what it reflects is its own bank.
        return vec4f(own.rgb, 1.0) * 0.7;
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
    for (; share <= 1.0; share += 1.0 / STEPS) {
        behind = limit * share * (0.35 + 0.65 * share);
        if is_behind(source_along(track, behind).w, track, behind) {
            break;
        }
        before = behind;
    }
    var found = vec4f();
    if share <= 1.0 {
        for (var halving = 0u; halving < HALVINGS; halving++) {
            let along = 0.5 * (before + behind);
            let is_past = is_behind(source_along(track, along).w, track, along);
            before = select(along, before, is_past);
            behind = select(behind, along, is_past);
        }
        found = vec4f(source_along(track, behind).rgb, 1.0);
    } else {
        // A ray that leaves the picture in front of land most likely meets more of it.
        let spacing = vec2f(0.14 * saturate(-last.y * 3.0) / frame.mirror_size.x, 0.0);
        let top = Track(track.first + track.way * limit, spacing, 0.0, vec2f());
        for (var tap = -2.5; tap < 2.0; tap += 1.0) {
            let land = source_along(top, tap + dither(in.clip.xy));
            found += vec4f(land.rgb, 1.0) * f32(land.w > 0.0) / 5.0;
        }
    }
    return found * smoothstep(0.05, 0.35, end.w);
}
