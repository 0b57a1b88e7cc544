//! The parts of edges that lie within a band.

use std::ops::RangeInclusive;

use super::lattice::Segment;
use crate::graph::{Coordinates, EdgeId, NodeId, Reach};
use crate::{Cost, Error, Meter};

/// An edge as it is followed from one end, and the shares of it that are reached.
struct Part {
    edge: EdgeId,
    ends: [NodeId; 2],
    shares: RangeInclusive<f64>,
}

fn share<W: Cost>(left: W, weight: W) -> f64 {
    if weight <= left { 1.0 } else { left.to_f64() / weight.to_f64() }
}

impl<W: Cost> Reach<W> {
    /// Backwards, a part is followed from the end that the edge leads to.
    fn parts(&self, band: W, meter: &Meter) -> Result<Vec<Part>, Error> {
        let search = self.by_states.as_ref().map_or(self, |by_states| &by_states.reach);
        let (graph, states, mut parts) = (&self.graph, &search.graph, Vec::new());
        for (count, &state) in search.within(band).iter().enumerate() {
            if count % 256 == 0 {
                meter.interruption()?;
                meter.check_memory(size_of_val(&parts[..]))?;
            }
            let left = band.minus(search.cost(state).unwrap_or(band));
            for (next, weight, transition) in search.onward(state) {
                let (ends, price) = ([state, next].map(|it| states.node_at(it)), graph.price_of(transition));
                // Whoever starts part-way along an edge has no history, as in a plain state.
                if price <= left && (next == ends[1] || !self.is_backward()) {
                    let shares = 0.0..=share(left.minus(price), weight.minus(price));
                    parts.push(Part { edge: states.edge_at(transition), ends, shares });
                }
            }
        }
        let Some(by_states) = &self.by_states else { return Ok(parts) };
        parts.sort_by(|a, b| {
            (a.edge, a.ends).cmp(&(b.edge, b.ends)).then(b.shares.end().total_cmp(a.shares.end()))
        });
        parts.dedup_by_key(|part| (part.edge, part.ends));
        for &(source, offset) in by_states.sources.iter().filter(|(_, offset)| *offset <= band) {
            for crossing in graph.crossings(source) {
                let Some(weight) = graph.weight_of(crossing.edge) else { continue };
                let (ends, start) = match self.is_backward() {
                    true => ([crossing.head, crossing.tail], 1.0 - crossing.share),
                    false => ([crossing.tail, crossing.head], crossing.share),
                };
                let shares = start..=(start + share(band.minus(offset), weight)).min(1.0);
                parts.push(Part { edge: crossing.edge, ends, shares });
            }
        }
        Ok(parts)
    }

    /// Those parts as straight segments, with one of no length for each node that no part leaves. Also returns how many
    /// parts and such nodes there are.
    pub(super) fn segments(
        &self,
        band: W,
        coordinates: &Coordinates,
        meter: &Meter,
    ) -> Result<(Vec<Segment>, usize), Error> {
        let (graph, surface, parts) = (&self.graph, coordinates.surface(), self.parts(band, meter)?);
        let position = |node: NodeId| {
            coordinates.get(node).ok_or_else(|| {
                let name = graph.names().get(node).unwrap_or_default();
                Error::Invalid(format!(
                    "node {name:?} has no position for an isochrone; add it to the coordinates"
                ))
            })
        };
        let (mut segments, mut count) = (Vec::new(), parts.len());
        let mut left_from =
            Vec::from_iter(parts.iter().filter(|it| *it.shares.start() == 0.0).map(|it| it.ends[0]));
        left_from.sort_unstable();
        for &node in self.within(band).iter().filter(|node| left_from.binary_search(node).is_err()) {
            segments.push(Segment::new(surface, position(node)?, position(node)?, 0.0));
            count += 1;
        }
        for (number, Part { edge, ends, shares }) in parts.into_iter().enumerate() {
            if number % 256 == 0 {
                meter.interruption()?;
                meter.check_memory(size_of_val(&segments[..]))?;
            }
            let [from, to] = [position(ends[0])?, position(ends[1])?];
            if !graph.has_shapes() && *shares.start() == 0.0 {
                segments.push(Segment::new(surface, from, to, *shares.end()));
                continue;
            }
            let line = match self.is_backward() {
                true => graph.part_of(edge, ends[1], 1.0 - shares.end()..=1.0 - shares.start()),
                false => graph.part_of(edge, ends[0], shares),
            };
            segments.extend(
                line.unwrap_or_default().windows(2).map(|it| Segment::new(surface, it[0], it[1], 1.0)),
            );
        }
        Ok((segments, count))
    }
}
