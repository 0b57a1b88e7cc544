//! Routes with conditions: waypoints, budgets and trade-offs.
//!
//! All search one [`space`] of states and stages. Waypoints alone are solved by [`legs`]. Anything else is a search of
//! [`labels`] backwards from the target, guided and pruned by exact [`bounds`] from the source: WC-A* (Ahmadi and others)
//! under budgets, and BOA* (Hernández and others) for a [`front`]. A listing takes those labels as its heuristic.

mod bounds;
mod compact;
mod front;
mod labels;
mod legs;
mod space;
mod waypoints;

use std::fmt;

use bounds::Bounds;
pub(super) use front::FrontLister;
pub(super) use labels::{LabelSearch, Purpose};
pub(super) use space::{Passage, Place, SOURCE, Space, TARGET};

use super::ranked::Lister;
use super::totals::{Kind, Resource};
use super::{Location, NodeRef, Paths, Route, RouteResult, Total};
use crate::{Cost, Error, Message, Meter, Setting, message};

/// The most waypoints of one route.
pub const MAX_WAYPOINTS: usize = 1000;
/// The share by which a float may pass its limit. A [`Total`] as it displays is then a limit that it keeps.
const ROUNDING: f64 = 7e-13;

#[derive(Clone, Debug, Default)]
pub(super) struct Conditions {
    pub waypoints: Vec<Location>,
    pub budgets: Vec<Budget>,
}

#[derive(Clone, Debug)]
pub(super) struct Budget {
    column: String,
    pub resource: Resource,
    /// The greatest amount that fits.
    pub most: u64,
}

/// The least that any path of a route can total in each limited column; see [`Route::least_totals`].
///
/// It displays as the reason why no path fits.
#[derive(Clone, Debug, PartialEq)]
pub struct LeastTotals(Vec<(String, Total, bool)>);

impl LeastTotals {
    /// Each column and its least total, in the order of the limits.
    pub fn iter(&self) -> impl Iterator<Item = (&str, Total)> {
        self.0.iter().map(|(column, least, _)| (column.as_str(), *least))
    }
}

impl fmt::Display for LeastTotals {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let all_fit = self.0.iter().all(|(.., fits)| *fits);
        let blamed = self.0.iter().filter(|(.., fits)| all_fit || !fits);
        let totals =
            Vec::from_iter(blamed.map(|(column, least, _)| format!("{} {least}", column.escape_debug())));
        write!(f, "the least possible is {}", totals.join(" and "))?;
        if all_fit && totals.len() > 1 {
            f.write_str(", but no path keeps all the limits at once")
        } else {
            Ok(())
        }
    }
}

/// Refuses two options that do not go together.
pub(crate) fn clash(first: &'static str, second: &'static str) -> Message {
    message![
        Setting::new(first),
        " cannot be combined with ",
        Setting::new(second),
        "; leave out one of them"
    ]
}

impl<W: Cost> Route<W> {
    fn with_condition(mut self, add: impl FnOnce(&Self, &mut Conditions) -> Result<(), Error>) -> Self {
        let mut conditions = self.conditions.take().unwrap_or_default();
        self.ends = add(&self, &mut conditions).and(self.ends);
        Self { conditions: Some(conditions), ..self }
    }

    /// Adds a waypoint, a node or a [`Location`], to be passed after the earlier ones. There may be up to
    /// [`MAX_WAYPOINTS`].
    ///
    /// A *leg* ends where the path first comes to its waypoint. In [`paths`](Self::paths) each leg is loopless, but may
    /// cross the others. Turn rules hold at waypoints too, and one on an edge is passed without turning round.
    ///
    /// ```
    /// let line = sunward::Graph::undirected([("a", "b", 1), ("b", "c", 2), ("b", "shop", 4)])?;
    /// let path = line.route("a", "c").via("shop").shortest()?.found()?;
    /// assert_eq!(line.names_along(&path), ["a", "b", "shop", "b", "c"]);
    /// # Ok::<(), sunward::Error>(())
    /// ```
    pub fn via(self, waypoint: impl NodeRef) -> Self {
        self.with_condition(|route, Conditions { waypoints, .. }| {
            if waypoints.len() == MAX_WAYPOINTS {
                return Err(Error::Invalid(format!(
                    "a route has at most {MAX_WAYPOINTS} waypoints; split it"
                )));
            }
            route.graph.location(waypoint).map(|place| waypoints.push(place))
        })
    }

    /// Keeps to paths whose [`total`](super::Graph::total) in a column is at most `most`, rounding aside. If there are
    /// none, the route is unreachable, and [`least_totals`](Self::least_totals) tells what is possible.
    ///
    /// The answer is exact, so the worst case is exponential. In [`paths`](Self::paths), parallel edges differ unless one
    /// is as good as the other in cost and in every limited column.
    ///
    /// ```
    /// use sunward::Graph;
    ///
    /// let roads = Graph::directed([("a", "b", 1), ("b", "c", 1), ("a", "c", 5)])?.with_column("toll", vec![3u64, 4, 2])?;
    /// assert_eq!(roads.route("a", "c").limit("toll", 6).shortest()?.found()?.cost, 5);
    /// assert_eq!(roads.route("a", "c").limit("hops", 2).paths().count(), 2);
    ///
    /// let too_little = roads.route("a", "c").limit("toll", 1);
    /// assert_eq!(too_little.least_totals()?.to_string(), "the least possible is toll 2");
    /// # Ok::<(), sunward::Error>(())
    /// ```
    pub fn limit<M: Cost>(self, column: &str, most: M) -> Self {
        self.with_condition(|route, Conditions { budgets, .. }| {
            Error::require_number::<M>("a limit")?;
            let resource = route.graph.resource(column)?;
            let most = Error::check(most, format_args!("the limit on {column:?}"))?;
            let most = match resource.kind() {
                Kind::Integer if M::INTEGER => most.key(),
                Kind::Integer => most.to_f64() as u64,
                Kind::Float => (most.to_f64() * (1.0 + ROUNDING)).abs().to_bits(),
            };
            let most = most.min(resource.kind().cap());
            match budgets.iter_mut().find(|budget| budget.column == column) {
                Some(earlier) => earlier.most = earlier.most.min(most),
                None => budgets.push(Budget { column: column.into(), resource, most }),
            }
            Ok(())
        })
    }

    /// For each column with a [`limit`](Self::limit), the least total of any path, whatever its cost and other totals.
    /// It takes one search for each.
    ///
    /// # Errors
    /// [`Error::Unreachable`] if there is no path at all, [`Error::Stopped`], or as for [`shortest`](Self::shortest).
    pub fn least_totals(&self) -> Result<LeastTotals, Error> {
        let (space, mut meter) = (Space::new(self)?, Meter::start(self.limits.clone()));
        let least = |(budget, criterion): (&Budget, usize)| {
            let least = Bounds::least(&space, criterion, &mut meter)?.ok_or(Error::Unreachable)?;
            Ok((budget.column.clone(), budget.resource.kind().total(least)?, least <= budget.most))
        };
        space.budgets.iter().zip(1..).map(least).collect::<Result<_, _>>().map(LeastTotals)
    }

    /// The Pareto front of cost and a column: a path for each trade-off that no other matches in both and beats in one.
    /// They are found as you ask for them, cheapest first, so their [totals](super::Graph::total) fall.
    ///
    /// A front can be exponentially large. Sums of floats that differ only by rounding count as equal.
    ///
    /// ```
    /// use sunward::Graph;
    ///
    /// let ferries = Graph::directed([("a", "b", 1), ("a", "b", 5), ("a", "b", 6), ("a", "b", 9)])?;
    /// let ferries = ferries.with_column("fare", vec![20u64, 19, 30, 5])?;
    /// let costs: Vec<_> = ferries.route("a", "b").pareto("fare").costs().collect::<Result<_, _>>()?;
    /// assert_eq!(costs, [1, 5, 9]);
    /// assert_eq!(ferries.route("a", "b").thinned_pareto("fare", 1.1).count(), 2);
    /// # Ok::<(), sunward::Error>(())
    /// ```
    pub fn pareto(self, column: &str) -> Paths<W> {
        self.thinned_pareto(column, 1.0)
    }

    /// Some of the points of [`pareto`](Self::pareto). For each that is left out, one that is given costs less and has
    /// at most `factor` times its total.
    pub fn thinned_pareto(self, column: &str, factor: f64) -> Paths<W> {
        if !(1.0..f64::INFINITY).contains(&factor) {
            let text = format!(" is {factor}, but must be a factor of 1 or more, such as 1.05");
            return Paths::of(Err(Error::Refused(message![Setting::new("thin"), text])));
        }
        let mut route = self.limit(column, f64::MAX);
        // The label search trades the first budget against cost.
        route.conditions.iter_mut().for_each(|it| it.budgets.sort_by_key(|budget| budget.column != column));
        Paths::of(FrontLister::new(&route, factor).map(|front| Lister::Front(Box::new(front))))
    }

    /// [`shortest`](Self::shortest) under conditions.
    pub(super) fn constrained(&self) -> RouteResult<W> {
        if self.conditions.as_ref().is_some_and(|it| it.budgets.is_empty()) {
            legs::shortest(self, &Space::new(self)?)
        } else {
            FrontLister::new(self, 1.0)?.cheapest()
        }
    }

    /// Refuses conditions on behalf of a kind of query that has no use for them.
    pub(super) fn refuse_conditions(&self, query: &'static str) -> Result<(), Error> {
        let Some(conditions) = &self.conditions else { return Ok(()) };
        self.checked_ends()?;
        Err(Error::Refused(clash(if conditions.budgets.is_empty() { "via" } else { "limit" }, query)))
    }
}
