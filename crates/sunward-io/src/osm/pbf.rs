//! OpenStreetMap's binary format: blocks that are read in turn and decoded on all threads.

use std::io::{self, BufReader, Read};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use osmpbf::{Blob, BlobDecode, BlobReader, PrimitiveBlock, RelMemberType};
use rayon::prelude::*;
use sunward::Threads;

use super::extract::{Extract, Member};
use super::spool::Spool;
use super::tags::Tags;
use super::{checked_position, spool_error};
use crate::profile::Settings;
use crate::source::read_error;
use crate::{Error, Source};

const BLOCKS_PER_THREAD: usize = 16;
const KNOWN_FEATURES: [&str; 2] = ["OsmSchema-V0.6", "DenseNodes"];
const CUT_OFF: &str = "the file is cut off; fetch or copy it again";

/// The decoder takes some cut-off files for whole ones, so this tells how far it has read.
struct Watched<'a, R> {
    bytes: R,
    count: &'a AtomicU64,
    has_ended: &'a AtomicBool,
}

impl<R: Read> Read for Watched<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.bytes.read(buffer)?;
        self.count.fetch_add(length as u64, Relaxed);
        self.has_ended.fetch_or(length == 0 && !buffer.is_empty(), Relaxed);
        Ok(length)
    }
}

fn damaged(offset: u64, sign: impl std::fmt::Display) -> String {
    format!("the block at byte {offset} is damaged ({sign}); fetch or copy the file again")
}

pub(super) fn read(
    source: Source<'_>,
    settings: &Settings,
    threads: &Threads,
) -> Result<(Extract, Spool), Error> {
    let (name, mut bytes) = source.into_bytes()?;
    // The source must stay on this thread, and the decoder wants a reader that need not.
    let (from_pipe, mut to_pipe) = io::pipe().map_err(|error| read_error(&name, &error))?;
    let mut copied = Ok(0);
    let copy = |_| {
        copied = io::copy(&mut BufReader::with_capacity(1 << 16, &mut bytes), &mut to_pipe);
        drop(to_pipe);
    };
    let decoded =
        threads.run_beside::<_, ()>(|_| decode_all(BufReader::new(from_pipe), settings, &name), copy);
    match copied {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(read_error(&name, &error)),
        _ => decoded,
    }
}

fn decode_all(bytes: impl Read + Send, settings: &Settings, name: &str) -> Result<(Extract, Spool), Error> {
    let (count, has_ended) = (AtomicU64::new(0), AtomicBool::new(false));
    let mut blobs = BlobReader::new(Watched { bytes, count: &count, has_ended: &has_ended });
    let mut next_batch = || {
        let next = std::iter::from_fn(|| {
            let (offset, blob) = (count.load(Relaxed), blobs.next());
            if has_ended.load(Relaxed) && count.load(Relaxed) > offset {
                return Some(Err(CUT_OFF.to_owned()));
            }
            Some(blob?.map(|blob| (offset, blob)).map_err(|error| damaged(offset, error)))
        });
        next.take(BLOCKS_PER_THREAD * rayon::current_num_threads()).collect::<Result<Vec<_>, _>>()
    };
    let (mut all, mut spool, fault) =
        (Extract::default(), Spool::new(), |cause| Error::new(name, None, cause));
    let mut batch = next_batch().map_err(fault)?;
    while !batch.is_empty() {
        let decode = |(offset, blob): &(u64, Blob)| {
            // The decoder panics on a member of no known type.
            catch_unwind(AssertUnwindSafe(|| decode(blob, *offset, settings)))
                .unwrap_or_else(|_| Err(damaged(*offset, "a bad value")))
        };
        let (next, parts) =
            rayon::join(&mut next_batch, || batch.par_iter().with_max_len(1).map(decode).collect::<Vec<_>>());
        for part in parts {
            let mut part = part.map_err(fault)?;
            spool.take(&mut part.nodes).map_err(|error| spool_error(name, &error))?;
            all.append(part);
        }
        batch = next.map_err(fault)?;
    }
    Ok((all, spool))
}

fn decode(blob: &Blob, offset: u64, settings: &Settings) -> Result<Extract, String> {
    let fault = |error: osmpbf::Error| match error.kind() {
        osmpbf::ErrorKind::Blob(osmpbf::BlobError::Empty) => {
            format!(
                "the block at byte {offset} is empty, or compressed by other means than zlib; write it again with osmium cat"
            )
        }
        _ => damaged(offset, error),
    };
    match blob.decode().map_err(fault)? {
        BlobDecode::OsmData(block) => {
            elements(&block, settings).ok_or_else(|| damaged(offset, "a position is off the Earth"))
        }
        BlobDecode::OsmHeader(header) => {
            match header.required_features().iter().find(|it| !KNOWN_FEATURES.contains(&it.as_str())) {
                Some(it) if it == "HistoricalInformation" => {
                    Err("this holds the map's history; give one day's map".into())
                }
                Some(feature) => {
                    Err(format!("this needs the feature {feature:?}; write it again without that"))
                }
                None => Ok(Extract::default()),
            }
        }
        // The format asks readers to pass over other kinds, but no writer makes any.
        BlobDecode::Unknown(_) => Err(damaged(offset, "it is of no known kind")),
    }
}

fn elements(block: &PrimitiveBlock, settings: &Settings) -> Option<Extract> {
    let (mut part, mut tags) = (Extract::default(), Vec::new());
    let position = |nanodegrees: [i64; 2]| checked_position(nanodegrees.map(|it| it as f64 / 1e9));
    for group in block.groups() {
        for node in group.nodes() {
            tags.splice(.., node.tags());
            part.node(settings, node.id(), position([node.nano_lon(), node.nano_lat()])?, Tags(&tags));
        }
        for node in group.dense_nodes() {
            tags.clear();
            tags.extend(node.tags());
            part.node(settings, node.id(), position([node.nano_lon(), node.nano_lat()])?, Tags(&tags));
        }
        for way in group.ways() {
            tags.clear();
            tags.extend(way.tags());
            if part.way(settings, way.id(), way.refs(), Tags(&tags)) {
                // Some files give positions with the ways, and one off the Earth for a node that they lack.
                for (id, place) in way.refs().zip(way.node_locations()) {
                    let place = position([place.nano_lon(), place.nano_lat()]);
                    place.into_iter().for_each(|place| part.node(settings, id, place, Tags(&[])));
                }
            }
        }
        for relation in group.relations() {
            tags.splice(.., relation.tags());
            let members = relation.members().filter_map(|member| {
                let kind = match member.member_type {
                    RelMemberType::Node => Member::Node,
                    RelMemberType::Way => Member::Way,
                    RelMemberType::Relation => return None,
                };
                Some((member.role().ok()?, kind(member.member_id)))
            });
            part.relation(settings, members, Tags(&tags));
        }
    }
    Some(part)
}
