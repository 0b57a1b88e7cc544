//! The ready genetic operators. Where a `second` parent is optional, a function crosses with it and mutates without.

use pyo3::prelude::*;
use sunward::optimize::operators::{bits, permutations, reals};
use sunward::optimize::seeded;

#[pyfunction]
pub fn cross_permutations(first: Vec<usize>, second: Vec<usize>, by_order: bool, seed: u64) -> Vec<usize> {
    let cross = if by_order { permutations::cross_order } else { permutations::cross_position };
    cross(&first, &second, &mut seeded(seed))
}

#[pyfunction]
pub fn vary_permutation(mut order: Vec<usize>, by_reversal: bool, seed: u64) -> Vec<usize> {
    let mutate = if by_reversal { permutations::mutate_reverse } else { permutations::mutate_swap };
    mutate(&mut order, &mut seeded(seed));
    order
}

#[pyfunction]
pub fn vary_bits(mut first: Vec<bool>, second: Option<Vec<bool>>, seed: u64) -> Vec<bool> {
    match second {
        Some(second) => first = bits::cross(&first, &second, &mut seeded(seed)),
        None => bits::mutate(&mut first, &mut seeded(seed)),
    }
    first
}

#[pyfunction]
pub fn vary_reals(
    mut first: Vec<f64>,
    second: Option<Vec<f64>>,
    bounds: Vec<[f64; 2]>,
    seed: u64,
) -> Vec<f64> {
    match second {
        Some(second) => first = reals::cross(&first, &second, &bounds, &mut seeded(seed)),
        None => reals::mutate(&mut first, &bounds, &mut seeded(seed)),
    }
    first
}
