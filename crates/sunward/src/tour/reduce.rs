//! Reduced costs for a directed matrix.
//!
//! A tour leaves and enters each place once, so taking an amount off a whole row or column changes every tour
//! alike. The amounts that prove a cheapest assignment of successors leave small costs on just the promising legs.

use super::instance::MISSING;
use crate::Meter;
use crate::Reason;

/// The search for the assignment ends after looking at this many cells. Its amounts are valid at any point.
const MOST_WORK: usize = 40_000_000;

/// Reduces the cells, none to below 0, and returns how much cheaper every tour has become. Cells that are
/// negative (fixed) or `MISSING` stay as they are.
pub(super) fn reduce(cells: &mut [i64], count: usize, meter: &Meter) -> Result<i64, Reason> {
    let has_fixed: Vec<bool> = cells.chunks(count).map(|row| row.iter().any(|&cell| cell < 0)).collect();
    let cost = |row: usize, column: usize| match cells[row * count + column] {
        ..0 => 0,
        _ if row == column || has_fixed[row] => MISSING,
        cell => cell,
    };
    let [of_rows, of_columns] = amounts(count, cost, meter)?;
    for (cells, of_row) in cells.chunks_mut(count).zip(&of_rows) {
        for (cell, of_column) in
            cells.iter_mut().zip(&of_columns).filter(|(cell, _)| (0..MISSING).contains(*cell))
        {
            *cell = (*cell - of_row - of_column).clamp(0, MISSING);
        }
    }
    // A fixed leg counts as 0 before and after, so its amounts are not taken off.
    let fixed = cells
        .iter()
        .enumerate()
        .filter(|(_, cell)| **cell < 0)
        .map(|(at, _)| of_rows[at / count] + of_columns[at % count]);
    Ok(of_rows.iter().chain(&of_columns).sum::<i64>() - fixed.sum::<i64>())
}

/// The Hungarian method: each row in turn is assigned along a shortest augmenting path.
fn amounts(count: usize, cost: impl Fn(usize, usize) -> i64, meter: &Meter) -> Result<[Vec<i64>; 2], Reason> {
    let (mut of_rows, mut of_columns) = (vec![0; count], vec![MISSING; count]);
    for (row, of_row) in of_rows.iter_mut().enumerate() {
        meter.interruption()?;
        *of_row = (0..count).map(|column| cost(row, column)).min().unwrap_or(0);
        of_columns
            .iter_mut()
            .enumerate()
            .for_each(|(column, least)| *least = (cost(row, column) - *of_row).min(*least));
    }
    let (mut row_of, mut work) = (vec![None; count], 0);
    for first in 0..count {
        if work > MOST_WORK {
            break;
        }
        meter.interruption()?;
        // Each column's distance, and the column before it on the way.
        let (mut ways, mut unsettled) = (vec![(i64::MAX, None); count], Vec::from_iter(0..count));
        let (mut settled, mut row, mut reached, mut before) = (Vec::new(), first, 0, None);
        let free = loop {
            work += unsettled.len();
            let mut nearest = ((i64::MAX, true), 0);
            for (index, &column) in unsettled.iter().enumerate() {
                let distance = reached + cost(row, column) - of_rows[row] - of_columns[column];
                if distance < ways[column].0 {
                    ways[column] = (distance, before);
                }
                nearest = nearest.min(((ways[column].0, row_of[column].is_some()), index));
            }
            let column = unsettled.swap_remove(nearest.1);
            (reached, before) = (ways[column].0, Some(column));
            let Some(owner) = row_of[column] else { break column };
            settled.push((owner, column));
            row = owner;
        };
        of_rows[first] += reached;
        for (row, column) in settled {
            of_rows[row] += reached - ways[column].0;
            of_columns[column] -= reached - ways[column].0;
        }
        for column in std::iter::successors(Some(free), |&column| ways[column].1) {
            row_of[column] = ways[column].1.map_or(Some(first), |before| row_of[before]);
        }
    }
    Ok([of_rows, of_columns])
}
