// The source of a preset's world. For a recipe's world, src/recipe/ writes these in place of this file.

const ISO_HAS_RECIPE = false;

fn iso_source(at: vec2i, with_surface: bool) -> IsoGround {
    return IsoGround(iso_ground(at), IsoClimate());
}
