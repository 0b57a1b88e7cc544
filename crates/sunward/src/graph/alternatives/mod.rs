//! Routes that really differ.
//!
//! A candidate is the cheapest way through one node or edge. The promising ones run for long on a
//! *plateau*: a stretch that lies both on shortest paths from the source and on shortest paths to the target.
//! They are taken cheapest first, and kept if they pass the tests of Abraham et al.'s "Alternative Routes in
//! Road Networks".

mod by_index;
mod by_waves;

use foldhash::{HashMap, HashSet};

use super::bidirectional::Bidirectional;
use super::hierarchy::Heading;
use super::planner::Work;
use super::{Graph, GraphPath, NodeId, Route};
use crate::Meter;
use crate::{Cost, Error, Guarantee, Message, Outcome, Setting, message};
use sunward_core::raw::{greater, lesser, overshoots, tolerant};

/// Every part of a route that costs up to this share of the shortest path is itself a shortest path.
const LOCALLY_SHORTEST: f64 = 0.2;
/// A candidate takes time in its length, so fewer are looked at once the shortest path has more edges than this.
const LONG_PATH: usize = 4096;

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
        self.checked_nodes()?;
        self.graph.plan_path(self.algorithm, false)?;
        let mut meter = Meter::start(self.limits.clone());
        let shortest = match self.clone().shortest()? {
            Outcome::Found { answer, stats, .. } => {
                (meter.expanded, meter.generated) = (stats.expanded, stats.generated);
                answer
            }
            other => return Ok(other.map(|path| vec![Alternative { path, overlap: 0.0, stretch: 1.0 }])),
        };
        let (cost, graph) = (shortest.cost, &self.graph);
        let stretched = W::from_f64(cost.to_f64() * variety.max_stretch * (1.0 + f64::EPSILON));
        let ceiling =
            self.max_cost.into_iter().fold(lesser(W::CAP, greater(cost, tolerant(stretched))), lesser);
        let index = meter.off_the_clock(|| graph.plan(Work::ViaNodes { path_edges: shortest.edges.len() }));
        let mut choice =
            Choice { graph, variety, ceiling, meter, routes: Vec::new(), users: HashMap::default() };
        choice.keep(shortest, 0.0);
        let ended = match index {
            _ if choice.is_complete() || cost == W::ZERO => Ok(()),
            Some(index) => by_index::propose(&mut choice, index),
            None => by_waves::propose(&mut choice),
        };
        let (answer, stats) = (choice.routes, choice.meter.stats());
        match ended {
            Ok(()) => Ok(Outcome::answered(answer, Guarantee::Optimal, stats)),
            Err(Error::Stopped(reason)) => Ok(Outcome::stopped(reason, Some(answer), Some(cost), stats)),
            Err(error) => Err(error),
        }
    }
}

/// The routes kept so far.
struct Choice<'a, W: Cost> {
    graph: &'a Graph<W>,
    variety: Variety,
    ceiling: W,
    meter: Meter,
    routes: Vec<Alternative<W>>,
    /// For each pair of nodes, the routes that step between them, either way.
    users: HashMap<[NodeId; 2], Vec<usize>>,
}

fn unordered(step: &[NodeId]) -> [NodeId; 2] {
    [step[0].min(step[1]), step[0].max(step[1])]
}

impl<W: Cost> Choice<'_, W> {
    fn shortest(&self) -> &GraphPath<W> {
        &self.routes[0].path
    }

    fn ends(&self) -> [NodeId; 2] {
        let nodes = &self.shortest().nodes;
        [nodes[0], nodes[nodes.len() - 1]]
    }

    fn is_complete(&self) -> bool {
        self.routes.len() >= self.variety.count
    }

    /// How many candidates are worth a look, given how many are for a few routes.
    fn patience(&self, usual: usize) -> usize {
        let divisor = self.shortest().edges.len().div_ceil(LONG_PATH).clamp(1, 32);
        usual.div_ceil(divisor).saturating_mul(self.variety.count.div_ceil(4))
    }

    /// About what the routes and the table of their steps hold.
    fn bytes(&self) -> usize {
        64 * self.users.len() + self.routes.iter().map(|route| 16 * route.path.edges.len()).sum::<usize>()
    }

    fn keep(&mut self, path: GraphPath<W>, overlap: f64) {
        for step in path.nodes.windows(2) {
            self.users.entry(unordered(step)).or_default().push(self.routes.len());
        }
        let stretch =
            self.routes.first().map_or(1.0, |first| (path.cost.to_f64() / first.path.cost.to_f64()).max(1.0));
        self.routes.push(Alternative { path, overlap, stretch });
    }

    /// Keeps the walk if it passes every test. `distance` is from the source, or backwards to the target.
    fn consider(
        &mut self,
        walk: GraphPath<W>,
        distance: impl FnMut(Heading, NodeId) -> Option<W>,
    ) -> Result<(), Error> {
        // One candidate can take as long as thousands of expansions.
        self.meter.check(self.bytes())?;
        self.meter.tick(|| 0)?;
        let weights = walk.edges.iter().filter_map(|&edge| self.graph.weight_of(edge));
        let mut shared = vec![0.0; self.routes.len()];
        for (step, weight) in walk.nodes.windows(2).zip(weights.clone()) {
            self.users
                .get(&unordered(step))
                .into_iter()
                .flatten()
                .for_each(|&route| shared[route] += weight.to_f64());
        }
        let shares = shared.iter().zip(&self.routes).map(|(shared, route)| shared / route.path.cost.to_f64());
        let overlap = shares.fold(0.0, f64::max).min(1.0);
        if overlap > self.variety.max_overlap
            || walk.cost >= W::CAP
            || self.routes.iter().any(|route| route.path.nodes == walk.nodes)
            || walk.nodes.iter().collect::<HashSet<_>>().len() < walk.nodes.len()
        {
            return Ok(());
        }
        let running = weights.scan(W::ZERO, |sum, weight| {
            *sum = sum.capped_plus(weight);
            Some(*sum)
        });
        let costs: Vec<W> = std::iter::once(W::ZERO).chain(running).collect();
        if self.is_locally_shortest(&walk.nodes, &costs, distance)? {
            self.keep(walk, overlap);
        }
        Ok(())
    }

    /// `costs` are along the route, from its start to each of `nodes`.
    fn is_locally_shortest(
        &mut self,
        nodes: &[NodeId],
        costs: &[W],
        mut distance: impl FnMut(Heading, NodeId) -> Option<W>,
    ) -> Result<bool, Error> {
        let total = costs[costs.len() - 1];
        let exceeds = |cost: W, least: Option<W>| least.is_none_or(|least| overshoots(cost, least, total));
        // A part that is not shortest must reach from before the shortest tail to beyond the shortest head.
        let positions: Vec<usize> = (0..nodes.len()).collect();
        let past_head =
            positions.partition_point(|&at| !exceeds(costs[at], distance(Heading::Forward, nodes[at])));
        let tail = positions
            .partition_point(|&at| exceeds(total.minus(costs[at]), distance(Heading::Backward, nodes[at])));
        let (Some(&head_cost), Some(before_tail)) = (costs.get(past_head), tail.checked_sub(1)) else {
            return Ok(true);
        };
        let span = W::from_f64(self.shortest().cost.to_f64() * LOCALLY_SHORTEST);
        let first = costs.partition_point(|&cost| cost.capped_plus(span) < head_cost);
        let last = costs.partition_point(|&cost| cost <= costs[before_tail].capped_plus(span)) - 1;
        if first > before_tail || last < past_head {
            return Ok(true);
        }
        let (graph, ends) = (self.graph, [nodes[first], nodes[last]]);
        let least = match graph.plan(Work::Distance) {
            Some(index) => index.distance(ends, &mut self.meter)?,
            None => {
                let mut search = Bidirectional::new(graph, ends[0], ends[1]);
                search.run(graph, None, &mut self.meter)?;
                search.cost()
            }
        };
        Ok(!exceeds(costs[last].minus(costs[first]), least))
    }
}
