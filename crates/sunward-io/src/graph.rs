//! Reading a graph, whatever its format.

use sunward::graph::{Direction, Roads};
use sunward::message;

use crate::columns::road_weight;
use crate::error::quoted;
use crate::formats::read_text_graph;
use crate::graph_file::in_degrees;
use crate::graph_options::{NAMES, PROFILE, SOURCE, TARGET, UNDIRECTED, UNWEIGHTED, WEIGHT};
use crate::kept_columns::{name_totals, not_kept, read_with_columns};
use crate::signatures::is_osm;
use crate::table::is_called;
use crate::{AnyGraph, Error, GraphFile, GraphFormat, GraphOptions, Source, prepared, spellings};

/// Reads a graph, recognising the format by its content. Time and memory are linear in the file.
///
/// # Errors
/// With the line, the cause and a remedy, if the file is malformed, ambiguous or past a limit.
pub fn read_graph(source: Source<'_>, options: &GraphOptions) -> Result<GraphFile, Error> {
    let (name, notes) = (source.name.clone(), source.notes());
    let file = read_any(source, options)?;
    let names = file.graph.names();
    // An edge list has merged them already. Other formats declare each node, so there they stay apart.
    if file.format != GraphFormat::EdgeList
        && file.graph.roads().is_none()
        && let Some(&(_, node)) = spellings::equivalent_nodes(names).first()
    {
        let text = format!(
            "two nodes are called {}, in different Unicode forms; if they are one, write both alike",
            quoted(&*names.get(node).unwrap_or_default())
        );
        notes.add("unicode_forms", &name, None, text);
    }
    if let AnyGraph::Float(graph) = &file.graph
        && graph.edges().iter().all(|edge| edge.weight.fract() == 0.0 && edge.weight < u64::MAX as f64)
        && graph.edges().iter().map(|edge| edge.weight).sum::<f64>() > u64::MAX as f64
    {
        let text = "the weights are whole, but too large together for 64-bit integers, so costs past 2⁵³ are rounded; \
                    write every weight in plain digits for exact costs, or remove the edges that cannot be crossed";
        notes.add("rounded_costs", &name, None, text);
    }
    Ok(GraphFile { notes: notes.to_vec(), ..file })
}

fn read_any(mut source: Source<'_>, options: &GraphOptions) -> Result<GraphFile, Error> {
    if prepared::recognises(&mut source)? {
        read_prepared(source, options)
    } else if is_osm(&mut source)? {
        #[cfg(feature = "osm")]
        return crate::osm::read(source, options);
        #[cfg(not(feature = "osm"))]
        Err(Error::new(
            &source.name,
            None,
            "this is an OpenStreetMap file; make a prepared file of it with `sunward prepare`, or build sunward-io with the feature osm",
        ))
    } else if options.keep.is_empty() && options.totals.is_empty() {
        read_text_graph(source, options)
    } else {
        read_with_columns(source, options)
    }
}

/// Options that agree with how the file was prepared are allowed, so that it can stand in for the original.
fn read_prepared(source: Source<'_>, options: &GraphOptions) -> Result<GraphFile, Error> {
    let name = source.name.clone();
    if options.source.is_some() || options.target.is_some() {
        let cause = message![
            "a prepared file has no columns; leave out ",
            SOURCE,
            " and ",
            TARGET,
            ", or prepare the original again with them"
        ];
        return Err(Error::new(&name, None, cause));
    }
    if options.names.is_some() {
        return Err(Error::new(
            &name,
            None,
            message!["a prepared file has no choice of names; leave out ", NAMES],
        ));
    }
    let mut file = name_totals(prepared::graph::read(source, !options.few_paths)?, &name, options)?;
    let profile = file.graph.roads().map(Roads::profile);
    if options.profile_name().is_some_and(|(asked, is_built_in)| !is_built_in || profile != Some(asked)) {
        let own = profile
            .map_or("from no OpenStreetMap file".into(), |name| format!("with the profile {}", quoted(name)));
        let cause = message![
            "this was prepared ",
            own,
            "; leave out ",
            PROFILE,
            ", or prepare the original again with it"
        ];
        return Err(Error::new(&name, None, cause));
    }
    let weight = options
        .weight
        .as_deref()
        .map(|asked| road_weight(asked).filter(|_| profile.is_some()).unwrap_or(asked));
    let is_own = |column: &str| file.weight.as_deref().is_some_and(|own| is_called(own, column));
    let lacking =
        options.keep.iter().find(|column| !is_own(column) && file.graph.find_column(column).is_none());
    if let Some(column) = lacking {
        return Err(not_kept(&name, column));
    }
    let other_weight = weight.filter(|column| !is_own(column));
    if let Some((column, weights)) = other_weight.and_then(|column| file.graph.find_column(column)) {
        let graph = file.graph.weighted_by(weights).map_err(|error| Error::new(&name, None, error))?;
        (file.weight, file.graph) = (Some(column.to_owned()), graph);
    }
    if options.degrees {
        file.graph = in_degrees(file.graph, &name)?;
    }
    let is_weighted = match &file.graph {
        AnyGraph::Integer(graph) => options.unweighted && graph.edges().iter().any(|edge| edge.weight != 1),
        AnyGraph::Float(_) => true,
    };
    let conflict = match (weight, &file.weight) {
        _ if options.undirected && file.graph.direction() == Direction::Directed => {
            message!["without ", UNDIRECTED]
        }
        _ if options.unweighted && is_weighted => message!["without ", UNWEIGHTED],
        (Some(asked), Some(used)) if !is_called(used, asked) => {
            let kept = file.graph.columns().into_iter().map(|(column, _)| quoted(column)).collect::<Vec<_>>();
            let others =
                if kept.is_empty() { String::new() } else { format!(", and keeps {}", kept.join(", ")) };
            message!["with the weight ", quoted(used), others]
        }
        (Some(_), None) => message!["without ", WEIGHT],
        _ => return Ok(file),
    };
    Err(Error::new(
        &name,
        None,
        message!["this was prepared ", conflict, "; leave that out, or prepare the original again with it"],
    ))
}
