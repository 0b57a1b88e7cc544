//! The sections for the shapes of edges, and for roads.

use std::io;

use sunward::graph::raw::{RoadKind, RoadParts, Shapes, TurnTimes};

use super::graph::{read_names, read_positions, write_names, write_positions};
use super::{Reader, Writer};
use crate::Error;

pub(super) const SHAPES: &str = "shapes";
pub(super) const SHAPE_ARRAYS: u32 = 3;
pub(super) const ROADS: &str = "roads";
pub(super) const ROAD_ARRAYS: u32 = 9;
const KINDS: [RoadKind; 3] = [RoadKind::Ferry, RoadKind::Fragment, RoadKind::Connected];

pub(super) fn write_shapes(writer: &mut Writer<'_>, shapes: &Shapes) -> io::Result<()> {
    writer.words(&shapes.starts)?;
    write_positions(writer, shapes.bends.iter().copied())?;
    writer.words(&shapes.lines)
}

pub(super) fn read_shapes(reader: &mut Reader<'_>) -> Result<Shapes, Error> {
    Ok(Shapes { starts: reader.words()?, bends: read_positions(reader)?, lines: reader.words()? })
}

pub(super) fn write_roads(writer: &mut Writer<'_>, roads: &RoadParts) -> io::Result<()> {
    let floats =
        |writer: &mut Writer<'_>, floats: &[f32]| writer.array(floats.iter().map(|it| it.to_le_bytes()));
    let TurnTimes { left, right, u_turn } = roads.turn_times;
    writer.text(&roads.profile)?;
    floats(writer, &[left, right, u_turn])?;
    write_names(writer, roads.street_names.iter())?;
    writer.array(roads.ways.iter().map(|way| way.to_le_bytes()))?;
    writer.words(&roads.streets)?;
    floats(writer, &roads.metres)?;
    writer
        .array(roads.kinds.iter().map(|kind| [KINDS.iter().position(|it| it == kind).unwrap_or(0) as u8]))?;
    floats(writer, &roads.seconds)
}

pub(super) fn read_roads(reader: &mut Reader<'_>) -> Result<RoadParts, Error> {
    let floats = |reader: &mut Reader<'_>| reader.array(|&record| f32::from_le_bytes(record));
    let unfit = |reader: &Reader<'_>| reader.damaged("its roads do not fit");
    let (profile, &[left, right, u_turn]) = (reader.text()?, &floats(reader)?[..]) else {
        return Err(unfit(reader));
    };
    Ok(RoadParts {
        profile,
        turn_times: TurnTimes { left, right, u_turn },
        street_names: read_names(reader)?,
        ways: reader.array(|&record| i64::from_le_bytes(record))?,
        streets: reader.words()?,
        metres: floats(reader)?,
        kinds: Option::from_iter(reader.array(|&[kind]| KINDS.get(usize::from(kind)).copied())?)
            .ok_or_else(|| unfit(reader))?,
        seconds: floats(reader)?,
    })
}
