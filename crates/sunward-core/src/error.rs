//! What can go wrong.

use std::convert::Infallible;
use std::fmt;

use crate::{Cost, Message, Reason};

/// Why there is no answer. `E` is the error of a fallible [`Problem`](crate::Problem).
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Error<E = Infallible> {
    /// The problem's own `successors` failed.
    Problem(E),

    /// A step cost, weight, estimate or ceiling is negative, NaN or infinite.
    #[non_exhaustive]
    InvalidCost {
        /// Which number it was.
        what: String,
        /// Its value.
        value: f64,
        /// Its value as text, which a [`CustomCost`](crate::CustomCost) has even if it is no number.
        text: Box<str>,
    },

    /// A path costs more than the cost type holds.
    Overflow,

    /// A graph has no such node.
    #[non_exhaustive]
    UnknownNode {
        /// The name that was asked for.
        name: String,
        /// The end of the message: near names, or the range of node numbers.
        hint: String,
    },

    /// An argument is out of range, or an input is past a documented limit.
    Invalid(String),

    /// A request is ambiguous or does not fit the input. The message names the setting that would settle it.
    Refused(Message),

    /// No path exists. Only [`Outcome::found`](crate::Outcome::found) returns this.
    Unreachable,

    /// A limit ended the work: from [`Outcome::found`](crate::Outcome::found), and from iterators.
    Stopped(Reason),
}

impl<E: fmt::Display> fmt::Display for Error<E> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Problem(error) => error.fmt(f),
            Self::InvalidCost { what, text, .. } => {
                write!(f, "{what} is {text}, but must be finite and not negative")
            }
            Self::Overflow => {
                f.write_str("a path's cost overflows; use smaller weights or a wider number type")
            }
            Self::UnknownNode { name, hint } => write!(f, "there is no node {name:?}{hint}"),
            Self::Invalid(text) => f.write_str(text),
            Self::Refused(message) => message.fmt(f),
            Self::Unreachable => f.write_str("no path exists"),
            Self::Stopped(reason) => write!(f, "stopped by {reason}"),
        }
    }
}

// Written out, since a derive macro would take longer to compile than all of this crate.
impl<E: std::error::Error> std::error::Error for Error<E> {
    fn source(&self) -> Option<&(dyn std::error::Error + 'static)> {
        match self {
            Self::Problem(error) => error.source(),
            _ => None,
        }
    }
}

impl<E> Error<E> {
    /// An [`UnknownNode`](Self::UnknownNode). A hint begins with its own punctuation, or is empty.
    pub fn unknown_node(name: impl Into<String>, hint: impl Into<String>) -> Self {
        Self::UnknownNode { name: name.into(), hint: hint.into() }
    }

    /// Passes a valid cost through, and names an invalid one as `what`.
    ///
    /// # Errors
    /// [`InvalidCost`](Self::InvalidCost) if it is negative, NaN or infinite.
    #[inline]
    pub fn check<C: Cost>(cost: C, what: impl fmt::Display) -> Result<C, Self> {
        if cost.is_valid() { Ok(cost) } else { Err(Self::invalid_cost(cost, &what)) }
    }

    #[cold]
    fn invalid_cost<C: Cost>(cost: C, what: &dyn fmt::Display) -> Self {
        let value = cost.to_f64();
        let text = if C::IS_NUMBER { value.to_string() } else { cost.to_string() };
        Self::InvalidCost { what: what.to_string(), value, text: text.into() }
    }

    /// Refuses a [`Custom`](crate::Custom) cost on behalf of `what`, which does more than add and compare.
    ///
    /// # Errors
    /// [`Invalid`](Self::Invalid) for such a cost.
    pub fn require_number<C: Cost>(what: &str) -> Result<(), Self> {
        if C::IS_NUMBER {
            return Ok(());
        }
        Err(Self::Invalid(format!("{what} needs costs that are floats or integers of up to 64 bits")))
    }
}

impl<E: fmt::Display> Error<E> {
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
            Self::InvalidCost { what, value, text } => Error::InvalidCost { what, value, text },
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
pub fn nth_or_error<T, E>(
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
