//! Which stops the heuristics see, and in what order.

use foldhash::HashMap;

use super::kd_tree::KdTree;
use super::metric::{Metric, Point};
use super::{NONE, Shape};

/// So many stops keep a place of their own whatever their positions, since the moves need a few.
const FEWEST: usize = 8;

pub(super) struct Places {
    /// The first stop at each place.
    pub stops: Vec<u32>,
    /// For each stop, another at the same place, or `NONE`.
    next_here: Vec<u32>,
}

impl Places {
    pub fn one_each(count: usize) -> Self {
        Self { stops: (0..count as u32).collect(), next_here: vec![NONE; count] }
    }

    /// Stops at one position share a place, or they would fill each other's lists of neighbours. Places are
    /// numbered in the order of the tree that is returned.
    pub fn by_position(metric: Metric, points: &[Point], shape: Shape) -> (Self, KdTree) {
        let (mut firsts, mut next_here, mut first_at) =
            (Vec::new(), vec![NONE; points.len()], HashMap::default());
        for (stop, point) in points.iter().enumerate() {
            let is_end = shape.is_open && [shape.start, shape.end].contains(&Some(stop));
            let first = if is_end { stop } else { *first_at.entry(point.map(f64::to_bits)).or_insert(stop) };
            if first == stop || stop < FEWEST {
                firsts.push(stop);
            } else {
                next_here[stop] = std::mem::replace(&mut next_here[first], stop as u32);
            }
        }
        let tree = KdTree::new(metric.flatten(&Vec::from_iter(firsts.iter().map(|&stop| points[stop]))));
        let stops = tree.points.iter().map(|point| firsts[point.1 as usize] as u32).collect();
        (Self { stops, next_here }, tree)
    }

    pub fn stops_at(&self, place: u32) -> impl Iterator<Item = usize> {
        let next = |&stop: &u32| Some(self.next_here[stop as usize]).filter(|&next| next != NONE);
        std::iter::successors(Some(self.stops[place as usize]), next).map(|stop| stop as usize)
    }
}
