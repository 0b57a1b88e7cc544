//! A tour beside its convergence curve.

use sunward::graph::{Changes, Coordinates, Location, Names, NodeId, Surface};
use sunward::tour::{Method, Tour};
use sunward::{Cost, Error, Graph};

use crate::chart::Chart;
use crate::graph::Scene;
use crate::labels::Crowd;
use crate::palette::{FLOOR, INK, PATHS};
use crate::plane::{Area, Point, Projection, moved};
use crate::sheet::Sheet;
use crate::svg::{Font, Svg};
use crate::text::{self, counted, number};
use crate::{Drawing, Panel, legs};

/// With more stops than this, they show their names only to the pointer.
const MOST_NAMES: usize = 60;
const MOST_DOTS: usize = 20_000;
/// The most corners of the tour's line, which keeps a page to a few megabytes.
const MOST_CORNERS: usize = 300_000;

impl Drawing {
    /// A tour, beside the curve of how its cost fell, if it did. Without a tour, the stops alone.
    ///
    /// The stops stand in a ring unless `coordinates` has a position for each.
    ///
    /// ```
    /// use sunward::graph::{Coordinates, Names, Surface};
    /// use sunward::tour::Stops;
    ///
    /// let corners = [[0.0, 0.0], [4.0, 3.0], [4.0, 0.0], [0.0, 3.0]];
    /// let tour = Stops::at(Surface::Plane, corners)?.tour().solve()?.found()?;
    ///
    /// let (names, places) = (Names::numbered(1, 4)?, Coordinates::new(Surface::Plane, corners)?);
    /// assert!(sunward_viz::Drawing::tour(&names, Some(&places), Some(&tour))?.svg().contains("cost 14"));
    /// # Ok::<(), sunward::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`Error::Invalid`] unless there is one name for each of the tour's stops.
    pub fn tour<W: Cost>(
        names: &Names,
        coordinates: Option<&Coordinates>,
        tour: Option<&Tour<W>>,
    ) -> Result<Self, Error> {
        let order = order_of(tour, names.len())?;
        let stops = Vec::from_iter(order.into_iter().map(|stop| NodeId::new(stop as u32)));
        Ok(beside_curve(stops_sheet(&stops, names, coordinates, tour), Svg::default(), stops.len(), tour))
    }

    /// A tour of these nodes of a graph, along the graph's edges. It is shown as for [`graph`](Self::graph).
    ///
    /// # Errors
    /// [`Error::UnknownNode`] or [`Error::Invalid`] unless the tour is of these stops on this graph.
    pub fn graph_tour<W: Cost>(
        graph: &Graph<W>,
        stops: &[NodeId],
        changes: Option<&Changes<W>>,
        tour: Option<&Tour<W>>,
    ) -> Result<Self, Error> {
        Self::graph_tour_of(graph, &Vec::from_iter(stops.iter().copied().map(Location::from)), changes, tour)
    }

    /// [`graph_tour`](Self::graph_tour), where a stop may lie part-way along an edge.
    ///
    /// # Errors
    /// As for `graph_tour`.
    pub fn graph_tour_of<W: Cost>(
        graph: &Graph<W>,
        stops: &[Location],
        changes: Option<&Changes<W>>,
        tour: Option<&Tour<W>>,
    ) -> Result<Self, Error> {
        Self::named_graph_tour(graph, stops, &Names::new(), changes, tour)
    }

    /// [`graph_tour_of`](Self::graph_tour_of), where the stops have names of their own.
    ///
    /// # Errors
    /// As for `graph_tour`.
    pub fn named_graph_tour<W: Cost>(
        graph: &Graph<W>,
        stops: &[Location],
        names: &Names,
        changes: Option<&Changes<W>>,
        tour: Option<&Tour<W>>,
    ) -> Result<Self, Error> {
        let order = order_of(tour, stops.len())?;
        let stops = Vec::from_iter(order.iter().map(|&stop| stops[stop]));
        let mark = |(index, &stop): (usize, &Location)| {
            (stop, tour.map_or(String::new(), |_| (index + 1).to_string()))
        };
        let panels = [Panel::new(tour.and_then(|tour| tour.path.clone()))];
        let (legs, delay) = tour.map_or((&[][..], 0), |tour| (&tour.legs, curve_steps(tour) as u32));
        let mut scene = Scene {
            legs,
            delay,
            ..Scene::new(graph, changes, stops.iter().enumerate().map(mark).rev(), &panels)
        };
        scene.check()?;
        let name = |(mark, &stop): (usize, &usize)| {
            names.get(NodeId::new(stop as u32)).map_or_else(|| scene.name_of_mark(mark), Into::into)
        };
        scene.mark_names = order.iter().rev().enumerate().map(name).collect();
        let mut shared = Svg::default();
        let sheet = scene.sheets(&mut shared).pop().map(|mut sheet| {
            legs::log(&mut sheet, legs.len(), delay, |stop| {
                scene.name_of_mark(stops.len() - 1 - stop % stops.len())
            });
            sheet
        });
        let nodes = Vec::from_iter(stops.iter().map(|stop| stop.node()));
        let sheet = sheet.unwrap_or_else(|| stops_sheet(&nodes, graph.names(), graph.coordinates(), tour));
        Ok(beside_curve(sheet, shared, stops.len(), tour))
    }
}

fn order_of<W>(tour: Option<&Tour<W>>, count: usize) -> Result<Vec<usize>, Error> {
    let order = tour.map_or_else(|| (0..count).collect(), |tour| tour.order.clone());
    match count > 0 && order.len() == count && order.iter().all(|&stop| stop < count) {
        true => Ok(order),
        false => Err(Error::Invalid(format!("the tour to draw is not one of {count} stops"))),
    }
}

fn beside_curve<W: Cost>(mut sheet: Sheet, shared: Svg, stops: usize, tour: Option<&Tour<W>>) -> Drawing {
    let stops = format!("{} stop{}", counted(stops as u64), if stops == 1 { "" } else { "s" });
    let title = tour.map_or(format!("No tour of {stops}"), |tour| {
        format!("A tour of {stops}, cost {}", number(tour.cost))
    });
    if tour.is_some_and(|tour| tour.method != Method::Exact && curve_steps(tour) == 0) {
        sheet.remarks.push("No later tour was better than the first.".into());
    }
    Drawing::new(title, [sheet].into_iter().chain(tour.and_then(curve)).collect(), shared)
}

/// The steps that a replay spends on the curve. A cost that never fell has none.
fn curve_steps<W>(tour: &Tour<W>) -> usize {
    let fell =
        tour.history.first().zip(tour.history.last()).is_some_and(|(first, last)| last.cost < first.cost);
    if tour.method != Method::Exact && fell { tour.history.len().min(legs::MOST_STEPS) } else { 0 }
}

fn curve<W: Cost>(tour: &Tour<W>) -> Option<Sheet> {
    let (history, steps) = (&tour.history, Some(curve_steps(tour)).filter(|&steps| steps > 0)?);
    let mut sheet = Sheet { area: Area::sized([460.0, 380.0]), ..Sheet::default() };
    let mut values = Area::around(history.iter().map(|best| [best.step as f64, best.cost]));
    let margins = values.size().map(|span| 0.06 * span);
    (values.least, values.most) = ([0.0, values.least[1] - margins[1]], moved(values.most, margins, 1.0));
    values.most[0] = values.most[0].max(1.0);
    let chart = Chart::new(
        &mut sheet.under,
        sheet.area,
        values,
        ["steps, up to the last improvement", "best cost"],
        [true, false],
    );
    let place = |index: usize| chart.place([history[index].step as f64, history[index].cost]);
    for step in 0..steps {
        let (first, end) = (step * history.len() / steps, (step + 1) * history.len() / steps);
        let stair = |index: usize| {
            let (before, now) = (place(index.saturating_sub(1)), place(index));
            [before, [now[0], before[1]], now]
        };
        let (mut stairs, best) = (Vec::from_iter((first..end).flat_map(stair)), history[end - 1]);
        stairs.extend((end == history.len()).then(|| [chart.frame.most[0], place(end - 1)[1]]));
        sheet.over.shown_from(step as u32 + 1, |svg| svg.line(&stairs, PATHS[1], 2.2));
        sheet.log.push((
            step as u32 + 1,
            format!("After {} steps, cost {}", counted(best.step), number(best.cost)),
        ));
    }
    Some(sheet)
}

fn stops_sheet<W: Cost>(
    stops: &[NodeId],
    names: &Names,
    coordinates: Option<&Coordinates>,
    tour: Option<&Tour<W>>,
) -> Sheet {
    let mut sheet = Sheet { is_map: true, ..Sheet::default() };
    let side = (110.0 * (stops.len() as f64).sqrt()).clamp(440.0, 1_000.0).round();
    let surveyed = coordinates.and_then(|all| {
        Some((all.surface(), stops.iter().map(|&stop| all.get(stop)).collect::<Option<_>>()?))
    });
    let (surface, positions): (_, Vec<Point>) = surveyed.unwrap_or_else(|| {
        sheet.remarks.push("The stops have no positions, so they stand in a ring.".into());
        let angles = (0..stops.len()).map(|index| std::f64::consts::TAU * index as f64 / stops.len() as f64);
        (Surface::Plane, angles.map(|angle| [angle.sin(), angle.cos()]).collect())
    });
    let projection = Projection::new(surface, &positions, side);
    let centres = Vec::from_iter(positions.iter().map(|&position| projection.place(position)));
    let name = |index: usize| text::name(&names.get(stops[index % stops.len()]).unwrap_or_default());
    let radius = (40.0 / (stops.len() as f64).sqrt()).clamp(0.8, 4.0);
    let mut line = centres.clone();
    line.extend(centres.first().filter(|_| tour.is_some_and(|tour| tour.is_closed)));
    if let Some(tour) = tour {
        draw_legs(&mut sheet, (&line, &projection), (1.1 * radius).min(2.4), curve_steps(tour) as u32, name);
    }
    if stops.len() <= MOST_DOTS {
        sheet.over.dots(centres.iter().copied(), INK, radius);
        let label = |index: usize| {
            if tour.is_some() { format!("{}\nstop {}", name(index), index + 1) } else { name(index) }
        };
        sheet.spots.extend(centres.iter().enumerate().map(|(index, &centre)| (centre, label(index))));
    }
    let ends = [(centres.len() - 1, "G"), (0, "S")].into_iter();
    let ends =
        Vec::from_iter(ends.filter(|(_, mark)| tour.is_some_and(|tour| !tour.is_closed || *mark == "S")));
    ends.iter().for_each(|&(index, mark)| sheet.over.badge(centres[index], 9.0, INK, mark));
    sheet.area = Area::around(centres.iter().copied());
    if stops.len() <= MOST_NAMES {
        let mut crowd = Crowd::default();
        let radius_of = |index: usize| if ends.iter().any(|(end, _)| *end == index) { 9.0 } else { radius };
        crowd.add_line(if tour.is_some() { &line } else { &[] });
        centres.iter().enumerate().for_each(|(index, &centre)| crowd.add_disc(centre, radius_of(index)));
        let font = Font::new(if stops.len() > 20 { 10.0 } else { 13.0 });
        for (index, &centre) in centres.iter().enumerate() {
            crowd.label_disc(&mut sheet.over, (centre, radius_of(index)), font, &name(index));
        }
        sheet.area = crowd.extent();
    }
    sheet.area = sheet.area.grown(18.0);
    let mut floor = Svg::default();
    floor.rectangle(sheet.area, 6.0, FLOOR);
    floor.append(&sheet.under);
    Sheet { under: floor, ..sheet }
}

/// A replay draws the legs in order, after `delay` steps.
fn draw_legs(
    sheet: &mut Sheet,
    (line, projection): (&[Point], &Projection),
    width: f64,
    delay: u32,
    name: impl Fn(usize) -> String,
) {
    let (legs, stride) = (line.len() - 1, line.len().div_ceil(MOST_CORNERS));
    legs::draw(&mut sheet.under, legs, (delay, width), |[first, last]| {
        projection
            .pieces(&Vec::from_iter(line[first..last].iter().step_by(stride).chain([&line[last]]).copied()))
    });
    legs::log(sheet, legs, delay, name);
    if stride > 1 {
        sheet.remarks.push(format!(
            "Thinned to a cap of {} stops: 1 in {stride} is shown.",
            counted(MOST_CORNERS as u64)
        ));
    }
}
