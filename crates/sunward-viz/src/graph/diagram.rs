//! A few nodes with names and weights, where paths run side by side as on a map of the underground.

use foldhash::HashMap;
use sunward::Cost;
use sunward::graph::{Direction, EdgeId, GraphPath, NodeId};

use super::part::Part;
use super::{GraphPanel, Scene, layout};
use crate::labels::Crowd;
use crate::legs;
use crate::palette::{self, FAINT_INK, INK, LATER_PATHS, PAPER, PATHS, RULE};
use crate::plane::{Point, Projection, across, between, distance, dot, heading, moved};
use crate::replay::Replay;
use crate::sheet::Sheet;
use crate::svg::{Font, Svg, outline};

/// The room that each path takes along an edge.
const LANE: f64 = 5.0;
const LEAST_RADIUS: f64 = 11.0;
/// Coordinates are used only if they leave nodes this far apart.
const LEAST_GAP: f64 = 60.0;
/// With more edges than this, only those on paths show their weights.
const MOST_WEIGHTS: usize = 60;
const MOST_VISITS: usize = 10_000;

pub struct Diagram<'a, W: Cost> {
    scene: &'a Scene<'a, W>,
    part: Part,
    centres: Vec<Point>,
    /// For each link, points from its first end to its second.
    curves: Vec<Vec<Point>>,
    radius: f64,
    /// What follows a node's name, in brackets.
    pub figures: HashMap<NodeId, String>,
}

impl<'a, W: Cost> Diagram<'a, W> {
    pub fn new(scene: &'a Scene<'a, W>, part: Part) -> Self {
        let ends = [scene.marks.last(), scene.marks.first()];
        Self::between(scene, part, ends.map(|mark| mark.map(|(node, _)| *node)))
    }

    /// Without coordinates, it is laid out from the first of the `ends` towards the second.
    pub fn between(scene: &'a Scene<'a, W>, part: Part, ends: [Option<NodeId>; 2]) -> Self {
        Self::placed(scene, part, ends, None)
    }

    /// Likewise, unless the nodes' `centres` are given.
    pub fn placed(
        scene: &'a Scene<'a, W>,
        part: Part,
        ends: [Option<NodeId>; 2],
        centres: Option<Vec<Point>>,
    ) -> Self {
        let ends = ends.map(|end| end.and_then(|node| part.position(node)).unwrap_or(0));
        let lanes = scene.panels.iter().map(|panel| panel.paths.len().min(PATHS.len())).max().unwrap_or(0);
        let radius = (LANE * lanes as f64 / 2.0 + 2.0).max(LEAST_RADIUS);
        let laid_out = || layout::positions(part.nodes.len(), &part.links, ends, radius / LEAST_RADIUS);
        let centres = centres.or_else(|| surveyed(scene, &part)).unwrap_or_else(laid_out);
        let curves = (0..part.links.len()).map(|link| curve(&part, &centres, link, radius)).collect();
        Self { scene, part, centres, curves, radius, figures: HashMap::default() }
    }

    /// A node's centre and radius, if it is shown.
    pub fn disc_of(&self, node: NodeId) -> Option<(Point, f64)> {
        self.part.position(node).map(|position| (self.centres[position], self.radius))
    }

    pub fn curve_of(&self, edge: EdgeId) -> Option<&[Point]> {
        self.part.link_of.get(&edge).map(|&link| &self.curves[link][..])
    }

    pub fn sheet(&self, panel: &GraphPanel<W>) -> Sheet {
        let (mut sheet, mut crowd) = (panel.sheet(Default::default()), Crowd::default());
        self.curves.iter().for_each(|curve| crowd.add_line(curve));
        self.centres.iter().for_each(|&centre| crowd.add_disc(centre, self.radius));
        let mut users = vec![Vec::new(); self.curves.len()];
        for (rank, path) in panel.paths.iter().enumerate().take(self.part.paths) {
            for &link in path.edges.iter().filter_map(|edge| self.part.link_of.get(edge)) {
                if users[link].last() != Some(&rank) {
                    users[link].push(rank);
                }
            }
        }
        self.draw_edges(&mut sheet.under, panel, &users);
        self.draw_nodes(&mut sheet, &mut crowd);
        self.draw_weights(&mut sheet.over, &mut crowd, &users);
        let extent = crowd.extent().grown(8.0);
        (sheet.area.least, sheet.area.most) = (extent.least.map(f64::floor), extent.most.map(f64::ceil));

        if let Some(trace) = &panel.trace {
            let locate = |&node: &NodeId, _: &_| {
                (self.centres[self.part.position(node).unwrap_or(0)], self.scene.name(node))
            };
            let is_shown = |&node: &NodeId| self.part.position(node).is_some();
            let replay =
                Replay::of_points((trace, panel.best()), (MOST_VISITS, self.radius), is_shown, locate);
            let is_small = self.scene.is_small();
            sheet.play(
                Replay { shows_queue: is_small, shows_branches: false, ..replay },
                is_small && trace.trails.is_empty(),
            );
        }
        if self.part.links.iter().any(|link| link.is_closed) {
            sheet.remarks.push("Dotted edges are avoided.".into());
        }
        if panel.paths.len() > self.part.paths {
            sheet.remarks.push(format!("There is room for the first {} paths.", self.part.paths));
        }
        sheet
    }

    /// `users` has the ranks of each link's paths.
    fn draw_edges(&self, svg: &mut Svg, panel: &GraphPanel<W>, users: &[Vec<usize>]) {
        for (link, curve) in self.part.links.iter().zip(&self.curves) {
            if link.is_closed { svg.dashed(curve, LATER_PATHS, 2.0) } else { svg.line(curve, RULE, 2.0) }
        }
        let tour = self.scene.legs;
        legs::draw(svg, tour.len(), (self.scene.delay, LANE - 2.0), |[first, last]| {
            tour[first..last].iter().flat_map(|leg| self.lines_of(leg)).collect()
        });
        for rank in (0..if tour.is_empty() { panel.paths.len() } else { 0 }).rev() {
            let lanes = users.iter().zip(&self.curves).filter_map(|(users, curve)| {
                let lane = users.iter().position(|&user| user == rank)?;
                let middle = (lanes_of(users) - 1.0) / 2.0;
                Some(shifted(curve, if rank < PATHS.len() { LANE * (lane as f64 - middle) } else { 0.0 }))
            });
            let width = if rank < PATHS.len() { LANE - 1.0 } else { 2.0 };
            svg.path_from(panel.arrival(rank), rank, |svg| {
                svg.stroke(&outline(lanes), palette::of_path(rank), width)
            });
        }
        for (curve, users) in
            self.curves.iter().zip(users).filter(|_| self.scene.graph.direction() == Direction::Directed)
        {
            let end = curve[curve.len() - 1];
            let outside = curve.iter().rev().find(|&&point| distance(point, end) > self.radius + 6.0);
            let back = heading(end, *outside.unwrap_or(&curve[0]));
            let (tip, base) = (moved(end, back, self.radius + 1.0), moved(end, back, self.radius + 12.0));
            let corners = [tip, moved(base, across(back), 4.5), moved(base, across(back), -4.5)];
            svg.polygon(&corners, if users.is_empty() { LATER_PATHS } else { INK });
        }
    }

    /// They keep to the right, so that the ways there and back lie side by side.
    fn lines_of(&self, leg: &GraphPath<W>) -> Vec<Vec<Point>> {
        let mut lines = Vec::new();
        for (node, edge) in leg.nodes.iter().zip(&leg.edges) {
            // Only the first edge of a chain leaves a node that is shown.
            let Some(((centre, _), curve)) = self.disc_of(*node).zip(self.curve_of(*edge)) else { continue };
            let mut curve = curve.to_vec();
            if curve[0] != centre {
                curve.reverse();
            }
            lines.push(beside(&curve, LANE / 2.0 + 0.5));
        }
        lines
    }

    fn draw_nodes(&self, sheet: &mut Sheet, crowd: &mut Crowd) {
        let spot = |mark: usize| Some((self.disc_of(self.scene.marks[mark].0)?.0, self.scene.spot(mark)));
        sheet.spots.extend((0..self.scene.mark_names.len()).filter_map(spot));
        for (&node, &centre) in self.part.nodes.iter().zip(&self.centres) {
            let mark = self.scene.marks.iter().rfind(|(marked, _)| *marked == node);
            sheet.under.circle(centre, self.radius, PAPER, ("none", 0.0));
            sheet.over.circle(centre, self.radius, "none", (INK, if mark.is_some() { 3.0 } else { 1.6 }));
            mark.iter().for_each(|(_, mark)| sheet.over.text(centre, Font::new(12.0).bold(), mark));
            let figure = self.figures.get(&node).map_or(String::new(), |figure| format!(" ({figure})"));
            crowd.label_disc(
                &mut sheet.over,
                (centre, self.radius),
                Font::new(14.0),
                &(self.scene.name(node) + &figure),
            );
        }
    }

    fn draw_weights(&self, svg: &mut Svg, crowd: &mut Crowd, users: &[Vec<usize>]) {
        if self.part.links.iter().all(|link| link.label == "1") {
            return;
        }
        for ((link, curve), users) in self.part.links.iter().zip(&self.curves).zip(users) {
            let choices = [0.5, 0.4, 0.6, 0.3, 0.7].map(|share| {
                let along = share * (curve.len() - 1) as f64;
                let (a, b) = (curve[along as usize], curve[along as usize + 1]);
                (between(a, b, along.fract()), across(heading(a, b)))
            });
            if self.curves.len() <= MOST_WEIGHTS || !users.is_empty() {
                let gap = LANE * lanes_of(users) / 2.0 + 4.0;
                crowd.label_line(svg, &choices, gap, Font::new(12.0).colour(FAINT_INK), &link.label);
            }
        }
    }
}

fn lanes_of(users: &[usize]) -> f64 {
    users.iter().filter(|&&rank| rank < PATHS.len()).count() as f64
}

/// The nodes where their coordinates put them, if all have some and that leaves room.
fn surveyed<W: Cost>(scene: &Scene<'_, W>, part: &Part) -> Option<Vec<Point>> {
    let coordinates = scene.graph.coordinates()?;
    let positions = part.nodes.iter().map(|&node| coordinates.get(node)).collect::<Option<Vec<_>>>()?;
    [(560.0, 1.5 * LEAST_GAP), (760.0, LEAST_GAP), (1_100.0, LEAST_GAP)].into_iter().find_map(
        |(side, gap)| {
            let projection = Projection::new(coordinates.surface(), &positions, side);
            let centres = Vec::from_iter(positions.iter().map(|&position| projection.place(position)));
            (0..centres.len())
                .all(|a| (0..a).all(|b| distance(centres[a], centres[b]) >= gap))
                .then_some(centres)
        },
    )
}

/// Straight, unless the link is a loop, shares both ends with others, or would run through a node.
fn curve(part: &Part, centres: &[Point], link: usize, radius: f64) -> Vec<Point> {
    const PIECES: u32 = 20;
    let ends @ [from, to] = part.links[link].ends;
    let twins = (0..part.links.len()).filter(|&other| [ends, [to, from]].contains(&part.links[other].ends));
    let (count, nth) = (twins.clone().count() as f64, twins.filter(|&other| other < link).count() as f64);
    let [a, b] = ends.map(|end| centres[end]);
    let handles = if from == to {
        let neighbours = part.links.iter().filter(|it| it.ends.contains(&from) && it.ends != ends);
        let ways = Vec::from_iter(neighbours.map(|it| heading(a, centres[it.ends[0] ^ it.ends[1] ^ from])));
        let room = |away: &Point| ways.iter().map(|&way| distance(way, *away)).fold(2.0, f64::min);
        let choices = [[1., 1.], [-1., 1.], [1., -1.], [-1., -1.], [1., 0.], [-1., 0.], [0., 1.], [0., -1.]];
        let away = choices
            .map(|way| heading([0.0; 2], way))
            .into_iter()
            .max_by(|a, b| room(a).total_cmp(&room(b)))
            .unwrap_or_default();
        let reach = 5.0 * radius + 26.0 * nth.min(8.0);
        [-0.7, 0.7].map(|side| moved(moved(a, away, reach), across(away), side * reach))
    } else if count > 1.0 {
        let aside = across(heading(centres[from.min(to)], centres[from.max(to)]));
        let bulge = (nth - (count - 1.0) / 2.0) * (18.0 / count).min(3.8) * radius;
        [0.3, 0.7].map(|share| moved(between(a, b, share), aside, bulge))
    } else {
        let (along, aside) = (heading(a, b), across(heading(a, b)));
        let offsets =
            centres.iter().map(|&centre| [along, aside].map(|way| dot(way, moved(centre, a, -1.0))));
        let mut passed = offsets.filter(|[ahead, _]| (radius..distance(a, b) - radius).contains(ahead));
        let Some([_, off]) = passed.find(|[_, off]| off.abs() < radius + 4.0) else { return vec![a, b] };
        [0.3, 0.7].map(|share| moved(between(a, b, share), aside, off - 2.6 * radius * off.signum()))
    };
    let at = |share: f64| {
        let [p, q, r] =
            [(a, handles[0]), (handles[0], handles[1]), (handles[1], b)].map(|(a, b)| between(a, b, share));
        between(between(p, q, share), between(q, r, share), share)
    };
    (0..=PIECES).map(|piece| at(f64::from(piece) / f64::from(PIECES))).collect()
}

/// A curve beside this one. Lanes count from the top, whichever way their edge points.
fn shifted(curve: &[Point], offset: f64) -> Vec<Point> {
    beside(curve, if curve[0][0] <= curve[curve.len() - 1][0] { offset } else { -offset })
}

/// A curve to the right of this one.
fn beside(curve: &[Point], offset: f64) -> Vec<Point> {
    let last = curve.len() - 1;
    let way = |index: usize| across(heading(curve[index.saturating_sub(1)], curve[last.min(index + 1)]));
    (0..=last).map(|index| moved(curve[index], way(index), offset)).collect()
}
