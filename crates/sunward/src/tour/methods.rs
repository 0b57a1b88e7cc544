//! Runs the optimisers on an instance.

use super::assembly::{Assembly, BYTES_PER_NODE};
use super::colony::Colony;
use super::improve::Improver;
use super::instance::Instance;
use super::kicks::Kicks;
use super::{Method, greedy};
use crate::Meter;
use crate::optimize::{Annealing, Ants, Genetic, OptimizeResult, Random, Solution};
use crate::{Event, Observer};

/// Without a memory limit, a population and its children stay within this.
const POPULATION_BYTES: usize = 320 << 20;
const FIRST_POPULATION: usize = 12;
const LARGEST_POPULATION: usize = 300;
/// The depth of the local search after a kick.
const ANNEALING_STEPS: usize = 25;

/// Passes on the costs of improvements, whatever the optimiser's states are.
struct Costs<F>(F);

impl<S, F: FnMut(f64)> Observer<S, f64> for Costs<F> {
    fn observe(&mut self, event: Event<'_, S, f64>) {
        if let Event::Improved { cost, .. } = event {
            self.0(cost);
        }
    }
}

fn as_order<S>(outcome: OptimizeResult<S>, order: impl FnOnce(S) -> Vec<u32>) -> OptimizeResult<Vec<u32>> {
    Ok(outcome?.map(|Solution { best, cost, history }| Solution { best: order(best), cost, history }))
}

/// The genetic search wins once its first population can converge, which takes about this much time or this many
/// steps. Threads are left out, so that a budget of steps gives the same tour on any machine.
pub(super) fn choose(instance: &Instance, meter: &Meter) -> Method {
    let nodes = instance.nodes as f64;
    let has_time =
        meter.time_left().is_none_or(|time| time.as_secs_f64() >= nodes * (nodes * 2e-8).max(5e-5));
    let has_steps = meter.expansions_left() as f64 >= nodes.max(1000.0);
    if has_time && has_steps && most_members(instance, meter) >= 2 * FIRST_POPULATION {
        Method::Genetic
    } else {
        Method::Anneal
    }
}

fn most_members(instance: &Instance, meter: &Meter) -> usize {
    (meter.max_memory().min(POPULATION_BYTES) / (2 * BYTES_PER_NODE * instance.nodes))
        .clamp(2, LARGEST_POPULATION)
}

/// The best closed order of nodes that the method finds within what is left of the limits.
pub(super) fn run(
    method: Method,
    instance: &Instance,
    meter: &Meter,
    random: &mut Random,
    improved: &mut dyn FnMut(f64),
) -> OptimizeResult<Vec<u32>> {
    let observer = Costs(improved);
    match method {
        Method::Ants => {
            let ants = Ants::new(Colony::new(instance, meter)).evaporation(0.2).deviations(10.0);
            let outcome = ants.good_enough(0.0).limits(meter.remaining()).with_observer(observer).run(random);
            as_order(outcome, |ant| ant.cycle.order)
        }
        Method::Genetic => {
            let most = most_members(instance, meter);
            // With gaps, populations may agree on a tour that is none.
            let genetic = Genetic::new(Assembly::new(instance, meter, most))
                .population(most.min(FIRST_POPULATION), most)
                .patience(5)
                .agreement(if instance.has_gaps { 0 } else { 3 });
            let outcome =
                genetic.good_enough(0.0).limits(meter.remaining()).with_observer(observer).run(random);
            as_order(outcome, |member| member.cycle.order.clone())
        }
        _ => {
            let mut improver = Improver::new(instance, greedy::tour(instance, 0.0, random), ANNEALING_STEPS);
            improver.descend(0..instance.nodes as u32, meter);
            let (kicks, start) = Kicks::new(instance, improver);
            let annealing = Annealing::new(kicks, start).acceptance(0.2, 0.01);
            let outcome =
                annealing.good_enough(0.0).limits(meter.remaining()).with_observer(observer).run(random);
            as_order(outcome, |state| state.links.walk(0).collect())
        }
    }
}
