//! The index of a map without terrain: a subgoal graph (Uras, Koenig and Hernández) under a contraction hierarchy.
//!
//! A *subgoal* is an open cell at the outer corner of a wall. Two cells are joined if every way between
//! them that would be shortest on an empty map is clear, and passes no subgoal. Shortest paths can always
//! be made of such legs.
//!
//! A slanting leg takes no notice of corners that it would meet head-on, since a taut path never turns at
//! those. Otherwise every step of a slanting wall would be joined to every step of the wall across the street.
//!
//! With eight moves, the ways between two cells fill a parallelogram; with four, a rectangle.

use foldhash::HashMap;

use super::Cell;
use super::bits::{Bits, Planes, WINDOW, WINDOW_MASK};
use super::index::{BYTES_PER_EDGE, EFFORT, damaged};
use super::moves::{DIAGONAL, Heading, Moves, STRAIGHT, Spot, each_bit};
use super::path::bend;
use super::straighten;
use crate::Meter;
use crate::graph::{Direction, Edge, Names, NodeId};
use crate::{Error, Graph, Limits, Reason};

/// A subgoal's place in `spots`, in `ids` at its emptiest, and in the graph's rows.
const BYTES_PER_SUBGOAL: usize = 32;
/// Loops over cells check the limits after this many.
const CELLS_PER_CHECK: usize = 256;

pub(super) struct SubgoalIndex {
    subgoals: Subgoals,
    pub graph: Graph<u64>,
}

struct Subgoals {
    /// Four or eight.
    moves: Moves,
    /// The subgoals that a way along each diagonal (`heading % 2`) grazes.
    marks: [Planes; 2],
    /// Row by row.
    spots: Vec<Spot>,
    ids: HashMap<u32, NodeId>,
}

/// The cost of the way between two cells on an empty map.
fn distance(moves: Moves, from: Spot, to: Spot) -> u64 {
    let (greater, lesser) = from.spans(to);
    if moves == Moves::Four {
        return (greater + lesser) as u64;
    }
    (greater - lesser) as u64 * STRAIGHT as u64 + lesser as u64 * DIAGONAL as u64
}

/// Whether the way with one [`bend`] is clear.
fn is_clear(bits: &Bits, moves: Moves, from: Spot, to: Spot) -> bool {
    let turn = bend(from, to, moves);
    straighten::is_clear(bits, moves, from, turn) && straighten::is_clear(bits, moves, turn, to)
}

/// How many plain cells follow `position`, counted until there are `most`, and whether a mark follows them.
#[inline(always)]
fn clearance(bits: &Bits, marks: impl Fn(usize) -> u64, position: usize, most: i32) -> (i32, bool) {
    let mut passed = 0;
    loop {
        let marks = marks(position + 1 + passed);
        let stops = (marks | !bits.open.window(position + 1 + passed)) & WINDOW_MASK;
        if stops != 0 {
            return (passed as i32 + stops.trailing_zeros() as i32, marks >> stops.trailing_zeros() & 1 != 0);
        }
        passed += WINDOW;
        if passed as i32 >= most {
            return (most, false);
        }
    }
}

/// The cells between two straight headings from a corner.
struct Quadrant<'a> {
    bits: &'a Bits,
    marks: &'a Planes,
    corner: Spot,
    diagonal: Heading,
    sides: [Heading; 2],
    /// For each side, where the corner is in its plane, and how many plain cells follow.
    positions: [usize; 2],
    rooms: [i32; 2],
}

impl<'a> Quadrant<'a> {
    fn new(bits: &'a Bits, marks: &'a Planes, corner: Spot, diagonal: Heading) -> Self {
        let sides = [diagonal % 4, (diagonal + 1) % 4];
        let positions = sides.map(|side| bits.position(corner, side));
        let rooms = positions.map(|at| clearance(bits, |at| marks.window(at), at, i32::MAX).0);
        Self { bits, marks, corner, diagonal, sides, positions, rooms }
    }

    /// Scans one line from `spot` along a side, whose room can only shrink.
    #[inline(always)]
    fn scan_line(&mut self, side: usize, spot: Spot, found: &mut impl FnMut(Spot)) {
        let room = self.rooms[side];
        let (clear, is_subgoal) =
            clearance(self.bits, |at| self.marks.window(at), self.positions[side], room);
        if is_subgoal && clear < room {
            found(spot.moved(self.sides[side], clear + 1));
        }
        self.rooms[side] = clear.min(room);
    }

    fn scan_parallelograms(mut self, found: &mut impl FnMut(Spot)) {
        let (bits, mut spot) = (self.bits, self.corner);
        let steps = [0, 1].map(|side| bits.sideways(self.sides[side], self.sides[1 - side]) + 1);
        while self.positions.iter().all(|at| bits.open.get(at + 1)) {
            self.positions = [0, 1].map(|side| self.positions[side].wrapping_add_signed(steps[side]));
            spot = spot.moved(self.diagonal, 1);
            if self.marks.get(self.positions[0]) || !bits.open.get(self.positions[0]) {
                return found(spot);
            }
            (0..2).for_each(|side| self.scan_line(side, spot, found));
        }
    }

    /// Lines run along the longer side, since a window takes many cells at once.
    fn scan_rectangles(mut self, found: &mut impl FnMut(Spot)) {
        let long = usize::from(self.rooms[1] > self.rooms[0]);
        let across = self.sides[1 - long];
        let step = self.bits.sideways(self.sides[long], across);
        for line in 1..=self.rooms[1 - long] {
            self.positions[long] = self.positions[long].wrapping_add_signed(step);
            self.scan_line(long, self.corner.moved(across, line), found);
            if self.rooms[long] == 0 {
                break;
            }
        }
    }
}

impl Subgoals {
    fn new(bits: &Bits, moves: Moves, meter: &Meter) -> Result<Self, Reason> {
        let marks = [-1, 1].map(|slant: isize| {
            bits.derive(|bits, position, stride| {
                let is_corner = |ahead: isize| {
                    let side = ahead * slant * stride as isize;
                    let open = |offset| bits.open.window(position.wrapping_add_signed(offset));
                    open(0) & open(ahead) & open(side) & !open(ahead + side)
                };
                is_corner(1) | is_corner(-1)
            })
        });
        let mut spots = Vec::new();
        for first in (0..bits.area()).step_by(8) {
            if first.is_multiple_of(1 << 16) {
                meter.interruption()?;
                meter.check_memory(spots.len() * BYTES_PER_SUBGOAL)?;
            }
            let either = marks[0].window(first) | marks[1].window(first);
            let indices = each_bit(either as u8).map(|bit| first + usize::from(bit));
            spots.extend(
                indices.map(|it| Spot { x: (it % bits.strides[0]) as i32, y: (it / bits.strides[0]) as i32 }),
            );
        }
        let mut ids = HashMap::with_capacity_and_hasher(spots.len(), Default::default());
        for (id, spot) in spots.iter().enumerate() {
            if id.is_multiple_of(CELLS_PER_CHECK) {
                meter.interruption()?;
            }
            ids.insert(spot.packed(), NodeId::new(id as u32));
        }
        Ok(Self { moves, marks, spots, ids })
    }

    /// Calls `join` with each subgoal that a cell is joined to, and the cost. It leaves along only those
    /// diagonals that are `wanted`, as for `marks`.
    fn around(&self, bits: &Bits, from: Spot, wanted: [bool; 2], mut join: impl FnMut(NodeId, u64)) {
        let mut found = |spot: Spot| {
            self.ids
                .get(&spot.packed())
                .into_iter()
                .for_each(|&id| join(id, distance(self.moves, from, spot)))
        };
        for heading in 0..4 {
            let either = |position| self.marks[0].window(position) | self.marks[1].window(position);
            if let (clear, true) = clearance(bits, either, bits.position(from, heading), i32::MAX) {
                found(from.moved(heading, clear + 1));
            }
        }
        for diagonal in (4..8).filter(|diagonal| wanted[usize::from(diagonal % 2)]) {
            let quadrant = Quadrant::new(bits, &self.marks[usize::from(diagonal % 2)], from, diagonal);
            match self.moves {
                Moves::Four => quadrant.scan_rectangles(&mut found),
                _ => quadrant.scan_parallelograms(&mut found),
            }
        }
    }

    /// Where the paths of these cells enter the graph, with the cost and the cell.
    fn entries(
        &self,
        bits: &Bits,
        cells: &[Cell],
        meter: &Meter,
    ) -> Result<Vec<(NodeId, u64, Spot)>, Reason> {
        let mut entries = Vec::with_capacity(32);
        for (count, spot) in (1usize..).zip(cells.iter().copied().map(Spot::from)) {
            if count.is_multiple_of(CELLS_PER_CHECK) {
                meter.interruption()?;
                meter.check_memory(size_of_val(&entries[..]))?;
            }
            entries.extend(self.ids.get(&spot.packed()).map(|&id| (id, 0, spot)));
            self.around(bits, spot, [true; 2], |id, cost| entries.push((id, cost, spot)));
        }
        Ok(entries)
    }
}

impl SubgoalIndex {
    pub fn new(
        bits: &Bits,
        moves: Moves,
        meter: &mut Meter,
        progress: impl FnMut(f64),
    ) -> Result<Self, Error> {
        let (subgoals, mut edges) = (Subgoals::new(bits, moves, meter)?, Vec::new());
        let bytes = |edges: usize| subgoals.spots.len() * BYTES_PER_SUBGOAL + edges * BYTES_PER_EDGE;
        for (from, &spot) in (0..).map(NodeId::new).zip(&subgoals.spots) {
            if from.index().is_multiple_of(CELLS_PER_CHECK) {
                meter.check(bytes(edges.len()))?;
            }
            let wanted = subgoals.marks.each_ref().map(|marks| marks.get(bits.index(spot)));
            subgoals.around(bits, spot, wanted, |to, weight| {
                edges.extend((from < to).then_some(Edge { from, to, weight }))
            });
        }
        let memory_left = meter.max_memory().checked_sub(bytes(edges.len())).ok_or(Reason::Memory)?;
        let graph = Graph::new(Names::numbered(0, subgoals.spots.len())?, edges, Direction::Undirected)?;
        let graph = graph.prepare_with_effort(EFFORT, meter.remaining().memory(memory_left), progress)?;
        Ok(Self { subgoals, graph })
    }

    /// `None` unless each of the graph's edges is a real way.
    pub fn from_graph(bits: &Bits, moves: Moves, graph: Graph<u64>) -> Option<Self> {
        let subgoals = Subgoals::new(bits, moves, &Meter::start(Limits::new())).ok()?;
        let is_real = |edge: &Edge<u64>| {
            let [a, b] = [edge.from, edge.to].map(|id| subgoals.spots[id.index()]);
            edge.weight == distance(moves, a, b) && is_clear(bits, moves, a, b) && is_clear(bits, moves, b, a)
        };
        let fits = graph.node_count() == subgoals.spots.len() && graph.edges().iter().all(is_real);
        fits.then_some(Self { subgoals, graph })
    }

    /// The points of a shortest path to the nearest of `goals`, which are all reachable.
    pub fn points(
        &self,
        bits: &Bits,
        from: Cell,
        goals: &[Cell],
        meter: &mut Meter,
    ) -> Result<Vec<Spot>, Error> {
        let (start, ends) = (Spot::from(from), goals.iter().copied().map(Spot::from));
        let moves = self.subgoals.moves;
        let distance_to = |goal| distance(moves, start, goal);
        let least = ends.clone().map(distance_to).min();
        let mut direct = None;
        for (count, goal) in (1usize..).zip(ends) {
            if count.is_multiple_of(CELLS_PER_CHECK) {
                meter.interruption()?;
            }
            if direct.is_none_or(|best| distance_to(goal) < distance_to(best))
                && is_clear(bits, moves, start, goal)
            {
                direct = Some(goal);
            }
        }
        let direct = direct.map(|goal| (distance_to(goal), vec![start, goal]));
        let round = match &direct {
            Some((cost, _)) if Some(*cost) == least => None,
            _ => self.by_subgoals(bits, from, goals, meter)?,
        };
        let best = direct.into_iter().chain(round).min_by_key(|(cost, _)| *cost);
        best.map(|(_, points)| points).ok_or_else(damaged)
    }

    fn by_subgoals(
        &self,
        bits: &Bits,
        from: Cell,
        goals: &[Cell],
        meter: &mut Meter,
    ) -> Result<Option<(u64, Vec<Spot>)>, Error> {
        let entries =
            [self.subgoals.entries(bits, &[from], meter)?, self.subgoals.entries(bits, goals, meter)?];
        let ends = entries.each_ref().map(|entries| entries.iter().map(|&(id, cost, _)| (id, cost)));
        let Some(path) = self.graph.path_between_any(ends, meter)? else { return Ok(None) };
        let exits = entries[1].iter().filter(|entry| Some(&entry.0) == path.nodes.last());
        let goal = exits.min_by_key(|entry| entry.1).ok_or_else(damaged)?.2;
        let between = path.nodes.iter().map(|id| self.subgoals.spots[id.index()]);
        Ok(Some((path.cost, [from.into()].into_iter().chain(between).chain([goal]).collect())))
    }
}
