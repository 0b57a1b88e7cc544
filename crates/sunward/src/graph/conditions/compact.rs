//! The part of a space that a label search has come to, as a small graph of its own.
//!
//! A search visits each place hundreds of times. So stages, ports, closures, columns and bounds are looked up once, and
//! what a visit needs lies side by side. Arcs lead backwards, towards the source.

use std::ops::Range;

use foldhash::HashMap;

use super::bounds::Bounds;
use super::{Passage, Place, SOURCE, Space, TARGET};
use crate::graph::NONE;
use crate::graph::totals::Kind;
use crate::{Cost, Meter, Reason};

/// The most passages that are joined into one arc, which also ends a run round a ring.
const LONGEST_RUN: usize = 32;

/// A space, whatever its type of cost. Each method deals in an amount for every criterion.
pub(super) trait Explore: Send + Sync + std::panic::UnwindSafe + std::panic::RefUnwindSafe {
    fn inward(&self, place: Place, found: &mut Inward);

    /// Returns whether the place is within reach.
    fn bounds(
        &mut self,
        place: Place,
        bounds: &mut Vec<u64>,
        meter: &mut Meter,
        held: usize,
    ) -> Result<bool, Reason>;
}

/// The passages to a place, each with the place that it comes from and its amounts.
#[derive(Default)]
pub(super) struct Inward {
    passages: Vec<(Place, Passage)>,
    amounts: Vec<u64>,
}

pub(super) struct Explorer<W: Cost> {
    // A search that panics is never resumed.
    space: std::panic::AssertUnwindSafe<std::sync::Arc<Space<W>>>,
    bounds: std::panic::AssertUnwindSafe<Vec<Bounds<W>>>,
}

impl<W: Cost> Explorer<W> {
    pub fn new(space: &std::sync::Arc<Space<W>>, meter: &mut Meter) -> Result<Self, Reason> {
        let mosts = std::iter::once(u64::MAX).chain(space.budgets.iter().map(|budget| budget.most));
        let bounds = mosts.enumerate().map(|(criterion, most)| Bounds::new(space, criterion, most, meter));
        let bounds = std::panic::AssertUnwindSafe(bounds.collect::<Result<_, _>>()?);
        Ok(Self { space: std::panic::AssertUnwindSafe(space.clone()), bounds })
    }
}

/// With no budget, there is one that nothing uses.
impl<W: Cost> Explore for Explorer<W> {
    fn inward(&self, place: Place, Inward { passages, amounts }: &mut Inward) {
        passages.clear();
        amounts.clear();
        self.space.each_before(place, |stage, passage, weight| {
            passages.push((Place { stage, state: passage.from }, passage));
            amounts.extend(
                (0..self.bounds.len()).map(|criterion| self.space.amount(criterion, passage, weight)),
            );
            amounts.extend((self.bounds.len() == 1).then_some(0));
        });
    }

    fn bounds(
        &mut self,
        place: Place,
        bounds: &mut Vec<u64>,
        meter: &mut Meter,
        held: usize,
    ) -> Result<bool, Reason> {
        bounds.clear();
        bounds.resize(self.bounds.len().max(2), 0);
        // The budgets come first, since only they can end a search early.
        for (criterion, own) in self.bounds.iter_mut().enumerate().rev() {
            let Some(bound) = own.at(&self.space, place, meter, held)? else { return Ok(false) };
            bounds[criterion] = bound;
        }
        Ok(true)
    }
}

#[derive(Clone, Copy)]
#[repr(align(32))]
pub(super) struct Vertex {
    /// From the source, of the cost and the first budget.
    pub bounds: [u64; 2],
    /// A label that has used this much of the first budget is dominated.
    pub dominated_from: u64,
    first_arc: u32,
    /// `NONE` until they have been looked up.
    arc_count: u32,
}

#[derive(Clone, Copy)]
pub(super) struct Arc {
    /// Of the cost and the first budget.
    pub amounts: [u64; 2],
    pub head: u32,
    /// Where its passages end in `runs`.
    run_end: u32,
}

pub(super) struct Compact {
    explorer: Box<dyn Explore>,
    /// By criterion.
    pub kinds: Vec<Kind>,
    /// Whether a place with just one way on gets no vertex.
    joins_runs: bool,
    /// `NONE` for a place that is out of reach.
    numbers: HashMap<Place, u32>,
    places: Vec<Place>,
    pub vertices: Vec<Vertex>,
    pub arcs: Vec<Arc>,
    runs: Vec<Passage>,
    /// For the budgets after the first, by vertex and by arc.
    pub further_bounds: Vec<u64>,
    pub further_amounts: Vec<u64>,
    inward: [Inward; 2],
    sums: Vec<u64>,
    bounds: Vec<u64>,
}

impl Compact {
    pub const TARGET: u32 = 0;
    pub const SOURCE: u32 = 1;

    pub fn new(explorer: Box<dyn Explore>, kinds: Vec<Kind>, last_stage: u32, joins_runs: bool) -> Self {
        let (numbers, places, vertices, arcs, runs, inward, sums) = Default::default();
        let (bounds, further_bounds, further_amounts) = (vec![0; kinds.len()], Vec::new(), Vec::new());
        #[rustfmt::skip]
        let mut graph = Self {
            explorer, kinds, joins_runs, numbers, places, vertices, arcs, runs, further_bounds, further_amounts, inward, sums, bounds,
        };
        graph.add_vertex(Place { stage: last_stage, state: TARGET });
        graph.add_vertex(Place { stage: 0, state: SOURCE });
        graph
    }

    pub fn bytes(&self) -> usize {
        let further = size_of_val(&self.further_bounds[..]) + size_of_val(&self.further_amounts[..]);
        64 * self.numbers.len() + size_of_val(&self.arcs[..]) + size_of_val(&self.runs[..]) + further
    }

    /// `None` if the search has not come there, and `NONE` if it is out of reach.
    pub fn vertex_at(&self, place: Place) -> Option<u32> {
        self.numbers.get(&place).copied()
    }

    /// An arc's passages, in the order of a path.
    pub fn passages(&self, arc: u32) -> impl Iterator<Item = Passage> {
        let start = arc.checked_sub(1).map_or(0, |before| self.arcs[before as usize].run_end);
        self.runs[start as usize..self.arcs[arc as usize].run_end as usize].iter().rev().copied()
    }

    /// `None` until [`look_up`](Self::look_up).
    #[inline]
    pub fn arcs_of(&self, vertex: u32) -> Option<Range<u32>> {
        let Vertex { first_arc, arc_count, .. } = self.vertices[vertex as usize];
        (arc_count != NONE).then(|| first_arc..first_arc + arc_count)
    }

    /// Its bounds are in `self.bounds`.
    fn add_vertex(&mut self, place: Place) -> u32 {
        let (bounds, number) = ([self.bounds[0], self.bounds[1]], self.vertices.len() as u32);
        self.vertices.push(Vertex { bounds, dominated_from: u64::MAX, first_arc: 0, arc_count: NONE });
        self.further_bounds.extend_from_slice(&self.bounds[2..]);
        self.places.push(place);
        self.numbers.insert(place, number);
        number
    }

    #[inline(never)]
    pub fn look_up(&mut self, vertex: u32, meter: &mut Meter, held: usize) -> Result<Range<u32>, Reason> {
        let (own, width, first_arc) =
            (self.places[vertex as usize], self.kinds.len(), self.arcs.len() as u32);
        let mut inward = std::mem::take(&mut self.inward[0]);
        self.explorer.inward(own, &mut inward);
        for (&(place, passage), amounts) in inward.passages.iter().zip(inward.amounts.chunks(width)) {
            meter.poll(|| held)?;
            let run_start = self.runs.len();
            self.sums.clear();
            self.sums.extend_from_slice(amounts);
            self.runs.push(passage);
            match self.follow_run([own, place], meter, held)? {
                head if head == NONE || head == vertex => self.runs.truncate(run_start),
                head => {
                    let run_end = u32::try_from(self.runs.len())
                        .ok()
                        .filter(|&it| it < TARGET)
                        .ok_or(Reason::Memory)?;
                    self.arcs.push(Arc { amounts: [self.sums[0], self.sums[1]], head, run_end });
                    self.further_amounts.extend_from_slice(&self.sums[2..]);
                }
            }
        }
        self.inward[0] = inward;
        let entry = &mut self.vertices[vertex as usize];
        (entry.first_arc, entry.arc_count) = (first_arc, self.arcs.len() as u32 - first_arc);
        Ok(first_arc..self.arcs.len() as u32)
    }

    /// Goes on from a place while there is just one way that does not lead straight back, adding to `runs` and `sums`.
    /// Returns the vertex at which that ends, or `NONE` at a dead end.
    fn follow_run(
        &mut self,
        [mut last, mut place]: [Place; 2],
        meter: &mut Meter,
        held: usize,
    ) -> Result<u32, Reason> {
        for length in 1.. {
            if let Some(known) = self.vertex_at(place) {
                return Ok(known);
            } else if !self.joins_runs || length == LONGEST_RUN {
                break;
            }
            let inward = &mut self.inward[1];
            self.explorer.inward(place, inward);
            let mut ways_on = inward
                .passages
                .iter()
                .zip(inward.amounts.chunks(self.kinds.len()))
                .filter(|it| it.0.0 != last);
            let Some((&(next, passage), amounts)) = ways_on.next() else { return Ok(NONE) };
            if ways_on.next().is_some() {
                break;
            }
            for ((sum, &amount), kind) in self.sums.iter_mut().zip(amounts).zip(&self.kinds) {
                *sum = kind.plus(*sum, amount);
            }
            self.runs.push(passage);
            (last, place) = (place, next);
        }
        if self.explorer.bounds(place, &mut self.bounds, meter, held)? {
            return Ok(self.add_vertex(place));
        }
        self.numbers.insert(place, NONE);
        Ok(NONE)
    }
}
