//! Paths as the features of one GeoJSON collection (RFC 7946).

use std::io::{self, Write};

use serde_json::{Value, json};

use super::print::{Item, Printer};
use crate::report::Number;

pub const CLOSING: &str = "\n]}\n";

pub fn opening() -> String {
    format!(r#"{{"type":"FeatureCollection",{}"features":["#, crate::notes::attribution_field())
}

/// The line through these positions, cut where it crosses the antimeridian so that maps do not draw it
/// round the world.
fn geometry(positions: &[[f64; 2]]) -> Value {
    let mut parts = vec![Vec::<[f64; 2]>::new()];
    for &[x, y] in positions {
        let x = if x.abs() > 180.0 { x - 360f64.copysign(x) } else { x };
        let last = parts.len() - 1;
        if let Some(&[last_x, last_y]) = parts[last].last().filter(|[last_x, _]| (x - last_x).abs() > 180.0) {
            let (edge, width) = (180f64.copysign(last_x), 360.0 - (x - last_x).abs());
            let crossing = last_y + (y - last_y) * (edge - last_x).abs() / width.max(f64::MIN_POSITIVE);
            parts[last].push([edge, crossing]);
            parts.push(vec![[-edge, crossing], [x, y]]);
        } else {
            parts[last].push([x, y]);
        }
    }
    match &parts[..] {
        [line] if line.len() == 1 => json!({ "type": "Point", "coordinates": line[0] }),
        [line] => json!({ "type": "LineString", "coordinates": line }),
        lines => json!({ "type": "MultiLineString", "coordinates": lines }),
    }
}

impl<W: Number, O: Write> Printer<'_, W, O> {
    fn open_feature(&mut self, geometry: &Value, status: &str) -> io::Result<()> {
        let comma = if self.is_first && self.printed == 0 { "" } else { "," };
        write!(self.out, "{comma}\n{{\"type\":\"Feature\",\"geometry\":{geometry},\"properties\":{{")?;
        self.write_ends()?;
        write!(self.out, r#","status":"{status}""#)
    }

    pub fn path_as_feature(&mut self, item: Item<'_, W>) -> io::Result<()> {
        let (graph, nodes) = (self.graph, item.path.iter().flat_map(|path| &path.nodes));
        let positions = item.path.and_then(|path| graph.line_along(path)).ok_or_else(|| {
            let node = nodes.copied().find(|&node| graph.position_of(node).is_none());
            let name = node.and_then(|node| graph.names().get(node)).unwrap_or_default();
            io::Error::other(format!("node {name:?} has no position for GeoJSON; add it to the coordinates"))
        })?;
        self.open_feature(&geometry(&positions), "found")?;
        write!(self.out, r#","path":{},"#, self.printed + 1)?;
        self.write_fields(item)?;
        self.out.write_all(b"}}")
    }

    pub fn status_as_feature(&mut self, status: &str) -> io::Result<()> {
        self.open_feature(&Value::Null, status)?;
        self.out.write_all(b"}}")
    }
}
