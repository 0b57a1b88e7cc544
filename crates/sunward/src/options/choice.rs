//! Options whose values are chosen by name.

use std::mem::discriminant;

use crate::{Error, Setting, message};

/// What one value of a [`Choice`] is called.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Name<T> {
    /// The value.
    pub value: T,
    /// The name that help and results show.
    pub name: &'static str,
    /// Other names that are accepted.
    pub aliases: &'static [&'static str],
    /// A few words on it, where the name does not say enough.
    pub help: Option<&'static str>,
}

impl<T: Copy> Name<T> {
    /// A name, in lower case.
    pub const fn new(name: &'static str, value: T) -> Self {
        Self { value, name, aliases: &[], help: None }
    }

    /// Accepts these names too.
    #[must_use]
    pub const fn or(self, aliases: &'static [&'static str]) -> Self {
        Self { aliases, ..self }
    }

    /// Describes the value.
    #[must_use]
    pub const fn help(self, help: &'static str) -> Self {
        Self { help: Some(help), ..self }
    }
}

/// An enum whose values people choose by name.
pub trait Choice: Copy + Send + Sync + 'static {
    /// The values that can be chosen, in the order that help lists them.
    const NAMES: &'static [Name<Self>];

    /// The value with this name or alias, in any letter case.
    ///
    /// # Errors
    /// [`Error::Refused`], which names `setting` and lists the choices.
    fn parse(setting: Setting, text: &str) -> Result<Self, Error> {
        let is_text = |name: &&str| name.eq_ignore_ascii_case(text);
        let found = Self::NAMES.iter().find(|it| is_text(&it.name) || it.aliases.iter().any(is_text));
        found.map(|it| it.value).ok_or_else(|| {
            let names = Vec::from_iter(Self::NAMES.iter().map(|it| it.name)).join(", ");
            Error::Refused(message![setting, format!(" is {text:?}, but must be one of {names}")])
        })
    }

    /// What this variant is called, whatever it holds. `None` if it cannot be chosen by name.
    fn name(self) -> Option<&'static str> {
        Self::NAMES.iter().find(|it| discriminant(&it.value) == discriminant(&self)).map(|it| it.name)
    }
}
