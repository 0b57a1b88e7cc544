//! The nodes and edges that a diagram shows.

use foldhash::{HashMap, HashSet};
use sunward::Cost;
use sunward::graph::{EdgeId, GraphPath, NodeId};

use super::{MOST_EDGES, MOST_NODES, Scene};
use crate::MAX_PATHS;
use crate::text::number;

/// With more nodes than this, those where no paths part or join are left out.
const MOST_IN_FULL: usize = 20;

#[derive(Default)]
pub struct Part {
    pub nodes: Vec<NodeId>,
    pub links: Vec<Link>,
    pub link_of: HashMap<EdgeId, usize>,
    /// How many of each panel's paths it has room for.
    pub paths: usize,
}

/// An edge, or a chain of them.
pub struct Link {
    /// Positions in `Part::nodes`.
    pub ends: [usize; 2],
    pub weight: f64,
    pub label: String,
    pub is_closed: bool,
}

impl Part {
    pub fn whole<W: Cost>(scene: &Scene<'_, W>) -> Self {
        let nodes = Vec::from_iter((0..scene.graph.node_count() as u32).map(NodeId::new));
        let edges = (0..scene.graph.edges().len() as u32).map(EdgeId::new);
        Self { paths: MAX_PATHS, ..Self::of(scene, &nodes, edges) }
    }

    /// These nodes, and those of the edges that have both ends among them.
    pub fn of<W: Cost>(scene: &Scene<'_, W>, nodes: &[NodeId], edges: impl Iterator<Item = EdgeId>) -> Self {
        let mut part = Self { nodes: nodes.to_vec(), ..Self::default() };
        part.nodes.sort_unstable();
        for id in edges {
            let edge = scene.graph.edges()[id.index()];
            part.add(scene, [edge.from, edge.to], &[id]);
        }
        part
    }

    /// What as many of the paths as fit use. `None` if not even the first of each panel does.
    pub fn used<W: Cost>(scene: &Scene<'_, W>) -> Option<Self> {
        let most = scene.panels.iter().map(|panel| panel.paths.len()).max().unwrap_or(0).max(1);
        (1..=most).map_while(|paths| Self::of_paths(scene, paths)).last()
    }

    fn of_paths<W: Cost>(scene: &Scene<'_, W>, count: usize) -> Option<Self> {
        let paths = Vec::from_iter(scene.panels.iter().flat_map(|panel| panel.paths.iter().take(count)));
        let mut kept = junctions(&paths);
        kept.extend(scene.marks.iter().map(|(node, _)| *node));
        let mut part = Self { nodes: Vec::from_iter(kept.iter().copied()), paths: count, ..Self::default() };
        part.nodes.sort_unstable();
        // One path alone has no junctions until it crosses itself, and must be shown even then.
        let is_required = count == 1 && scene.marks.len() <= 2;
        if part.nodes.len() > MOST_NODES && !is_required {
            return None;
        }
        if part.nodes.len() > 4 * MOST_NODES {
            part.nodes = scene.marks.iter().map(|(node, _)| *node).collect();
            part.nodes.sort_unstable();
            part.nodes.dedup();
            return Some(Self { paths: 0, ..part });
        }
        for path in paths {
            let cuts =
                Vec::from_iter((0..path.nodes.len()).filter(|&index| kept.contains(&path.nodes[index])));
            for cut in cuts.windows(2) {
                part.add(scene, [path.nodes[cut[0]], path.nodes[cut[1]]], &path.edges[cut[0]..cut[1]]);
            }
        }
        (part.links.len() <= MOST_EDGES || is_required).then_some(part)
    }

    pub fn position(&self, node: NodeId) -> Option<usize> {
        self.nodes.binary_search(&node).ok()
    }

    fn add<W: Cost>(&mut self, scene: &Scene<'_, W>, ends: [NodeId; 2], edges: &[EdgeId]) {
        let ([Some(from), Some(to)], false) =
            (ends.map(|end| self.position(end)), self.link_of.contains_key(&edges[0]))
        else {
            return;
        };
        let weight_of = |edge: EdgeId| scene.weight(edge).unwrap_or(scene.graph.edges()[edge.index()].weight);
        let weight = edges.iter().map(|&edge| weight_of(edge).to_f64()).sum::<f64>().min(f64::MAX);
        let label = match *edges {
            [edge] => number(weight_of(edge)),
            _ => format!("{} in {} edges", number(weight), edges.len()),
        };
        self.link_of.extend(edges.iter().map(|&edge| (edge, self.links.len())));
        self.links.push(Link {
            ends: [from, to],
            weight,
            label,
            is_closed: scene.weight(edges[0]).is_none(),
        });
    }
}

/// The nodes where paths begin, end, part, join or turn back; or all, if they are few.
fn junctions<W>(paths: &[&GraphPath<W>]) -> HashSet<NodeId> {
    let (mut seen, mut degrees, mut kept) = (HashSet::default(), HashMap::default(), HashSet::default());
    for path in paths {
        kept.extend(path.nodes.first().into_iter().chain(path.nodes.last()));
        for (index, edge) in path.edges.iter().enumerate() {
            if seen.insert(edge) {
                path.nodes[index..index + 2].iter().for_each(|&end| *degrees.entry(end).or_insert(0) += 1);
            }
            if path.edges.get(index + 1) == Some(edge) {
                kept.insert(path.nodes[index + 1]);
            }
        }
    }
    let is_few = degrees.len() <= MOST_IN_FULL;
    kept.extend(degrees.into_iter().filter(|&(_, degree)| is_few || degree != 2).map(|(node, _)| node));
    kept
}
