//! A GraphML file's attributes, and which of them may be the weight.

use std::collections::{HashMap, HashSet};

use sunward::{Setting, message};

use crate::columns::{Likeness, weight_likeness};
use crate::error::{listed, quoted};
use crate::number::is_amount;
use crate::table::plain;
use crate::xml::{Element, Xml};
use crate::{Error, GraphOptions};

/// What yEd's drawings go by as an attribute, whose value is the label.
pub(super) const LABEL: &str = "label";
/// Cytoscape's serial number for each node and edge.
pub(super) const SUID: &str = "SUID";

/// A declared attribute.
#[derive(Clone)]
pub(super) struct Key {
    pub id: String,
    pub name: String,
    /// `node`, `edge`, `graph` or `all`.
    domain: String,
    is_numeric: bool,
    /// yEd keeps drawings in attributes.
    pub is_drawing: bool,
    pub default: Option<String>,
}

impl Key {
    pub fn read(xml: &mut Xml<'_>, element: &Element) -> Result<Self, Error> {
        let id = xml.required(element, "id")?;
        let drawn = xml.attribute(element, "yfiles.type")?;
        let is_drawing = matches!(drawn.as_deref(), Some("nodegraphics" | "edgegraphics"));
        let name = xml.attribute(element, "attr.name")?;
        let name = name.unwrap_or_else(|| if is_drawing { LABEL.into() } else { id.clone() });
        let domain = xml.attribute(element, "for")?.unwrap_or_else(|| "all".into());
        let is_numeric = matches!(
            xml.attribute(element, "attr.type")?.as_deref(),
            Some("int" | "integer" | "long" | "float" | "double")
        );
        let mut default = None;
        while let Some(child) = xml.child()? {
            let text = xml.text()?;
            default = if child.name() == "default" && drawn.is_none() { Some(text) } else { default };
        }
        Ok(Self { id, name, domain, is_numeric, is_drawing, default })
    }

    pub fn is_for(&self, domain: &str) -> bool {
        self.domain == domain || self.domain == "all"
    }

    /// The same key, as if declared for edges. Its default was not meant for them.
    pub fn for_edges(&self) -> Self {
        Self { domain: "edge".into(), default: None, ..self.clone() }
    }

    /// How much it is named like a weight.
    pub fn likeness(&self) -> Likeness {
        if self.is_drawing || self.name == SUID { Likeness::Identifier } else { weight_likeness(&self.name) }
    }
}

/// The edge attributes that are the weight, or rivals for it, if they hold numbers.
fn contenders(keys: &[Key]) -> impl Iterator<Item = &Key> {
    let of_edges = keys.iter().filter(|key| key.is_for("edge"));
    let has_clear = of_edges.clone().any(|key| key.likeness() == Likeness::Clear);
    of_edges.filter(move |key| key.likeness() >= Likeness::least_rival(has_clear))
}

fn is_declared_weight(key: &Key) -> bool {
    key.is_numeric || key.default.as_deref().is_some_and(is_amount) || key.likeness() == Likeness::Clear
}

/// The names, by id, of text attributes that only their values can show to be weights. OSMnx types all as text.
pub(super) fn doubtful_names(keys: &[Key], options: &GraphOptions) -> HashMap<String, String> {
    let is_open = options.weight.is_none() && !options.unweighted;
    let doubtful = contenders(keys).filter(|key| is_open && !is_declared_weight(key));
    doubtful.map(|key| (key.id.clone(), key.name.clone())).collect()
}

/// The name of the weight's attribute, or those that could be. NetworkX declares one name twice if its values are of two types.
pub(super) fn weight_names(keys: &[Key], options: &GraphOptions, file: &str) -> Result<Vec<String>, Error> {
    let names_where = |wanted: &dyn Fn(&Key) -> bool| {
        let mut names: Vec<&str> =
            keys.iter().filter(|key| key.is_for("edge") && wanted(key)).map(|key| &*key.name).collect();
        names.sort_unstable();
        names.dedup();
        names
    };
    let readings = match &options.weight {
        _ if options.unweighted => return Ok(Vec::new()),
        Some(choice) => [
            names_where(&|key| key.name == *choice),
            names_where(&|key| plain(&key.name) == plain(choice) || key.id == *choice),
        ],
        None => {
            let declared = contenders(keys).filter(|key| is_declared_weight(key));
            let declared: HashSet<&str> = declared.map(|key| &*key.name).collect();
            [names_where(&|key| declared.contains(&*key.name)), Vec::new()]
        }
    };
    match (readings.into_iter().find(|names| !names.is_empty()).as_deref(), &options.weight) {
        (Some([name]), _) => Ok(vec![(*name).to_owned()]),
        (Some(names), _) => options
            .unclear_weight("edge attributes", names.iter().map(|&name| name.into()).collect())
            .map_err(|cause| Error::new(file, None, cause)),
        (None, None) => Ok(Vec::new()),
        (None, Some(choice)) => {
            let others = match &names_where(&|_| true)[..] {
                [] => message![", nor any other; leave out ", Setting::new("weight")],
                names => message!["; there are ", listed(names)],
            };
            Err(Error::new(file, None, message!["there is no edge attribute ", quoted(choice), others]))
        }
    }
}
