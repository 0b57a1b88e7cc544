//! Nearest points in each quadrant, which keep clusters joined where plain nearest neighbours would not.
//! A general spatial index cannot prune by quadrant.

use std::ops::Range;

const LEAF: usize = 8;

type Position = [f64; 2];

/// The points are stored in the tree's order, in which near ones mostly have near numbers.
pub(super) struct KdTree {
    /// Each with its original number.
    pub points: Vec<(Position, u32)>,
    /// The lowest and highest corner of each subtree, in the order of a binary heap.
    boxes: Vec<[Position; 2]>,
}

fn halves(range: Range<usize>) -> [Range<usize>; 2] {
    let middle = range.start.midpoint(range.end);
    [range.start..middle, middle..range.end]
}

impl KdTree {
    pub fn new(positions: Vec<Position>) -> Self {
        let boxes = vec![[[0.0; 2]; 2]; 2 * positions.len().div_ceil(LEAF).next_power_of_two()];
        let mut tree = Self { points: positions.into_iter().zip(0..).collect(), boxes };
        tree.build(1, 0..tree.points.len());
        tree
    }

    fn build(&mut self, node: usize, range: Range<usize>) {
        let points = &mut self.points[range.clone()];
        let grow = |[low, high]: [Position; 2], ([x, y], _): &(Position, u32)| {
            [[low[0].min(*x), low[1].min(*y)], [high[0].max(*x), high[1].max(*y)]]
        };
        let [low, high] = points.iter().fold([points[0].0; 2], grow);
        self.boxes[node] = [low, high];
        if range.len() > LEAF {
            let axis = usize::from(high[1] - low[1] > high[0] - low[0]);
            points.select_nth_unstable_by(range.len() / 2, |a, b| {
                a.0[axis].total_cmp(&b.0[axis]).then(a.1.cmp(&b.1))
            });
            (2 * node..).zip(halves(range)).for_each(|(child, half)| self.build(child, half));
        } else {
            points.sort_unstable_by_key(|point| point.1);
        }
    }

    /// Up to `K` points that are nearest to one, in one of the quadrants 0 to 3 around it or in any.
    pub fn nearest<const K: usize>(&self, from: usize, quadrant: Option<u8>) -> impl Iterator<Item = u32> {
        let mut search = Search { tree: self, from, quadrant, best: [(f64::INFINITY, 0); K] };
        search.visit(1, 0..self.points.len());
        search.best.into_iter().filter(|(square, _)| square.is_finite()).map(|(_, point)| point)
    }
}

struct Search<'a, const K: usize> {
    tree: &'a KdTree,
    from: usize,
    quadrant: Option<u8>,
    /// Squared distances and points, nearest first.
    best: [(f64, u32); K],
}

impl<const K: usize> Search<'_, K> {
    /// The squared distance to a box, or infinity if it lies outside the quadrant.
    #[inline]
    fn square_to(&self, [low, high]: [Position; 2]) -> f64 {
        let [x, y] = self.tree.points[self.from].0;
        let is_inside = match self.quadrant {
            None => true,
            Some(0) => high[0] > x && high[1] >= y,
            Some(1) => low[0] <= x && high[1] > y,
            Some(2) => low[0] < x && low[1] <= y,
            Some(_) => high[0] >= x && low[1] < y,
        };
        let gap = |low: f64, high: f64, own: f64| {
            if own < low {
                low - own
            } else if own > high {
                own - high
            } else {
                0.0
            }
        };
        if is_inside {
            gap(low[0], high[0], x).powi(2) + gap(low[1], high[1], y).powi(2)
        } else {
            f64::INFINITY
        }
    }

    fn visit(&mut self, node: usize, range: Range<usize>) {
        if range.len() <= LEAF {
            for point in range.filter(|&point| point != self.from) {
                let square = self.square_to([self.tree.points[point].0; 2]);
                if square < self.best[K - 1].0 {
                    let place = self.best.iter().filter(|best| best.0 <= square).count();
                    self.best[place..].rotate_right(1);
                    self.best[place] = (square, point as u32);
                }
            }
            return;
        }
        let (halves, squares) =
            (halves(range), [0, 1].map(|side| self.square_to(self.tree.boxes[2 * node + side])));
        // On a tie the point's own side goes first, so that duplicates do not all choose the same few.
        let nearer = usize::from(
            (squares[1], self.from < halves[1].start) < (squares[0], self.from >= halves[1].start),
        );
        for side in [nearer, 1 - nearer] {
            if squares[side] < self.best[K - 1].0 {
                self.visit(2 * node + side, halves[side].clone());
            }
        }
    }
}
