//! What a path adds up to in a column.

use std::fmt;

use super::{Column, EdgeId, Graph, GraphPath};
use crate::{Cost, Error};

/// The column that counts edges, which every graph has.
pub const HOPS: &str = "hops";

/// The sum of a column along a path.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Total {
    /// Of a column of whole numbers.
    Integer(u64),
    /// Of any other.
    Float(f64),
}

impl Total {
    /// The nearest float.
    pub fn to_f64(self) -> f64 {
        match self {
            Self::Integer(total) => total as f64,
            Self::Float(total) => total,
        }
    }
}

/// A float is shown without the noise that summing leaves in its last digits.
impl fmt::Display for Total {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Integer(total) => total.fmt(f),
            Self::Float(total) => {
                format!("{total:.12e}").parse().ok().filter(|it: &f64| it.is_finite()).unwrap_or(total).fmt(f)
            }
        }
    }
}

/// How to read an *amount*: a `u64`, or the bits of an `f64`. Both sort as integers, so one search serves any mixture.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Integer,
    Float,
}

impl Kind {
    pub fn of<W: Cost>() -> Self {
        if W::INTEGER { Self::Integer } else { Self::Float }
    }

    /// Where sums saturate.
    #[inline]
    pub fn cap(self) -> u64 {
        match self {
            Self::Integer => u64::MAX - 1,
            Self::Float => f64::MAX.to_bits(),
        }
    }

    #[inline]
    pub fn plus(self, a: u64, b: u64) -> u64 {
        match self {
            Self::Integer => a.saturating_add(b).min(self.cap()),
            Self::Float => (f64::from_bits(a) + f64::from_bits(b)).to_bits().min(self.cap()),
        }
    }

    /// The difference, or zero if `b` is the larger.
    pub fn minus(self, a: u64, b: u64) -> u64 {
        match self {
            Self::Float if a > b => (f64::from_bits(a) - f64::from_bits(b)).to_bits(),
            _ => a.saturating_sub(b),
        }
    }

    pub fn total(self, amount: u64) -> Result<Total, Error> {
        match self {
            _ if amount >= self.cap() => Err(Error::Overflow),
            Self::Integer => Ok(Total::Integer(amount)),
            Self::Float => Ok(Total::Float(f64::from_bits(amount))),
        }
    }
}

/// A cost as an amount.
#[inline]
pub(super) fn widened<W: Cost>(cost: W) -> u64 {
    if W::INTEGER { cost.key() } else { cost.to_f64().abs().to_bits() }
}

/// An amount as a cost, or `CAP` if it is too large for one.
#[inline]
pub(super) fn narrowed<W: Cost>(amount: u64) -> W {
    match amount.min(widened(W::CAP)) {
        amount if W::INTEGER => W::from_key(amount),
        amount => W::from_f64(f64::from_bits(amount)),
    }
}

/// Something that a path uses up.
#[derive(Clone, Debug)]
pub(crate) enum Resource {
    Hops,
    Column(Column),
    Metres,
    Seconds,
}

impl Resource {
    pub fn kind(&self) -> Kind {
        match self {
            Self::Hops | Self::Column(Column::Integer(_)) => Kind::Integer,
            _ => Kind::Float,
        }
    }

    /// What it takes to go from one share of an edge to another. `before` gives the edge that a turn is made from.
    #[inline]
    pub fn amount<W: Cost>(
        &self,
        graph: &Graph<W>,
        (edge, [from, to]): (EdgeId, [f64; 2]),
        before: impl FnOnce() -> Option<EdgeId>,
    ) -> u64 {
        // A path stores what it skips of its last edge, so that is how the share must be rounded.
        let (is_whole, to) = ([from, to] == [0.0, 1.0], 1.0 - (1.0 - to));
        match self {
            Self::Hops => 1,
            Self::Column(Column::Integer(amounts)) if is_whole => amounts[edge.index()].min(u64::MAX - 1),
            Self::Column(Column::Integer(amounts)) => {
                let whole = amounts[edge.index()];
                let up_to =
                    |share: f64| if share < 1.0 { whole.min((whole as f64 * share) as u64) } else { whole };
                up_to(to).saturating_sub(up_to(from)).min(u64::MAX - 1)
            }
            Self::Column(Column::Float(amounts)) => (amounts[edge.index()] * (to - from)).abs().to_bits(),
            Self::Metres => (graph.metres_of(edge) * (to - from)).abs().to_bits(),
            Self::Seconds => graph.seconds_of(edge, (to - from).abs(), before()).to_bits(),
        }
    }
}

impl<W: Cost> Graph<W> {
    pub(crate) fn resource(&self, name: &str) -> Result<Resource, Error> {
        let mut alike = self.columns().filter(|(own, _)| own.eq_ignore_ascii_case(name)).map(|it| it.1);
        match (name, self.column(name).ok().or_else(|| alike.next().filter(|_| alike.next().is_none()))) {
            (HOPS, _) => Ok(Resource::Hops),
            (_, Some(column)) => Ok(Resource::Column(column.clone())),
            ("length" | "metres", _) if self.roads().is_some() => Ok(Resource::Metres),
            ("time" | "seconds", _) if self.roads().is_some() => Ok(Resource::Seconds),
            _ => {
                let of_roads = self.roads().into_iter().flat_map(|_| ["length", "time"]);
                let known = self.columns().map(|(name, _)| name).chain(of_roads).chain([HOPS]);
                let known = Vec::from_iter(known.map(|name| format!("{name:?}"))).join(", ");
                let advice = if self.roads().is_none() {
                    ". Keep another when reading the graph, or add it with with_column"
                } else {
                    ""
                };
                Err(Error::Invalid(format!("there is no column {name:?}; the graph has {known}{advice}")))
            }
        }
    }

    /// The sum along a path of one of the graph's [`columns`](Self::columns), or of [`HOPS`]. [Roads](Self::roads)
    /// also have `length` in metres, and `time` in seconds with turns included.
    ///
    /// ```
    /// use sunward::graph::{Graph, Total};
    ///
    /// let roads = Graph::directed([("a", "b", 4), ("b", "c", 5)])?.with_column("toll", vec![0.5, 3.0])?;
    /// let path = roads.route("a", "c").shortest()?.found()?;
    /// assert_eq!(roads.total(&path, "toll")?, Total::Float(3.5));
    /// assert_eq!(roads.total(&path, "hops")?, Total::Integer(2));
    /// # Ok::<(), sunward::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`Error::Invalid`] if there is no such column or the path is of another graph, and [`Error::Overflow`].
    pub fn total(&self, path: &GraphPath<W>, column: &str) -> Result<Total, Error> {
        let resource = self.resource(column)?;
        if path.edges.iter().any(|edge| edge.index() >= self.edges().len()) {
            return Err(Error::Invalid("the path is not of this graph".into()));
        }
        let amounts = path.edges.iter().enumerate().map(|(step, &edge)| {
            let (from, to) = super::shapes::shares_used(path, step).into_inner();
            resource.amount(self, (edge, [from, to]), || Some(path.edges[step.checked_sub(1)?]))
        });
        resource.kind().total(amounts.fold(0, |sum, amount| resource.kind().plus(sum, amount)))
    }
}
