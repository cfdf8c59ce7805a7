// The sky, and the open sea beyond the last tile.

fn cloud_shape(at: vec2f) -> vec3f {
    return grain(at, 1.0, 7u) + vec3f(0.5, 1.0, 1.0) * grain(at, 2.0, 8u) + vec3f(0.28, 0.8, 0.8) * grain(at, 4.0, 9u)
        + vec3f(0.16, 0.6, 0.6) * grain(at, 8.0, 10u) + vec3f(0.09, 0.4, 0.4) * grain(at, 16.0, 11u)
        + vec3f(0.05, 0.3, 0.3) * grain(at, 32.0, 12u);
}

// Clouds are bright on the side that faces the sun, and grey where they are thick.
fn clouds(ray: vec3f, sky: vec3f) -> vec3f {
    let shape = cloud_shape(ray.xz / (ray.y + 0.14) * 1.3 + frame.time * 0.0078125 * vec2f(-0.5, 0.0));
    let cover = smoothstep(0.25, 0.95, shape.x) * smoothstep(0.015, 0.2, ray.y);
    let facing = saturate(0.6 - 0.16 * dot(shape.yz, normalize(frame.sun.xz)) - 0.45 * smoothstep(0.6, 1.5, shape.x));
    let halo = max(dot(ray, frame.sun), 0.0);
    let colour = 0.9 * frame.skylight + 0.25 * sky + frame.sunlight * (0.05 + facing * (0.3 + 0.3 * halo * halo * halo * halo));
    return mix(sky, colour, 0.9 * cover);
}

@fragment
fn backdrop_fragment(in: Backdrop) -> @location(0) vec4f {
    if frame.debug == DEBUG_BACKGROUND {
        return vec4f(1.0, 0.0, 1.0, 1.0);
    }
    let ray = normalize(in.ray);
    var colour: vec3f;
    if ray.y < 0.0 {
        let point = ray * min(max(frame.eye.y, 0.1) / -ray.y, 1e6);
        let footprint = water_footprint(point);
        let light = frame.sunlight * frame.sun.y + frame.skylight;
        let water = sea_water(ray, vec3f(), 1000.0, waves(point.xz + frame.wrapped, footprint), light);
        colour = add_haze(finish_water(water, point, footprint, 1.0, light), haze_before(point));
    } else {
        colour = sky_colour(ray);
        if HIGH_QUALITY {
            colour = clouds(ray, colour);
        }
        let miss = 1.0 - dot(ray, frame.sun);
        colour += frame.sunlight * (6.0 * fade_out(0.00005, 0.00009, miss) + 0.25 * exp(-miss * 900.0));
        if LIVING {
            colour = mix(colour, overcast(colour), smoothstep(0.0, 0.06, ray.y));
        }
    }
    return vec4f(present(colour, in.clip.xy), 1.0);
}
