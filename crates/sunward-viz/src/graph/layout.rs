//! Placing a small graph's nodes, by stress majorisation from several fixed starts.

use rand::Rng;
use sunward::optimize::seeded;

use super::part::Link;
use crate::plane::{Area, Point, across, between, distance, dot, heading, moved};

const STARTS: u64 = 24;
const ROUNDS: usize = 120;
/// The length of a usual edge on the page, and the least that it shrinks to in a wide graph.
const EDGE: f64 = 130.0;
const SHORTEST_EDGE: f64 = 85.0;
const WIDEST: f64 = 1_200.0;
/// In usual edges: nodes are pushed this far apart, and a node this near an edge seems to lie on it.
const ELBOW_ROOM: f64 = 0.6;
const GRAZE: f64 = 0.2;

/// A position for each node, turned so that the way from the first of `ends` to the second runs rightwards.
/// `zoom` makes room for large nodes.
pub fn positions(count: usize, links: &[Link], ends: [usize; 2], zoom: f64) -> Vec<Point> {
    let wanted = wanted_distances(count, links);
    let scored =
        (0..STARTS).map(|seed| relaxed(&wanted, seed)).map(|points| (flaws(&points, links, &wanted), points));
    let points = scored.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, points)| points).unwrap_or_default();
    let from = points[ends[0]];
    let farthest = points.iter().copied().max_by(|a, b| distance(from, *a).total_cmp(&distance(from, *b)));
    let farthest = farthest.unwrap_or(from);
    let is_telling = distance(from, points[ends[1]]) >= 0.6 * distance(from, farthest);
    let along = heading(from, if is_telling { points[ends[1]] } else { farthest });
    let turned = points.iter().map(|point| [along, across(along)].map(|way| dot(way, *point)));
    let extent = Area::around(turned.clone());
    let crowding = (links.len() as f64 / (1.6 * count as f64)).max(1.0);
    let scale = (WIDEST / extent.size()[0].max(1.0)).min(EDGE * crowding).max(SHORTEST_EDGE) * zoom;
    turned.map(|point| moved(point, extent.least, -1.0).map(|it| (it * scale).round())).collect()
}

/// Shortest distances between all nodes, with dearer edges a little longer.
fn wanted_distances(count: usize, links: &[Link]) -> Vec<Vec<f64>> {
    let mean = links.iter().map(|link| link.weight / links.len() as f64).sum::<f64>();
    let mut table = vec![vec![f64::INFINITY; count]; count];
    for &Link { ends: [a, b], weight, .. } in links {
        let length = if mean > 0.0 { (weight / mean).sqrt().clamp(0.8, 1.4) } else { 1.0 };
        table[a][b] = table[a][b].min(length);
        table[b][a] = table[a][b];
    }
    for via in 0..count {
        table[via][via] = 0.0;
        for (a, b) in (0..count).flat_map(|a| (0..count).map(move |b| (a, b))) {
            table[a][b] = table[a][b].min(table[a][via] + table[via][b]);
        }
    }
    let longest = table.iter().flatten().copied().filter(|it| it.is_finite()).fold(1.0, f64::max);
    table.iter_mut().flatten().filter(|it| it.is_infinite()).for_each(|apart| *apart = 0.4 * longest + 0.6);
    table
}

fn relaxed(wanted: &[Vec<f64>], seed: u64) -> Vec<Point> {
    let (mut random, side) = (seeded(seed), (wanted.len() as f64).sqrt());
    let mut points = Vec::from_iter(wanted.iter().map(|_| [0; 2].map(|_| side * random.random::<f64>())));
    for round in 0..ROUNDS {
        for (node, row) in wanted.iter().enumerate() {
            let (mut sum, mut total) = ([0.0; 2], 0.0);
            for (&other, &length) in points.iter().zip(row).filter(|(_, length)| **length > 0.0) {
                let is_cramped = 2 * round > ROUNDS && distance(other, points[node]) < ELBOW_ROOM;
                // Distant pairs count fully at first, which unfolds the graph.
                let pull =
                    if 4 * round < ROUNDS { 1.0 } else { 1.0 / (length * length) } + f64::from(is_cramped);
                sum = moved(sum, moved(other, heading(other, points[node]), length), pull);
                total += pull;
            }
            if total > 0.0 {
                points[node] = sum.map(|it| it / total);
            }
        }
    }
    points
}

/// Stress, and a charge for each crossing and each node that lies on another's edge.
fn flaws(points: &[Point], links: &[Link], wanted: &[Vec<f64>]) -> f64 {
    let strain = |(a, b): (usize, usize)| distance(points[a], points[b]) / wanted[a][b] - 1.0;
    let pairs = (0..points.len()).flat_map(|a| (0..a).map(move |b| (a, b)));
    let mut flaws: f64 = pairs.map(strain).map(|strain| strain * strain).sum();
    let side = |a: Point, b: Point, c: Point| (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0]);
    for (index, link) in links.iter().enumerate() {
        let [a, b] = link.ends.map(|end| points[end]);
        let crosses =
            |[c, d]: [Point; 2]| side(a, b, c) * side(a, b, d) < 0.0 && side(c, d, a) * side(c, d, b) < 0.0;
        let grazes = |node: &usize| {
            let share = distance(a, points[*node]) / distance(a, b).max(1e-9);
            !link.ends.contains(node) && share < 1.0 && distance(between(a, b, share), points[*node]) < GRAZE
        };
        let crossings =
            links[..index].iter().filter(|other| crosses(other.ends.map(|end| points[end]))).count();
        flaws += 0.5 * crossings as f64 + 2.0 * (0..points.len()).filter(grazes).count() as f64;
    }
    flaws
}
