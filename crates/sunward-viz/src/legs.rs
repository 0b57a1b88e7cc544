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
            lines
                .iter()
                .max_by(|a, b| length(a).total_cmp(&length(b)))
                .into_iter()
                .for_each(|line| arrow(svg, line, width));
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

/// On the longest piece of the line's middle, which is least likely to be at a stop or a bend.
fn arrow(svg: &mut Svg, line: &[Point], width: f64) {
    let middle = &line[line.len() / 4..line.len() - line.len() / 4];
    let longest = middle.windows(2).max_by(|a, b| length(a).total_cmp(&length(b)));
    if let Some(&[a, b]) = longest.filter(|_| length(line) >= SHORTEST_WITH_ARROW) {
        let (centre, way, size) = (between(a, b, 0.5), heading(a, b), 2.5 + width);
        let wings = [size, -size].map(|side| moved(moved(centre, way, -size), across(way), side));
        svg.arrowhead([moved(centre, way, 1.4 * size), wings[0], wings[1]], PATHS[0]);
    }
}
