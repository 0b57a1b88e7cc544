//! Edges' weights, from an attribute or from yEd's labels.

use std::collections::{BTreeSet, HashMap, HashSet};

use sunward::{Setting, message};

use super::keys::{self, Key, LABEL};
use super::{Data, decimal};
use crate::columns::Likeness;
use crate::edges::Edges;
use crate::error::quoted;
use crate::number::{Numbers, Weight, is_amount};
use crate::xml::Xml;
use crate::{Error, GraphOptions};

const WEIGHT: Setting = Setting::new("weight");
const UNWEIGHTED: Setting = Setting::new("unweighted");

#[derive(Default)]
pub(super) struct Weights {
    /// The weight's attribute.
    pub name: Option<String>,
    /// Those that could be it, if that is unclear.
    pub choices: Vec<String>,
    /// The ids of its keys.
    keys: HashSet<String>,
    default: Option<String>,
    /// The names, by id, of text attributes in which no number has been seen yet.
    doubtful: HashMap<String, String>,
    /// The names of those in which one has.
    numeric_texts: BTreeSet<String>,
    /// The names, by id, of attributes that would be weights if they were declared for edges.
    misdeclared: HashMap<String, String>,
    /// For want of an attribute, labels are the weights if they all turn out to be numbers.
    labels: Option<Labels>,
    numbers: Numbers,
}

#[derive(Default)]
struct Labels {
    has_number: bool,
    /// The line of the first edge whose label is no weight.
    first_other: Option<u64>,
}

impl Weights {
    /// Cytoscape may declare an edge's attribute for nodes, so the first edge's data counts as well.
    pub fn new(declared: &[Key], first: &Data, options: &GraphOptions, xml: &Xml<'_>) -> Result<Self, Error> {
        let of_edges: HashSet<&str> =
            declared.iter().filter(|key| key.is_for("edge")).map(|key| &*key.id).collect();
        let is_misdeclared = |key: &Key| !of_edges.contains(&*key.id);
        // It takes a clear name, or the user's word, to make such an attribute the weight.
        let may_move = |key: &Key| options.weight.is_some() || key.likeness() == Likeness::Clear;
        let keys = Vec::from_iter(declared.iter().map(|key| {
            if is_misdeclared(key) && may_move(key) && first.contains_key(&key.id) {
                key.for_edges()
            } else {
                key.clone()
            }
        }));
        let mut choices = keys::weight_names(&keys, options, &xml.file);
        if !choices.as_ref().is_ok_and(|names| names.len() <= 1)
            && let Ok(names) = keys::weight_names(declared, options, &xml.file)
            && names.len() == 1
        {
            // Among rivals, the one that is declared for edges wins.
            choices = Ok(names);
        }
        let mut choices = choices?;
        let is_open = options.weight.is_none() && !options.unweighted;
        let has_labels = keys.iter().any(|key| key.is_drawing && key.is_for("edge"));
        let labels = (is_open && choices.is_empty() && has_labels).then(Labels::default);
        let name = if choices.len() == 1 { choices.pop() } else { None };

        let is_read = |key: &&Key| match &name {
            Some(name) => key.name == *name,
            None => labels.is_some() && key.is_drawing,
        };
        let read = keys.iter().filter(|key| key.is_for("edge")).filter(is_read);
        let least = if name.is_some() { Likeness::Possible } else { Likeness::Unknown };
        let misdeclared = declared.iter().filter(|key| {
            is_open && is_misdeclared(key) && key.likeness() >= least && name.as_ref() != Some(&key.name)
        });
        Ok(Self {
            keys: read.clone().map(|key| key.id.clone()).collect(),
            default: read.filter_map(|key| key.default.clone()).next_back(),
            misdeclared: misdeclared.map(|key| (key.id.clone(), key.name.clone())).collect(),
            doubtful: keys::doubtful_names(&keys, options),
            name,
            choices,
            labels,
            ..Self::default()
        })
    }

    /// Whether the value for this key is needed.
    pub fn wants(&self, key: &str) -> bool {
        self.keys.contains(key) || self.doubtful.contains_key(key) || self.misdeclared.contains_key(key)
    }

    /// The weight of the edge on `line`.
    pub fn of(&mut self, data: &Data, line: u64, xml: &Xml<'_>) -> Result<Weight, Error> {
        for (key, _) in data.iter().filter(|(key, text)| !self.keys.contains(*key) && is_amount(text)) {
            self.numeric_texts.extend(self.doubtful.remove(key));
            if let Some(name) = self.misdeclared.remove(key) {
                let text = format!(
                    "{} is declared for nodes, and is not the weight; choose it with ",
                    quoted(&name)
                );
                xml.notes.add("node_key_on_edges", &xml.file, Some(line), message![text, WEIGHT.to(name)]);
            }
        }
        let given = data.iter().filter(|(key, _)| self.keys.contains(*key)).map(|(_, text)| text);
        let text =
            given.max_by_key(|text| !text.is_empty()).or(self.default.as_ref()).map(|text| decimal(text));
        if let Some(labels) = &mut self.labels {
            let text = text.unwrap_or_default();
            labels.has_number |= is_amount(&text);
            return Ok(self.numbers.parse_weight(&text, line).unwrap_or_else(|_| {
                labels.first_other.get_or_insert(line);
                Weight::Integer(1)
            }));
        }
        match (&self.name, text) {
            (None, _) => Ok(Weight::Integer(1)),
            (Some(_), Some(text)) => self
                .numbers
                .parse_weight(&text, line)
                .map_err(|cause| Error::new(&xml.file, Some(line), cause)),
            (Some(name), None) => {
                let cause = format!(
                    "this edge has no {}; give it one, give the <key> a <default>, or use ",
                    quoted(name)
                );
                Err(Error::new(&xml.file, Some(line), message![cause, UNWEIGHTED]))
            }
        }
    }

    /// Settles what only the values could show. By then they have gone by, so a doubt leaves no weights.
    pub fn finish(&mut self, edges: &mut Edges, options: &GraphOptions, xml: &Xml<'_>) -> Result<(), Error> {
        let (file, marks) = (&xml.file, self.numbers.check_marks(&xml.file));
        if !self.numeric_texts.is_empty() {
            let mut names = std::mem::take(&mut self.numeric_texts);
            names.extend(self.name.take().into_iter().chain(self.choices.drain(..)));
            let choices = options.unclear_weight("edge attributes", names.into_iter().collect());
            self.choices = choices.map_err(|cause| Error::new(file, None, cause))?;
            edges.forget_weights();
            return Ok(());
        }
        match self.labels {
            None => return marks,
            Some(Labels { has_number: false, .. }) => {}
            Some(Labels { first_other: None, .. }) if marks.is_ok() => {
                self.name = Some(LABEL.into());
                let text =
                    message!["the weights are the edges' labels; ", UNWEIGHTED, " counts each edge as 1"];
                xml.notes.add("label_weights", file, None, text);
            }
            Some(Labels { first_other, .. }) => {
                edges.forget_weights();
                let text = "each edge counts as 1, since only some labels are plain numbers; to use them, correct the \
                            others and give ";
                xml.notes.add("unused_labels", file, first_other, message![text, WEIGHT.to(LABEL)]);
            }
        }
        Ok(())
    }
}
