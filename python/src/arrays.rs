//! NumPy arrays, in and out.

use numpy::{Element, PyArray1, PyArrayDyn, PyArrayMethods, PyUntypedArray};
use numpy::{PyArrayDescrMethods, PyUntypedArrayMethods};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;

use crate::errors;

pub type Array<'py, T> = Bound<'py, PyArrayDyn<T>>;

/// Hands the values to NumPy without a copy.
pub fn of<'py, T: Element>(
    py: Python<'py>,
    values: Vec<T>,
    shape: &[usize],
) -> PyResult<Array<'py, T>> {
    PyArray1::from_vec(py, values).reshape(shape)
}

pub fn integers(name: &str, given: &Bound<'_, PyAny>, length: usize) -> PyResult<Vec<i64>> {
    values(name, given, &[length], (b"iu", "integers"))
}

/// Integers are refused: they could be meant as indices.
pub fn booleans(name: &str, given: &Bound<'_, PyAny>, length: usize) -> PyResult<Vec<bool>> {
    let bytes: Vec<u8> = values(name, given, &[length], (b"b", "booleans"))?;
    Ok(bytes.into_iter().map(|byte| byte != 0).collect())
}

pub fn floats(name: &str, given: &Bound<'_, PyAny>, shape: &[usize]) -> PyResult<Vec<f32>> {
    values(name, given, shape, (b"fiu", "numbers"))
}

/// Copies anything that NumPy can take for an array of that shape and one of those dtype kinds.
fn values<T: Element>(
    name: &str,
    given: &Bound<'_, PyAny>,
    shape: &[usize],
    (kinds, wanted): (&[u8], &str),
) -> PyResult<Vec<T>> {
    let py = given.py();
    // NumPy would first fill the memory with a very long range.
    if let Some(length) = given.len().ok().filter(|&length| length != shape[0]) {
        return Err(errors::value(format!("{name} must have {} items, not {length}", shape[0])));
    }
    let array = py.import("numpy")?.call_method1("asarray", (given,))?;
    let array = array.cast_into::<PyUntypedArray>()?;
    if !kinds.contains(&array.dtype().kind()) {
        return Err(PyTypeError::new_err(format!(
            "{name} must be {wanted}, not {}",
            array.dtype()
        )));
    } else if array.shape() != shape {
        let found = array.shape();
        return Err(errors::value(format!("{name} must have the shape {shape:?}, not {found:?}")));
    }
    let copy = array.call_method1("astype", (T::get_dtype(py), "C"))?;
    copy.cast_into::<PyArrayDyn<T>>()?.to_vec().map_err(errors::value)
}
