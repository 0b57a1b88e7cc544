//! Matching a matrix's rows to its columns by name.

use std::collections::HashMap;

use sunward::graph::Names;

use crate::error::quoted;
pub(super) use crate::spellings::unescaped;
use crate::table::Separator;

pub(super) fn are_alike(a: &str, b: &str) -> bool {
    let folded = |name| unescaped(name).chars().flat_map(char::to_lowercase);
    folded(a).eq(folded(b))
}

/// The name in the fields after a row's costs. Between spaces, it may have several words.
pub(super) fn last_label<'a>(tail: impl Iterator<Item = &'a str>, separator: Separator) -> String {
    Vec::from_iter(tail.take(if separator == Separator::Spaces { usize::MAX } else { 1 })).join(" ")
}

pub(super) struct Columns {
    pub names: Names,
    by_lower_case: HashMap<String, usize>,
    has_row: Vec<bool>,
}

impl Columns {
    /// Returns the cause of a fault.
    pub fn new(header: &[String]) -> Result<Self, String> {
        let (mut names, mut by_lower_case) = (Names::new(), HashMap::new());
        for (index, name) in header.iter().map(|field| unescaped(field)).enumerate() {
            if name.is_empty() {
                return Err(format!("stop {} has no name; give it one", index + 1));
            }
            if names.insert(name).map_err(|error| error.to_string())?.index() < index {
                return Err(format!("two columns are named {}; rename or remove one", quoted(name)));
            }
            by_lower_case.entry(name.to_lowercase()).or_insert(index);
        }
        Ok(Self { names, by_lower_case, has_row: vec![false; header.len()] })
    }

    /// The column with this name, or failing that with it in another case, unless it has a row already.
    pub fn claim(&mut self, name: &str) -> Option<usize> {
        let exact = self.names.find(name).map(|stop| stop.index());
        let column = exact.or_else(|| self.by_lower_case.get(&name.to_lowercase()).copied())?;
        (!std::mem::replace(&mut self.has_row[column], true)).then_some(column)
    }
}
