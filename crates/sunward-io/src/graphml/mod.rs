//! GraphML, as OSMnx, NetworkX and Gephi write it.

mod keys;
mod xml;

use std::collections::{BTreeSet, HashMap};

use keys::Key;
use sunward::graph::{Coordinates, Names, Surface};
use xml::{Element, Xml};

use crate::columns::{LATITUDE_NAMES, LONGITUDE_NAMES};
use crate::directions::Directions;
use crate::edges::Edges;
use crate::error::quoted;
use crate::graph::in_degrees;
use crate::lines::Lines;
use crate::number::{Numbers, Weight, is_amount};
use crate::table::plain;
use crate::{Error, GraphFile, GraphFormat, GraphOptions};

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
    /// The names, by id, of text attributes in which no number has been seen yet.
    doubtful: HashMap<String, String>,
    /// The names of those in which one has.
    numeric_texts: BTreeSet<String>,
    names: Names,
    edges: Edges,
    numbers: Numbers,
    /// For each node: x and y, and longitude and latitude.
    positions: [Vec<Option<[f64; 2]>>; 2],
    crs: Option<String>,
    directions: Directions,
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
                let doubtful = keys::doubtful_names(&keys, options);
                contents
                    .insert(Contents { doubtful, ..Contents::new(&keys, weights) })
                    .read_graph(&mut xml, &element, true)?;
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
        let crs = self.read_children(xml, graph, directed)?[CRS].take();
        self.crs = crs.or(self.crs.take());
        Ok(())
    }

    /// Reads what a graph, node or edge holds, and returns its own values. Nested graphs become part of the whole.
    fn read_children(
        &mut self,
        xml: &mut Xml<'_>,
        parent: &Element,
        directed: bool,
    ) -> Result<Values, Error> {
        let mut values = self.defaults.clone();
        while let Some(element) = xml.child()? {
            match element.name() {
                "data" => {
                    let key = xml.required(&element, "key")?;
                    if let Some(&slot) = self.slots.get(&key) {
                        values[slot] = Some(xml.text()?);
                    } else if parent.name() != "edge" || !self.doubtful.contains_key(&key) {
                        xml.skip()?;
                    } else if is_amount(&xml.text()?) {
                        self.numeric_texts.extend(self.doubtful.remove(&key));
                    }
                }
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
        let values = self.read_children(xml, element, directed)?;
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
        self.directions.note(is_directed, line);
        let value = self.read_children(xml, element, directed)?[WEIGHT].take();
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

    /// Asks for a choice if text attributes turned out to hold numbers. By then their values have gone by.
    fn settle_weight(&mut self, options: &GraphOptions) -> Result<(), sunward::Message> {
        if self.numeric_texts.is_empty() {
            return Ok(());
        }
        let mut names = std::mem::take(&mut self.numeric_texts);
        names.extend(self.weight.take().into_iter().chain(self.weight_choices.drain(..)));
        self.weight_choices = options.unclear_weight("edge attributes", names.into_iter().collect())?;
        self.edges.forget_weights();
        Ok(())
    }

    fn finish(mut self, file: &str, options: &GraphOptions) -> Result<GraphFile, Error> {
        self.settle_weight(options).map_err(|cause| Error::new(file, None, cause))?;
        let direction = self.directions.of_graph(options.direction(), file)?;
        self.numbers.check_marks(file)?;
        let crs = self.crs.unwrap_or_default().to_lowercase();
        let is_in_degrees = crs.trim_end_matches(['\'', '}']).ends_with("epsg:4326")
            || crs.contains("longlat")
            || options.degrees;
        let count = |positions: &[Option<_>]| positions.iter().flatten().count();
        let (surface, mut positions) = match self.positions {
            [plane, earth] if count(&earth) >= count(&plane) => (Surface::Earth, earth),
            [plane, _] => (Surface::Plane, plane),
        };
        let mut graph = self.edges.into_graph(self.names, direction, file)?;
        if !positions.is_empty() {
            positions.resize(graph.names().len(), None);
            let placed = Coordinates::new(surface, positions).and_then(|it| graph.with_coordinates(it));
            graph = placed.map_err(|error| Error::new(file, None, error))?;
        }
        if is_in_degrees {
            graph = in_degrees(graph, file)?;
        }
        Ok(GraphFile {
            graph,
            format: GraphFormat::GraphMl,
            notes: Vec::new(),
            ends: None,
            weight: self.weight,
            weight_choices: self.weight_choices,
        })
    }
}
