//! One answer to draw.

use sunward::graph::{EdgeId, GraphPath, NodeId};
use sunward::{Cost, Outcome, Path};

use crate::MAX_PATHS;
use crate::Trace;
use crate::plane::Area;
use crate::sheet::Sheet;
use crate::text::{counted, number};

/// One answer in a [`Drawing`](crate::Drawing): paths of nodes `N` and edges `E`, and how they were found.
///
/// An [`Outcome`] converts into one, with a caption that says how the search ended.
#[derive(Clone, Debug)]
#[must_use]
pub struct Panel<N, C, E = ()> {
    title: String,
    caption: String,
    pub(crate) paths: Vec<Path<N, C, E>>,
    labels: Vec<String>,
    pub(crate) trace: Option<Trace<N>>,
}

impl<N, C, E> Panel<N, C, E> {
    /// A panel of these paths, best first, up to [`MAX_PATHS`]. There may be none.
    pub fn new(paths: impl IntoIterator<Item = Path<N, C, E>>) -> Self {
        let paths = paths.into_iter().take(MAX_PATHS).collect();
        Self { title: String::new(), caption: String::new(), paths, labels: Vec::new(), trace: None }
    }

    /// Names it, such as after its algorithm.
    pub fn title(self, title: impl Into<String>) -> Self {
        Self { title: title.into(), ..self }
    }

    /// Sets the line beneath the title.
    pub fn caption(self, caption: impl Into<String>) -> Self {
        Self { caption: caption.into(), ..self }
    }

    /// Says something of each path in turn, after its cost. An empty label says nothing.
    pub fn labels(self, labels: impl IntoIterator<Item: Into<String>>) -> Self {
        Self { labels: labels.into_iter().take(MAX_PATHS).map(Into::into).collect(), ..self }
    }

    /// Shows what the search explored. Without a trace, a replay steps through the answer alone.
    pub fn trace(self, trace: impl Into<Option<Trace<N>>>) -> Self {
        Self { trace: trace.into(), ..self }
    }

    pub(crate) fn sheet(&self, area: Area) -> Sheet {
        Sheet { title: self.title.clone(), caption: self.caption.clone(), area, ..Sheet::default() }
    }

    /// A path's label, ready to follow its cost.
    pub(crate) fn label(&self, rank: usize) -> String {
        self.labels
            .get(rank)
            .filter(|label| !label.is_empty())
            .map_or(String::new(), |label| format!(" ({label})"))
    }

    /// The nodes of the best path, if there is one.
    pub(crate) fn best(&self) -> &[N] {
        self.paths.first().map_or(&[], |path| &path.nodes)
    }

    /// The step of the replay at which a path appears.
    pub(crate) fn arrival(&self, rank: usize) -> u32 {
        let Some(trace) = &self.trace else { return rank as u32 + 1 };
        trace.arrivals.get(rank).copied().unwrap_or(trace.steps.saturating_add(1))
    }
}

impl<W> Panel<NodeId, W, EdgeId> {
    /// A panel of [alternatives](sunward::graph::Route::alternatives), each with its overlap and its stretch.
    pub fn alternatives(routes: impl IntoIterator<Item = (GraphPath<W>, f64, f64)>) -> Self {
        let labelled = routes.into_iter().enumerate().map(|(rank, (path, overlap, stretch))| match rank {
            0 => (path, "the shortest".into()),
            _ => (path, format!("overlap {:.0}%, stretch {stretch:.3}", 100.0 * overlap)),
        });
        let (paths, labels): (Vec<_>, Vec<String>) = labelled.unzip();
        Self::new(paths).labels(labels)
    }
}

impl<N, C: Cost, E> From<Outcome<Path<N, C, E>, C>> for Panel<N, C, E> {
    fn from(outcome: Outcome<Path<N, C, E>, C>) -> Self {
        let expanded = counted(outcome.stats().expanded);
        let (verdict, path) = match outcome {
            Outcome::Found { answer, guarantee, .. } => {
                (format!("cost {}, {guarantee}", number(answer.cost)), Some(answer))
            }
            Outcome::Unreachable { .. } => ("unreachable".into(), None),
            Outcome::Stopped { reason, best, .. } => (format!("stopped by {reason}"), best),
        };
        Self::new(path).caption(format!("{verdict}; {expanded} expanded"))
    }
}
