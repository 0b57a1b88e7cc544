//! Routes that really differ.
//!
//! A candidate is the cheapest way through one node or edge. The promising ones run for long on a
//! *plateau*: a stretch that lies both on shortest paths from the source and on shortest paths to the target.
//! They are taken cheapest first, and kept if they pass the tests of Abraham et al.'s "Alternative Routes in
//! Road Networks".

mod by_index;
mod by_waves;
mod choice;
mod local;

use choice::Choice;

use super::planner::Work;
use super::{GraphPath, Route};
use crate::Meter;
use crate::{Cost, Error, Guarantee, Message, Outcome, Setting, message};
use sunward_core::raw::{greater, lesser, tolerant};

/// How many routes [`Route::alternatives`] looks for, and how they must differ. A number converts into one.
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Variety {
    count: usize,
    max_overlap: f64,
    max_stretch: f64,
}

impl Variety {
    /// The limit on overlap, unless another is set.
    pub const DEFAULT_MAX_OVERLAP: f64 = 0.6;
    /// The limit on stretch, unless another is set.
    pub const DEFAULT_MAX_STRETCH: f64 = 1.3;

    /// Up to `count` routes, the shortest included, with an overlap of at most 0.6 and a stretch of at most 1.3.
    pub fn new(count: usize) -> Self {
        Self { count, max_overlap: Self::DEFAULT_MAX_OVERLAP, max_stretch: Self::DEFAULT_MAX_STRETCH }
    }

    /// Limits [`Alternative::overlap`]: from 0 to 1.
    pub fn max_overlap(self, max_overlap: f64) -> Self {
        Self { max_overlap, ..self }
    }

    /// Limits [`Alternative::stretch`]: 1 or more.
    pub fn max_stretch(self, max_stretch: f64) -> Self {
        Self { max_stretch, ..self }
    }

    /// What is out of range, if anything.
    pub(crate) fn fault(self) -> Option<Message> {
        match self {
            Self { count: 0, .. } => Some("ask for at least one route".into()),
            Self { max_overlap, .. } if !(0.0..=1.0).contains(&max_overlap) => Some(message![
                Setting::new("max_overlap"),
                format!(" is {max_overlap}, but must be from 0 to 1, such as 0.6 for 60%")
            ]),
            Self { max_stretch, .. } if !(1.0..f64::INFINITY).contains(&max_stretch) => Some(message![
                Setting::new("max_stretch"),
                format!(
                    " is {max_stretch}, but must be finite and at least 1, such as 1.3 for up to 30% longer"
                )
            ]),
            _ => None,
        }
    }

    fn checked(self) -> Result<Self, Error> {
        self.fault().map_or(Ok(self), |fault| Err(Error::Invalid(fault.to_string())))
    }
}

impl From<usize> for Variety {
    fn from(count: usize) -> Self {
        Self::new(count)
    }
}

/// One of the routes that [`Route::alternatives`] returns.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Alternative<W> {
    /// The route.
    pub path: GraphPath<W>,
    /// The largest share of any one earlier route, by cost, that this one also uses. 0 for the first.
    pub overlap: f64,
    /// Its cost over that of the shortest path.
    pub stretch: f64,
}

impl<W> Alternative<W> {
    pub(super) fn first(path: GraphPath<W>) -> Self {
        Self { path, overlap: 0.0, stretch: 1.0 }
    }
}

impl<W: Cost> Route<W> {
    /// The shortest path, and then other routes that a driver would call different, cheapest first.
    ///
    /// Each is loopless and within the [`Variety`]'s limits, and has no pointless detour: every part of it that
    /// costs up to a fifth of the shortest path is itself a shortest path. The guarantee is for the first
    /// route. The others are chosen by a heuristic, so more may exist, and a prepared graph may give others.
    ///
    /// ```
    /// use sunward::Graph;
    ///
    /// let graph = Graph::undirected([("a", "north", 5), ("north", "b", 5), ("a", "south", 6), ("south", "b", 6)])?;
    /// let routes = graph.route("a", "b").alternatives(3)?.found()?;
    ///
    /// assert_eq!(routes.len(), 2);
    /// assert_eq!((routes[1].path.cost, routes[1].overlap, routes[1].stretch), (12, 0.0, 1.2));
    /// # Ok::<(), sunward::Error>(())
    /// ```
    ///
    /// # Errors
    /// As for [`shortest`](Self::shortest), and [`Error::Invalid`] for a limit out of range.
    pub fn alternatives(self, variety: impl Into<Variety>) -> Result<Outcome<Vec<Alternative<W>>, W>, Error> {
        let variety = variety.into().checked()?;
        self.refuse_conditions("alternatives")?;
        if let Some(translation) = self.translated()? {
            return translation.alternatives(&self, variety);
        }
        let ends = self.checked_ends()?;
        self.graph.plan_path(self.algorithm, false)?;
        let mut meter = Meter::start(self.limits.clone());
        let shortest = match self.clone().shortest()? {
            Outcome::Found { answer, stats, .. } => {
                (meter.expanded, meter.generated) = (stats.expanded, stats.generated);
                answer
            }
            other => return Ok(other.map(|path| vec![Alternative::first(path)])),
        };
        let (cost, graph) = (shortest.cost, &self.graph);
        let stretched = W::from_f64(cost.to_f64() * variety.max_stretch * (1.0 + f64::EPSILON));
        let ceiling =
            self.max_cost.into_iter().fold(lesser(W::CAP, greater(cost, tolerant(stretched))), lesser);
        let index = meter.off_the_clock(|| graph.plan(Work::ViaNodes { path_edges: shortest.edges.len() }));
        let mut choice = Choice::new(graph, ends, shortest, (variety, ceiling), meter);
        let ended = match index {
            _ if choice.is_complete() || cost == W::ZERO => Ok(()),
            Some(index) => by_index::propose(&mut choice, index),
            None => by_waves::propose(&mut choice),
        };
        let (stats, answer) = (choice.meter.stats(), choice.into_routes());
        match ended {
            Ok(()) => Ok(Outcome::answered(answer, Guarantee::Optimal, stats)),
            Err(Error::Stopped(reason)) => Ok(Outcome::stopped(reason, Some(answer), Some(cost), stats)),
            Err(error) => Err(error),
        }
    }
}
