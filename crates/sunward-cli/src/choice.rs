//! Flags whose values are the library's named choices.

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use sunward::Setting;
use sunward::options::{Choice, Name};

/// Lists the names in help and completions, and accepts the aliases too.
pub fn choice<T: Choice>() -> impl TypedValueParser<Value = T> {
    let listed = |it: &Name<T>| PossibleValue::new(it.name).aliases(it.aliases.iter().copied()).help(it.help);
    // Clap has refused any other text by then, so the setting is never shown.
    PossibleValuesParser::new(T::NAMES.iter().map(listed)).try_map(|text| T::parse(Setting::new(""), &text))
}

pub fn name_of(value: impl Choice) -> &'static str {
    value.name().unwrap_or_default()
}

pub fn default<T: Choice + Default>() -> &'static str {
    name_of(T::default())
}
