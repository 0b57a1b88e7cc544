//! What all weightings of a graph share.

use std::any::Any;
use std::sync::{Arc, Mutex, PoisonError};

use super::route::DenseSearcher;
use super::{Direction, Names, disjoint, ranked, wave};
use crate::Cost;
use crate::pool::Pool;

/// The nodes, and what depends only on them and on the ends of the edges.
///
/// Each [`Metric`](super::metric::Metric) repeats the ends beside its weights, since a search then fetches
/// one cache line for a node's edges instead of two.
pub(super) struct Topology {
    pub names: Names,
    pub direction: Direction,
    /// A [`SearchMemory`] for each weight type in use.
    memories: Mutex<Vec<Box<dyn Any + Send>>>,
}

/// Arrays with an entry for each node, which pass from one query to the next whatever the weights.
pub(super) struct SearchMemory<W: Cost> {
    pub waves: Pool<wave::Wave<W>>,
    pub places: Pool<ranked::Places>,
    pub residuals: Pool<disjoint::Vertices<W>>,
    pub searchers: Pool<DenseSearcher<W>>,
}

impl Topology {
    pub fn new(names: Names, direction: Direction) -> Self {
        Self { names, direction, memories: Mutex::default() }
    }

    pub fn search_memory<W: Cost>(&self) -> Arc<SearchMemory<W>> {
        let mut memories = self.memories.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(known) = memories.iter().find_map(|memory| memory.downcast_ref()) {
            return Arc::clone(known);
        }
        let (waves, places, residuals, searchers) = Default::default();
        let memory = Arc::new(SearchMemory { waves, places, residuals, searchers });
        memories.push(Box::new(Arc::clone(&memory)));
        memory
    }
}
