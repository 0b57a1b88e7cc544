//! First tours.

use rand::Rng;

use super::NONE;
use super::cycle::{Cycle, Links};
use super::instance::Instance;
use crate::optimize::Random;

/// Takes the cheapest edges that keep a tour possible, and then joins the fragments, nearest next. Each cost is
/// first raised by a random share of itself, up to `noise`.
pub(super) fn tour(instance: &Instance, noise: f32, random: &mut Random) -> Cycle {
    let one_in = (instance.nodes as u32 / 4).clamp(3, 30);
    let mut edges: Vec<(u32, [u32; 2])> = Vec::new();
    for from in 0..instance.nodes as u32 {
        for to in instance.neighbors.of(from).iter().take(6).filter(|to| from < to.node) {
            // Leaving some out varies the tours even where costs differ too much for noise to reorder them.
            if noise > 0.0 && random.random_ratio(1, one_in) {
                continue;
            }
            let cost = (to.cost + 1) as f32 * (1.0 + noise * random.random::<f32>());
            edges.push((cost.to_bits(), [from, to.node]));
        }
    }
    edges.sort_unstable();

    let mut links = Links(vec![[NONE; 2]; instance.nodes]);
    let (mut other_end, mut is_end) = (Vec::from_iter(0..instance.nodes as u32), vec![true; instance.nodes]);
    for [a, b] in instance.fixed_edges().into_iter().chain(edges.into_iter().map(|(_, edge)| edge)) {
        if is_end[a as usize] && is_end[b as usize] && other_end[a as usize] != b {
            links.join(a, b);
            let [far_a, far_b] = [a, b].map(|end| other_end[end as usize]);
            (other_end[far_a as usize], other_end[far_b as usize]) = (far_b, far_a);
            (is_end[a as usize], is_end[b as usize]) = (far_a == a, far_b == b);
        }
    }

    let mut order = Vec::with_capacity(instance.nodes);
    let mut next = instance.nearest_free(random.random_range(0..instance.nodes as u32), &is_end);
    while let Some(first) = next {
        let last = other_end[first as usize];
        order.extend(links.walk(first));
        (is_end[first as usize], is_end[last as usize]) = (false, false);
        next = instance.nearest_free(last, &is_end);
    }
    Cycle::new(instance.made_possible(order, random))
}
