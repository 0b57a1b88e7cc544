//! Which columns of a header hold the two ends of an edge.

use super::{LATITUDE_NAMES, LONGITUDE_NAMES, Likeness, is_among, name_words, weight_likeness};
use crate::Error;
use crate::error::listed;
use crate::table::{Row, Table, find_column, plain};

const SOURCE_NAMES: &[&str] = &[
    "source",
    "from",
    "u",
    "src",
    "origin",
    "start",
    "tail",
    "node1",
    "fromnode",
    "fromnodeid",
    "fromid",
    "sourceid",
    "sourcenode",
    "startnode",
];
const TARGET_NAMES: &[&str] = &[
    "target",
    "to",
    "v",
    "dst",
    "dest",
    "destination",
    "end",
    "goal",
    "head",
    "node2",
    "tonode",
    "tonodeid",
    "toid",
    "targetid",
    "targetnode",
    "endnode",
];
/// What marks an end as the first or last word of a longer name.
const SOURCE_WORDS: &[&str] = &["from", "source", "src", "origin", "start"];
const TARGET_WORDS: &[&str] = &["to", "target", "dst", "dest", "destination", "end"];
/// `start_date` and `from_x` tell of an end, but do not name it.
const DETAIL_WORDS: &[&str] = &["x", "y", "date", "datetime", "timestamp", "year", "at", "type"];
/// A name with more words is prose.
const MOST_WORDS: usize = 4;
/// Keeps the pairs of a very wide header few.
const MOST_CANDIDATES: usize = 16;

/// The columns of the source and the target.
type Pair = (usize, usize);

/// A column that may hold one end.
struct Candidate {
    column: usize,
    /// The name's other words: `stop id` of `from_stop_id`.
    subject: Vec<String>,
    /// `start` and `end` are as often times, or parts of a place's name.
    is_vague: bool,
}

fn candidates(header: &Row, names: &[&str], marks: &[&str]) -> Vec<Candidate> {
    let is_detail = |word: &String| {
        is_among(word, &[DETAIL_WORDS, LONGITUDE_NAMES, LATITUDE_NAMES])
            || word.starts_with(char::is_numeric)
            || weight_likeness(word) == Likeness::Clear
    };
    let candidate = |(column, name): (usize, &str)| {
        let words = name_words(name);
        let (mark, subject) = match &words[..] {
            [mark, rest @ ..] if marks.contains(&mark.as_str()) => (mark.as_str(), rest),
            [rest @ .., mark] if marks.contains(&mark.as_str()) => (mark.as_str(), rest),
            _ if names.contains(&plain(name).as_str()) => ("", &[][..]),
            _ => return None,
        };
        let is_vague = matches!(mark, "start" | "end");
        (words.len() <= MOST_WORDS && !subject.iter().any(is_detail)).then(|| Candidate {
            column,
            subject: subject.to_vec(),
            is_vague,
        })
    };
    header.iter().enumerate().filter_map(candidate).take(MOST_CANDIDATES).collect()
}

fn usual_pair(header: &Row) -> Option<Pair> {
    let both = |sources, targets| find_column(header, sources).zip(find_column(header, targets));
    // Beside `from` and `to`, a lone `source` is where the data came from.
    both(&["source"], &["target"])
        .or_else(|| both(&["from"], &["to"]))
        .or_else(|| both(SOURCE_NAMES, TARGET_NAMES))
}

/// Whether whole names, and not only words within them, mark both ends.
pub(crate) fn has_usual_ends(header: &Row) -> bool {
    usual_pair(header).is_some()
}

/// Whether a row could be a header that names a source and a target.
pub(crate) fn has_ends(row: &Row) -> bool {
    !end_pairs(row, false).is_empty()
}

/// The pairs of columns with the best claim to be a source and its target, and perhaps the lesser ones too.
pub(crate) fn end_pairs(header: &Row, with_lesser: bool) -> Vec<Pair> {
    let sources = candidates(header, SOURCE_NAMES, SOURCE_WORDS);
    let targets = candidates(header, TARGET_NAMES, TARGET_WORDS);
    let all = sources.iter().flat_map(|from| targets.iter().map(move |to| (from, to)));
    let all = all.filter(|(from, to)| from.column != to.column);
    let columns = |(from, to): (&Candidate, &Candidate)| (from.column, to.column);
    let alike = all.clone().filter(|(from, to)| from.subject == to.subject && !from.subject.is_empty());
    // `from_stop_name` is only a label beside `from_stop_id`.
    let is_label = |from: &Candidate| {
        from.subject.split_last().is_some_and(|(last, stem)| {
            let id = [stem, &["id".to_owned()]].concat();
            matches!(&**last, "name" | "label") && alike.clone().any(|(other, _)| other.subject == id)
        })
    };
    let mut pairs: Vec<Pair> =
        alike.clone().filter(|(from, _)| with_lesser || !is_label(from)).map(columns).collect();
    match usual_pair(header) {
        Some(usual) if pairs.iter().any(|pair| pair.0 == usual.0 || pair.1 == usual.1) => {}
        Some(usual) if with_lesser || plain(header.get(usual.0)) == "start" => pairs.insert(0, usual),
        Some(usual) => pairs = vec![usual],
        None if pairs.is_empty() => {
            pairs.extend(all.filter(|(from, to)| !from.is_vague && !to.is_vague).map(columns));
        }
        None => {}
    }
    pairs
}

/// The header's source and target, if it names any, or why they are in doubt.
pub(crate) fn end_columns(header: &Row) -> Result<Option<Pair>, String> {
    match &end_pairs(header, false)[..] {
        several @ [_, _, ..] => {
            let mut columns: Vec<usize> = several.iter().flat_map(|&(from, to)| [from, to]).collect();
            columns.sort_unstable();
            columns.dedup();
            let names = listed(columns.into_iter().map(|column| header.get(column)));
            Err(format!("any of the columns {names} could be the source and target"))
        }
        one => Ok(one.first().copied()),
    }
}

impl Table<'_> {
    /// The source and target columns, where no setting can choose them.
    pub fn ends(&self) -> Result<Option<(usize, usize)>, Error> {
        self.header.as_ref().map_or(Ok(None), end_columns).map_err(|doubt| {
            self.lines.error_at(self.header_line, format_args!("{doubt}; rename two as source and target"))
        })
    }
}
