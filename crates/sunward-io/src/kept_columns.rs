//! A file's other numeric columns, kept as further weights.

use crate::formats::read_text_graph;
use crate::{Error, GraphFile, GraphOptions, Source};

/// Reads the file once more with each column as the weight, so that it is understood and checked as a weight is.
pub(crate) fn read_with_columns(source: Source<'_>, options: &GraphOptions) -> Result<GraphFile, Error> {
    let name = source.name.clone();
    let reopen = source.into_rereadable()?;
    let mut file = read_text_graph(reopen(), options)?;
    for column in &options.keep {
        let mut again = options.clone().unweighted(false).weight(column);
        if let Some([source, target]) = &file.ends {
            again = again.source(source).target(target);
        }
        let other = read_text_graph(reopen(), &again)?;
        let kept = file.graph.with_column(other.weight.as_deref().unwrap_or(column), other.graph.weights());
        file.graph = kept.map_err(|error| Error::new(&name, None, error))?;
    }
    Ok(file)
}
