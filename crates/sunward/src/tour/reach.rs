//! Stops that no tour can include.

use std::cmp::Reverse;

use super::stops::Costs;
use super::{Shape, Stops};
use crate::Meter;
use crate::{Cost, Reason};

/// Checks time and cancellation before reading a row of the matrix, unless the whole matrix is quick to read.
fn check_before_row(count: usize, meter: &Meter) -> Result<(), Reason> {
    if count > 256 { meter.interruption() } else { Ok(()) }
}

/// The stops that are left over when as many as possible are kept that can follow each other, with the given
/// ends. If there are any, there is no tour. On a graph the converse holds too.
pub(super) fn stranded<W: Cost>(
    stops: &Stops<W>,
    groups: &[Vec<usize>],
    shape: Shape,
    meter: &Meter,
) -> Result<Vec<usize>, Reason> {
    if groups.len() < 2 {
        return Ok(Vec::new());
    }
    let leads = |from: usize, to: usize| stops.cost(from, to).is_some();
    let group_of = |stop: usize| groups.iter().position(|group| group.contains(&stop));
    let (first, last) = (shape.start.and_then(group_of), shape.end.and_then(group_of));

    // For each group, the most stops on a chain of groups that ends with it, and the group before.
    let mut chains: Vec<Option<(usize, Option<usize>)>> = Vec::new();
    for (index, group) in groups.iter().enumerate() {
        check_before_row(stops.stop_count(), meter)?;
        let joins =
            |&before: &usize| groups[before].iter().any(|&from| group.iter().any(|&to| leads(from, to)));
        let extended = (0..index).filter(|_| shape.is_open).filter(joins);
        let extended = extended.filter_map(|before| Some((chains[before]?.0 + group.len(), Some(before))));
        let alone = first.is_none_or(|first| first == index).then_some((group.len(), None));
        chains.push(extended.chain(alone).max());
    }
    let longest =
        (0..groups.len()).max_by_key(|&index| (chains[index].map(|it| it.0), Reverse(groups[index][0])));
    let tail = last.filter(|&last| chains[last].is_some()).or(longest);
    let mut is_kept = vec![false; stops.stop_count()];
    for index in std::iter::successors(tail, |&index| chains[index]?.1) {
        groups[index].iter().for_each(|&stop| is_kept[stop] = true);
    }
    Ok((0..stops.stop_count()).filter(|&stop| !is_kept[stop]).collect())
}

/// The strongly connected components, each sorted, in an order in which none leads to an earlier one. There
/// are none if every leg has a way.
///
/// This is Kosaraju's algorithm on the matrix itself, since a graph would take several times its memory.
pub(super) fn groups<W: Cost>(stops: &Stops<W>, meter: &Meter) -> Result<Vec<Vec<usize>>, Reason> {
    if !matches!(&*stops.costs, Costs::Matrix(cells) if cells.contains(&W::UNREACHED)) {
        return Ok(Vec::new());
    }
    let (count, leads) = (stops.stop_count(), |from: usize, to: usize| stops.cost(from, to).is_some());
    let mut is_seen = vec![false; count];
    let mut finished = Vec::new();
    for root in 0..count {
        finished.extend(finishing_order(root, &mut is_seen, leads, meter)?);
    }
    is_seen.fill(false);
    let mut groups = Vec::new();
    for root in finished.into_iter().rev() {
        let mut group = finishing_order(root, &mut is_seen, |from, to| leads(to, from), meter)?;
        group.sort_unstable();
        groups.extend((!group.is_empty()).then_some(group));
    }
    Ok(groups)
}

fn finishing_order(
    root: usize,
    is_seen: &mut [bool],
    leads: impl Fn(usize, usize) -> bool,
    meter: &Meter,
) -> Result<Vec<usize>, Reason> {
    let mut order = Vec::new();
    let mut stack =
        Vec::from_iter((!std::mem::replace(&mut is_seen[root], true)).then_some((root, 0..is_seen.len())));
    while let Some((stop, untried)) = stack.last_mut() {
        check_before_row(is_seen.len(), meter)?;
        if let Some(next) = untried.find(|&next| !is_seen[next] && leads(*stop, next)) {
            is_seen[next] = true;
            stack.push((next, 0..is_seen.len()));
        } else {
            order.push(*stop);
            stack.pop();
        }
    }
    Ok(order)
}
