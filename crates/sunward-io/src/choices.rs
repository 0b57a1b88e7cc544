//! What the values of the readers' options are called.

use sunward::options::{Choice, Name};

use crate::{MapFormat, StopsFormat, Unknown, Zero};

/// The other formats are always known by their content.
impl Choice for MapFormat {
    const NAMES: &'static [Name<Self>] = &[
        Name::new("maze", Self::Maze).help("A character for each cell"),
        Name::new("table", Self::Table).or(&["csv"]).help("A field for each cell, as in CSV"),
    ];
}

impl Choice for Zero {
    const NAMES: &'static [Name<Self>] = &[
        Name::new("wall", Self::Wall).help("A wall; other numbers are costs"),
        Name::new("floor", Self::Floor).or(&["free", "open"]).help("An open cell; other numbers are walls"),
        Name::new("cost", Self::Cost).help("A cell that costs nothing"),
    ];
}

impl Choice for Unknown {
    const NAMES: &'static [Name<Self>] =
        &[Name::new("wall", Self::Wall), Name::new("floor", Self::Floor).or(&["free", "open"])];
}

impl Choice for StopsFormat {
    const NAMES: &'static [Name<Self>] = &[
        Name::new("points", Self::Points).help("A position in each row"),
        Name::new("matrix", Self::Matrix).help("The cost from each stop to each"),
        Name::new("tsplib", Self::Tsplib).help("A .tsp or .atsp file"),
    ];
}
