//! The settings for reading a graph.

use sunward::graph::Direction;
use sunward::{Message, Setting, message};

use crate::error::{listed, quoted};

pub(crate) const ADJACENCY: Setting = Setting::new("adjacency");
pub(crate) const KEEP: Setting = Setting::new("keep");
pub(crate) const NAMES: Setting = Setting::new("names");
pub(crate) const PROFILE: Setting = Setting::new("profile");
pub(crate) const SOURCE: Setting = Setting::new("source");
pub(crate) const TARGET: Setting = Setting::new("target");
pub(crate) const UNDIRECTED: Setting = Setting::new("undirected");
pub(crate) const UNWEIGHTED: Setting = Setting::new("unweighted");
pub(crate) const WEIGHT: Setting = Setting::new("weight");
pub(crate) const SUM_DUPLICATES: Setting = Setting::new("sum_duplicates");
pub(crate) const ZERO_EDGES: Setting = Setting::new("zero_edges");

/// What a file cannot say for itself.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct GraphOptions {
    pub(crate) undirected: bool,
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
    pub(crate) totals: Vec<String>,
    pub(crate) few_paths: bool,
    #[cfg(feature = "osm")]
    pub(crate) profile: Option<crate::Profile>,
    #[cfg(feature = "osm")]
    pub(crate) threads: Option<usize>,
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

    /// Also keeps this column or attribute, as one of the graph's [columns](sunward::Graph::columns). A prepared file stores
    /// them, and [`weight`](Self::weight) can then choose one. The file is held in memory and read again for each.
    pub fn keep(mut self, column: impl Into<String>) -> Self {
        self.keep.push(column.into());
        self
    }

    /// Makes a column ready for a [limit](sunward::graph::Route::limit) or a [total](sunward::Graph::total) under this very name.
    /// Unlike [`keep`](Self::keep), it may be one that the graph has anyway: `hops`, the weight, or a road's `length` or `time`.
    pub fn total(mut self, column: impl Into<String>) -> Self {
        self.totals.extend(Some(column.into()).filter(|column| column != sunward::graph::HOPS));
        self
    }

    /// Names the nodes of GraphML, GML, DOT or JSON by this attribute, such as igraph's `name` or yEd's `label`, and not by their ids.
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

    /// Whether only a few shortest paths will be asked for. A prepared file then opens a third sooner, and each path takes
    /// longer to build. The answers are the same.
    pub fn few_paths(mut self, are_few: bool) -> Self {
        self.few_paths = are_few;
        self
    }

    /// Reads an OpenStreetMap file for this traveller, in place of a car. Its [`weight`](Self::weight) is `time` or `length`.
    #[cfg(feature = "osm")]
    pub fn profile(mut self, profile: crate::Profile) -> Self {
        self.profile = Some(profile);
        self
    }

    /// Reads an OpenStreetMap file on this many threads of its own, in place of one for each core.
    #[cfg(feature = "osm")]
    pub fn threads(mut self, count: usize) -> Self {
        self.threads = Some(count);
        self
    }

    /// The profile's name, and whether it is one of ours.
    pub(crate) fn profile_name(&self) -> Option<(&str, bool)> {
        #[cfg(feature = "osm")]
        if let Some(profile) = &self.profile {
            return Some((&profile.name, profile.is_built_in));
        }
        None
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
    pub(crate) fn settings(&self) -> [(Setting, bool); 10] {
        [
            (PROFILE, self.profile_name().is_some()),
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
