//! NetworkX's node-link JSON, which D3 reads too.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::Value;
use serde_json::value::RawValue;

use super::cursor::Cursor;
use super::{Attributes, Document, Element, Values};
use crate::lines::Lines;
use crate::{Error, GraphFile, GraphOptions};

#[derive(Deserialize)]
struct File<'a> {
    #[serde(default)]
    directed: bool,
    #[serde(borrow)]
    nodes: Vec<&'a RawValue>,
    /// NetworkX called them links before its version 3.6.
    #[serde(borrow, alias = "links")]
    edges: Vec<&'a RawValue>,
}

type Fields = BTreeMap<String, Value>;

pub(crate) fn recognises(lines: &Lines<'_>) -> bool {
    let start = lines.unread().trim_ascii_start();
    let first_key = start.strip_prefix(b"{").map(<[u8]>::trim_ascii_start).unwrap_or_default();
    let has = |key: &str| memchr::memmem::find(start, format!("\"{key}\"").as_bytes()).is_some();
    let keys = ["directed", "multigraph", "graph", "nodes", "links", "edges"];
    keys.iter().any(|key| first_key.starts_with(format!("\"{key}\"").as_bytes()))
        && (has("multigraph") || has("id") || (has("source") && has("target")))
}

/// A string's own text, and anything else as JSON, such as `[0,1]` for a tuple.
fn text_of(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), String::from)
}

fn values_of(fields: &Fields, attributes: &mut Attributes) -> Result<Values, String> {
    let mut values = Values::new();
    let mut given = fields.iter().filter(|(_, value)| !value.is_null());
    given.try_for_each(|(name, value)| attributes.set(&mut values, name, &text_of(value))).map(|()| values)
}

/// Python writes NaN and infinity as bare words, which JSON lacks. As strings they matter only if they are weights.
fn with_quoted_oddities(text: &str) -> String {
    let (mut quoted, mut done, mut is_in_string, mut is_escaped) = (String::new(), 0, false, false);
    for (at, byte) in text.bytes().enumerate() {
        is_in_string ^= byte == b'"' && !is_escaped;
        is_escaped = byte == b'\\' && !is_escaped;
        if matches!(byte, b'N' | b'I' | b'-')
            && !is_in_string
            && at >= done
            && let Some(word) =
                ["NaN", "Infinity", "-Infinity"].into_iter().find(|it| text[at..].starts_with(it))
        {
            quoted.extend([&text[done..at], "\"", word, "\""]);
            done = at + word.len();
        }
    }
    quoted + &text[done..]
}

pub(crate) fn read(lines: Lines<'_>, options: &GraphOptions) -> Result<GraphFile, Error> {
    let (mut document, text) = Document::open(lines)?;
    let text = with_quoted_oddities(&text);
    let file: File<'_> = serde_json::from_str(&text).map_err(|error| {
        let cause = error.to_string();
        let cause = cause.split(" at line ").next().unwrap_or_default();
        document.error(
            error.line() as u64,
            format!("this is not node-link JSON: {cause}; save it with networkx.node_link_data"),
        )
    })?;
    document.is_directed = file.directed;
    for (items, is_edge) in [(&file.nodes, false), (&file.edges, true)] {
        let mut cursor = Cursor::new(&text);
        for (position, item) in items.iter().enumerate() {
            cursor.take(item.get().as_ptr().addr() - cursor.rest.as_ptr().addr());
            let (line, kind) = (cursor.line, if is_edge { "edge" } else { "node" });
            let fault =
                |cause: String| Error::new(&document.file, Some(line), format!("{kind} {position} {cause}"));
            let mut fields: Fields = serde_json::from_str(item.get())
                .map_err(|_| fault("is not an object of plain values; make it one".into()))?;
            let mut take = |name: &str| {
                fields
                    .remove(name)
                    .map(|it| text_of(&it))
                    .ok_or_else(|| fault(format!("has no {name}; give it one")))
            };
            if is_edge {
                let ends = [take("source")?, take("target")?];
                let values = values_of(&fields, &mut document.edge_attributes)
                    .map_err(|cause| document.error(line, cause))?;
                document.join([&ends[0], &ends[1]], Element::new(line, values))?;
            } else {
                let id = take("id").unwrap_or_else(|_| {
                    let text =
                        "this node has no id, so edges are taken to name it by its position from 0, as in D3";
                    document.notes.add("nodes_by_position", &document.file, Some(line), text);
                    position.to_string()
                });
                let values = values_of(&fields, &mut document.node_attributes)
                    .map_err(|cause| document.error(line, cause))?;
                document.declare(&id, Element::new(line, values))?;
            }
        }
    }
    document.finish(options)
}
