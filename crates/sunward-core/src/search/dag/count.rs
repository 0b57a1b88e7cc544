//! Counting paths without listing them.

use std::fmt;
use std::ops::Add;

/// How many shortest paths there are. Parallel edges make different paths.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum PathCount {
    /// Just so many.
    Exact(u128),
    /// More than a `u128` holds: this many, rounded. It is infinite past 10³⁰⁸.
    About(#[cfg_attr(feature = "serde", serde(with = "finite_or_none"))] f64),
    /// Some pass a cycle that costs nothing, such as a two-way edge of weight 0, so the shortest walks are endless.
    Endless,
}

/// JSON has no infinity.
#[cfg(feature = "serde")]
mod finite_or_none {
    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    pub fn serialize<S: Serializer>(count: &f64, serializer: S) -> Result<S::Ok, S::Error> {
        count.is_finite().then_some(count).serialize(serializer)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<f64, D::Error> {
        Ok(Option::deserialize(deserializer)?.unwrap_or(f64::INFINITY))
    }
}

impl PathCount {
    /// The nearest `f64`.
    pub fn to_f64(self) -> f64 {
        match self {
            Self::Exact(count) => count as f64,
            Self::About(count) => count,
            Self::Endless => f64::INFINITY,
        }
    }
}

impl Add for PathCount {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        match (self, other) {
            (Self::Exact(a), Self::Exact(b)) if a.checked_add(b).is_some() => Self::Exact(a + b),
            (Self::Endless, _) | (_, Self::Endless) => Self::Endless,
            _ => Self::About(self.to_f64() + other.to_f64()),
        }
    }
}

impl fmt::Display for PathCount {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Exact(count) => count.fmt(f),
            Self::About(f64::INFINITY) => f.write_str("more than 1e308"),
            Self::About(count) => write!(f, "about {count:.3e}"),
            Self::Endless => f.write_str("endlessly many"),
        }
    }
}

/// Adds to each node's count those of the nodes with an edge to it, in topological order (Kahn's algorithm).
/// `counts` begins with 1 for each source, and `heads` gives where a node's edges lead.
pub fn count_paths<I: Iterator<Item = usize>>(counts: &mut [PathCount], heads: impl Fn(usize) -> I) {
    let mut waiting_for = vec![0usize; counts.len()];
    (0..counts.len()).flat_map(&heads).for_each(|head| waiting_for[head] += 1);
    let mut ready = Vec::from_iter((0..counts.len()).filter(|&node| waiting_for[node] == 0));
    while let Some(tail) = ready.pop() {
        for head in heads(tail) {
            counts[head] = counts[head] + counts[tail];
            waiting_for[head] -= 1;
            ready.extend((waiting_for[head] == 0).then_some(head));
        }
    }
    // A node that still waits lies on a cycle, or beyond one.
    for (count, _) in counts.iter_mut().zip(waiting_for).filter(|&(_, left)| left > 0) {
        *count = PathCount::Endless;
    }
}
