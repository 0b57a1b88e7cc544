//! Why a search stopped.

use std::fmt;

/// The limit that stopped a search.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum Reason {
    /// [`Limits::time`](crate::Limits::time).
    Time,
    /// [`Limits::expansions`](crate::Limits::expansions).
    Expansions,
    /// [`Limits::memory`](crate::Limits::memory), or more than 2³¹ stored states.
    Memory,
    /// Nothing costs as little as the query's `max_cost`.
    Cost,
    /// A [`beam`](crate::search::beam) died out after dropping states.
    Width,
    /// A method with no guarantee found nothing within `max_cost`, though something may be.
    GaveUp,
    /// [`Cancel::cancel`](crate::Cancel::cancel).
    Cancelled,
}

impl Reason {
    /// A word for programs to read, such as `time` or `gave_up`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Time => "time",
            Self::Expansions => "expansions",
            Self::Memory => "memory",
            Self::Cost => "cost",
            Self::Width => "width",
            Self::GaveUp => "gave_up",
            Self::Cancelled => "cancelled",
        }
    }
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Time => "the time limit",
            Self::Expansions => "the expansion limit",
            Self::Memory => "the memory limit",
            Self::Cost => "the cost ceiling",
            Self::Width => "the beam's width",
            Self::GaveUp => "an inexact method, which found nothing under the cost ceiling",
            Self::Cancelled => "cancellation",
        })
    }
}
