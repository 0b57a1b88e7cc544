//! A file's other numeric columns, kept as further weights.

use sunward::message;

use crate::error::quoted;
use crate::formats::read_text_graph;
use crate::graph_options::KEEP;
use crate::table::is_called;
use crate::{Error, GraphFile, GraphOptions, Source};

/// Reads the file once more with each column as the weight, so that it is understood and checked as a weight is.
pub(crate) fn read_with_columns(source: Source<'_>, options: &GraphOptions) -> Result<GraphFile, Error> {
    let name = source.name.clone();
    let reopen = source.into_rereadable()?;
    let mut file = read_text_graph(reopen(), options)?;
    if let Some(column) = options.totals.first().filter(|_| !file.format.has_columns()) {
        let (column, format) = (quoted(column), file.format.name().title);
        let cause = format!(
            "there is no column {column}, as this {format} file has one number for each edge; use hops, or a CSV file"
        );
        return Err(Error::new(&name, None, cause));
    }
    let kept = options.keep.iter().map(|column| (column, false));
    for (column, is_as_given) in kept.chain(options.totals.iter().map(|column| (column, true))) {
        let mut again = options.clone().unweighted(false).weight(column);
        if let Some([source, target]) = &file.ends {
            again = again.source(source).target(target);
        }
        let other = read_text_graph(reopen(), &again)
            .map_err(|error| error.and(format!("this concerns the column {}", quoted(column))))?;
        let own_name = other.weight.as_deref().filter(|_| !is_as_given);
        let kept = file.graph.with_column(own_name.unwrap_or(column), other.graph.weights());
        file.graph = kept.map_err(|error| Error::new(&name, None, error))?;
    }
    Ok(file)
}

/// Gives the columns of a prepared file the names that totals ask for. Roads have their own.
pub(crate) fn name_totals(
    mut file: GraphFile,
    name: &str,
    options: &GraphOptions,
) -> Result<GraphFile, Error> {
    for column in &options.totals {
        let is_own = file.weight.as_deref().is_some_and(|own| is_called(own, column));
        let weights = match file.graph.find_column(column) {
            Some((_, weights)) => weights.clone(),
            None if file.graph.roads().is_some() => continue,
            None if is_own => file.graph.weights(),
            None => return Err(not_kept(name, column)),
        };
        file.graph =
            file.graph.with_column(column, weights).map_err(|error| Error::new(name, None, error))?;
    }
    Ok(file)
}

pub(crate) fn not_kept(name: &str, column: &str) -> Error {
    let cause = format!("this keeps no column {}; prepare the original again with ", quoted(column));
    Error::new(name, None, message![cause, KEEP.to(column.to_owned())])
}
