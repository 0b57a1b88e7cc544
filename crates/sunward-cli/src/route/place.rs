//! An end of a route as typed: a node's name, or a position.

use anyhow::{Context, bail};
use sunward::graph::{NodeId, Snapper};
use sunward::{Cost, Graph, Note};

use crate::notes;
use crate::report::Printable;

/// Two numbers, perhaps in brackets.
fn pair(text: &str) -> Option<[f64; 2]> {
    let mut parts = text
        .split([',', ';', ' ', '(', ')', '[', ']'])
        .filter(|part| !part.is_empty())
        .map(str::parse::<f64>);
    let pair = [parts.next()?.ok()?, parts.next()?.ok()?];
    parts.next().is_none().then_some(pair)
}

/// A name comes first. A position is snapped to the nearest node, with a note that says so.
pub fn resolve<W: Cost>(
    graph: &Graph<W>,
    snapper: &Snapper<W>,
    flag: &'static str,
    text: &str,
) -> anyhow::Result<NodeId> {
    let typed = match (sunward_io::resolve_name(graph.names(), text), pair(text), graph.coordinates()) {
        (Ok(node), ..) => return Ok(node),
        (Err(error), None, _) => bail!("{flag}: {error}"),
        (Err(error), Some(_), None) => bail!("{flag}: {error}; to give a position, add --coords"),
        (Err(_), Some(typed), Some(_)) => typed,
    };
    let snapped = snapper.snap(typed).context(flag)?;
    let name = graph.names().get(snapped.node).unwrap_or_default();
    notes::add(Note::new("snapped", format!("{flag} is node {}, {}", Printable(&name), snapped.describe())));
    Ok(snapped.node)
}
