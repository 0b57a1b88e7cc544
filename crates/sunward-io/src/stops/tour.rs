//! TSPLIB `.tour`.

use std::io::{self, Write};

use sunward::Cost;
use sunward::tour::Tour;

/// Writes a TSPLIB `.tour` called `name`, with the stops numbered from 1. For a file, use it with [`save`](crate::save).
///
/// # Errors
/// Those of `out`.
pub fn write_tour<W: Cost>(mut out: impl Write, name: &str, tour: &Tour<W>) -> io::Result<()> {
    // A line break would let the name pass for keywords.
    let name = name.replace(|c: char| c.is_control() || c.is_whitespace(), " ");
    let shape = if tour.is_closed { "" } else { ", without the leg back to the first stop" };
    writeln!(out, "NAME : {name}\nCOMMENT : Length = {}{shape}", tour.cost)?;
    writeln!(out, "TYPE : TOUR\nDIMENSION : {}\nTOUR_SECTION", tour.order.len())?;
    tour.order.iter().try_for_each(|stop| writeln!(out, "{}", stop + 1))?;
    writeln!(out, "-1\nEOF")
}
