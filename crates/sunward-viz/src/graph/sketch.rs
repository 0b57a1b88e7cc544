//! A small graph with each node's distance to the target, which is the heuristic of a listing.

use sunward::graph::{EdgeId, NodeId};
use sunward::{Cost, Error, Graph};

use super::Scene;
use super::diagram::Diagram;
use super::part::Part;
use crate::plane::{Area, Point};
use crate::svg::Svg;
use crate::text::number;
use crate::{Drawing, Panel};

impl Drawing {
    /// For the playground. A `layout` is the size of the sheet, and where each node lies on it.
    #[doc(hidden)]
    pub fn sketch<W: Cost>(
        graph: &Graph<W>,
        [from, to]: [NodeId; 2],
        panel: Panel<NodeId, W, EdgeId>,
        layout: Option<(Point, Vec<Point>)>,
    ) -> Result<Self, Error> {
        let panels = [panel];
        let scene = Scene::new(graph, None, [(to.into(), "G".into()), (from.into(), "S".into())], &panels);
        if !scene.is_small() {
            return Self::graph(graph, [from, to], None, &panels);
        }
        scene.check()?;
        let (size, centres) = layout.filter(|(_, centres)| centres.len() == graph.node_count()).unzip();
        let mut diagram = Diagram::placed(&scene, Part::whole(&scene), [Some(from), Some(to)], centres);
        let remaining = graph.reach([to]).backward(true).solve()?.found()?;
        let figure = |node| (node, format!("h {}", remaining.cost(node).map_or("∞".into(), number)));
        diagram.figures.extend((0..graph.node_count() as u32).map(NodeId::new).map(figure));
        let mut sheet = diagram.sheet(&panels[0]);
        sheet.area = size.map_or(sheet.area, Area::sized);
        scene.list_paths(&mut sheet, &panels[0]);
        Ok(Self::new(String::new(), vec![sheet], Svg::default()))
    }
}
