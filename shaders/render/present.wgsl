// From light to the target's values. The switch `ENCODE` is true for a target that leaves the sRGB encoding to us.

// A filmic curve and the sRGB encoding in one.
fn tone_mapped(colour: vec3f) -> vec3f {
    return saturate(colour * (1.032 * colour + 0.0398) / (colour * (colour + 0.2516) + 0.00453));
}

fn for_target(encoded: vec3f) -> vec3f {
    return select(encoded * (encoded * (encoded * 0.305 + 0.682) + 0.013), encoded, ENCODE);
}

// Tone-maps and dithers.
fn present(colour: vec3f, pixel: vec2f) -> vec3f {
    return for_target(max(tone_mapped(colour) + (dither(pixel) - 0.5) / 255.0, vec3f()));
}
