//! Which of a GraphML file's attributes are the weight and the coordinates.

use super::xml::{Element, Xml};
use crate::columns::{IDENTIFIER_NAMES, WEIGHT_NAMES};
use crate::error::{listed, quoted};
use crate::table::plain;
use crate::{Error, GraphOptions};

/// A declared attribute.
pub(super) struct Key {
    pub id: String,
    pub name: String,
    /// `node`, `edge`, `graph` or `all`.
    domain: String,
    is_numeric: bool,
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
        let mut default = None;
        while let Some(child) = xml.child()? {
            let text = xml.text()?;
            default = if child.name() == "default" { Some(text) } else { default };
        }
        Ok(Self { id, name, domain, is_numeric, default })
    }

    pub fn is_for(&self, domain: &str) -> bool {
        self.domain == domain || self.domain == "all"
    }
}

/// The name of the weight's attribute, or those that could be. NetworkX declares one name twice if its values are of two types.
pub(super) fn weight_names(keys: &[Key], options: &GraphOptions) -> Result<Vec<String>, String> {
    let names_where = |wanted: &dyn Fn(&Key) -> bool| {
        let mut names: Vec<&str> =
            keys.iter().filter(|key| key.is_for("edge") && wanted(key)).map(|key| &*key.name).collect();
        names.sort_unstable();
        names.dedup();
        names
    };
    let is_in = |names: &[&str], key: &Key| names.contains(&plain(&key.name).as_str());
    let readings = match &options.weight {
        _ if options.unweighted => return Ok(Vec::new()),
        Some(choice) => [
            names_where(&|key| key.name == *choice),
            names_where(&|key| plain(&key.name) == plain(choice) || key.id == *choice),
        ],
        None => [
            names_where(&|key| is_in(WEIGHT_NAMES, key)),
            names_where(&|key| key.is_numeric && !is_in(IDENTIFIER_NAMES, key)),
        ],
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
        }),
    }
}
