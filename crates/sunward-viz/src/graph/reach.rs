//! What some sources reach: the shortest-path tree, coloured by cost.

use foldhash::HashSet;
use sunward::graph::{NodeId, Reach};
use sunward::{Cost, Error};

use super::diagram::Diagram;
use super::map::Map;
use super::part::Part;
use super::{MOST_NODES, Scene};
use crate::labels::Crowd;
use crate::palette::{self, PAPER};
use crate::plane::{Point, Projection};
use crate::sheet::{Key, Sheet};
use crate::svg::{Svg, outline};
use crate::text::{counted, number};
use crate::{Drawing, Panel};

/// Without bands, costs are split into about this many.
const USUAL_BANDS: f64 = 6.0;

/// Nodes that share a colour.
struct Shade<'a> {
    nodes: &'a [NodeId],
    colour: &'static str,
    words: String,
}

impl Shade<'_> {
    fn key(&self) -> Key {
        Key::patch(self.colour, &self.words)
    }
}

impl Drawing {
    /// What some sources reach: the shortest-path tree, with a colour for each of the `bands` of cost. Without
    /// any, round ones are chosen.
    ///
    /// A graph of up to 40 nodes and 200 edges is shown whole, with each node's cost. A larger one is a map if it has
    /// coordinates, with the [isochrones](Reach::isochrones) of `bands`. Otherwise the 40 cheapest nodes are shown.
    ///
    /// ```
    /// use sunward::Graph;
    /// use sunward_viz::Drawing;
    ///
    /// let town = Graph::undirected([("home", "park", 4), ("park", "work", 5)])?;
    /// let reach = town.reach(["home"]).solve()?.found()?;
    /// assert!(Drawing::reach(&reach, &[5, 10])?.svg().contains("work (9)"));
    /// # Ok::<(), sunward::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`Error::InvalidCost`] or [`Error::Refused`] for a band that is invalid or beyond what was searched.
    pub fn reach<W: Cost>(reach: &Reach<W>, bands: &[W]) -> Result<Self, Error> {
        reach.check_bands(bands)?;
        let mut bands = bands.to_vec();
        bands.sort_by(|a, b| a.to_f64().total_cmp(&b.to_f64()));
        bands.dedup();
        let roots = reach.nodes().iter().filter(|&&node| reach.parent(node).is_none());
        let nodes = roots.filter_map(|&node| reach.source_location(node)).filter(|it| it.along().is_none());
        let sources = nodes.chain(reach.sources().into_iter().filter(|it| it.along().is_some()));
        let panels = [Panel::new([])];
        let scene = Scene::new(reach.graph(), None, sources.map(|source| (source, "S".into())), &panels);
        let map = if scene.is_small() { None } else { map_sheet(&scene, reach, &bands) };
        let sheet = map.unwrap_or_else(|| diagram_sheet(&scene, reach, &bands));
        let sources = match &scene.locations[..] {
            [source] => scene.name_of(*source),
            marks => format!("{} sources", counted(marks.len() as u64)),
        };
        let title =
            format!("{} {sources}", if reach.is_backward() { "What reaches" } else { "Reached from" });
        Ok(Self::new(title, vec![sheet], Svg::default()))
    }
}

/// Splits `nodes`, which are the cheapest of those reached, in order. `bands` are in ascending order.
fn shades<'a, W: Cost>(reach: &Reach<W>, nodes: &'a [NodeId], bands: &[W]) -> Vec<Shade<'a>> {
    let cost = |&node: &NodeId| reach.cost(node).map_or(0.0, W::to_f64);
    let mut ends = Vec::from_iter(
        bands
            .iter()
            .map(|&band| (reach.within(band).len().min(nodes.len()), format!("up to {}", number(band)))),
    );
    match bands.last() {
        Some(&last) if reach.within(last).len() < nodes.len() => {
            ends.push((nodes.len(), format!("over {}", number(last))))
        }
        Some(_) => {}
        None => {
            let highest = nodes.last().map_or(0.0, cost);
            let step = round_step(highest / USUAL_BANDS);
            let count = (highest / step).ceil().clamp(1.0, USUAL_BANDS) as u32;
            for (band, bound) in (1..=count).map(|band| (band, f64::from(band) * step)) {
                let end = if band == count {
                    nodes.len()
                } else {
                    nodes.partition_point(|node| cost(node) <= bound)
                };
                ends.push((end, format!("up to {}", number(bound))));
            }
        }
    }
    let (count, mut start) = (ends.len(), 0);
    let shade = |(rank, (end, words))| Shade {
        nodes: &nodes[std::mem::replace(&mut start, end)..end],
        colour: palette::of_band(rank, count),
        words,
    };
    ends.into_iter().enumerate().map(shade).collect()
}

/// The least of 1, 2 and 5 times a power of ten that is at least `least`.
fn round_step(least: f64) -> f64 {
    let power = 10f64.powf(least.log10().floor());
    [1.0, 2.0, 5.0, 10.0]
        .map(|factor| factor * power)
        .into_iter()
        .find(|&step| step >= least && step > 0.0)
        .unwrap_or(1.0)
}

fn diagram_sheet<W: Cost>(scene: &Scene<'_, W>, reach: &Reach<W>, bands: &[W]) -> Sheet {
    let shown = &reach.nodes()[..reach.nodes().len().min(MOST_NODES)];
    let part = match scene.is_small() {
        true => Part::whole(scene),
        false => Part::of(scene, shown, shown.iter().filter_map(|&node| Some(reach.parent(node)?.1))),
    };
    if part.nodes.is_empty() {
        return Sheet::default();
    }
    let mut diagram = Diagram::between(scene, part, [shown.first().copied(), shown.last().copied()]);
    diagram.figures = shown.iter().filter_map(|&node| Some((node, number(reach.cost(node)?)))).collect();
    let (mut sheet, shades) = (diagram.sheet(&scene.panels[0]), shades(reach, shown, bands));
    sheet.legend.extend(shades.iter().map(Shade::key));
    let shaded = || shades.iter().flat_map(|shade| shade.nodes.iter().map(|&node| (node, shade.colour)));
    sheet.under.group(format_args!(r#"opacity="0.7""#), |svg| {
        for (node, colour) in shaded() {
            let curve = reach.parent(node).and_then(|(_, edge)| diagram.curve_of(edge));
            curve.into_iter().for_each(|curve| svg.line(curve, colour, 4.0));
        }
    });
    for ((centre, radius), colour) in
        shaded().filter_map(|(node, colour)| Some((diagram.disc_of(node)?, colour)))
    {
        sheet.under.circle(centre, radius, PAPER, ("none", 0.0));
        sheet
            .under
            .group(format_args!(r#"opacity="0.5""#), |svg| svg.circle(centre, radius, colour, ("none", 0.0)));
    }
    if !scene.is_small() {
        let [shown, all] = [shown, reach.nodes()].map(|nodes| counted(nodes.len() as u64));
        sheet.remarks.push(format!(
            "Without positions, just the tree to the cheapest {shown} of the {all} nodes reached is shown."
        ));
    }
    sheet
}

/// `None` unless every source has a position.
fn map_sheet<W: Cost>(scene: &Scene<'_, W>, reach: &Reach<W>, bands: &[W]) -> Option<Sheet> {
    let coordinates = scene.graph.coordinates()?;
    let sources =
        scene.locations.iter().map(|source| scene.graph.position_of(source)).collect::<Option<Vec<_>>>()?;
    let mut focus = Vec::from_iter(reach.nodes().iter().filter_map(|&node| coordinates.get(node)));
    let unplaced = reach.nodes().len() - focus.len();
    focus.extend(sources);
    let isochrones = reach.isochrones(bands);
    focus.extend(
        isochrones
            .iter()
            .filter_map(|all| all.last())
            .flat_map(|widest| &widest.polygons)
            .flatten()
            .flatten(),
    );
    if focus.iter().all(|position| Some(position) == focus.first()) {
        focus.extend(coordinates.iter().map(|(_, position)| position));
    }
    let map = Map { scene, coordinates, projection: Projection::new(coordinates.surface(), &focus, 860.0) };
    let (panel, area) = (&scene.panels[0], map.projection.area);
    let (mut sheet, (background, is_thinned)) = (panel.sheet(area), map.background());
    let shades = shades(reach, reach.nodes(), bands);
    sheet.legend.extend(shades.iter().map(Shade::key));
    sheet.under.append(&background);
    sheet.under.group(format_args!(r#"opacity="0.28""#), |svg| {
        for (isochrone, shade) in isochrones.iter().flat_map(|all| all.iter().zip(&shades).rev()) {
            let place =
                |ring: &Vec<Point>| Vec::from_iter(ring.iter().map(|&point| map.projection.place(point)));
            // A ring round the whole Earth has no inside on the page.
            let is_whole =
                |ring: &Vec<Point>| ring.windows(2).all(|side| !map.projection.is_cut(side[0], side[1]));
            svg.fill(&outline(isochrone.polygons.iter().flatten().map(place).filter(is_whole)), shade.colour);
        }
    });
    let width = (110.0 / (reach.nodes().len() as f64).sqrt()).clamp(0.8, 2.5);
    for shade in shades.iter().rev() {
        sheet.under.stroke(&outline(branches(&map, reach, shade.nodes)), shade.colour, width);
    }
    map.draw_nodes(&mut sheet.over, &mut Crowd::within(area), panel);
    sheet.remarks.extend(map.remarks(is_thinned));
    sheet.remarks.extend(
        (unplaced > 0)
            .then(|| format!("Nodes without a position are left out: {}.", counted(unplaced as u64))),
    );
    sheet.remarks.extend(isochrones.err().map(|error| format!("There are no areas, as {error}.")));
    Some(sheet)
}

/// The tree's edges into these nodes. Of those that join the same two pixels, one is enough.
fn branches<W: Cost>(map: &Map<'_, W>, reach: &Reach<W>, nodes: &[NodeId]) -> Vec<Vec<Point>> {
    let mut seen = HashSet::default();
    let lines = nodes.iter().map(|&node| match reach.parent(node) {
        Some((_, edge)) => map.placed(reach.graph().line_of(edge)),
        None => map.placed(reach.path(node).and_then(|path| reach.graph().line_along(&path))),
    });
    let distinct = lines.filter(|line| line.len() > 1).filter(|line| {
        let [p, q] = [line[0], line[line.len() - 1]].map(|end| end.map(|it| it.round() as i32));
        p != q && seen.insert((p.min(q), p.max(q)))
    });
    distinct.flat_map(|line| map.projection.pieces(&line)).collect()
}
