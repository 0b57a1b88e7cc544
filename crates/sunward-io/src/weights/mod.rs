//! New weights for some or all of a graph's edges.

mod layout;

use std::collections::BTreeMap;

use layout::Layout;
use sunward::graph::{Direction, NodeId};
use sunward::{Cost, Graph};

use crate::error::quoted;
use crate::lines::Lines;
use crate::number::Weight;
use crate::packing::Packing;
use crate::table::Table;
use crate::{AnyGraph, Error, Source, spellings};

/// Stands for the line of a weight that the graph keeps.
const NO_LINE: u64 = 0;

/// Reads new weights, and returns the graph [with them](Graph::with_weights). Edges without a row keep theirs.
///
/// | table | a row is |
/// |---|---|
/// | `source`, `target`, `weight`, with or without a header | the edge between two nodes, in either order if the graph is undirected. Parallel edges take one row for all, or one each, in order. |
/// | `edge`, `weight`, with a header | the edge of that number, from 0 |
/// | one weight a line | the next edge; every edge needs one |
///
/// The result has integer weights if all are whole.
///
/// ```
/// use sunward::Graph;
/// use sunward_io::{AnyGraph, Source, read_weights};
///
/// let roads = AnyGraph::from(Graph::undirected([("a", "b", 4u64), ("b", "c", 5)])?);
/// let jam = Source::new("jam.csv", "source,target,weight\nc,b,7.5\n".as_bytes());
/// let AnyGraph::Float(roads) = read_weights(jam, &roads)? else { panic!("7.5 is no integer") };
///
/// assert_eq!(roads.route("a", "c").shortest()?.found()?.cost, 11.5);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// With the line, for a bad weight, an unknown node or edge, an edge that is given twice, or a list of the wrong
/// length.
pub fn read_weights(source: Source<'_>, graph: &AnyGraph) -> Result<AnyGraph, Error> {
    match graph {
        AnyGraph::Integer(graph) => reweigh(source, graph, Weight::Integer),
        AnyGraph::Float(graph) => reweigh(source, graph, Weight::Float),
    }
}

fn reweigh<W: Cost>(source: Source<'_>, graph: &Graph<W>, kept: fn(W) -> Weight) -> Result<AnyGraph, Error> {
    let mut table = layout::open(Lines::open(source)?, graph.names())?;
    let weights = graph.edges().iter().map(|edge| (kept(edge.weight), NO_LINE)).collect();
    let mut update = Update { graph, weights, by_ends: Vec::new(), parallel: BTreeMap::new() };
    update.read(&mut table)?;

    let (file, mut packing, mut packed) = (table.lines.file(), Packing::default(), Vec::new());
    for (weight, line) in update.weights {
        let bits = packing.pack(weight, line, packed.iter_mut());
        packed.push(bits);
    }
    let holds_floats = packing.holds_floats(file).map_err(|error| {
        let cause =
            "a whole weight is too large to stay exact beside fractional ones; make all weights whole";
        Error::new(file, error.line().filter(|&line| line != NO_LINE), cause)
    })?;
    let graph = match holds_floats {
        true => {
            graph.with_weights(&Vec::from_iter(packed.into_iter().map(f64::from_bits))).map(AnyGraph::Float)
        }
        false => graph.with_weights(&packed).map(AnyGraph::Integer),
    };
    graph.map_err(|error| Error::new(file, None, error))
}

struct Update<'a, W: Cost> {
    graph: &'a Graph<W>,
    /// By edge, each with the line that gave it.
    weights: Vec<(Weight, u64)>,
    /// The edges' numbers, sorted by their ends. Made when first needed.
    by_ends: Vec<([NodeId; 2], usize)>,
    /// For parallel edges, by where they start in `by_ends`: how many rows they have had, and how many they are.
    parallel: BTreeMap<usize, (usize, usize)>,
}

impl<W: Cost> Update<'_, W> {
    fn read(&mut self, table: &mut Table<'_>) -> Result<(), Error> {
        let (mut has_row, mut numbers, mut rows) = (table.advance()?, table.numbers(), 0);
        let (layout, edges) = (Layout::of(table)?, self.weights.len());
        let mut last_line = None;
        while has_row {
            let (row, lines) = (&table.row, &table.lines);
            if row.len() > layout.width {
                return Err(lines.error(format_args!(
                    "{} has {} fields, not {}; put a value that holds the separator in double quotes",
                    quoted(lines.line()),
                    row.len(),
                    layout.width
                )));
            }
            let node = |column| {
                spellings::resolve(self.graph.names(), row.get(column)).map_err(|it| lines.error(it))
            };
            let ends = layout.ends.map(|(from, to)| Ok::<_, Error>([node(from)?, node(to)?])).transpose()?;
            let edge = match (layout.edge, ends) {
                (Some(column), _) => self.numbered(row.get(column), ends),
                (None, Some(ends)) => self.next_between(ends),
                (None, None) if rows < edges => Ok(rows),
                (None, None) => {
                    Err(format!("there are more weights than the {edges} edges; give one for each"))
                }
            };
            let edge = edge.map_err(|cause| lines.error(cause))?;
            let weight = (numbers.weight(row.get(layout.weight), lines)?, lines.number());
            let (_, earlier) = std::mem::replace(&mut self.weights[edge], weight);
            if earlier != NO_LINE {
                let edge = self.describe(self.ends_of(edge));
                return Err(lines
                    .error(format_args!("the edge {edge} has a weight on line {earlier} too; remove one")));
            }
            (rows, last_line) = (rows + 1, Some(lines.number()));
            has_row = table.advance()?;
        }
        if layout.ends.is_none() && layout.edge.is_none() && rows < edges {
            let cause = format!(
                "the list ends after {rows} weights, but there are {edges} edges; give one for each, or for some \
                 use the columns source, target and weight"
            );
            return Err(Error::new(table.lines.file(), last_line, cause));
        }
        self.complete_parallel(&table.lines)?;
        numbers.check_marks(table.lines.file())
    }

    fn ends_of(&self, edge: usize) -> [NodeId; 2] {
        let edge = &self.graph.edges()[edge];
        [edge.from, edge.to]
    }

    /// The same for all the ways to name one edge.
    fn key(&self, [from, to]: [NodeId; 2]) -> [NodeId; 2] {
        match self.graph.direction() {
            Direction::Directed => [from, to],
            Direction::Undirected => [from.min(to), from.max(to)],
        }
    }

    fn describe(&self, ends: [NodeId; 2]) -> String {
        let [from, to] = ends.map(|end| quoted(&*self.graph.names().get(end).unwrap_or_default()));
        match self.graph.direction() {
            Direction::Directed => format!("from {from} to {to}"),
            Direction::Undirected => format!("between {from} and {to}"),
        }
    }

    /// The edge of this number, which must have the row's ends if it gives them.
    fn numbered(&self, text: &str, ends: Option<[NodeId; 2]>) -> Result<usize, String> {
        let count = self.weights.len();
        let edge = text.strip_suffix(".0").unwrap_or(text).parse().ok().filter(|&edge: &usize| edge < count);
        let edge = edge.ok_or_else(|| {
            format!("there is no edge {}; the graph has {count}, numbered from 0", quoted(text))
        })?;
        match ends {
            Some(ends) if self.key(ends) != self.key(self.ends_of(edge)) => Err(format!(
                "edge {edge} is {}, not {}; number the edges from 0 in the graph's order, or remove that column",
                self.describe(self.ends_of(edge)),
                self.describe(ends)
            )),
            _ => Ok(edge),
        }
    }

    /// The first edge with these ends that has had no row, or the last if all have.
    fn next_between(&mut self, ends: [NodeId; 2]) -> Result<usize, String> {
        if self.by_ends.is_empty() {
            self.by_ends = (0..self.weights.len()).map(|edge| (self.key(self.ends_of(edge)), edge)).collect();
            self.by_ends.sort_unstable();
        }
        let span = |key| {
            self.by_ends.partition_point(|entry| entry.0 < key)
                ..self.by_ends.partition_point(|entry| entry.0 <= key)
        };
        let edges = span(self.key(ends));
        let nth = match edges.len() {
            0 if span([ends[1], ends[0]]).is_empty() => {
                return Err(format!("there is no edge {}; remove the row", self.describe(ends)));
            }
            0 => {
                return Err(format!(
                    "there is no edge {}, only one the other way; swap the two",
                    self.describe(ends)
                ));
            }
            1 => 0,
            count => {
                let (rows, _) = self.parallel.entry(edges.start).or_insert((0, count));
                *rows += 1;
                (*rows).min(count) - 1
            }
        };
        Ok(self.by_ends[edges.start + nth].1)
    }

    /// Gives the weight of a lone row to all the edges that it names.
    fn complete_parallel(&mut self, lines: &Lines<'_>) -> Result<(), Error> {
        for (&start, &(rows, count)) in self.parallel.iter().filter(|(_, (rows, count))| rows < count) {
            let (ends, last) = self.by_ends[start + rows - 1];
            let (weight @ (_, line), edges) =
                (self.weights[last], format!("{count} edges {}", self.describe(ends)));
            if rows > 1 {
                let cause =
                    format!("there are {rows} rows for the {edges}; give one row for all, or one for each");
                return Err(lines.error_at(line, cause));
            }
            lines.note(
                "parallel_weights",
                line,
                format!("all {edges} get this weight; to tell them apart, give a row for each"),
            );
            self.by_ends[start..start + count].iter().for_each(|&(_, edge)| self.weights[edge] = weight);
        }
        Ok(())
    }
}
