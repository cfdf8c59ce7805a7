//! Checks the work on whole grids: drainage, erosion, and the making of a watershed.

use isoterra_core::{
    World,
    water::{
        drainage::{reference::Reference, routes::Routes},
        watershed::{node_grid::NodeGrid, settings::WaterSettings},
    },
    world::trial::Trial,
};

use super::{awkward::AwkwardGrid, outcome::Outcome};
use crate::{Backend, FillError};

/// The node grid on which a software driver makes a watershed. A whole island would take it many seconds.
fn middle_of(grid: NodeGrid) -> NodeGrid {
    NodeGrid::new([-64 * grid.cell.steps(); 2], 129, grid.cell)
}

/// Drains and erodes a grid of awkward cases.
pub(super) async fn check_trial(trial: &Trial, backend: &Backend, outcome: &mut Outcome) -> Result<(), FillError> {
    let (routes, eroded) = (backend.route(&trial.relief()).await?, backend.erode(&trial.erosion).await?);
    outcome.samples += trial.erosion.shape.cells() as u64;
    for mismatch in trial.mismatches(&routes, &eroded) {
        outcome.mismatch(1, || format!("in the trial of drainage and erosion, {mismatch}"));
    }
    Ok(())
}

/// Drains a grid, and compares the result with the reference's.
pub(super) async fn check_drainage(
    grid: &AwkwardGrid,
    expected: &Routes,
    backend: &Backend,
    outcome: &mut Outcome,
) -> Result<(), FillError> {
    let actual = backend.route(&grid.relief()).await?;
    outcome.samples += grid.heights.len() as u64;
    if let Some(cell) = expected.first_difference(&actual) {
        outcome.mismatch(1, || format!("the drainage of {} differs at cell {cell}", grid.name));
    }
    Ok(())
}

/// Makes the watershed of a prepared world again, and compares the tables.
pub(super) async fn check_watershed(
    world: &World,
    backend: &Backend,
    outcome: &mut Outcome,
    pause: impl AsyncFn(),
) -> Result<(), FillError> {
    let mut expected = world.clone();
    if backend.is_software_gpu() {
        expected = world.with_water_settings(
            world.stages.water_settings.map(|settings| WaterSettings { grid: middle_of(settings.grid), ..settings }),
        );
        expected.prepare_by(Reference);
    }
    let actual = expected.with_water_settings(expected.stages.water_settings);
    backend.prepare_in_slices(&actual, pause).await?;
    let (expected, actual) = (expected.stages.hydrology(), actual.stages.hydrology());
    let differing = expected.iter().zip(actual).filter(|(a, b)| a != b).count() + expected.len().abs_diff(actual.len());
    if differing > 0 {
        outcome.mismatch(differing as u64, || {
            format!("in {}, {differing} words of the hydrology buffer differ", world.code())
        });
    }
    Ok(())
}
