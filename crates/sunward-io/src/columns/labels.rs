//! The usual columns of a table that is not in a file, such as a data frame.

use sunward::graph::Surface;

use super::{NODE_NAMES, end_columns, position_columns};
use crate::table::{Row, Separator, find_column};

/// Which columns of a table have the names that the readers of files know.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct NamedColumns {
    /// An edge's source and target, if only one pair of columns could be.
    pub ends: Option<(usize, usize)>,
    /// Longitude and latitude, or else x and y.
    pub position: Option<([usize; 2], Surface)>,
    /// A node's or a stop's name.
    pub name: Option<usize>,
}

impl NamedColumns {
    /// From the columns' labels, in order.
    ///
    /// ```
    /// let columns = sunward_io::NamedColumns::of(["Name", "Lat", "Lon"]);
    /// assert_eq!(columns.position, Some(([2, 1], sunward::graph::Surface::Earth)));
    /// ```
    pub fn of<'a>(labels: impl IntoIterator<Item = &'a str>) -> Self {
        let fields =
            Vec::from_iter(labels.into_iter().map(|label| label.replace(['\t', '"', '\r', '\n'], " ")));
        let header = Row::of(&fields.join("\t"), Separator::Byte(b'\t'));
        Self {
            ends: end_columns(&header).ok().flatten(),
            position: position_columns(&header),
            name: find_column(&header, NODE_NAMES),
        }
    }
}
