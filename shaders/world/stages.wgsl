// The generator's ground alone, which is the whole of a world that has no rivers and no age.
// `iso_spot` in shaders/water/stages.wgsl gives any world.

// The surface is 0 unless `with_surface`, which costs more.
fn iso_evaluate(at: vec2i, with_surface: bool) -> IsoSample {
    let ground = iso_ground(at);
    var surface = 0u;
    if with_surface {
        surface = iso_surface(at, ground);
    }
    return IsoSample(ground.height, surface);
}

fn iso_height(x: i32, y: i32) -> i32 {
    return iso_evaluate(vec2i(x, y), false).height;
}

fn iso_sample(x: i32, y: i32) -> IsoSample {
    return iso_evaluate(vec2i(x, y), true);
}
