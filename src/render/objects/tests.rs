//! The models, their pictures, and the numbers that the shaders share with them.

use super::{
    foliage::{SIDE, Sheet},
    lists::{LISTS, PLOT_THREADS, Placing},
    models::{KINDS, MODELS, Model, VIEWS},
    outline::outline,
    pictures::{HALF_HEIGHT, picture},
    wardrobe::Instance,
};
use crate::{
    Class, Kind,
    gpu::{
        scatter::PLOT_ROOM,
        tests::{rust_layout, wgsl_layout},
    },
    render::sources,
};

#[test]
fn the_shaders_have_the_same_numbers() {
    let (place, objects) = (sources::place(true), sources::objects(true));
    assert_eq!(wgsl_layout(&place, "Placing"), rust_layout!(Placing: classes shadows tuft_steps tufts lists plots));
    assert_eq!(
        (wgsl_layout(&place, "Instance").1, Kind::all().len(), LISTS),
        (size_of::<Instance>(), KINDS, MODELS + 5)
    );
    assert!(
        place.contains(&format!("MODELS: u32 = {MODELS};"))
            && place.contains(&format!("PLOT_ROOM: u32 = {PLOT_ROOM};"))
            && place.contains(&format!("PLOT_THREADS: u32 = {PLOT_THREADS};"))
    );
    assert!(
        objects.contains(&format!("VIEWS: u32 = {VIEWS};"))
            && objects.contains(&format!("HALF_HEIGHT: f32 = {HALF_HEIGHT};"))
    );
}

#[test]
fn each_plant_is_as_tall_as_its_size_says_and_fits_its_pictures() {
    let (models, sheets) = (Model::all(), Sheet::ALL.map(Sheet::paint));
    assert!(models.iter().map(|model| 4 * model.quads.len()).sum::<usize>() <= u16::MAX.into());
    for (kind, model) in Kind::all().zip(&models) {
        assert!(
            model
                .quads
                .as_flattened()
                .iter()
                .all(|corner| corner.normal.is_normalized() && corner.tangent.is_normalized())
        );
        for view in 0..VIEWS {
            let texels = picture(model, view, &sheets);
            let rows: Vec<usize> =
                texels.chunks(SIDE).map(|row| row.iter().filter(|texel| texel[3] > 0).count()).collect();
            assert!(rows.iter().sum::<usize>() > SIDE * SIDE / 20 && rows[1] == 0, "{kind} from view {view}");
            if view == 0 && kind.class() != Class::Rock {
                let top = 0.5
                    + HALF_HEIGHT
                        * (1.0 - 2.0 * rows.iter().position(|count| *count > 0).unwrap() as f32 / SIDE as f32);
                assert!((0.9..1.06).contains(&top), "{kind} is {top} high");
            }
        }
    }
}

#[test]
fn an_outline_holds_its_pictures_and_leaves_out_much_of_the_blank() {
    let (models, sheets, mut areas) = (Model::all(), Sheet::ALL.map(Sheet::paint), Vec::new());
    for (kind, model) in Kind::all().zip(&models) {
        let views: Vec<_> = (0..VIEWS).map(|view| picture(model, view, &sheets)).collect();
        for pair in views.windows(2) {
            let [top, waist, foot] = outline(pair);
            for index in (0..SIDE * SIDE).filter(|index| pair.iter().any(|texels| texels[*index][3] > 0)) {
                let [x, y] = [index % SIDE, index / SIDE].map(|texel| (2 * texel + 1) as f32 / SIDE as f32 - 1.0);
                let end = if y < waist[1] { top } else { foot };
                let along = (y - waist[1]) / (end[1] - waist[1]);
                assert!(along < 1.0 && x.abs() < waist[0] + (end[0] - waist[0]) * along, "{kind} at {x}, {y}");
            }
            areas
                .push([top, foot].map(|end| (waist[0] + end[0]) * (end[1] - waist[1]).abs() / 4.0).iter().sum::<f32>());
        }
    }
    let share = areas.iter().sum::<f32>() / areas.len() as f32;
    assert!(share < 0.7, "{share}");
    assert!(sources::objects(true).contains(&format!("array<array<vec4f, 3>, {}>", areas.len())));
}
