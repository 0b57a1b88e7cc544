//! A node as a table gives it: by its name, or by a position that is snapped to it.

use std::borrow::Cow;

use sunward::graph::{Coordinates, Location, Names, NodeId, Snapped, Snapper, Surface};
use sunward::{Cost, Graph, Setting, message};

use crate::columns::PositionColumns;
use crate::error::quoted;
use crate::lines::Lines;
use crate::number::Numbers;
use crate::table::{Row, Table};
use crate::{Error, spellings};

const COORDS: Setting = Setting::new("coords");

/// A node that a file gave by its name or by a position.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Place {
    /// The node.
    pub node: NodeId,
    /// That node, or on roads the point that the position was snapped to. It is what to give a query.
    pub location: Location,
    /// The position and its distance from the node, unless the node was named.
    pub snapped: Option<Snapped>,
    /// What the row calls that position, if it has a name that is no node's.
    pub label: Option<String>,
}

impl Place {
    /// What to call it in an answer: its node's name, or on roads a position's label or its `LAT,LON`.
    pub fn name<'a, W: Cost>(&'a self, graph: &'a Graph<W>) -> Cow<'a, str> {
        match (self.snapped.filter(|_| graph.roads().is_some()), &self.label) {
            (Some(_), Some(label)) => label.into(),
            (Some(Snapped { position: [x, y], .. }), None) => format!("{y},{x}").into(),
            (None, _) => graph.names().get(self.node).unwrap_or_default(),
        }
    }
}

impl From<NodeId> for Place {
    fn from(node: NodeId) -> Self {
        Self { node, location: node.into(), snapped: None, label: None }
    }
}

impl From<Snapped> for Place {
    fn from(snapped: Snapped) -> Self {
        Self { node: snapped.node, location: snapped.location, snapped: Some(snapped), label: None }
    }
}

/// A position as people type it: two numbers, perhaps in brackets. They keep their order.
///
/// ```
/// assert_eq!(sunward_io::parse_position("(54.1, -10.8)"), Some([54.1, -10.8]));
/// assert_eq!(sunward_io::parse_position("Harbour"), None);
/// ```
pub fn parse_position(text: &str) -> Option<[f64; 2]> {
    numbers_in(text)
}

/// The numbers in a text that holds just so many and nothing else.
pub(crate) fn numbers_in<const N: usize>(text: &str) -> Option<[f64; N]> {
    let parts = text.split([',', ';', ' ', '\t', '(', ')', '[', ']']).filter(|part| !part.is_empty());
    let numbers = parts.take(N + 1).map(|part| part.replace('−', "-").parse().ok());
    numbers.collect::<Option<Vec<f64>>>()?.try_into().ok()
}

/// The columns that give one node of each row.
#[derive(Clone, Copy)]
pub(crate) struct PlaceColumns {
    pub name: Option<usize>,
    pub position: Option<PositionColumns>,
}

#[derive(Clone, Copy)]
enum Order {
    XFirst,
    /// On the Earth, the latitude first.
    Typed,
}

type Snap<'a> = Box<dyn Fn([f64; 2], Order) -> Result<Snapped, sunward::Error> + 'a>;

/// Finds the nodes that one file means.
pub(crate) struct Locator<'a> {
    pub names: &'a Names,
    /// `None` if the reader takes names alone.
    snap: Option<Snap<'a>>,
    surface: Option<Surface>,
    is_on_roads: bool,
    numbers: Numbers,
    snapped_count: usize,
    /// With its line.
    farthest: Option<(Snapped, u64)>,
}

impl<'a> Locator<'a> {
    pub fn of_names(names: &'a Names) -> Self {
        Self {
            names,
            snap: None,
            surface: None,
            is_on_roads: false,
            numbers: Numbers::default(),
            snapped_count: 0,
            farthest: None,
        }
    }

    pub fn new<W: Cost>(graph: &'a Graph<W>, snapper: &'a Snapper<W>) -> Self {
        let typed = snapper.clone().latitude_first();
        let snap = move |position, order| match order {
            Order::XFirst => snapper.snap(position),
            Order::Typed => typed.snap(position),
        };
        let surface = graph.coordinates().map(Coordinates::surface);
        Self {
            snap: Some(Box::new(snap)),
            surface,
            is_on_roads: graph.roads().is_some(),
            ..Self::of_names(graph.names())
        }
    }

    pub fn is_node(&self, name: &str) -> bool {
        spellings::find(self.names, name).is_some()
    }

    pub fn takes_positions(&self) -> bool {
        self.snap.is_some()
    }

    pub fn position_columns(&self, header: &Row, marks: &[&str]) -> Option<PositionColumns> {
        PositionColumns::find(header, marks, self.surface).filter(|_| self.takes_positions())
    }

    /// Reads numbers as this table writes them.
    pub fn begin(&mut self, table: &Table<'_>) {
        self.numbers = table.numbers();
        if self.surface == Some(Surface::Earth) {
            self.numbers.expect_degrees();
        }
    }

    /// A name, or failing that a position in one cell.
    pub fn cell(&mut self, text: &str, lines: &Lines<'_>) -> Result<Place, Error> {
        if let Some(node) = spellings::find(self.names, text) {
            return Ok(node.into());
        }
        match parse_position(text).filter(|_| self.takes_positions()) {
            Some(position) if self.surface.is_some() => self.typed(position, lines),
            position => {
                spellings::resolve(self.names, text).map(Place::from).map_err(|error| match position {
                    Some(_) => lines.error(error).and(message!["to give a position, add ", COORDS]),
                    None => lines.error(error),
                })
            }
        }
    }

    /// Two fields without a header, in the order that people type.
    pub fn fields(&mut self, texts: [&str; 2], lines: &Lines<'_>) -> Result<Place, Error> {
        let position = self.numbers.position(texts, lines)?;
        self.typed(position, lines)
    }

    pub fn typed(&mut self, position: [f64; 2], lines: &Lines<'_>) -> Result<Place, Error> {
        let snapped = self.snap(position, Order::Typed, lines)?;
        Ok(self.record(snapped, lines))
    }

    /// The node that the row names, or failing that the one at its position.
    pub fn in_row(&mut self, table: &Table<'_>, columns: PlaceColumns) -> Result<Place, Error> {
        let (row, lines) = (&table.row, &table.lines);
        let name = columns.name.map_or("", |column| row.get(column));
        let is_filled = |position: &PositionColumns| {
            row.iter().enumerate().any(|(column, field)| position.contains(column) && !field.is_empty())
        };
        let Some(position) = columns.position.filter(is_filled) else {
            return match name {
                "" => Err(lines
                    .error(format_args!("{} lacks a node or a position; fill it in", quoted(lines.line())))),
                name => self.cell(name, lines),
            };
        };
        let Some(node) = spellings::find(self.names, name) else {
            // A column such as `from_location` as often holds names.
            if let PositionColumns::Cell(column) = position
                && (self.is_node(row.get(column)) || parse_position(row.get(column)).is_none())
            {
                return self.cell(row.get(column), lines);
            }
            // Decimal commas between commas would shift the columns.
            if row.len() > table.width() {
                let (row, remedy) =
                    (quoted(lines.line()), "put a value that holds the separator in double quotes");
                return Err(lines.error(format_args!("{row} has more fields than the header; {remedy}")));
            }
            let snapped = self.snap_columns(row, position, lines)?;
            let label = (!name.is_empty()).then(|| name.to_owned());
            return Ok(Place { label, ..self.record(snapped, lines) });
        };
        // The name settles it, so the position's numbers must not count against the file.
        let numbers = std::mem::take(&mut self.numbers);
        if self.surface.is_some() && self.snap_columns(row, position, lines).is_ok_and(|it| it.node != node) {
            let text = format!(
                "{} is read as that node, though its position is nearer another; to use the positions, remove the \
                 column of names",
                quoted(name)
            );
            lines.note("name_over_position", lines.number(), text);
        }
        self.numbers = numbers;
        Ok(node.into())
    }

    fn snap_columns(
        &mut self,
        row: &Row,
        columns: PositionColumns,
        lines: &Lines<'_>,
    ) -> Result<Snapped, Error> {
        match columns {
            PositionColumns::Axes(_, Surface::Earth) if self.surface == Some(Surface::Plane) => {
                Err(lines.error(message![
                    "this is a latitude and longitude, but the graph has x and y; give those, or the nodes' latitudes \
                     and longitudes with ",
                    COORDS,
                    ", or set ",
                    Setting::new("degrees"),
                    " if that is what x and y are"
                ]))
            }
            PositionColumns::Axes(axes, _) => {
                let position = self.numbers.position(axes.map(|column| row.get(column)), lines)?;
                self.snap(position, Order::XFirst, lines)
            }
            PositionColumns::Cell(column) => {
                let cause = || format!("{} is not a position; write it as LAT,LON or X,Y", quoted(row.get(column)));
                self.snap(parse_position(row.get(column)).ok_or_else(|| lines.error(cause()))?, Order::Typed, lines)
            }
        }
    }

    fn snap(&self, position: [f64; 2], order: Order, lines: &Lines<'_>) -> Result<Snapped, Error> {
        match (&self.snap, self.surface) {
            (Some(snap), Some(_)) => snap(position, order).map_err(|error| lines.error(error)),
            _ => Err(lines.error(message![
                "this row names no node, and the graph has no coordinates for its position; add ",
                COORDS
            ])),
        }
    }

    fn record(&mut self, snapped: Snapped, lines: &Lines<'_>) -> Place {
        self.snapped_count += 1;
        if self.farthest.is_none_or(|(farthest, _)| snapped.distance > farthest.distance) {
            self.farthest = Some((snapped, lines.number()));
        }
        snapped.into()
    }

    /// Call after the last row. It notes the position that is farthest from its node.
    pub fn finish(&self, lines: &Lines<'_>) -> Result<(), Error> {
        if let Some((farthest, line)) = self.farthest {
            let name = quoted(&*self.names.get(farthest.node).unwrap_or_default());
            let (what, kind) = if self.is_on_roads {
                ("on a road".into(), "road")
            } else {
                (format!("node {name}"), "node")
            };
            let among = match self.snapped_count {
                1 => String::new(),
                count => format!(", the farthest of {count} positions from its {kind}"),
            };
            lines.note("snapped", line, format!("this is {what}, {}{among}", farthest.describe()));
        }
        self.numbers.check_marks(lines.file())
    }
}
