//! A graph as a file gives it.

use sunward::graph::raw::Shapes;
use sunward::graph::{Column, Coordinates, Direction, Names, NodeId, Roads, Surface};
use sunward::{Graph, Note, Setting, message};

use crate::Error;
use crate::table::position_of;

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

    /// Which ways edges can be crossed.
    pub fn direction(&self) -> Direction {
        match self {
            Self::Integer(graph) => graph.direction(),
            Self::Float(graph) => graph.direction(),
        }
    }

    /// The nodes' positions, if the graph has them.
    pub fn coordinates(&self) -> Option<&Coordinates> {
        match self {
            Self::Integer(graph) => graph.coordinates(),
            Self::Float(graph) => graph.coordinates(),
        }
    }

    /// See [`Graph::roads`].
    pub fn roads(&self) -> Option<&Roads> {
        match self {
            Self::Integer(graph) => graph.roads(),
            Self::Float(graph) => graph.roads(),
        }
    }

    pub(crate) fn shapes(&self) -> Option<&Shapes> {
        match self {
            Self::Integer(graph) => graph.shapes(),
            Self::Float(graph) => graph.shapes(),
        }
    }

    pub(crate) fn with_shapes(&self, shapes: Shapes) -> Result<Self, sunward::Error> {
        match self {
            Self::Integer(graph) => graph.with_lines(shapes, None).map(Self::Integer),
            Self::Float(graph) => graph.with_lines(shapes, None).map(Self::Float),
        }
    }

    /// See [`Graph::with_coordinates`].
    ///
    /// # Errors
    /// Unless there is one entry for each node.
    pub fn with_coordinates(&self, coordinates: Coordinates) -> Result<Self, sunward::Error> {
        match self {
            Self::Integer(graph) => graph.with_coordinates(coordinates).map(Self::Integer),
            Self::Float(graph) => graph.with_coordinates(coordinates).map(Self::Float),
        }
    }
}

impl From<Graph<u64>> for AnyGraph {
    fn from(graph: Graph<u64>) -> Self {
        Self::Integer(graph)
    }
}

impl From<Graph<f64>> for AnyGraph {
    fn from(graph: Graph<f64>) -> Self {
        Self::Float(graph)
    }
}

impl AnyGraph {
    pub(crate) fn weights(&self) -> Column {
        match self {
            Self::Integer(graph) => Vec::from_iter(graph.edges().iter().map(|edge| edge.weight)).into(),
            Self::Float(graph) => Vec::from_iter(graph.edges().iter().map(|edge| edge.weight)).into(),
        }
    }

    pub(crate) fn with_column(&self, name: &str, column: Column) -> Result<Self, sunward::Error> {
        match self {
            Self::Integer(graph) => graph.with_column(name, column).map(Self::Integer),
            Self::Float(graph) => graph.with_column(name, column).map(Self::Float),
        }
    }

    /// See [`Graph::columns`].
    pub fn columns(&self) -> Vec<(&str, &Column)> {
        match self {
            Self::Integer(graph) => graph.columns().collect(),
            Self::Float(graph) => graph.columns().collect(),
        }
    }

    /// The kept column of this name, however it is spelt, and its own spelling.
    pub(crate) fn find_column(&self, name: &str) -> Option<(&str, &Column)> {
        let columns = self.columns();
        position_of(&Vec::from_iter(columns.iter().map(|(own, _)| own)), name).map(|at| columns[at])
    }

    /// The graph with a column as its weights.
    pub(crate) fn weighted_by(&self, column: &Column) -> Result<Self, sunward::Error> {
        fn weighted<W: sunward::Cost>(graph: &Graph<W>, column: &Column) -> Result<AnyGraph, sunward::Error> {
            match column {
                Column::Integer(weights) => graph.with_weights(weights).map(AnyGraph::Integer),
                Column::Float(weights) => graph.with_weights(weights).map(AnyGraph::Float),
            }
        }
        match self {
            Self::Integer(graph) => weighted(graph, column),
            Self::Float(graph) => weighted(graph, column),
        }
    }
}

/// A graph file's format.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum GraphFormat {
    /// DIMACS `.gr`.
    Dimacs,
    /// A row for each edge.
    EdgeList,
    /// GraphML.
    GraphMl,
    /// Matrix Market.
    MatrixMarket,
    /// What [`GraphFile::save`] writes.
    Prepared,
    /// A row and a column for each node.
    AdjacencyMatrix,
    /// OpenStreetMap's PBF or XML, which needs the feature `osm`.
    OpenStreetMap,
    /// A transport network, whose zones are never passed through.
    Tntp,
    /// The Graph Modelling Language.
    Gml,
    /// Graphviz's language.
    Dot,
    /// NetworkX's node-link JSON.
    NodeLink,
}

/// How many things of one kind a file has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Count {
    /// The kind for programs, in snake case.
    pub code: &'static str,
    /// The kind for people, in the plural.
    pub text: &'static str,
    /// How many.
    pub count: u64,
    /// Whether they were left out of the graph.
    pub is_skipped: bool,
}

/// A graph, and how its file was understood.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct GraphFile {
    /// The graph. Its edges are in the file's order.
    pub graph: AnyGraph,
    /// The format that was recognised.
    pub format: GraphFormat,
    /// The columns that the sources and targets came from, in an edge list.
    pub ends: Option<[String; 2]>,
    /// The column or attribute that the weights came from, in formats that have a choice.
    pub weight: Option<String>,
    /// What could be the weight, if [`unweighted_if_unclear`](crate::GraphOptions::unweighted_if_unclear) took effect.
    pub weight_choices: Vec<String>,
    /// What was assumed in reading it.
    pub notes: Vec<Note>,
    /// What else it held, and what of that was skipped, in formats that hold more than edges.
    pub counts: Vec<Count>,
}

impl GraphFile {
    /// A graph that came from no file, ready to [`save`](Self::save).
    pub fn new(graph: impl Into<AnyGraph>) -> Self {
        Self {
            graph: graph.into(),
            format: GraphFormat::Prepared,
            ends: None,
            weight: None,
            weight_choices: Vec::new(),
            notes: Vec::new(),
            counts: Vec::new(),
        }
    }
}

/// Takes a graph's x and y as longitude and latitude.
pub(crate) fn in_degrees(graph: AnyGraph, file: &str) -> Result<AnyGraph, Error> {
    let Some(plane) = graph.coordinates().filter(|it| it.surface() == Surface::Plane) else {
        return Ok(graph);
    };
    let positions = (0..graph.names().len() as u32).map(|node| plane.get(NodeId::new(node)));
    let placed = Coordinates::new(Surface::Earth, positions).and_then(|earth| graph.with_coordinates(earth));
    placed
        .and_then(|placed| {
            graph.shapes().cloned().into_iter().try_fold(placed, |it, shapes| it.with_shapes(shapes))
        })
        .map_err(|error| {
            let cause = format!("x and y are not degrees: {error}; leave out ");
            Error::new(
                file,
                None,
                message![cause, Setting::new("degrees"), ", or correct the crs that says they are"],
            )
        })
}
