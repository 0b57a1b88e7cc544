//! An end of a route as typed: a node's name, or a position.

use anyhow::{bail, ensure};
use sunward::graph::{Coordinates, NodeId, Surface};
use sunward::{Cost, Graph, Note};

use super::extent::{Extent, could_be_degrees};
use crate::notes;
use crate::report::Printable;

/// On a projected map, what could be degrees and is this far from every node is taken to be degrees. The map's
/// extent alone does not tell, as a national grid's origin lies close to the country.
const FAR_FROM_PROJECTED_NODES: f64 = 1000.0;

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
pub fn resolve<W: Cost>(graph: &Graph<W>, flag: &str, text: &str) -> anyhow::Result<NodeId> {
    let (typed, coordinates) = match (graph.node(text), pair(text), graph.coordinates()) {
        (Ok(node), ..) => return Ok(node),
        (Err(error), None, _) => bail!("{flag}: {error}"),
        (Err(error), Some(_), None) => bail!("{flag}: {error}; to give a position, add --coords"),
        (Err(_), Some(typed), Some(coordinates)) => (typed, coordinates),
    };
    let snapped = match coordinates.surface() {
        Surface::Earth => on_earth(coordinates, typed),
        _ => on_plane(coordinates, typed),
    };
    let (node, distance) = snapped.map_err(|error| anyhow::anyhow!("{flag}: {error}"))?;
    let name = graph.names().get(node).unwrap_or_default();
    notes::add(Note::new("snapped", format!("{flag} is node {}, {distance}", Printable(&name))));
    Ok(node)
}

/// The nearest node, and its distance in words. Latitude comes first, as maps show it, unless only the other
/// order makes sense for this network.
fn on_earth(coordinates: &Coordinates, [first, second]: [f64; 2]) -> anyhow::Result<(NodeId, String)> {
    let extent = Extent::of(coordinates);
    let [usual, swapped] = [[second, first], [first, second]]
        .map(|position| coordinates.nearest(position).map(|(node, metres)| (position, node, metres)));
    let ([lon, lat], node, metres) = match (usual, swapped) {
        (Err(_), Ok(swapped)) => swapped,
        (Ok((position, _, far)), Ok(swapped)) if swapped.2 < far / 10.0 && extent.excludes(position, far) => {
            swapped
        }
        (usual, _) => usual?,
    };
    let distance = if metres < 1e4 { format!("{metres:.0} m") } else { format!("{:.0} km", metres / 1e3) };
    let position = format!("latitude {lat}, longitude {lon}");
    ensure!(
        !extent.excludes([lon, lat], metres),
        "{position} is off the map, {distance} from the nearest node; give a node's name, or LAT,LON within {}",
        extent.describe()
    );
    Ok((node, format!("{distance} from {position}")))
}

/// The nearest node, and its distance in words.
fn on_plane(coordinates: &Coordinates, [x, y]: [f64; 2]) -> anyhow::Result<(NodeId, String)> {
    let (extent, (node, distance)) = (Extent::of(coordinates), coordinates.nearest([x, y])?);
    let (is_outside, ranges) = (extent.excludes([x, y], distance), extent.describe());
    let like_degrees = could_be_degrees([x, y]) || could_be_degrees([y, x]);
    if like_degrees && extent.is_projected() && (is_outside || distance > FAR_FROM_PROJECTED_NODES) {
        bail!(
            "{x},{y} is off the map, whose coordinates are projected, not latitude and longitude; give a node's \
             name or X,Y within {ranges}, or give the nodes' latitudes and longitudes with --coords"
        );
    }
    if is_outside {
        let fits_degrees = like_degrees && !extent.is_projected();
        let advice =
            if fits_degrees { ", or add --degrees if x and y are longitude and latitude" } else { "" };
        bail!("x {x}, y {y} is off the map; give a node's name or X,Y within {ranges}{advice}");
    }
    Ok((node, format!("{distance:.2} from x {x}, y {y}")))
}
