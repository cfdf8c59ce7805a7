// The sky, and the open sea beyond the last tile. Their triangles reach behind the eye, where some drivers cannot
// interpolate, so each pixel works out its own ray.

// The open sea ends this far from the eye, which is at the horizon from any height that the eye reaches.
const SEA_REACH: f32 = 8e6;

// Clouds are bright on the side that faces the sun, and grey where they are thick.
fn clouds(ray: vec3f, sky: vec3f) -> vec3f {
    let place = cloud_place(vec3f(), vec3f(ray.x, max(ray.y, 0.0), ray.z));
    let shape = pattern(PATTERN_CLOUDS, place, 0.0) + vec4f(0.6, 0.6, 0.16, 0.0) * pattern(PATTERN_CLOUDS, 8.0 * place, 0.0);
    let cover = cloud_cover(shape.z) * saturate(5.4 * ray.y - 0.08);
    let facing = saturate(0.62 + 0.6 * dot(shape.xy, vec2f(frame.sun_right.z, -frame.sun_right.x)) - saturate(shape.z - 0.32));
    let halo = saturate(dot(ray, frame.sun));
    let colour = 0.9 * frame.skylight + 0.25 * sky + frame.sunlight * (0.05 + facing * (0.3 + 0.3 * halo * halo * halo * halo));
    return mix(sky, colour, 0.9 * cover);
}

// A few cells of a lattice around the eye have a star, which is about a pixel wide.
fn stars(ray: vec3f) -> f32 {
    let cell = floor(ray * 60.0);
    let rolls = grain_rolls(vec2i(cell.xz), bitcast<u32>(i32(cell.y)));
    let miss = distance(ray, normalize(cell + 0.25 + 0.5 * rolls.xyz)) / frame.pixel;
    return 0.5 * pow(rolls.w, 24.0) * saturate(1.2 - miss);
}

// Four triangles make a tent from a little below the horizon to the zenith. The ground or the sea covers all beneath it.
@vertex
fn sky_vertex(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
    let corner = index / 3u + index % 3u;
    let level = vec2f((vec2u(corner + 1u, corner) >> vec2u(1)) & vec2u(1)) * 2.0 - 1.0;
    let ray = select(vec3f(level.x, -0.03, level.y), vec3f(0.0, 1.0, 0.0), index % 3u == 2u);
    return frame.view_projection * vec4f(ray, 0.0) * vec4f(1.0, 1.0, 0.0, 1.0);
}

@fragment
fn sky_fragment(@builtin(position) pixel: vec4f) -> @location(0) vec4f {
    let ray = ray_through(pixel.xy * frame.pixel_size);
    var colour = sky_colour(ray);
    if AIRLESS {
        colour = vec3f(stars(ray));
    } else if HIGH_QUALITY {
        colour = clouds(ray, colour);
    }
    let miss = 1.0 - dot(ray, frame.sun);
    colour += frame.sunlight * (6.0 * saturate(2.25 - 25000.0 * miss) + select(0.25, 0.0, AIRLESS) * exp(-miss * 900.0));
    if LIVING {
        colour = mix(colour, overcast(colour), smoothstep(0.0, 0.06, ray.y));
    }
    return vec4f(present(colour, pixel.xy), 1.0);
}

// A strip of triangles makes a square frame around the tiles. Like the sky, it has no depth.
@vertex
fn open_sea_vertex(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
    let corner = vec2f((vec2u(index + 2u, index) >> vec2u(2)) & vec2u(1)) * 2.0 - 1.0;
    let place = frame.tiled.xy + corner * select(frame.tiled.z, SEA_REACH, (index & 1u) == 1u);
    let point = vec3f(place.x, -max(frame.eye.y, 0.1), place.y);
    return frame.view_projection * vec4f(point, 1.0) * vec4f(1.0, 1.0, 0.0, 1.0);
}

@fragment
fn open_sea_fragment(@builtin(position) pixel: vec4f) -> @location(0) vec4f {
    let ray = ray_through(pixel.xy * frame.pixel_size);
    let point = ray * (max(frame.eye.y, 0.1) / max(-ray.y, 1e-5));
    var sunlit = 1.0;
    if HIGH_QUALITY {
        sunlit = past_clouds(point);
    }
    let footprint = water_footprint(point);
    let light = frame.sunlight * (frame.sun.y * sunlit) + frame.skylight * openness(0.0);
    let fresnel = fresnel_at(0.06 - ray.y);
    var colour = mix(DEEP_WATER * light, plain_reflection(fresnel), fresnel);
    if HIGH_QUALITY {
        let water = sea_water(ray, vec3f(), 1000.0, waves(turned(point.xz + frame.wrapped), footprint).slope, light);
        colour = finish_water(water, ray, pixel.xy, footprint, sunlit, light);
    }
    return vec4f(present(add_haze(colour, haze_before(point)), pixel.xy), 1.0);
}
