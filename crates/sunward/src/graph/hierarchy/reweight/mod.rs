//! Building a hierarchy for new weights, by contracting in the order of an earlier one.
//!
//! No priorities are needed, so nodes go one at a time and the graph is changed in place. The earlier links also
//! tell where to look for witnesses: two nodes that had no link had a witness, and probably still have one.
//! They are only a guide, so the result is exact whatever they are.

mod rows;
mod witness;

use rows::{Arc, BOTH, IN, OUT, Rows};
use witness::{Pair, Witnesses};

use super::contract::{self, MOST_PIECES};
use super::{Parts, layout};
use crate::graph::adjacency::{Adjacency, Link, Links};
use crate::graph::{Direction, Graph, NONE};
use crate::memory::large_vec;
use crate::{Cost, Error, Limits, Meter, Reason};

/// The order is given up at a node with more neighbours than this.
const MOST_NEIGHBOURS: usize = 512;
/// Or after looking at this many arcs for each link of the earlier hierarchy.
const WORK_PER_LINK: usize = 1000;
/// Or when the nodes so far have this many times the pairs of links that they had.
const MOST_GROWTH: usize = 4;
/// What a small graph may take beyond those two.
const ALLOWANCE: usize = 10_000;
/// Its row, its label in a witness search, its rank and where its links start.
const BYTES_PER_NODE: usize = 48;

/// `links` are those of the graph that `earlier` was made for.
pub(super) fn build<W: Cost, V: Cost>(
    earlier: &Parts<V>,
    links: &Links<V>,
    graph: &Graph<W>,
    limits: Limits,
) -> Result<Parts<W>, Error> {
    let mut meter = Meter::start(limits);
    if let Some(parts) = in_earlier_order(earlier, links, graph, &mut meter)? {
        return Ok(parts);
    }
    // Each node counts as one expansion, even if it is contracted a second time.
    meter.expanded = 0;
    contract::build(graph, 1, meter.remaining(), |_| ())
}

/// `None` if the order does not suit the weights.
fn in_earlier_order<W: Cost, V: Cost>(
    earlier: &Parts<V>,
    links: &Links<V>,
    graph: &Graph<W>,
    meter: &mut Meter,
) -> Result<Option<Parts<W>>, Reason> {
    let (count, edge_count) = (graph.node_count(), graph.edges().len());
    meter.check(Rows::<W>::bytes_for(edge_count) + count * BYTES_PER_NODE)?;
    let mut nodes = vec![NONE; count];
    (0..).zip(&earlier.ranks).for_each(|(node, &rank)| nodes[rank as usize] = node);
    // A damaged file can give two nodes one rank.
    if nodes.contains(&NONE) || edge_count > contract::MOST_EDGES {
        return Ok(None);
    }
    let mut rows = Rows::new(graph, links, &nodes, &earlier.ranks);
    drop(nodes);
    let is_symmetric = rows.is_symmetric();
    let has_twins = is_symmetric && graph.direction() == Direction::Directed;
    let twins = if has_twins { rows.pair_edges(edge_count) } else { Vec::new() };
    meter.interruption()?;
    let sides = [&earlier.forward, earlier.backward.as_ref().unwrap_or(&earlier.forward)];
    let earlier_links = sides[OUT].all().len().max(sides[IN].all().len());
    let mut builder = Builder {
        rows,
        witnesses: Witnesses::new(count),
        is_symmetric,
        edge_count,
        shortcuts: large_vec(2 * earlier.shortcuts.len()),
        links: [(); 2].map(|()| (vec![0], large_vec(earlier_links + earlier_links / 4))),
        arcs: Vec::new(),
        pairs: Vec::new(),
    };
    let were_linked = |low: u32, high: u32| {
        let has_link =
            |side: &Adjacency<V>| side.of(low).iter().take(MOST_NEIGHBOURS).any(|link| link.node == high);
        has_link(&earlier.forward) || earlier.backward.as_ref().is_some_and(has_link)
    };
    let budget = WORK_PER_LINK.saturating_mul(earlier_links + ALLOWANCE);
    let (mut pairs, mut earlier_pairs) = (0, ALLOWANCE);
    for rank in 0..earlier.core_start {
        meter.tick(|| builder.bytes())?;
        if !builder.can_contract(rank) {
            return Ok(None);
        }
        builder.contract(rank, were_linked);
        if builder.arcs.len() > 32 {
            meter.check_memory(builder.bytes())?;
            meter.interruption()?;
        }
        pairs += builder.arcs.len().pow(2);
        earlier_pairs += sides[OUT].of(rank).len().max(sides[IN].of(rank).len()).min(MOST_NEIGHBOURS).pow(2);
        if pairs / MOST_GROWTH > earlier_pairs || builder.witnesses.work + builder.rows.work > budget {
            return Ok(None);
        }
    }
    for rank in earlier.core_start..count as u32 {
        builder.arcs.clear();
        builder.arcs.extend_from_slice(builder.rows.of(rank));
        builder.record_links();
    }
    // The shortcuts are copied in another order, beside their new numbers.
    meter.check_memory(builder.bytes() + 2 * size_of_val(&builder.shortcuts[..]))?;
    meter.interruption()?;
    Ok(Some(builder.finish(earlier, twins)))
}

struct Builder<W> {
    rows: Rows<W>,
    witnesses: Witnesses<W>,
    /// Whether one set of links serves both directions.
    is_symmetric: bool,
    edge_count: usize,
    shortcuts: Vec<[u32; 2]>,
    /// For each direction, where each rank's links start, and the links.
    links: [(Vec<u32>, Vec<Link<W>>); 2],
    /// The arcs of the node that is being contracted, and the pairs of them that need shortcuts.
    arcs: Vec<Arc<W>>,
    pairs: Vec<Pair<W>>,
}

impl<W: Cost> Builder<W> {
    fn bytes(&self) -> usize {
        let links: usize = self.links.iter().map(|(_, links)| size_of_val(&links[..])).sum();
        links + self.rows.bytes() + size_of_val(&self.shortcuts[..]) + self.rows.node_count() * BYTES_PER_NODE
    }

    fn can_contract(&self, rank: u32) -> bool {
        let arcs = self.rows.of(rank);
        arcs.len() <= MOST_NEIGHBOURS
            && self.edge_count + self.shortcuts.len() + arcs.len().pow(2) < MOST_PIECES
            // Zero-weight loops could otherwise make shortcuts of exponential length.
            && arcs.iter().all(|arc| arc.length as usize <= self.edge_count)
    }

    /// Most nodes have so few neighbours that fetching those is most of their time.
    fn prefetch_after(&self, rank: u32) {
        if rank as usize + 6 < self.rows.node_count() {
            for arc in self.rows.of(rank + 6).iter().take(8) {
                self.rows.prefetch_row(arc.node);
                self.witnesses.prefetch(arc.node);
            }
            self.rows.of(rank + 3).iter().take(8).for_each(|arc| self.rows.prefetch_arcs(arc.node));
        }
    }

    fn contract(&mut self, rank: u32, were_linked: impl Fn(u32, u32) -> bool) {
        self.prefetch_after(rank);
        self.rows.remove_lowest(rank, &mut self.arcs);
        self.witnesses.find_needed(&mut self.rows, &mut self.arcs, were_linked, &mut self.pairs);
        for index in 0..self.pairs.len() {
            self.add_shortcuts(self.pairs[index]);
        }
        self.record_links();
    }

    fn add_shortcuts(&mut self, pair: Pair<W>) {
        let (from, to) = (self.arcs[pair.from], self.arcs[pair.to]);
        let mut pieces = [0; 2];
        let mut add = |first: &Arc<W>, second: &Arc<W>| {
            self.shortcuts.push([first.pieces[IN], second.pieces[OUT]]);
            2 * (self.edge_count + self.shortcuts.len() - 1) as u32
        };
        if pair.needs(OUT) {
            pieces[OUT] = add(&from, &to);
        }
        if pair.needs(IN) {
            pieces[IN] = if self.is_symmetric { pieces[OUT] + 1 } else { add(&to, &from) };
        }
        let arc = Arc { weights: pair.weights, pieces, node: to.node, length: from.length + to.length };
        self.rows.insert(from.node, arc);
        self.rows.insert(to.node, arc.reversed(from.node));
    }

    /// Makes `arcs` the links of the next rank.
    fn record_links(&mut self) {
        for way in BOTH.into_iter().take(if self.is_symmetric { 1 } else { 2 }) {
            let (starts, links) = &mut self.links[way];
            for arc in self.arcs.iter().filter(|arc| arc.leads(way)) {
                links.push(Link { weight: arc.weights[way], node: arc.node, edge: arc.pieces[way] });
            }
            starts.push(links.len() as u32);
        }
    }

    fn finish<V>(self, earlier: &Parts<V>, twins: Vec<u32>) -> Parts<W> {
        let (numbers, shortcuts) = layout::shortcut_order(&self.shortcuts, self.edge_count);
        let [forward, backward] = self.links.map(|(starts, mut links)| {
            links
                .iter_mut()
                .for_each(|link| link.edge = layout::renamed(link.edge, self.edge_count, &numbers));
            links.shrink_to_fit();
            Adjacency::from_sorted(starts, links)
        });
        let backward = (!self.is_symmetric).then_some(backward);
        Parts {
            ranks: earlier.ranks.clone(),
            core_start: earlier.core_start,
            forward,
            backward,
            shortcuts,
            twins,
        }
    }
}
