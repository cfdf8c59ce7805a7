//! The models and their impostors.

use isoterra_core::{Class, Kind};

use super::{
    foliage::Sheet,
    impostors::{HEIGHT, VIEWS, WIDTH, crown_core, impostor, span},
    meshlets::{MESHLET_UNIT, MESHLET_UV_RANGE, TUFT_QUADS},
    models::{self, MODEL_FLOWERS, MODEL_GRASS, MOST_MESHLETS},
    outline::outline,
};

#[test]
fn every_model_fits_its_meshlets_and_solids_face_outwards() {
    let models = models::all();
    assert_eq!(models::shapes().count(), MODEL_GRASS);
    for (number, model) in models.iter().enumerate() {
        assert!((1..=MOST_MESHLETS).contains(&model.0.len()), "model {number} has {}", model.0.len());
        let most = f32::from(i16::MAX) / MESHLET_UNIT;
        for corner in model.corners() {
            assert!(corner.normal.is_normalized() && corner.tangent.is_normalized(), "model {number}");
            assert!(corner.position.length() < most && corner.uv.abs().max_element() < most * MESHLET_UV_RANGE);
        }
        let solids = model.0.iter().filter(|meshlet| meshlet.part.sheet.is_solid()).flat_map(|meshlet| &meshlet.quads);
        for [top_left, top_right, bottom_left, bottom_right] in solids {
            let diagonals = [top_right.position - bottom_left.position, top_left.position - bottom_right.position];
            assert!(
                diagonals[0].cross(diagonals[1]).dot(top_left.normal + bottom_right.normal) > 0.0,
                "model {number}"
            );
        }
    }
    for tuft in [MODEL_GRASS, MODEL_FLOWERS] {
        assert!(matches!(&models[tuft].0[..], [meshlet] if meshlet.quads.len() == TUFT_QUADS));
    }
}

#[test]
fn each_shape_is_its_own_is_as_tall_as_its_size_says_and_fits_its_outlines() {
    let (models, sheets, mut areas) = (models::all(), Sheet::ALL.map(Sheet::paint), Vec::new());
    for kind in Kind::all() {
        let mut sides = Vec::new();
        for (model, _) in models.iter().zip(models::shapes()).filter(|(_, (own, _))| *own == kind) {
            let views: Vec<_> = (0..VIEWS).map(|view| impostor(model, view, &sheets)).collect();
            for pair in views.windows(2) {
                let rows = outline(pair);
                for index in (0..WIDTH * HEIGHT).filter(|index| pair.iter().any(|texels| texels[*index][3] > 0)) {
                    let x = (2 * (index % WIDTH) + 1) as f32 / WIDTH as f32 - 1.0;
                    let y = (2 * (index / WIDTH) + 1) as f32 / HEIGHT as f32 - 1.0;
                    let [from, top, to, foot] =
                        *rows[..rows.len() - 1].iter().find(|row| (row[1]..row[3]).contains(&y)).unwrap();
                    assert!(x.abs() < from + (to - from) * (y - top) / (foot - top), "{kind} at {x}, {y}");
                }
                areas.push(
                    rows[..rows.len() - 1].iter().map(|row| (row[0] + row[2]) * (row[3] - row[1]) / 4.0).sum::<f32>(),
                );
            }
            let first_row = views[0].iter().position(|texel| texel[3] > 0).unwrap() / WIDTH;
            let [middle, half_height] = span(model, 0);
            let top = 0.5 + middle + half_height * (1.0 - 2.0 * first_row as f32 / HEIGHT as f32);
            let depth = crown_core(model, &views[0])[3];
            if kind.class() == Class::Rock || [Kind::Cactus, Kind::Snag].contains(&kind) {
                assert!(depth == 0.0 && (kind == Kind::Boulder || (0.88..1.09).contains(&top)), "{kind} is {top} high");
            } else {
                assert!(
                    (0.88..1.09).contains(&top) && (0.2..2.3).contains(&depth),
                    "{kind} is {top} high, and {depth} deep"
                );
            }
            sides.push(views[0].iter().map(|texel| texel[3] > 128).collect::<Vec<_>>());
        }
        for pair in sides.windows(2) {
            let differing = pair[0].iter().zip(&pair[1]).filter(|(first, second)| first != second).count();
            assert!(differing > WIDTH * HEIGHT / 30, "two shapes of {kind} differ in {differing} texels");
        }
    }
    let share = areas.iter().sum::<f32>() / areas.len() as f32;
    assert!(share < 0.7, "{share}");
}
