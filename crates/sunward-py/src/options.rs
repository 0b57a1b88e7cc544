//! Keyword arguments as the library's options. A keyword has its field's name, and `None` leaves the default.

use pyo3::prelude::*;
use pyo3::types::PyString;
use sunward::options::{Choice, GridOptions, PuzzleOptions, RouteOptions, TourOptions};
use sunward::{Error, Note, Setting};

use crate::convert::real;
use crate::limits::Keywords;
use crate::notes::warn;
use crate::outcome::{InputError, raise};

type Value<'a, 'py> = &'a Bound<'py, PyAny>;

pub trait Options: Default {
    /// Returns whether there is an option of this name.
    fn set(&mut self, name: &str, value: Value<'_, '_>) -> PyResult<bool>;

    fn checked(&self) -> Result<Vec<Note>, Error>;
}

/// Each row is a field, and the function that converts a keyword's value for it.
macro_rules! keywords {
    ($options:ty, $check:expr, { $($field:ident: $convert:expr),+ $(,)? }) => {
        impl Options for $options {
            fn set(&mut self, name: &str, value: Value<'_, '_>) -> PyResult<bool> {
                match name {
                    $(
                        stringify!($field) if value.is_none() => {}
                        stringify!($field) => self.$field = $convert(stringify!($field), value)?,
                    )+
                    _ => return Ok(false),
                }
                Ok(true)
            }

            fn checked(&self) -> Result<Vec<Note>, Error> {
                $check(self)
            }
        }
    };
}

// The other options of a route are arguments of the methods that they apply to.
keywords!(RouteOptions, RouteOptions::check, {
    algorithm: choice,
});

keywords!(GridOptions, GridOptions::check, {
    moves: choice,
    corners: choice,
    agent_size: whole,
    algorithm: choice,
    weight: some_real,
    heuristic: choice,
    max_cost: some_real,
    waypoints: switch,
    closest: switch,
    fewest_turns: switch,
});

keywords!(PuzzleOptions, nothing_to_check, {
    algorithm: choice,
    heuristic: choice,
    tables: choice,
    max_cost: some_whole,
});

keywords!(TourOptions, nothing_to_check, {
    start: some_whole,
    end: some_whole,
    open: switch,
    method: choice,
    seed: whole,
});

fn nothing_to_check<T>(_: &T) -> Result<Vec<Note>, Error> {
    Ok(Vec::new())
}

/// A call's keywords. As an argument it has been checked, and its notes have been issued.
pub struct Request<T> {
    pub options: T,
    pub limits: Keywords,
}

impl<T: Options> Request<T> {
    /// For keywords that were checked before, such as those of an answer that is drawn.
    pub fn again(keywords: Value<'_, '_>) -> PyResult<Self> {
        let mut options = T::default();
        let limits = Keywords::beside(keywords, |name, value| options.set(name, value))?;
        Ok(Self { options, limits })
    }
}

impl<T: Options> FromPyObject<'_, '_> for Request<T> {
    type Error = PyErr;

    fn extract(keywords: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        let request = Self::again(&keywords)?;
        warn(keywords.py(), &request.options.checked().map_err(raise)?)?;
        Ok(request)
    }
}

pub fn named<T: Choice>(setting: &'static str, name: &str) -> PyResult<T> {
    T::parse(Setting::new(setting), name).map_err(raise)
}

/// A number stands for its digits, as in `moves=4`.
pub fn choice<T: Choice>(setting: &'static str, value: Value<'_, '_>) -> PyResult<T> {
    match value.cast::<PyString>() {
        Ok(name) => named(setting, name.to_str()?),
        Err(_) => named(setting, &real(value).map_or_else(|_| format!("{value:?}"), |it| it.to_string())),
    }
}

fn whole<T: TryFrom<u64>>(name: &str, value: Value<'_, '_>) -> PyResult<T> {
    value.extract::<u64>().ok().and_then(|number| number.try_into().ok()).ok_or_else(|| {
        let most = u64::MAX >> (64 - 8 * size_of::<T>());
        InputError::new_err(format!("{name} is {value:?}, but must be a whole number from 0 to {most}"))
    })
}

fn some_whole<T: TryFrom<u64>>(name: &str, value: Value<'_, '_>) -> PyResult<Option<T>> {
    whole(name, value).map(Some)
}

fn some_real(_: &str, value: Value<'_, '_>) -> PyResult<Option<f64>> {
    real(value).map(Some)
}

fn switch(_: &str, value: Value<'_, '_>) -> PyResult<bool> {
    value.is_truthy()
}
