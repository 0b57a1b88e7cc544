//! Listings that a test on prefixes prunes.

use std::iter::FusedIterator;

use super::by_prefix::PrefixLister;
use super::watch::Watch;
use super::{Lister, Mode, Paths};
use crate::graph::{GraphPath, Route};
use crate::{Cost, Error, Stats};

/// The iterator that [`Route::paths_where`] and [`Route::walks_where`] return. It ends as [`Paths`] does.
#[must_use = "iterators are lazy"]
pub struct Pruned<W: Cost, F> {
    paths: Paths<W>,
    test: Test<F>,
}

struct Test<F>(F);

impl<W: Cost, F: FnMut(&GraphPath<W>) -> bool> Watch<W> for Test<F> {
    const PRUNES: bool = true;

    fn allows(&mut self, prefix: &GraphPath<W>) -> bool {
        self.0(prefix)
    }
}

impl<W: Cost> Route<W> {
    /// Those [`paths`](Self::paths) of which every prefix passes a test, from the start alone to the whole path.
    ///
    /// Nothing that begins with a refused prefix is looked at, and no prefix is tested twice. The test cannot guide the
    /// search, so for a sum, [`limit`](Self::limit) is far faster.
    ///
    /// ```
    /// use sunward::Graph;
    ///
    /// let graph = Graph::directed([("a", "b", 1), ("b", "c", 1), ("c", "d", 1), ("b", "d", 4), ("a", "c", 5)])?;
    /// let [b, c] = [graph.node("b")?, graph.node("c")?];
    /// let not_both = graph.route("a", "d").paths_where(|prefix| !(prefix.nodes.contains(&b) && prefix.nodes.contains(&c)));
    /// assert_eq!(not_both.map(|path| Ok(path?.cost)).collect::<Result<Vec<_>, sunward::Error>>()?, [5, 6]);
    /// # Ok::<(), sunward::Error>(())
    /// ```
    pub fn paths_where<F: FnMut(&GraphPath<W>) -> bool>(self, test: F) -> Pruned<W, F> {
        let mode = self.loopless_mode();
        Pruned::new(self, mode, test)
    }

    /// Likewise for [`walks`](Self::walks). If the test lets a walk go round for ever but never arrive, only a limit or a
    /// ceiling ends the search.
    pub fn walks_where<F: FnMut(&GraphPath<W>) -> bool>(self, test: F) -> Pruned<W, F> {
        Pruned::new(self, Mode::Walks, test)
    }
}

impl<W: Cost, F> Pruned<W, F> {
    fn new(route: Route<W>, mode: Mode, test: F) -> Self {
        let lister = PrefixLister::new(route, mode).map(|lister| Lister::ByPrefixes(Box::new(lister)));
        Self { paths: Paths::of(lister), test: Test(test) }
    }

    /// See [`Paths::lower_bound`].
    pub fn lower_bound(&self) -> W {
        self.paths.lower_bound()
    }

    /// See [`Paths::stats`].
    pub fn stats(&self) -> Stats {
        self.paths.stats()
    }
}

impl<W: Cost, F: FnMut(&GraphPath<W>) -> bool> Iterator for Pruned<W, F> {
    type Item = Result<GraphPath<W>, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        self.paths.advance(&mut self.test).map(|_| self.paths.current()).transpose()
    }
}

impl<W: Cost, F: FnMut(&GraphPath<W>) -> bool> FusedIterator for Pruned<W, F> {}

impl<W: Cost, F> std::fmt::Debug for Pruned<W, F> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Pruned").field("paths", &self.paths).finish_non_exhaustive()
    }
}
