//! Ways, cut into lines at their junctions.

use std::collections::HashMap;
use std::io;
use std::ops::Range;

use rayon::prelude::*;
use sunward::graph::raw::{RoadKind, RoadParts, RoadRules, Shapes, TurnTimes};
use sunward::graph::{Coordinates, Direction, Edge, EdgeId, MAX_EDGES, Names, NodeId, Surface};
use sunward::{Error, Graph};

use super::extract::{Extract, Way};
use super::spool::{Node, Spool};
use super::survey::{Reason, Survey};
use super::tags::Access;
use crate::Profile;

const NO_NUMBER: u32 = u32::MAX;

/// The nodes that the roads name, by the order of their ids.
pub(super) struct Points {
    ids: Vec<i64>,
    /// `None` if the file lacks it.
    nodes: Vec<Option<Node>>,
    /// How often roads pass it, where an end counts twice.
    uses: Vec<u8>,
    /// A junction's number in the graph.
    numbers: Vec<u32>,
}

impl Points {
    pub fn new(refs: &[i64], spool: Spool) -> io::Result<Self> {
        let mut ids = refs.to_vec();
        ids.par_sort_unstable();
        ids.dedup();
        ids.shrink_to_fit();
        let (mut nodes, mut next) = (vec![None::<Node>; ids.len()], 0);
        spool.replay(|id, node| {
            // Files are nearly always sorted, so the place is at hand.
            let is_here = (next == 0 || ids[next - 1] < id) && ids.get(next).is_none_or(|&other| id <= other);
            next = if is_here { next } else { ids.partition_point(|&other| other < id) };
            if ids.get(next) == Some(&id) {
                let known = nodes[next].get_or_insert(node);
                (known.passage, known.is_signal) =
                    (known.passage.min(node.passage), known.is_signal | node.is_signal);
                next += 1;
            }
        })?;
        Ok(Self { uses: vec![0; ids.len()], numbers: vec![NO_NUMBER; ids.len()], ids, nodes })
    }

    pub fn junction(&self, id: i64) -> Option<NodeId> {
        Some(self.numbers[self.ids.binary_search(&id).ok()?]).filter(|&it| it != NO_NUMBER).map(NodeId::new)
    }

    fn position(&self, point: usize) -> [f64; 2] {
        self.nodes[point].map_or([0.0; 2], |node| node.position.map(|it| f64::from(it) / 1e7))
    }

    fn passage(&self, point: usize) -> Access {
        self.nodes[point].map_or(Access::Open, |node| node.passage)
    }
}

/// A stretch of a way between two junctions.
#[derive(Clone, Copy)]
pub(super) struct Line {
    pub ends: [NodeId; 2],
    /// With the way and against it.
    pub edges: [Option<EdgeId>; 2],
}

pub(super) struct Network {
    pub points: Points,
    pub lines: Vec<Line>,
    /// Each way's id and lines, in the order of the ids.
    pub ways: Vec<(i64, Range<usize>)>,
    pub rules: RoadRules,
    names: Names,
    positions: Vec<[f64; 2]>,
    edges: Vec<Edge<f64>>,
    shapes: Shapes,
    parts: RoadParts,
    signal_seconds: f32,
    boarding_seconds: f32,
}

/// The stretches of a way that the file has two or more points of in a row.
fn runs<'a>(points: &'a [usize], nodes: &'a [Option<Node>]) -> impl Iterator<Item = &'a [usize]> {
    points.split(|&point| nodes[point].is_none()).filter(|run| run.iter().any(|&point| point != run[0]))
}

impl Network {
    /// With `is_by_time` the weights are seconds, and otherwise metres.
    pub fn new(
        extract: &mut Extract,
        mut points: Points,
        profile: &Profile,
        is_by_time: bool,
    ) -> Result<Self, Error> {
        // Extracts that were joined have some ways twice, and of versions the newest comes last.
        extract.ways.reverse();
        extract.ways.par_sort_by_key(|way| way.id);
        extract.ways.dedup_by_key(|way| way.id);
        let refs = std::mem::take(&mut extract.refs).into_par_iter();
        let refs: Vec<usize> = refs.map(|id| points.ids.partition_point(|&other| other < id)).collect();
        for run in extract.ways.iter().flat_map(|way| runs(&refs[way.refs.clone()], &points.nodes)) {
            let visits = run.chunk_by(|a, b| a == b).map(|same| same[0]);
            for point in visits.chain([run[0], run[run.len() - 1]]) {
                points.uses[point] = points.uses[point].saturating_add(1);
            }
        }
        let mut ferry_ends = HashMap::<usize, u8>::new();
        for way in extract.ways.iter().filter(|way| way.travel.is_ferry) {
            let own = &refs[way.refs.clone()];
            for &end in own.first().into_iter().chain(own.last()) {
                ferry_ends.entry(end).and_modify(|count| *count = count.saturating_add(1)).or_insert(1);
            }
        }
        // Where ferries meet and no road does, they are parts of one crossing.
        ferry_ends.retain(|&point, &mut count| count > 1 && count == points.uses[point] / 2);
        let mut network = Self::empty(points, profile, is_by_time);
        for way in &extract.ways {
            let own = &refs[way.refs.clone()];
            let landings =
                own.first().into_iter().chain(own.last()).filter(|end| !ferry_ends.contains_key(end));
            network.add_way((way, landings.count()), own, &mut extract.survey)?;
        }
        network.rules.is_barrier.iter().filter(|&&it| it).for_each(|_| extract.survey.add(Reason::Barrier));
        Ok(network)
    }

    fn empty(points: Points, profile: &Profile, prices_turns: bool) -> Self {
        let (turns, ferries) = (&profile.settings.turns, profile.settings.ferries.as_ref());
        let turn_times = TurnTimes {
            left: turns.left_seconds.0,
            right: turns.right_seconds.0,
            u_turn: turns.u_turn_seconds.0,
        };
        let (street_names, ways, streets, metres, kinds, seconds) = Default::default();
        let (restrictions, is_local, is_barrier) = Default::default();
        Self {
            points,
            lines: Vec::new(),
            ways: Vec::new(),
            rules: RoadRules {
                restrictions,
                is_local,
                is_barrier,
                restricts_u_turns: !turns.u_turns_anywhere,
                prices_turns,
            },
            names: Names::new(),
            positions: Vec::new(),
            edges: Vec::new(),
            shapes: Shapes { starts: vec![0], bends: Vec::new(), lines: Vec::new() },
            parts: RoadParts {
                profile: profile.name.clone(),
                turn_times,
                street_names,
                ways,
                streets,
                metres,
                kinds,
                seconds,
            },
            signal_seconds: turns.signal_seconds.0,
            boarding_seconds: ferries.map_or(0.0, |ferries| ferries.boarding_seconds.0),
        }
    }

    /// `landings` is at how many of its ends a ferry is boarded or left.
    fn add_way(
        &mut self,
        (way, landings): (&Way, usize),
        points: &[usize],
        survey: &mut Survey,
    ) -> Result<(), Error> {
        let mut runs = Vec::from_iter(runs(points, &self.points.nodes).map(<[usize]>::to_vec));
        runs.iter_mut().for_each(Vec::dedup);
        if runs.is_empty() {
            survey.add(Reason::NoNodes);
            return Ok(());
        }
        let is_whole = points.iter().all(|&point| self.points.nodes[point].is_some());
        survey.add(Reason::Kept);
        (!is_whole).then(|| survey.add(Reason::SomeNodes));
        // A ferry's duration and boarding are spread over its length.
        let length = if way.travel.is_ferry {
            runs.iter().map(|run| self.metres(run)).sum::<f32>().max(1e-3)
        } else {
            1.0
        };
        let paces = way.travel.speeds.map(|speed| {
            let pace =
                way.travel.duration.filter(|_| is_whole).map_or(3.6 / speed, |duration| duration / length);
            pace + if way.travel.is_ferry {
                self.boarding_seconds * landings as f32 / 2.0 / length
            } else {
                0.0
            }
        });
        let (street, first) = (self.parts.street_names.insert(&way.name)?, self.lines.len());
        for run in &runs {
            let mut start = 0;
            for (end, &point) in run.iter().enumerate().skip(1) {
                if self.points.uses[point] > 1 || self.points.passage(point) != Access::Open {
                    self.add_line(way, &run[std::mem::replace(&mut start, end)..=end], paces)?;
                    self.parts.streets.push(street.index() as u32);
                }
            }
        }
        self.ways.push((way.id, first..self.lines.len()));
        Ok(())
    }

    fn metres(&self, points: &[usize]) -> f32 {
        Surface::Earth.length(points.iter().map(|&point| self.points.position(point))) as f32
    }

    fn junction(&mut self, point: usize) -> Result<NodeId, Error> {
        if self.points.numbers[point] == NO_NUMBER {
            self.points.numbers[point] =
                self.names.insert(&self.points.ids[point].to_string())?.index() as u32;
            self.positions.push(self.points.position(point));
            self.rules.is_barrier.push(self.points.passage(point) == Access::Closed);
        }
        Ok(NodeId::new(self.points.numbers[point]))
    }

    /// `paces` are seconds for a metre.
    fn add_line(&mut self, way: &Way, points: &[usize], paces: [f32; 2]) -> Result<(), Error> {
        let (outer, inner) = ([points[0], points[points.len() - 1]], &points[1..points.len() - 1]);
        let (ends, metres) = ([self.junction(outer[0])?, self.junction(outer[1])?], self.metres(points));
        self.shapes.bends.extend(inner.iter().map(|&point| self.points.position(point)));
        let end = u32::try_from(self.shapes.bends.len()).ok().filter(|_| self.edges.len() + 2 <= MAX_EDGES);
        self.shapes
            .starts
            .push(end.ok_or_else(|| Error::Invalid("there are more roads than a graph holds".into()))?);
        let is_gated = outer.iter().any(|&point| self.points.passage(point) == Access::Destination);
        let edges = [0, 1].map(|side| {
            let access = Some(way.travel.access[side]).filter(|&access| access != Access::Closed)?;
            let met = inner.iter().chain([&outer[1 - side]]).filter_map(|&point| self.points.nodes[point]);
            let seconds =
                metres * paces[side] + met.filter(|node| node.is_signal).count() as f32 * self.signal_seconds;
            let weight = f64::from(if self.rules.prices_turns { seconds } else { metres });
            self.edges.push(Edge { from: ends[side], to: ends[1 - side], weight });
            self.shapes.lines.push((2 * self.lines.len() + side) as u32);
            self.parts.seconds.push(seconds);
            self.rules.is_local.push(access == Access::Destination || is_gated);
            Some(EdgeId::new(self.edges.len() as u32 - 1))
        });
        self.lines.push(Line { ends, edges });
        self.parts.ways.push(way.id);
        self.parts.metres.push(metres);
        self.parts.kinds.push(if way.travel.is_ferry { RoadKind::Ferry } else { RoadKind::Connected });
        Ok(())
    }

    /// The turn from one edge into the next, in degrees to the left.
    pub fn angle_between(&self, from: EdgeId, to: EdgeId) -> f64 {
        let junction = self.positions[self.edges[to.index()].from.index()];
        let heading = |edge: EdgeId, is_onward: bool| {
            let (line, Edge { from, to, .. }) =
                (self.shapes.lines[edge.index()] as usize, self.edges[edge.index()]);
            let bends = &self.shapes.bends
                [self.shapes.starts[line / 2] as usize..self.shapes.starts[line / 2 + 1] as usize];
            let bend = if is_onward == (line % 2 == 0) { bends.first() } else { bends.last() };
            let [x, y] = *bend.unwrap_or(&self.positions[if is_onward { to } else { from }.index()]);
            (y - junction[1]).atan2((x - junction[0]) * junction[1].to_radians().cos()).to_degrees()
        };
        heading(to, true) - heading(from, false) - 180.0
    }

    pub fn into_graph(self) -> Result<Graph<f64>, Error> {
        drop((self.points, self.lines, self.ways));
        let graph = Graph::new(self.names, self.edges, Direction::Directed)?;
        graph.with_coordinates(Coordinates::new(Surface::Earth, self.positions)?)?.with_roads(
            self.shapes,
            self.parts,
            &self.rules,
        )
    }
}
