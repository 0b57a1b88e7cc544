//! Visits in a few bytes each, as `web/viewer/visits.ts` reads them.
//!
//! Each field is a column of differences, in zigzag LEB128. On a grid a visit differs from its parent in one of a
//! few ways, which deflate then all but removes.

use std::io::Write;

use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::Compression;
use flate2::write::ZlibEncoder;
use foldhash::HashMap;

use crate::replay::Replay;
use crate::trace::{NONE, Visit};

/// How far a fraction may be from its true value, as a share of it. That is past the digits that are shown.
const TOLERANCE: f64 = 1e-14;
/// The codes of a figure. Each of the first two is followed by eight bytes, and a higher one repeats a difference.
const WHOLE_VALUE: i64 = 0;
const NEW_DIFFERENCE: i64 = 1;

pub struct Packed<'a> {
    pub replay: &'a Replay,
    pub visits: String,
}

/// The replay as it was before it was thinned, if that fits its share of the page.
pub fn fitting(replay: &Replay) -> Packed<'_> {
    let whole = replay.unthinned.as_ref().map(|(whole, room)| (pack(whole), *room));
    whole.filter(|(whole, room)| whole.visits.len() <= *room).map_or_else(|| pack(replay), |(whole, _)| whole)
}

/// As zlib, in base 64.
pub fn deflated(bytes: &[u8]) -> String {
    let mut encoder = ZlibEncoder::new(Vec::new(), Compression::default());
    BASE64_STANDARD.encode(encoder.write_all(bytes).and_then(|()| encoder.finish()).unwrap_or_default())
}

fn pack(replay: &Replay) -> Packed<'_> {
    let (visits, mut bytes) = (&replay.visits, Vec::new());
    let flags = |visit: &Visit| u8::from(visit.is_expanded) | u8::from(visit.is_backward) << 1;
    bytes.extend(visits.iter().map(flags));
    let parent = |visit: &Visit| if visit.parent == NONE { -1 } else { i64::from(visit.parent) };
    write_differences(&mut bytes, visits.iter().map(parent));
    write_differences(&mut bytes, visits.iter().map(|visit| visit.opened.into()));
    for visit in visits {
        write(
            &mut bytes,
            if visit.left == NONE { -1 } else { visit.left.saturating_sub(visit.opened).into() },
        );
    }
    for (visit, &place) in visits.iter().zip(&replay.places) {
        let before = replay.places.get(visit.parent as usize).copied().unwrap_or(0);
        write(&mut bytes, i64::from(place) - i64::from(before));
    }
    write_figures(&mut bytes, visits, |visit| visit.cost);
    write_figures(&mut bytes, visits, |visit| visit.estimate);
    Packed { replay, visits: deflated(&bytes) }
}

fn write(bytes: &mut Vec<u8>, number: i64) {
    let mut rest = (number << 1 ^ number >> 63) as u64;
    while rest >= 0x80 {
        bytes.push(rest as u8 | 0x80);
        rest >>= 7;
    }
    bytes.push(rest as u8);
}

fn write_differences(bytes: &mut Vec<u8>, numbers: impl Iterator<Item = i64>) {
    numbers.fold(0, |before, number| {
        write(bytes, number - before);
        number
    });
}

/// Differences are from the parent's figure as it will be read, so that errors do not add up along a trail.
fn write_figures(bytes: &mut Vec<u8>, visits: &[Visit], figure: impl Fn(&Visit) -> f64) {
    let (mut read, mut known) = (Vec::with_capacity(visits.len()), HashMap::<u32, (i64, f64)>::default());
    let mut last_code = NEW_DIFFERENCE;
    for visit in visits {
        let (value, base) = (figure(visit), read.get(visit.parent as usize).copied().unwrap_or(0.0));
        let slack = if value.fract() == 0.0 { 0.0 } else { TOLERANCE * value };
        let fits = |difference: f64| (base + difference - value).abs() <= slack;
        let (difference, key) = (value - base, ((value - base) as f32).to_bits());
        read.push(match known.get(&key) {
            Some(&(code, repeated)) if fits(repeated) => {
                write(bytes, code);
                base + repeated
            }
            _ if fits(difference) => {
                last_code += 1;
                known.insert(key, (last_code, difference));
                write(bytes, NEW_DIFFERENCE);
                bytes.extend(difference.to_le_bytes());
                base + difference
            }
            _ => {
                write(bytes, WHOLE_VALUE);
                bytes.extend(value.to_le_bytes());
                value
            }
        });
    }
}
