//! All shortest paths at once: the edges that lie on any, and how many paths they make.

use foldhash::{HashMap, HashSet};

use super::Reach;
use crate::graph::{EdgeId, Graph, NodeId};
use crate::{Cost, Error};
use sunward_core::raw::{count_paths, tolerant};
pub use sunward_core::search::PathCount;

/// The edges that lie on shortest paths, and the number of those paths; see [`Reach::dag`].
///
/// It is a directed acyclic graph unless a cycle costs nothing, which [`PathCount::Endless`] shows. Under turn rules the
/// counts are of legal paths, though not every path along these edges is one.
#[derive(Clone, Debug)]
pub struct Dag {
    nodes: Vec<NodeId>,
    edges: Vec<(NodeId, NodeId, EdgeId)>,
    counts: HashMap<NodeId, PathCount>,
}

impl Dag {
    /// For a graph of states, the same by nodes and edges. `is_best` tells the states that are their node's cheapest.
    pub(super) fn projected<W: Cost>(
        self,
        states: &Graph<W>,
        is_best: impl Fn(&NodeId) -> bool,
        cost: impl Fn(NodeId) -> Option<u64>,
    ) -> Self {
        let (mut counts, mut passing) = (HashMap::default(), HashMap::default());
        for state in &self.nodes {
            let sums = if is_best(state) { &mut counts } else { &mut passing };
            let sum = sums.entry(states.node_at(*state)).or_insert(PathCount::Exact(0));
            *sum = *sum + self.count(*state);
        }
        passing.into_iter().for_each(|(node, count)| _ = counts.entry(node).or_insert(count));
        let (mut nodes, mut seen) = (Vec::from_iter(counts.keys().copied()), HashSet::default());
        nodes.sort_by_cached_key(|&node| (cost(node), node));
        let edges = self
            .edges
            .into_iter()
            .map(|(from, to, by)| (states.node_at(from), states.node_at(to), states.edge_at(by)));
        Self { nodes, edges: edges.filter(|&edge| seen.insert(edge)).collect(), counts }
    }

    /// The nodes on the paths, cheapest first.
    pub fn nodes(&self) -> &[NodeId] {
        &self.nodes
    }

    /// Each edge as its paths cross it: from, to and which.
    pub fn edges(&self) -> &[(NodeId, NodeId, EdgeId)] {
        &self.edges
    }

    /// How many shortest paths join the sources and a node: none if it is not among [`nodes`](Self::nodes).
    pub fn count(&self, node: NodeId) -> PathCount {
        self.counts.get(&node).copied().unwrap_or(PathCount::Exact(0))
    }
}

impl<W: Cost> Reach<W> {
    /// All shortest paths to every node reached, in time linear in their edges. Float costs that differ only by
    /// rounding count as equal, and a self-loop is never taken.
    ///
    /// ```
    /// use sunward::graph::{Graph, PathCount};
    ///
    /// let diamond = Graph::directed([("s", "a", 1), ("s", "b", 2), ("a", "t", 2), ("b", "t", 1), ("s", "t", 4)])?;
    /// let dag = diamond.reach(["s"]).solve()?.found()?.dag();
    ///
    /// assert_eq!(dag.count(diamond.node("t")?), PathCount::Exact(2));
    /// assert_eq!(dag.edges().len(), 4);
    /// # Ok::<(), sunward::Error>(())
    /// ```
    pub fn dag(&self) -> Dag {
        let of_states =
            self.by_states.as_ref().and_then(|it| it.dag_to(self.nodes().iter().copied(), self).ok());
        of_states.unwrap_or_else(|| self.dag_of(self.nodes().to_vec()))
    }

    /// [`dag`](Self::dag) with just the paths to these targets, in time linear in their edges.
    ///
    /// # Errors
    /// [`Error::UnknownNode`].
    pub fn dag_to(&self, targets: impl IntoIterator<Item: crate::graph::NodeRef>) -> Result<Dag, Error> {
        let mut nodes =
            targets.into_iter().map(|node| self.graph.node(node)).collect::<Result<Vec<_>, _>>()?;
        if let Some(by_states) = &self.by_states {
            return by_states.dag_to(nodes.into_iter(), self);
        }
        let (mut seen, mut done) = (HashSet::default(), 0);
        nodes.retain(|&node| self.cost(node).is_some() && seen.insert(node));
        while let Some(&head) = nodes.get(done) {
            for link in self.graph.side(self.heading.opposite()).of(head.0) {
                if self.is_tight(NodeId(link.node), link.weight, head) && seen.insert(NodeId(link.node)) {
                    nodes.push(NodeId(link.node));
                }
            }
            done += 1;
        }
        nodes.sort_by_cached_key(|&node| (self.cost(node).map(W::key), node));
        Ok(self.dag_of(nodes))
    }

    /// Whether a shortest path to `head` can end with an edge of this weight from `tail`.
    fn is_tight(&self, tail: NodeId, weight: W, head: NodeId) -> bool {
        let costs = self.cost(tail).zip(self.cost(head)).filter(|_| tail != head);
        costs.is_some_and(|(before, after)| {
            let total = before.capped_plus(weight);
            // Room for rounding must not make a cycle of edges that cost something.
            total <= tolerant(after) && (before < after || total == before)
        })
    }

    /// `nodes` holds the tail of each tight edge into them.
    fn dag_of(&self, nodes: Vec<NodeId>) -> Dag {
        let positions: HashMap<NodeId, usize> = nodes.iter().copied().zip(0..).collect();
        let (mut edges, mut heads, mut starts) = (Vec::new(), Vec::new(), vec![0]);
        for &tail in &nodes {
            for (head, _, edge) in
                self.onward(tail).filter(|&(head, weight, _)| self.is_tight(tail, weight, head))
            {
                let Some(&position) = positions.get(&head) else { continue };
                edges.push(if self.is_backward() { (head, tail, edge) } else { (tail, head, edge) });
                heads.push(position);
            }
            starts.push(heads.len());
        }
        let mut counts = vec![PathCount::Exact(0); nodes.len()];
        for (source, offset) in self.sources.iter() {
            if let Some(&position) = positions.get(&source)
                && self.cost(source).is_some_and(|cost| offset <= tolerant(cost))
            {
                counts[position] = PathCount::Exact(1);
            }
        }
        count_paths(&mut counts, |tail| heads[starts[tail]..starts[tail + 1]].iter().copied());
        Dag { counts: nodes.iter().copied().zip(counts).collect(), nodes, edges }
    }
}
