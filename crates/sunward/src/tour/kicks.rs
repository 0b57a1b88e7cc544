//! Tours for the annealer. A move is a double bridge, which the local search cannot simply undo, followed by that
//! search.

use rand::Rng;
use rand::seq::IndexedRandom;

use super::cycle::Links;
use super::improve::Improver;
use super::instance::Instance;
use crate::optimize::{Neighborhood, Random};

/// The steps of the random walk from one of a kick's cuts to the next.
const WALK: usize = 40;

#[derive(Clone)]
pub(super) struct State {
    pub links: Links,
    /// Tells whether the last move was taken.
    pub moves: u64,
}

pub(super) struct Kick {
    links: Vec<(u32, [u32; 2])>,
    delta: i64,
}

/// The improver's cycle is the state's after the move that was last proposed.
pub(super) struct Kicks<'a> {
    instance: &'a Instance,
    improver: Improver<'a>,
    moves: u64,
}

impl<'a> Kicks<'a> {
    pub fn new(instance: &'a Instance, improver: Improver<'a>) -> (Self, State) {
        let state = State { links: improver.cycle.links(), moves: 0 };
        (Self { instance, improver, moves: 0 }, state)
    }

    /// Four different nodes near each other, whose edges to the next may be cut, in the cycle's order.
    fn cuts(&self, random: &mut Random) -> Option<[u32; 4]> {
        let cycle = &self.improver.cycle;
        let mut node = random.random_range(0..self.instance.nodes as u32);
        let mut cuts = [(); 4].map(|()| {
            for _ in 0..WALK {
                // Tour edges too, or a walk could never leave a tight cluster.
                node = match self.instance.neighbors.of(node).choose(random) {
                    Some(neighbor) if random.random_ratio(3, 4) => neighbor.node,
                    _ => cycle.beside(node)[usize::from(random.random::<bool>())],
                };
            }
            while self.instance.cost(node, cycle.beside(node)[1]) < 0 {
                node = cycle.beside(node)[1];
            }
            node
        });
        cuts.sort_unstable_by_key(|&node| cycle.index[node as usize]);
        cuts.windows(2).all(|pair| pair[0] != pair[1]).then_some(cuts)
    }

    /// Turns the stretches A B C D into A D C B, and returns the added length.
    fn double_bridge(&mut self, cuts: [u32; 4]) -> i64 {
        let Improver { cycle, chain, journal, changed, .. } = &mut self.improver;
        let nexts = cuts.map(|node| cycle.beside(node)[1]);
        let [_, b, c, d] = cuts.map(|node| cycle.index[node as usize] - cycle.index[cuts[0] as usize]);
        chain.open(cycle, nexts[0], false);
        [[0, b], [b, c], [c, d], [0, d]].into_iter().for_each(|[from, to]| chain.reverse(from, to));
        chain.write(cycle, journal);
        changed.extend(cuts.into_iter().chain(nexts));
        cuts.into_iter().chain(nexts).for_each(|node| self.improver.wake(node));
        (0..4)
            .map(|i| self.instance.cost(cuts[i], nexts[(i + 2) % 4]) - self.instance.cost(cuts[i], nexts[i]))
            .sum()
    }
}

impl Neighborhood for Kicks<'_> {
    type State = State;
    type Move = Kick;

    fn cost(&mut self, state: &State) -> f64 {
        self.instance.length(&Vec::from_iter(state.links.walk(0))) as f64
    }

    fn propose(&mut self, state: &State, random: &mut Random) -> Kick {
        if std::mem::replace(&mut self.moves, state.moves) == state.moves {
            self.improver.journal.undo(&mut self.improver.cycle);
        }
        self.improver.journal.clear();
        let delta =
            self.cuts(random).map_or(0, |cuts| self.double_bridge(cuts) - self.improver.improve(usize::MAX));
        let Improver { cycle, changed, .. } = &mut self.improver;
        Kick { links: changed.drain(..).map(|node| (node, cycle.beside(node))).collect(), delta }
    }

    fn delta(&mut self, _: &State, kick: &Kick) -> f64 {
        kick.delta as f64
    }

    fn apply(&self, state: &mut State, kick: &Kick) {
        kick.links.iter().for_each(|&(node, links)| state.links.0[node as usize] = links);
        state.moves += 1;
    }
}
