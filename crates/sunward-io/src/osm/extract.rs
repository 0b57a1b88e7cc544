//! What is kept of a file's elements, in one pass over it.

use std::ops::Range;

use super::spool::{Node, NodeBlock};
use super::survey::{Reason, Survey};
use super::tags::{Access, Tags, Travel};
use crate::profile::Settings;

/// The most members in one role of a restriction.
const MOST_MEMBERS: usize = 64;
const ANGLES: [(&str, f64); 4] =
    [("straight_on", 0.0), ("left_turn", 90.0), ("right_turn", -90.0), ("u_turn", 180.0)];

pub(super) struct Way {
    pub id: i64,
    pub name: Box<str>,
    /// Positions in [`Extract::refs`].
    pub refs: Range<usize>,
    pub travel: Travel,
}

/// A turn restriction, by the ids of its members.
#[derive(Default)]
pub(super) struct Relation {
    pub is_only: bool,
    /// The turn that its name gives, in degrees to the left.
    pub angle: Option<f64>,
    pub from: Vec<i64>,
    pub via_nodes: Vec<i64>,
    pub via_ways: Vec<i64>,
    pub to: Vec<i64>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Member {
    Node(i64),
    Way(i64),
}

/// The roads and restrictions in some of a file. Nodes come before the ways that say which matter, so all are set aside.
#[derive(Default)]
pub(super) struct Extract {
    pub nodes: NodeBlock,
    pub ways: Vec<Way>,
    /// The ids of the ways' nodes.
    pub refs: Vec<i64>,
    pub relations: Vec<Relation>,
    pub survey: Survey,
    /// How many `only_*` restrictions are off the roads, which opens the turns that they ban.
    pub lost_commands: u64,
}

impl Extract {
    /// `position` is in units of 1e-7 degrees, the longitude first.
    #[inline]
    pub fn node(&mut self, settings: &Settings, id: i64, position: [i32; 2], tags: Tags<'_>) {
        let is_signal = tags.get("highway") == Some("traffic_signals");
        let passage = if tags.0.is_empty() { Access::Open } else { settings.passage(tags) };
        if tags.get("barrier").is_some() && settings.has_conditions(tags) {
            self.survey.add(Reason::Conditional);
        }
        self.nodes.push(id, Node { position, passage, is_signal });
    }

    /// Returns whether it is kept.
    pub fn way(
        &mut self,
        settings: &Settings,
        id: i64,
        refs: impl Iterator<Item = i64>,
        tags: Tags<'_>,
    ) -> bool {
        let Some(travel) = settings.travel(tags) else { return false };
        if settings.has_conditions(tags) {
            self.survey.add(Reason::Conditional);
        }
        let Ok(travel) = travel.inspect_err(|&reason| self.survey.add(reason)) else { return false };
        let (name, first) =
            (tags.get("name").or_else(|| tags.get("ref")).unwrap_or_default(), self.refs.len());
        self.refs.extend(refs);
        self.ways.push(Way { id, name: name.into(), refs: first..self.refs.len(), travel });
        true
    }

    pub fn relation<'a>(
        &mut self,
        settings: &Settings,
        members: impl Iterator<Item = (&'a str, Member)>,
        tags: Tags<'_>,
    ) {
        let Some(kind) = tags.get("type").and_then(|kind| kind.strip_prefix("restriction")) else { return };
        let is_ours = |vehicle: &str| settings.vehicles.iter().any(|own| own == vehicle.trim());
        let applies = kind.strip_prefix(':').map_or(settings.turns.restrictions, is_ours);
        let is_rule = |value: &&str| ["no_", "only_", "none"].iter().any(|start| value.starts_with(start));
        let own = settings.vehicles.iter().enumerate();
        let own = own
            .filter_map(|(rank, vehicle)| {
                Some((rank, tags.joined(&["restriction", vehicle]).filter(is_rule)?))
            })
            .next();
        // An exception must be as specific as the restriction.
        let excepted = &settings.vehicles[..own.map_or(settings.vehicles.len(), |(rank, _)| rank + 1)];
        let is_excepted = tags
            .get("except")
            .is_some_and(|list| list.split([';', ',']).any(|it| excepted.iter().any(|own| own == it.trim())));
        let own = own.map(|(_, value)| value);
        let has_conditions = settings.has_conditions(tags);
        if (has_conditions || tags.get("hour_on").or(tags.get("day_on")).is_some()) && !is_excepted {
            self.survey.add(Reason::Conditional);
        }
        // A ban on turning at a red light is no ban on the turn.
        let value = own
            .or(tags.get("restriction").filter(|_| applies))
            .filter(|it| !is_excepted && !it.ends_with("_on_red"));
        let Some(value) = value.filter(|value| *value != "none") else {
            let has_value = tags.0.iter().any(|(key, _)| key.starts_with("restriction"));
            if !has_conditions || is_excepted {
                self.survey.add(if has_value {
                    Reason::RestrictionForOthers
                } else {
                    Reason::RestrictionMalformed
                });
            }
            return;
        };
        let mut relation = Relation {
            is_only: value.starts_with("only_"),
            angle: ANGLES.into_iter().find(|(name, _)| value.ends_with(name)).map(|it| it.1),
            ..Relation::default()
        };
        for member in members {
            match member {
                ("from", Member::Way(id)) => relation.from.push(id),
                ("to", Member::Way(id)) => relation.to.push(id),
                ("via", Member::Way(id)) => relation.via_ways.push(id),
                ("via", Member::Node(id)) => relation.via_nodes.push(id),
                _ => {}
            }
        }
        let Relation { from, via_nodes, via_ways, to, .. } = &relation;
        let fits = |members: &[i64]| (1..=MOST_MEMBERS).contains(&members.len());
        let has_via = if via_ways.is_empty() { via_nodes.len() == 1 } else { fits(via_ways) };
        if (relation.is_only || value.starts_with("no_")) && fits(from) && fits(to) && has_via {
            self.relations.push(relation);
        } else {
            self.survey.add(Reason::RestrictionMalformed);
        }
    }

    /// Takes over all but the nodes.
    pub fn append(&mut self, later: Self) {
        let shift = self.refs.len();
        self.ways.extend(
            later
                .ways
                .into_iter()
                .map(|way| Way { refs: way.refs.start + shift..way.refs.end + shift, ..way }),
        );
        self.refs.extend(later.refs);
        self.relations.extend(later.relations);
        self.survey.merge(later.survey);
    }
}
