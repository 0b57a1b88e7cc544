//! A file's other numeric columns, kept as further weights.

use sunward::Graph;
use sunward::graph::Column;

use crate::formats::read_text_graph;
use crate::table::plain;
use crate::{AnyGraph, Error, GraphFile, GraphOptions, Source};

/// Reads the file once more with each column as the weight, so that it is understood and checked as a weight is.
pub(crate) fn read_with_columns(source: Source<'_>, options: &GraphOptions) -> Result<GraphFile, Error> {
    let name = source.name.clone();
    let reopen = source.into_rereadable()?;
    let mut file = read_text_graph(reopen(), options)?;
    for column in &options.keep {
        let mut again = options.clone().unweighted(false).weight(column);
        if let Some([source, target]) = &file.ends {
            again = again.source(source).target(target);
        }
        let other = read_text_graph(reopen(), &again)?;
        let kept = file.graph.with_column(other.weight.as_deref().unwrap_or(column), other.graph.weights());
        file.graph = kept.map_err(|error| Error::new(&name, None, error))?;
    }
    Ok(file)
}

impl AnyGraph {
    fn weights(&self) -> Column {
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
        let exact = columns.iter().find(|(own, _)| *own == name);
        exact.or_else(|| columns.iter().find(|(own, _)| plain(own) == plain(name))).copied()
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
