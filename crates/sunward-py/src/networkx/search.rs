//! Searches that settle nodes in NetworkX's order, so that ties and dicts come out as its own do.
//!
//! Among equal distances, the node that was queued first is settled first.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use pyo3::prelude::*;

use super::rows::{Length, Rows, refusal};
use crate::interrupt::pause_at;

pub const NONE: u32 = u32::MAX;

#[derive(Clone, Copy)]
pub struct Label {
    distance: f64,
    pub parent: u32,
    is_float: bool,
    is_settled: bool,
}

impl Label {
    const UNSEEN: Self = Self { distance: f64::INFINITY, parent: NONE, is_float: false, is_settled: false };

    #[inline]
    pub fn length(self) -> Length {
        Length { value: self.distance, is_float: self.is_float }
    }
}

/// One direction of a search.
#[derive(Default)]
pub struct Front {
    pub labels: Vec<Label>,
    /// In the order that they were first labelled, and that they were settled.
    pub seen: Vec<u32>,
    pub settled: Vec<u32>,
    /// A key that sorts as the distance does, a serial number and a node.
    queue: BinaryHeap<Reverse<u128>>,
    serial: u32,
}

impl Front {
    fn restart(&mut self, rows: &Rows, origins: &[u32]) {
        self.seen.drain(..).for_each(|node| self.labels[node as usize] = Label::UNSEEN);
        self.settled.clear();
        self.queue.clear();
        self.serial = 0;
        self.grow(rows);
        for &origin in origins {
            self.improve(origin, Length::ZERO, NONE).then(|| self.push(0.0, origin));
        }
    }

    #[inline]
    fn grow(&mut self, rows: &Rows) {
        if self.labels.len() < rows.nodes.len() {
            self.labels.resize(rows.nodes.len().next_power_of_two(), Label::UNSEEN);
        }
    }

    #[inline]
    fn has_seen(&self, node: u32) -> bool {
        self.labels.get(node as usize).is_some_and(|label| label.distance < f64::INFINITY)
    }

    #[inline]
    fn improve(&mut self, node: u32, Length { value, is_float }: Length, parent: u32) -> bool {
        let label = &mut self.labels[node as usize];
        let is_better = value < label.distance;
        if is_better {
            self.seen.extend((label.distance == f64::INFINITY).then_some(node));
            *label = Label { distance: value, parent, is_float, is_settled: false };
        }
        is_better
    }

    #[inline]
    fn push(&mut self, priority: f64, node: u32) {
        // A heuristic may be negative.
        let bits = (priority + 0.0).to_bits();
        let key = if priority < 0.0 { !bits } else { bits | 1 << 63 };
        self.queue.push(Reverse(u128::from(key) << 64 | u128::from(self.serial) << 32 | u128::from(node)));
        self.serial = self.serial.wrapping_add(1);
    }

    /// No node that is still to be settled is nearer. It is for priorities of 0 or more.
    #[inline]
    fn radius(&self) -> f64 {
        self.queue.peek().map_or(f64::INFINITY, |entry| f64::from_bits((entry.0 >> 64) as u64 & !(1 << 63)))
    }

    /// Takes the first of the queue. `Some(None)` if that node has been settled already.
    #[inline]
    fn pop(&mut self, py: Python<'_>) -> PyResult<Option<Option<(u32, Length)>>> {
        let Some(Reverse(entry)) = self.queue.pop() else { return Ok(None) };
        let (node, label) = (entry as u32, &mut self.labels[entry as u32 as usize]);
        if std::mem::replace(&mut label.is_settled, true) {
            return Ok(Some(None));
        }
        pause_at(py, self.settled.len())?;
        self.settled.push(node);
        Ok(Some(Some((node, label.length().checked()?))))
    }

    /// From a node back to its origin.
    pub fn trail(&self, node: u32) -> impl Iterator<Item = u32> {
        std::iter::successors(Some(node), |&at| {
            Some(self.labels[at as usize].parent).filter(|&it| it != NONE)
        })
    }

    pub fn path_to(&self, node: u32) -> Vec<u32> {
        let mut path = Vec::from_iter(self.trail(node));
        path.reverse();
        path
    }

    /// Settles nodes up to `cutoff`, or until `target`. Returns whether it came to that.
    pub fn dijkstra(
        &mut self,
        py: Python<'_>,
        rows: &mut Rows,
        sources: &[u32],
        (target, cutoff): (u32, f64),
    ) -> PyResult<bool> {
        self.restart(rows, sources);
        if rows.is_unweighted(py) {
            return self.breadth_first(py, rows, (target, cutoff));
        }
        while let Some(next) = self.pop(py)? {
            let Some((node, length)) = next else { continue };
            if node == target {
                return Ok(true);
            }
            let range = rows.of(py, node, 0)?;
            self.grow(rows);
            for &arc in &rows.arcs[range] {
                let through = length.plus(arc);
                if through.value <= cutoff && self.improve(arc.head, through, node) {
                    rows.prefetch(arc.head, 0);
                    self.push(through.value, arc.head);
                }
            }
        }
        Ok(false)
    }

    fn breadth_first(
        &mut self,
        py: Python<'_>,
        rows: &mut Rows,
        (target, cutoff): (u32, f64),
    ) -> PyResult<bool> {
        while let Some(&node) = self.seen.get(self.settled.len()) {
            pause_at(py, self.settled.len())?;
            self.settled.push(node);
            let length = self.labels[node as usize].length();
            if node == target {
                return Ok(true);
            } else if length.value + 1.0 <= cutoff {
                let range = rows.of(py, node, 0)?;
                self.grow(rows);
                for &arc in &rows.arcs[range] {
                    self.improve(arc.head, length.plus(arc), node).then(|| rows.prefetch(arc.head, 0));
                }
            }
        }
        Ok(false)
    }

    /// Reopens nodes, so the heuristic need not be consistent. `estimates` holds each node's.
    pub fn astar(
        &mut self,
        rows: &mut Rows,
        ([source, target], cutoff): ([u32; 2], f64),
        (heuristic, goal): (&Bound<'_, PyAny>, &Bound<'_, PyAny>),
    ) -> PyResult<bool> {
        let (py, mut estimates) = (goal.py(), std::collections::HashMap::new());
        self.restart(rows, &[source]);
        while let Some(next) = self.pop(py)? {
            let Some((node, length)) = next else { continue };
            if node == target {
                return Ok(true);
            }
            let range = rows.of(py, node, 0)?;
            self.grow(rows);
            for &arc in &rows.arcs[range] {
                let through = length.plus(arc);
                if through.value >= self.labels[arc.head as usize].distance {
                    continue;
                }
                let estimate = match estimates.get(&arc.head) {
                    Some(&known) => known,
                    None => {
                        let estimate =
                            heuristic.call1((&rows.nodes[arc.head as usize], goal))?.extract::<f64>().ok();
                        let estimate = estimate
                            .filter(|it| !it.is_nan())
                            .ok_or_else(|| refusal("an estimate is no number"))?;
                        *estimates.entry(arc.head).or_insert(estimate)
                    }
                };
                if through.value + estimate <= cutoff {
                    self.improve(arc.head, through, node);
                    self.push(through.value + estimate, arc.head);
                }
            }
        }
        Ok(false)
    }
}

/// Where the shortest path's two halves meet, and its length.
pub type Meeting = Option<(u32, Length)>;

/// The two sides take turns, until one settles a node that the other has.
///
/// NetworkX keeps the first meeting of the least length, which is known once the radii add up to it. Only a negative
/// weight or rounding could change that later, so where both are ruled out the search ends there.
pub fn from_both_ends(
    py: Python<'_>,
    rows: &mut Rows,
    fronts: &mut [Front; 2],
    ends: [u32; 2],
) -> PyResult<Meeting> {
    fronts.iter_mut().zip(ends).for_each(|(front, end)| front.restart(rows, &[end]));
    let (mut best, mut bound): (Meeting, _) = (None, f64::INFINITY);
    for side in [0, 1].into_iter().cycle() {
        let [forward, backward] = fronts;
        let (own, other) = if side == 0 { (forward, backward) } else { (backward, forward) };
        let beyond = other.radius();
        if own.radius() + beyond >= bound {
            return best
                .filter(|_| bound.is_finite())
                .map(|(node, length)| Ok((node, length.checked()?)))
                .transpose();
        }
        let Some(next) = own.pop(py)? else { break };
        let Some((node, length)) = next else { continue };
        if other.labels.get(node as usize).is_some_and(|label| label.is_settled) {
            return best.map(|(node, length)| Ok((node, length.checked()?))).transpose();
        }
        let range = rows.of(py, node, side)?;
        own.grow(rows);
        for &arc in &rows.arcs[range] {
            let through = length.plus(arc);
            if own.improve(arc.head, through, node) {
                if through.value + beyond < bound {
                    rows.prefetch(arc.head, side);
                    own.push(through.value, arc.head);
                }
                if other.has_seen(arc.head) {
                    let rest = other.labels[arc.head as usize].length();
                    let whole = Length {
                        value: through.value + rest.value,
                        is_float: through.is_float | rest.is_float,
                    };
                    best = best.filter(|it| it.1.value <= whole.value).or(Some((arc.head, whole)));
                    bound = if rows.are_all_whole { bound.min(whole.value) } else { bound };
                }
            }
        }
    }
    Ok(None)
}

/// Without weights: the side with the smaller level goes on by a whole one.
pub fn by_levels(
    py: Python<'_>,
    rows: &mut Rows,
    fronts: &mut [Front; 2],
    ends: [u32; 2],
) -> PyResult<Meeting> {
    fronts.iter_mut().zip(ends).for_each(|(front, end)| front.restart(rows, &[end]));
    loop {
        let sizes = fronts.each_ref().map(|front| front.seen.len() - front.settled.len());
        if sizes.contains(&0) {
            return Ok(None);
        }
        let (side, [forward, backward]) = (usize::from(sizes[0] > sizes[1]), &mut *fronts);
        let (own, other) = if side == 0 { (forward, backward) } else { (backward, forward) };
        for at in own.settled.len()..own.seen.len() {
            pause_at(py, at)?;
            let (node, range) = (own.seen[at], rows.of(py, own.seen[at], side)?);
            own.settled.push(node);
            own.grow(rows);
            let length = own.labels[node as usize].length();
            for &arc in &rows.arcs[range] {
                own.improve(arc.head, length.plus(arc), node);
                if other.has_seen(arc.head) {
                    let value = length.value + 1.0 + other.labels[arc.head as usize].distance;
                    return Ok(Some((arc.head, Length { value, is_float: false })));
                }
            }
        }
    }
}
