//! Other ways to write the same name: in another Unicode form, or behind a spreadsheet's apostrophe.

use std::collections::HashMap;

use sunward::graph::{Names, NodeId, NodeRef};
use unicode_normalization::{UnicodeNormalization, is_nfc};

/// The node that a file means by `name`. An exact match comes first.
pub(crate) fn find(names: &Names, name: &str) -> Option<NodeId> {
    let in_any_form = |name: &str| match names.find(name) {
        None if !name.is_ascii() => {
            names.find(&String::from_iter(name.nfc())).or_else(|| names.find(&String::from_iter(name.nfd())))
        }
        exact => exact,
    };
    in_any_form(name).or_else(|| in_any_form(name.strip_prefix('\'')?))
}

/// The node that a user means by `name`: the one called exactly that, or else that in another Unicode form (NFC or
/// NFD), or else that without an apostrophe in front.
///
/// # Errors
/// If there is none. The error suggests near names.
pub fn resolve(names: &Names, name: &str) -> Result<NodeId, sunward::Error> {
    find(names, name).map_or_else(|| name.resolve(names), Ok)
}

/// A name without the apostrophe that keeps it text in a spreadsheet. `'s-Hertogenbosch` needs none, so keeps its own.
pub(crate) fn unescaped(field: &str) -> &str {
    let is_plain_text = |name: &str| {
        name.starts_with(char::is_alphabetic)
            && !name.contains(|c: char| c.is_ascii_digit())
            && name.to_lowercase().parse::<bool>().is_err()
    };
    field.strip_prefix('\'').filter(|name| !is_plain_text(name)).unwrap_or(field)
}

/// Each node whose name is another's in a different Unicode form, with that other node. The other is the composed
/// (NFC) one if there is one, since keyboards type that.
pub(crate) fn equivalent_nodes(names: &Names) -> Vec<(NodeId, NodeId)> {
    if names.first_number().is_some() {
        return Vec::new();
    }
    let (mut pairs, mut first_of_form) = (Vec::new(), HashMap::new());
    for (node, name) in (0..).map(NodeId::new).zip(names.iter()) {
        if name.is_ascii() || is_nfc(&name) {
            continue;
        }
        let composed = String::from_iter(name.nfc());
        let other = names.find(&composed).unwrap_or_else(|| *first_of_form.entry(composed).or_insert(node));
        if other != node {
            pairs.push((node, other));
        }
    }
    pairs
}
