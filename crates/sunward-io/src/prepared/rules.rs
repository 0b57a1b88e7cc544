//! The section that holds what a map has beside its cells: edges that wrap, a robot, shut doors and links.

use std::io;

use sunward::Grid;
use sunward::grid::{Cell, Robot, Wrap};

use super::{Reader, Writer, long_word, word};
use crate::Error;

pub(super) const KIND: &str = "rules";
pub(super) const ARRAYS: u32 = 4;
/// Each is stored as its place in the list.
const WRAPS: [Wrap; 4] = [Wrap::None, Wrap::X, Wrap::Y, Wrap::Both];

pub(super) fn cell_record((x, y): Cell) -> [u8; 8] {
    (u64::from(y) << 32 | u64::from(x)).to_le_bytes()
}

pub(super) fn cell(record: &[u8], offset: usize) -> Cell {
    (word(record, offset), word(record, offset + 4))
}

pub(super) fn has_any(grid: &Grid) -> bool {
    grid.wrap() != Wrap::None
        || grid.robot().is_some()
        || grid.shut_doors().next().is_some()
        || grid.links().next().is_some()
}

pub(super) fn write(writer: &mut Writer<'_>, grid: &Grid) -> io::Result<()> {
    writer.words(&[WRAPS.iter().position(|&wrap| wrap == grid.wrap()).unwrap_or(0) as u32])?;
    let robot = grid.robot().into_iter().flat_map(|robot| {
        [robot.resolution, robot.radius, robot.cost_scaling, robot.inflation_cost]
            .into_iter()
            .chain(robot.inflation_radius)
    });
    writer.array(Vec::from_iter(robot.map(f64::to_le_bytes)).into_iter())?;
    writer.array(Vec::from_iter(grid.shut_doors().map(cell_record)).into_iter())?;
    let links =
        grid.links().flat_map(|link| [cell_record(link.from), cell_record(link.to), link.cost.to_le_bytes()]);
    writer.array(Vec::from_iter(links).into_iter())
}

pub(super) fn read(reader: &mut Reader<'_>, grid: &mut Grid) -> Result<(), Error> {
    let (wrap, robot) = (reader.words()?, reader.array(|&record| f64::from_le_bytes(record))?);
    let (doors, links) =
        (reader.array(|record: &[u8; 8]| cell(record, 0))?, reader.array(|&record: &[u8; 8]| record)?);
    let mut apply = || {
        let ([wrap], (links, [])) = (&wrap[..], links.as_chunks::<3>()) else { return None };
        grid.set_wrap(*WRAPS.get(*wrap as usize)?).ok()?;
        doors.iter().try_for_each(|&door| grid.shut(door)).ok()?;
        for [from, to, cost] in links {
            grid.link(cell(from, 0), cell(to, 0), f64::from_bits(long_word(cost, 0))).ok()?;
        }
        if let [resolution, radius, scaling, cost, ref outer @ ..] = robot[..] {
            let robot = Robot::new(radius).resolution(resolution).cost_scaling(scaling).inflation_cost(cost);
            *grid = grid.inflated(outer.iter().copied().fold(robot, Robot::inflation_radius)).ok()?;
        }
        [0, 4, 5].contains(&robot.len()).then_some(())
    };
    apply().ok_or_else(|| reader.damaged("its links, doors or robot do not fit its map"))
}
