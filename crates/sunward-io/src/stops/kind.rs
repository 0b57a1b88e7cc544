//! Telling the formats of stops apart by a file's beginning.

use sunward::graph::Surface;
use sunward::{Message, Setting, message};

use super::matrix::{Head, Layout, Triangle, json, lists};
use super::{StopsFormat, points, tsplib};
use crate::columns::{has_usual_ends, position_columns};
use crate::lines::Lines;
use crate::number::{counts_up, is_numeric};
use crate::table::{Row, Table};
use crate::{Error, Source, dimacs, graphml, matrix_market, prepared};

/// Holds several rows of the widest matrix.
pub(super) const SAMPLE_BYTES: usize = 2 << 20;

const STOPS: Setting = Setting::new("stops");
const FORMAT: Setting = Setting::new("format");

fn is_graph() -> Message {
    message!["this is a graph; list the nodes to visit in a file, and give it with ", STOPS]
}

pub(super) fn is_either() -> Message {
    let (points, matrix) = (FORMAT.to("points"), FORMAT.to("matrix"));
    message!["this could be points or a distance matrix; say which with ", points, " or ", matrix]
}

fn is_neither() -> Message {
    let cause = "there are no stops here; give a TSPLIB file, a table with the columns x and y or lat and lon, a matrix \
                 of costs, or a graph with ";
    message![cause, STOPS]
}

pub(super) enum Kind {
    Tsplib,
    Points,
    Matrix(Layout),
    Triangle(Triangle),
    Lists,
    Json,
}

fn beginning(source: &mut Source<'_>) -> Result<Lines<'static>, Error> {
    Lines::open(source.sample(SAMPLE_BYTES)?)
}

impl Kind {
    pub fn of(source: &mut Source<'_>, asked: Option<StopsFormat>) -> Result<Self, Error> {
        let lines = beginning(source)?;
        if prepared::recognises(source)? {
            return Err(lines.file_error(is_graph()));
        }
        match asked {
            Some(StopsFormat::Tsplib) => Ok(Self::Tsplib),
            Some(StopsFormat::Points) => Ok(Self::Points),
            _ if json::recognises(&lines) => Ok(Self::Json),
            _ if lists::recognises(&lines) => Ok(Self::Lists),
            Some(StopsFormat::Matrix) => {
                let head = Head::of(|| beginning(source))?;
                if let Some(triangle) = Triangle::of(&head) {
                    return Ok(Self::Triangle(triangle));
                }
                Layout::of(&head)?.map(Self::Matrix).ok_or_else(|| lines.file_error(is_neither()))
            }
            None if tsplib::recognises(&lines) => Ok(Self::Tsplib),
            None if graphml::recognises(&lines) || matrix_market::recognises(&lines) => {
                Err(lines.file_error(is_graph()))
            }
            None => Self::of_table(source, lines),
        }
    }

    fn of_table(source: &mut Source<'_>, lines: Lines<'_>) -> Result<Self, Error> {
        let is_dimacs = dimacs::recognises(&lines);
        let mut table = points::open(lines)?;
        let head = Head::of(|| beginning(source))?;
        if let Some(triangle) = Triangle::of(&head)
            .filter(|_| table.header.as_ref().and_then(position_columns).is_none() && !is_dimacs)
        {
            return Ok(Self::Triangle(triangle));
        }
        let layout = match (Layout::of(&head), table.header.as_ref().and_then(position_columns)) {
            // Stops may be called x and y.
            (Ok(Some(layout)), Some(_)) if layout.names_agree && layout.rows_seen > 1 => {
                let is_plain = layout.has_empty_corner || layout.rows_seen > 2;
                return if is_plain {
                    Ok(Self::Matrix(layout))
                } else {
                    Err(table.lines.file_error(is_either()))
                };
            }
            (_, Some(_)) => return Ok(Self::Points),
            (layout, None) => layout?,
        };
        let doubt = match layout {
            Some(layout) if layout.names_agree || layout.has_empty_diagonal => {
                return Ok(Self::Matrix(layout));
            }
            _ if is_dimacs || head.rows().next().is_some_and(has_usual_ends) || lists_edges(&head) => {
                is_graph()
            }
            Some(layout) if !(2..=3).contains(&layout.width()) || layout.has_empty_corner => {
                return Ok(Self::Matrix(layout));
            }
            Some(layout) if layout.rows_seen == layout.count => is_either(),
            Some(layout) if layout.count == 3 && !are_numbered_points(&head) => {
                let cause = "these rows could be points, edges or part of a matrix; for points add ";
                message![cause, FORMAT.to("points"), ", and for a graph list the nodes to visit with ", STOPS]
            }
            Some(_) => return Ok(Self::Points),
            // Text in the wrong encoding has a better message of its own.
            None => (0..=head.rows().count())
                .try_for_each(|_| table.advance().map(drop))
                .map(|()| is_neither())?,
        };
        Err(table.lines.file_error(doubt))
    }
}

/// Whether most rows are two names and perhaps a weight.
fn lists_edges(head: &Head) -> bool {
    let is_edge = |row: &&Row| {
        !row.iter().take(2).any(is_numeric) && (row.len() == 2 || (row.len() == 3 && is_numeric(row.get(2))))
    };
    2 * head.rows().filter(is_edge).count() > head.rows().count()
}

/// Whether rows of three numbers are `NUMBER X Y`. In a list of edges, the second is a node's number too.
fn are_numbered_points(head: &Head) -> bool {
    let rows = head.rows().filter(|row| is_numeric(row.get(0)));
    let is_node = |row: &Row| row.get(1).parse().is_ok_and(|node: usize| node <= head.rows().count() + 1);
    (0..2).any(|first| counts_up(rows.clone().map(|row| row.get(0)), first)) && !rows.clone().all(is_node)
}

/// Whether the file could not be meant as a graph or a map.
pub(super) fn is_plain(source: &mut Source<'_>) -> Result<bool, Error> {
    // `x y` alone may be an edge.
    let names_points = |table: Table<'_>| {
        table.header.filter(|header| position_columns(header).is_some()).is_some_and(|header| {
            let is_earth = position_columns(&header).is_some_and(|(_, surface)| surface == Surface::Earth);
            (is_earth || header.len() > 2) && !has_usual_ends(&header)
        })
    };
    Ok(match Kind::of(source, None) {
        Ok(Kind::Tsplib | Kind::Json | Kind::Lists) => true,
        Ok(Kind::Triangle(triangle)) => triangle.is_plain,
        Ok(Kind::Points) => points::open(beginning(source)?).is_ok_and(names_points),
        Ok(Kind::Matrix(layout)) => layout.names_agree && layout.has_empty_diagonal,
        Err(_) => false,
    })
}
