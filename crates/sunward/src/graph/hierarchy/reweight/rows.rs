//! The graph that is left while nodes are contracted in a known order. Nodes are named by their ranks.

use crate::Cost;
use crate::graph::adjacency::Links;
use crate::graph::{Direction, Graph, NONE};
use crate::memory::{large_vec, prefetch};
use sunward_core::raw::lesser;

/// The way from the node that lists an arc to the other end.
pub(super) const OUT: usize = 0;
/// The way back.
pub(super) const IN: usize = 1;
pub(super) const BOTH: [usize; 2] = [OUT, IN];

/// The cheapest known pieces between two nodes. Holding both ways together lets one search serve both.
#[derive(Clone, Copy, Debug)]
pub(super) struct Arc<W> {
    /// `UNREACHED` for a way that has no piece.
    pub weights: [W; 2],
    pub pieces: [u32; 2],
    pub node: u32,
    /// Neither piece stands for more edges than this.
    pub length: u32,
}

impl<W: Cost> Arc<W> {
    const BLANK: Self = Self { weights: [W::UNREACHED; 2], pieces: [0; 2], node: NONE, length: 1 };

    #[inline]
    pub fn leads(&self, way: usize) -> bool {
        self.weights[way] < W::UNREACHED
    }

    /// Keeps the cheaper piece each way, and on a tie its own.
    #[inline]
    fn merge(&mut self, other: &Self) {
        for way in BOTH {
            if other.weights[way] < self.weights[way] {
                (self.weights[way], self.pieces[way]) = (other.weights[way], other.pieces[way]);
            }
        }
        self.length = self.length.max(other.length);
    }

    /// As its other end lists it, given the node that lists it now.
    #[inline]
    pub fn reversed(self, node: u32) -> Self {
        let Self { weights, pieces, length, .. } = self;
        Self { weights: [weights[IN], weights[OUT]], pieces: [pieces[IN], pieces[OUT]], node, length }
    }
}

#[derive(Clone, Copy, Debug)]
struct Row {
    start: usize,
    len: u32,
    capacity: u32,
}

/// For each node one arc to each neighbour, highest rank first. The next node to go is then last in every row.
#[derive(Debug)]
pub(super) struct Rows<W> {
    rows: Vec<Row>,
    arcs: Vec<Arc<W>>,
    /// Arcs moved to make room for others.
    pub work: usize,
}

impl<W: Cost> Rows<W> {
    /// `links` may have any weights. `nodes` lists the graph's nodes by rank, and `ranks` is its inverse.
    pub fn new<V: Cost>(graph: &Graph<W>, links: &Links<V>, nodes: &[u32], ranks: &[u32]) -> Self {
        let is_undirected = graph.direction() == Direction::Undirected;
        let (mut rows, mut arcs) = (large_vec(nodes.len()), large_vec::<Arc<W>>(3 * graph.edges().len()));
        // Where each neighbour's arc is, if that is within the row at hand.
        let mut places = vec![0u32; nodes.len()];
        let (edges, sides) =
            (graph.edges(), [&links.outgoing, links.incoming.as_ref().unwrap_or(&links.outgoing)]);
        for (rank, &node) in nodes.iter().enumerate() {
            if let Some(&[near, .., far]) = nodes.get(rank + 4..rank + 9) {
                for side in sides {
                    prefetch(side.all(), side.indices(far).start as usize);
                    side.of(near).iter().take(4).for_each(|link| prefetch(edges, link.edge as usize));
                }
            }
            let start = arcs.len();
            for way in BOTH {
                for link in sides[way].of(node).iter().filter(|link| link.node != node) {
                    let place = &mut places[link.node as usize];
                    if arcs.get(start + *place as usize).is_none_or(|arc| arc.node != link.node) {
                        *place = (arcs.len() - start) as u32;
                        arcs.push(Arc { node: link.node, ..Arc::BLANK });
                    }
                    let edge = edges[link.edge as usize];
                    let is_back = is_undirected && (edge.from.0 == node) == (way == IN);
                    let new = (lesser(edge.weight, W::CAP), 2 * link.edge + u32::from(is_back));
                    // Both ends must choose the same of several parallel edges.
                    let arc = &mut arcs[start + *place as usize];
                    if new < (arc.weights[way], arc.pieces[way]) {
                        (arc.weights[way], arc.pieces[way]) = new;
                    }
                }
            }
            arcs[start..].iter_mut().for_each(|arc| arc.node = ranks[arc.node as usize]);
            arcs[start..].sort_unstable_by_key(|arc| !arc.node);
            let len = (arcs.len() - start) as u32;
            rows.push(Row { start, len, capacity: len });
        }
        Self { rows, arcs, work: 0 }
    }

    /// Whether a new graph is the same both ways round.
    pub fn is_symmetric(&self) -> bool {
        self.arcs.iter().all(|arc| arc.weights[OUT] == arc.weights[IN])
    }

    /// In a new graph that is directed and yet symmetric, makes each arc's two pieces the two ways of one edge.
    /// Returns each edge's twin.
    pub fn pair_edges(&mut self, edge_count: usize) -> Vec<u32> {
        let mut twins = vec![0; edge_count];
        for Arc { pieces, .. } in &mut self.arcs {
            let [there, back] = *pieces;
            twins[there as usize / 2] = back / 2;
            *pieces = [there.min(back + 1), back.min(there + 1)];
        }
        twins
    }

    /// The most memory that `new` takes for the arcs.
    pub fn bytes_for(edge_count: usize) -> usize {
        2 * edge_count * size_of::<Arc<W>>()
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.arcs[..])
    }

    pub fn node_count(&self) -> usize {
        self.rows.len()
    }

    #[inline]
    pub fn of(&self, node: u32) -> &[Arc<W>] {
        let Row { start, len, .. } = self.rows[node as usize];
        &self.arcs[start..start + len as usize]
    }

    /// Readies a later call of `of` or `prefetch_arcs`.
    #[inline]
    pub fn prefetch_row(&self, node: u32) {
        prefetch(&self.rows, node as usize);
    }

    /// Starts fetching a node's first few arcs.
    #[inline]
    pub fn prefetch_arcs(&self, node: u32) {
        let start = self.rows[node as usize].start;
        [0, 2, 4].into_iter().for_each(|offset| prefetch(&self.arcs, start + offset));
    }

    /// The weights from one node to another and back.
    #[inline]
    pub fn between(&self, from: u32, to: u32) -> [W; 2] {
        let row = self.of(from);
        row.binary_search_by_key(&!to, |arc| !arc.node).map_or([W::UNREACHED; 2], |index| row[index].weights)
    }

    /// Takes out the lowest node that is left, and puts its arcs in `arcs`.
    #[inline]
    pub fn remove_lowest(&mut self, node: u32, arcs: &mut Vec<Arc<W>>) {
        arcs.clear();
        arcs.extend_from_slice(self.of(node));
        arcs.iter().for_each(|arc| self.rows[arc.node as usize].len -= 1);
    }

    /// Drops the ways of the arc from `node` to `other` that are marked, and the arc if it has none left.
    pub fn drop_ways(&mut self, node: u32, other: u32, is_dropped: [bool; 2]) {
        let row = &mut self.rows[node as usize];
        let arcs = &mut self.arcs[row.start..row.start + row.len as usize];
        let place = arcs.partition_point(|arc| arc.node > other);
        let arc = &mut arcs[place];
        arc.weights = BOTH.map(|way| if is_dropped[way] { W::UNREACHED } else { arc.weights[way] });
        if !arc.leads(OUT) && !arc.leads(IN) {
            arcs.copy_within(place + 1.., place);
            row.len -= 1;
            self.work += arcs.len() - place;
        }
    }

    /// Adds an arc to a node's row. If there is one to the same neighbour, each way keeps the cheaper piece.
    #[inline]
    pub fn insert(&mut self, node: u32, arc: Arc<W>) {
        let row = &mut self.rows[node as usize];
        let len = row.len as usize;
        let known = &mut self.arcs[row.start..row.start + len];
        let place = known.partition_point(|known| known.node > arc.node);
        if let Some(known) = known.get_mut(place).filter(|known| known.node == arc.node) {
            known.merge(&arc);
            return;
        }
        if row.len == row.capacity {
            let start = self.arcs.len();
            self.arcs.extend_from_within(row.start..row.start + len);
            (row.start, row.capacity) = (start, row.len + row.len / 2 + 2);
            self.arcs.resize(start + row.capacity as usize, Arc::BLANK);
        }
        let later = &mut self.arcs[row.start + place..=row.start + len];
        later.copy_within(..len - place, 1);
        later[0] = arc;
        row.len += 1;
        self.work += len - place;
    }
}
