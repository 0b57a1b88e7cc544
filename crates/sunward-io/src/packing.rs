//! Weights in 64 bits each, while it is not yet known whether all are integers.

use crate::Error;
use crate::number::Weight;

/// A packed weight is an integer, or the bits of a float once any weight has a fraction.
#[derive(Debug, Default)]
pub(crate) struct Packing {
    first_float: Option<u64>,
    /// The line of the first integer that a float would round.
    first_inexact: Option<u64>,
}

impl Packing {
    /// The first float turns the `earlier` weights into floats too.
    #[inline]
    pub fn pack<'a>(&mut self, weight: Weight, line: u64, earlier: impl Iterator<Item = &'a mut u64>) -> u64 {
        match weight {
            Weight::Integer(integer) => {
                if integer >> 53 != 0 && integer as f64 as u128 != u128::from(integer) {
                    self.first_inexact.get_or_insert(line);
                }
                if self.first_float.is_some() { (integer as f64).to_bits() } else { integer }
            }
            Weight::Float(float) => {
                if self.first_float.is_none() {
                    self.first_float = Some(line);
                    earlier.for_each(|weight| *weight = (*weight as f64).to_bits());
                }
                float.to_bits()
            }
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
