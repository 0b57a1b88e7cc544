//! What can go wrong.

use std::convert::Infallible;

use crate::{Cost, Message, Reason};

/// Why there is no answer. `E` is the error of a fallible [`Problem`](crate::Problem).
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Error<E = Infallible> {
    /// The problem's own `successors` failed.
    #[error(transparent)]
    Problem(E),

    /// A step cost, weight, estimate or ceiling is negative, NaN or infinite.
    #[error("{what} is {value}, but must be finite and not negative")]
    #[non_exhaustive]
    InvalidCost {
        /// Which number it was.
        what: String,
        /// Its value.
        value: f64,
    },

    /// A path costs more than the cost type holds.
    #[error("a path's cost overflows; use smaller weights or a wider number type")]
    Overflow,

    /// A graph has no such node.
    #[error("there is no node {name:?}{hint}")]
    #[non_exhaustive]
    UnknownNode {
        /// The name that was asked for.
        name: String,
        /// The end of the message: near names, or the range of node numbers.
        hint: String,
    },

    /// An argument is out of range, or an input is past a documented limit.
    #[error("{0}")]
    Invalid(String),

    /// A request is ambiguous or does not fit the input. The message names the setting that would settle it.
    #[error("{0}")]
    Refused(Message),

    /// No path exists. Only [`Outcome::found`](crate::Outcome::found) returns this.
    #[error("no path exists")]
    Unreachable,

    /// A limit ended the work: from [`Outcome::found`](crate::Outcome::found), and from iterators.
    #[error("stopped by {0}")]
    Stopped(Reason),
}

impl<E> Error<E> {
    /// Passes a valid cost through, and names an invalid one.
    #[inline]
    pub(crate) fn check<C: Cost>(cost: C, what: impl std::fmt::Display) -> Result<C, Self> {
        if cost.is_valid() { Ok(cost) } else { Err(Self::invalid_cost(cost.to_f64(), &what)) }
    }

    #[cold]
    fn invalid_cost(value: f64, what: &dyn std::fmt::Display) -> Self {
        Self::InvalidCost { what: what.to_string(), value }
    }
}

impl<E: std::fmt::Display> Error<E> {
    /// The error's text, with any settings that it names left for a front end to spell.
    pub fn message(&self) -> Message {
        match self {
            Self::Refused(message) => message.clone(),
            other => other.to_string().into(),
        }
    }
}

impl From<Error> for Message {
    fn from(error: Error) -> Self {
        error.message()
    }
}

impl Error {
    /// The same error, where a problem's own could have stood: `outcome.found().map_err(Error::widen)?`.
    pub fn widen<E>(self) -> Error<E> {
        match self {
            Self::InvalidCost { what, value } => Error::InvalidCost { what, value },
            Self::Overflow => Error::Overflow,
            Self::UnknownNode { name, hint } => Error::UnknownNode { name, hint },
            Self::Invalid(message) => Error::Invalid(message),
            Self::Refused(message) => Error::Refused(message),
            Self::Unreachable => Error::Unreachable,
            Self::Stopped(reason) => Error::Stopped(reason),
        }
    }
}

impl<E> From<Reason> for Error<E> {
    fn from(reason: Reason) -> Self {
        Self::Stopped(reason)
    }
}

/// `Iterator::nth` that stops at an error. Skipping one would make a limit look like the end of the list.
pub(crate) fn nth_or_error<T, E>(
    skipped: usize,
    mut next: impl FnMut() -> Option<Result<T, E>>,
) -> Option<Result<T, E>> {
    for _ in 0..skipped {
        if let Err(error) = next()? {
            return Some(Err(error));
        }
    }
    next()
}
