//! A small map in the terminal, with its path.

use std::io::{self, Write};

use sunward::Grid;
use sunward::grid::{Cell, GridPath, Moves};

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
fn between(from: Cell, to: Cell, moves: Moves) -> impl Iterator<Item = Cell> {
    let (start, end) = (moves.centre(from), moves.centre(to));
    let steps = match moves.is_hexagonal() {
        true => ((end.0 - start.0).hypot(end.1 - start.1).round() as u32).max(1),
        false => from.0.abs_diff(to.0).max(from.1.abs_diff(to.1)).max(1),
    };
    (0..=steps).map(move |step| {
        let part = |from: u32, to: u32| (from * (steps - step) + to * step + steps / 2) / steps;
        let (x, y, share) = (part(from.0, to.0), part(from.1, to.1), f64::from(step) / f64::from(steps));
        let gap = |&cell: &Cell| {
            let (across, down) = moves.centre(cell);
            (across - start.0 - share * (end.0 - start.0))
                .hypot(down - start.1 - share * (end.1 - start.1))
                .to_bits()
        };
        let near = [(x, y), (x + 1, y), (x.saturating_sub(1), y), (x, y + 1), (x, y.saturating_sub(1))];
        near.into_iter().min_by_key(gap).filter(|_| moves.is_hexagonal()).unwrap_or((x, y))
    })
}

pub fn write(
    out: &mut impl Write,
    grid: &Grid,
    moves: Moves,
    (from, goals): (Cell, &[Cell]),
    path: Option<&GridPath>,
) -> io::Result<()> {
    if grid.width() > MOST_COLUMNS || grid.height() > MOST_ROWS {
        return Ok(());
    }
    let row = |y| Vec::from_iter((0..grid.width()).map(|x| symbol(grid.cost((x, y)))));
    let mut rows = Vec::from_iter((0..grid.height()).map(row));
    let legs = path.iter().flat_map(|path| path.nodes.windows(2));
    let cells = legs.flat_map(|leg| {
        let is_walked = !grid.is_leap(leg[0], leg[1], moves);
        between(leg[0], leg[1], moves).filter(move |cell| is_walked || leg.contains(cell))
    });
    // An any-angle path runs along the edges of walls, which should still show as walls.
    let trail = cells.filter(|&cell| grid.cost(cell).is_some());
    let marks =
        trail.map(|cell| (cell, b'*')).chain(goals.iter().map(|&goal| (goal, b'G'))).chain([(from, b'S')]);
    marks.for_each(|((x, y), mark)| rows[y as usize][x as usize] = mark);
    if !moves.is_hexagonal() {
        return rows.iter().try_for_each(|row| out.write_all(row).and_then(|()| writeln!(out)));
    }
    // Hexagons are staggered by a character, or by a line.
    let by_rows = moves.centre((0, 0)).1 == moves.centre((1, 0)).1;
    let mut lines =
        vec![vec![b' '; 2 * rows[0].len()]; if by_rows { rows.len() } else { 2 * rows.len() + 1 }];
    for cell @ (x, y) in (0..grid.height()).flat_map(|y| (0..grid.width()).map(move |x| (x, y))) {
        let (across, down) = moves.centre(cell);
        let (column, line) =
            if by_rows { (2.0 * across, y.into()) } else { (2.0 * f64::from(x), 2.0 * down) };
        lines[line as usize][column as usize] = rows[y as usize][x as usize];
    }
    lines.iter().try_for_each(|line| out.write_all(line.trim_ascii_end()).and_then(|()| writeln!(out)))
}
