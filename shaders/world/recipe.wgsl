// What the WGSL that is written for a recipe stands on. Whoever uses it declares `var<storage, read> iso_recipe: array<i32>`.

const ISO_HAS_RECIPE = true;

fn iso_source(at: vec2i, with_surface: bool) -> IsoGround {
    let outputs = iso_outputs(at, iso_island(at), with_surface);
    let steepness = min(iso_length(outputs[1], outputs[2]), 2 * ISO_ONE);
    let terrain = IsoTerrain(outputs[0], outputs[0], outputs[1], outputs[2], steepness, 0, 0, 0);
    return IsoGround(terrain, IsoClimate(outputs[3], outputs[4]));
}

// The height and the slope of `island`, if the recipe has one.
fn iso_island(at: vec2i) -> vec3i {
    if !ISO_HAS_ISLAND {
        return vec3i();
    }
    let island = iso_ground(at);
    return vec3i(island.height, island.dx, island.dy);
}
