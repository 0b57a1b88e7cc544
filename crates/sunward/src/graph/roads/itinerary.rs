//! A path on roads as its traveller sees it.

use std::fmt;

use crate::Cost;
use crate::graph::shapes::shares_used;
use crate::graph::{EdgeId, Graph, GraphPath, NodeId};

/// A path on [roads](Graph::roads), as its traveller sees it.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Itinerary {
    /// Its length along the roads.
    pub metres: f64,
    /// What it takes by the profile, turns included, whatever the graph's weights are.
    pub seconds: f64,
    /// The ids of its OpenStreetMap ways, in order. One comes again only if the path leaves it and comes back.
    pub ways: Vec<i64>,
    /// Its streets, in order.
    pub streets: Vec<Street>,
}

/// A stretch of an [`Itinerary`] under one name.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Street {
    /// Its name, or failing that its road number. Empty if it has neither.
    pub name: String,
    /// How far the path follows it.
    pub metres: f64,
}

fn distance_in_words(metres: f64) -> String {
    if metres < 999.5 { format!("{metres:.0} m") } else { format!("{:.1} km", metres / 1e3) }
}

/// Its length and time, as in "2.4 km, 4 min 10 s".
impl fmt::Display for Itinerary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (seconds, minutes) = (self.seconds.round() as u64, (self.seconds / 60.0).round() as u64);
        write!(f, "{}, ", distance_in_words(self.metres))?;
        match seconds {
            ..60 => write!(f, "{seconds} s"),
            60..3600 => write!(f, "{} min {} s", seconds / 60, seconds % 60),
            _ => write!(f, "{} h {} min", minutes / 60, minutes % 60),
        }
    }
}

impl Street {
    /// Such as "240 m" or "1.3 km".
    pub fn distance_in_words(&self) -> String {
        distance_in_words(self.metres)
    }
}

impl<W: Cost> Graph<W> {
    /// 0 off roads.
    pub(in crate::graph) fn metres_of(&self, edge: EdgeId) -> f64 {
        self.roads()
            .zip(self.shapes())
            .map_or(0.0, |(roads, shapes)| roads.parts.metres[shapes.line_of(edge)].into())
    }

    /// What a share of an edge takes, with the turn into it. 0 off roads.
    pub(in crate::graph) fn seconds_of(&self, edge: EdgeId, share: f64, before: Option<EdgeId>) -> f64 {
        let Some((roads, shapes)) = self.roads().zip(self.shapes()) else { return 0.0 };
        let node = self.edges()[edge.index()].from;
        let turn = before.map_or(0.0, |before| roads.turn_seconds(shapes, [before, edge], node));
        turn + share * f64::from(roads.parts.seconds[edge.index()])
    }

    /// The itinerary of some paths, one after another: one route, or a tour's [legs](crate::tour::Tour::legs). `None`
    /// unless the graph is one of roads, and the paths are its own.
    pub fn itinerary<'a>(&self, paths: impl IntoIterator<Item = &'a GraphPath<W>>) -> Option<Itinerary> {
        let (roads, shapes) = self.roads().zip(self.shapes())?;
        let (parts, mut all, mut last_street) = (&roads.parts, Itinerary::default(), None);
        for path in paths {
            for (step, &edge) in path.edges.iter().enumerate() {
                let line = self.edges().get(edge.index()).map(|_| shapes.line_of(edge))?;
                let (shares, street) = (shares_used(path, step), parts.streets[line]);
                let share = shares.end() - shares.start();
                all.seconds +=
                    self.seconds_of(edge, share, step.checked_sub(1).map(|before| path.edges[before]));
                let metres = share * self.metres_of(edge);
                all.metres += metres;
                if all.ways.last() != Some(&parts.ways[line]) {
                    all.ways.push(parts.ways[line]);
                }
                if last_street.replace(street) != Some(street) {
                    all.streets
                        .push(Street { name: parts.street_names.get(NodeId(street))?.into(), metres: 0.0 });
                }
                all.streets.last_mut()?.metres += metres;
            }
        }
        Some(all)
    }
}
