// What the WGSL that is written for a recipe stands on. Whoever uses it declares `var<storage, read> iso_recipe: array<i32>`.

const ISO_HAS_RECIPE = true;

// The words that are carried to the surface rules are those of the neighbour that is `ruling`.
fn iso_source(seams: IsoSeams, with_surface: bool, ruling: u32) -> IsoGround {
    var own = array<i32, 5>();
    var outputs = own;
    // The recipe is called in one place, so that a driver compiles it once.
    var neighbour = 0u;
    loop {
        let at = iso_beyond_seam(seams, neighbour);
        let found = iso_outputs(at, iso_island(at), with_surface, neighbour == ruling);
        if neighbour == 0u {
            own = found;
            outputs = found;
        } else {
            outputs = iso_blend_outputs(seams, neighbour, outputs, own, found);
        }
        neighbour = iso_next_neighbour(seams, neighbour);
        if !ISO_MAY_FOLD || neighbour == 4u {
            break;
        }
    }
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
