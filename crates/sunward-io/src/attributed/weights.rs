//! Which attribute of a document's edges is the weight.

use sunward::message;

use super::Document;
use crate::columns::{Likeness, weight_likeness};
use crate::edges::Edges;
use crate::error::{listed, quoted};
use crate::graph_options::{UNWEIGHTED, WEIGHT};
use crate::number::{Numbers, Weight, is_amount};
use crate::{Error, GraphOptions};

impl Document {
    /// The weight's attribute, if there is one. Where that may stay unclear, the inner error has the rivals.
    ///
    /// Only a name like a weight's counts, since these files' other numbers are mostly bandwidths and sizes of drawings.
    pub(super) fn weight_choice(
        &self,
        options: &GraphOptions,
    ) -> Result<Result<Option<u32>, Vec<String>>, Error> {
        let (attributes, fault) = (&self.edge_attributes, |cause| Error::new(&self.file, None, cause));
        if options.unweighted {
            return Ok(Ok(None));
        } else if let Some(choice) = &options.weight {
            let others = match attributes.0.len() {
                0 => message![", nor any other"],
                _ => message!["; there are ", listed(attributes.0.iter().map(String::from))],
            };
            let missing = || fault(message!["there is no edge attribute ", quoted(choice), others]);
            return attributes.find(choice).map(|found| Ok(Some(found))).ok_or_else(missing);
        }
        let mut has_number = vec![false; attributes.0.len()];
        for (attribute, value) in
            self.edges.iter().flat_map(|(_, edge)| &edge.values).flat_map(|it| it.iter())
        {
            has_number[*attribute as usize] = has_number[*attribute as usize] || is_amount(value);
        }
        let named = |least: Likeness| {
            let numeric = (0..).zip(attributes.0.iter()).filter(|(number, name)| {
                weight_likeness(name) >= least
                    && (has_number[*number as usize] || weight_likeness(name) == Likeness::Clear)
            });
            numeric.map(|(number, name)| (number, name.into_owned())).unzip::<u32, String, Vec<_>, Vec<_>>()
        };
        let are_numbers =
            |label: &u32| self.edges.iter().all(|(_, edge)| edge.value(*label).is_some_and(is_amount));
        match (named(Likeness::Possible), attributes.find("label")) {
            ((rivals, _), _) if rivals.len() == 1 => Ok(Ok(rivals.first().copied())),
            ((rivals, names), _) if rivals.len() > 1 => {
                options.unclear_weight("edge attributes", names).map(Err).map_err(fault)
            }
            (_, Some(label)) if are_numbers(&label) && !self.edges.is_empty() => {
                let text =
                    message!["the weights are the edges' labels; ", UNWEIGHTED, " counts each edge as 1"];
                self.notes.add("label_weights", &self.file, None, text);
                Ok(Ok(Some(label)))
            }
            (_, label) => {
                let mut others = named(Likeness::Unknown).1;
                others.extend(label.filter(|&it| has_number[it as usize]).map(|it| attributes.name(it)));
                if !others.is_empty() {
                    let text = format!(
                        "each edge counts as 1, though some have numbers in {}; choose with ",
                        listed(others)
                    );
                    self.notes.add(
                        "hops_counted",
                        &self.file,
                        None,
                        message![text, WEIGHT, " or ", UNWEIGHTED],
                    );
                }
                Ok(Ok(None))
            }
        }
    }

    pub(super) fn weighted_edges(&self, attribute: Option<u32>) -> Result<Edges, Error> {
        let (mut edges, mut numbers) = (Edges::default(), Numbers::default());
        for ([from, to], edge) in &self.edges {
            let weight = match attribute.map(|attribute| edge.value(attribute).ok_or(attribute)) {
                None => Weight::Integer(1),
                Some(Ok(text)) => numbers
                    .parse_weight(text.trim(), edge.line)
                    .map_err(|cause| self.error(edge.line, cause))?,
                Some(Err(attribute)) => {
                    let name = quoted(self.edge_attributes.name(attribute));
                    return Err(self.error(
                        edge.line,
                        message![format!("this edge has no {name}; give it one, or use "), UNWEIGHTED],
                    ));
                }
            };
            edges.push(*from, *to, weight, edge.line);
        }
        numbers.check_marks(&self.file).map(|()| edges)
    }
}
