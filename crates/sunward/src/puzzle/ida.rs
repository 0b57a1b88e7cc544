//! IDA* for puzzles.
//!
//! The depth-first stack holds whole nodes, and the top few dozen are expanded together. Their table
//! look-ups overlap, and pruning needs no branch. The stack stays in move order, so the solution found is
//! always the earliest optimal one, whatever the heuristic and the number of threads.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, OnceLock, PoisonError};

use super::automaton::{Automaton, Step};
use super::board::{Move, Shape};
use super::evaluate::Evaluator;
use super::frame::Tiles;
use crate::Meter;
use crate::{Reason, Threads};

/// Nodes expanded together.
const BATCH: usize = 32;
/// Expansions between two looks at the limits.
const LEASE: u64 = 4096;
/// An iteration uses all threads if the one before took this many expansions.
const PARALLEL_FROM: u64 = 10_000;
/// How many moves from the root a node remembers.
const TRAIL: usize = 32;
/// How many move sequences duplicate pruning looks at, once an iteration has taken so many expansions that
/// building the automaton will pay.
const PRUNING: [(u64, usize); 4] = [(0, 0), (500, 20_000), (100_000, 200_000), (2_000_000, 1_000_000)];

/// The automata for one shape, built on first need.
#[derive(Debug, Default)]
pub(super) struct Automata([OnceLock<Automaton>; PRUNING.len()]);

impl Automata {
    fn after(&self, expansions: u64, shape: Shape) -> &Automaton {
        let level = PRUNING.iter().rposition(|&(least, _)| expansions >= least).unwrap_or(0);
        self.0[level].get_or_init(|| Automaton::new(shape, PRUNING[level].1))
    }
}

#[derive(Clone, Copy)]
struct Node<S> {
    state: S,
    /// The first moves from the root, two bits each, the latest lowest.
    trail: u64,
    /// The automaton's state.
    history: u32,
    depth: u16,
    estimate: u16,
}

pub(super) struct Ida<'a, E> {
    pub evaluator: &'a E,
    pub shape: Shape,
    pub automata: &'a Automata,
    pub threads: usize,
}

impl<E: Evaluator> Ida<'_, E> {
    /// The earliest optimal solution of a solvable board, or `None` once the meter has counted `pause_at`.
    /// `bound` must be no more than the optimum, and is raised as the search proves more.
    pub fn solve(
        &self,
        (tiles, blank): (Tiles, usize),
        bound: &mut u16,
        ceiling: u16,
        meter: &mut Meter,
        pause_at: u64,
    ) -> Result<Option<Vec<Move>>, Reason> {
        let state = self.evaluator.start(&tiles, blank);
        let estimate = self.evaluator.estimate(&state);
        let root = Node { state, trail: 0, history: blank as u32, depth: 0, estimate };
        // Every solution's length has the parity of the bound that the caller begins with.
        *bound += estimate.saturating_sub(*bound).next_multiple_of(2);
        let mut last_size = 0;
        loop {
            if *bound > ceiling {
                return Err(Reason::Cost);
            }
            let before = meter.expanded;
            let pass = Pass {
                evaluator: self.evaluator,
                automaton: self.automata.after(last_size, self.shape),
                bound: *bound,
                depth: 0,
            };
            self.evaluator.opened(&root.state, None, 0);
            let budget = Budget { meter: Mutex::new(&mut *meter), pause_at };
            let found = if self.threads > 1 && last_size >= PARALLEL_FROM {
                pass.on_threads(self.threads, root, last_size, &budget)
            } else {
                pass.alone(root, &budget)
            };
            match found.and_then(|goal| goal.map(|goal| pass.moves_to(root, goal, &budget)).transpose()) {
                Ok(None) => (*bound, last_size) = (*bound + 2, meter.expanded - before),
                Ok(moves) => return Ok(moves),
                Err(Halt::Paused) => return Ok(None),
                Err(Halt::Stopped(reason)) => return Err(reason),
            }
        }
    }
}

#[derive(Clone, Copy)]
enum Halt {
    Paused,
    Stopped(Reason),
}

/// The meter, shared between threads.
struct Budget<'a> {
    meter: Mutex<&'a mut Meter>,
    pause_at: u64,
}

impl Budget<'_> {
    fn with<T>(&self, act: impl FnOnce(&mut Meter) -> T) -> T {
        act(&mut self.meter.lock().unwrap_or_else(PoisonError::into_inner))
    }
}

/// One iteration: everything within one bound.
struct Pass<'a, E> {
    evaluator: &'a E,
    automaton: &'a Automaton,
    bound: u16,
    /// The moves that led to the root.
    depth: u16,
}

type Found<E> = Result<Option<Node<<E as Evaluator>::State>>, Halt>;

impl<E: Evaluator> Pass<'_, E> {
    fn alone(&self, root: Node<E::State>, budget: &Budget<'_>) -> Found<E> {
        Worker::new(self, root, budget).search(root, || false)
    }

    /// Splits the tree into many subtrees, which threads take in move order.
    fn on_threads(
        &self,
        count: usize,
        root: Node<E::State>,
        last_size: u64,
        budget: &Budget<'_>,
    ) -> Found<E> {
        let wanted = (last_size as usize / 200).max(count.saturating_mul(64)).min(1 << 16);
        let subtrees = Worker::new(self, root, budget).split(root, wanted)?;
        let (next, earliest_solved) = (AtomicUsize::new(0), AtomicUsize::new(usize::MAX));
        let results = Threads::on_each(count, || {
            let mut worker = Worker::new(self, root, budget);
            loop {
                let index = next.fetch_add(1, Ordering::Relaxed);
                let is_moot = || earliest_solved.load(Ordering::Relaxed) < index;
                let subtree = subtrees.get(index).filter(|_| !is_moot())?;
                if let Some(result) = worker.search(*subtree, is_moot).transpose() {
                    earliest_solved.fetch_min(index, Ordering::Relaxed);
                    return Some((index, result));
                }
            }
        });
        results.into_iter().flatten().min_by_key(|(index, _)| *index).map(|(_, result)| result).transpose()
    }

    /// Replays a goal's trail, then finds the rest of the way again in the small subtree where that ends.
    fn moves_to(
        &self,
        mut root: Node<E::State>,
        mut goal: Node<E::State>,
        budget: &Budget<'_>,
    ) -> Result<Vec<Move>, Halt> {
        let mut moves = Vec::new();
        loop {
            for back in (0..usize::from(goal.depth).min(TRAIL)).rev() {
                let direction = (goal.trail >> (2 * back)) as usize % 4;
                let choices = self.automaton.choices(root.history).0;
                let step = choices.into_iter().find(|step| step.direction() == direction).unwrap_or_default();
                let begun = self.evaluator.begin(&root.state, step);
                root.estimate = self.evaluator.finish(&mut root.state, step, begun);
                root.history = step.state();
                moves.push(Move::ALL[direction]);
            }
            let depth = moves.len() as u16;
            match (Pass { bound: self.bound - depth, depth, ..*self }).alone(root, budget)? {
                Some(rest) if rest.depth > 0 => goal = rest,
                _ => return Ok(moves),
            }
        }
    }
}

/// One thread's stack.
struct Worker<'a, 'm, E: Evaluator> {
    pass: &'a Pass<'a, E>,
    budget: &'a Budget<'m>,
    /// Expansions that the meter has granted and that are not yet used.
    leased: u64,
    generated: u64,
    /// The earliest node in move order is on top. Only the first `height` count.
    stack: Vec<Node<E::State>>,
    height: usize,
    parents: [Node<E::State>; BATCH],
    steps: [(Step, u8); 4 * BATCH + 4],
    begun: [E::Begun; 4 * BATCH],
}

impl<'a, 'm, E: Evaluator> Worker<'a, 'm, E> {
    fn new(pass: &'a Pass<'a, E>, filler: Node<E::State>, budget: &'a Budget<'m>) -> Self {
        Self {
            pass,
            budget,
            leased: 0,
            generated: 0,
            stack: vec![filler],
            height: 0,
            parents: [filler; BATCH],
            steps: [(Step::default(), 0); 4 * BATCH + 4],
            begun: [E::Begun::default(); 4 * BATCH],
        }
    }

    /// The earliest goal under `root`. Gives up with `None` once `is_moot`.
    fn search(&mut self, root: Node<E::State>, is_moot: impl Fn() -> bool) -> Found<E> {
        if root.estimate == 0 {
            return Ok(Some(root));
        }
        (self.stack[0], self.height) = (root, 1);
        let mut earliest = None;
        while self.height > 0 {
            if self.leased == 0 && is_moot() {
                return Ok(None);
            }
            let count = self.allow(self.height)?;
            self.height -= count;
            self.parents[..count].copy_from_slice(&self.stack[self.height..self.height + count]);
            if self.expand(count)
                && let Some(goal) = self.stack[..self.height].iter().rposition(|node| node.estimate == 0)
            {
                // What lies beneath the goal comes later in move order. What lies above may yet beat it.
                earliest = Some(self.stack[goal]);
                self.stack.copy_within(goal + 1..self.height, 0);
                self.height -= goal + 1;
            }
        }
        Ok(earliest)
    }

    /// Expands layer after layer until there are `wanted` nodes, and returns them in move order.
    fn split(&mut self, root: Node<E::State>, wanted: usize) -> Result<Vec<Node<E::State>>, Halt> {
        let mut layer = vec![root];
        while (1..wanted).contains(&layer.len()) && layer.iter().all(|node| node.estimate > 0) {
            self.height = 0;
            let mut rest = &layer[..];
            while !rest.is_empty() {
                let count = self.allow(rest.len())?;
                self.parents[..count].copy_from_slice(&rest[..count]);
                self.expand(count);
                rest = &rest[count..];
            }
            layer = self.stack[..self.height].to_vec();
        }
        layer.reverse();
        Ok(layer)
    }

    /// How many of `wanted` nodes to expand now: at least one.
    #[inline]
    fn allow(&mut self, wanted: usize) -> Result<usize, Halt> {
        if self.leased == 0 {
            self.leased = self.budget.with(|meter| match meter.expanded >= self.budget.pause_at {
                true => Err(Halt::Paused),
                false => meter.reserve(LEASE).map_err(Halt::Stopped),
            })?;
        }
        let count = wanted.min(BATCH).min(self.leased as usize);
        self.leased -= count as u64;
        Ok(count)
    }

    /// Pushes the children within the bound of the first `count` parents. Returns whether one is a goal.
    #[inline]
    fn expand(&mut self, count: usize) -> bool {
        let Pass { evaluator, automaton, bound, depth } = *self.pass;
        // Listed in move order and pushed in reverse, which leaves the earliest on top.
        let mut listed = 0;
        for (index, parent) in self.parents[..count].iter().enumerate().rev() {
            evaluator.expanded(&parent.state, (depth + parent.depth).into());
            let choices = automaton.choices(parent.history);
            self.steps[listed..listed + 4].copy_from_slice(&choices.0.map(|step| (step, index as u8)));
            listed += choices.len();
        }
        let (steps, parents) = (&self.steps[..listed], &self.parents);
        for (begun, &(step, parent)) in self.begun.iter_mut().zip(steps) {
            *begun = evaluator.begin(&parents[usize::from(parent) % BATCH].state, step);
        }

        if self.stack.len() < self.height + listed {
            self.stack.resize(2 * (self.height + listed), parents[0]);
        }
        let (stack, mut height, mut solved) = (&mut self.stack[..], self.height, false);
        for (&begun, &(step, parent)) in self.begun.iter().zip(steps).rev() {
            let (parent, child) = (&parents[usize::from(parent) % BATCH], &mut stack[height]);
            child.state = parent.state;
            child.estimate = evaluator.finish(&mut child.state, step, begun);
            child.depth = parent.depth + 1;
            child.history = step.state();
            child.trail = if usize::from(parent.depth) < TRAIL {
                parent.trail << 2 | step.direction() as u64
            } else {
                parent.trail
            };
            solved |= child.estimate == 0;
            let is_kept = child.depth + child.estimate <= bound;
            height += usize::from(is_kept);
            if is_kept {
                evaluator.opened(&child.state, Some(&parent.state), (depth + child.depth).into());
            }
        }
        self.height = height;
        self.generated += listed as u64;
        solved
    }
}

impl<E: Evaluator> Drop for Worker<'_, '_, E> {
    fn drop(&mut self) {
        self.budget.with(|meter| {
            meter.expanded -= self.leased;
            meter.generated += self.generated;
        });
    }
}
