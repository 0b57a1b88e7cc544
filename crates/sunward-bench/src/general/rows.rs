//! Each row's queries, and the two calls that answer them.

use std::hash::Hash;
use std::hint::black_box;

use ordered_float::OrderedFloat;
use pathfinding::num_traits::Zero;
use pathfinding::prelude as peer;
use rand::Rng;
use rand::seq::IteratorRandom;
use sunward::{AnyCost, search};

use super::spaces::{Cell, Dictionary, Maze, Terrain, Volume, Warehouse, knight, manhattan};
use super::{Measure, Random};
use crate::packed::Packed;

type Figures = anyhow::Result<[f64; 2]>;
type Row = (&'static str, fn(Measure, &mut Random) -> Figures);

const TERA: u64 = 1_000_000_000_000;

pub const ROWS: &[Row] = &[
    ("a maze of 513² with headings, where a turn costs 1,000", maze_with_headings),
    ("Sokoban, with a `Vec` in the state", sokoban),
    ("a grid of 512² that costs 1 to 9", |it, random| small_integers(it, random, 512)),
    ("the same, from 10¹² to 9 · 10¹²", |it, random| large_integers(it, random, 512)),
    ("the same, as floats", |it, random| floats(it, random, 512)),
    ("the same, as `u128`", wide_integers),
    ("a grid of 49² that costs 1 to 9", |it, random| small_integers(it, random, 49)),
    ("the same, from 10¹² to 9 · 10¹²", |it, random| large_integers(it, random, 49)),
    ("the same, as floats", |it, random| floats(it, random, 49)),
    ("a knight's way to a square at most 7 away", knights),
    ("256³ voxels, 26 moves", voxels),
    ("15-puzzles, 60 random moves from the goal", fifteen),
    ("word ladders, over `String`s", word_ladders),
    ("all 705,432 best paths across a lattice of 12², against `astar_bag`", lattice),
    ("`dijkstra_all` on the grid of 512²", dijkstra_all),
    ("`dijkstra_partial` there", dijkstra_partial),
    ("`dijkstra_reach` there, for 20,000 states", dijkstra_reach),
    ("`bfs` in the maze", bfs),
    ("`bfs_reach` there", bfs_reach),
    ("`dfs_reach` there", dfs_reach),
];

/// A query is a start and a target.
fn astar<S: Clone + Eq + Hash, T, C: AnyCost + Zero + Ord, I: IntoIterator<Item = (S, C)>>(
    measure: Measure,
    queries: &[(S, T)],
    successors: impl Fn(&S, &T) -> I,
    is_goal: impl Fn(&S, &T) -> bool,
    heuristic: impl Fn(&S, &T) -> C,
) -> Figures {
    measure.compare(
        queries,
        |(start, to)| {
            let outcome = sunward::astar(
                start.clone(),
                |it| successors(it, to),
                |it| is_goal(it, to),
                |it| heuristic(it, to),
            );
            Some(black_box(outcome.ok()?.found().ok()?).cost)
        },
        |(start, to)| {
            Some(
                black_box(peer::astar(
                    start,
                    |it| successors(it, to),
                    |it| heuristic(it, to),
                    |it| is_goal(it, to),
                )?)
                .1,
            )
        },
    )
}

fn maze_with_headings(measure: Measure, random: &mut Random) -> Figures {
    let maze = Maze::new(513, random);
    let queries = Vec::from_iter((0..10).map(|_| ((maze.room(random), 0), maze.room(random))));
    astar(measure, &queries, |it, _| maze.drive(it), |it, to| it.0 == *to, |it, &to| manhattan(it.0, to))
}

fn sokoban(measure: Measure, random: &mut Random) -> Figures {
    let queries = Vec::from_iter((0..10).map(|_| Warehouse::new(random)).map(|it| (it.start.clone(), it)));
    let successors = |it: &_, level: &Warehouse| level.successors(it);
    astar(measure, &queries, successors, |it, level| level.estimate(it) == 0, |it, level| level.estimate(it))
}

/// `least` gives the least cost of a number of steps.
fn grid<C: AnyCost + Zero + Ord>(
    measure: Measure,
    random: &mut Random,
    side: i32,
    cost: impl Fn(&mut Random) -> C,
    least: impl Fn(u32) -> C,
) -> Figures {
    let terrain = Terrain::new(side, random, cost);
    let queries =
        Vec::from_iter((0..5_000_000 / side.pow(2)).map(|_| (terrain.cell(random), terrain.cell(random))));
    astar(measure, &queries, |it, _| terrain.successors(it), Cell::eq, |&it, &to| least(manhattan(it, to)))
}

fn digit(random: &mut Random) -> u32 {
    random.random_range(1..=9)
}

fn small_integers(measure: Measure, random: &mut Random, side: i32) -> Figures {
    grid(measure, random, side, digit, |steps| steps)
}

fn large_integers(measure: Measure, random: &mut Random, side: i32) -> Figures {
    grid(measure, random, side, |it| it.random_range(TERA..=9 * TERA), |steps| TERA * u64::from(steps))
}

fn floats(measure: Measure, random: &mut Random, side: i32) -> Figures {
    grid(
        measure,
        random,
        side,
        |it| OrderedFloat(it.random_range(1.0..9.0)),
        |steps| OrderedFloat(f64::from(steps)),
    )
}

fn wide_integers(measure: Measure, random: &mut Random) -> Figures {
    grid(measure, random, 512, |it| u128::from(digit(it)) << 70, |steps| u128::from(steps) << 70)
}

/// Searches so small that setting one up is much of its time.
fn knights(measure: Measure, random: &mut Random) -> Figures {
    let mut target = || (random.random_range(-7..=7), random.random_range(-7..=7));
    let queries = Vec::from_iter((0..10_000).map(|_| ((0, 0), target())));
    astar(measure, &queries, |it, _| knight(it), Cell::eq, |&it, &to| manhattan(it, to).div_ceil(3))
}

fn voxels(measure: Measure, random: &mut Random) -> Figures {
    let volume = Volume::new(random);
    let queries = Vec::from_iter((0..40).map(|_| (volume.voxel(random), volume.voxel(random))));
    astar(
        measure,
        &queries,
        |it, _| volume.successors(it),
        |it, to| it == to,
        |&it, &to| Volume::distance(it, to),
    )
}

fn fifteen(measure: Measure, random: &mut Random) -> Figures {
    let mut scrambled = || {
        let mut walk = vec![Packed::new(&Vec::from_iter(0..16))];
        while walk.len() <= 60 {
            let onward =
                walk[walk.len() - 1].successors().filter(|(next, _)| !walk.contains(next)).choose(random);
            walk.push(onward?.0);
        }
        walk.pop()
    };
    let queries = Vec::from_iter((0..).filter_map(|_| Some((scrambled()?, ()))).take(10));
    astar(measure, &queries, |it, ()| it.successors(), |it, ()| it.is_goal(), |it, ()| it.estimate())
}

fn word_ladders(measure: Measure, random: &mut Random) -> Figures {
    let dictionary = Dictionary::new(20_000, random);
    let mut word = || dictionary.words[random.random_range(0..dictionary.words.len())].clone();
    let queries = Vec::from_iter((0..50).map(|_| (word(), word())));
    let unlike = |a: &String, b: &String| a.bytes().zip(b.bytes()).filter(|(a, b)| a != b).count() as u32;
    astar(measure, &queries, |it, _| dictionary.successors(it), String::eq, unlike)
}

fn lattice(measure: Measure, _: &mut Random) -> Figures {
    let successors = |&(x, y): &Cell| {
        [(x + 1, y), (x, y + 1)].into_iter().filter(|it| it.0.max(it.1) < 12).map(|it| (it, 1))
    };
    let (is_goal, heuristic) = (|it: &Cell| *it == (11, 11), |it: &Cell| manhattan(*it, (11, 11)));
    measure.compare(
        &[(0, 0)],
        |&start| {
            Some(
                search::astar_dag(start, successors, is_goal, heuristic)
                    .ok()?
                    .found()
                    .ok()?
                    .paths()
                    .map(black_box)
                    .count(),
            )
        },
        |start| Some(peer::astar_bag(start, successors, heuristic, is_goal)?.0.map(black_box).count()),
    )
}

fn terrain(random: &mut Random, count: usize) -> (Terrain<u32>, Vec<(Cell, Cell)>) {
    let terrain = Terrain::new(512, random, digit);
    let queries = Vec::from_iter((0..count).map(|_| (terrain.cell(random), terrain.cell(random))));
    (terrain, queries)
}

fn dijkstra_all(measure: Measure, random: &mut Random) -> Figures {
    let (terrain, queries) = terrain(random, 4);
    measure.compare(
        &queries,
        |(from, to)| search::dijkstra_all([*from], |it| terrain.successors(it)).ok()?.cost(to),
        |(from, to)| Some(peer::dijkstra_all(from, |it| terrain.successors(it)).get(to)?.1),
    )
}

fn dijkstra_partial(measure: Measure, random: &mut Random) -> Figures {
    let (terrain, queries) = terrain(random, 8);
    measure.compare(
        &queries,
        |(from, to)| {
            search::dijkstra_partial([*from], |it| terrain.successors(it), |it| it == to).ok()?.cost(to)
        },
        |(from, to)| {
            Some(peer::dijkstra_partial(from, |it| terrain.successors(it), |it| it == to).0.get(to)?.1)
        },
    )
}

fn dijkstra_reach(measure: Measure, random: &mut Random) -> Figures {
    let (terrain, queries) = terrain(random, 50);
    measure.compare(
        &queries,
        |(from, _)| {
            let visits = search::dijkstra_reach([*from], |it| terrain.successors(it)).take(20_000);
            visits.map(|visit| Some(u64::from(visit.ok()?.cost))).sum::<Option<u64>>()
        },
        |(from, _)| {
            let visits = peer::dijkstra_reach(from, |it| terrain.successors(it)).take(20_000);
            Some(visits.map(|visit| u64::from(visit.total_cost)).sum())
        },
    )
}

fn maze(random: &mut Random) -> (Maze, Vec<(Cell, Cell)>) {
    let maze = Maze::new(513, random);
    let queries = Vec::from_iter((0..10).map(|_| (maze.room(random), maze.room(random))));
    (maze, queries)
}

fn bfs(measure: Measure, random: &mut Random) -> Figures {
    let (maze, queries) = maze(random);
    measure.compare(
        &queries,
        |(from, to)| {
            Some(sunward::bfs(*from, |it| maze.neighbours(it), |it| it == to).ok()?.found().ok()?.nodes.len())
        },
        |(from, to)| Some(peer::bfs(from, |it| maze.neighbours(it), |it| it == to)?.len()),
    )
}

/// A checksum that depends on the order.
fn digest(cells: impl Iterator<Item = Cell>) -> Option<u32> {
    Some(cells.fold(0, |sum: u32, (x, y)| sum.rotate_left(5) ^ (x * 1000 + y) as u32))
}

fn bfs_reach(measure: Measure, random: &mut Random) -> Figures {
    let (maze, queries) = maze(random);
    measure.compare(
        &queries,
        |(from, _)| digest(search::bfs_reach([*from], |it| maze.neighbours(it)).flatten().map(|it| it.state)),
        |(from, _)| digest(peer::bfs_reach(*from, |it| maze.neighbours(it))),
    )
}

fn dfs_reach(measure: Measure, random: &mut Random) -> Figures {
    let (maze, queries) = maze(random);
    measure.compare(
        &queries,
        |(from, _)| digest(search::dfs_reach([*from], |it| maze.neighbours(it)).flatten().map(|it| it.state)),
        |(from, _)| digest(peer::dfs_reach(*from, |it| maze.neighbours(it))),
    )
}
