//! Showing the queue of candidates to an observer.

use super::spur::Fork;
use super::tree::Tree;
use crate::graph::{EdgeId, GraphPath, NONE, NodeId};
use crate::{Cost, Event, Path};

/// Told of the queue's changes. A fork is worked out only on request, and is `None` for a candidate that has no
/// first one yet.
pub(super) trait Watch<W: Cost> {
    /// Whether a listing by prefixes must ask `allows`.
    const PRUNES: bool = false;

    #[inline(always)]
    fn allows(&mut self, _prefix: &GraphPath<W>) -> bool {
        true
    }

    #[inline(always)]
    fn began(&mut self, _tree: &Tree<W>, _cost: W) {}

    #[inline(always)]
    fn queued(&mut self, _tree: &Tree<W>, _fork: impl FnOnce() -> Option<Fork>, _bound: W) {}

    #[inline(always)]
    fn taken(&mut self, _tree: &Tree<W>, _fork: impl FnOnce() -> Option<Fork>) {}

    /// As `queued`, given what all of the candidate's paths begin with.
    #[inline(always)]
    fn queued_path(&mut self, _beginning: impl FnOnce() -> GraphPath<W>, _bound: W) {}

    #[inline(always)]
    fn taken_path(&mut self, _beginning: impl FnOnce() -> GraphPath<W>) {}
}

impl<W: Cost> Watch<W> for () {}

pub(super) struct Watcher<F>(pub F);

impl<W: Cost, F: FnMut(Event<'_, GraphPath<W>, W>)> Watch<W> for Watcher<F> {
    fn began(&mut self, tree: &Tree<W>, cost: W) {
        let state = &Path::new(W::ZERO, vec![tree.source()], Vec::new());
        self.0(Event::opened(state, None, W::ZERO, cost));
        self.0(Event::expanded(state, W::ZERO));
    }

    fn queued(&mut self, tree: &Tree<W>, fork: impl FnOnce() -> Option<Fork>, bound: W) {
        fork().into_iter().for_each(|fork| self.queued_path(|| beginning(tree, fork), bound));
    }

    fn taken(&mut self, tree: &Tree<W>, fork: impl FnOnce() -> Option<Fork>) {
        fork().into_iter().for_each(|fork| self.taken_path(|| beginning(tree, fork)));
    }

    fn queued_path(&mut self, beginning: impl FnOnce() -> GraphPath<W>, bound: W) {
        let state = &beginning();
        self.0(Event::opened(state, None, state.cost, bound.minus(state.cost)));
    }

    fn taken_path(&mut self, beginning: impl FnOnce() -> GraphPath<W>) {
        let state = &beginning();
        self.0(Event::expanded(state, state.cost));
    }
}

/// What all of a candidate's paths begin with.
fn beginning<W: Cost>(tree: &Tree<W>, fork: Fork) -> GraphPath<W> {
    tree.graph.recosted(match fork {
        Fork { detour, tail, sidetrack: NONE } => tree.path(detour, tree.places[tail as usize].parent),
        Fork { detour, tail, sidetrack } => {
            let (mut path, sidetrack) = (tree.path(detour, tail), tree.sidetracks[sidetrack as usize]);
            path.nodes.push(NodeId(sidetrack.head));
            path.edges.push(EdgeId(sidetrack.edge));
            path
        }
    })
}
