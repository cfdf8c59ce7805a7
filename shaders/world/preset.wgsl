// The source of a preset's world. For a recipe's world, src/recipe/ writes these in place of this file.

const ISO_HAS_RECIPE = false;
const ISO_HAS_LOOK = false;

fn iso_source(seams: IsoSeams, with_surface: bool, ruling: u32) -> IsoGround {
    return IsoGround(iso_ground(seams.at), IsoClimate());
}

fn iso_rules(at: vec2i, finished: array<i32, 7>, value: u32) -> array<i32, 5> {
    return array<i32, 5>();
}
