//! A JSON object with a matrix in it: what `sunward matrix --json` prints, OSRM's table, or OR-Tools' data model.

use std::cell::Cell;
use std::collections::BTreeMap;
use std::fmt;
use std::io::{self, BufReader, Read};

use serde::de::{self, DeserializeSeed, Deserializer as _, IgnoredAny, MapAccess, SeqAccess, Visitor};
use serde_json::{Number, Value};
use sunward::graph::{Coordinates, Names, Surface};
use sunward::{Setting, message};

use super::ragged::Ragged;
use crate::error::{listed, quoted};
use crate::lines::Lines;
use crate::source::read_error;
use crate::stops::{StopsFile, StopsFormat};
use crate::table::plain;
use crate::{Error, Notes};

/// The fields that may hold the matrix, as `plain` spells them. The earliest that a file has is taken.
const TABLES: &[&str] = &[
    "costs",
    "costmatrix",
    "matrix",
    "durations",
    "distances",
    "distancematrix",
    "durationmatrix",
    "timematrix",
    "times",
];
/// Those that may say what the rows are, and the columns.
const ROWS: &[&str] = &["sources", "names", "labels", "stops", "cities", "addresses", "locations"];
const COLUMNS: &[&str] = &["targets", "destinations"];
/// Those of a routing problem that a tour does not heed.
const DEMANDS: &[&str] =
    &["depot", "numvehicles", "starts", "ends", "timewindows", "demands", "pickupsdeliveries"];
/// The most bytes in one row of a matrix, or in any other field.
const LARGEST_PIECE: usize = 16 << 20;
const WEIGHT: Setting = Setting::new("weight");

pub(in crate::stops) fn recognises(lines: &Lines<'_>) -> bool {
    let inside = lines.unread().trim_ascii_start().strip_prefix(b"{");
    inside.is_some_and(|inside| inside.trim_ascii_start().starts_with(b"\""))
}

/// Fails once `room` is used up, so that the parser cannot hold more.
struct Rationed<'a, R> {
    bytes: R,
    room: &'a Cell<usize>,
}

impl<R: Read> Read for Rationed<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.bytes.read(buffer)?;
        self.room.set(self.room.get().checked_sub(length).ok_or(io::ErrorKind::FileTooLarge)?);
        Ok(length)
    }
}

/// Reads a matrix row by row. A table that is not wanted is passed over.
struct Table<'a> {
    room: &'a Cell<usize>,
    costs: Option<&'a mut Ragged>,
}

impl<'de> DeserializeSeed<'de> for Table<'_> {
    type Value = ();

    fn deserialize<D: de::Deserializer<'de>>(self, json: D) -> Result<(), D::Error> {
        json.deserialize_option(self)
    }
}

impl<'de> Visitor<'de> for Table<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a list of rows of costs")
    }

    fn visit_none<E>(self) -> Result<(), E> {
        Ok(())
    }

    fn visit_some<D: de::Deserializer<'de>>(self, json: D) -> Result<(), D::Error> {
        json.deserialize_seq(self)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut rows: A) -> Result<(), A::Error> {
        let Some(costs) = self.costs else {
            while rows.next_element::<IgnoredAny>()?.is_some() {
                self.room.set(LARGEST_PIECE);
            }
            return Ok(());
        };
        while let Some(row) = rows.next_element::<Vec<Option<Number>>>()? {
            self.room.set(LARGEST_PIECE);
            let texts = row.iter().take(sunward::tour::MAX_MATRIX_STOPS + 1);
            let texts =
                Vec::from_iter(texts.map(|cost| cost.as_ref().map_or("inf".into(), Number::to_string)));
            costs.push_row(&texts, 1).map_err(de::Error::custom)?;
        }
        Ok(())
    }
}

/// What matters of the object.
struct Fields<'a> {
    room: &'a Cell<usize>,
    choice: Option<String>,
    /// The best matrix so far, with its rank and its field's name.
    best: Option<(usize, String, Ragged)>,
    /// The names of all that could be the matrix, by rank.
    tables: BTreeMap<usize, String>,
    /// Other fields, by their entries in the lists above.
    others: BTreeMap<&'static str, (String, Value)>,
}

impl<'de> Visitor<'de> for &mut Fields<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut object: A) -> Result<(), A::Error> {
        while let Some(name) = object.next_key::<String>()? {
            let (key, room) = (plain(&name), self.room);
            let is_chosen = self.choice.as_ref().map(|choice| *choice == key);
            let rank = TABLES.iter().position(|table| *table == key);
            if let Some(rank) = rank.or(is_chosen.filter(|&it| it).map(|_| TABLES.len())) {
                let is_wanted = is_chosen.unwrap_or(self.best.as_ref().is_none_or(|best| rank < best.0));
                let mut costs = Ragged::default();
                object.next_value_seed(Table { room, costs: is_wanted.then_some(&mut costs) })?;
                self.tables.insert(rank, name.clone());
                if costs.row_count() > 0 {
                    self.best = Some((rank, name, costs));
                }
            } else if let Some(known) =
                [ROWS, COLUMNS, DEMANDS].into_iter().flatten().find(|known| **known == key)
            {
                self.others.insert(known, (name, object.next_value()?));
            } else {
                object.next_value::<IgnoredAny>()?;
            }
            room.set(LARGEST_PIECE);
        }
        Ok(())
    }
}

impl Fields<'_> {
    /// The first of these fields that is a list.
    fn list(&self, keys: &[&str]) -> Option<(&str, &[Value])> {
        keys.iter()
            .filter_map(|key| self.others.get(*key))
            .find_map(|(name, it)| Some((&**name, &**it.as_array()?)))
    }

    fn add_notes(&self, taken: &str, notes: &Notes, file: &str) {
        if let Some(other) =
            self.tables.values().find(|name| *name != taken).filter(|_| self.choice.is_none())
        {
            let text = format!("the costs are {}; for {} use ", quoted(taken), quoted(other));
            notes.add("several_matrices", file, None, message![text, WEIGHT.to(other.clone())]);
        }
        let is_usual =
            |key: &str, value: &Value| (key == "depot" && value == 0) || (key == "numvehicles" && value == 1);
        let demands =
            self.others.iter().filter(|(key, (_, value))| DEMANDS.contains(key) && !is_usual(key, value));
        let ignored = listed(demands.map(|(_, (name, _))| name));
        if !ignored.is_empty() {
            let text = format!("a tour ignores {ignored}: it is one round, from the first stop or from ");
            notes.add("ignored_fields", file, None, message![text, Setting::new("start")]);
        }
    }
}

/// The entries as names, if all are text. Returns the cause of a fault.
fn names_in((field, entries): (&str, &[Value])) -> Result<Option<Names>, String> {
    let mut names = Names::new();
    for (stop, entry) in entries.iter().enumerate() {
        let Some(name) = entry.as_str() else { return Ok(None) };
        if names.insert(name).map_err(|error| error.to_string())?.index() != stop {
            return Err(format!("{} has {} twice; rename or remove one", quoted(field), quoted(name)));
        }
    }
    Ok(Some(names))
}

/// The longitude and latitude of one of OSRM's waypoints.
fn location(entry: &Value) -> Option<[f64; 2]> {
    Some([entry["location"][0].as_f64()?, entry["location"][1].as_f64()?])
}

/// Each row's own column.
fn own_columns(rows: &[Value], columns: &[Value]) -> Option<Vec<usize>> {
    let identity = |entry: &Value| location(entry).map_or_else(|| entry.to_string(), |it| format!("{it:?}"));
    let sorted = |entries: &[Value]| {
        let mut places = Vec::from_iter(entries.iter().map(identity).zip(0..));
        places.sort_unstable();
        places
    };
    let mut own = vec![0; rows.len()];
    for ((stop, row), (other, column)) in sorted(rows).into_iter().zip(sorted(columns)) {
        own[row] = (stop == other).then_some(column)?;
    }
    (rows.len() == columns.len()).then_some(own)
}

fn unreadable(file: &str, error: serde_json::Error) -> Error {
    let cause = match error.io_error_kind() {
        Some(io::ErrorKind::FileTooLarge) => {
            format!(
                "a row or another field is longer than the limit of {} MiB; remove it",
                LARGEST_PIECE >> 20
            )
        }
        Some(_) => return read_error(file, &error.into()),
        None if error.is_eof() => "the JSON is cut off; copy or save it again".into(),
        None if error.is_syntax() => {
            format!("the JSON is malformed ({error}); write null for NaN or Infinity")
        }
        None => String::from_iter(error.to_string().chars().take(300)),
    };
    Error::new(file, Some(error.line() as u64).filter(|&line| line > 0), cause)
}

/// `choice` names the field that holds the matrix.
pub(in crate::stops) fn read(lines: Lines<'_>, choice: Option<&str>) -> Result<StopsFile, Error> {
    let (notes, room) = (lines.notes.clone(), Cell::new(LARGEST_PIECE));
    let (file, bytes) = lines.into_rest();
    let mut json = serde_json::Deserializer::from_reader(BufReader::new(Rationed { bytes, room: &room }));
    let mut fields = Fields {
        room: &room,
        choice: choice.map(plain),
        best: None,
        tables: BTreeMap::new(),
        others: BTreeMap::new(),
    };
    (&mut json)
        .deserialize_map(&mut fields)
        .and_then(|()| json.end())
        .map_err(|error| unreadable(&file, error))?;

    let Some((_, taken, costs)) = fields.best.take() else {
        let missing = choice
            .map_or("under a name such as \"distance_matrix\" or \"durations\"".into(), |it| {
                format!("called {}", quoted(it))
            });
        let cause = format!("this JSON has no matrix {missing}; name the field that holds it with ");
        return Err(Error::new(&file, None, message![cause, WEIGHT]));
    };
    let refuse = |cause: String| Error::new(&file, None, cause);
    let rows = fields.list(ROWS);
    let own = rows.zip(fields.list(COLUMNS)).map(|((sources, rows), (targets, columns))| {
        let cause = || {
            format!(
                "{} and {} differ; a tour needs the costs between all of its stops",
                quoted(sources),
                quoted(targets)
            )
        };
        own_columns(rows, columns).ok_or_else(|| refuse(cause()))
    });
    let own = own.transpose()?;
    let shape = costs.shape(rows.map(|(_, rows)| rows.len())).map_err(refuse)?;
    if rows.is_none() {
        costs.note_guess(shape, &notes, &file);
    }
    fields.add_notes(&taken, &notes, &file);
    let stops = costs.into_stops(shape, |stop| own.as_ref().map_or(stop, |own| own[stop]), &file)?;
    let names = match rows.map(names_in).transpose().map_err(refuse)?.flatten() {
        Some(names) => names,
        None => Names::numbered(1, shape.count).map_err(|error| Error::new(&file, None, error))?,
    };
    let positions = rows.and_then(|(_, rows)| rows.iter().map(location).collect::<Option<Vec<_>>>());
    Ok(StopsFile {
        stops: super::mirrored(stops, &notes, &file)?,
        names,
        format: StopsFormat::Matrix,
        coordinates: positions.and_then(|positions| Coordinates::new(Surface::Earth, positions).ok()),
        notes: Vec::new(),
    })
}
