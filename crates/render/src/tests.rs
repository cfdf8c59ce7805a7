//! Tile choice, which is pure and needs no adapter.

use std::collections::HashSet;

use glam::{DVec3, Mat4};
use isoterra_core::{Preset, Seed, Stream, World};

use crate::{
    Camera,
    life::map_look::MapLook,
    tiles::{
        COARSEST, FINEST, Tile,
        bounds::{Bounds, ground},
        key::{Maker, TileSource},
        lod::Viewpoint,
        map::MapView,
        slots::{Eviction, Slots},
    },
};

const FLAT: Bounds = Bounds { low: 0.0, high: 0.0, featureless: false };

fn endless_worlds() -> [World; 2] {
    [1, 2].map(|seed| World::new(Seed(seed), Preset::Endless))
}

fn on_gpu(world: &World) -> TileSource<'_> {
    TileSource::new(world, Maker::Gpu)
}

/// Where a level meets the next, the finer has finished its morph and the coarser has not begun.
#[test]
fn patches_tile_the_ground_and_meet_without_cracks() {
    let mut random = Stream::from_state(41);
    for _ in 0..60 {
        let mut next = |scale: f64| f64::from(random.below(1 << 20)) / f64::from(1 << 20) * scale;
        let eye = DVec3::new(next(2e7) - 1e7, next(11.0).exp(), next(2e4) - 1e4);
        // A matrix of zeros has no sides, so nothing is culled.
        let viewpoint = Viewpoint::new(eye, eye.y, next(5.0), Mat4::ZERO.as_dmat4());
        let selection = viewpoint.select(&Preset::Endless.params(), |_| FLAT, |_| true);
        let squares: HashSet<Tile> = selection.patches.iter().map(|patch| patch.tile.child(patch.quadrant)).collect();
        let levels_at = |x: f64, y: f64| {
            (FINEST - 1..COARSEST)
                .filter(|level| squares.contains(&Tile::covering(*level, [x, y], [x + 1e-3, y + 1e-3]).next().unwrap()))
                .map(|level| level + 1)
                .collect::<Vec<_>>()
        };
        for square in &squares {
            let ((low, high), level) = (square.rectangle(), square.level + 1);
            let morph = |level, x: f64, y: f64| {
                let (start, end) = viewpoint.morph(level);
                ((DVec3::new(x - eye.x, eye.y, y - eye.z).length() - start) / (end - start)).clamp(0.0, 1.0)
            };
            assert_eq!(levels_at(low[0] + 1.0, low[1] + 1.0), [level]);
            for (x, y) in [(low[0], low[1]), (high[0], low[1]), (low[0], high[1]), (high[0], high[1])] {
                for other in [(-1.0, -1.0), (1.0, -1.0), (-1.0, 1.0), (1.0, 1.0)]
                    .into_iter()
                    .flat_map(|(dx, dy)| levels_at(x + dx, y + dy))
                {
                    assert!(
                        other <= level
                            || (other == level + 1 && morph(level, x, y) == 1.0 && morph(other, x, y) == 0.0),
                        "{viewpoint:?}"
                    );
                }
            }
        }
        let area: f64 = squares.iter().map(|square| Tile::side(square.level).powi(2)).sum();
        assert!(area >= 128_000.0_f64.powi(2));
    }
}

#[test]
fn the_frustum_culls_and_a_parent_covers_for_missing_tiles() {
    let eye = [100.0, 50.0, 100.0];
    let matrix = Mat4::from_cols_array_2d(&Camera::looking(eye, 90.0, 0.0, 1.5, 0.1).view_projection).as_dmat4();
    let (viewpoint, params) = (Viewpoint::new(eye.into(), 50.0, 4.0, matrix), Preset::Endless.params());
    let all = viewpoint.select(&params, |_| FLAT, |_| true);
    assert!(
        all.patches.len() > 100
            && all.patches.iter().all(|patch| patch.tile.child(patch.quadrant).rectangle().1[0] >= 100.0)
    );
    assert!(all.tiles.is_sorted_by_key(|tile| COARSEST - tile.level));

    let coarse = viewpoint.select(&params, |_| FLAT, |tile| tile.level >= 10);
    let squares: HashSet<Tile> = coarse.patches.iter().map(|patch| patch.tile.child(patch.quadrant)).collect();
    let lineage = |tile: Tile| std::iter::successors(Some(tile), |tile| Some(tile.parent())).take(12);
    assert!(
        all.patches
            .iter()
            .all(|patch| lineage(patch.tile.child(patch.quadrant)).any(|square| squares.contains(&square)))
    );
}

#[test]
fn estimated_bounds_hold_the_ground() {
    let mut random = Stream::from_state(42);
    for (round, preset) in (0..400).zip([Preset::Alpine, Preset::Archipelago].into_iter().cycle()).step_by(67) {
        let world = World::new(Seed(round), preset);
        for _ in 0..150 {
            let at = [(); 2].map(|()| f64::from(random.below(20_000)) - 10_000.5);
            let tile = Tile::covering(FINEST + random.below(9), at, at.map(|metres| metres + 0.1)).next().unwrap();
            let (bounds, (corner, _), gap) =
                (Bounds::estimate(&world, tile), tile.rectangle(), Tile::side(tile.level) / 15.0);
            for index in 0..256 {
                let height =
                    ground(&world, corner[0] + gap * f64::from(index % 16), corner[1] + gap * f64::from(index / 16));
                assert!(
                    (bounds.low..=bounds.high).contains(&height.max(0.0)) && (!bounds.featureless || height < -40.0),
                    "{height} in {bounds:?}, {tile:?}"
                );
            }
        }
    }
}

#[test]
fn a_full_atlas_gives_up_its_stalest_tile_and_never_one_in_use() {
    let ([first, second], mut slots) = (endless_worlds(), Slots::new(2, 1));
    let key = |world, column| on_gpu(world).key(Tile { level: 5, column, row: 0 });
    assert_eq!([0, 1, 2].map(|column| slots.insert(key(&first, column), ())), [Some(0), Some(1), None]);
    for _ in 0..2 {
        slots.begin_draw(Eviction::SpareLastDraw);
        slots.touch(key(&first, 0));
    }
    assert_eq!([2, 3].map(|column| slots.insert(key(&second, column), ())), [Some(1), None]);
    let from_cpu = TileSource::new(&first, Maker::Cpu).key(Tile { level: 5, column: 0, row: 0 });
    assert!(slots.get(key(&first, 1)).is_none() && slots.get(from_cpu).is_none());

    // The last draw's tiles are spared, unless this picture must be complete.
    slots.begin_draw(Eviction::SpareLastDraw);
    assert_eq!(slots.insert(key(&second, 3), ()), None);
    slots.touch(key(&first, 0));
    slots.touch(key(&second, 2));
    slots.begin_draw(Eviction::AnyUnused);
    assert_eq!([3, 4, 5].map(|column| slots.insert(key(&second, column), ())), [Some(0), Some(1), None]);
}

#[test]
fn the_map_remakes_only_the_tiles_that_a_change_touches() {
    let (world, mut slots) = (World::default(), Slots::new(31, 31));
    let view = MapView { centre: [0.0; 2], metres_per_pixel: 8.0, size: [1024, 1024] };
    assert_eq!(view.plan(&mut slots, &[on_gpu(&world)], 64).jobs.len(), 64);

    // The tiles are 1,024 m wide, and this lies across the edge between two of them.
    let mound = isoterra_core::Edit::Raise {
        at: world.position(1025.0, 2525.0).unwrap(),
        radius: 3200,
        by: isoterra_core::Height(4096),
    };
    let changed = world.with_edits([mound]).unwrap();
    let plan = view.plan(&mut slots, &[on_gpu(&changed)], 0);
    let remade: HashSet<Tile> = plan.jobs.iter().map(|job| job.1).collect();
    assert_eq!((remade, plan.pending), ([0, 1].map(|column| Tile { level: 10, column, row: 2 }).into(), 0));
    assert!(view.plan(&mut slots, &[on_gpu(&world)], 64).jobs.is_empty());
}

#[test]
fn planting_changes_the_look_of_only_the_tiles_that_it_reaches() {
    let world = World::default();
    let mut island = isoterra_play::Ecosystem::new(&world).unwrap();
    let before = MapLook::new(&(&island).into());
    // The tiles are 2,048 m wide, and planting reaches across the edge between two of them.
    island.tend(isoterra_play::Care::Plant, world.position(1900.0, -4900.0).unwrap()).unwrap();
    let (after, mut changed) = (MapLook::new(&(&island).into()), Vec::new());
    for tile in Tile::covering(11, [-10_000.0; 2], [10_000.0; 2]) {
        let map = isoterra_core::Cpu::new().fill(&world, &tile.grid(), isoterra_core::Layer::Map);
        let [old, new] = [&before, &after].map(|look| {
            let mut pixels = map.bytes().to_vec();
            look.paint(&tile.grid(), &mut pixels);
            (look.texels_under(&tile.grid()), pixels)
        });
        assert_eq!(old.0 != new.0, old.1 != new.1, "{tile:?}");
        changed.extend((old.0 != new.0).then_some([tile.column, tile.row]));
    }
    assert_eq!(changed, [[0, -3], [1, -3]]);
}

#[test]
fn the_map_is_covered_from_the_first_draw_and_then_settles() {
    let [first, second] = endless_worlds();
    for (metres_per_pixel, size) in [(0.01, [800, 600]), (17.3, [1281, 719]), (60.0, [7680, 4320])] {
        let (view, mut slots) = (MapView { centre: [1e7 + 0.3, -77.7], metres_per_pixel, size }, Slots::new(31, 31));
        let settled = (0..300).any(|_| {
            let plan = view.plan(&mut slots, &[on_gpu(&first), on_gpu(&second)], 4);
            let area: f32 = plan
                .pieces
                .iter()
                .map(|piece| (piece.rectangle[2] - piece.rectangle[0]) * (piece.rectangle[3] - piece.rectangle[1]))
                .sum();
            assert!((area / (size[0] * size[1]) as f32 - 1.0).abs() < 1e-5);
            plan.pending == 0
        });
        assert!(settled && view.plan(&mut slots, &[on_gpu(&second)], 4).jobs.is_empty(), "{view:?}");
    }
}
