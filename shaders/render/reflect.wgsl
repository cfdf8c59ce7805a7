// Works out what a level mirror would show at each pixel, by following its ray across a small picture
// of the land. So seas, lakes and rivers at any height all reflect, in one pass.

// Colour, and the distance from the eye, which is 0 for the sky and negative for water.
@group(1) @binding(0) var source: texture_2d<f32>;

const STEPS: u32 = 16;
const HALVINGS: u32 = 3;

fn source_at(place: vec2f) -> vec4f {
    let size = vec2f(textureDimensions(source));
    return textureLoad(source, vec2i(clamp(place * size, vec2f(), size - 1.0)), 0);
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

    // Steps grow until the ray is behind the land, and then the last one is halved.
    var before = 0.0;
    var behind = -1.0;
    var seen = vec4f();
    var halvings = 0u;
    for (var step = 1u; (step <= STEPS || behind >= 0.0) && halvings < HALVINGS; step++) {
        let share = f32(step) / f32(STEPS);
        let along = select(limit * share * (0.35 + 0.65 * share), 0.5 * (before + behind), behind >= 0.0);
        let travelled = start.w * along / ((1.0 - along) * end.w);
        let land = source_at(mix(first, last, along));
        halvings += u32(behind >= 0.0);
        // What is much nearer than the water only hides the ray, and does not stop it.
        if land.w > 0.5 * distance && land.w < 0.995 * length(ray * distance + onward * travelled) {
            behind = along;
            seen = land;
        } else {
            before = along;
        }
    }
    // A ray that leaves the picture in front of land most likely meets more of it.
    var guess = vec4f();
    for (var tap = -2.0; tap <= 2.0 && behind < 0.0; tap += 1.0) {
        let top = source_at(mix(first, last, limit) + vec2f((tap + dither(in.clip.xy) - 0.5) * 0.14 * saturate(-last.y * 3.0), 0.0));
        guess += vec4f(top.rgb, 1.0) * f32(top.w > 0.0) / 5.0;
    }
    let found = select(guess, vec4f(seen.rgb, 1.0), behind >= 0.0);
    return found * smoothstep(0.05, 0.35, end.w);
}
