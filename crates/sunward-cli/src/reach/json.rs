//! What is reached as one JSON object, or as GeoJSON points.

use std::io::{self, Write};

use sunward::graph::{Dag, NodeId, PathCount};

use super::{Answer, Row};
use crate::places::write_snapped;
use crate::report::{Number, write_json_path, write_json_string};

/// Writes a field that is a list of objects, and no comma after it. `fields` writes what is between the braces.
fn write_list<O: Write, T>(
    out: &mut O,
    name: &str,
    items: impl IntoIterator<Item = T>,
    mut fields: impl FnMut(&mut O, T) -> io::Result<()>,
) -> io::Result<()> {
    write!(out, r#""{name}":["#)?;
    for (index, item) in items.into_iter().enumerate() {
        out.write_all(if index > 0 { b",{" } else { b"{" })?;
        fields(out, item)?;
        out.write_all(b"}")?;
    }
    out.write_all(b"]")
}

fn write_count(out: &mut impl Write, count: PathCount) -> io::Result<()> {
    match count {
        PathCount::Exact(count) => write!(out, r#","count":{count}"#),
        PathCount::About(count) if count.is_finite() => write!(out, r#","count":{count:e}"#),
        PathCount::Endless => write!(out, r#","count":null,"endless":true"#),
        _ => write!(out, r#","count":null"#),
    }
}

impl<W: Number> Answer<'_, W> {
    pub fn write_json(&self, out: &mut impl Write) -> io::Result<()> {
        out.write_all(b"{")?;
        write_list(out, "nodes", self.rows(), |out, row| self.write_row(out, &row))?;
        out.write_all(b",")?;
        if !self.args.bands.is_empty() {
            self.write_bands(out)?;
        }
        if !self.ends.targets.is_empty() {
            self.write_paths(out)?;
        }
        self.dag.iter().try_for_each(|dag| self.write_dag(out, dag))?;
        write_snapped(out, self.reach.graph(), self.ends.sources.iter().chain(&self.ends.targets))?;
        self.summary.finish_json(out)
    }

    pub fn write_points(&self, out: &mut impl Write) -> io::Result<()> {
        write!(out, r#"{{"type":"FeatureCollection",{}"#, crate::notes::attribution_field())?;
        write_list(out, "features", self.rows(), |out, row| {
            let position = self.reach.graph().coordinates().and_then(|points| points.get(row.node));
            let position =
                position.map(|[x, y]| [if x.abs() > 180.0 { x - 360f64.copysign(x) } else { x }, y]);
            out.write_all(br#""type":"Feature","geometry":{"type":"Point","coordinates":"#)?;
            serde_json::to_writer(&mut *out, &position)?;
            out.write_all(br#"},"properties":{"#)?;
            self.write_row(out, &row)?;
            out.write_all(b"}")
        })?;
        out.write_all(b"}\n")
    }

    fn write_name(&self, out: &mut impl Write, opening: &str, node: NodeId) -> io::Result<()> {
        out.write_all(opening.as_bytes())?;
        write_json_string(out, &self.name(node))
    }

    fn write_row(&self, out: &mut impl Write, row: &Row<W>) -> io::Result<()> {
        self.write_name(out, r#""node":"#, row.node)?;
        out.write_all(br#","cost":"#)?;
        row.cost.write_exactly(out)?;
        out.write_all(br#","source":"#)?;
        write_json_string(out, &self.source_name(row.source))?;
        match row.parent {
            Some(parent) => self.write_name(out, r#","parent":"#, parent),
            None => out.write_all(br#","parent":null"#),
        }
    }

    fn write_bands(&self, out: &mut impl Write) -> io::Result<()> {
        write_list(out, "bands", self.bands.iter().enumerate(), |out, (index, &band)| {
            out.write_all(br#""cost":"#)?;
            band.write_exactly(out)?;
            write!(out, r#","count":{}"#, self.reach.within(band).len())?;
            if let Some(isochrone) = self.isochrones.get(index) {
                out.write_all(br#","polygons":"#)?;
                serde_json::to_writer(out, &isochrone.polygons)?;
            }
            Ok(())
        })?;
        out.write_all(b",")
    }

    fn write_paths(&self, out: &mut impl Write) -> io::Result<()> {
        write_list(out, "paths", &self.ends.targets, |out, target| {
            out.write_all(br#""node":"#)?;
            write_json_string(out, &target.name(self.reach.graph()))?;
            let Some(path) = self.path_to(target) else { return out.write_all(br#","cost":null"#) };
            out.write_all(br#","cost":"#)?;
            path.cost.write_exactly(out)?;
            write_json_path(out, self.reach.graph(), &path)
        })?;
        out.write_all(b",")
    }

    fn write_dag(&self, out: &mut impl Write, dag: &Dag) -> io::Result<()> {
        out.write_all(br#""dag":{"#)?;
        write_list(out, "nodes", dag.nodes(), |out, &node| {
            self.write_name(out, r#""node":"#, node)?;
            write_count(out, dag.count(node))
        })?;
        out.write_all(b",")?;
        write_list(out, "edges", dag.edges(), |out, &(from, to, edge)| {
            self.write_name(out, r#""from":"#, from)?;
            self.write_name(out, r#","to":"#, to)?;
            write!(out, r#","edge":{}"#, edge.index())
        })?;
        out.write_all(b"},")
    }
}
