//! Which of a GraphML file's attributes are the weight and the coordinates.

use std::collections::{HashMap, HashSet};

use super::xml::{Element, Xml};
use crate::columns::{Likeness, weight_likeness};
use crate::error::{listed, quoted};
use crate::number::is_amount;
use crate::table::plain;
use crate::{Error, GraphOptions};

/// A declared attribute.
pub(super) struct Key {
    pub id: String,
    pub name: String,
    /// `node`, `edge`, `graph` or `all`.
    domain: String,
    is_numeric: bool,
    /// yEd keeps drawings in attributes.
    is_drawing: bool,
    pub default: Option<String>,
}

impl Key {
    pub fn read(xml: &mut Xml<'_>, element: &Element) -> Result<Self, Error> {
        let id = xml.required(element, "id")?;
        let name = xml.attribute(element, "attr.name")?.unwrap_or_else(|| id.clone());
        let domain = xml.attribute(element, "for")?.unwrap_or_else(|| "all".into());
        let is_numeric = matches!(
            xml.attribute(element, "attr.type")?.as_deref(),
            Some("int" | "integer" | "long" | "float" | "double")
        );
        let is_drawing = xml.attribute(element, "yfiles.type")?.is_some();
        let mut default = None;
        while let Some(child) = xml.child()? {
            let text = xml.text()?;
            default = if child.name() == "default" { Some(text) } else { default };
        }
        Ok(Self { id, name, domain, is_numeric, is_drawing, default })
    }

    pub fn is_for(&self, domain: &str) -> bool {
        self.domain == domain || self.domain == "all"
    }
}

/// The edge attributes that are the weight, or rivals for it, if they hold numbers.
fn contenders(keys: &[Key]) -> impl Iterator<Item = &Key> {
    let of_edges = keys.iter().filter(|key| key.is_for("edge") && !key.is_drawing);
    let has_clear = of_edges.clone().any(|key| weight_likeness(&key.name) == Likeness::Clear);
    of_edges.filter(move |key| weight_likeness(&key.name) >= Likeness::least_rival(has_clear))
}

fn is_declared_weight(key: &Key) -> bool {
    key.is_numeric
        || key.default.as_deref().is_some_and(is_amount)
        || weight_likeness(&key.name) == Likeness::Clear
}

/// The names, by id, of text attributes that only their values can show to be weights. OSMnx types all as text.
pub(super) fn doubtful_names(keys: &[Key], options: &GraphOptions) -> HashMap<String, String> {
    let is_open = options.weight.is_none() && !options.unweighted;
    let doubtful = contenders(keys).filter(|key| is_open && !is_declared_weight(key));
    doubtful.map(|key| (key.id.clone(), key.name.clone())).collect()
}

/// The name of the weight's attribute, or those that could be. NetworkX declares one name twice if its values are of two types.
pub(super) fn weight_names(keys: &[Key], options: &GraphOptions) -> Result<Vec<String>, sunward::Message> {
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
        (Some(names), _) => {
            options.unclear_weight("edge attributes", names.iter().map(|&name| name.into()).collect())
        }
        (None, None) => Ok(Vec::new()),
        (None, Some(choice)) => Err(match &names_where(&|_| true)[..] {
            [] => format!("there is no edge attribute {}, nor any other; leave out --weight", quoted(choice)),
            names => format!("there is no edge attribute {}; there are {}", quoted(choice), listed(names)),
        }
        .into()),
    }
}
