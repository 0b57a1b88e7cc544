//! A large graph where its coordinates put it.

use foldhash::HashSet;
use sunward::Cost;
use sunward::graph::{Coordinates, EdgeId, GraphPath, Location, NodeId, Roads};

use super::{GraphPanel, Scene};
use crate::labels::Crowd;
use crate::legs;
use crate::palette::{self, FLOOR, INK, PAPER, PATHS, RULE};
use crate::plane::{Area, Point, Projection, between, distance};
use crate::replay::Replay;
use crate::sheet::Sheet;
use crate::svg::{Font, Svg, outline};

/// The most edges in the background.
const MOST_LINES: usize = 60_000;
/// The most visits in a page, over all its panels.
const MOST_VISITS: usize = 40_000;
/// With no more nodes than this on the paths, or failing that marks, each shows its name.
const MOST_NAMES: usize = 24;

pub struct Map<'a, W: Cost> {
    pub scene: &'a Scene<'a, W>,
    pub coordinates: &'a Coordinates,
    pub projection: Projection,
}

/// `None` unless every mark and every node on a path has a position.
pub fn sheets<W: Cost>(scene: &Scene<'_, W>, shared: &mut Svg) -> Option<Vec<Sheet>> {
    let coordinates = scene.graph.coordinates()?;
    let mut focus =
        scene.paths().map(|path| scene.graph.line_along(path)).collect::<Option<Vec<_>>>()?.concat();
    for place in &scene.locations {
        focus.push(scene.graph.position_of(place)?);
    }
    let traces =
        scene.panels.iter().filter_map(|panel| panel.trace.as_ref()).filter(|trace| trace.trails.is_empty());
    focus.extend(traces.flat_map(|trace| &trace.states).filter_map(|&node| coordinates.get(node)));
    if focus.iter().all(|position| Some(position) == focus.first()) {
        focus.extend(coordinates.iter().map(|(_, position)| position));
    }
    let side = if scene.panels.len() > 1 { 520.0 } else { 860.0 };
    let map = Map { scene, coordinates, projection: Projection::new(coordinates.surface(), &focus, side) };
    let (background, is_thinned) = map.background();
    let background = shared.define(&background);
    let sheet = |panel: &GraphPanel<W>| {
        let mut sheet = map.sheet(panel, &background);
        sheet.remarks.extend(map.remarks(is_thinned));
        sheet
    };
    Some(scene.panels.iter().map(sheet).collect())
}

impl<W: Cost> Map<'_, W> {
    pub fn place(&self, node: NodeId) -> Option<Point> {
        self.coordinates.get(node).map(|position| self.projection.place(position))
    }

    fn place_of(&self, location: Location) -> Point {
        self.projection.place(self.scene.graph.position_of(location).unwrap_or_default())
    }

    pub fn placed(&self, line: Option<Vec<Point>>) -> Vec<Point> {
        line.into_iter().flatten().map(|position| self.projection.place(position)).collect()
    }

    pub fn remarks(&self, is_thinned: bool) -> impl Iterator<Item = String> {
        let credit = self.scene.graph.roads().map(|_| format!("Map data {}.", Roads::ATTRIBUTION));
        is_thinned.then(|| "The edges in the background are a sample.".into()).into_iter().chain(credit)
    }

    /// Every edge as straight segments, whose ends fall on different pixels.
    fn segments(&self) -> impl Iterator<Item = (EdgeId, [Point; 2])> {
        let graph = self.scene.graph;
        (0..).map(EdgeId::new).zip(graph.edges()).flat_map(move |(id, edge)| {
            let straight = self.place(edge.from).zip(self.place(edge.to)).filter(|_| !graph.has_shapes());
            let mut line = if graph.has_shapes() { self.placed(graph.line_of(id)) } else { Vec::new() };
            // Both directions of a road must give the same segments.
            if edge.from > edge.to {
                line.reverse();
            }
            line.dedup_by_key(|point| point.map(|it| it.round() as i32));
            let bent = (1..line.len()).map(move |at| [line[at - 1], line[at]]);
            straight.map(<[Point; 2]>::from).into_iter().chain(bent).map(move |segment| (id, segment))
        })
    }

    /// The edges in view, each once, and whether there were too many.
    pub fn background(&self) -> (Svg, bool) {
        let (mut seen, mut lines, mut closed) = (HashSet::default(), Vec::new(), Vec::new());
        let (area, mut ink) = (self.projection.area, 0.0);
        for (id, [a, b]) in self.segments() {
            let [p, q] = [a, b].map(|end| end.map(|it| it.round() as i32));
            if p == q || !Area::around([a, b]).meets(area) || self.projection.is_cut(a, b) {
                continue;
            }
            if self.scene.weight(id).is_none() && closed.len() < 1_000 {
                closed.push([a, b]);
            } else if seen.insert((p.min(q), p.max(q))) {
                // Whole numbers are shorter to write, but would make a few streets look crooked.
                lines.push(if seen.len() > MOST_LINES / 4 {
                    [p, q].map(|end| end.map(f64::from))
                } else {
                    [a, b]
                });
                ink += distance(a, b).min(area.size()[0]);
            }
        }
        let stride = lines.len().div_ceil(MOST_LINES).max(1);
        // Many long edges, such as flights, would otherwise paint the map grey.
        let width = (0.35 * area.size()[0] * area.size()[1] * stride as f64 / ink).clamp(0.1, 1.2);
        let mut svg = Svg::default();
        svg.rectangle(area, 0.0, FLOOR);
        svg.stroke(&outline(lines.into_iter().step_by(stride)), RULE, width);
        closed.iter().for_each(|line| svg.dashed(line, INK, 1.5));
        (svg, stride > 1)
    }

    fn sheet(&self, panel: &GraphPanel<W>, background: &Svg) -> Sheet {
        let (mut sheet, mut crowd) = (panel.sheet(self.projection.area), Crowd::within(self.projection.area));
        sheet.is_map = true;
        sheet.under.append(background);
        if let Some(trace) = &panel.trace {
            let radius = (110.0 / (trace.visits.len() as f64).sqrt()).clamp(1.2, 3.0);
            let cap = MOST_VISITS / self.scene.panels.len();
            let locate =
                |&node: &NodeId, _: &_| (self.place(node).unwrap_or_default(), self.scene.name(node));
            let replay = Replay::of_points(
                (trace, panel.best()),
                (cap, radius),
                |&node| self.place(node).is_some(),
                locate,
            );
            sheet.play(replay, trace.trails.is_empty());
        }
        let tour = self.scene.legs;
        legs::draw(&mut sheet.over, tour.len(), (self.scene.delay, 3.0), |[first, last]| {
            tour[first..last].iter().flat_map(|leg| self.lines_of(leg)).collect()
        });
        tour.iter().flat_map(|leg| self.lines_of(leg)).for_each(|line| crowd.add_line(&line));
        let spot = |mark: usize| (self.place_of(self.scene.locations[mark]), self.scene.spot(mark));
        sheet.spots.extend((0..self.scene.mark_names.len()).map(spot));
        for (rank, path) in panel.paths.iter().enumerate().take(PATHS.len() + 1).skip(1) {
            sheet.lone_paths.group(format_args!(r#"class="lone""#), |svg| {
                svg.path_from(panel.arrival(rank), rank, |svg| {
                    svg.stroke(&outline(self.lines_of(path)), palette::of_path(rank), 3.5);
                });
            });
        }
        let badges =
            if tour.is_empty() { self.draw_paths(&mut sheet.over, &mut crowd, panel) } else { Vec::new() };
        for (rank, centre) in badges {
            crowd.add_disc(centre, 9.0);
            let draw =
                |svg: &mut Svg| svg.badge(centre, 9.0, palette::of_path(rank), &(rank + 1).to_string());
            sheet.over.path_from(panel.arrival(rank), rank, draw);
        }
        self.draw_nodes(&mut sheet.over, &mut crowd, panel);
        sheet
    }

    fn lines_of(&self, path: &GraphPath<W>) -> Vec<Vec<Point>> {
        self.projection.pieces(&self.placed(self.scene.graph.line_along(path)))
    }

    /// Draws each path where no better one runs. Returns where to number each, since the difference may be tiny.
    fn draw_paths(&self, svg: &mut Svg, crowd: &mut Crowd, panel: &GraphPanel<W>) -> Vec<(usize, Point)> {
        let (mut taken, mut stretches) = (HashSet::default(), Vec::new());
        for path in &panel.paths {
            let mut own: Vec<Vec<Point>> = Vec::new();
            for step in 0..path.edges.len() {
                let points = self.placed(self.scene.graph.line_at(path, step));
                // Two parts of one edge may be different stretches.
                let is_part = (step == 0 || step + 1 == path.edges.len()) && path.skipped != [0.0; 2];
                let part = points
                    .first()
                    .zip(points.last())
                    .filter(|_| is_part)
                    .map(|(a, b)| [a, b].map(|it| it.map(f64::to_bits)));
                if points.is_empty() || !taken.insert((path.edges[step], part)) {
                    continue;
                }
                match own.last_mut().filter(|line| line.last() == points.first()) {
                    Some(line) => line.extend(&points[1..]),
                    None => own.push(points),
                }
            }
            stretches.push(own);
        }
        for (rank, own) in stretches.iter().enumerate().rev() {
            let data = outline(own.iter().flat_map(|line| self.projection.pieces(line)));
            let width = if rank < PATHS.len() { 3.5 } else { 1.5 };
            svg.path_from(panel.arrival(rank), rank, |svg| {
                svg.stroke(&data, PAPER, width + 2.0);
                svg.stroke(&data, palette::of_path(rank), width);
            });
        }
        let mut badges: Vec<(usize, Point)> = Vec::new();
        for (rank, own) in stretches.iter().enumerate().take(PATHS.len()) {
            own.iter().for_each(|line| crowd.add_line(line));
            let Some(line) = own.iter().max_by_key(|line| line.len()).filter(|_| stretches.len() > 1) else {
                continue;
            };
            let middle = between(line[line.len() / 2 - 1], line[line.len() / 2], 0.5);
            // A badge would hide a detour of its own size, so it stands beside that.
            let is_tiny = Area::around(line.iter().copied()).size().iter().all(|&side| side < 40.0);
            let rows = (u8::from(is_tiny)..).map(|row| [middle[0], middle[1] - 20.0 * f64::from(row)]);
            let is_free = |centre: &Point| badges.iter().all(|(_, other)| distance(*centre, *other) >= 19.0);
            badges.extend(rows.take(2 * PATHS.len()).find(is_free).map(|centre| (rank, centre)));
        }
        badges
    }

    pub fn draw_nodes(&self, svg: &mut Svg, crowd: &mut Crowd, panel: &GraphPanel<W>) {
        let marks = &self.scene.marks;
        let place = |node: NodeId| self.place(node).unwrap_or_default();
        if marks.len() > 99 {
            return svg.dots(self.scene.locations.iter().map(|&it| self.place_of(it)), INK, 2.5);
        }
        let mut named =
            Vec::from_iter(panel.paths.iter().take(PATHS.len()).flat_map(|path| &path.nodes).copied());
        named.sort_unstable();
        named.dedup();
        named.retain(|node| marks.iter().all(|(marked, _)| marked != node));
        // Numbers say nothing that is worth the room.
        let is_number = |&node: &NodeId| self.scene.name(node).parse::<u64>().is_ok();
        if named.len() > MOST_NAMES || named.iter().all(is_number) {
            named.clear();
        }
        for &node in &named {
            svg.circle(place(node), 3.5, PAPER, (INK, 1.4));
            crowd.add_disc(place(node), 3.5);
        }
        for ((_, mark), &location) in marks.iter().zip(&self.scene.locations) {
            svg.badge(self.place_of(location), 10.0, INK, mark);
            crowd.add_disc(self.place_of(location), 10.0);
        }
        let has_names = self.scene.graph.roads().is_none() || !self.scene.mark_names.is_empty();
        for (mark, &location) in
            self.scene.locations.iter().enumerate().filter(|_| has_names && marks.len() <= MOST_NAMES)
        {
            let name = self.scene.name_of_mark(mark);
            crowd.label_disc(svg, (self.place_of(location), 10.0), Font::new(13.0).bold(), &name);
        }
        for node in named {
            crowd.label_disc(svg, (place(node), 3.5), Font::new(12.0), &self.scene.name(node));
        }
    }
}
