//! Reading a graph, whatever its format.

use sunward::graph::{Coordinates, Direction, Names, NodeId, Surface};
use sunward::{Graph, Message, Note, Setting, message};

use crate::adjacency::ZERO_EDGES;
use crate::error::{listed, quoted};
use crate::formats::read_text_graph;
use crate::kept_columns::read_with_columns;
use crate::matrix_market::SUM_DUPLICATES;
use crate::table::plain;
use crate::{Error, GraphFormat, Source, prepared, spellings};

pub(crate) const ADJACENCY: Setting = Setting::new("adjacency");
pub(crate) const KEEP: Setting = Setting::new("keep");
pub(crate) const NAMES: Setting = Setting::new("names");
pub(crate) const SOURCE: Setting = Setting::new("source");
pub(crate) const TARGET: Setting = Setting::new("target");
pub(crate) const UNDIRECTED: Setting = Setting::new("undirected");
pub(crate) const UNWEIGHTED: Setting = Setting::new("unweighted");
pub(crate) const WEIGHT: Setting = Setting::new("weight");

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
    pub(crate) adjacency: bool,
    pub(crate) zero_edges: Option<bool>,
    pub(crate) sum_duplicates: Option<bool>,
    pub(crate) weight: Option<String>,
    pub(crate) unweighted: bool,
    pub(crate) source: Option<String>,
    pub(crate) target: Option<String>,
    pub(crate) degrees: bool,
    pub(crate) names: Option<String>,
    pub(crate) keep: Vec<String>,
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

    /// Whether a table is an adjacency matrix, even if it could be an edge list.
    pub fn adjacency(mut self, adjacency: bool) -> Self {
        self.adjacency = adjacency;
        self
    }

    /// Whether a 0 off an adjacency matrix's diagonal is an edge. By default it is one only if the first rows have `inf`.
    pub fn zero_edges(mut self, are_edges: bool) -> Self {
        self.zero_edges = Some(are_edges);
        self
    }

    /// Whether repeated entries of a Matrix Market file add up to one edge. By default they are parallel edges.
    pub fn sum_duplicates(mut self, sum: bool) -> Self {
        self.sum_duplicates = Some(sum);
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

    /// Also keeps this column or attribute, as one of the graph's [columns](Graph::columns). A prepared file stores
    /// them, and [`weight`](Self::weight) can then choose one. The file is held in memory and read again for each.
    pub fn keep(mut self, column: impl Into<String>) -> Self {
        self.keep.push(column.into());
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
    pub(crate) fn unclear_weight(&self, things: &str, names: Vec<String>) -> Result<Vec<String>, Message> {
        if self.unweighted_if_unclear {
            return Ok(names);
        }
        Err(match &names[..] {
            [name] => message![
                quoted(name),
                " is declared as text, but holds numbers; make it the weight with ",
                WEIGHT,
                ", or use ",
                UNWEIGHTED
            ],
            _ => message![
                format!("any of the {things} {} could be the weight; choose one with ", listed(&names)),
                WEIGHT
            ],
        })
    }

    /// The settings that only some formats have a use for, each with whether it is given.
    pub(crate) fn settings(&self) -> [(Setting, bool); 9] {
        [
            (SOURCE, self.source.is_some()),
            (TARGET, self.target.is_some()),
            (WEIGHT, self.weight.is_some()),
            (UNWEIGHTED, self.unweighted),
            (KEEP, !self.keep.is_empty()),
            (NAMES, self.names.is_some()),
            (ADJACENCY, self.adjacency),
            (ZERO_EDGES, self.zero_edges.is_some()),
            (SUM_DUPLICATES, self.sum_duplicates.is_some()),
        ]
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
    let (name, notes) = (source.name.clone(), source.notes());
    let file = read_any(source, options)?;
    let names = file.graph.names();
    // An edge list has merged them already. Other formats declare each node, so there they stay apart.
    if file.format != GraphFormat::EdgeList
        && let Some(&(_, node)) = spellings::equivalent_nodes(names).first()
    {
        let text = format!(
            "two nodes are called {}, in different Unicode forms; if they are one, write both alike",
            quoted(&*names.get(node).unwrap_or_default())
        );
        notes.add("unicode_forms", &name, None, text);
    }
    if let AnyGraph::Float(graph) = &file.graph
        && graph.edges().iter().all(|edge| edge.weight.fract() == 0.0 && edge.weight < u64::MAX as f64)
        && graph.edges().iter().map(|edge| edge.weight).sum::<f64>() > u64::MAX as f64
    {
        let text = "the weights are whole, but too large together for 64-bit integers, so costs past 2⁵³ are rounded; \
                    write every weight in plain digits for exact costs, or remove the edges that cannot be crossed";
        notes.add("rounded_costs", &name, None, text);
    }
    Ok(GraphFile { notes: notes.to_vec(), ..file })
}

fn read_any(mut source: Source<'_>, options: &GraphOptions) -> Result<GraphFile, Error> {
    if prepared::recognises(&mut source)? {
        read_prepared(source, options)
    } else if options.keep.is_empty() {
        read_text_graph(source, options)
    } else {
        read_with_columns(source, options)
    }
}

/// Options that agree with how the file was prepared are allowed, so that it can stand in for the original.
fn read_prepared(source: Source<'_>, options: &GraphOptions) -> Result<GraphFile, Error> {
    let name = source.name.clone();
    if options.source.is_some() || options.target.is_some() {
        let cause = message![
            "a prepared file has no columns; leave out ",
            SOURCE,
            " and ",
            TARGET,
            ", or prepare the original again with them"
        ];
        return Err(Error::new(&name, None, cause));
    }
    if options.names.is_some() {
        return Err(Error::new(
            &name,
            None,
            message!["a prepared file has no choice of names; leave out ", NAMES],
        ));
    }
    let mut file = prepared::graph::read(source)?;
    let is_own = |column: &str| file.weight.as_deref().is_some_and(|own| plain(own) == plain(column));
    let lacking =
        options.keep.iter().find(|column| !is_own(column) && file.graph.find_column(column).is_none());
    if let Some(column) = lacking {
        let cause = format!("this keeps no column {}; prepare the original again with ", quoted(column));
        return Err(Error::new(&name, None, message![cause, KEEP.to(column.clone())]));
    }
    let other_weight = options.weight.as_deref().filter(|column| !is_own(column));
    if let Some((column, weights)) = other_weight.and_then(|column| file.graph.find_column(column)) {
        let graph = file.graph.weighted_by(weights).map_err(|error| Error::new(&name, None, error))?;
        (file.weight, file.graph) = (Some(column.to_owned()), graph);
    }
    if options.degrees {
        file.graph = in_degrees(file.graph, &name)?;
    }
    let is_weighted = match &file.graph {
        AnyGraph::Integer(graph) => options.unweighted && graph.edges().iter().any(|edge| edge.weight != 1),
        AnyGraph::Float(_) => true,
    };
    let conflict = match (&options.weight, &file.weight) {
        _ if options.undirected && file.graph.direction() == Direction::Directed => {
            message!["without ", UNDIRECTED]
        }
        _ if options.unweighted && is_weighted => message!["without ", UNWEIGHTED],
        (Some(asked), Some(used)) if plain(asked) != plain(used) => {
            message!["with the weight ", quoted(used)]
        }
        (Some(_), None) => message!["without ", WEIGHT],
        _ => return Ok(file),
    };
    Err(Error::new(
        &name,
        None,
        message!["this was prepared ", conflict, "; leave that out, or prepare the original again with it"],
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
            let cause = format!("x and y are not degrees: {error}; leave out ");
            Error::new(
                file,
                None,
                message![cause, Setting::new("degrees"), ", or correct the crs that says they are"],
            )
        },
    )
}
