//! Formats whose nodes and edges carry attributes that are not declared beforehand. Each fills a [`Document`].

mod cursor;
pub(crate) mod dot;
pub(crate) mod gml;
pub(crate) mod node_link;
mod weights;

use std::io::Read;
use std::rc::Rc;

use sunward::graph::{Coordinates, Direction, Names, NodeId, Surface};
use sunward::message;

use crate::columns::{LATITUDE_NAMES, LONGITUDE_NAMES};
use crate::error::{listed, quoted};
use crate::graph_file::in_degrees;
use crate::graph_options::NAMES;
use crate::lines::Lines;
use crate::source::read_error;
use crate::table::{plain, position_of};
use crate::{Error, GraphFile, GraphOptions, Notes};

/// The most different attributes that a file's nodes may have, and likewise its edges.
const MOST_ATTRIBUTES: usize = 1000;
/// The most that lists or subgraphs may nest.
const MOST_DEPTH: usize = 100;
/// The label that Graphviz writes for a node that has none.
const DOT_OWN_ID: &str = "\\N";

/// Values, each with its attribute's number. Of two for one attribute, the later holds.
type Values = Vec<(u32, Rc<str>)>;

#[derive(Clone, Default)]
struct Element {
    line: u64,
    /// Its defaults, and then its own. Many elements may share either.
    values: [Rc<Values>; 2],
}

impl Element {
    fn new(line: u64, values: Values) -> Self {
        Self { line, values: [Rc::default(), Rc::new(values)] }
    }

    fn value(&self, attribute: u32) -> Option<&str> {
        self.values.iter().flat_map(|it| it.iter()).rfind(|it| it.0 == attribute).map(|it| &*it.1)
    }
}

/// The names of the nodes' or of the edges' attributes, by number.
#[derive(Default)]
struct Attributes(Names);

impl Attributes {
    fn set(&mut self, values: &mut Values, name: &str, value: &str) -> Result<(), String> {
        let number = self.0.insert(name).map_err(|error| error.to_string())?.index();
        if number == MOST_ATTRIBUTES {
            return Err(format!(
                "there are more attributes than the limit of {MOST_ATTRIBUTES}; export fewer"
            ));
        }
        values.retain(|it| it.0 != number as u32);
        values.push((number as u32, value.into()));
        Ok(())
    }

    fn find_by(&self, is_wanted: impl Fn(&str) -> bool) -> Option<u32> {
        self.0.iter().position(|name| is_wanted(&name)).map(|number| number as u32)
    }

    /// However it is spelt.
    fn find(&self, name: &str) -> Option<u32> {
        position_of(&Vec::from_iter(self.0.iter()), name).map(|number| number as u32)
    }

    fn name(&self, number: u32) -> String {
        self.0.get(NodeId::new(number)).unwrap_or_default().into()
    }
}

struct Document {
    file: String,
    notes: Notes,
    is_directed: bool,
    ids: Names,
    nodes: Vec<Element>,
    edges: Vec<([u32; 2], Element)>,
    node_attributes: Attributes,
    edge_attributes: Attributes,
    /// Whether nodes go by their labels unless another attribute is chosen.
    prefers_labels: bool,
}

impl Document {
    /// An empty one, and the file's text with its lines ended by LF.
    fn open(lines: Lines<'_>) -> Result<(Self, String), Error> {
        let (notes, (file, mut reader), mut bytes) = (lines.notes.clone(), lines.into_rest(), Vec::new());
        reader.read_to_end(&mut bytes).map_err(|error| read_error(&file, &error))?;
        let text = String::from_utf8(bytes).map_err(|error| {
            let line =
                1 + memchr::memchr_iter(b'\n', &error.as_bytes()[..error.utf8_error().valid_up_to()]).count();
            Error::new(&file, Some(line as u64), crate::source::NOT_TEXT)
        })?;
        let (ids, nodes, edges, node_attributes, edge_attributes, is_directed, prefers_labels) =
            Default::default();
        let document = Self {
            file,
            notes,
            is_directed,
            ids,
            nodes,
            edges,
            node_attributes,
            edge_attributes,
            prefers_labels,
        };
        Ok((document, text.replace("\r\n", "\n").replace('\r', "\n")))
    }

    fn error(&self, line: u64, message: impl Into<sunward::Message>) -> Error {
        Error::new(&self.file, Some(line), message)
    }

    /// Adds a node whose id must be new.
    fn declare(&mut self, id: &str, node: Element) -> Result<(), Error> {
        let number = self.ids.insert(id).map_err(|error| self.error(node.line, error))?.index();
        if let Some(first) = self.nodes.get(number) {
            let cause =
                format!("the node {} is on line {} too; give each its own id", quoted(id), first.line);
            return Err(self.error(node.line, cause));
        }
        self.nodes.push(node);
        Ok(())
    }

    /// Adds an edge between nodes that have been declared.
    fn join(&mut self, ends: [&str; 2], edge: Element) -> Result<(), Error> {
        let [from, to] = ends.map(|id| {
            let missing = || {
                self.error(
                    edge.line,
                    format!("this edge names {}, which is no node's id; add that node", quoted(id)),
                )
            };
            self.ids.find(id).map(|node| node.index() as u32).ok_or_else(missing)
        });
        self.edges.push(([from?, to?], edge));
        Ok(())
    }

    /// A node without a value keeps its id.
    fn names(&self, options: &GraphOptions) -> Result<Names, Error> {
        let attribute = match options.names.as_deref() {
            None => self.node_attributes.find("label").filter(|_| self.prefers_labels),
            Some(choice) if choice.eq_ignore_ascii_case("id") => None,
            Some(choice) => Some(self.node_attributes.find(choice).ok_or_else(|| {
                let known = listed(self.node_attributes.0.iter().map(String::from).chain(["id".into()]));
                let cause = format!("there is no node attribute {}; give ", quoted(choice));
                Error::new(&self.file, None, message![cause, NAMES, " one of ", known])
            })?),
        };
        let Some(attribute) = attribute else { return Ok(self.ids.clone()) };
        let own = self.nodes.iter().zip(self.ids.iter());
        let own = own.map(|(node, id)| {
            (node.value(attribute).filter(|it| !["", DOT_OWN_ID].contains(it)).unwrap_or(&id).to_owned(), id)
        });
        let (own, mut counts, mut names) =
            (Vec::from_iter(own), std::collections::HashMap::new(), Names::new());
        own.iter().for_each(|(name, _)| *counts.entry(name).or_insert(0) += 1);
        for (number, ((name, id), node)) in own.iter().zip(&self.nodes).enumerate() {
            let unique = if counts[name] > 1 { format!("{name}#{id}") } else { name.clone() };
            if unique != *name {
                let text = format!(
                    "several nodes are called {}, so their ids are added, as in {}; ",
                    quoted(name),
                    quoted(&unique)
                );
                self.notes.add(
                    "repeated_names",
                    &self.file,
                    Some(node.line),
                    message![text, NAMES.to("id"), " uses ids alone"],
                );
            }
            if names.insert(&unique).map_err(|error| self.error(node.line, error))?.index() != number {
                let cause = format!("two nodes are called {}; rename one, or use ", quoted(&unique));
                return Err(self.error(node.line, message![cause, NAMES.to("id")]));
            }
        }
        Ok(names)
    }

    /// An attribute that merely shares a coordinate's name must not keep the graph from loading.
    fn coordinates(&self) -> Option<Coordinates> {
        let column =
            |names: &[&str]| self.node_attributes.find_by(|own| names.contains(&plain(own).as_str()));
        let (pair, plane) = (column(&["pos"]), column(&["x"]).zip(column(&["y"])));
        let earth = column(LONGITUDE_NAMES).zip(column(LATITUDE_NAMES));
        let surface = if earth.is_some() { Surface::Earth } else { Surface::Plane };
        let position = |node: &Element| {
            let (x, y) = match earth.or(plane) {
                Some((x, y)) => node.value(x).zip(node.value(y))?,
                None => node.value(pair?)?.trim_matches(['[', ']', '!']).split_once(',')?,
            };
            surface.check([x.trim().parse().ok()?, y.trim().parse().ok()?]).ok()
        };
        let positions = Vec::from_iter(self.nodes.iter().map(position));
        positions.iter().any(Option::is_some).then(|| Coordinates::new(surface, positions).ok())?
    }

    fn finish(self, options: &GraphOptions) -> Result<GraphFile, Error> {
        let (choice, direction) = (
            self.weight_choice(options)?,
            if self.is_directed { options.direction() } else { Direction::Undirected },
        );
        let attribute = choice.as_ref().ok().copied().flatten();
        let mut graph =
            self.weighted_edges(attribute)?.into_graph(self.names(options)?, direction, &self.file)?;
        if let Some(coordinates) = self.coordinates() {
            graph =
                graph.with_coordinates(coordinates).map_err(|error| Error::new(&self.file, None, error))?;
        }
        if options.degrees {
            graph = in_degrees(graph, &self.file)?;
        }
        let weight = attribute.map(|attribute| self.edge_attributes.name(attribute));
        Ok(GraphFile { weight, weight_choices: choice.err().unwrap_or_default(), ..GraphFile::new(graph) })
    }
}
