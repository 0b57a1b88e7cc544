//! The shortest path past waypoints, a leg at a time.
//!
//! Under turn rules the best way to a waypoint depends on the next leg, so each way past it is kept.

use sunward_core::raw::lesser;

use super::{Passage, Place, SOURCE, Space, TARGET};
use crate::graph::ends::Ends;
use crate::graph::{Algorithm, NodeId, Route, RouteResult};
use crate::{Cost, Error, Guarantee, Meter, Outcome, Reason};

/// The cheapest way to where a leg begins.
struct Start<W> {
    state: u32,
    cost: W,
    /// The stage and position of the start before, and the passages from there.
    parent: Option<(usize, usize)>,
    passages: Vec<Passage>,
}

struct Legs<'a, W: Cost> {
    route: &'a Route<W>,
    space: &'a Space<W>,
    meter: Meter,
    /// By stage, and last the ways to the target.
    starts: Vec<Vec<Start<W>>>,
    /// The least cost of a leg that was dropped, for the ceiling or since it overflows.
    dropped: Option<W>,
}

impl<W: Cost> Legs<'_, W> {
    fn add(&mut self, place: Place, start: Start<W>) {
        self.starts[place.stage as usize + usize::from(place.state == TARGET)].push(start);
    }

    /// Goes on from a stage by the best of some passages to `onward`, or with none to that state itself.
    fn extend(&mut self, stage: usize, onward: Place, passages: &[Passage]) -> Result<(), Error> {
        let (space, starts) = (self.space, &self.starts[stage]);
        let from = Ends::of(starts.iter().map(|start| (NodeId(start.state), start.cost)).collect());
        let to = match passages {
            [] => Ends::Node(NodeId(onward.state)),
            _ => Ends::of(passages.iter().map(|&it| (NodeId(it.from), space.weight(it))).collect()),
        };
        let mut leg = space.translation.states.route_with_ends(Ok([from, to]));
        leg.max_cost = self.route.max_cost;
        // As in a listing, A* needs no guide of the user's.
        let algorithm = if space.algorithm == Algorithm::AStar { Algorithm::Auto } else { space.algorithm };
        let outcome = leg.limits(self.meter.remaining()).algorithm(algorithm).find_shortest(false, &mut ());
        let stats = outcome.as_ref().map(Outcome::stats).unwrap_or_default();
        self.meter.expanded += stats.expanded;
        self.meter.generated += stats.generated;
        let dropped = match outcome {
            Ok(Outcome::Found { answer: path, .. }) => {
                let (first, last) = (path.nodes[0].0, path.nodes[path.edges.len()].0);
                let there = starts.iter().enumerate().filter(|(_, start)| start.state == first);
                let parent = there.min_by_key(|(_, start)| start.cost.key()).map(|(at, _)| (stage, at));
                let exit =
                    passages.iter().filter(|it| it.from == last).min_by_key(|it| space.weight(**it).key());
                let steps = path.nodes.windows(2).zip(&path.edges);
                let steps = steps.map(|(ends, edge)| Passage { from: ends[0].0, to: ends[1].0, by: edge.0 });
                let passages = steps.chain(exit.copied()).collect();
                self.add(onward, Start { state: onward.state, cost: path.cost, parent, passages });
                None
            }
            Ok(Outcome::Unreachable { .. }) => None,
            Ok(Outcome::Stopped { reason: Reason::Cost, lower_bound, .. }) => {
                lower_bound.or(self.route.max_cost)
            }
            Ok(Outcome::Stopped { reason, .. }) => return Err(reason.into()),
            Err(Error::Overflow) => Some(W::CAP),
            Err(error) => return Err(error),
        };
        self.dropped = self.dropped.into_iter().chain(dropped).reduce(lesser);
        Ok(())
    }

    fn finish_stage(&mut self, stage: u32) -> Result<(), Error> {
        let (space, mut arrivals) = (self.space, Vec::new());
        for gate in space.gates(stage) {
            self.extend(stage as usize, gate.onward, &gate.passages)?;
        }
        space.each_inward(TARGET, |passage, _| {
            arrivals.extend(space.after(stage, passage).filter(|_| passage.from != SOURCE).map(|_| passage));
        });
        let target = Place { stage: space.last_stage(), state: TARGET };
        if arrivals.is_empty() { Ok(()) } else { self.extend(stage as usize, target, &arrivals) }
    }
}

pub(super) fn shortest<W: Cost>(route: &Route<W>, space: &Space<W>) -> RouteResult<W> {
    let starts = Vec::from_iter((0..space.last_stage() + 2).map(|_| Vec::new()));
    let mut legs = Legs { route, space, meter: Meter::start(route.limits.clone()), starts, dropped: None };
    for (passage, cost) in space.departures() {
        if let Some(place) = space.after(0, passage) {
            legs.add(place, Start { state: place.state, cost, parent: None, passages: vec![passage] });
        }
    }
    for stage in 0..=space.last_stage() {
        let ended = if legs.starts[stage as usize].is_empty() { Ok(()) } else { legs.finish_stage(stage) };
        if let Err(Error::Stopped(reason)) = ended {
            let open = legs.starts[stage as usize..].iter().flatten().map(|start| start.cost);
            return Ok(Outcome::stopped(reason, None, open.reduce(lesser), legs.meter.stats()));
        }
        ended?;
    }
    let best = legs.starts[space.last_stage() as usize + 1].iter().min_by_key(|start| start.cost.key());
    let (least, stats) =
        (best.map(|it| it.cost).into_iter().chain(legs.dropped).reduce(lesser), legs.meter.stats());
    match best.filter(|best| best.cost < W::CAP && route.max_cost.is_none_or(|most| best.cost <= most)) {
        Some(best) => {
            let chain =
                std::iter::successors(Some(best), |it| it.parent.map(|(stage, at)| &legs.starts[stage][at]));
            let passages =
                Vec::from_iter(Vec::from_iter(chain).into_iter().rev().flat_map(|it| it.passages.clone()));
            Ok(Outcome::answered(space.summed_path(&passages), Guarantee::Optimal, stats))
        }
        None if least.is_none() => Ok(Outcome::unreachable(stats)),
        None if route.max_cost.is_some_and(|most| most < W::CAP) => {
            Ok(Outcome::stopped(Reason::Cost, None, least, stats))
        }
        None => Err(Error::Overflow),
    }
}
