//! A* over *labels*: the ways from a place to the target that no other beats in cost and in every budget.
//!
//! Labels at one place are settled in order of cost, so with one budget a label is dominated just if it has used as much
//! as the last one did.

use std::cmp::{Ordering, Reverse};
use std::collections::BinaryHeap;
use std::sync::Arc;

use super::compact::{Compact, Explorer};
use super::{Passage, Place, Space};
use crate::graph::NONE;
use crate::graph::totals::Kind;
use crate::memory::prefetch;
use crate::radix_queue::RadixQueue;
use crate::{Cost, Meter, Reason};

/// Floats that differ only in this many last bits are taken for one sum in two orders.
const ROUNDING_BITS: u32 = 6;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::graph) enum Purpose {
    /// Only the labels that come to the source matter.
    Paths,
    /// Those of every place will be asked for.
    Estimates,
}

#[derive(Clone, Copy)]
struct Label {
    /// Of the cost and the first budget.
    used: [u64; 2],
    /// The least cost of a whole path that ends so, as a band. In `Tied`, the same for the first budget.
    key: u64,
    vertex: u32,
    origin: Origin,
}

/// The arc and the settled label that a label was made from.
#[derive(Clone, Copy)]
struct Origin {
    arc: u32,
    parent: u32,
}

/// A label in the current band. The thriftiest is first, and of those the one that has come furthest.
struct Tied(Label);

impl Ord for Tied {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        (Reverse(self.0.key), self.0.used[0]).cmp(&(Reverse(other.0.key), other.0.used[0]))
    }
}

impl PartialOrd for Tied {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Tied {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Tied {}

/// A label at the source, which is a whole path.
#[derive(Clone, Copy)]
pub(in crate::graph) struct Arrival {
    pub used: [u64; 2],
    label: u32,
}

pub(in crate::graph) struct LabelSearch {
    graph: Compact,
    purpose: Purpose,
    /// By criterion, the least amount that is too much.
    too_much: Vec<u64>,
    queue: RadixQueue<Label>,
    batch: Vec<Label>,
    tied: BinaryHeap<Tied>,
    /// `None` once there are no labels left.
    band: Option<u64>,
    settled: Vec<Origin>,
    /// By settled label, all its amounts. Kept only for estimates, or with several budgets.
    amounts: Vec<u64>,
    /// For estimates: by vertex its newest label, and by label the one before it there.
    newest: Vec<u32>,
    earlier: Vec<u32>,
    /// With several budgets: by vertex, what its labels have used of them, but for the dominated.
    fronts: Vec<Vec<u64>>,
}

fn rounding_bits(kind: Kind) -> u32 {
    if kind == Kind::Float { ROUNDING_BITS } else { 0 }
}

impl LabelSearch {
    pub fn new<W: Cost>(space: &Arc<Space<W>>, purpose: Purpose, meter: &mut Meter) -> Result<Self, Reason> {
        let mut kinds = Vec::from_iter((0..=space.budgets.len()).map(|criterion| space.kind(criterion)));
        let mut too_much =
            Vec::from_iter([u64::MAX].into_iter().chain(space.budgets.iter().map(|it| it.most + 1)));
        kinds.resize(kinds.len().max(2), Kind::Integer);
        too_much.resize(kinds.len(), u64::MAX);
        let explorer = Box::new(Explorer::new(space, meter)?);
        let graph = Compact::new(explorer, kinds, space.last_stage(), purpose == Purpose::Paths);
        let root = Label {
            used: [0; 2],
            key: 0,
            vertex: Compact::TARGET,
            origin: Origin { arc: NONE, parent: NONE },
        };
        let (tied, band) = (BinaryHeap::from([Tied(root)]), Some(0));
        let (queue, batch, settled, amounts, newest, earlier, fronts) = Default::default();
        Ok(Self {
            graph,
            purpose,
            too_much,
            queue,
            batch,
            tied,
            band,
            settled,
            amounts,
            newest,
            earlier,
            fronts,
        })
    }

    /// No path that ends with an unsettled label costs less. `None` if there are none.
    pub fn radius(&self) -> Option<u64> {
        self.band.map(|band| band << rounding_bits(self.graph.kinds[0]))
    }

    pub fn settled_count(&self) -> usize {
        self.settled.len()
    }

    pub fn bytes(&self) -> usize {
        let labels =
            self.queue.bytes() + self.tied.len() * size_of::<Tied>() + size_of_val(&self.settled[..]);
        labels + 2 * size_of_val(&self.amounts[..]) + self.graph.bytes()
    }

    /// From now on, a path must use less than this of the first budget.
    pub fn tighten(&mut self, too_much: u64) {
        self.too_much[1] = self.too_much[1].min(too_much);
    }

    pub fn passages(&self, arrival: Arrival) -> Vec<Passage> {
        let origins = std::iter::successors(self.settled.get(arrival.label as usize), |it| {
            self.settled.get(it.parent as usize)
        });
        origins.filter(|it| it.arc != NONE).flat_map(|it| self.graph.passages(it.arc)).collect()
    }

    /// The least cost of a path that has used these amounts on its way to a place, and whether that is exact. If it is not,
    /// it is at least the radius. `None` if there is no such path.
    pub fn estimate(&self, place: Place, cost: u64, used: &[u64]) -> Option<(u64, bool)> {
        let (kinds, vertex) = (&self.graph.kinds, self.graph.vertex_at(place));
        let fits =
            |rest: &[u64]| (1..).zip(used).all(|(at, &it)| kinds[at].plus(it, rest[at]) < self.too_much[at]);
        let newest = vertex.and_then(|vertex| self.newest.get(vertex as usize)).copied();
        let labels = std::iter::successors(newest, |&label| self.earlier.get(label as usize).copied());
        let rests = labels
            .filter(|&it| it != NONE)
            .map(|it| &self.amounts[it as usize * kinds.len()..][..kinds.len()]);
        if let Some(rest) = rests.filter(|rest| fits(rest)).map(|rest| rest[0]).min() {
            return Some((kinds[0].plus(cost, rest), true));
        }
        let radius = self.radius().filter(|_| vertex != Some(NONE))?;
        let before = vertex.map_or(cost, |vertex| self.graph.vertices[vertex as usize].bounds[0]);
        let is_spent = (1..).zip(used).any(|(at, &it)| it >= self.too_much[at]);
        (!is_spent).then(|| (kinds[0].plus(cost, kinds[0].minus(radius, before)).max(radius), false))
    }

    /// Searches until a label comes to the source. It also stops once the radius is past `horizon`, or between bands with
    /// `enough` labels settled. After an error it cannot go on.
    pub fn next_arrival(
        &mut self,
        (horizon, enough): (u64, usize),
        meter: &mut Meter,
        held: usize,
    ) -> Result<Option<Arrival>, Reason> {
        // The sums are most of the work, so the usual kinds get loops of their own.
        match self.graph.kinds[..2] {
            [Kind::Integer, Kind::Integer] => self.run([Kind::Integer; 2], (horizon, enough), meter, held),
            [Kind::Float, Kind::Float] => self.run([Kind::Float; 2], (horizon, enough), meter, held),
            _ => self.run([self.graph.kinds[0], self.graph.kinds[1]], (horizon, enough), meter, held),
        }
    }

    #[inline(always)]
    fn run(
        &mut self,
        kinds: [Kind; 2],
        (horizon, enough): (u64, usize),
        meter: &mut Meter,
        held: usize,
    ) -> Result<Option<Arrival>, Reason> {
        let is_plain = self.graph.kinds.len() == 2 && self.purpose == Purpose::Paths;
        while let Some(band) = self.band.filter(|band| band << rounding_bits(kinds[0]) <= horizon) {
            let mut next = self.tied.pop();
            while let Some(Tied(label)) = next {
                let vertex = &mut self.graph.vertices[label.vertex as usize];
                if label.used[1] >= vertex.dominated_from || label.key >= self.too_much[1] {
                    next = self.tied.pop();
                    continue;
                } else if self.graph.kinds.len() == 2 {
                    vertex.dominated_from = label.used[1].saturating_sub((1 << rounding_bits(kinds[1])) - 1);
                }
                if !is_plain && !self.record(label) {
                    next = self.tied.pop();
                    continue;
                }
                meter.tick(|| held + self.bytes())?;
                let number =
                    u32::try_from(self.settled.len()).ok().filter(|&it| it < NONE).ok_or(Reason::Memory)?;
                self.settled.push(label.origin);
                if label.vertex == Compact::SOURCE {
                    return Ok(Some(Arrival { used: label.used, label: number }));
                }
                next = match self.expand((label, number), (kinds, band), meter, held)? {
                    Some(child) => match self.tied.peek_mut() {
                        Some(mut top) if *top > child => Some(std::mem::replace(&mut *top, child)),
                        _ => Some(child),
                    },
                    None => self.tied.pop(),
                };
            }
            self.next_band(kinds);
            if self.settled.len() >= enough {
                break;
            }
        }
        Ok(None)
    }

    /// Queues a label's children, but for one in the same band, which it returns.
    #[inline(always)]
    fn expand(
        &mut self,
        (label, parent): (Label, u32),
        (kinds, band): ([Kind; 2], u64),
        meter: &mut Meter,
        held: usize,
    ) -> Result<Option<Tied>, Reason> {
        let arcs = match self.graph.arcs_of(label.vertex) {
            Some(arcs) => arcs,
            None => self.graph.look_up(label.vertex, meter, held + self.bytes())?,
        };
        meter.generated += arcs.len() as u64;
        let (too_much, mut tied) = (self.too_much[1], None);
        for (arc, number) in self.graph.arcs[arcs.start as usize..arcs.end as usize].iter().zip(arcs) {
            let head = &self.graph.vertices[arc.head as usize];
            let used = [0, 1].map(|at| kinds[at].plus(label.used[at], arc.amounts[at]));
            let least = [0, 1].map(|at| kinds[at].plus(used[at], head.bounds[at]));
            if (used[1] >= head.dominated_from) | (least[1] >= too_much) {
                continue;
            }
            let key = least[0] >> rounding_bits(kinds[0]);
            let child = Label { used, key, vertex: arc.head, origin: Origin { arc: number, parent } };
            if key > band {
                self.queue.push(key, child);
            } else if let Some(other) = tied.replace(Tied(Label { key: least[1], ..child })) {
                self.tied.push(other);
            }
        }
        Ok(tied)
    }

    #[inline(always)]
    fn next_band(&mut self, kinds: [Kind; 2]) {
        self.band = self.queue.least_key(|label| label.key);
        if self.band.is_some() {
            self.queue.take_least(&mut self.batch);
            self.batch.iter().for_each(|label| prefetch(&self.graph.vertices, label.vertex as usize));
            for label in &self.batch {
                let vertex = &self.graph.vertices[label.vertex as usize];
                let key = kinds[1].plus(label.used[1], vertex.bounds[1]);
                if (label.used[1] < vertex.dominated_from) & (key < self.too_much[1]) {
                    self.tied.push(Tied(Label { key, ..*label }));
                }
            }
        }
    }

    /// Keeps all of a label's amounts, unless a further budget or a label that dominates it rules it out.
    fn record(&mut self, label: Label) -> bool {
        let (graph, start, vertex) = (&self.graph, self.amounts.len(), label.vertex as usize);
        let (width, Origin { arc, parent }) = (graph.kinds.len(), label.origin);
        self.amounts.extend(label.used);
        for at in 2..width {
            let (kind, further) = (graph.kinds[at], |row: usize| row * (width - 2) + at - 2);
            let used = match parent {
                NONE => 0,
                _ => kind.plus(
                    self.amounts[parent as usize * width + at],
                    graph.further_amounts[further(arc as usize)],
                ),
            };
            if kind.plus(used, graph.further_bounds[further(vertex)]) >= self.too_much[at] {
                self.amounts.truncate(start);
                return false;
            }
            self.amounts.push(used);
        }
        if width > 2 {
            self.fronts.resize_with(graph.vertices.len(), Vec::new);
            if !join_front(&mut self.fronts[vertex], &self.amounts[start + 1..]) {
                self.amounts.truncate(start);
                return false;
            }
        }
        if self.purpose == Purpose::Estimates {
            self.newest.resize(graph.vertices.len(), NONE);
            self.earlier.push(std::mem::replace(&mut self.newest[vertex], self.settled.len() as u32));
        }
        true
    }
}

/// Adds a point in place of those that it dominates, unless one dominates it.
fn join_front(front: &mut Vec<u64>, point: &[u64]) -> bool {
    let dominates = |a: &[u64], b: &[u64]| a.iter().zip(b).all(|(a, b)| a <= b);
    if front.chunks(point.len()).rev().any(|other| dominates(other, point)) {
        return false;
    }
    let mut kept = 0;
    for start in (0..front.len()).step_by(point.len()) {
        if !dominates(point, &front[start..start + point.len()]) {
            front.copy_within(start..start + point.len(), kept);
            kept += point.len();
        }
    }
    front.truncate(kept);
    front.extend_from_slice(point);
    true
}
