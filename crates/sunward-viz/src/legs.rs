//! A tour's legs, drawn one after another with their direction.

use crate::palette::PATHS;
use crate::plane::{Point, across, between, distance, heading, moved};
use crate::sheet::Sheet;
use crate::svg::{Svg, outline};
use crate::text::counted;

/// The most steps in which a replay draws the legs.
pub const MOST_STEPS: usize = 100;
/// An arrowhead would hide a shorter line.
const SHORTEST_WITH_ARROW: f64 = 24.0;
const ARROW_GAP: f64 = 160.0;
const MOST_ARROWS: f64 = 8.0;

/// The legs from `first` up to `last` that each step of a replay adds.
fn batches(legs: usize) -> impl Iterator<Item = [usize; 2]> {
    let steps = legs.min(MOST_STEPS);
    (0..steps).map(move |step| [step, step + 1].map(|step| step * legs / steps))
}

/// Draws the lines that `lines_of` gives for each batch of legs, after `delay` steps.
pub fn draw(
    svg: &mut Svg,
    legs: usize,
    (delay, width): (u32, f64),
    lines_of: impl Fn([usize; 2]) -> Vec<Vec<Point>>,
) {
    for (when, batch) in (delay + 1..).zip(batches(legs)) {
        let lines = lines_of(batch);
        svg.shown_from(when, |svg| {
            svg.stroke(&outline(&lines), PATHS[0], width);
            if legs <= MOST_STEPS {
                lines.iter().for_each(|line| arrows(svg, line, MOST_ARROWS, width));
            } else if let Some(longest) = lines.iter().max_by(|a, b| length(a).total_cmp(&length(b))) {
                arrows(svg, longest, 1.0, width);
            }
        });
    }
}

/// Says where each batch of legs ends. `name` is given a stop's place in the tour.
pub fn log(sheet: &mut Sheet, legs: usize, delay: u32, name: impl Fn(usize) -> String) {
    let line = |[_, last]: [usize; 2]| format!("Leg {}, to {}", counted(last as u64), name(last));
    sheet.log.extend((delay + 1..).zip(batches(legs).map(line)));
}

fn length(line: &[Point]) -> f64 {
    line.windows(2).map(|piece| distance(piece[0], piece[1])).sum()
}

/// The point that lies so far along a line.
fn along(line: &[Point], mut far: f64) -> Point {
    for piece in line.windows(2) {
        match length(piece) {
            whole if far < whole => return between(piece[0], piece[1], far / whole),
            whole => far -= whole,
        }
    }
    line.last().copied().unwrap_or_default()
}

/// Up to `most` arrowheads, spread evenly.
fn arrows(svg: &mut Svg, line: &[Point], most: f64, width: f64) {
    let (whole, size) = (length(line), 2.5 + width);
    let count = if whole < SHORTEST_WITH_ARROW { 0.0 } else { (whole / ARROW_GAP).round().clamp(1.0, most) };
    for far in (0..count as u32).map(|arrow| (f64::from(arrow) + 0.5) * whole / count) {
        let (centre, way) = (along(line, far), heading(along(line, far - size), along(line, far + size)));
        let wings = [size, -size].map(|side| moved(moved(centre, way, -size), across(way), side));
        svg.arrowhead([moved(centre, way, 1.4 * size), wings[0], wings[1]], PATHS[0]);
    }
}
