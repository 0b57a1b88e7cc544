//! Lists that name a graph's nodes: stops, and closures.

use sunward::graph::{Changes, Names, NodeId, Snapper};
use sunward::{Cost, Graph, message};

use crate::columns::{NODE_NAMES, UNMARKED, end_pairs};
use crate::dialect::HEADER;
use crate::dimacs_queries::{self, Problem};
use crate::error::quoted;
use crate::lines::Lines;
use crate::number::is_numeric;
use crate::places::{Locator, PlaceColumns};
use crate::table::{Row, Table, find_column, names_a_node, plain, text};
use crate::{Error, Place, Source, parse_position, spellings};

fn is_header(row: &Row, names: &Names) -> bool {
    let is_node = |name: &str| spellings::find(names, name).is_some();
    let named = end_pairs(row, false).first().map(|ends| ends.0).or_else(|| find_column(row, NODE_NAMES));
    // `Bus Stop` may be a node, and `Mill,Stop` an edge.
    named.is_some_and(|column| !is_node(row.get(column)))
        && !is_node(&row.iter().collect::<Vec<_>>().join(" "))
        && (row.len() > 2 || !row.iter().any(is_node))
}

/// Of the columns that are headed like a node's, the one that names the most.
fn name_column(table: &Table<'_>, names: &Names) -> Option<usize> {
    let (header, sample) = (table.header.as_ref()?, table.sample());
    let is_named = |&column: &usize| NODE_NAMES.contains(&plain(header.get(column)).as_str());
    let known = |&column: &usize| {
        sample.iter().filter(|row| spellings::find(names, row.get(column)).is_some()).count()
    };
    (0..header.len()).rev().filter(is_named).max_by_key(known)
}

/// Calls `each` with one or two names for every row, and the row as written.
fn each_row(
    table: &mut Table<'_>,
    names: &Names,
    mut each: impl FnMut(&[&str], &str, &Lines<'_>) -> Result<(), Error>,
) -> Result<(), Error> {
    let ends = table.ends()?;
    if ends.is_none() {
        // Below a node, `Stop` may as well be a name that the graph lacks.
        table.check_title(|line| names_a_node(line, names))?;
    }
    let header = table.header.as_ref().filter(|header| header.len() > 1);
    let node_column = header.map(|_| name_column(table, names).unwrap_or(0));
    let declared = table.lines.dialect.separator;
    // Without columns, rows of one name and of two are mixed, so each is split as it needs to be.
    let mut take = |line: &str, in_columns: Option<(&Row, usize)>, lines: &Lines<'_>| {
        let loose;
        let fields = match (in_columns, ends) {
            (Some((row, _)), Some((from, to))) if !row.get(from).is_empty() => {
                vec![row.get(from), row.get(to)]
            }
            (Some((row, node)), _) => vec![row.get(node)],
            (None, _) => {
                loose = match declared {
                    Some(separator) => Row::of(line, separator),
                    None => Row::reading_of(line, |name| spellings::find(names, name).is_some()),
                };
                loose.iter().collect()
            }
        };
        if fields.is_empty() {
            return Ok(());
        }
        each(fields.strip_suffix(&[""]).unwrap_or(&fields), line, lines)
    };
    // A list of nodes may stand above a table of edges.
    for (number, line) in table.title.iter().skip_while(|(_, line)| !names_a_node(line, names)) {
        take(line, None, &table.lines)
            .map_err(|error| error.on_line(*number).and("if this line is a title, begin it with #"))?;
    }
    let mut may_be_header = table.header.is_none();
    while table.advance()? {
        let in_columns = node_column.map(|node| (&table.row, node));
        let line = text(&table.lines)?;
        take(line, in_columns, &table.lines).map_err(|error| match error {
            error
                if may_be_header
                    && parse_position(line).is_none()
                    && !table.row.iter().any(|name| spellings::find(names, name).is_some()) =>
            {
                error.and(message!["if this line is a header, use ", HEADER.to("yes")])
            }
            error => error,
        })?;
        may_be_header = false;
    }
    Ok(())
}

/// Calls `each` for every node along the paths that `sunward route` wrote, with the node before it on its path.
fn each_step(
    mut table: Table<'_>,
    node_column: usize,
    names: &Names,
    mut each: impl FnMut(Option<NodeId>, NodeId) -> Result<(), sunward::Error>,
) -> Result<(), Error> {
    let mut previous = None;
    while table.advance()? {
        if table.has_path() {
            let node = spellings::resolve(names, table.row.get(node_column))
                .map_err(|error| table.lines.error(error))?;
            let before = previous.replace(node).filter(|_| table.continues_path());
            each(before, node).map_err(|error| table.lines.error(error))?;
        }
    }
    Ok(())
}

/// Reads nodes: one a line, or from a table's `node`, `id` or `name` column, or the sources of a DIMACS `.ss` file.
///
/// # Errors
/// With the line, if a row does not name one node of `names`.
pub fn read_nodes(source: Source<'_>, names: &Names) -> Result<Vec<NodeId>, Error> {
    Ok(read_list(source, Locator::of_names(names))?.into_iter().map(|place| place.node).collect())
}

/// As [`read_nodes`], where a row that names no node may be a position: in columns `lat` and `lon`, or `x` and `y`, or
/// as `LAT,LON` or `X,Y`. `snapper` is `graph`'s, and takes x or the longitude first.
///
/// ```
/// use sunward::graph::{Coordinates, Graph, Surface};
/// use sunward_io::{Source, read_places};
///
/// let places = Coordinates::new(Surface::Earth, [[8.54, 47.38], [7.44, 46.95]])?;
/// let graph = Graph::undirected([("Zurich", "Bern", 56)])?.with_coordinates(places)?;
/// let stops = read_places(Source::new("stops", "Zurich\n46.951,7.44\n".as_bytes()), &graph, &graph.snapper())?;
///
/// assert_eq!(stops[1].node, graph.node("Bern")?);
/// assert_eq!(stops[1].snapped.map(|snapped| snapped.distance.round()), Some(111.0));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// Also if `snapper` refuses a position.
pub fn read_places<W: Cost>(
    source: Source<'_>,
    graph: &Graph<W>,
    snapper: &Snapper<W>,
) -> Result<Vec<Place>, Error> {
    read_list(source, Locator::new(graph, snapper))
}

fn read_list(source: Source<'_>, mut locator: Locator<'_>) -> Result<Vec<Place>, Error> {
    let (lines, names) = (Lines::open(source)?, locator.names);
    match dimacs_queries::recognise(&lines) {
        Some(header) if header.problem == Problem::SingleSource => {
            return Ok(dimacs_queries::read(lines, header, names)?.into_iter().map(Place::from).collect());
        }
        Some(_) => {
            return Err(lines.file_error(
                "a DIMACS .p2p file holds pairs, not single nodes; give it as the queries of a route",
            ));
        }
        None => {}
    }
    let has_positions = |row: &Row| {
        locator.position_columns(row, UNMARKED).is_some()
            && !row.iter().any(|name| locator.is_node(name) && row.len() == 1)
    };
    let mut table = Table::of_nodes(lines, Some(names), |row| is_header(row, names) || has_positions(row))?;
    let mut places = Vec::new();
    if let Some(column) = table.route_column("node") {
        each_step(table, column, names, |_, node| {
            places.push(node.into());
            Ok(())
        })?;
        return Ok(places);
    }
    locator.begin(&table);
    match table.header.as_ref().and_then(|header| locator.position_columns(header, UNMARKED)) {
        Some(position) => {
            table.check_title(|line| names_a_node(line, names) || parse_position(line).is_some())?;
            let is_promised = table.lines.dialect.has_header == Some(true);
            let first = (is_promised && !position.contains(0)).then_some(0);
            let columns =
                PlaceColumns { name: name_column(&table, names).or(first), position: Some(position) };
            while table.advance()? {
                places.push(locator.in_row(&table, columns)?);
            }
        }
        None => each_row(&mut table, names, |fields, line, lines| {
            places.push(in_fields(fields, line, &mut locator, lines)?);
            Ok(())
        })?,
    }
    locator.finish(&table.lines)?;
    Ok(places)
}

/// The one place that a row without columns of positions gives.
fn in_fields(
    fields: &[&str],
    line: &str,
    locator: &mut Locator<'_>,
    lines: &Lines<'_>,
) -> Result<Place, Error> {
    if let [name] = fields {
        return locator.cell(name, lines);
    }
    // On a graph whose nodes are numbered, `3 5` may as well be two of them.
    if locator.takes_positions() && !fields.iter().all(|name| locator.is_node(name)) {
        match (fields, parse_position(line)) {
            (_, Some(position)) => return locator.typed(position, lines),
            (&[first, second], _) if is_numeric(first) && is_numeric(second) => {
                return locator.fields([first, second], lines);
            }
            _ => {}
        }
    }
    let remedy = match locator.takes_positions() && fields.iter().any(|field| is_numeric(field)) {
        true => "head their column \"node\", or those of positions \"lat\" and \"lon\", or \"x\" and \"y\"",
        false => "head their column \"node\"",
    };
    Err(lines.error(format_args!("{} does not name one node; write one a line, or {remedy}", quoted(line))))
}

/// Reads closures. A row with one name closes that node, and one with two the edges from the first to the second.
/// The CSV of `sunward route` closes the edges along its paths. On roads, `way 123` closes a way, and a position the
/// nearest road between its junctions.
///
/// # Errors
/// With the line, if there is no such node or edge.
pub fn read_closures<W: Cost>(source: Source<'_>, graph: &Graph<W>) -> Result<Changes<W>, Error> {
    let (names, mut changes) = (graph.names(), graph.changes());
    let (snapper, is_on_roads) = (graph.snapper(), graph.roads().is_some());
    let mut locator = Locator::new(graph, &snapper);
    let road_columns = |row: &Row| {
        (
            find_column(row, &["way", "ways", "wayid"]).filter(|_| way_id(row.get(1)).is_none()),
            locator.position_columns(row, UNMARKED),
        )
    };
    let names_roads = |row: &Row| is_on_roads && !matches!(road_columns(row), (None, None));
    let mut table =
        Table::of_nodes(Lines::open(source)?, Some(names), |row| is_header(row, names) || names_roads(row))?;
    let columns = table.header.as_ref().filter(|header| names_roads(header)).map(road_columns);
    if let Some(column) = table.route_column("node") {
        each_step(table, column, names, |before, node| {
            before.map_or(Ok(()), |before| changes.close_between(before, node).map(drop))
        })?;
        return Ok(changes);
    }
    locator.begin(&table);
    // Alone, a line such as `way Market Row` is a mistake and no header.
    let mut lone_way = table
        .header
        .as_ref()
        .filter(|it| it.len() > 1 && matches!(columns, Some((Some(_), None))))
        .map(|_| table.header_line);
    while let Some((way, position)) = columns
        && table.advance()?
    {
        lone_way = None;
        let closed = match way.map(|column| table.row.get(column)).filter(|way| !way.is_empty()) {
            Some(way) => changes.close_way(
                way_id(way)
                    .ok_or_else(|| table.lines.error(format_args!("{} is no way's id", quoted(way))))?,
            ),
            None => changes.close_at(locator.in_row(&table, PlaceColumns { name: None, position })?.location),
        };
        closed.map_err(|error| table.lines.error(error))?;
    }
    if let Some(line) = lone_way {
        return Err(table.lines.error_at(line, "this names no way by its id; write it like way 106"));
    }
    each_row(&mut table, names, |fields, line, lines| {
        let is_unnamed = is_on_roads && !fields.iter().all(|name| locator.is_node(name));
        if let Some(way) = way_id(line).filter(|_| is_unnamed && line.trim_start().starts_with(['w', 'W'])) {
            return changes.close_way(way).map(drop).map_err(|error| lines.error(error));
        } else if let Some(position) = parse_position(line).filter(|_| is_unnamed && line.contains('.')) {
            return changes
                .close_at(locator.typed(position, lines)?.location)
                .map(drop)
                .map_err(|error| lines.error(error));
        }
        let node = |name| spellings::resolve(names, name).map_err(|error| lines.error(error));
        let closed = match *fields {
            [name] => changes.close_node(node(name)?),
            [from, to] => changes.close_between(node(from)?, node(to)?),
            _ => {
                return Err(lines.error(format_args!(
                    "{} is neither a node nor an edge; write NODE or FROM TO",
                    quoted(line)
                )));
            }
        };
        closed.map(drop).map_err(|error| lines.error(error))
    })?;
    locator.finish(&table.lines).map(|()| changes)
}

/// From `123`, `w123`, `way 123` or `way/123`.
fn way_id(text: &str) -> Option<i64> {
    let text = text.trim().to_ascii_lowercase();
    let number = text.strip_prefix("way").or_else(|| text.strip_prefix('w')).unwrap_or(&text);
    number.trim_matches([' ', '\t', ',', ';', '/', ':']).parse().ok()
}
