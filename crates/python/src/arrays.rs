//! Errors, and work on each row of an array while other Python threads run.

use numpy::{PyArray1, PyReadonlyArray2, PyReadwriteArray2};
use pyo3::{exceptions::PyValueError, prelude::*};

pyo3::create_exception!(isoterra, InputError, PyValueError, "Input that does not describe a world, a place or a grid.");

/// Ctrl-C is noticed after this many rows.
const BATCH: usize = 1 << 14;

/// Rows of coordinates.
pub type Given<'py> = PyReadonlyArray2<'py, f64>;
/// A row of results for each of those. Python makes it, so that a lack of memory is a `MemoryError`.
pub type Answers<'py> = PyReadwriteArray2<'py, f64>;
/// Rows of numbers, one after another.
pub type Numbers<'py> = Vector<'py, f64>;
pub type Vector<'py, T> = Bound<'py, PyArray1<T>>;

pub fn raise(error: isoterra_bindings::InputError) -> PyErr {
    InputError::new_err(error.to_string())
}

pub fn answer_each<const GIVEN: usize, const ANSWER: usize>(
    given: Given<'_>,
    mut answers: Answers<'_>,
    answer: impl Fn([f64; GIVEN]) -> Result<[f64; ANSWER], isoterra_bindings::InputError> + Sync,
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

pub fn rows<const WIDTH: usize>(py: Python<'_>, rows: impl Iterator<Item = [f64; WIDTH]>) -> Numbers<'_> {
    PyArray1::from_vec(py, rows.collect::<Vec<_>>().into_flattened())
}
