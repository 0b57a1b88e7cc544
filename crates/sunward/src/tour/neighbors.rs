//! For each node, the few edges that are worth trying.

use std::ops::Range;

use super::instance::{Instance, MISSING};
use super::kd_tree::KdTree;
use crate::Meter;
use crate::Reason;

const NEAREST: usize = 6;
const IN_EACH_QUADRANT: usize = 2;
const IN_A_MATRIX: usize = 10;

#[derive(Clone, Copy, Debug)]
pub(super) struct Neighbor {
    pub node: u32,
    pub cost: i64,
}

/// Cheapest first, and without fixed edges. The depot is everyone's neighbour, and has none.
#[derive(Default)]
pub(super) struct Neighbors {
    starts: Vec<u32>,
    pub all: Vec<Neighbor>,
}

impl Neighbors {
    pub fn new(instance: &Instance, tree: Option<&KdTree>, meter: &Meter) -> Result<Self, Reason> {
        let (mut lists, mut nodes, mut list) =
            (Self { starts: vec![0], all: Vec::new() }, Vec::new(), Vec::new());
        let stop_nodes = instance.depot_nodes().next().unwrap_or(instance.nodes as u32);
        for from in 0..stop_nodes {
            if from % 64 == 0 {
                meter.interruption()?;
            }
            nodes.clear();
            if let Some(tree) = tree {
                nodes.extend(tree.nearest::<NEAREST>(from as usize, None));
                nodes
                    .extend((0..4).flat_map(|quadrant| {
                        tree.nearest::<IN_EACH_QUADRANT>(from as usize, Some(quadrant))
                    }));
            } else {
                nodes.extend((0..stop_nodes).filter(|&node| node != from));
            }
            let usable = |node| {
                Some(Neighbor { node, cost: instance.cost(from, node) })
                    .filter(|it| (0..MISSING).contains(&it.cost))
            };
            list.clear();
            list.extend(nodes.iter().copied().filter_map(usable));
            // Ties fall differently for each node, so that equal costs do not all lead to the same few.
            let rank = |it: &Neighbor| {
                (it.cost, (it.node ^ from.wrapping_mul(0x85eb_ca6b)).wrapping_mul(0x9e37_79b1))
            };
            if tree.is_none() && list.len() > IN_A_MATRIX {
                list.select_nth_unstable_by_key(IN_A_MATRIX, rank);
                list.truncate(IN_A_MATRIX);
            }
            list.extend(instance.depot_nodes().filter_map(usable));
            list.sort_unstable_by_key(rank);
            list.dedup_by_key(|it| it.node);
            lists.all.extend(&list);
            lists.starts.push(lists.all.len() as u32);
        }
        lists.starts.resize(instance.nodes + 1, lists.all.len() as u32);
        Ok(lists)
    }

    /// Where a node's neighbours are in `all`.
    #[inline]
    pub fn range(&self, node: u32) -> Range<usize> {
        self.starts[node as usize] as usize..self.starts[node as usize + 1] as usize
    }

    #[inline]
    pub fn of(&self, node: u32) -> &[Neighbor] {
        &self.all[self.range(node)]
    }
}
