//! A graph as a road network: ways, streets, metres and seconds.

mod fragments;
mod itinerary;
mod nearest;
mod rules;

use std::f64::consts::TAU;
use std::fmt;
use std::sync::OnceLock;

pub use itinerary::{Itinerary, Street};
use nearest::RoadFinder;
pub use rules::{Restriction, RoadRules};

use super::adjacency::grouped;
use super::shapes::{Shapes, difference};
use super::{Changes, Direction, EdgeId, Graph, NONE, Names, NodeId, Surface};
use crate::{Cost, Error};

/// What a line is good for as the end of a trip.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RoadKind {
    /// Nobody sets out from the middle of the sea.
    Ferry,
    /// It cannot be reached from the main network, or does not lead back.
    Fragment,
    /// Any other.
    Connected,
}

/// What turning takes, in seconds.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct TurnTimes {
    /// A right angle to the left. The time grows with the square of the angle.
    pub left: f32,
    /// Likewise to the right.
    pub right: f32,
    /// Going back along the same road.
    pub u_turn: f32,
}

/// All that [`Roads`] hold, as a file stores it.
#[derive(Clone, Debug)]
pub struct RoadParts {
    /// The profile's name.
    pub profile: String,
    /// The profile's times for turning.
    pub turn_times: TurnTimes,
    /// The streets' names, each once.
    pub street_names: Names,
    /// By line, its way's id.
    pub ways: Vec<i64>,
    /// By line, its street's number in `street_names`.
    pub streets: Vec<u32>,
    /// By line.
    pub metres: Vec<f32>,
    /// By line.
    pub kinds: Vec<RoadKind>,
    /// By edge.
    pub seconds: Vec<f32>,
}

/// What a graph from OpenStreetMap knows beside its weights; see [`Graph::roads`].
///
/// Its nodes are junctions, named by their ids. An edge is one direction of a way between two junctions.
pub struct Roads {
    parts: RoadParts,
    /// By line, the edge that runs with it and the one that runs against it, or `NONE`.
    edges: Vec<[u32; 2]>,
    /// By line, the way that it leaves each of its ends, in 256ths of a circle.
    headings: Vec<[u8; 2]>,
    /// By node, how many lines end there.
    degrees: Vec<u8>,
    finder: RoadFinder,
    /// The lines in the order of their ways' ids.
    by_way: OnceLock<Vec<u32>>,
}

impl fmt::Debug for Roads {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Roads").field("profile", &self.parts.profile).finish_non_exhaustive()
    }
}

/// Counter-clockwise from the east, towards the first position that differs.
fn heading(from: [f64; 2], mut onward: impl Iterator<Item = [f64; 2]>) -> u8 {
    let [x, y] = difference(Surface::Earth, from, onward.find(|&it| it != from).unwrap_or(from));
    (libm::atan2(y, x * libm::cos(from[1].to_radians())) / TAU * 256.0).round() as i32 as u8
}

impl Roads {
    /// What the licence of the data asks every use to show.
    pub const ATTRIBUTION: &str = "© OpenStreetMap contributors, ODbL";

    pub(super) fn new<W: Cost>(graph: &Graph<W>, shapes: &Shapes, parts: RoadParts) -> Result<Self, Error> {
        Self::checked(graph, shapes, parts)
            .ok_or_else(|| Error::Invalid("the roads do not fit their graph".into()))
    }

    fn checked<W: Cost>(graph: &Graph<W>, shapes: &Shapes, parts: RoadParts) -> Option<Self> {
        let (count, coordinates) = (shapes.line_count(), graph.coordinates()?);
        let TurnTimes { left, right, u_turn } = parts.turn_times;
        let fits = graph.direction() == Direction::Directed
            && coordinates.surface() == Surface::Earth
            && coordinates.iter().count() == graph.node_count()
            && [parts.ways.len(), parts.streets.len(), parts.metres.len(), parts.kinds.len()] == [count; 4]
            && parts.seconds.len() == graph.edges().len()
            && parts.streets.iter().all(|&street| (street as usize) < parts.street_names.len())
            && parts
                .metres
                .iter()
                .chain(&parts.seconds)
                .chain(&[left, right, u_turn])
                .all(|it| (0.0..=f32::MAX).contains(it));
        fits.then_some(())?;
        let (starts, sorted) = grouped(2 * count, shapes.lines.iter().copied().zip(0..), 0);
        let edge = |side: usize| match sorted[starts[side] as usize..starts[side + 1] as usize] {
            [] => Some(NONE),
            [edge] => Some(edge),
            _ => None,
        };
        let edges = (0..count)
            .map(|line| Some([edge(2 * line)?, edge(2 * line + 1)?]))
            .collect::<Option<Vec<_>>>()?;
        let (mut headings, mut degrees) = (Vec::with_capacity(count), vec![0u8; graph.node_count()]);
        for (line, both) in edges.iter().enumerate() {
            let [with, against] = both.map(|edge| graph.edges().get(edge as usize));
            let [with, against] = [with.map(|it| [it.from, it.to]), against.map(|it| [it.to, it.from])];
            let ends = with.or(against).filter(|ends| against.is_none_or(|other| other == *ends))?;
            let ([first, last], bends) =
                ([coordinates.get(ends[0])?, coordinates.get(ends[1])?], shapes.bends_of(line));
            let bends = bends.iter().copied();
            headings.push([
                heading(first, bends.clone().chain([last])),
                heading(last, bends.rev().chain([first])),
            ]);
            ends.iter().for_each(|end| degrees[end.index()] = degrees[end.index()].saturating_add(1));
        }
        Some(Self { parts, edges, headings, degrees, finder: RoadFinder::default(), by_way: OnceLock::new() })
    }

    /// The name of the profile that the roads were read with, such as `car`.
    pub fn profile(&self) -> &str {
        &self.parts.profile
    }

    #[doc(hidden)]
    pub fn parts(&self) -> &RoadParts {
        &self.parts
    }

    fn edges_of(&self, line: usize) -> impl Iterator<Item = EdgeId> + use<> {
        self.edges[line].into_iter().filter(|&edge| edge != NONE).map(EdgeId)
    }

    /// What it takes to go on from one edge into another at a node. A bend in a road is no turn.
    fn turn_seconds(&self, shapes: &Shapes, [from, to]: [EdgeId; 2], node: NodeId) -> f64 {
        let TurnTimes { left, right, u_turn } = self.parts.turn_times;
        if shapes.lines[from.index()] ^ 1 == shapes.lines[to.index()] {
            return u_turn.into();
        } else if self.degrees[node.index()] < 3 {
            return 0.0;
        }
        let back = self.headings[shapes.line_of(from)][usize::from(!shapes.is_reversed(from))];
        let onward = self.headings[shapes.line_of(to)][usize::from(shapes.is_reversed(to))];
        let right_angles = f64::from(onward.wrapping_sub(back).wrapping_add(128) as i8) / 64.0;
        right_angles * right_angles * f64::from(if right_angles > 0.0 { left } else { right })
    }
}

impl<W: Cost> Graph<W> {
    /// The other direction of an edge of a two-way [road](Self::roads).
    #[inline]
    pub fn twin_of(&self, edge: EdgeId) -> Option<EdgeId> {
        self.roads()?
            .edges_of(*self.shapes()?.lines.get(edge.index())? as usize / 2)
            .find(|&other| other != edge)
    }

    /// The id of the OpenStreetMap way that an edge is part of, if the graph is one of [roads](Self::roads).
    pub fn way_of(&self, edge: EdgeId) -> Option<i64> {
        let line = *self.shapes()?.lines.get(edge.index())? / 2;
        Some(self.roads()?.parts.ways[line as usize])
    }

    /// The edges of an OpenStreetMap way, in order.
    ///
    /// # Errors
    /// [`Error::Invalid`] if it has none here.
    pub fn edges_of_way(&self, way: i64) -> Result<Vec<EdgeId>, Error> {
        let roads =
            self.roads().ok_or_else(|| Error::Invalid("only roads from OpenStreetMap have ways".into()))?;
        let ways = &roads.parts.ways;
        let lines = roads.by_way.get_or_init(|| {
            let mut lines = Vec::from_iter(0..ways.len() as u32);
            lines.sort_by_key(|&line| ways[line as usize]);
            lines
        });
        let from_first = &lines[lines.partition_point(|&line| ways[line as usize] < way)..];
        let own = from_first.iter().take_while(|&&line| ways[line as usize] == way);
        let edges = Vec::from_iter(own.flat_map(|&line| roads.edges_of(line as usize)));
        if edges.is_empty() {
            return Err(Error::Invalid(format!(
                "way {way} is no road of the profile {:?} here",
                roads.profile()
            )));
        }
        Ok(edges)
    }
}

impl<W: Cost> Changes<W> {
    /// Closes all of an OpenStreetMap way, in both directions.
    ///
    /// # Errors
    /// As for [`Graph::edges_of_way`].
    pub fn close_way(&mut self, way: i64) -> Result<&mut Self, Error> {
        self.graph.edges_of_way(way)?.into_iter().try_fold(self, Self::close_edge)
    }
}
