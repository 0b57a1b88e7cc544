//! Roads from an OpenStreetMap file.

mod extract;
mod network;
mod pbf;
mod restrictions;
mod spool;
mod survey;
mod tags;
mod text;
mod units;

use std::io;

use extract::Extract;
use network::{Network, Points};
use sunward::{Cancel, Graph, Threads, message};
use survey::Reason;

use crate::columns::road_weight;
use crate::error::quoted;
use crate::graph_options::{PROFILE, UNDIRECTED, WEIGHT};
use crate::lines::Lines;
use crate::signatures::is_pbf;
use crate::xml::Xml;
use crate::{Error, GraphFile, GraphFormat, GraphOptions, Profile, Source};

/// From degrees to units of 1e-7 of one, unless it is off the Earth.
#[inline]
fn checked_position([x, y]: [f64; 2]) -> Option<[i32; 2]> {
    (x.abs() <= 180.0 && y.abs() <= 90.0)
        .then(|| [x, y].map(|degrees| (degrees * 1e7 + 0.5f64.copysign(degrees)) as i32))
}

fn spool_error(file: &str, error: &io::Error) -> Error {
    Error::new(
        file,
        None,
        format_args!(
            "cannot set its nodes aside in a temporary file ({error}); set TMPDIR to a folder with room"
        ),
    )
}

pub(crate) fn read(mut source: Source<'_>, options: &GraphOptions) -> Result<GraphFile, Error> {
    let (name, notes, cancel) = (source.name.clone(), source.notes(), source.cancel.clone());
    let refuse = |cause: sunward::Message| Error::new(&name, None, cause);
    let mut given = options
        .settings()
        .into_iter()
        .chain(source.dialect.settings())
        .chain([(UNDIRECTED, options.undirected)]);
    if let Some((setting, _)) =
        given.find(|(setting, is_given)| *is_given && ![WEIGHT, PROFILE].contains(setting))
    {
        return Err(refuse(message!["this OpenStreetMap file has no use for ", setting, "; leave it out"]));
    }
    let weight = options.weight.as_deref().map_or(Ok("time"), |asked| {
        road_weight(asked).ok_or_else(|| {
            refuse(message!["roads have no weight ", quoted(asked), "; give ", WEIGHT, " as time or length"])
        })
    })?;
    if options.profile.is_none() {
        notes.add(
            "default_profile",
            &name,
            None,
            message!["the roads are those for a car; choose with ", PROFILE],
        );
    }
    let profile = options.profile.clone().map_or_else(|| Profile::open("car"), Ok)?;
    let threads = Threads::new(options.threads).map_err(|error| refuse(error.into()))?;
    let (mut extract, spool) = match is_pbf(&mut source)? {
        true => pbf::read(source, &profile.settings, &threads)?,
        false => text::read(Xml::new(Lines::open(source)?), &profile.settings)?,
    };
    let points =
        threads.run(|| Points::new(&extract.refs, spool)).map_err(|error| spool_error(&name, &error))?;
    let graph = build(&mut extract, points, (&profile, weight == "time"), (&threads, cancel.as_ref()));
    let graph = graph.map_err(|error| refuse(error.into()))?;
    if graph.edges().is_empty() {
        return Err(refuse(match extract.survey.of(Reason::NoNodes) {
            0 => message![
                format!(
                    "it has no roads for the profile {:?}; is it cut off? Or choose another with ",
                    profile.name
                ),
                PROFILE
            ],
            _ => "its roads name nodes that it lacks; export the ways together with their nodes".into(),
        }));
    }
    if let count @ 1.. = extract.survey.of(Reason::Conditional) {
        let text = format!(
            "conditional tags, such as those for some hours of the day, are ignored on {count} of its elements"
        );
        notes.add("conditional_tags", &name, None, text);
    }
    if let count @ 1.. = extract.survey.of(Reason::RestrictionMalformed) + extract.lost_commands {
        let text = format!(
            "{count} of its turn restrictions are ignored, as they are malformed or command a road that is absent or closed"
        );
        notes.add("ignored_restrictions", &name, None, text);
    }
    let (format, counts) = (GraphFormat::OpenStreetMap, extract.survey.counts());
    Ok(GraphFile { format, weight: Some(weight.into()), counts, ..GraphFile::new(graph) })
}

fn build(
    extract: &mut Extract,
    points: Points,
    (profile, is_by_time): (&Profile, bool),
    (threads, cancel): (&Threads, Option<&Cancel>),
) -> Result<Graph<f64>, sunward::Error> {
    let go_on =
        || if cancel.is_some_and(Cancel::is_cancelled) { Err(sunward::Reason::Cancelled) } else { Ok(()) };
    go_on()?;
    let mut network = threads.run(|| Network::new(extract, points, profile, is_by_time))?;
    extract.ways = Vec::new();
    for relation in &extract.relations {
        let resolved = network.resolve(relation).map(|found| network.rules.restrictions.extend(found));
        if relation.is_only && resolved == Err(Reason::RestrictionOffRoads) {
            extract.lost_commands += 1;
        }
        extract.survey.add(resolved.err().unwrap_or(Reason::Restriction));
    }
    go_on()?;
    network.into_graph()
}
