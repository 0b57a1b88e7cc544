//! What the user says of a table, in place of what would be guessed.

use sunward::Setting;

pub(crate) const DELIMITER: Setting = Setting::new("delimiter");
pub(crate) const DECIMAL: Setting = Setting::new("decimal");
pub(crate) const HEADER: Setting = Setting::new("header");

/// Each part is worked out from the content where it is `None`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Dialect {
    pub separator: Option<Separator>,
    /// `.` or `,`.
    pub decimal: Option<char>,
    pub has_header: Option<bool>,
}

impl Dialect {
    /// One of the settings that the user has given, if there is one.
    pub fn given(self) -> Option<Setting> {
        (self.separator.map(|_| DELIMITER))
            .or(self.decimal.map(|_| DECIMAL))
            .or(self.has_header.map(|_| HEADER))
    }
}

/// What stands between a table's fields.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Separator {
    /// Any run of tabs and spaces, non-breaking ones included.
    Spaces,
    Byte(u8),
}

impl Dialect {
    /// Its settings, each with whether it is given.
    pub fn settings(self) -> [(Setting, bool); 3] {
        [
            (DELIMITER, self.separator.is_some()),
            (DECIMAL, self.decimal.is_some()),
            (HEADER, self.has_header.is_some()),
        ]
    }
}
