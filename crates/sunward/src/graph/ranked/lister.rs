//! Any of the ways to list paths.

use super::Mode;
use super::by_prefix::PrefixLister;
use super::enumerate::Enumerator;
use super::watch::Watch;
use crate::graph::conditions::FrontLister;
use crate::graph::hierarchy::damaged;
use crate::graph::{GraphPath, Route};
use crate::{Cost, Error, Meter, Reason, Stats};

pub(in crate::graph) enum Lister<W: Cost> {
    BySidetracks(Box<Enumerator<W>>),
    /// Under turn rules or conditions, or between points on edges.
    ByPrefixes(Box<PrefixLister<W>>),
    Front(Box<FrontLister<W>>),
}

impl<W: Cost> Lister<W> {
    pub fn new(route: Route<W>, mode: Mode) -> Result<Self, Error> {
        if route.located.is_some() || route.conditions.is_some() {
            return Ok(Self::ByPrefixes(Box::new(PrefixLister::new(route, mode)?)));
        }
        let ends = route.checked_nodes()?;
        Ok(Self::BySidetracks(Box::new(Enumerator::new(route, ends, mode))))
    }

    /// Moves to the next path and returns its cost. Must not be called after `None` or an error.
    #[inline]
    pub(super) fn advance(&mut self, watch: &mut impl Watch<W>) -> Result<Option<W>, Error> {
        let (next, has_current) = match self {
            Self::BySidetracks(search) => match search.advance(watch) {
                _ if search.is_damaged() => return Err(damaged()),
                next => (next, search.has_current()),
            },
            Self::ByPrefixes(search) => (search.advance(watch), search.has_current()),
            Self::Front(search) => (search.advance(), search.current.is_some()),
        };
        match next {
            Ok(Some(cost)) if cost >= W::CAP => Err(Error::Overflow),
            Err(Reason::Cost) if has_current => Ok(None),
            other => other.map_err(Error::Stopped),
        }
    }

    pub fn current(&self) -> Option<GraphPath<W>> {
        match self {
            Self::BySidetracks(search) => search.current(),
            Self::ByPrefixes(search) => search.current(),
            Self::Front(search) => search.current.clone(),
        }
    }

    pub fn lower_bound(&self) -> W {
        match self {
            Self::BySidetracks(search) => search.lower_bound(),
            Self::ByPrefixes(search) => search.lower_bound,
            Self::Front(search) => search.lower_bound,
        }
    }

    pub fn meter(&mut self) -> &mut Meter {
        match self {
            Self::BySidetracks(search) => search.meter(),
            Self::ByPrefixes(search) => &mut search.meter,
            Self::Front(search) => &mut search.meter,
        }
    }

    pub fn stats(&self) -> Stats {
        match self {
            Self::BySidetracks(search) => search.stats(),
            Self::ByPrefixes(search) => search.meter.stats(),
            Self::Front(search) => search.meter.stats(),
        }
    }
}
