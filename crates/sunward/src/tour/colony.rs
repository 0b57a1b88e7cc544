//! Tours for the ant colony. Its edges are the entries of the neighbour lists.

use rand::Rng;

use super::cycle::Cycle;
use super::improve::Improver;
use super::instance::Instance;
use crate::Meter;
use crate::optimize::{Construction, Random};

/// The depth of each ant's local search.
const STEPS: usize = 5;

#[derive(Clone)]
pub(super) struct Ant {
    /// The indices are filled in by the local search.
    pub cycle: Cycle,
    is_free: Vec<bool>,
    last: u32,
}

pub(super) struct Colony<'a> {
    instance: &'a Instance,
    meter: &'a Meter,
    /// Added to each cost, so that an edge of none does not have all the appeal.
    padding: f64,
}

impl<'a> Colony<'a> {
    pub fn new(instance: &'a Instance, meter: &'a Meter) -> Self {
        let mut costs: Vec<i64> =
            instance.neighbors.all.iter().map(|it| it.cost).filter(|&cost| cost > 0).collect();
        let middle = costs.len() / 2;
        let typical = if costs.is_empty() { 1 } else { *costs.select_nth_unstable(middle).1 };
        Self { instance, meter, padding: typical as f64 / 4.0 }
    }

    fn enter(&self, ant: &mut Ant, entry: u32) {
        ant.last = self.instance.twin(entry);
        for node in entry..=ant.last {
            ant.cycle.order.push(node);
            ant.is_free[node as usize] = false;
        }
    }
}

impl Construction for Colony<'_> {
    type State = Ant;

    fn edge_count(&self) -> usize {
        self.instance.neighbors.all.len()
    }

    fn appeal(&self, edge: usize) -> f64 {
        (self.instance.neighbors.all[edge].cost as f64 + self.padding).powi(-2)
    }

    fn begin(&self, random: &mut Random) -> Ant {
        let (nodes, bridge) = (self.instance.nodes, self.instance.bridge());
        let cycle = Cycle { order: Vec::with_capacity(nodes), index: Vec::new() };
        let mut ant = Ant { cycle, is_free: vec![true; nodes], last: 0 };
        let first = if bridge.is_empty() { vec![random.random_range(0..nodes as u32)] } else { bridge };
        for entry in first.into_iter().map(|node| node.min(self.instance.twin(node))) {
            if ant.is_free[entry as usize] {
                self.enter(&mut ant, entry);
            }
        }
        ant
    }

    fn candidates(&self, ant: &Ant, edges: &mut Vec<usize>) {
        let neighbors = &self.instance.neighbors;
        edges
            .extend(neighbors.range(ant.last).filter(|&edge| ant.is_free[neighbors.all[edge].node as usize]));
    }

    fn take(&self, ant: &mut Ant, edge: usize) {
        self.enter(ant, self.instance.neighbors.all[edge].node);
    }

    fn take_other(&self, ant: &mut Ant, _: &mut Random) -> bool {
        self.instance.nearest_free(ant.last, &ant.is_free).map(|entry| self.enter(ant, entry)).is_some()
    }

    fn improve(&self, ant: &mut Ant, leader: Option<&Ant>, random: &mut Random) {
        let cycle = Cycle::new(self.instance.made_possible(std::mem::take(&mut ant.cycle.order), random));
        let is_new = |&node: &u32| {
            let [before, after] = cycle.beside(node);
            leader
                .is_none_or(|leader| ![[before, after], [after, before]].contains(&leader.cycle.beside(node)))
        };
        let new: Vec<u32> = cycle.order.iter().copied().filter(is_new).collect();
        let mut improver = Improver::new(self.instance, cycle, STEPS);
        improver.descend(new, self.meter);
        ant.cycle = improver.cycle;
    }

    fn cost(&self, ant: &Ant) -> f64 {
        self.instance.length(&ant.cycle.order) as f64
    }

    fn edges_used(&self, ant: &Ant, edges: &mut Vec<usize>) {
        let neighbors = &self.instance.neighbors;
        for node in 0..self.instance.nodes as u32 {
            let beside = ant.cycle.beside(node);
            edges.extend(neighbors.range(node).filter(|&edge| beside.contains(&neighbors.all[edge].node)));
        }
    }
}
