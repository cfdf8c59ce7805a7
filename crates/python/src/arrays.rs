//! Errors, and work on each row of an array while other Python threads run.

use numpy::{PyReadonlyArray2, PyReadwriteArray2};
use pyo3::{exceptions::PyValueError, prelude::*};

pyo3::create_exception!(isoterra, InputError, PyValueError, "Input that does not describe a world, a place or a grid.");

/// Ctrl-C is noticed after this many rows.
const BATCH: usize = 1 << 14;

/// Rows of coordinates.
pub type Given<'py> = PyReadonlyArray2<'py, f64>;
/// A row of results for each of those. Python makes it, so that a lack of memory is a `MemoryError`.
pub type Answers<'py> = PyReadwriteArray2<'py, f64>;

pub fn raise(error: isoterra::InputError) -> PyErr {
    InputError::new_err(error.to_string())
}

pub fn answer_each<const GIVEN: usize, const ANSWER: usize>(
    given: Given<'_>,
    mut answers: Answers<'_>,
    answer: impl Fn([f64; GIVEN]) -> Result<[f64; ANSWER], isoterra::InputError> + Sync,
) -> PyResult<()> {
    let py = given.py();
    let (given, answers) = (given.as_slice()?.as_chunks::<GIVEN>().0, answers.as_slice_mut()?.as_chunks_mut().0);
    if let Some(index) = given.iter().position(|row| row.iter().any(|metres| metres.is_nan())) {
        return Err(InputError::new_err(format!("NaN is not a number of metres (at flat index {index})")));
    }
    for (given, answers) in given.chunks(BATCH).zip(answers.chunks_mut(BATCH)) {
        let mut rows = given.iter().zip(answers);
        py.detach(|| rows.try_for_each(|(row, result)| answer(*row).map(|values| *result = values))).map_err(raise)?;
        py.check_signals()?;
    }
    Ok(())
}

/// A normal with the axes of a point: east, south and up.
pub fn east_south_up(normal: isoterra::Normal) -> [f64; 3] {
    let [east, up, south] = normal.to_f32().map(f64::from);
    [east, south, up]
}
