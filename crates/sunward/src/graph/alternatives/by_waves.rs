//! Candidates without an index: the edges that join a tree from the source to a tree towards the target.

use std::cmp::Reverse;

use super::choice::{Choice, Rivals};
use crate::graph::bidirectional::joined;
use crate::graph::hierarchy::Heading;
use crate::graph::wave::{TowardsSource, Unguided};
use crate::graph::{EdgeId, NONE, NodeId};
use crate::{Cost, Error};

/// How many candidates are looked at.
const CANDIDATES: usize = 400;

pub(super) fn propose<W: Cost>(choice: &mut Choice<'_, W>) -> Result<(), Error> {
    let (graph, ceiling) = (choice.graph, choice.ceiling);
    let [mut forward, mut backward] = choice.ends.each_ref().map(|end| graph.wave_from(end));
    // An exhausted wave's radius is above every ceiling.
    while forward.radius() <= ceiling {
        forward.advance(graph.forward(), &mut Unguided, &mut choice.meter, 0)?;
    }
    backward.steer(&mut TowardsSource(&forward));
    while backward.radius() <= ceiling {
        backward.advance(
            graph.backward(),
            &mut TowardsSource(&forward),
            &mut choice.meter,
            forward.bytes(),
        )?;
    }

    // Each route is named once, by the edge on which it leaves the forward tree.
    let mut heads = backward.scanned().to_vec();
    heads.sort_unstable();
    heads.dedup();
    // The plateau that ends at a node, from which `onward` leaves it. Plateaus share no edge, so this is linear.
    let plateau_start = |mut start: u32, mut onward: u32| {
        while backward.label(start).edge == onward && forward.label(start).parent != NONE {
            (start, onward) = (forward.label(start).parent, forward.label(start).edge);
        }
        forward.distance(start)
    };
    let mut candidates = Vec::new();
    // Of several targets, each also has a route that never leaves that tree.
    for (NodeId(end), offset) in choice.ends[1].iter().filter(|_| choice.ends[1].node().is_none()) {
        let total = forward.distance(end).capped_plus(offset);
        if total <= ceiling && backward.label(end).parent == NONE && backward.distance(end) == offset {
            candidates.push((total.minus(plateau_start(end, NONE)), total, end, NONE, NONE));
        }
    }
    for (index, head) in heads.into_iter().enumerate() {
        if index.is_multiple_of(1024) {
            choice.meter.check(forward.bytes() + backward.bytes() + size_of_val(&candidates[..]))?;
        }
        for link in graph.backward().of(head).filter(|link| link.node != forward.label(head).parent) {
            let (tail, rest) = (link.node, backward.label(head));
            let to_head = forward.distance(tail).capped_plus(link.weight);
            let total = to_head.capped_plus(rest.distance);
            if total > ceiling || tail == head || rest.parent == tail || forward.label(tail).parent == head {
                continue;
            }
            candidates.push((to_head.minus(plateau_start(tail, link.edge)), total, tail, link.edge, head));
        }
    }
    candidates.sort_by_key(|&(length, total, ..)| (Reverse(length.key()), total.key()));
    candidates.truncate(choice.patience(CANDIDATES));
    candidates.sort_by_key(|&(_, total, ..)| total.key());

    for (_, total, tail, edge, head) in candidates {
        if choice.is_complete() {
            break;
        }
        let walk = joined(&forward, tail, (head != NONE).then_some((EdgeId(edge), head)), &backward, total);
        choice.consider(&walk, Rivals::Chosen, |heading, node| {
            Some(if heading == Heading::Forward { &forward } else { &backward }.distance(node.0))
        })?;
    }
    Ok(())
}
