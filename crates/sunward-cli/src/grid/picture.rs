//! A small map in the terminal, with its path.

use std::io::{self, Write};

use sunward::Grid;
use sunward::grid::{Cell, GridPath};

/// The largest map that is shown.
const MOST_COLUMNS: u32 = 100;
const MOST_ROWS: u32 = 60;

fn symbol(cost: Option<f64>) -> u8 {
    match cost {
        None => b'#',
        Some(1.0) => b'.',
        Some(cost @ ..=9.0) if cost.fract() == 0.0 => b'0' + cost as u8,
        Some(..1.0) => b'-',
        Some(_) => b'+',
    }
}

/// The cells nearest to a straight line, which waypoints and any-angle paths leave out.
fn between(from: Cell, to: Cell) -> impl Iterator<Item = Cell> {
    let steps = from.0.abs_diff(to.0).max(from.1.abs_diff(to.1)).max(1);
    (0..=steps).map(move |step| {
        let part = |from: u32, to: u32| (from * (steps - step) + to * step + steps / 2) / steps;
        (part(from.0, to.0), part(from.1, to.1))
    })
}

pub fn write(
    out: &mut impl Write,
    grid: &Grid,
    (from, goals): (Cell, &[Cell]),
    path: Option<&GridPath>,
) -> io::Result<()> {
    if grid.width() > MOST_COLUMNS || grid.height() > MOST_ROWS {
        return Ok(());
    }
    let row = |y| Vec::from_iter((0..grid.width()).map(|x| symbol(grid.cost((x, y)))).chain(*b"\n"));
    let mut rows = Vec::from_iter((0..grid.height()).map(row));
    let legs = path.iter().flat_map(|path| path.nodes.windows(2));
    // An any-angle path runs along the edges of walls, which should still show as walls.
    let trail = legs.flat_map(|leg| between(leg[0], leg[1])).filter(|&cell| grid.cost(cell).is_some());
    let marks =
        trail.map(|cell| (cell, b'*')).chain(goals.iter().map(|&goal| (goal, b'G'))).chain([(from, b'S')]);
    marks.for_each(|((x, y), mark)| rows[y as usize][x as usize] = mark);
    out.write_all(&rows.concat())
}
