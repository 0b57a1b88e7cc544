//! Weights in 64 bits each, while it is not yet known whether all are integers.

use crate::Error;
use crate::number::{LARGEST_INTEGER, Weight};

/// A packed weight is an integer, or the bits of a float once any weight has a fraction.
///
/// Whole weights written like `1e17` stay integers only while no path could overflow, since as floats none would.
#[derive(Debug, Default)]
pub(crate) struct Packing {
    first_float: Option<u64>,
    first_scientific: Option<u64>,
    /// The line of the first integer that a float would round.
    first_inexact: Option<u64>,
    /// Of all the whole weights.
    sum: u64,
}

impl Packing {
    /// The first float turns the `earlier` weights into floats too.
    #[inline]
    pub fn pack<'a>(&mut self, weight: Weight, line: u64, earlier: impl Iterator<Item = &'a mut u64>) -> u64 {
        let integer = match weight {
            Weight::Integer(integer) => {
                if integer >> 53 != 0 && integer as f64 as u128 != u128::from(integer) {
                    self.first_inexact.get_or_insert(line);
                }
                integer
            }
            Weight::Scientific(integer) => {
                self.first_scientific.get_or_insert(line);
                integer
            }
            Weight::Float(float) => {
                self.turn_to_floats(line, earlier);
                return float.to_bits();
            }
        };
        self.sum = self.sum.saturating_add(integer);
        if let Some(line) = self.first_scientific.filter(|_| self.sum > LARGEST_INTEGER) {
            self.turn_to_floats(line, earlier);
        }
        if self.first_float.is_some() { (integer as f64).to_bits() } else { integer }
    }

    #[inline]
    fn turn_to_floats<'a>(&mut self, line: u64, earlier: impl Iterator<Item = &'a mut u64>) {
        if self.first_float.is_none() {
            self.first_float = Some(line);
            earlier.for_each(|weight| *weight = (*weight as f64).to_bits());
        }
    }

    /// Call after the last weight. It is an error if an integer was rounded.
    pub fn holds_floats(&self, file: &str) -> Result<bool, Error> {
        let (Some(float), Some(inexact)) = (self.first_float, self.first_inexact) else {
            return Ok(self.first_float.is_some());
        };
        let message = format!(
            "this weight is too large to stay exact beside the fractional one on line {float}; \
             make all weights whole, or write this one like 1.5e18"
        );
        Err(Error::new(file, Some(inexact), message))
    }
}
