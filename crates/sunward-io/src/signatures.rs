//! Graph formats that a file's first bytes prove, so that it is never taken for a grid map or a list of stops.

use crate::attributed::{dot, gml, node_link};
use crate::lines::Lines;
use crate::xml::Xml;
use crate::{Error, Source, tntp};

const SAMPLE_BYTES: usize = 8 << 10;

pub(crate) fn is_pbf(source: &mut Source<'_>) -> Result<bool, Error> {
    Ok(source.peek(15)?.get(6..) == Some(b"OSMHeader"))
}

/// Whether the file is OpenStreetMap's, in either form.
pub(crate) fn is_osm(source: &mut Source<'_>) -> Result<bool, Error> {
    if is_pbf(source)? {
        return Ok(true);
    }
    // What is no text is refused later, by its kind.
    let Ok(lines) = Lines::open(source.sample(SAMPLE_BYTES)?) else { return Ok(false) };
    let is_xml = lines.unread().trim_ascii_start().starts_with(b"<");
    Ok(is_xml
        && Xml::new(lines)
            .child()
            .is_ok_and(|root| root.is_some_and(|it| matches!(it.name(), "osm" | "osmChange"))))
}

pub(crate) fn is_network(source: &mut Source<'_>) -> Result<bool, Error> {
    let tests = [tntp::recognises, gml::recognises, dot::recognises, node_link::recognises];
    Ok(is_osm(source)?
        || Lines::open(source.sample(SAMPLE_BYTES)?).is_ok_and(|lines| tests.iter().any(|test| test(&lines))))
}
