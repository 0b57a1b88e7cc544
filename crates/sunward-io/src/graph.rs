//! Reading a graph, whatever its format.

use sunward::Graph;
use sunward::graph::{Direction, Names};

use crate::lines::Lines;
use crate::{Error, Source, dimacs, edge_table};

/// A graph with the weight type that its file calls for.
#[derive(Clone, Debug)]
pub enum AnyGraph {
    /// Every weight is a whole number, and costs are exact.
    Integer(Graph<u64>),
    /// Some weight has a fraction, or is written like `1e20`.
    Float(Graph<f64>),
}

impl AnyGraph {
    /// The nodes' names.
    pub fn names(&self) -> &Names {
        match self {
            Self::Integer(graph) => graph.names(),
            Self::Float(graph) => graph.names(),
        }
    }
}

/// A graph file's format.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// DIMACS `.gr`.
    Dimacs,
    /// A row for each edge.
    EdgeList,
}

/// A graph, and how its file was understood.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct GraphFile {
    /// The graph. Its edges are in the file's order.
    pub graph: AnyGraph,
    /// The format that was recognised.
    pub format: Format,
    /// The column that the weights came from, in formats that have a choice.
    pub weight: Option<String>,
}

/// What a file cannot say for itself.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct GraphOptions {
    undirected: bool,
    pub(crate) weight: Option<String>,
    pub(crate) unweighted: bool,
}

impl GraphOptions {
    /// Edges are directed, and the weights are in the one column that can hold them.
    pub fn new() -> Self {
        Self::default()
    }

    /// Whether every edge can be crossed both ways.
    pub fn undirected(mut self, undirected: bool) -> Self {
        self.undirected = undirected;
        self
    }

    /// Takes the weights from the column with this name, or this number from 1.
    pub fn weight(mut self, column: impl Into<String>) -> Self {
        self.weight = Some(column.into());
        self
    }

    /// Whether every edge costs 1, whatever the file says.
    pub fn unweighted(mut self, unweighted: bool) -> Self {
        self.unweighted = unweighted;
        self
    }

    pub(crate) fn direction(&self) -> Direction {
        if self.undirected { Direction::Undirected } else { Direction::Directed }
    }
}

/// Reads a graph, recognising the format by its content. Time and memory are linear in the file.
///
/// # Errors
/// With the line, the cause and a remedy, if the file is malformed, ambiguous or past a limit.
pub fn read_graph(source: Source<'_>, options: &GraphOptions) -> Result<GraphFile, Error> {
    let size = source.size;
    let lines = Lines::open(source)?;
    if !dimacs::recognises(&lines) {
        return edge_table::read(lines, options);
    }
    if options.weight.is_some() || options.unweighted {
        return Err(lines
            .file_error("a DIMACS file has one weight and no columns; leave out --weight and --unweighted"));
    }
    Ok(GraphFile {
        graph: dimacs::read(lines, size, options.direction())?,
        format: Format::Dimacs,
        weight: None,
    })
}
