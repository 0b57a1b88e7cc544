//! A Pareto front, as a chart beside some of its routes.

use sunward::graph::{Changes, GraphPath, Location, Total};
use sunward::{Cost, Error, Graph};

use crate::chart::Chart;
use crate::palette::{self, LATER_PATHS, RULE};
use crate::plane::{Area, Point, moved};
use crate::sheet::{Key, Sheet};
use crate::text::{self, counted, number};
use crate::{Drawing, Panel};

/// More routes than this would hide one another.
const MOST_ROUTES: usize = 5;

impl Drawing {
    /// A chart of the [front](sunward::graph::Route::pareto) that these paths make with a column, cheapest first. Beside it,
    /// [`graph_via`](Self::graph_via) shows up to five of them, spread along it.
    ///
    /// # Errors
    /// As for [`graph`](Self::graph) and [`Graph::total`].
    pub fn pareto<W: Cost>(
        graph: &Graph<W>,
        ends: [Location; 2],
        waypoints: &[Location],
        changes: Option<&Changes<W>>,
        front: &[GraphPath<W>],
        column: &str,
    ) -> Result<Self, Error> {
        let totals = front.iter().map(|path| graph.total(path, column)).collect::<Result<Vec<_>, _>>()?;
        let count = front.len().min(MOST_ROUTES);
        let shown = Vec::from_iter((0..count).map(|rank| rank * (front.len() - 1) / (count - 1).max(1)));
        let routes = Panel::new(shown.iter().map(|&at| front[at].clone()));
        let mut drawing = Self::graph_via(graph, ends, waypoints, changes, &[routes.title("Routes")])?;
        if front.is_empty() {
            return Ok(drawing);
        }
        let height = drawing.sheets.first().map_or(400.0, |sheet| sheet.area.size()[1].clamp(320.0, 560.0));
        let mut sheet =
            Sheet { title: "Trade-offs".into(), area: Area::sized([480.0, height]), ..Sheet::default() };
        let points = Vec::from_iter(
            front.iter().zip(&totals).map(|(path, total)| [path.cost.to_f64(), total.to_f64()]),
        );
        let around = Area::around(points.iter().copied());
        let margins = [0, 1].map(|axis| match around.size()[axis] {
            0.0 => (0.05 * around.most[axis]).max(1.0),
            size => 0.08 * size,
        });
        let values =
            Area { least: moved(around.least, margins, -1.0), most: moved(around.most, margins, 1.0) };
        let (name, is_whole) = (text::name(column), [W::INTEGER, matches!(totals[0], Total::Integer(_))]);
        let chart = Chart::new(&mut sheet.under, sheet.area, values, ["cost", &name], is_whole);
        let places = Vec::from_iter(points.iter().map(|&point| chart.place(point)));
        let stairs: Vec<Point> =
            places.windows(2).flat_map(|it| [it[0], [it[1][0], it[0][1]], it[1]]).collect();
        sheet.under.line(&stairs, RULE, 1.5);
        sheet.under.dots(places.iter().copied(), LATER_PATHS, if places.len() > 100 { 1.5 } else { 3.0 });
        for (rank, &at) in shown.iter().enumerate() {
            sheet.over.badge(places[at], 9.0, palette::of_path(rank), &(rank + 1).to_string());
            let total = match totals[at] {
                Total::Integer(total) => number(total),
                Total::Float(total) => number(total),
            };
            let words = format!("{}. cost {}, {name} {total}", rank + 1, number(front[at].cost));
            sheet.legend.push(Key::patch(palette::of_path(rank), words));
        }
        if count < front.len() {
            sheet.remarks.push(format!(
                "The routes of {count} of the {} points are drawn.",
                counted(front.len() as u64)
            ));
        }
        drawing.sheets.push(sheet);
        Ok(drawing)
    }
}
