//! Graphviz's DOT language.
//!
//! The parsers on crates.io are under the GPL, or refuse everyday DOT such as `a -> {b c}` and keep no lines for errors.

use std::collections::{HashMap, HashSet};
use std::rc::Rc;

use sunward::message;

use super::cursor::Cursor;
use super::{Document, Element, MOST_DEPTH, Values};
use crate::error::quoted;
use crate::graph_options::UNDIRECTED;
use crate::lines::Lines;
use crate::{Error, GraphFile, GraphOptions};

/// An edge between two subgraphs joins all their nodes. A file may so make this many more edges than it has bytes.
const SPARE_EDGES: usize = 10_000_000;

struct Words<'a>(Cursor<'a>);

fn is_in_name(c: char) -> bool {
    c.is_ascii_alphanumeric() || c == '_' || !(c.is_ascii() || c.is_whitespace())
}

impl Words<'_> {
    fn skip_blanks(&mut self) {
        self.0.skip_blanks(&[["//", "\n"], ["#", "\n"], ["/*", "*/"]]);
    }

    fn is_at(&mut self, mark: &str) -> bool {
        self.skip_blanks();
        self.0.rest.starts_with(mark)
    }

    fn eat(&mut self, mark: &str) -> bool {
        self.is_at(mark) && self.0.eat(mark)
    }

    fn expect(&mut self, mark: &str) -> Result<(), String> {
        if self.eat(mark) { Ok(()) } else { Err(self.0.instead_of(&format!("{mark:?}"))) }
    }

    fn keyword(&mut self, word: &str) -> bool {
        self.skip_blanks();
        let mut ahead = self.0.clone();
        ahead.take_while(is_in_name).eq_ignore_ascii_case(word).then(|| self.0 = ahead).is_some()
    }

    /// What follows an opening quote. Only a quote and a line's end can be escaped.
    fn quoted(&mut self) -> Result<String, String> {
        let mut is_escaped = false;
        let end = self.0.rest.find(|c| {
            let was_escaped = is_escaped;
            is_escaped = c == '\\' && !was_escaped;
            c == '"' && !was_escaped
        });
        let text = self.0.take(end.ok_or("this text has no closing quote; add one")?);
        self.0.take(1);
        Ok(text.replace("\\\"", "\"").replace("\\\n", ""))
    }

    fn id(&mut self) -> Result<String, String> {
        if self.eat("\"") {
            let mut text = self.quoted()?;
            while self.eat("+") {
                text += &self.expect("\"").and_then(|()| self.quoted())?;
            }
            return Ok(text);
        } else if self.is_at("<") {
            let mut depth = 0;
            let end = self.0.rest.find(|c| {
                depth += i64::from(c == '<') - i64::from(c == '>');
                depth == 0
            });
            let html = self.0.take(end.ok_or("this HTML has no closing \">\"; add one")? + 1);
            return Ok(html[1..html.len() - 1].into());
        }
        // Graphviz would split 1e-3 or 10.0.0.1 into several nodes, with a warning. Here they are one word.
        let (rest, mut last) = (self.0.rest, ' ');
        let is_number = rest.starts_with(|c: char| c.is_ascii_digit() || c == '.' || c == '-');
        let end = rest.char_indices().find(|&(at, c)| {
            let is_sign = matches!(c, '-' | '+') && (at == 0 || matches!(last, 'e' | 'E'));
            last = c;
            !(is_in_name(c)
                || (is_number && (c == '.' || (is_sign && !rest[at + 1..].starts_with(['-', '>'])))))
        });
        match self.0.take(end.map_or(rest.len(), |it| it.0)) {
            "" => Err(self.0.instead_of("a name")),
            // Graphviz would take the rest for another node.
            word if self.0.rest.starts_with(['.', '-'])
                && !self.0.rest.starts_with("--")
                && !self.0.rest.starts_with("->") =>
            {
                Err(format!("the name that begins with {} holds a mark; put it in quotes", quoted(word)))
            }
            word => Ok(word.into()),
        }
    }

    /// Up to the first brace. Returns whether the graph is strict, and whether it is directed.
    fn heading(&mut self) -> Result<[bool; 2], String> {
        let (is_strict, is_directed) = (self.keyword("strict"), self.keyword("digraph"));
        if !is_directed && !self.keyword("graph") {
            return Err(self.0.instead_of("\"graph\" or \"digraph\""));
        } else if !self.is_at("{") {
            self.id()?;
        }
        self.expect("{").map(|()| [is_strict, is_directed])
    }
}

pub(crate) fn recognises(lines: &Lines<'_>) -> bool {
    Words(Cursor::new(&String::from_utf8_lossy(lines.unread()))).heading().is_ok()
}

/// What new nodes and edges get.
#[derive(Clone, Default)]
struct Defaults {
    nodes: Rc<Values>,
    edges: Rc<Values>,
}

struct Reader<'a> {
    words: Words<'a>,
    document: Document,
    /// In a strict graph, the edge between each two nodes.
    strict: Option<HashMap<[u32; 2], usize>>,
    /// The nodes of each named subgraph, which may be opened again.
    subgraphs: HashMap<String, Vec<u32>>,
    /// How many more edges may be made, or nodes of subgraphs copied.
    allowance: usize,
}

impl Reader<'_> {
    fn spend(&mut self, work: usize) -> Result<(), String> {
        let fault = || {
            format!(
                "the subgraphs stand for over {SPARE_EDGES} more edges than the file has bytes; list the edges"
            )
        };
        self.allowance.checked_sub(work).map(|left| self.allowance = left).ok_or_else(fault)
    }

    /// Adds any lists of attributes that come next to some values of nodes, or of edges.
    fn attributes(&mut self, values: &mut Values, are_of_edges: bool) -> Result<(), String> {
        while self.words.eat("[") {
            while !self.words.eat("]") {
                let name = self.words.id()?;
                let value = self.words.expect("=").and_then(|()| self.words.id())?;
                let Document { node_attributes, edge_attributes, .. } = &mut self.document;
                (if are_of_edges { edge_attributes } else { node_attributes }).set(values, &name, &value)?;
                _ = self.words.eat(";") || self.words.eat(",");
            }
        }
        Ok(())
    }

    /// The nodes of a subgraph, or of a list that begins with `first`.
    fn operand(
        &mut self,
        mut first: Option<String>,
        defaults: &Defaults,
        depth: usize,
    ) -> Result<Vec<u32>, String> {
        if first.is_none() && (self.words.keyword("subgraph") || self.words.is_at("{")) {
            let name = if self.words.is_at("{") { None } else { Some(self.words.id()?) };
            let mut nodes = name.as_ref().and_then(|name| self.subgraphs.remove(name)).unwrap_or_default();
            if self.words.eat("{") {
                nodes.extend(self.statements(defaults.clone(), depth + 1)?);
            }
            let mut seen = HashSet::new();
            self.spend(nodes.len())?;
            nodes.retain(|&node| seen.insert(node));
            self.subgraphs.extend(name.map(|name| (name, nodes.clone())));
            return Ok(nodes);
        }
        let mut nodes = Vec::new();
        while nodes.is_empty() || self.words.eat(",") {
            let id = first.take().map_or_else(|| self.words.id(), Ok)?;
            let node = self.document.ids.insert(&id).map_err(|error| error.to_string())?.index();
            if node == self.document.nodes.len() {
                self.document.nodes.push(Element {
                    line: self.words.0.line,
                    values: [defaults.nodes.clone(), Rc::default()],
                });
            }
            nodes.push(node as u32);
            // A port only says where on a node an edge is drawn.
            while self.words.eat(":") {
                self.words.id()?;
            }
        }
        Ok(nodes)
    }

    fn add_edge(&mut self, [from, to]: [u32; 2], edge: &Element) {
        let (edges, key) = (
            &mut self.document.edges,
            if self.document.is_directed { [from, to] } else { [from.min(to), from.max(to)] },
        );
        match self
            .strict
            .as_mut()
            .map(|known| *known.entry(key).or_insert(edges.len()))
            .and_then(|it| edges.get_mut(it))
        {
            Some((_, earlier)) => update(earlier, &edge.values[1]),
            None => edges.push(([from, to], edge.clone())),
        }
    }

    /// A statement of nodes or edges. Returns the nodes that it names.
    fn chain(
        &mut self,
        first: Option<String>,
        defaults: &Defaults,
        (depth, line): (usize, u64),
    ) -> Result<Vec<u32>, String> {
        let [arrow, other] = if self.document.is_directed { ["->", "--"] } else { ["--", "->"] };
        let (mut operands, mut values) = (vec![self.operand(first, defaults, depth)?], Values::new());
        while self.words.eat(arrow) {
            operands.push(self.operand(None, defaults, depth)?);
        }
        if self.words.is_at(other) {
            return Err(format!(
                "a digraph's edges are written ->, and a graph's --; write {arrow} here, or change the first line"
            ));
        }
        self.attributes(&mut values, operands.len() > 1)?;
        if let [nodes] = &operands[..] {
            nodes.iter().for_each(|&node| update(&mut self.document.nodes[node as usize], &values));
        }
        let edge = Element { line, values: [defaults.edges.clone(), Rc::new(values)] };
        for pair in operands.windows(2) {
            self.spend(pair[0].len().saturating_mul(pair[1].len()))?;
            pair[0].iter().for_each(|&from| pair[1].iter().for_each(|&to| self.add_edge([from, to], &edge)));
        }
        Ok(operands.concat())
    }

    /// Up to a closing brace. Returns the nodes that they name.
    fn statements(&mut self, mut defaults: Defaults, depth: usize) -> Result<Vec<u32>, String> {
        if depth > MOST_DEPTH {
            return Err(format!("subgraphs nest deeper than the limit of {MOST_DEPTH}; flatten them"));
        }
        let mut nodes = Vec::new();
        while !self.words.eat("}") {
            let (line, mut ahead) = (self.words.0.line, Words(self.words.0.clone()));
            if self.words.0.rest.is_empty() {
                return Err(self.words.0.instead_of("\"}\""));
            } else if self.words.keyword("node") {
                self.attributes(Rc::make_mut(&mut defaults.nodes), false)?;
            } else if self.words.keyword("edge") {
                self.attributes(Rc::make_mut(&mut defaults.edges), true)?;
            } else if self.words.keyword("graph") {
                let known = std::mem::take(&mut self.document.node_attributes);
                self.attributes(&mut Values::new(), false)?;
                self.document.node_attributes = known;
            } else if ahead.keyword("subgraph") || ahead.is_at("{") {
                nodes.extend(self.chain(None, &defaults, (depth, line))?);
            } else if !self.words.eat(";") {
                let first = self.words.id()?;
                if self.words.eat("=") {
                    self.words.id()?;
                } else {
                    nodes.extend(self.chain(Some(first), &defaults, (depth, line))?);
                }
            }
        }
        Ok(nodes)
    }
}

fn update(element: &mut Element, values: &Values) {
    for value in values {
        let own = Rc::make_mut(&mut element.values[1]);
        own.retain(|it| it.0 != value.0);
        own.push(value.clone());
    }
}

pub(crate) fn read(lines: Lines<'_>, options: &GraphOptions) -> Result<GraphFile, Error> {
    let (document, text) = Document::open(lines)?;
    let (words, allowance) = (Words(Cursor::new(&text)), text.len() + SPARE_EDGES);
    let mut reader = Reader { words, document, strict: None, subgraphs: HashMap::new(), allowance };
    let parsed = reader.words.heading().and_then(|[is_strict, is_directed]| {
        (reader.strict, reader.document.is_directed) = (is_strict.then(HashMap::new), is_directed);
        reader.statements(Defaults::default(), 0)?;
        reader.words.eat(";");
        reader.words.skip_blanks();
        if reader.words.0.rest.is_empty() {
            Ok(())
        } else {
            Err("this follows the graph's end; save each graph in a file of its own".into())
        }
    });
    let Reader { document, words, .. } = reader;
    parsed.map_err(|cause| document.error(words.0.line, cause))?;
    let arrows = document.edge_attributes.find("dir").filter(|_| document.is_directed && !options.undirected);
    let is_misleading =
        |edge: &&Element| arrows.and_then(|it| edge.value(it)).is_some_and(|it| it != "forward");
    if let Some(edge) = document.edges.iter().map(|it| &it.1).find(is_misleading) {
        let text = "this edge leads as it is written, whatever its dir draws; ";
        let remedy = message![text, UNDIRECTED, " lets every edge be crossed both ways"];
        document.notes.add("drawn_undirected", &document.file, Some(edge.line), remedy);
    }
    document.finish(options)
}
