//! Further weights for a graph's edges, kept by name.

use std::sync::Arc;

use super::Graph;
use crate::{Cost, Error};

/// The most further columns that a graph keeps.
pub const MAX_COLUMNS: usize = 1024;

/// A weight for each edge, in the order of [`Graph::edges`]. Clones share the weights.
#[derive(Clone, Debug, PartialEq)]
pub enum Column {
    /// Whole numbers, which give exact costs.
    Integer(Arc<[u64]>),
    /// Any others.
    Float(Arc<[f64]>),
}

impl From<Vec<u64>> for Column {
    fn from(weights: Vec<u64>) -> Self {
        Self::Integer(weights.into())
    }
}

impl From<Vec<f64>> for Column {
    fn from(weights: Vec<f64>) -> Self {
        Self::Float(weights.into())
    }
}

pub(super) type Columns = Vec<(String, Column)>;

impl<W: Cost> Graph<W> {
    /// The same graph with a further column of weights, which replaces any of that name. Queries go on using the
    /// graph's own weights; [`with_weights`](Self::with_weights) makes a graph of a column.
    ///
    /// ```
    /// use sunward::graph::{Column, Graph};
    ///
    /// let roads = Graph::directed([("a", "b", 4), ("b", "c", 5)])?.with_column("toll", vec![0u64, 3])?;
    /// let Column::Integer(tolls) = roads.column("toll")? else { unreachable!() };
    /// assert_eq!(roads.with_weights(tolls)?.route("a", "c").shortest()?.found()?.cost, 3);
    /// # Ok::<(), sunward::Error>(())
    /// ```
    ///
    /// # Errors
    /// As for `with_weights`, and [`Error::Invalid`] past [`MAX_COLUMNS`].
    pub fn with_column(&self, name: impl Into<String>, column: impl Into<Column>) -> Result<Self, Error> {
        let (name, column, wanted) = (name.into(), column.into(), self.edges().len());
        let given = match &column {
            Column::Integer(weights) => weights.len(),
            Column::Float(weights) => {
                for (edge, &weight) in weights.iter().enumerate() {
                    Error::check(weight, format_args!("the {name:?} of edge {edge}"))?;
                }
                weights.len()
            }
        };
        if given != wanted {
            return Err(Error::Invalid(format!(
                "the column {name:?} has {given} weights for {wanted} edges"
            )));
        }
        let mut columns = self.columns.as_deref().cloned().unwrap_or_default();
        columns.retain(|(other, _)| *other != name);
        if columns.len() == MAX_COLUMNS {
            return Err(Error::Invalid(format!("a graph keeps at most {MAX_COLUMNS} further columns")));
        }
        columns.push((name, column));
        Ok(Self { columns: Some(Arc::new(columns)), ..self.clone() })
    }

    /// The further columns with their names, in the order that they were added.
    pub fn columns(&self) -> impl Iterator<Item = (&str, &Column)> {
        self.columns.iter().flat_map(|columns| columns.iter()).map(|(name, column)| (name.as_str(), column))
    }

    /// The further column of this name.
    ///
    /// # Errors
    /// [`Error::Invalid`], which lists the columns that there are.
    pub fn column(&self, name: &str) -> Result<&Column, Error> {
        self.columns().find(|(other, _)| *other == name).map(|(_, column)| column).ok_or_else(|| {
            let known: Vec<_> = self.columns().map(|(name, _)| format!("{name:?}")).collect();
            let known = if known.is_empty() { "none".to_owned() } else { known.join(", ") };
            Error::Invalid(format!("there is no column {name:?}; the graph keeps {known}"))
        })
    }
}
