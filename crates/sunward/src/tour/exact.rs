//! The Held-Karp dynamic programme, in the stops' own cost type.

use super::{Shape, Stops};
use crate::Meter;
use crate::{Cost, Reason};

/// The most stops for [`Method::Exact`](super::Method::Exact), which then takes up to 400 MB.
pub const MAX_EXACT_STOPS: usize = 21;

/// Whether the table for a few stops fits the limits, with time to spare on a slow machine.
pub(super) fn fits<W>(count: usize, meter: &Meter) -> bool {
    let has_time =
        meter.time_left().is_none_or(|time| time.as_nanos() as f64 >= ((4 * count * count) << count) as f64);
    has_time
        && meter.expansions_left() >= 1 << count
        && meter.max_memory() >= (count << count) * size_of::<W>()
}

/// The best order, or `None` if there is none. A subset of the stops counts as an expansion.
pub(super) fn best_order<W: Cost>(
    stops: &Stops<W>,
    shape: Shape,
    meter: &mut Meter,
) -> Result<Option<Vec<usize>>, Reason> {
    let first = shape.start.or((!shape.is_open).then_some(0));
    let others: Vec<usize> = (0..stops.stop_count()).filter(|&stop| Some(stop) != first).collect();
    let count = others.len();
    if count == 0 {
        return Ok(Some(vec![0]));
    }
    let leg = |from, to| stops.cost(from, to).unwrap_or(W::UNREACHED);
    let sum =
        |a: W, b: W| if a == W::UNREACHED || b == W::UNREACHED { W::UNREACHED } else { a.capped_plus(b) };
    let legs_to: Vec<Vec<W>> =
        others.iter().map(|&to| others.iter().map(|&from| leg(from, to)).collect()).collect();

    // For each subset and each member, the cheapest way through the subset that ends there.
    meter.check((count << count) * size_of::<W>())?;
    let mut cheapest: Vec<W> = Vec::with_capacity(count << count);
    let best_before = |cheapest: &[W], subset: usize, last: usize| {
        let (rest, alone) = (subset ^ 1 << last, || first.map_or(W::ZERO, |first| leg(first, others[last])));
        let ways =
            members(rest).map(|before| (sum(cheapest[rest * count + before], legs_to[last][before]), before));
        ways.reduce(cheaper).unwrap_or_else(|| (alone(), last))
    };
    for subset in 0..1usize << count {
        meter.tick(|| 0)?;
        cheapest.resize((subset + 1) * count, W::UNREACHED);
        for last in members(subset) {
            cheapest[subset * count + last] = best_before(&cheapest, subset, last).0;
        }
    }

    let mut subset = (1 << count) - 1;
    let finish = |last: usize| match first {
        Some(first) if !shape.is_open => leg(others[last], first),
        _ if shape.end.is_some_and(|end| end != others[last]) => W::UNREACHED,
        _ => W::ZERO,
    };
    let best =
        (0..count).map(|last| (sum(cheapest[subset * count + last], finish(last)), last)).reduce(cheaper);
    let Some((_, mut last)) = best.filter(|&(cost, _)| cost != W::UNREACHED) else { return Ok(None) };
    let mut order = Vec::new();
    while subset != 0 {
        order.push(others[last]);
        (subset, last) = (subset ^ 1 << last, best_before(&cheapest, subset, last).1);
    }
    Ok(Some(first.into_iter().chain(order.into_iter().rev()).collect()))
}

fn cheaper<W: Cost>(a: (W, usize), b: (W, usize)) -> (W, usize) {
    if b.0 < a.0 { b } else { a }
}

fn members(mut subset: usize) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let member = (subset != 0).then(|| subset.trailing_zeros() as usize);
        subset &= subset.wrapping_sub(1);
        member
    })
}
