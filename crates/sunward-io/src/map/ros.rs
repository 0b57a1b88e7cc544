//! ROS `map_server` maps: a YAML file that names an image and says how to read it.
//!
//! Pixels are read as Nav2's `map_server` reads them, down to its 32-bit floats, which decide at a threshold.

use std::cell::Cell;
use std::path::Path;

use serde::Deserialize;
use serde_saphyr::{MessageFormatter, Spanned, UserMessageFormatter};

use super::picture::Picture;
use super::text::Text;
use super::{Frame, MapFile, MapFormat, Unknown};
use crate::error::quoted;
use crate::{Error, Source};

const KEYS: [&str; 6] = ["image", "resolution", "origin", "negate", "occupied_thresh", "free_thresh"];
/// Far more than any map's description takes.
const LONGEST: usize = 1 << 20;
/// The grey in which `map_saver` draws unknown cells.
const UNEXPLORED: [u8; 4] = [205, 205, 205, 255];

/// Numbers are taken as text, since `map_server` allows them in quotes.
#[derive(Deserialize)]
struct Description {
    image: Spanned<String>,
    resolution: Spanned<String>,
    origin: Spanned<Vec<String>>,
    negate: Spanned<String>,
    occupied_thresh: Spanned<String>,
    free_thresh: Spanned<String>,
    mode: Option<Spanned<String>>,
}

#[derive(Clone, Copy, PartialEq)]
enum Mode {
    Trinary,
    Scale,
    Raw,
}

/// How pixels become occupancy.
struct Reading {
    mode: Mode,
    negate: bool,
    free: f32,
    occupied: f32,
}

pub(super) fn recognises(lines: &[String]) -> bool {
    let is_given = |key: &&str| {
        let keys = lines.iter().flat_map(|line| line.split(',')).filter_map(|entry| entry.split_once(':'));
        keys.map(|(name, _)| name.trim_matches([' ', '\t', '"', '\'', '{']))
            .any(|name| name.eq_ignore_ascii_case(key))
    };
    KEYS.into_iter().filter(is_given).count() >= 2
}

fn parse(text: &mut Text<'_>) -> Result<Description, Error> {
    let (mut yaml, mut lines) = (String::new(), 0);
    while let Some((number, line)) = text.next()? {
        if yaml.len() + line.len() > LONGEST || number > LONGEST as u64 {
            return Err(text.error(number, "this is too long for a ROS map's YAML file; is it one?"));
        }
        // Blank lines at the top are put back, so that the parser counts as the file does.
        yaml.extend((lines + 1..number).map(|_| "\n").chain([&*line, "\n"]));
        lines = number;
    }
    serde_saphyr::from_str(&yaml).map_err(|error: serde_saphyr::Error| {
        let cause =
            UserMessageFormatter.format_message(error.without_snippet()).replace(char::is_control, " ");
        let remedy =
            "a ROS map gives image, resolution, origin: [x, y, yaw], negate, occupied_thresh and free_thresh";
        let line = error.location().map(|location| location.line());
        Error::new(text.lines.file(), line, format_args!("{cause}; {remedy}"))
    })
}

impl Reading {
    fn new(yaml: &Description) -> Result<Self, (u64, String)> {
        let mode = match &yaml.mode {
            None => Mode::Trinary,
            Some(mode) => match &*mode.value.to_lowercase() {
                "trinary" => Mode::Trinary,
                "scale" => Mode::Scale,
                "raw" => Mode::Raw,
                _ => {
                    return Err((
                        line(mode),
                        format!("the mode is {}; write trinary, scale or raw", quoted(&mode.value)),
                    ));
                }
            },
        };
        let negate = match &*yaml.negate.value.to_lowercase() {
            "0" | "false" | "no" | "off" => false,
            "1" | "true" | "yes" | "on" => true,
            other => return Err((line(&yaml.negate), format!("negate is {}; write 0 or 1", quoted(other)))),
        };
        let share = |field: &Spanned<String>| {
            let wrong = || {
                format!("a threshold is {}; write a share from 0 to 1, such as 0.65", quoted(&field.value))
            };
            Some(number(&field.value))
                .filter(|it| (0.0..=1.0).contains(it))
                .ok_or_else(|| (line(field), wrong()))
        };
        let (free, occupied) = (share(&yaml.free_thresh)?, share(&yaml.occupied_thresh)?);
        if free > occupied {
            return Err((
                line(&yaml.free_thresh),
                "free_thresh is above occupied_thresh; are they swapped?".into(),
            ));
        }
        Ok(Self { mode, negate, free: free as f32, occupied: occupied as f32 })
    }

    /// From 0 to 100, as `map_server` would publish it. `None` is unknown.
    fn occupancy(&self, pixel: [u8; 4]) -> Option<f32> {
        let [red, green, blue, opacity] = pixel.map(u32::from);
        // The luma of Rec. 601.
        let grey = ((299 * red + 587 * green + 114 * blue + 500) / 1000) as f32;
        let darkness = if self.negate { grey / 255.0 } else { 1.0 - grey / 255.0 };
        match self.mode {
            Mode::Raw => Some(grey).filter(|&percent| percent <= 100.0),
            _ if opacity < 255 => None,
            _ if darkness <= self.free => Some(0.0),
            _ if darkness >= self.occupied => Some(100.0),
            Mode::Scale => Some(((darkness - self.free) / (self.occupied - self.free) * 100.0).round()),
            Mode::Trinary => None,
        }
    }
}

/// NaN, which is in no range, if the text is not a number.
fn number(text: &str) -> f64 {
    text.trim().parse().unwrap_or(f64::NAN)
}

fn line<T>(field: &Spanned<T>) -> u64 {
    field.referenced.line()
}

pub(super) fn read(source: Source<'_>, unknown: Unknown) -> Result<MapFile, Error> {
    let (folder, mut text) = (source.folder.clone(), Text::open(source)?);
    let yaml = parse(&mut text)?;
    let reading = Reading::new(&yaml).map_err(|(line, cause)| text.error(line, cause))?;

    // With a folder in front, an image called `-` is not standard input.
    let folder = if folder.as_os_str().is_empty() { Path::new(".") } else { &folder };
    let path = folder.join(&yaml.image.value);
    if !path.is_file() {
        let remedy = "give its path from this file's folder";
        return Err(text.error(line(&yaml.image), format_args!("there is no image {path:?}; {remedy}")));
    }
    let picture = Picture::open(Source::open(&path)?)?;
    let has_unexplored = Cell::new(false);
    let grid = picture.grid(|pixel| {
        has_unexplored.set(has_unexplored.get() || pixel == UNEXPLORED);
        match reading.occupancy(pixel) {
            Some(percent @ ..100.0) => 1.0 + f64::from(percent) / 10.0,
            None if unknown == Unknown::Floor => 1.0,
            _ => f64::INFINITY,
        }
    })?;
    let frees_unexplored =
        reading.mode == Mode::Trinary && !reading.negate && reading.occupancy(UNEXPLORED) == Some(0.0);
    if has_unexplored.get() && frees_unexplored && unknown == Unknown::Wall {
        let note = "grey 205 usually marks unexplored cells, but this free_thresh makes them free, as it does in Nav2; \
                    write 0.196 to keep paths out of them";
        text.lines.notes.add("unexplored_is_free", text.lines.file(), Some(line(&yaml.free_thresh)), note);
    }

    let frame = |origin| Frame::new(number(&yaml.resolution.value), origin, (grid.width(), grid.height()));
    let origin = Vec::from_iter(yaml.origin.value.iter().map(|text| number(text))).try_into().ok();
    let frame = origin.and_then(frame).ok_or_else(|| match frame([0.0; 3]) {
        Some(_) => {
            text.error(line(&yaml.origin), "the origin is not valid; write [x, y, yaw] in metres and radians")
        }
        None => text.error(
            line(&yaml.resolution),
            "the resolution is not valid; write a cell's side in metres, such as 0.05",
        ),
    })?;
    let (format, unknown) = (MapFormat::Ros, Some(unknown));
    Ok(MapFile { format, frame: Some(frame), image: Some(path), unknown, ..MapFile::new(grid) })
}
