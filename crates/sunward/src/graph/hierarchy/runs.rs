//! The edges of the shortcuts between neighbouring hubs, written out. Most of a long path is copied from these.

use super::Hierarchy;
use crate::Cost;
use crate::graph::{Edge, EdgeId, Graph, NodeId};
use crate::memory::{large_vec, prefetch};
use sunward_core::raw::lesser;

/// In [`Runs::of_shortcut`]. The vector starts as zeros.
const NO_RUN: u32 = 0;

/// An edge of a run, and the node that it leads to. A run begins with a step that has only its node.
#[derive(Clone, Copy, Debug)]
pub(super) struct Step {
    pub node: NodeId,
    pub edge: EdgeId,
    /// The edge that leads back, if the run can be travelled both ways.
    pub twin: EdgeId,
}

/// A real walk.
#[derive(Clone, Copy, Debug)]
pub(super) struct Run<W> {
    first: u32,
    last: u32,
    pub cost: W,
    pub lightest: W,
}

#[derive(Debug)]
pub(super) struct Runs<W> {
    /// One more than the position in `runs`. Empty if there are none.
    of_shortcut: Vec<u32>,
    runs: Vec<Run<W>>,
    steps: Vec<Step>,
    is_two_way: bool,
}

impl<W: Cost> Runs<W> {
    pub fn none() -> Self {
        Self { of_shortcut: Vec::new(), runs: Vec::new(), steps: Vec::new(), is_two_way: false }
    }

    /// For the links of the highest `hub_count` ranks that are not made of other such links.
    pub fn new(hierarchy: &Hierarchy<W>, hub_count: usize, graph: &Graph<W>) -> Self {
        let (parts, edge_count) = (&hierarchy.parts, graph.edges().len());
        let shortcut_of = |piece: u32| (piece as usize / 2).checked_sub(edge_count);
        let mut is_high = vec![false; parts.shortcuts.len()];
        for links in std::iter::once(&parts.forward).chain(&parts.backward) {
            let first = links.indices((hierarchy.node_count() - hub_count) as u32).start as usize;
            links.all()[first..]
                .iter()
                .filter_map(|link| shortcut_of(link.edge))
                .for_each(|it| is_high[it] = true);
        }
        // Runs overlap, but on roads add up to less than the graph.
        let most_steps = 2 * edge_count.min(1 << 30) + 64;
        let mut runs = Self {
            of_shortcut: vec![NO_RUN; parts.shortcuts.len()],
            runs: Vec::new(),
            steps: large_vec(most_steps),
            is_two_way: parts.backward.is_none(),
        };
        let (mut pending, mut pieces) = (Vec::new(), Vec::new());
        for (shortcut, halves) in
            parts.shortcuts.iter().enumerate().filter(|&(shortcut, _)| is_high[shortcut])
        {
            if halves.iter().filter_map(|&half| shortcut_of(half)).any(|half| is_high[half]) {
                continue;
            }
            pieces.clear();
            pending.push(2 * (edge_count + shortcut) as u32);
            while let Some(mut piece) = pending.pop() {
                while let Some([first, second]) = hierarchy.halves(piece, edge_count) {
                    pending.push(second);
                    piece = first;
                }
                prefetch(graph.edges(), piece as usize / 2);
                prefetch(&parts.twins, piece as usize / 2);
                pieces.push(piece);
                if runs.steps.len() + pieces.len() >= most_steps {
                    return runs;
                }
            }
            // Only a damaged index fails here. A query that meets the shortcut will report that.
            let Some(run) = runs.write(hierarchy, graph, &pieces) else { return runs };
            runs.runs.push(run);
            runs.of_shortcut[shortcut] = runs.runs.len() as u32;
        }
        runs.steps.shrink_to_fit();
        runs
    }

    /// `None` unless the pieces, which are no shortcuts, make a walk.
    fn write(&mut self, hierarchy: &Hierarchy<W>, graph: &Graph<W>, pieces: &[u32]) -> Option<Run<W>> {
        let (edges, first) = (graph.edges(), self.steps.len() as u32);
        let Edge { from, to, .. } = edges[pieces[0] as usize / 2];
        let mut at = if pieces[0].is_multiple_of(2) { from } else { to };
        self.steps.push(Step { node: at, edge: EdgeId(0), twin: EdgeId(0) });
        let (mut cost, mut lightest) = (W::ZERO, W::UNREACHED);
        for &piece in pieces {
            let [edge, twin] = [piece, piece ^ 1].map(|piece| EdgeId(hierarchy.edge_of(piece)));
            let [there, back] = [edge, twin].map(|edge| edges[edge.index()]);
            let node = NodeId(graph.across(at.0, there.from, there.to)?);
            let leads_back =
                graph.across(node.0, back.from, back.to) == Some(at.0) && back.weight == there.weight;
            (leads_back || !self.is_two_way).then_some(())?;
            self.steps.push(Step { node, edge, twin });
            (at, cost, lightest) = (node, cost.capped_plus(there.weight), lesser(lightest, there.weight));
        }
        Some(Run { first, last: self.steps.len() as u32 - 1, cost, lightest })
    }

    #[inline]
    pub fn prefetch(&self, shortcut: usize) {
        prefetch(&self.of_shortcut, shortcut.min(self.of_shortcut.len()));
    }

    /// The run that a piece travels, forwards or if it is odd backwards.
    #[inline]
    pub fn of(&self, piece: u32, edge_count: usize) -> Option<&Run<W>> {
        let number = *self.of_shortcut.get((piece as usize / 2).wrapping_sub(edge_count))?;
        self.runs
            .get((number as usize).wrapping_sub(1))
            .filter(|_| self.is_two_way || piece.is_multiple_of(2))
    }

    #[inline]
    pub fn steps(&self, run: &Run<W>) -> &[Step] {
        &self.steps[run.first as usize..=run.last as usize]
    }
}
