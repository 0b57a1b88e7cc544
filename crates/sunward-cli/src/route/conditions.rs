//! Waypoints, limits on columns, fronts and disjoint paths: their flags, and what an answer says of them.

use std::io::{self, Write};

use serde_json::json;
use sunward::Graph;
use sunward::graph::{Cut, Disjoint, LeastTotals, Total};
use sunward::options::RouteOptions;

use crate::choice::choice;
use crate::report::{Number, Printable, write_json_string};

#[derive(clap::Args)]
#[command(next_help_heading = "Conditions")]
pub struct Conditions {
    /// Pass this node or position on the way; repeatable, in order
    #[arg(long, value_name = "NODE", allow_hyphen_values = true)]
    pub via: Vec<String>,

    /// Keep the total of a column, or hops for the number of edges, to at most this; repeatable
    #[arg(long, value_name = "COLUMN=MOST", value_parser = limit)]
    pub limit: Vec<(String, Total)>,

    /// Find every best trade-off between cost and this column, or with -k the first K
    #[arg(long, value_name = "COLUMN")]
    pub pareto: Option<String>,

    /// Leave out a trade-off if a cheaper one has at most this multiple of its total
    #[arg(long, value_name = "FACTOR")]
    pub thin: Option<f64>,

    /// Find K paths, by default 2, that share none of these and cost least in all
    #[arg(long, value_name = "edges|nodes", value_parser = choice::<Disjoint>(), ignore_case = true, hide_possible_values = true)]
    pub disjoint: Option<Disjoint>,
}

fn limit(text: &str) -> Result<(String, Total), &'static str> {
    let advice = "write a column and the most that it may total, like toll=5 or hops=3";
    let (column, most) = text
        .rsplit_once('=')
        .map(|(column, most)| (column.trim_end_matches('<').trim(), most.trim()))
        .ok_or(advice)?;
    let float = f64::parse_ceiling(most)
        .filter(|_| !column.is_empty() && !column.ends_with(['>', '!', '=']))
        .ok_or(advice)?;
    // Floats do not hold every large whole number.
    let whole = u64::parse_ceiling(most).filter(|&whole| whole < u64::MAX && float.fract() == 0.0);
    Ok((column.into(), whole.map_or(Total::Float(float), Total::Integer)))
}

impl Conditions {
    pub fn set(&self, options: &mut RouteOptions) {
        (options.has_via, options.limit, options.pareto) =
            (!self.via.is_empty(), self.limit.clone(), self.pareto.clone());
        (options.thin, options.disjoint) = (self.thin, self.disjoint);
    }

    /// The flags that are given.
    pub fn flags(&self) -> [(&'static str, bool); 4] {
        [
            ("--via", !self.via.is_empty()),
            ("--limit", !self.limit.is_empty()),
            ("--pareto", self.pareto.is_some()),
            ("--disjoint", self.disjoint.is_some()),
        ]
    }
}

pub fn total_as_json(total: Total) -> serde_json::Value {
    match total {
        Total::Integer(total) => total.into(),
        Total::Float(total) => total.into(),
    }
}

/// A field, after a comma, with the columns in the order given.
pub fn write_totals<'a>(
    out: &mut impl Write,
    field: &str,
    totals: impl Iterator<Item = (&'a str, Total)>,
) -> io::Result<()> {
    write!(out, r#","{field}":{{"#)?;
    for (position, (column, total)) in totals.enumerate() {
        out.write_all(if position == 0 { b"" } else { b"," })?;
        write_json_string(out, column)?;
        write!(out, ":{}", total_as_json(total))?;
    }
    out.write_all(b"}")
}

/// What there is to say of a query beside its paths.
pub enum Finding<W> {
    NoneFits(LeastTotals),
    Disjoint { cost: W, cut: Option<Cut> },
}

impl<W: Number> Finding<W> {
    /// Its fields, each after a comma.
    pub fn write_json(&self, out: &mut impl Write, graph: &Graph<W>) -> io::Result<()> {
        match self {
            Self::NoneFits(least) => write_totals(out, "least_totals", least.iter()),
            Self::Disjoint { cost, cut } => {
                out.write_all(br#","total_cost":"#)?;
                cost.write_exactly(out)?;
                let Some(Cut { nodes, edges, .. }) = cut else { return Ok(()) };
                let name = |node| graph.names().get(node);
                let ends =
                    edges.iter().map(|edge| graph.edges()[edge.index()]).map(|it| [it.from, it.to].map(name));
                let (nodes, edges) = (nodes.iter().copied().map(name), edges.iter().map(|edge| edge.index()));
                let cut = json!({ "nodes": Vec::from_iter(nodes), "edges": Vec::from_iter(edges), "ends": Vec::from_iter(ends) });
                write!(out, r#","cut":{cut}"#)
            }
        }
    }

    /// Why there are no paths, or no more.
    pub fn obstacle(&self, graph: &Graph<W>) -> Option<String> {
        let Cut { nodes, edges, .. } = match self {
            Self::NoneFits(least) => return Some(least.to_string()),
            Self::Disjoint { cut, .. } => cut.as_ref()?,
        };
        let name = |node| Printable(&graph.names().get(node).unwrap_or_default()).to_string();
        let edges = edges.iter().map(|&edge| match (graph.way_of(edge), graph.edges()[edge.index()]) {
            (Some(way), ends) => format!("way {way} from {} to {}", name(ends.from), name(ends.to)),
            (None, ends) => format!("the edge from {} to {}", name(ends.from), name(ends.to)),
        });
        let parts = Vec::from_iter(nodes.iter().map(|&node| format!("node {}", name(node))).chain(edges));
        Some(format!("every path passes {}", parts.join(" or ")))
    }
}
