//! GML (Himsolt, 1996), as the Topology Zoo, NetworkX, igraph and yEd write it: nested lists of keys and values.

use std::borrow::Cow;

use super::cursor::Cursor;
use super::{Document, Element, MOST_DEPTH, Values};
use crate::lines::Lines;
use crate::{Error, GraphFile, GraphOptions};

enum Value<'a> {
    Text(Cow<'a, str>),
    /// Its pairs come next.
    List,
}

/// The entities of ISO 8859-1, from U+00A0 on.
const LATIN_1: &str = "\
    nbsp iexcl cent pound curren yen brvbar sect uml copy ordf laquo not shy reg macr deg plusmn sup2 sup3 \
    acute micro para middot cedil sup1 ordm raquo frac14 frac12 frac34 iquest Agrave Aacute Acirc Atilde \
    Auml Aring AElig Ccedil Egrave Eacute Ecirc Euml Igrave Iacute Icirc Iuml ETH Ntilde Ograve Oacute Ocirc \
    Otilde Ouml times Oslash Ugrave Uacute Ucirc Uuml Yacute THORN szlig agrave aacute acirc atilde auml \
    aring aelig ccedil egrave eacute ecirc euml igrave iacute icirc iuml eth ntilde ograve oacute ocirc \
    otilde ouml divide oslash ugrave uacute ucirc uuml yacute thorn yuml";

/// A bare ampersand is against the rules, but common, so each entity is decoded on its own.
fn unescaped(text: &str) -> Cow<'_, str> {
    let decoded = |part: &str| {
        let (name, rest) = part.split_once(';').filter(|(name, _)| name.len() < 10)?;
        let latin = LATIN_1.split(' ').zip('\u{a0}'..).find(|it| it.0 == name).map(|it| it.1.to_string());
        Some(
            latin.or_else(|| quick_xml::escape::unescape(&format!("&{name};")).ok().map(String::from))?
                + rest,
        )
    };
    let Some((start, rest)) = text.split_once('&') else { return text.into() };
    rest.split('&')
        .fold(start.to_owned(), |text, part| text + &decoded(part).unwrap_or_else(|| format!("&{part}")))
        .into()
}

/// A key and its value, or `None` at the end of a list. At the top, that is the end of the text.
fn pair<'a>(cursor: &mut Cursor<'a>, is_top: bool) -> Result<Option<(&'a str, Value<'a>)>, String> {
    const COMMENTS: &[[&str; 2]] = &[["#", "\n"]];
    cursor.skip_blanks(COMMENTS);
    if if is_top { cursor.rest.is_empty() } else { cursor.eat("]") } {
        return Ok(None);
    }
    if !cursor.rest.starts_with(|it: char| it.is_alphabetic() || it == '_') {
        return Err(cursor.instead_of(if is_top { "a key" } else { "a key or \"]\"" }));
    }
    let is_in_word = |it: char| !it.is_whitespace() && !"[]\"".contains(it);
    let key = cursor.take_while(is_in_word);
    cursor.skip_blanks(COMMENTS);
    let value = if cursor.eat("[") {
        Value::List
    } else if cursor.eat("\"") {
        let text = cursor.take(cursor.rest.find('"').ok_or("this text has no closing quote; add one")?);
        cursor.take(1);
        Value::Text(unescaped(text))
    } else {
        let word = Some(cursor.take_while(is_in_word))
            .filter(|it| !it.is_empty())
            .ok_or_else(|| cursor.instead_of("a value"))?;
        // NetworkX writes NumPy's floats so.
        Value::Text(
            word.strip_prefix("NP.FLOAT64(").and_then(|it| it.strip_suffix(')')).unwrap_or(word).into(),
        )
    };
    Ok(Some((key, value)))
}

pub(crate) fn recognises(lines: &Lines<'_>) -> bool {
    let start = String::from_utf8_lossy(lines.unread());
    let mut cursor = Cursor::new(&start);
    let mut pairs = std::iter::from_fn(|| pair(&mut cursor, true).ok().flatten()).take(20);
    pairs
        .find(|(_, value)| matches!(value, Value::List))
        .is_some_and(|(key, _)| key.eq_ignore_ascii_case("graph"))
}

struct Reader<'a> {
    cursor: Cursor<'a>,
    document: Document,
}

impl<'a> Reader<'a> {
    fn pair(&mut self, is_top: bool) -> Result<Option<(&'a str, Value<'a>)>, Error> {
        pair(&mut self.cursor, is_top).map_err(|cause| self.document.error(self.cursor.line, cause))
    }

    fn skip_list(&mut self) -> Result<(), Error> {
        let mut depth = 1;
        while depth > 0 {
            match self.pair(false)? {
                None => depth -= 1,
                Some((_, Value::List)) if depth == MOST_DEPTH => {
                    let cause = format!("lists nest deeper than the limit of {MOST_DEPTH}; flatten them");
                    return Err(self.document.error(self.cursor.line, cause));
                }
                Some((_, value)) => depth += usize::from(matches!(value, Value::List)),
            }
        }
        Ok(())
    }

    /// A node or an edge, and the values of the keys that it must have.
    fn element<const N: usize>(
        &mut self,
        required: [&str; N],
    ) -> Result<([Cow<'a, str>; N], Element), Error> {
        let (line, mut found, mut values) = (self.cursor.line, [const { None }; N], Values::new());
        let mut first_of_position = None;
        while let Some((key, value)) = self.pair(false)? {
            let Document { node_attributes, edge_attributes, .. } = &mut self.document;
            let attributes = if N == 1 { node_attributes } else { edge_attributes };
            match (value, required.iter().position(|it| it.eq_ignore_ascii_case(key))) {
                (Value::List, _) => self.skip_list()?,
                (Value::Text(text), Some(at)) => found[at] = Some(text),
                (Value::Text(mut text), None) => {
                    // NetworkX writes a list by repeating its key.
                    if key == "pos"
                        && let Some(x) = first_of_position.replace(text.clone())
                    {
                        text = format!("{x},{text}").into();
                    }
                    attributes
                        .set(&mut values, key, &text)
                        .map_err(|cause| self.document.error(line, cause))?;
                }
            }
        }
        if let Some(at) = found.iter().position(Option::is_none) {
            let kind = if N == 1 { "node" } else { "edge" };
            return Err(self
                .document
                .error(line, format!("this {kind} has no {}; give it one", required[at])));
        }
        Ok((found.map(Option::unwrap_or_default), Element::new(line, values)))
    }

    fn graph(&mut self) -> Result<(), Error> {
        let mut edges = Vec::new();
        while let Some((key, value)) = self.pair(false)? {
            match (key.to_ascii_lowercase().as_str(), value) {
                ("node", Value::List) => {
                    self.element(["id"]).and_then(|([id], node)| self.document.declare(&id, node))?
                }
                ("edge", Value::List) => edges.push(self.element(["source", "target"])?),
                ("directed", Value::Text(text)) => {
                    self.document.is_directed = !(text == "0" || text.eq_ignore_ascii_case("false"));
                }
                (_, Value::List) => self.skip_list()?,
                _ => {}
            }
        }
        edges.into_iter().try_for_each(|([from, to], edge)| self.document.join([&from, &to], edge))
    }
}

pub(crate) fn read(lines: Lines<'_>, options: &GraphOptions) -> Result<GraphFile, Error> {
    let (document, text) = Document::open(lines)?;
    let mut reader =
        Reader { cursor: Cursor::new(&text), document: Document { prefers_labels: true, ..document } };
    let mut has_graph = false;
    while let Some((key, value)) = reader.pair(true)? {
        match value {
            Value::List if !key.eq_ignore_ascii_case("graph") => reader.skip_list()?,
            Value::List if std::mem::replace(&mut has_graph, true) => {
                return Err(reader
                    .document
                    .error(reader.cursor.line, "this is a second graph; save each in a file of its own"));
            }
            Value::List => reader.graph()?,
            Value::Text(_) => {}
        }
    }
    reader.document.finish(options)
}
