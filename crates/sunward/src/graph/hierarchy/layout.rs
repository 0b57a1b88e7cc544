//! Numbering shortcuts so that those of one path lie together in memory.

use crate::graph::NONE;
use crate::memory::{filled, large_vec};

pub(super) fn renamed(piece: u32, edge_count: usize, new_shortcuts: &[u32]) -> u32 {
    let shortcut = (piece as usize / 2).checked_sub(edge_count);
    shortcut.map_or(piece, |old| 2 * (edge_count as u32 + new_shortcuts[old]) + piece % 2)
}

/// Each shortcut's new number, and the shortcuts in that order: a long one comes straight after its parts.
pub(super) fn shortcut_order(old: &[[u32; 2]], edge_count: usize) -> (Vec<u32>, Vec<[u32; 2]>) {
    let (mut numbers, mut ordered, mut stack) = (filled(NONE, old.len()), large_vec(old.len()), Vec::new());
    for longest in (0..old.len()).rev() {
        stack.extend(Some(longest).filter(|&shortcut| numbers[shortcut] == NONE));
        while let Some(&shortcut) = stack.last() {
            let mut halves =
                old[shortcut].iter().filter_map(|&half| (half as usize / 2).checked_sub(edge_count));
            if let Some(half) = halves.find(|&half| numbers[half] == NONE) {
                stack.push(half);
            } else {
                numbers[shortcut] = ordered.len() as u32;
                ordered.push(old[shortcut].map(|half| renamed(half, edge_count, &numbers)));
                stack.pop();
            }
        }
    }
    (numbers, ordered)
}
