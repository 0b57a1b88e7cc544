//! Reading a graph, whatever its format.

use sunward::graph::{Coordinates, Direction, Names, NodeId, Surface};
use sunward::{Graph, Note};

use crate::error::{listed, quoted};
use crate::lines::Lines;
use crate::table::plain;
use crate::{Error, Source, dimacs, edge_table, graphml, matrix_market, prepared};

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
    /// What could be the weight, if [`GraphOptions::unweighted_if_unclear`] took effect.
    pub weight_choices: Vec<String>,
    /// What was assumed in reading it.
    pub notes: Vec<Note>,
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
        }
    }
}

/// What a file cannot say for itself.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct GraphOptions {
    undirected: bool,
    pub(crate) weight: Option<String>,
    pub(crate) unweighted: bool,
    pub(crate) source: Option<String>,
    pub(crate) target: Option<String>,
    pub(crate) degrees: bool,
    pub(crate) names: Option<String>,
    unweighted_if_unclear: bool,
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

    /// Takes an edge list's sources from the column with this name, or this number from 1.
    pub fn source(mut self, column: impl Into<String>) -> Self {
        self.source = Some(column.into());
        self
    }

    /// Likewise its targets.
    pub fn target(mut self, column: impl Into<String>) -> Self {
        self.target = Some(column.into());
        self
    }

    /// Whether the `x` and `y` of GraphML or a prepared file are longitude and latitude, even if the file does not say so.
    pub fn degrees(mut self, degrees: bool) -> Self {
        self.degrees = degrees;
        self
    }

    /// Takes the weights from the column or attribute with this name, or the column with this number from 1.
    pub fn weight(mut self, column: impl Into<String>) -> Self {
        self.weight = Some(column.into());
        self
    }

    /// Names GraphML's nodes by this attribute, such as igraph's `name` or yEd's `label`, and not by their ids.
    pub fn names(mut self, attribute: impl Into<String>) -> Self {
        self.names = Some(attribute.into());
        self
    }

    /// Whether every edge costs 1, whatever the file says.
    pub fn unweighted(mut self, unweighted: bool) -> Self {
        self.unweighted = unweighted;
        self
    }

    /// Whether every edge costs 1 when several columns could be the weight. Otherwise that is an error.
    pub fn unweighted_if_unclear(mut self, allowed: bool) -> Self {
        self.unweighted_if_unclear = allowed;
        self
    }

    /// Passes on the names of several `things` that could be the weight, or asks for a choice.
    pub(crate) fn unclear_weight(&self, things: &str, names: Vec<String>) -> Result<Vec<String>, String> {
        if self.unweighted_if_unclear {
            return Ok(names);
        }
        Err(match &names[..] {
            [name] => format!(
                "{} is declared as text, but holds numbers; make it the weight with --weight, or use --unweighted",
                quoted(name)
            ),
            _ => format!(
                "any of the {things} {} could be the weight; choose one with --weight",
                listed(&names)
            ),
        })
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
    let notes = source.notes();
    read_any(source, options).map(|file| GraphFile { notes: notes.to_vec(), ..file })
}

fn read_any(mut source: Source<'_>, options: &GraphOptions) -> Result<GraphFile, Error> {
    graphml::check_options(&mut source, options)?;
    if prepared::recognises(&mut source)? {
        return read_prepared(source, options);
    }
    let size = source.size;
    let lines = Lines::open(source)?;
    let (format, called) = match () {
        () if graphml::recognises(&lines) => (GraphFormat::GraphMl, "GraphML"),
        () if matrix_market::recognises(&lines) => (GraphFormat::MatrixMarket, "Matrix Market"),
        () if dimacs::recognises(&lines) => (GraphFormat::Dimacs, "DIMACS"),
        () => return edge_table::read(lines, options),
    };
    let needless = match format {
        _ if options.source.is_some() || options.target.is_some() => {
            "no columns; leave out --source and --target"
        }
        GraphFormat::GraphMl => return graphml::read(lines, options),
        GraphFormat::Dimacs if options.weight.is_some() || options.unweighted => {
            "one weight and no columns; leave out --weight and --unweighted"
        }
        _ if options.weight.is_some() => "one weight and no columns; leave out --weight",
        GraphFormat::Dimacs => {
            return Ok(GraphFile {
                format,
                ..GraphFile::new(dimacs::read(lines, size, options.direction())?)
            });
        }
        _ => return Ok(GraphFile { format, ..GraphFile::new(matrix_market::read(lines, options)?) }),
    };
    Err(lines.file_error(format_args!("a {called} file has {needless}")))
}

/// Options that agree with how the file was prepared are allowed, so that it can stand in for the original.
fn read_prepared(source: Source<'_>, options: &GraphOptions) -> Result<GraphFile, Error> {
    let name = source.name.clone();
    if options.source.is_some() || options.target.is_some() {
        let cause = "a prepared file has no columns; leave out --source and --target, or prepare the original \
                     again with them";
        return Err(Error::new(&name, None, cause));
    }
    let mut file = prepared::graph::read(source)?;
    if options.degrees {
        file.graph = in_degrees(file.graph, &name)?;
    }
    let is_weighted = match &file.graph {
        AnyGraph::Integer(graph) => options.unweighted && graph.edges().iter().any(|edge| edge.weight != 1),
        AnyGraph::Float(_) => true,
    };
    let conflict = match (&options.weight, &file.weight) {
        _ if options.undirected && file.graph.direction() == Direction::Directed => {
            "without --undirected".to_owned()
        }
        _ if options.unweighted && is_weighted => "without --unweighted".to_owned(),
        (Some(asked), Some(used)) if plain(asked) != plain(used) => {
            format!("with the weight {}", quoted(used))
        }
        (Some(_), None) => "without --weight".to_owned(),
        _ => return Ok(file),
    };
    Err(Error::new(
        &name,
        None,
        format_args!(
            "this was prepared {conflict}; leave out that flag, or prepare the original again with it"
        ),
    ))
}

/// Takes a graph's x and y as longitude and latitude.
pub(crate) fn in_degrees(graph: AnyGraph, file: &str) -> Result<AnyGraph, Error> {
    let Some(plane) = graph.coordinates().filter(|it| it.surface() == Surface::Plane) else {
        return Ok(graph);
    };
    let positions = (0..graph.names().len() as u32).map(|node| plane.get(NodeId::new(node)));
    Coordinates::new(Surface::Earth, positions).and_then(|earth| graph.with_coordinates(earth)).map_err(
        |error| {
            let remedy = "leave out --degrees, or correct the crs that says they are";
            Error::new(file, None, format_args!("x and y are not degrees: {error}; {remedy}"))
        },
    )
}
