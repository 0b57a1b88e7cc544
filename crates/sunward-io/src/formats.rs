//! The table of formats: what each is called, and for a graph's, how it is recognised and read.

use sunward::{Setting, message};

use crate::attributed::{dot, gml, node_link};
use crate::dialect::{DECIMAL, DELIMITER, HEADER};
use crate::graph_options::{
    ADJACENCY, KEEP, NAMES, PROFILE, SOURCE, SUM_DUPLICATES, TARGET, UNWEIGHTED, WEIGHT, ZERO_EDGES,
};
use crate::lines::Lines;
use crate::{
    Error, GraphFile, GraphFormat, GraphOptions, MapFormat, Source, StopsFormat, adjacency, dimacs,
    edge_table, graphml, matrix_market, tntp,
};

/// What a format is called.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct FormatName {
    /// For programs, in snake case.
    pub code: &'static str,
    /// For people.
    pub title: &'static str,
}

const fn name(code: &'static str, title: &'static str) -> FormatName {
    FormatName { code, title }
}

/// A text format for graphs.
struct Row {
    format: GraphFormat,
    name: FormatName,
    /// Those that it has a use for, beyond the ones that every format has.
    settings: &'static [Setting],
    recognises: fn(&mut Lines<'_>, &GraphOptions) -> Result<bool, Error>,
    /// It also gets the file's size on disk, or 0.
    read: fn(Lines<'_>, u64, &GraphOptions) -> Result<GraphFile, Error>,
}

/// The first that recognises a file reads it.
static GRAPH_FORMATS: [Row; 9] = [
    Row {
        format: GraphFormat::Tntp,
        name: name("tntp", "TNTP"),
        settings: &[WEIGHT, UNWEIGHTED, KEEP],
        recognises: |lines, _| Ok(tntp::recognises(lines)),
        read: |lines, _, options| tntp::read_network(lines, options),
    },
    Row {
        format: GraphFormat::GraphMl,
        name: name("graphml", "GraphML"),
        settings: &[WEIGHT, UNWEIGHTED, KEEP, NAMES],
        recognises: |lines, _| Ok(graphml::recognises(lines)),
        read: |lines, _, options| graphml::read(lines, options),
    },
    Row {
        format: GraphFormat::Gml,
        name: name("gml", "GML"),
        settings: &[WEIGHT, UNWEIGHTED, KEEP, NAMES],
        recognises: |lines, _| Ok(gml::recognises(lines)),
        read: |lines, _, options| gml::read(lines, options),
    },
    Row {
        format: GraphFormat::Dot,
        name: name("dot", "DOT"),
        settings: &[WEIGHT, UNWEIGHTED, KEEP, NAMES],
        recognises: |lines, _| Ok(dot::recognises(lines)),
        read: |lines, _, options| dot::read(lines, options),
    },
    Row {
        format: GraphFormat::NodeLink,
        name: name("node_link", "node-link JSON"),
        settings: &[WEIGHT, UNWEIGHTED, KEEP, NAMES],
        recognises: |lines, _| Ok(node_link::recognises(lines)),
        read: |lines, _, options| node_link::read(lines, options),
    },
    Row {
        format: GraphFormat::MatrixMarket,
        name: name("matrix_market", "Matrix Market"),
        settings: &[UNWEIGHTED, SUM_DUPLICATES],
        recognises: |lines, _| Ok(matrix_market::recognises(lines)),
        read: |lines, _, options| matrix_market::read(lines, options).map(GraphFile::new),
    },
    // Before DIMACS, since a row `a 0 4 2` looks like an arc.
    Row {
        format: GraphFormat::AdjacencyMatrix,
        name: name("adjacency_matrix", "adjacency matrix"),
        settings: &[UNWEIGHTED, ADJACENCY, ZERO_EDGES, DELIMITER, DECIMAL, HEADER],
        recognises: |lines, options| Ok(adjacency::recognise(lines, options)?.is_some()),
        read: |mut lines, _, options| match adjacency::recognise(&mut lines, options)? {
            Some(layout) => adjacency::read(lines, layout, options),
            None => Err(lines.file_error("this is no adjacency matrix")),
        },
    },
    Row {
        format: GraphFormat::Dimacs,
        name: name("dimacs", "DIMACS"),
        settings: &[],
        recognises: |lines, _| Ok(dimacs::recognises(lines)),
        read: |lines, size, options| dimacs::read(lines, size, options.direction()).map(GraphFile::new),
    },
    Row {
        format: GraphFormat::EdgeList,
        name: name("edge_list", "edge list"),
        settings: &[SOURCE, TARGET, WEIGHT, UNWEIGHTED, KEEP, DELIMITER, DECIMAL, HEADER],
        recognises: |_, _| Ok(true),
        read: |lines, _, options| edge_table::read(lines, options),
    },
];

/// Refuses a setting that the format has no use for, since the user expects it to change something.
pub(crate) fn read_text_graph(source: Source<'_>, options: &GraphOptions) -> Result<GraphFile, Error> {
    let size = source.size;
    let mut lines = Lines::open(source)?;
    for row in &GRAPH_FORMATS {
        if !(row.recognises)(&mut lines, options)? {
            continue;
        }
        let mut given =
            options.settings().into_iter().chain(lines.dialect.settings()).filter(|(_, is_given)| *is_given);
        if let Some((setting, _)) = given.find(|(setting, _)| !row.settings.contains(setting)) {
            let cause = match setting == PROFILE {
                true => "this is neither OpenStreetMap's XML nor its PBF, so it has no use for ".into(),
                false => format!("this {} file has no use for ", row.name.title),
            };
            return Err(lines.file_error(message![cause, setting, "; leave it out"]));
        }
        return Ok(GraphFile { format: row.format, ..(row.read)(lines, size, options)? });
    }
    Err(lines.file_error("this is no kind of graph that Sunward reads"))
}

impl GraphFormat {
    /// Whether its edges can have several numbers.
    pub(crate) fn has_columns(self) -> bool {
        GRAPH_FORMATS.iter().any(|row| row.format == self && row.settings.contains(&KEEP))
    }

    /// What it is called.
    pub fn name(self) -> FormatName {
        let row = GRAPH_FORMATS.iter().find(|row| row.format == self);
        match (row, self) {
            (Some(row), _) => row.name,
            (None, Self::OpenStreetMap) => name("openstreetmap", "OpenStreetMap"),
            (None, _) => name("prepared", "prepared graph"),
        }
    }
}

impl MapFormat {
    /// What it is called.
    pub fn name(self) -> FormatName {
        match self {
            Self::MovingAi => name("moving_ai", "Moving AI map"),
            Self::Maze => name("maze", "maze"),
            Self::Table => name("table", "table of costs"),
            Self::Image => name("image", "image"),
            Self::Ros => name("ros", "ROS map"),
            Self::Prepared => name("prepared_map", "prepared map"),
        }
    }
}

impl StopsFormat {
    /// What it is called.
    pub fn name(self) -> FormatName {
        match self {
            Self::Tsplib => name("tsplib", "TSPLIB"),
            Self::Points => name("points", "table of points"),
            Self::Matrix => name("matrix", "distance matrix"),
        }
    }
}
