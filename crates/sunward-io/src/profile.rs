//! Profiles: who travels, on which roads and how fast.

use std::collections::{BTreeMap, BTreeSet};
use std::io::Read;
use std::path::Path;
use std::sync::Arc;

use serde::Deserialize;
use sunward::message;

use crate::source::{NOT_TEXT, read_error};
use crate::{Error, Source};

const BUILT_IN: [(&str, &[&str], &str); 3] = [
    ("car", &["driving", "drive"], include_str!("../profiles/car.toml")),
    ("bike", &["bicycle", "cycling"], include_str!("../profiles/bike.toml")),
    ("foot", &["walking", "walk"], include_str!("../profiles/foot.toml")),
];
const LARGEST_FILE: u64 = 1 << 20;

/// How OpenStreetMap's tags are read for one kind of traveller. The manual's page on roads describes the settings.
///
/// ```
/// use sunward_io::{GraphOptions, Profile, Source};
///
/// let slow = Profile::text("car").unwrap().replace("# top = 100", "top = 80");
/// let options = GraphOptions::new().profile(Profile::read(Source::new("van.toml", slow.as_bytes()))?);
/// # Ok::<(), sunward_io::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Profile {
    pub(crate) name: String,
    pub(crate) is_built_in: bool,
    pub(crate) settings: Arc<Settings>,
}

pub(crate) type Values = BTreeSet<String>;
/// For some keys, some of their values.
pub(crate) type TagSet = BTreeMap<String, Values>;
type Speeds = BTreeMap<String, Speed>;

/// In km/h.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(try_from = "f32")]
pub(crate) struct Speed(pub f32);

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(try_from = "f32")]
pub(crate) struct Seconds(pub f32);

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(try_from = "f32")]
pub(crate) struct Share(pub f32);

fn within(value: f32, least: f32, most: f32, what: &str) -> Result<f32, String> {
    (least..=most)
        .contains(&value)
        .then_some(value)
        .ok_or_else(|| format!("{what} is from {least} to {most}, not {value}"))
}

impl TryFrom<f32> for Speed {
    type Error = String;

    fn try_from(value: f32) -> Result<Self, String> {
        within(value, 0.1, 1000.0, "a speed in km/h").map(Self)
    }
}

impl TryFrom<f32> for Seconds {
    type Error = String;

    fn try_from(value: f32) -> Result<Self, String> {
        within(value, 0.0, 1e6, "a time in seconds").map(Self)
    }
}

impl TryFrom<f32> for Share {
    type Error = String;

    fn try_from(value: f32) -> Result<Self, String> {
        within(value, 0.01, 2.0, "a share of the limit").map(Self)
    }
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Settings {
    pub vehicles: Vec<String>,
    pub access: AccessValues,
    pub roads: Speeds,
    #[serde(default)]
    pub roads_by_permission: Speeds,
    #[serde(default)]
    pub closed: TagSet,
    #[serde(default)]
    pub closed_without_permission: TagSet,
    pub oneway: Oneway,
    pub maxspeed: Maxspeed,
    #[serde(default)]
    pub top_speeds: BTreeMap<String, Speeds>,
    pub barriers: Barriers,
    pub ferries: Option<Ferries>,
    pub turns: Turns,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct AccessValues {
    pub allowed: Values,
    pub destination: Values,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Oneway {
    pub obeyed: bool,
    #[serde(default)]
    pub contraflow: TagSet,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Maxspeed {
    pub share: Share,
    pub raises: bool,
    pub top: Option<Speed>,
    #[serde(default)]
    pub zones: Speeds,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Barriers {
    pub open: Values,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Ferries {
    pub speed: Speed,
    pub boarding_seconds: Seconds,
    pub need_permission: bool,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Turns {
    pub restrictions: bool,
    pub u_turns_anywhere: bool,
    pub left_seconds: Seconds,
    pub right_seconds: Seconds,
    pub u_turn_seconds: Seconds,
    pub signal_seconds: Seconds,
}

fn built_in(name: &str) -> Option<(&'static str, &'static str)> {
    let is_named = |own: &&str| own.eq_ignore_ascii_case(name);
    let row = BUILT_IN.iter().find(|(own, others, _)| is_named(own) || others.iter().any(is_named))?;
    Some((row.0, row.2))
}

impl Profile {
    /// The TOML of `car`, `bike` or `foot`, to copy and edit.
    pub fn text(name: &str) -> Option<&'static str> {
        built_in(name).map(|(_, text)| text)
    }

    /// `car`, `bike` or `foot`, or else the file at that path.
    ///
    /// # Errors
    /// If it is none of these, or as for [`read`](Self::read).
    pub fn open(name: impl AsRef<Path>) -> Result<Self, Error> {
        let path = name.as_ref();
        match path.to_str().and_then(built_in) {
            Some((name, text)) => {
                Self::parse(name, text).map(|profile| Self { is_built_in: true, ..profile })
            }
            None if path.exists() => Self::read(Source::open(path)?),
            None => {
                let cause = message![
                    "there is no such file; for ",
                    sunward::Setting::new("profile"),
                    ", give car, bike, foot or a TOML file"
                ];
                Err(Error::new(&path.display().to_string(), None, cause))
            }
        }
    }

    /// Reads a profile's TOML.
    ///
    /// # Errors
    /// With the line, if a setting is unknown, missing or out of range.
    pub fn read(source: Source<'_>) -> Result<Self, Error> {
        let ((name, reader), mut bytes) = (source.into_text()?, Vec::new());
        reader.take(LARGEST_FILE + 1).read_to_end(&mut bytes).map_err(|error| read_error(&name, &error))?;
        if bytes.len() as u64 > LARGEST_FILE {
            return Err(Error::new(&name, None, "this is larger than the limit of 1 MiB; is it a profile?"));
        }
        Self::parse(&name, str::from_utf8(&bytes).map_err(|_| Error::new(&name, None, NOT_TEXT))?)
    }

    fn parse(file: &str, text: &str) -> Result<Self, Error> {
        let settings = toml::from_str(text).map_err(|error| {
            let line = error
                .span()
                .map(|span| 1 + text.bytes().take(span.start).filter(|&it| it == b'\n').count() as u64);
            let cause = error.message().trim().escape_debug().collect::<String>().replace("\\\"", "\"");
            Error::new(
                file,
                line,
                format_args!("{cause}; `sunward profile car` prints a profile to start from"),
            )
        })?;
        let name = Path::new(file).file_name().map_or(file.into(), |name| name.to_string_lossy());
        Ok(Self { name: name.into(), is_built_in: false, settings: Arc::new(settings) })
    }
}
