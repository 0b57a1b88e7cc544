//! Grids with terrain, and a process's first queries, against `astar` in the `pathfinding` crate.
//!
//! The two sides take turns of 50 queries, so that a change in the machine's speed falls on both.

use std::path::Path;

use anyhow::ensure;
use sunward::grid::{Algorithm, Grid};

use crate::grid_inputs::{MAPS, Peer, Query, Terrain, map, shuffled};
use crate::measure::{Target, heading, in_own_process, mean, median, row, seconds, timed};

const QUERIES: usize = 1000;
const TURN: usize = 50;
/// The peer answers one query in this many, and is charged as if for all.
const PEER_STRIDE: usize = 5;
const FIRST_QUERIES: usize = 150;
pub const FIRST_PROBE: &str = "grid-first-probe";

/// The lengths, and the time in all.
fn ours(grid: &Grid, queries: &[Query], algorithm: Algorithm) -> anyhow::Result<(Vec<f64>, f64)> {
    let length = |&(from, to, _): &Query| {
        anyhow::Ok(grid.route(from, to).algorithm(algorithm).shortest()?.found()?.cost)
    };
    let (lengths, time) = timed(|| queries.iter().map(length).collect::<anyhow::Result<_>>());
    Ok((lengths?, time))
}

fn agree(ours: f64, theirs: f64) -> anyhow::Result<()> {
    ensure!((ours - theirs).abs() <= 1e-7 * theirs, "a length of {ours}, where the peer has {theirs}");
    Ok(())
}

fn geometric(times: impl Iterator<Item = f64>) -> f64 {
    mean(&Vec::from_iter(times.map(f64::ln))).exp()
}

/// A work's name and target, and for each map our time and the other side's.
struct Work(String, Target, Vec<[f64; 2]>);

fn print(works: Vec<Work>) {
    println!("| work | {} |\n|---|---|---|---|---|---|", MAPS.join(" | "));
    for Work(name, target, times) in &works {
        let ratio = |[ours, other]: &[f64; 2]| match target {
            Target::Faster(_) => format!("{:.0}x", other / ours),
            _ => format!("{:.2}", ours / other),
        };
        println!("| {name} | {} |", Vec::from_iter(times.iter().map(ratio)).join(" | "));
    }
    println!();
    heading();
    for Work(name, target, times) in works {
        let [ours, other] = [0, 1].map(|side| geometric(times.iter().map(|times| times[side])));
        row(&name, ours, other, target);
    }
}

/// The mean times of two ways to answer the same queries, after both have answered them once.
fn by_turns(sides: [(&Grid, Algorithm); 2], queries: &[Query]) -> anyhow::Result<[f64; 2]> {
    sides.iter().try_for_each(|&(grid, algorithm)| ours(grid, queries, algorithm).map(drop))?;
    let mut times = [0.0; 2];
    for (index, turn) in queries.chunks(TURN).enumerate() {
        // The second finds the map in the cache.
        for side in [index % 2, 1 - index % 2] {
            times[side] += ours(sides[side].0, turn, sides[side].1)?.1 / queries.len() as f64;
        }
    }
    Ok(times)
}

/// Our mean time on a grid that has answered nothing yet, and the peer's.
fn against_peer(grid: &Grid, queries: &[Query]) -> anyhow::Result<[f64; 2]> {
    let (peer, mut times) = (Peer::new(grid), [0.0; 2]);
    for turn in queries.chunks(TURN) {
        let (lengths, time) = ours(grid, turn, Algorithm::Auto)?;
        let (theirs, their_time) =
            timed(|| Vec::from_iter(turn.iter().step_by(PEER_STRIDE).map(|&it| peer.length(it))));
        lengths
            .into_iter()
            .step_by(PEER_STRIDE)
            .zip(theirs)
            .try_for_each(|(ours, theirs)| agree(ours, theirs))?;
        times = [times[0] + time, times[1] + their_time * PEER_STRIDE as f64];
    }
    Ok(times.map(|time| time / queries.len() as f64))
}

fn on_maps(
    data: &Path,
    mut measure: impl FnMut(Grid, &[Query]) -> anyhow::Result<[f64; 2]>,
) -> anyhow::Result<Vec<[f64; 2]>> {
    let on_map = |name: &&str| {
        let plain = map(data, name)?;
        let queries = shuffled(data, name, &plain, QUERIES)?;
        measure(plain, &queries)
    };
    MAPS.iter().map(on_map).collect()
}

pub fn first_probe(data: &Path, name: &str) -> anyhow::Result<()> {
    let grid = map(data, name)?;
    let (queries, peer) = (shuffled(data, name, &grid, FIRST_QUERIES)?, Peer::new(&grid));
    let (lengths, time) = ours(&grid, &queries, Algorithm::Auto)?;
    let (theirs, their_time) = timed(|| Vec::from_iter(queries.iter().map(|&query| peer.length(query))));
    lengths.into_iter().zip(theirs).try_for_each(|(ours, theirs)| agree(ours, theirs))?;
    println!("{} {}", time / FIRST_QUERIES as f64, their_time / FIRST_QUERIES as f64);
    Ok(())
}

/// Ours are over in milliseconds, so each side is the median of three processes.
fn first_queries(name: &&str) -> anyhow::Result<[f64; 2]> {
    let runs = (0..3).map(|_| in_own_process(&[FIRST_PROBE, name])).collect::<anyhow::Result<Vec<_>>>()?;
    Ok([0, 1].map(|side| median(runs.iter().map(|times| times[side]).collect())))
}

const VARIED: [(&str, Terrain, [f64; 2]); 3] = [
    ("patches", Terrain::Patches, [25.0, 200.0]),
    ("blobs and roads", Terrain::Blobs, [25.0, 200.0]),
    ("every cell different", Terrain::Noise, [4.0, 30.0]),
];

pub fn run(data: &Path) -> anyhow::Result<()> {
    let first = MAPS.iter().map(first_queries).collect::<Result<_, _>>()?;
    let mut works =
        vec![Work(format!("plain, a process's first {FIRST_QUERIES} queries"), Target::Faster(160.0), first)];
    for (name, terrain, [target, _]) in VARIED {
        let times = on_maps(data, |plain, queries| against_peer(&terrain.on(&plain)?, queries))?;
        works.push(Work(name.into(), Target::Faster(target), times));
    }
    for (name, terrain) in [("20 scattered cells", Terrain::Scattered), ("every cell at 2", Terrain::Doubled)]
    {
        let times = on_maps(data, |plain, queries| {
            let grid = terrain.on(&plain)?;
            against_peer(&grid, &queries[..TURN])?;
            by_turns([(&grid, Algorithm::Auto), (&plain, Algorithm::Auto)], queries)
        })?;
        works.push(Work(format!("{name}, against our plain map"), Target::Share(2.0), times));
    }
    for (name, terrain) in [("even ground", Terrain::Doubled), ("blobs and roads", Terrain::Blobs)] {
        let times = on_maps(data, |plain, queries| {
            let grid = terrain.on(&plain)?;
            by_turns([(&grid, Algorithm::Weighted(1.5)), (&grid, Algorithm::Auto)], queries)
        })?;
        works.push(Work(
            format!("a weight of 1.5 on {name}, against our exact search"),
            Target::Share(1.0),
            times,
        ));
    }
    print(works);
    Ok(())
}

pub fn prepared(data: &Path) -> anyhow::Result<()> {
    let mut works = Vec::new();
    for (name, terrain, [_, target]) in VARIED {
        let mut preparations = Vec::new();
        let times = on_maps(data, |plain, queries| {
            let grid = terrain.on(&plain)?;
            let (prepared, time) = timed(|| grid.prepare());
            preparations.push(seconds(time));
            against_peer(&prepared?, queries)
        })?;
        println!("Preparing {name} on all threads: {}\n", preparations.join(", "));
        works.push(Work(format!("{name}, prepared"), Target::Faster(target), times));
    }
    print(works);
    Ok(())
}
