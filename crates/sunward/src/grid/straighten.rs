//! Taking the staircases out of a path, at no cost.
//!
//! A stretch that keeps to two neighbouring headings may take its steps in any order. So it is tried with one turn, and
//! if a wall or dearer ground is in the way, each half of it is.

use std::f64::consts::SQRT_2;

use super::bits::{Bits, WINDOW};
use super::layer::Layer;
use super::moves::{Heading, Moves, STEPS, Spot};
use super::path::{Trail, bend, extend, legs, rates};

/// Sums of the same costs in another order differ by less.
const ROUNDING: f64 = 1.0 + 1e-13;

impl Trail {
    /// For four or eight moves.
    pub fn straighten(&mut self, layer: &Layer, moves: Moves) {
        let is_even = layer.stops().is_some_and(|stops| stops.planes().is_none());
        for points in self.walks.iter_mut().filter(|points| points.len() > 3) {
            let mut pass = Pass { layer, moves, is_even, points: Vec::with_capacity(points.len()) };
            pass.points.push(points[0]);
            let mut rest = &points[..];
            while rest.len() > 1 {
                let length = stretch(rest, moves);
                if length == 1 {
                    extend(&mut pass.points, rest[1]);
                } else {
                    pass.follow(&rest[..=length]);
                }
                rest = &rest[length..];
            }
            *points = pass.points;
        }
    }
}

/// How many of the first legs take turns between two neighbouring headings.
fn stretch(points: &[Spot], moves: Moves) -> usize {
    let mut headings = legs(points).map(|(from, to)| from.heading_to(to));
    let (Some(first), Some(second)) = (headings.next(), headings.next()) else { return 1 };
    let ((ax, ay), (bx, by)) = (STEPS[usize::from(first % 8)], STEPS[usize::from(second % 8)]);
    if ax * bx + ay * by != i32::from(moves != Moves::Four) {
        return 1;
    }
    2 + headings.take_while(|&heading| heading == first || heading == second).count()
}

struct Pass<'a> {
    layer: &'a Layer,
    moves: Moves,
    /// Whether all open cells cost the same.
    is_even: bool,
    points: Vec<Spot>,
}

impl Pass<'_> {
    /// Adds a stretch, which begins at the last point.
    fn follow(&mut self, stretch: &[Spot]) {
        let (from, to) = (stretch[0], stretch[stretch.len() - 1]);
        let arrival = self.points.last_chunk().map(|&[before, _]| Spot::heading_to(before, from));
        let mut turns = [bend(from, to, self.moves), bend(to, from, self.moves)];
        if Some(from.heading_to(turns[1])) == arrival {
            turns.reverse();
        }
        // With one turn already, only going on as before would save another.
        let tries = match *stretch {
            [_, _, _, _, ..] => 2,
            [_, turn, _] => usize::from(turn != turns[0] && Some(from.heading_to(turns[0])) == arrival),
            _ => 0,
        };
        let mut most = None;
        for &turn in &turns[..tries] {
            let way = [from, turn, to];
            if legs(&way).all(|(from, to)| is_clear(&self.layer.bits, self.moves, from, to))
                && (self.is_even
                    || self.cost(&way) <= *most.get_or_insert_with(|| self.cost(stretch) * ROUNDING))
            {
                return [turn, to].into_iter().for_each(|point| extend(&mut self.points, point));
            }
        }
        if stretch.len() > 3 {
            let middle = stretch.len() / 2;
            self.follow(&stretch[..=middle]);
            self.follow(&stretch[middle..]);
        } else {
            stretch[1..].iter().for_each(|&point| extend(&mut self.points, point));
        }
    }

    fn cost(&self, points: &[Spot]) -> f64 {
        legs(points)
            .map(|(from, to)| rates(self.layer, from, to) * if from.spans(to).1 > 0 { SQRT_2 } else { 1.0 })
            .sum()
    }
}

/// Whether every step along one heading is legal.
#[inline]
pub(super) fn is_clear(bits: &Bits, moves: Moves, from: Spot, to: Spot) -> bool {
    let (heading, steps): (Heading, _) = (from.heading_to(to), from.spans(to).0 as usize);
    if steps == 0 {
        return true;
    }
    if heading < 4 {
        let first = bits.position(from, heading) + 1;
        let is_open =
            |done: usize| bits.open.window(first + done).trailing_ones() as usize >= WINDOW.min(steps - done);
        return (0..steps).step_by(WINDOW).all(is_open);
    }
    if moves != Moves::Eight {
        let spots = (0..steps as i32).map(|done| from.moved(heading, done));
        return spots.into_iter().all(|spot| moves.legal(spot, bits.around(spot)) >> heading & 1 != 0);
    }
    // Along a row, each cell of the line needs the cells before and after it open.
    let (dx, dy) = STEPS[usize::from(heading % 8)];
    let (across, down) = (u8::from(dx < 0) * 2, u8::from(dy < 0) * 2 + 1);
    let (first, stride) = (bits.position(from, across), bits.sideways(across, down) + 1);
    let three = |done: usize| bits.open.window(first.wrapping_add_signed(done as isize * stride) - 1) & 7;
    bits.open.get(first + 1) && (1..steps).all(|done| three(done) == 7) && three(steps) & 3 == 3
}
