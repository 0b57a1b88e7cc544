//! GraphML, as OSMnx, NetworkX and Gephi write it.

mod keys;
mod xml;

use std::collections::HashMap;

use keys::Key;
use sunward::graph::{Coordinates, Direction, Names, Surface};
use xml::{Element, Xml};

use crate::columns::{LATITUDE_NAMES, LONGITUDE_NAMES};
use crate::edges::Edges;
use crate::error::quoted;
use crate::lines::Lines;
use crate::number::{Numbers, Weight};
use crate::table::plain;
use crate::{Error, Format, GraphFile, GraphOptions};

pub(crate) fn recognises(lines: &Lines<'_>) -> bool {
    let start = lines.unread().trim_ascii_start();
    start.starts_with(b"<?xml")
        || (start.starts_with(b"<") && memchr::memmem::find(start, b"graphml").is_some())
}

/// The attributes that matter. Each has a slot in a [`Values`].
const WEIGHT: usize = 0;
const X: usize = 1;
const Y: usize = 2;
const LONGITUDE: usize = 3;
const LATITUDE: usize = 4;
const CRS: usize = 5;

type Values = [Option<String>; 6];

#[derive(Default)]
struct Contents {
    slots: HashMap<String, usize>,
    defaults: Values,
    weight: Option<String>,
    weight_choices: Vec<String>,
    names: Names,
    edges: Edges,
    numbers: Numbers,
    /// For each node: x and y, and longitude and latitude.
    positions: [Vec<Option<[f64; 2]>>; 2],
    crs: Option<String>,
    /// The line of the first undirected edge, and of the first directed one.
    first_lines: [Option<u64>; 2],
}

pub(crate) fn read(lines: Lines<'_>, options: &GraphOptions) -> Result<GraphFile, Error> {
    let mut xml = Xml::new(lines);
    if xml.child()?.is_none_or(|root| root.name() != "graphml") {
        return Err(xml.error("this is XML, but not GraphML; export the graph as GraphML or as an edge list"));
    }
    let (mut keys, mut contents) = (Vec::new(), None);
    while let Some(element) = xml.child()? {
        match element.name() {
            "key" if contents.is_some() => {
                return Err(xml.error("this <key> comes after the graph; move it above"));
            }
            "key" => keys.push(Key::read(&mut xml, &element)?),
            "graph" if contents.is_some() => {
                return Err(xml.error("this is a second graph; save each in a file of its own"));
            }
            "graph" => {
                let weights =
                    keys::weight_names(&keys, options).map_err(|cause| Error::new(&xml.file, None, cause))?;
                contents.insert(Contents::new(&keys, weights)).read_graph(&mut xml, &element, true)?;
            }
            _ => xml.skip()?,
        }
    }
    contents
        .ok_or_else(|| xml.error("there is no <graph>; export the file again"))?
        .finish(&xml.file, options)
}

impl Contents {
    fn new(keys: &[Key], mut weight_choices: Vec<String>) -> Self {
        let weight = if weight_choices.len() == 1 { weight_choices.pop() } else { None };
        let mut contents = Self::default();
        for key in keys {
            let slot = match plain(&key.name).as_str() {
                _ if key.is_for("edge") && weight.as_ref() == Some(&key.name) => WEIGHT,
                "crs" if key.is_for("graph") => CRS,
                _ if !key.is_for("node") => continue,
                "x" => X,
                "y" => Y,
                name if LONGITUDE_NAMES.contains(&name) => LONGITUDE,
                name if LATITUDE_NAMES.contains(&name) => LATITUDE,
                _ => continue,
            };
            contents.slots.insert(key.id.clone(), slot);
            contents.defaults[slot] = key.default.clone().or(contents.defaults[slot].take());
        }
        Self { weight, weight_choices, ..contents }
    }

    fn read_graph(&mut self, xml: &mut Xml<'_>, graph: &Element, outer_directed: bool) -> Result<(), Error> {
        let directed = xml
            .attribute(graph, "edgedefault")?
            .map_or(outer_directed, |it| !it.eq_ignore_ascii_case("undirected"));
        let crs = self.read_children(xml, directed)?[CRS].take();
        self.crs = crs.or(self.crs.take());
        Ok(())
    }

    /// Reads what a graph, node or edge holds, and returns its own values. Nested graphs become part of the whole.
    fn read_children(&mut self, xml: &mut Xml<'_>, directed: bool) -> Result<Values, Error> {
        let mut values = self.defaults.clone();
        while let Some(element) = xml.child()? {
            match element.name() {
                "data" => match self.slots.get(&xml.required(&element, "key")?) {
                    Some(&slot) => values[slot] = Some(xml.text()?),
                    None => xml.skip()?,
                },
                "node" => self.read_node(xml, &element, directed)?,
                "edge" => self.read_edge(xml, &element, directed)?,
                "graph" => self.read_graph(xml, &element, directed)?,
                "hyperedge" => {
                    return Err(
                        xml.error("a <hyperedge> cannot be routed over; replace it with ordinary edges")
                    );
                }
                _ => xml.skip()?,
            }
        }
        Ok(values)
    }

    fn node(&mut self, xml: &Xml<'_>, element: &Element, attribute: &str) -> Result<usize, Error> {
        Ok(self.names.insert(&xml.required(element, attribute)?).map_err(|error| xml.error(error))?.index())
    }

    fn read_node(&mut self, xml: &mut Xml<'_>, element: &Element, directed: bool) -> Result<(), Error> {
        let node = self.node(xml, element, "id")?;
        let values = self.read_children(xml, directed)?;
        // An attribute that merely shares a coordinate's name must not keep the graph from loading.
        let number = |slot: usize| values[slot].as_ref()?.parse::<f64>().ok();
        let kinds = [(X, Y, Surface::Plane), (LONGITUDE, LATITUDE, Surface::Earth)];
        for (positions, (x, y, surface)) in self.positions.iter_mut().zip(kinds) {
            if let Some(position) = number(x).zip(number(y)).and_then(|(x, y)| surface.check([x, y]).ok()) {
                positions.resize(positions.len().max(node + 1), None);
                positions[node] = Some(position);
            }
        }
        Ok(())
    }

    fn read_edge(&mut self, xml: &mut Xml<'_>, element: &Element, directed: bool) -> Result<(), Error> {
        let (from, to, line) =
            (self.node(xml, element, "source")?, self.node(xml, element, "target")?, xml.line());
        let is_directed = xml
            .attribute(element, "directed")?
            .map_or(directed, |it| it.eq_ignore_ascii_case("true") || it == "1");
        self.first_lines[usize::from(is_directed)].get_or_insert(line);
        let value = self.read_children(xml, directed)?[WEIGHT].take();
        let weight = match (&self.weight, value) {
            (None, _) => Ok(Weight::Integer(1)),
            (Some(_), Some(text)) => self.numbers.parse_weight(&text, line),
            (Some(name), None) => Err(format!(
                "this edge has no {}; give it one, give the <key> a <default>, or use --unweighted",
                quoted(name)
            )),
        };
        self.edges.push(
            from as u32,
            to as u32,
            weight.map_err(|cause| Error::new(&xml.file, Some(line), cause))?,
            line,
        );
        Ok(())
    }

    fn finish(self, file: &str, options: &GraphOptions) -> Result<GraphFile, Error> {
        let direction = match (self.first_lines, options.direction()) {
            ([Some(undirected), Some(directed)], Direction::Directed) => {
                let cause = format!(
                    "this edge is undirected, but the one on line {directed} is directed; write each two-way edge as two \
                     directed ones, or use --undirected"
                );
                return Err(Error::new(file, Some(undirected), cause));
            }
            ([Some(_), _], _) => Direction::Undirected,
            (_, asked) => asked,
        };
        self.numbers.check_marks(file)?;
        let crs = self.crs.unwrap_or_default().to_lowercase();
        let in_degrees = crs.trim_end_matches(['\'', '}']).ends_with("epsg:4326")
            || crs.contains("longlat")
            || options.degrees;
        let count = |positions: &[Option<_>]| positions.iter().flatten().count();
        let (surface, mut positions) = match self.positions {
            [plane, earth] if count(&earth) >= count(&plane) => (Surface::Earth, earth),
            [plane, _] => (if in_degrees { Surface::Earth } else { Surface::Plane }, plane),
        };
        let mut graph = self.edges.into_graph(self.names, direction, file)?;
        if !positions.is_empty() {
            positions.resize(graph.names().len(), None);
            let placed = Coordinates::new(surface, positions).and_then(|it| graph.with_coordinates(it));
            graph = placed
                .map_err(|error| Error::new(file, None, format_args!("x and y are not degrees: {error}")))?;
        }
        Ok(GraphFile {
            graph,
            format: Format::GraphMl,
            ends: None,
            weight: self.weight,
            weight_choices: self.weight_choices,
        })
    }
}
