//! A matrix's costs in the order that they are read.

use sunward::tour::{MAX_MATRIX_STOPS, Stops};

use super::AnyStops;
use crate::Error;
use crate::number::Numbers;
use crate::packing::Packing;

/// Neither a valid integer weight nor the bits of a valid float.
const NO_WAY: u64 = u64::MAX;

pub(super) fn means_no_way(text: &str) -> bool {
    ["inf", "+inf", "infinity", "∞"].iter().any(|word| text.eq_ignore_ascii_case(word))
}

/// Says why a matrix cannot have this many stops, if it cannot.
pub(super) fn check_size(count: usize) -> Result<(), String> {
    if count > MAX_MATRIX_STOPS {
        return Err(format!(
            "{count} stops are more than a matrix's limit of {MAX_MATRIX_STOPS}; give their positions instead"
        ));
    }
    Ok(())
}

#[derive(Default)]
pub(super) struct Cells {
    list: Vec<u64>,
    packing: Packing,
    numbers: Numbers,
}

impl Cells {
    pub fn new(numbers: Numbers) -> Self {
        Self { numbers, ..Self::default() }
    }

    /// Returns the cause of a fault.
    pub fn push(&mut self, text: &str, line: u64) -> Result<(), String> {
        let cell = match self.numbers.parse_weight(text, line) {
            Ok(weight) => {
                self.packing.pack(weight, line, self.list.iter_mut().filter(|cell| **cell != NO_WAY))
            }
            Err(_) if means_no_way(text) => NO_WAY,
            Err(cause) => return Err(cause),
        };
        self.list.push(cell);
        Ok(())
    }

    /// Holds the place of a cell on the diagonal, whose text does not matter.
    pub fn skip(&mut self) {
        self.list.push(NO_WAY);
    }

    /// `place(from, to)` is how many cells came before that leg's.
    pub fn into_stops(
        self,
        count: usize,
        place: impl Fn(usize, usize) -> usize,
        file: &str,
    ) -> Result<AnyStops, Error> {
        self.numbers.check_marks(file)?;
        let cell = |from, to| Some(self.list[place(from, to)]).filter(|&cell| cell != NO_WAY);
        let stops = if self.packing.holds_floats(file)? {
            Stops::from_fn(count, |from, to| cell(from, to).map(f64::from_bits)).map(AnyStops::Float)
        } else {
            Stops::from_fn(count, cell).map(AnyStops::Integer)
        };
        stops.map_err(|error| Error::new(file, None, error))
    }
}
