//! GraphML, as OSMnx, NetworkX, Gephi, igraph, graph-tool, Cytoscape and yEd write it.

mod keys;
mod naming;
mod shapes;
mod weights;
mod yed;

use std::borrow::Cow;
use std::collections::{BTreeMap, HashMap, HashSet};

use crate::xml::{Element, Xml};
use keys::Key;
use naming::Naming;
use sunward::graph::{Coordinates, Direction, Names, Surface};
use sunward::{Setting, message};
use weights::Weights;
use yed::Drawing;

use crate::columns::{LATITUDE_NAMES, LONGITUDE_NAMES};
use crate::directions::Directions;
use crate::edges::Edges;
use crate::graph_file::in_degrees;
use crate::lines::Lines;
use crate::table::plain;
use crate::{Error, GraphFile, GraphFormat, GraphOptions};

/// The most attributes that a file may declare.
const MOST_KEYS: usize = 100_000;

pub(crate) fn recognises(lines: &Lines<'_>) -> bool {
    let start = lines.unread().trim_ascii_start();
    start.starts_with(b"<?xml")
        || (start.starts_with(b"<") && memchr::memmem::find(start, b"graphml").is_some())
}

/// The attributes that matter, beside names and weights. Each has a slot.
const X: usize = 0;
const Y: usize = 1;
const LONGITUDE: usize = 2;
const LATITUDE: usize = 3;
const CRS: usize = 4;
const GEOMETRY: usize = 5;
const SLOTS: usize = 6;

/// An element's values, by the ids of their keys.
type Data = BTreeMap<String, String>;

struct Contents<'a> {
    options: &'a GraphOptions,
    keys: Vec<Key>,
    /// The keys' ids, each with whether it holds yEd's drawings.
    is_drawing: HashMap<String, bool>,
    slots: HashMap<String, usize>,
    defaults: [Option<String>; SLOTS],
    name_keys: HashSet<String>,
    naming: Naming,
    /// Chosen at the first edge.
    weights: Option<Weights>,
    ids: Names,
    edges: Edges,
    /// For each node: x and y, and longitude and latitude.
    positions: [Vec<Option<[f64; 2]>>; 2],
    lines: shapes::Lines,
    crs: Option<String>,
    directions: Directions,
    /// The line of the first edge that is drawn as if it led both ways.
    drawn_undirected: Option<u64>,
}

/// A number in decimal, if it is in hexadecimal as graph-tool writes floats: `0x1.8p+1`.
fn decimal(text: &str) -> Cow<'_, str> {
    hexf_parse::parse_hexf64(text, false).map_or(text.into(), |value| format!("{value:?}").into())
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
            "key" if keys.len() == MOST_KEYS => {
                return Err(xml
                    .error(format_args!("there are more keys than the limit of {MOST_KEYS}; export fewer")));
            }
            "key" => keys.push(Key::read(&mut xml, &element)?),
            "graph" if contents.is_some() => {
                return Err(xml.error("this is a second graph; save each in a file of its own"));
            }
            "graph" => {
                let new = Contents::new(std::mem::take(&mut keys), options, &xml.file)?;
                contents.insert(new).read_graph(&mut xml, &element, true)?;
            }
            _ => xml.skip()?,
        }
    }
    contents.ok_or_else(|| xml.error("there is no <graph>; export the file again"))?.finish(&xml)
}

impl<'a> Contents<'a> {
    fn new(keys: Vec<Key>, options: &'a GraphOptions, file: &str) -> Result<Self, Error> {
        let (mut slots, mut defaults) = (HashMap::new(), [const { None }; SLOTS]);
        for key in &keys {
            let slot = match plain(&key.name).as_str() {
                "crs" if key.is_for("graph") => CRS,
                "geometry" if key.is_for("edge") => GEOMETRY,
                _ if !key.is_for("node") => continue,
                "x" => X,
                "y" => Y,
                name if LONGITUDE_NAMES.contains(&name) => LONGITUDE,
                name if LATITUDE_NAMES.contains(&name) => LATITUDE,
                _ => continue,
            };
            slots.insert(key.id.clone(), slot);
            defaults[slot] = key.default.clone().or(defaults[slot].take());
        }
        let naming = Naming::new(&keys, options, file)?;
        Ok(Self {
            options,
            is_drawing: keys.iter().map(|key| (key.id.clone(), key.is_drawing)).collect(),
            keys,
            slots,
            defaults,
            name_keys: naming.keys().iter().cloned().collect(),
            naming,
            weights: None,
            ids: Names::new(),
            edges: Edges::default(),
            positions: Default::default(),
            lines: shapes::Lines::default(),
            crs: None,
            directions: Directions::default(),
            drawn_undirected: None,
        })
    }

    /// The value in a slot, or else its default.
    fn value<'b>(&'b self, data: &'b Data, slot: usize) -> Option<&'b String> {
        let given = data.iter().find(|(key, _)| self.slots.get(*key) == Some(&slot));
        given.map(|(_, text)| text).or(self.defaults[slot].as_ref())
    }

    fn read_graph(&mut self, xml: &mut Xml<'_>, graph: &Element, outer_directed: bool) -> Result<(), Error> {
        let directed = xml
            .attribute(graph, "edgedefault")?
            .map_or(outer_directed, |it| !it.eq_ignore_ascii_case("undirected"));
        let data = self.read_children(xml, graph, directed)?;
        self.crs = self.value(&data, CRS).cloned().or(self.crs.take());
        Ok(())
    }

    /// Reads what a graph, node or edge holds, and returns its own values. Nested graphs become part of the whole.
    fn read_children(&mut self, xml: &mut Xml<'_>, parent: &Element, directed: bool) -> Result<Data, Error> {
        let mut data = Data::new();
        while let Some(element) = xml.child()? {
            match element.name() {
                "data" => {
                    let key = xml.required(&element, "key")?;
                    data.extend(self.read_value(xml, &key, parent.name() == "edge")?.map(|text| (key, text)));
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
        Ok(data)
    }

    /// The text of a `<data>`, if it is needed.
    fn read_value(
        &mut self,
        xml: &mut Xml<'_>,
        key: &str,
        is_of_edge: bool,
    ) -> Result<Option<String>, Error> {
        let is_wanted = match is_of_edge {
            true if self.slots.get(key) == Some(&GEOMETRY) => return xml.long_text().map(Some),
            true => self.weights.as_ref().is_none_or(|weights| weights.wants(key)),
            false => self.slots.contains_key(key) || self.name_keys.contains(key),
        };
        match self.is_drawing.get(key) {
            Some(true) => {
                let (line, drawing) = (xml.line(), Drawing::read(xml)?);
                self.drawn_undirected = self.drawn_undirected.or(drawing.looks_undirected.then_some(line));
                Ok(Some(drawing.label).filter(|label| is_wanted && !label.is_empty()))
            }
            Some(false) if is_wanted => xml.text().map(Some),
            _ => xml.skip().map(|()| None),
        }
    }

    fn node(&mut self, xml: &Xml<'_>, id: &str) -> Result<usize, Error> {
        Ok(self.ids.insert(id).map_err(|error| xml.error(error))?.index())
    }

    fn read_node(&mut self, xml: &mut Xml<'_>, element: &Element, directed: bool) -> Result<(), Error> {
        let (id, line) = (xml.required(element, "id")?, xml.line());
        let node = self.node(xml, &id)?;
        let data = self.read_children(xml, element, directed)?;
        // An attribute that merely shares a coordinate's name must not keep the graph from loading.
        let numbers =
            [X, Y, LONGITUDE, LATITUDE].map(|slot| decimal(self.value(&data, slot)?).parse::<f64>().ok());
        let kinds = [(X, Y, Surface::Plane), (LONGITUDE, LATITUDE, Surface::Earth)];
        for (positions, (x, y, surface)) in self.positions.iter_mut().zip(kinds) {
            if let Some(position) = numbers[x].zip(numbers[y]).and_then(|(x, y)| surface.check([x, y]).ok()) {
                positions.resize(positions.len().max(node + 1), None);
                positions[node] = Some(position);
            }
        }
        let name = data.into_iter().find(|(key, text)| self.name_keys.contains(key) && !text.is_empty());
        name.map_or(Ok(()), |(_, name)| self.naming.add(node, &id, name, line, xml))
    }

    fn read_edge(&mut self, xml: &mut Xml<'_>, element: &Element, directed: bool) -> Result<(), Error> {
        let mut end = |attribute| self.node(xml, &xml.required(element, attribute)?);
        let (from, to, line) = (end("source")?, end("target")?, xml.line());
        let is_directed = xml
            .attribute(element, "directed")?
            .map_or(directed, |it| it.eq_ignore_ascii_case("true") || it == "1");
        self.directions.note(is_directed, line);
        let data = self.read_children(xml, element, directed)?;
        let geometry = data.iter().find(|(key, _)| self.slots.get(*key) == Some(&GEOMETRY));
        if !self.lines.push(geometry.map(|(_, text)| text.as_str())) {
            let text = "this edge's geometry is no LINESTRING, so it is drawn straight";
            xml.notes.add("unread_geometry", &xml.file, Some(line), text);
        }
        let weights = match &mut self.weights {
            Some(weights) => weights,
            none => none.insert(Weights::new(&self.keys, &data, self.options, xml)?),
        };
        self.edges.push(from as u32, to as u32, weights.of(&data, line, xml)?, line);
        Ok(())
    }

    fn finish(mut self, xml: &Xml<'_>) -> Result<GraphFile, Error> {
        let (file, options) = (&*xml.file, self.options);
        let mut weights =
            self.weights.map_or_else(|| Weights::new(&self.keys, &Data::new(), options, xml), Ok)?;
        weights.finish(&mut self.edges, options, xml)?;
        let direction = self.directions.of_graph(options.direction(), file)?;
        if direction == Direction::Directed && self.drawn_undirected.is_some() {
            let text =
                "this edge is drawn with no arrowhead or with two, but leads one way as the file declares; ";
            let remedy = message![text, Setting::new("undirected"), " lets every edge be crossed both ways"];
            xml.notes.add("drawn_undirected", file, self.drawn_undirected, remedy);
        }
        let crs = self.crs.unwrap_or_default().to_lowercase();
        let is_in_degrees = crs.trim_end_matches(['\'', '}']).ends_with("epsg:4326")
            || crs.contains("longlat")
            || options.degrees;
        let count = |positions: &[Option<_>]| positions.iter().flatten().count();
        let [plane, earth] = self.positions;
        let is_on_earth = count(&earth) >= count(&plane);
        let own = if count(&plane) == 0 { &earth } else { &plane };
        let shapes = self.lines.shapes(&self.edges.list, own, Some(&earth[..]).filter(|_| is_on_earth));
        let (surface, mut positions) =
            if is_on_earth { (Surface::Earth, earth) } else { (Surface::Plane, plane) };
        let mut graph = self.edges.into_graph(self.naming.finish(self.ids, file)?, direction, file)?;
        if !positions.is_empty() {
            positions.resize(graph.names().len(), None);
            let placed = Coordinates::new(surface, positions).and_then(|it| graph.with_coordinates(it));
            graph = placed.map_err(|error| Error::new(file, None, error))?;
            match shapes.map(|shapes| graph.with_shapes(shapes)) {
                Some(Ok(shaped)) => graph = shaped,
                Some(Err(_)) => xml.notes.add(
                    "unread_geometry",
                    file,
                    None,
                    "the edges' geometry is not in the nodes' unit, so they are drawn straight",
                ),
                None => {}
            }
        }
        if is_in_degrees {
            graph = in_degrees(graph, file)?;
        }
        Ok(GraphFile {
            graph,
            format: GraphFormat::GraphMl,
            notes: Vec::new(),
            counts: Vec::new(),
            ends: None,
            weight: weights.name,
            weight_choices: weights.choices,
        })
    }
}
