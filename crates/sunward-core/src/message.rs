//! Text for people that names settings, which each front end spells in its own way.

use std::borrow::Cow;
use std::fmt::{self, Display};

/// An option that a [`Message`] points to, perhaps with a value to give it.
///
/// Its name is in snake case, such as `max_cost`. The command spells that `--max-cost`, and Python `max_cost=`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Setting {
    name: &'static str,
    value: Option<Cow<'static, str>>,
}

impl Setting {
    /// An option that takes a value, or a switch that is only mentioned.
    pub const fn new(name: &'static str) -> Self {
        Self { name, value: None }
    }

    /// The same option, set to this value.
    #[must_use]
    pub fn to(self, value: impl Into<Cow<'static, str>>) -> Self {
        Self { value: Some(value.into()), ..self }
    }

    /// The option's name.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// The value that is suggested.
    pub fn value(&self) -> Option<&str> {
        self.value.as_deref()
    }
}

impl Display for Setting {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.value {
            Some(value) => write!(f, "`{}` = {value:?}", self.name),
            None => write!(f, "`{}`", self.name),
        }
    }
}

/// Text with [`Setting`]s in it. Make one from a string, or with [`message!`](crate::message).
///
/// ```
/// use sunward::{Setting, message};
///
/// let advice = message!["choose a column with ", Setting::new("weight")];
/// assert_eq!(advice.to_string(), "choose a column with `weight`");
/// assert_eq!(advice.spell(|setting| format!("--{}", setting.name())), "choose a column with --weight");
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Message {
    text: String,
    /// Each with the offset in `text` at which it stands.
    settings: Vec<(usize, Setting)>,
}

impl Message {
    /// This message, and then another.
    #[must_use]
    pub fn then(mut self, next: impl Into<Self>) -> Self {
        let (next, offset) = (next.into(), self.text.len());
        self.settings.extend(next.settings.into_iter().map(|(at, setting)| (offset + at, setting)));
        self.text += &next.text;
        self
    }

    /// The settings that it names, in order.
    pub fn settings(&self) -> impl Iterator<Item = &Setting> {
        self.settings.iter().map(|(_, setting)| setting)
    }

    /// The text, with each setting as `spelling` writes it.
    pub fn spell(&self, spelling: impl Fn(&Setting) -> String) -> String {
        let (mut spelt, mut done) = (String::new(), 0);
        for (at, setting) in &self.settings {
            spelt += &self.text[done..*at];
            spelt += &spelling(setting);
            done = *at;
        }
        spelt + &self.text[done..]
    }
}

impl Display for Message {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.spell(Setting::to_string))
    }
}

impl From<String> for Message {
    fn from(text: String) -> Self {
        Self { text, settings: Vec::new() }
    }
}

impl From<&str> for Message {
    fn from(text: &str) -> Self {
        text.to_owned().into()
    }
}

impl From<fmt::Arguments<'_>> for Message {
    fn from(text: fmt::Arguments<'_>) -> Self {
        text.to_string().into()
    }
}

impl From<Setting> for Message {
    fn from(setting: Setting) -> Self {
        Self { text: String::new(), settings: vec![(0, setting)] }
    }
}

/// Joins strings, [`Setting`]s and other messages into one [`Message`].
#[macro_export]
macro_rules! message {
    ($($part:expr),+ $(,)?) => {
        $crate::Message::default()$(.then($part))+
    };
}

/// Says that input was read one way, where another reading would change the answer.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Note {
    /// The kind of note, in snake case, for programs to test. It never changes.
    pub code: &'static str,
    /// What was assumed, and how to choose otherwise.
    pub text: Message,
}

impl Note {
    /// A note of this kind.
    pub fn new(code: &'static str, text: impl Into<Message>) -> Self {
        Self { code, text: text.into() }
    }
}

impl Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.text.fmt(f)
    }
}
