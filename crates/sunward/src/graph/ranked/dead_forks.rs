//! Ruling out all of one path's hopeless forks at once.
//!
//! Where many forks lead into regions with no way to the target, as beside a divided road, their spur
//! searches would take quadratic time between them. Once a path's have wasted as much as a search of the
//! whole graph takes, one backward sweep tells for all of them.

use foldhash::{HashMap, HashSet};

use super::spur::Fork;
use super::tree::Tree;
use crate::Cost;
use crate::graph::NONE;

#[derive(Debug, Default)]
pub(super) struct DeadForks {
    /// For each detour; `None` once it has been swept.
    wasted: HashMap<u32, Option<usize>>,
    /// A detour, and the edge and head of a sidetrack.
    dead: HashSet<(u32, u32, u32)>,
}

impl DeadForks {
    pub fn bytes(&self) -> usize {
        32 * (self.wasted.len() + self.dead.len())
    }

    #[inline]
    pub fn contains<W: Cost>(&self, tree: &Tree<W>, fork: Fork) -> bool {
        let sidetrack = tree.sidetracks.get(fork.sidetrack as usize).filter(|_| !self.dead.is_empty());
        sidetrack.is_some_and(|side| self.dead.contains(&(fork.detour, side.edge, side.head)))
    }

    /// Notes a spur search off `detour` that found nothing.
    pub fn charge<W: Cost>(&mut self, tree: &Tree<W>, detour: u32, work: u32) {
        let account = self.wasted.entry(detour).or_insert(Some(0));
        *account = account.map(|wasted| wasted + work as usize);
        if account.take_if(|wasted| *wasted > tree.graph.node_count() + tree.graph.edges().len()).is_some() {
            self.sweep(tree, detour);
        }
    }

    /// Frees the path's nodes from the last to the first, and each time floods backwards from the freed one.
    fn sweep<W: Cost>(&mut self, tree: &Tree<W>, detour: u32) {
        #[derive(Clone, Copy, PartialEq)]
        enum Mark {
            Unknown,
            OnPrefix,
            ReachesTarget,
        }
        let (graph, nodes) = (&tree.graph, tree.path(detour, NONE).nodes);
        let mut marks = vec![Mark::Unknown; graph.node_count()];
        nodes.iter().for_each(|node| marks[node.index()] = Mark::OnPrefix);
        let mut flood = Vec::new();
        for step in nodes.windows(2).rev() {
            marks[step[1].index()] = Mark::ReachesTarget;
            flood.push(step[1].0);
            while let Some(node) = flood.pop() {
                for link in graph.backward().of(node) {
                    if marks[link.node as usize] == Mark::Unknown {
                        marks[link.node as usize] = Mark::ReachesTarget;
                        flood.push(link.node);
                    }
                }
            }
            let hopeless =
                graph.forward().of(step[0].0).filter(|link| marks[link.node as usize] == Mark::Unknown);
            self.dead.extend(hopeless.map(|link| (detour, link.edge, link.node)));
        }
    }
}
