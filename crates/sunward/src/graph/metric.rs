//! One weight for each edge of a topology.

use std::sync::{Arc, OnceLock};

use super::adjacency::Links;
use super::topology::{SearchMemory, Topology};
use super::{Edge, Graph, MAX_EDGES, NodeRef};
use crate::{Cost, Error, Limits, memory};

pub(super) struct Metric<W: Cost> {
    pub topology: Arc<Topology>,
    pub memory: Arc<SearchMemory<W>>,
    pub edges: Vec<Edge<W>>,
    /// Made on first use, since a query that the index answers has no need of them.
    links: OnceLock<Links<W>>,
}

impl<W: Cost> Metric<W> {
    pub fn new(topology: Arc<Topology>, mut edges: Vec<Edge<W>>) -> Result<Self, Error> {
        Error::require_number::<W>("a graph")?;
        if edges.len() > MAX_EDGES {
            return Err(Error::Invalid(format!("a graph holds at most {MAX_EDGES} edges")));
        }
        let (names, node_count) = (&topology.names, topology.names.len());
        let faulty = |edge: &Edge<W>| edge.from.max(edge.to).index() >= node_count || !edge.weight.is_valid();
        if let Some(index) = edges.iter().position(faulty) {
            let Edge { from, to, weight } = edges[index];
            from.max(to).resolve(names)?;
            let [from, to] = [from, to].map(|end| names.get(end).unwrap_or_default());
            Error::check(weight, format_args!("the weight of edge {index}, from {from:?} to {to:?},"))?;
        }
        edges.shrink_to_fit();
        Ok(Self { memory: topology.search_memory(), topology, edges, links: OnceLock::new() })
    }

    #[inline]
    pub fn links(&self) -> &Links<W> {
        let Topology { names, direction, .. } = &*self.topology;
        self.links.get_or_init(|| Links::new(names.len(), &self.edges, *direction))
    }

    /// Other weights over the same topology.
    fn reweighted<V: Cost>(&self, weights: &[V]) -> Result<Metric<V>, Error> {
        let (given, wanted) = (weights.len(), self.edges.len());
        if given != wanted {
            return Err(Error::Invalid(format!(
                "there are {given} weights for {wanted} edges; give one for each"
            )));
        }
        let mut edges = memory::large_vec(wanted);
        edges.extend(self.edges.iter().zip(weights).map(|(&Edge { from, to, .. }, &weight)| Edge {
            from,
            to,
            weight,
        }));
        let topology = Arc::clone(&self.topology);
        // The ends are known to be good, so only a bad weight needs the full check, which names it.
        if V::IS_NUMBER && weights.iter().all(|weight| weight.is_valid()) {
            return Ok(Metric { memory: topology.search_memory(), topology, edges, links: OnceLock::new() });
        }
        Metric::new(topology, edges)
    }
}

impl<W: Cost> Graph<W> {
    /// The same nodes and edges with other weights, higher or lower and of any type: one for each edge, in the
    /// order of [`edges`](Self::edges). Names, coordinates and search memory are shared, and this graph is unchanged.
    /// Turn rules and their prices stay as they are.
    ///
    /// It takes linear time. If this graph is [prepared](Self::prepare), so is the new one, in a fraction of the
    /// time, since the order of the nodes is kept. That order suits weights of the same kind, such as travel times
    /// in traffic. For unrelated ones, preparing again gives faster queries, and where the order proves
    /// unfit that is done instead.
    ///
    /// ```
    /// use sunward::Graph;
    ///
    /// let kilometres = Graph::undirected([("a", "b", 4), ("b", "c", 5), ("a", "c", 10)])?.prepare()?;
    /// let minutes = kilometres.with_weights(&[6.0, 7.5, 8.0])?;
    ///
    /// assert_eq!(minutes.route("a", "c").shortest()?.found()?.cost, 8.0);
    /// assert_eq!(kilometres.route("a", "c").shortest()?.found()?.cost, 9);
    /// # Ok::<(), sunward::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`Error::Invalid`] unless there is one weight for each edge and their type can hold the turns' prices, and [`Error::InvalidCost`], which names the
    /// edge, for one that is negative, NaN or infinite.
    pub fn with_weights<V: Cost>(&self, weights: &[V]) -> Result<Graph<V>, Error> {
        self.with_weights_within(weights, Limits::new())
    }

    /// [`with_weights`](Self::with_weights) under limits, which apply to the index as in
    /// [`prepare_within`](Self::prepare_within).
    ///
    /// # Errors
    /// Also [`Error::Stopped`].
    pub fn with_weights_within<V: Cost>(&self, weights: &[V], limits: Limits) -> Result<Graph<V>, Error> {
        let mut graph = Graph {
            metric: Arc::new(self.metric.reweighted(weights)?),
            columns: self.columns.clone(),
            geometry: self.geometry.as_ref().map(|geometry| Arc::new(geometry.for_other_weights())),
            hierarchy: None,
            overlay: None,
            turning: None,
            junctions: self.junctions.clone(),
        };
        if let Some(turning) = &self.turning {
            graph.turning = Some(Arc::new(turning.reweighted(weights, limits)?));
        } else if let Some(earlier) = &self.hierarchy {
            graph.hierarchy = Some(Arc::new(earlier.for_other_weights(self.links(), &graph, limits)?));
        } else if let Some(links) = self.metric.links.get() {
            // Every query needs the links, and copying them is far quicker than grouping the edges again.
            graph.metric.links.get_or_init(|| links.reweighted(weights));
        }
        Ok(graph)
    }

    /// The same graph without its index, so that [`with_weights`](Self::with_weights) builds none either.
    #[must_use]
    pub fn without_index(&self) -> Self {
        match &self.turning {
            Some(turning) => self.with_same_states(turning, turning.states.without_index()),
            None => Self { hierarchy: None, ..self.clone() },
        }
    }
}
