//! Tours for the genetic search: edge assembly crossover (Nagata and Kobayashi, 2013), in its local form.
//!
//! The edges in which two parents differ fall into rings that alternate between them. Swapping one ring into the
//! first parent leaves subtours, which are joined as cheaply as possible. Of many such children, the one is kept
//! that gains the most length for the least loss of the population's diversity.

mod child;
mod rings;

use std::sync::Arc;

use child::Child;
use rings::Rings;

use super::cycle::{Cycle, Links};
use super::greedy;
use super::improve::Improver;
use super::instance::Instance;
use crate::Meter;
use crate::optimize::{Breeding, Random};
use crate::pool::Pool;

/// How many children of two parents are compared.
const CHILDREN: usize = 30;
/// Longer rings leave many subtours to join, and seldom give the best child.
const LONGEST_RING: usize = 200;
/// What joining two subtours is hoped to gain at most, in mean edges.
const SLACK: f64 = 0.25;
/// The depth of the first members' local search.
const STEPS: usize = 3;

pub(super) struct Member {
    pub cycle: Cycle,
    links: Links,
    /// For each node, the cost of its longer edge.
    longest: Vec<f32>,
    length: i64,
}

fn longest_at(instance: &Instance, links: &Links, node: u32) -> f32 {
    let [one, other] = links.of(node);
    instance.cost(node, one).max(instance.cost(node, other)) as f32
}

/// What a member takes for each node.
pub(super) const BYTES_PER_NODE: usize = 20;

type Edge = [u32; 2];

pub(super) struct Assembly<'a> {
    instance: &'a Instance,
    meter: &'a Meter,
    /// For each node, the higher nodes that members link it to, and how many do.
    counts: Vec<Vec<(u32, u32)>>,
    /// `n ln n`, as far as there have been members.
    n_log_n: Vec<f64>,
    scratch: Pool<(Rings, Child)>,
}

impl<'a> Assembly<'a> {
    pub fn new(instance: &'a Instance, meter: &'a Meter, most_members: usize) -> Self {
        let n_log_n = (0..most_members + 2).map(|n| n as f64 * (n.max(1) as f64).ln()).collect();
        Self { instance, meter, counts: vec![Vec::new(); instance.nodes], n_log_n, scratch: Pool::default() }
    }

    fn count(&self, [a, b]: Edge) -> usize {
        self.counts[a.min(b) as usize].iter().find(|it| it.0 == a.max(b)).map_or(0, |it| it.1 as usize)
    }

    /// How much the entropy of the population's edges would fall, in an arbitrary unit.
    fn diversity_lost(&self, child: &Child) -> f64 {
        let rise_to = |count: usize| self.n_log_n[count] - self.n_log_n[count.saturating_sub(1)];
        let gained: f64 = child.added.iter().map(|&edge| rise_to(self.count(edge) + 1)).sum();
        gained - child.removed.iter().map(|&edge| rise_to(self.count(edge))).sum::<f64>()
    }

    /// Counts the edges of `member` that `other` lacks, up or down.
    fn recount(&mut self, member: &Member, other: Option<&Member>, change: i32) {
        for (node, (links, counts)) in (0..).zip(member.links.0.iter().zip(&mut self.counts)) {
            if other.is_some_and(|other| other.links.of(node) == *links) {
                continue;
            }
            for &next in links.iter().filter(|&&next| next > node) {
                match counts.iter().position(|it| it.0 == next) {
                    Some(index) => counts[index].1 = counts[index].1.saturating_add_signed(change),
                    None => counts.push((next, 1)),
                }
            }
            counts.retain(|it| it.1 > 0);
        }
    }
}

impl Breeding for Assembly<'_> {
    /// A child that is no better than its parent is that parent.
    type Genome = Arc<Member>;

    fn create(&self, random: &mut Random) -> Arc<Member> {
        let start = greedy::tour(self.instance, 0.5, random);
        let mut improver = Improver::new(self.instance, start, STEPS);
        improver.descend(improver.cycle.order.clone(), self.meter);
        let cycle = improver.cycle;
        let links = cycle.links();
        let longest =
            (0..self.instance.nodes as u32).map(|node| longest_at(self.instance, &links, node)).collect();
        Arc::new(Member { links, longest, length: self.instance.length(&cycle.order), cycle })
    }

    fn cost(&self, member: &Arc<Member>) -> f64 {
        member.length as f64
    }

    fn cross(&self, first: &Arc<Member>, second: &Arc<Member>, random: &mut Random) -> Arc<Member> {
        let mut scratch = self.scratch.lease();
        let (rings, child) = &mut *scratch;
        rings.find([&first.links, &second.links], CHILDREN, random);
        child.links.0.clone_from(&first.links.0);
        child.longest.clone_from(&first.longest);
        let slack = (SLACK * first.length as f64 / self.instance.nodes as f64) as i64;
        let (mut best, mut best_score) = (None, 0.0);
        for ring in rings.iter().filter(|ring| ring.len() <= LONGEST_RING) {
            let gain = child.assemble(self.instance, &first.cycle, ring, slack).unwrap_or(0);
            // A copy of the second parent would add nothing.
            if gain > 0 && first.length - gain != second.length {
                let score = gain as f64 / self.diversity_lost(child).max(1e-9);
                if score > best_score {
                    (best, best_score) = (Some(ring), score);
                }
            }
            child.undo(first);
        }
        let Some(gain) = best.and_then(|ring| child.assemble(self.instance, &first.cycle, ring, slack))
        else {
            return Arc::clone(first);
        };
        for node in child.changed.drain(..) {
            child.longest[node as usize] = longest_at(self.instance, &child.links, node);
        }
        let mut order = Vec::with_capacity(self.instance.nodes);
        order.extend(child.links.walk(0));
        Arc::new(Member {
            cycle: Cycle::new(order),
            links: child.links.clone(),
            longest: child.longest.clone(),
            length: first.length - gain,
        })
    }

    fn note_change(&mut self, left: Option<&Arc<Member>>, joined: Option<&Arc<Member>>) {
        if left.zip(joined).is_some_and(|(left, joined)| Arc::ptr_eq(left, joined)) {
            return;
        }
        for (member, other, change) in [(left, joined, -1), (joined, left, 1)] {
            member.into_iter().for_each(|member| self.recount(member, other.map(Arc::as_ref), change));
        }
    }
}
