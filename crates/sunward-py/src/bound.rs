//! The lower bound of a stopped search over Python's states.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use sunward::Event;

use crate::costs::SearchCost;
use crate::state::State;

/// What a search expands its states in order of. Each state then proves that much.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Order {
    Cost,
    CostPlusEstimate,
    /// Only the estimates of the starts prove anything.
    Other,
}

struct Proof<C> {
    order: Order,
    /// The least estimate for each hash, if the order needs it.
    estimates: HashMap<isize, C>,
    least_at_a_start: Option<C>,
    proved: Option<C>,
}

/// Follows a search's events, for when its [`Watch`](crate::watch::Watch) trips: the engine's own bound rests on
/// whole expansions. Clones share what it has seen.
#[derive(Clone)]
pub struct LowerBound<C>(Arc<Mutex<Proof<C>>>);

impl<C: SearchCost> LowerBound<C> {
    pub fn new(order: Order) -> Self {
        let proof = Proof { order, estimates: HashMap::new(), least_at_a_start: None, proved: None };
        Self(Arc::new(Mutex::new(proof)))
    }

    fn proof(&self) -> MutexGuard<'_, Proof<C>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// `None` before the first expansion.
    pub fn proved(&self) -> Option<C> {
        self.proof().proved
    }

    pub fn observe(&self, event: &Event<'_, State, C>) {
        let (mut proof, lesser) = (self.proof(), |a: C, b: C| if b < a { b } else { a });
        match *event {
            Event::Opened { state, parent, estimate, .. } => {
                if parent.is_none() {
                    proof.least_at_a_start =
                        Some(lesser(proof.least_at_a_start.unwrap_or(estimate), estimate));
                }
                if proof.order == Order::CostPlusEstimate {
                    let least = proof.estimates.entry(state.hash).or_insert(estimate);
                    *least = lesser(*least, estimate);
                }
            }
            Event::Expanded { state, cost, .. } => {
                let latest = match proof.order {
                    Order::Cost => Some(cost),
                    Order::CostPlusEstimate => {
                        proof.estimates.get(&state.hash).map(|&it| cost.capped_plus(it))
                    }
                    Order::Other => proof.least_at_a_start,
                };
                if latest > proof.proved {
                    proof.proved = latest;
                }
            }
            _ => {}
        }
    }
}
