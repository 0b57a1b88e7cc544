//! Runs the optimisers on an instance.

use super::assembly::{Assembly, BYTES_PER_NODE};
use super::colony::Colony;
use super::improve::{Improver, knob};
use super::instance::Instance;
use super::kicks::Kicks;
use super::{Method, greedy};
use crate::limits::Meter;
use crate::optimize::{Annealing, Ants, Genetic, Optimized, Random, Solution};
use crate::{Event, Observer};

/// Without a memory limit, a population and its children stay within this.
const POPULATION_BYTES: usize = 320 << 20;

/// Passes on the costs of improvements, whatever the optimiser's states are.
struct Costs<F>(F);

impl<S, F: FnMut(f64)> Observer<S, f64> for Costs<F> {
    fn observe(&mut self, event: Event<'_, S, f64>) {
        if let Event::Improved { cost, .. } = event {
            self.0(cost);
        }
    }
}

fn as_order<S>(outcome: Optimized<S>, order: impl FnOnce(S) -> Vec<u32>) -> Optimized<Vec<u32>> {
    Ok(outcome?.map(|Solution { best, cost, history }| Solution { best: order(best), cost, history }))
}

/// The genetic search wins once a population of a few dozen can converge. The threads are left out of this, so
/// that a budget of steps gives the same tour on any machine.
pub(super) fn choose(instance: &Instance, meter: &Meter) -> Method {
    let nodes = instance.nodes as f64;
    let has_time =
        meter.time_left().is_none_or(|time| time.as_secs_f64() >= nodes * nodes * knob("CH", 1e-7));
    let has_steps = meter.expansions_left() as f64 >= 10.0 * nodes;
    if has_time && has_steps && most_members(instance, meter) >= 40 {
        Method::Genetic
    } else {
        Method::Anneal
    }
}

fn most_members(instance: &Instance, meter: &Meter) -> usize {
    (meter.max_memory().min(POPULATION_BYTES) / (2 * BYTES_PER_NODE * instance.nodes))
        .clamp(2, knob("MOST", 300.0) as usize)
}

/// The best closed order of nodes that the method finds within what is left of the limits.
pub(super) fn run(
    method: Method,
    instance: &Instance,
    meter: &Meter,
    random: &mut Random,
    improved: &mut dyn FnMut(f64),
) -> Optimized<Vec<u32>> {
    let observer = Costs(improved);
    match method {
        Method::Ants => {
            let ants = Ants::new(Colony::new(instance, meter))
                .colony(knob("ANTS", 16.0) as usize)
                .evaporation(knob("EVAP", 0.2))
                .deviations(knob("DEV", 10.0))
                .patience(knob("PAT", 200.0) as usize);
            let outcome = ants.good_enough(0.0).limits(meter.remaining()).with_observer(observer).run(random);
            as_order(outcome, |ant| ant.cycle.order)
        }
        Method::Genetic => {
            let most = most_members(instance, meter);
            let genetic = Genetic::new(Assembly::new(instance, meter, most))
                .population(most.min(knob("FIRST", 12.0) as usize), most)
                .patience(knob("PAT", 5.0) as usize)
                .agreement(3);
            let outcome =
                genetic.good_enough(0.0).limits(meter.remaining()).with_observer(observer).run(random);
            as_order(outcome, |member| member.cycle.order.clone())
        }
        _ => {
            let mut improver =
                Improver::new(instance, greedy::tour(instance, 0.0, random), knob("DEPTH", 8.0) as usize);
            improver.descend(0..instance.nodes as u32, meter);
            let (kicks, start) = Kicks::new(instance, improver);
            let annealing = Annealing::new(kicks, start).acceptance(knob("A0", 0.1), knob("A1", 0.005));
            let outcome =
                annealing.good_enough(0.0).limits(meter.remaining()).with_observer(observer).run(random);
            as_order(outcome, |state| state.links.walk(0).collect())
        }
    }
}
