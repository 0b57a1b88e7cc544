//! Nodes' names, from their ids or from an attribute.

use sunward::graph::{Names, NodeId};
use sunward::{Setting, message};

use super::keys::{Key, LABEL, SUID};
use crate::error::{listed, quoted};
use crate::table::plain;
use crate::xml::{LONGEST_VALUE, Xml};
use crate::{Error, GraphOptions};

const NAMES: Setting = Setting::new("names");
/// The choice of the nodes' own ids.
const ID: &str = "id";

#[derive(Default)]
pub(super) struct Naming {
    /// The attribute that was chosen, or else the one to suggest.
    attribute: Option<String>,
    /// The ids of its keys.
    keys: Vec<String>,
    is_chosen: bool,
    /// Cytoscape's ids are serial numbers.
    has_serial_ids: bool,
    /// Each node's name and line, if one was chosen.
    found: Vec<Option<(String, u64)>>,
}

/// Such as `n7`, or `n2::n0` in a group, which yEd, igraph and graph-tool make up.
fn is_generated(id: &str) -> bool {
    id.split("::").all(|part| part.strip_prefix('n').is_some_and(|number| number.parse::<u64>().is_ok()))
}

impl Naming {
    pub fn new(keys: &[Key], options: &GraphOptions, file: &str) -> Result<Self, Error> {
        let of_nodes = || keys.iter().filter(|key| key.is_for("node"));
        let find = |name: &str| {
            let exact = of_nodes().find(|key| key.name == name);
            exact.or_else(|| of_nodes().find(|key| plain(&key.name) == plain(name) || key.id == name))
        };
        let key = match options.names.as_deref() {
            None => find("name").or_else(|| find(LABEL)),
            Some(choice) if find(choice).is_none() && !choice.eq_ignore_ascii_case(ID) => {
                let known = listed(of_nodes().map(|key| &*key.name).chain([ID]));
                let cause = format!("there is no node attribute {}; give ", quoted(choice));
                return Err(Error::new(file, None, message![cause, NAMES, " one of ", known]));
            }
            Some(choice) => find(choice),
        };
        let attribute = key.map(|key| key.name.clone());
        let sharing = of_nodes().filter(|key| attribute.as_ref() == Some(&key.name));
        Ok(Self {
            keys: sharing.map(|key| key.id.clone()).collect(),
            attribute,
            is_chosen: options.names.is_some(),
            has_serial_ids: keys.iter().any(|key| key.name == SUID),
            found: Vec::new(),
        })
    }

    /// The ids of the keys whose values [`add`](Self::add) takes.
    pub fn keys(&self) -> &[String] {
        &self.keys
    }

    pub fn add(
        &mut self,
        node: usize,
        id: &str,
        name: String,
        line: u64,
        xml: &Xml<'_>,
    ) -> Result<(), Error> {
        if self.is_chosen {
            if name.len() > LONGEST_VALUE {
                return Err(xml.too_long("name"));
            }
            self.found.resize(self.found.len().max(node + 1), None);
            self.found[node] = Some((name, line));
        } else if name != id
            && (self.has_serial_ids || is_generated(id))
            && let Some(attribute) = self.attribute.take()
        {
            let example = format!("nodes go by their ids, so {} is {}; use ", quoted(name), quoted(id));
            let text = message![example, NAMES.to(attribute), ", or keep the ids with ", NAMES.to(ID)];
            xml.notes.add("unused_names", &xml.file, Some(line), text);
        }
        Ok(())
    }

    /// A node without a name keeps its id.
    pub fn finish(self, ids: Names, file: &str) -> Result<Names, Error> {
        if self.found.is_empty() {
            return Ok(ids);
        }
        let mut names = Names::new();
        for (node, id) in ids.iter().enumerate() {
            let found = self.found.get(node).and_then(Option::as_ref);
            let (name, line) = found.map_or((&*id, None), |(name, line)| (name, Some(*line)));
            let first = names.insert(name).map_err(|error| Error::new(file, line, error))?.index();
            if first != node {
                let other = ids.get(NodeId::new(first as u32)).unwrap_or_default();
                let cause = format!(
                    "the nodes {} and {} are both called {}",
                    quoted(&*other),
                    quoted(&*id),
                    quoted(name)
                );
                return Err(Error::new(file, line, message![cause, "; rename one, or leave out ", NAMES]));
            }
        }
        Ok(names)
    }
}
