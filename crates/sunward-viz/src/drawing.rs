//! A drawing, before it takes a format.

use std::fmt;

use crate::sheet::{Lattice, Sheet};
use crate::svg::Svg;

/// Something to show, laid out and ready for any [`Format`](crate::Format). The same input gives the same bytes.
#[derive(Clone)]
#[must_use]
pub struct Drawing {
    pub(crate) title: String,
    pub(crate) caption: String,
    /// What several sheets use, such as the map.
    pub(crate) shared: Svg,
    pub(crate) sheets: Vec<Sheet>,
    /// The grid that every sheet shows.
    pub(crate) lattice: Option<Lattice>,
}

impl Drawing {
    pub(crate) fn new(title: String, sheets: Vec<Sheet>, shared: Svg) -> Self {
        Self { title, caption: String::new(), shared, sheets, lattice: None }
    }

    /// Replaces the heading.
    pub fn title(self, title: impl Into<String>) -> Self {
        Self { title: title.into(), ..self }
    }

    /// Sets a line beneath the heading, such as how the search ended.
    pub fn caption(self, caption: impl Into<String>) -> Self {
        Self { caption: caption.into(), ..self }
    }
}

impl fmt::Debug for Drawing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Drawing").field("title", &self.title).finish_non_exhaustive()
    }
}
