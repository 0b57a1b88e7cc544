//! Filling a table by breadth-first search from the goal, a whole block of orders at a time.

use rayon::prelude::*;

use super::Pattern;
use super::index::{Index, members};
use crate::{Limits, Reason, memory};

/// A move into a block: the block that it comes from, and the tile's position in the order before and after.
#[derive(Clone, Copy)]
struct Inflow {
    source: u32,
    from: u8,
    to: u8,
}

/// The blocks of one colour. Each move takes a tile to the other colour of a chessboard, so a layer of the
/// search lies in one half and is read from the other, and threads need no locks.
struct Half<'a> {
    inflows: Vec<Box<[Inflow]>>,
    table: Vec<&'a mut [u64]>,
    seen: Vec<u64>,
    layer: Vec<u64>,
    /// For each block, how many of its orders are in the layer, and how many are not seen yet.
    counts: Vec<(u32, u32)>,
}

pub(super) fn fill(
    pattern: &mut Pattern,
    blank_home: usize,
    limits: &Limits,
    report: impl Fn(f64),
) -> Result<(), Reason> {
    let Pattern { homes, index, bits } = pattern;
    let words = index.words_per_block;
    let colour =
        |occupied: u32| members(occupied).map(|cell| index.shape.distance(cell, 0)).sum::<usize>() % 2;
    let mut members_of = [Vec::new(), Vec::new()];
    let mut tables = [Vec::new(), Vec::new()];
    let mut slots = Vec::with_capacity(index.blocks.len());
    bits.fill(0);
    for (&block, table) in index.blocks.iter().zip(bits.chunks_mut(words)) {
        let half = colour(block.0) ^ colour(*homes);
        slots.push(members_of[half].len() as u32);
        members_of[half].push(block);
        tables[half].push(table);
    }
    let [mut source, mut target] = [0, 1].map(|half| Half {
        inflows: members_of[half].par_iter().map(|&block| inflows(index, block, &slots)).collect(),
        table: std::mem::take(&mut tables[half]),
        seen: memory::filled(0, members_of[half].len() * words),
        layer: memory::filled(0, members_of[half].len() * words),
        counts: vec![(0, index.orders as u32); members_of[half].len()],
    });

    let goal = slots[index.footprint(*homes).block(blank_home)] as usize;
    (source.seen[goal * words], source.layer[goal * words]) = (1, 1);
    source.counts[goal] = (1, index.orders as u32 - 1);
    let mut reached = 0;
    for distance in 1u32.. {
        report(reached as f64 / (index.blocks.len() * index.orders) as f64);
        let found = advance(index, &source, &mut target, distance & 2 != 0, limits)?;
        if found == 0 {
            break;
        }
        reached += found;
        std::mem::swap(&mut source, &mut target);
    }
    Ok(())
}

fn inflows(index: &Index, (occupied, region): (u32, u32), slots: &[u32]) -> Box<[Inflow]> {
    let here = index.footprint(occupied);
    let inflow = |(tile, cell): (usize, usize)| {
        let there = index.footprint(occupied ^ 1 << tile ^ 1 << cell);
        Inflow { source: slots[there.block(tile)], from: there.at(cell) as u8, to: here.at(tile) as u8 }
    };
    index.moves_into(occupied, region).map(inflow).collect()
}

/// Finds the next layer, and returns its size. `mark` says whether its entries' bit is set.
fn advance(
    index: &Index,
    source: &Half<'_>,
    target: &mut Half<'_>,
    mark: bool,
    limits: &Limits,
) -> Result<u64, Reason> {
    let words = index.words_per_block;
    let Half { inflows, table, seen, layer, counts } = target;
    let blocks =
        (&*inflows, table, seen.par_chunks_mut(words), layer.par_chunks_mut(words), counts).into_par_iter();
    let found = blocks.with_min_len(16).map(|(inflows, table, seen, layer, (count, unseen))| {
        if std::mem::take(count) > 0 {
            layer.fill(0);
        }
        let live = inflows.iter().filter(|inflow| source.counts[inflow.source as usize].0 > 0);
        if *unseen == 0 || live.clone().next().is_none() || limits.is_cancelled() {
            return 0;
        }
        for inflow in live {
            let arriving = &source.layer[inflow.source as usize * words..][..words];
            let (from, to) = (usize::from(inflow.from), usize::from(inflow.to));
            if from == to {
                layer.iter_mut().zip(arriving).for_each(|(word, arriving)| *word |= arriving);
            } else if source.counts[inflow.source as usize].0 < *unseen {
                push(arriving, index.reordering(from, to), layer);
            } else {
                pull(arriving, index.reordering(to, from), seen, layer);
            }
        }
        for ((word, seen), table) in layer.iter_mut().zip(seen).zip(table.iter_mut()) {
            *word &= !*seen;
            *seen |= *word;
            *table |= if mark { *word } else { 0 };
            *count += word.count_ones();
        }
        *unseen -= *count;
        u64::from(*count)
    });
    let found = found.sum();
    if limits.is_cancelled() { Err(Reason::Cancelled) } else { Ok(found) }
}

/// Carries each arriving order over.
fn push(arriving: &[u64], forward: &[u16], layer: &mut [u64]) {
    for (&(mut word), forward) in arriving.iter().zip(forward.chunks(64)) {
        while word != 0 {
            let order = usize::from(forward[word.trailing_zeros() as usize]);
            layer[order / 64] |= 1 << (order % 64);
            word &= word - 1;
        }
    }
}

/// Asks of each order still unseen whether it arrives, which is less work late in the search.
fn pull(arriving: &[u64], backward: &[u16], seen: &[u64], layer: &mut [u64]) {
    for ((word, seen), backward) in layer.iter_mut().zip(seen).zip(backward.chunks(64)) {
        let mut wanted = !(*word | seen) & u64::MAX >> (64 - backward.len());
        while wanted != 0 {
            let order = usize::from(backward[wanted.trailing_zeros() as usize]);
            *word |= (arriving[order / 64] >> (order % 64) & 1) << wanted.trailing_zeros();
            wanted &= wanted - 1;
        }
    }
}
