//! OpenStreetMap's XML, as the API, Overpass, JOSM and osmium write it.

use super::extract::{Extract, Member};
use super::spool::Spool;
use super::tags::Tags;
use super::{checked_position, spool_error};
use crate::Error;
use crate::profile::Settings;
use crate::xml::{Element, Xml};

/// The most tags, nodes or members in one element. OpenStreetMap allows 32,000.
const MOST_CHILDREN: usize = 1_000_000;

/// The attributes that matter, of any element.
#[derive(Default)]
struct Attributes {
    id: Option<i64>,
    position: [Option<f64>; 2],
    /// A tag's key and value, or a member's type and role.
    texts: [String; 2],
    is_deleted: bool,
}

impl Attributes {
    fn of(element: &Element, xml: &Xml<'_>) -> Result<Self, Error> {
        let mut all = Self::default();
        xml.each_attribute(element, |name, value| match name {
            "id" | "ref" => all.id = value.trim().parse().ok(),
            "lon" => all.position[0] = value.trim().parse().ok(),
            "lat" => all.position[1] = value.trim().parse().ok(),
            "k" | "type" => all.texts[0] = value.into(),
            "v" | "role" => all.texts[1] = value.into(),
            "action" => all.is_deleted |= value == "delete",
            "visible" => all.is_deleted |= value == "false",
            _ => {}
        })?;
        Ok(all)
    }

    fn id(&self, element: &Element, xml: &Xml<'_>) -> Result<i64, Error> {
        self.id.ok_or_else(|| {
            xml.error(format_args!("this <{}> has no id that is a whole number; give it one", element.name()))
        })
    }

    fn position(&self) -> Option<[i32; 2]> {
        checked_position([self.position[0]?, self.position[1]?])
    }
}

pub(super) fn read(mut xml: Xml<'_>, settings: &Settings) -> Result<(Extract, Spool), Error> {
    if xml.child()?.is_none_or(|root| root.name() != "osm") {
        return Err(xml.error("this is no map, but perhaps changes to one; give a whole extract"));
    }
    let (mut all, mut spool) = (Extract::default(), Spool::new());
    while let Some(element) = xml.child()? {
        match element.name() {
            "node" | "way" | "relation" => read_element(&mut xml, &element, settings, &mut all)?,
            "remark" if xml.text()?.contains("error") => {
                return Err(
                    xml.error("the server stopped with an error, so the map is incomplete; fetch it again")
                );
            }
            "remark" => {}
            _ => xml.skip()?,
        }
        if all.nodes.is_large() {
            spool.take(&mut all.nodes).map_err(|error| spool_error(&xml.file, &error))?;
        }
    }
    if xml.child().is_ok_and(|next| next.is_some()) {
        return Err(xml.error("this follows the end of the map; to join extracts, use osmium merge"));
    }
    spool.take(&mut all.nodes).map_err(|error| spool_error(&xml.file, &error))?;
    Ok((all, spool))
}

fn read_element(
    xml: &mut Xml<'_>,
    element: &Element,
    settings: &Settings,
    all: &mut Extract,
) -> Result<(), Error> {
    let own = Attributes::of(element, xml)?;
    if own.is_deleted {
        return xml.skip();
    }
    let (id, position) = (own.id(element, xml)?, own.position());
    if element.name() == "node" && position.is_none() {
        return Err(
            xml.error("this <node> needs a lat from -90 to 90 and a lon from -180 to 180; correct it")
        );
    }
    let (mut tags, mut members) = (Vec::new(), Vec::new());
    while let Some(child) = xml.child()? {
        let attributes = Attributes::of(&child, xml)?;
        match child.name() {
            "tag" => tags.push(attributes.texts),
            "nd" | "member" => members.push((attributes.id(&child, xml)?, attributes)),
            _ => {}
        }
        if tags.len() + members.len() > MOST_CHILDREN {
            return Err(
                xml.error(format_args!("this has more parts than the limit of {MOST_CHILDREN}; split it"))
            );
        }
        xml.skip()?;
    }
    let tags = Vec::from_iter(tags.iter().map(|[key, value]| (key.as_str(), value.as_str())));
    match (element.name(), position) {
        ("node", Some(position)) => all.node(settings, id, position, Tags(&tags)),
        ("way", _) => {
            if all.way(settings, id, members.iter().map(|member| member.0), Tags(&tags)) {
                // Overpass can give positions with the ways.
                let placed = members.iter().filter_map(|(id, node)| Some((*id, node.position()?)));
                placed.for_each(|(id, position)| all.node(settings, id, position, Tags(&[])));
            }
        }
        _ => {
            let members =
                members.iter().filter_map(|(id, Attributes { texts: [kind, role], .. })| {
                    match kind.as_str() {
                        "node" => Some((role.as_str(), Member::Node(*id))),
                        "way" => Some((role.as_str(), Member::Way(*id))),
                        _ => None,
                    }
                });
            all.relation(settings, members, Tags(&tags));
        }
    }
    Ok(())
}
