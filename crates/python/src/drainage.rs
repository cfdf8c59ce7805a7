//! Drainage of a caller's own heights.

use isoterra_bindings::{self as bindings, Drainage};
use numpy::{PyArray1, PyReadonlyArray1};
use pyo3::prelude::*;

use crate::arrays::{Vector, raise};

/// The directions, the flow and the level.
#[pyfunction]
pub fn drain<'py>(
    heights: PyReadonlyArray1<'py, u16>,
    width: u32,
    height: u32,
    rain: Option<PyReadonlyArray1<'py, u8>>,
) -> PyResult<(Vector<'py, u8>, Vector<'py, u32>, Vector<'py, u16>)> {
    let (py, heights) = (heights.py(), heights.as_slice()?);
    let rain = rain.as_ref().map(|rain| rain.as_slice()).transpose()?;
    let Drainage { directions, flow, level } =
        py.detach(|| bindings::drain(heights, width, height, rain)).map_err(raise)?;
    Ok((PyArray1::from_vec(py, directions), PyArray1::from_vec(py, flow), PyArray1::from_vec(py, level)))
}
