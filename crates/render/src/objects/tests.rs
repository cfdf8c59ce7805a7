//! The models and their impostors.

use isoterra_core::{Class, Kind};

use super::{
    foliage::{SIDE, Sheet},
    impostors::{HALF_HEIGHT, impostor},
    models::{KINDS, Model, OUTLINES, VIEWS},
    outline::outline,
};

#[test]
fn each_kind_has_a_model() {
    assert_eq!(Kind::all().len(), KINDS);
}

#[test]
fn each_plant_is_as_tall_as_its_size_says_and_fits_its_impostors() {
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
            let texels = impostor(model, view, &sheets);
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
fn an_outline_holds_its_impostors_and_leaves_out_much_of_the_blank() {
    let (models, sheets, mut areas) = (Model::all(), Sheet::ALL.map(Sheet::paint), Vec::new());
    for (kind, model) in Kind::all().zip(&models) {
        let views: Vec<_> = (0..VIEWS).map(|view| impostor(model, view, &sheets)).collect();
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
    assert_eq!(areas.len(), OUTLINES);
}
