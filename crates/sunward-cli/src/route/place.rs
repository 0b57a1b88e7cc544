//! An end of a route as typed: a node's name, or a position.

use anyhow::bail;
use sunward::graph::{Coordinates, NodeId, Surface};
use sunward::{Cost, Graph};

use crate::report::{Printable, note};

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
        Surface::Earth => on_earth(coordinates, typed).map(|([lon, lat], (node, metres))| {
            let distance =
                if metres < 1e4 { format!("{metres:.0} m") } else { format!("{:.0} km", metres / 1e3) };
            (node, format!("{distance} from latitude {lat}, longitude {lon}"))
        }),
        _ => coordinates
            .nearest(typed)
            .map(|(node, distance)| (node, format!("{distance:.2} from x {}, y {}", typed[0], typed[1]))),
    };
    let (node, distance) = snapped.map_err(|error| anyhow::anyhow!("{flag}: {error}"))?;
    note(format_args!(
        "{flag} is node {}, {distance}",
        Printable(&graph.names().get(node).unwrap_or_default())
    ));
    Ok(node)
}

/// Latitude comes first, as maps show it, unless only the other order makes sense for this network.
fn on_earth(
    coordinates: &Coordinates,
    [first, second]: [f64; 2],
) -> Result<([f64; 2], (NodeId, f64)), sunward::Error> {
    let [usual, swapped] =
        [[second, first], [first, second]].map(|position| Ok((position, coordinates.nearest(position)?)));
    let is_off_the_map = |metres: f64| {
        let mut positions = coordinates.iter().map(|(_, position)| position);
        positions
            .next()
            .is_some_and(|one| positions.all(|other| Surface::Earth.distance(one, other) < metres))
    };
    match (usual, swapped) {
        (Err(_), Ok(swapped)) => Ok(swapped),
        (Ok((_, (_, far))), Ok(swapped)) if swapped.1.1 < far / 10.0 && is_off_the_map(far) => Ok(swapped),
        (usual, _) => usual,
    }
}
