//! Generated state spaces, as a user would write them. Neither side allocates unless the state does.

use std::collections::{BTreeSet, HashMap};

use rand::Rng;
use rand::seq::IndexedRandom;

pub type Cell = (i32, i32);
pub type Voxel = (i32, i32, i32);

/// The four headings, in turning order.
const STEPS: [Cell; 4] = [(1, 0), (0, 1), (-1, 0), (0, -1)];

pub fn manhattan(a: Cell, b: Cell) -> u32 {
    a.0.abs_diff(b.0) + a.1.abs_diff(b.1)
}

/// A square of cells, each with the cost of entering it.
pub struct Terrain<C> {
    side: i32,
    costs: Vec<C>,
}

impl<C: Copy> Terrain<C> {
    pub fn new<R: Rng>(side: i32, random: &mut R, cost: impl Fn(&mut R) -> C) -> Self {
        Self { side, costs: Vec::from_iter((0..side * side).map(|_| cost(random))) }
    }

    pub fn cell(&self, random: &mut impl Rng) -> Cell {
        (random.random_range(0..self.side), random.random_range(0..self.side))
    }

    pub fn successors(&self, &(x, y): &Cell) -> impl Iterator<Item = (Cell, C)> + use<'_, C> {
        let neighbours = STEPS.into_iter().map(move |(dx, dy)| (x + dx, y + dy));
        neighbours
            .filter(|(x, y)| (0..self.side).contains(x) && (0..self.side).contains(y))
            .map(|(x, y)| ((x, y), self.costs[(y * self.side + x) as usize]))
    }
}

pub fn knight(&(x, y): &Cell) -> [(Cell, u32); 8] {
    [(1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2)]
        .map(|(dx, dy)| ((x + dx, y + dy), 1))
}

/// Rooms at odd coordinates, joined by doors, with loops.
pub struct Maze {
    side: i32,
    open: Vec<bool>,
}

impl Maze {
    /// Each room has a door to the west, to the north or to both.
    pub fn new(side: i32, random: &mut impl Rng) -> Self {
        let mut open = vec![false; (side * side) as usize];
        for y in (1..side).step_by(2) {
            for x in (1..side).step_by(2) {
                let (west, both) = (random.random_bool(0.5), random.random_bool(0.2));
                let room = (y * side + x) as usize;
                open[room] = true;
                open[room - 1] = x > 1 && (west || both || y == 1);
                open[room - side as usize] = y > 1 && (!west || both || x == 1);
            }
        }
        Self { side, open }
    }

    pub fn room(&self, random: &mut impl Rng) -> Cell {
        let mut odd = || 2 * random.random_range(0..self.side / 2) + 1;
        (odd(), odd())
    }

    fn is_open(&self, (x, y): Cell) -> bool {
        self.open[(y * self.side + x) as usize]
    }

    pub fn neighbours(&self, &(x, y): &Cell) -> impl Iterator<Item = Cell> + use<'_> {
        STEPS.into_iter().map(move |(dx, dy)| (x + dx, y + dy)).filter(|&cell| self.is_open(cell))
    }

    /// A state is a cell and a heading. A step costs 1, and a quarter turn 1,000.
    pub fn drive(&self, &((x, y), heading): &(Cell, u8)) -> impl Iterator<Item = ((Cell, u8), u32)> + use<> {
        let (dx, dy) = STEPS[usize::from(heading)];
        let ahead = self.is_open((x + dx, y + dy)).then_some((((x + dx, y + dy), heading), 1));
        [1, 3].map(|turn| (((x, y), (heading + turn) % 4), 1000)).into_iter().chain(ahead)
    }
}

/// A cube of voxels with solid boxes in it. Steps cost 10, 14 and 17.
pub struct Volume {
    is_solid: Vec<bool>,
    steps: Vec<(Voxel, u32)>,
}

impl Volume {
    const SIDE: i32 = 256;

    pub fn new(random: &mut impl Rng) -> Self {
        let cube =
            |side: i32| (0..side.pow(3)).map(move |at| (at % side, at / side % side, at / side / side));
        let steps = cube(3).map(|(x, y, z)| (x - 1, y - 1, z - 1)).filter(|&step| step != (0, 0, 0));
        let steps = steps.map(|step| (step, Self::distance(step, (0, 0, 0)))).collect();
        let mut is_solid = vec![false; Self::SIDE.pow(3) as usize];
        for _ in 0..300 {
            let [x, y, z] = [(); 3].map(|()| random.random_range(0..Self::SIDE));
            let inside =
                cube(random.random_range(8..32)).filter_map(|(i, j, k)| Self::index((x + i, y + j, z + k)));
            inside.for_each(|index| is_solid[index] = true);
        }
        Self { is_solid, steps }
    }

    fn index((x, y, z): Voxel) -> Option<usize> {
        let is_inside = [x, y, z].iter().all(|it| (0..Self::SIDE).contains(it));
        is_inside.then(|| ((z * Self::SIDE + y) * Self::SIDE + x) as usize)
    }

    fn is_free(&self, voxel: Voxel) -> bool {
        Self::index(voxel).is_some_and(|index| !self.is_solid[index])
    }

    pub fn voxel(&self, random: &mut impl Rng) -> Voxel {
        loop {
            let voxel = [(); 3].map(|()| random.random_range(0..Self::SIDE)).into();
            if self.is_free(voxel) {
                return voxel;
            }
        }
    }

    pub fn distance(a: Voxel, b: Voxel) -> u32 {
        let (x, y, z) = (a.0.abs_diff(b.0), a.1.abs_diff(b.1), a.2.abs_diff(b.2));
        let (most, least) = (x.max(y).max(z), x.min(y).min(z));
        10 * most + 4 * (x + y + z - most - least) + 3 * least
    }

    pub fn successors(&self, &(x, y, z): &Voxel) -> impl Iterator<Item = (Voxel, u32)> + use<'_> {
        let neighbours = self.steps.iter().map(move |&((dx, dy, dz), cost)| ((x + dx, y + dy, z + dz), cost));
        neighbours.filter(|&(voxel, _)| self.is_free(voxel))
    }
}

/// The player's cell, and the boxes' in order.
pub type Position = (u8, Vec<u8>);

/// A Sokoban level, whose start is made by pulling the boxes off their goals.
pub struct Warehouse {
    is_wall: Vec<bool>,
    /// For each cell, the Manhattan distance to the nearest goal.
    distances: Vec<u32>,
    pub start: Position,
}

impl Warehouse {
    const SIDE: u8 = 9;
    const STEPS: [i8; 4] = [1, Self::SIDE as i8, -1, -(Self::SIDE as i8)];

    pub fn new(random: &mut impl Rng) -> Self {
        let (cells, place) =
            (0..Self::SIDE * Self::SIDE, |at: u8| ((at % Self::SIDE).into(), (at / Self::SIDE).into()));
        let is_inner = |(x, y): Cell| [x, y].iter().all(|it| (1..i32::from(Self::SIDE) - 1).contains(it));
        let is_wall =
            Vec::from_iter(cells.clone().map(|at| !is_inner(place(at)) || random.random_bool(0.15)));
        let floor = Vec::from_iter(cells.clone().filter(|&at| !is_wall[usize::from(at)]));
        let mut boxes = Vec::from_iter(floor.choose_multiple(random, 5).copied());
        let mut player = boxes.swap_remove(0);
        let to_goal = |at| boxes.iter().map(|&goal| manhattan(place(at), place(goal))).min().unwrap_or(0);
        let distances = cells.map(to_goal).collect();
        for _ in 0..2000 {
            let step = Self::STEPS[random.random_range(0..4)];
            let (ahead, behind) = (player.wrapping_add_signed(step), player.wrapping_add_signed(-step));
            if !is_wall[usize::from(ahead)] && !boxes.contains(&ahead) {
                boxes.iter_mut().filter(|it| **it == behind).for_each(|pulled| *pulled = player);
                player = ahead;
            }
        }
        boxes.sort_unstable();
        Self { is_wall, distances, start: (player, boxes) }
    }

    pub fn estimate(&self, (_, boxes): &Position) -> u32 {
        boxes.iter().map(|&at| self.distances[usize::from(at)]).sum()
    }

    pub fn successors(&self, (player, boxes): &Position) -> Vec<(Position, u32)> {
        let step = |step| {
            let to = Some(player.wrapping_add_signed(step)).filter(|&to| !self.is_wall[usize::from(to)])?;
            let (pushed, beyond) = (boxes.iter().position(|&at| at == to), to.wrapping_add_signed(step));
            if pushed.is_some() && (self.is_wall[usize::from(beyond)] || boxes.contains(&beyond)) {
                return None;
            }
            let mut boxes = boxes.clone();
            if let Some(pushed) = pushed {
                boxes[pushed] = beyond;
                boxes.sort_unstable();
            }
            Some(((to, boxes), 1))
        };
        Self::STEPS.into_iter().filter_map(step).collect()
    }
}

/// Made-up words of five letters, each with those that differ from it in one.
pub struct Dictionary {
    pub words: Vec<String>,
    neighbours: HashMap<String, Vec<String>>,
}

impl Dictionary {
    /// Each word is made from an earlier one, so that all are connected.
    pub fn new(count: usize, random: &mut impl Rng) -> Self {
        let changed =
            |word: &str, at: usize, letter: char| format!("{}{letter}{}", &word[..at], &word[at + 1..]);
        let (mut words, mut known) = (vec!["start".to_owned()], BTreeSet::from(["start".to_owned()]));
        while words.len() < count {
            let recent = &words[random.random_range(words.len().saturating_sub(500)..words.len())];
            let word = changed(recent, random.random_range(0..5), random.random_range('a'..='r'));
            if known.insert(word.clone()) {
                words.push(word);
            }
        }
        let near = |word: &String| {
            let all = (0..5).flat_map(|at| ('a'..='z').map(move |letter| changed(word, at, letter)));
            (word.clone(), all.filter(|other| other != word && known.contains(other)).collect())
        };
        Self { neighbours: words.iter().map(near).collect(), words }
    }

    pub fn successors(&self, word: &String) -> impl Iterator<Item = (String, u32)> + use<'_> {
        self.neighbours[word].iter().map(|next| (next.clone(), 1))
    }
}
