//! The fullest buckets of a distance table, as rows with a cell for every column, which vector instructions can read.
//! They are few, and take most of a large table's time.

use std::ops::Add;

use crate::Cost;

/// A bucket gets a row if it has one column in this many.
const COLUMNS_PER_ENTRY: usize = 8;
const LEAST_COLUMNS: usize = 32;

fn is_dense(entries: usize, columns: usize) -> bool {
    entries * COLUMNS_PER_ENTRY >= columns
}

/// A number that vector instructions add and compare.
trait Lane: Copy + PartialOrd + Add<Output = Self> {
    /// Above the sum of any two lanes from `of`. Adding such a lane to it does not overflow.
    const UNREACHED: Self;

    /// `None` if a sum of two such costs might not be exact.
    fn of<W: Cost>(cost: W) -> Option<Self>;
    fn cost<W: Cost>(self) -> W;
}

impl Lane for u32 {
    const UNREACHED: Self = 1 << 31;

    fn of<W: Cost>(cost: W) -> Option<Self> {
        (W::INTEGER && cost.key() < (1 << 30).min(W::CAP.key() / 2)).then(|| cost.key() as u32)
    }

    fn cost<W: Cost>(self) -> W {
        W::from_key(self.into())
    }
}

impl Lane for f64 {
    const UNREACHED: Self = f64::INFINITY;

    fn of<W: Cost>(cost: W) -> Option<Self> {
        let exact = if W::INTEGER { (1u64 << 52) as f64 } else { f64::MAX };
        Some(cost.to_f64()).filter(|&cost| cost < exact.min(W::CAP.to_f64() / 2.0))
    }

    fn cost<W: Cost>(self) -> W {
        W::from_f64(self)
    }
}

struct Rows<L> {
    /// By bucket, where its row starts.
    starts: Vec<Option<usize>>,
    cells: Vec<L>,
}

pub(super) struct DenseBuckets(Width);

enum Width {
    Narrow(Rows<u32>),
    Wide(Rows<f64>),
    None,
}

impl DenseBuckets {
    /// A bucket is distances, each with its column. None gets a row unless all such rows fit in `room` bytes.
    pub fn new<'a, W: Cost>(
        buckets: impl Iterator<Item = &'a [(W, u32)]> + Clone,
        columns: usize,
        room: usize,
    ) -> Self {
        let rows = buckets.clone().filter(|bucket| is_dense(bucket.len(), columns)).count();
        if columns < LEAST_COLUMNS || rows * columns * size_of::<f64>() > room {
            return Self(Width::None);
        }
        let narrow = Rows::new(buckets.clone(), columns).map(Width::Narrow);
        Self(narrow.or_else(|| Rows::new(buckets, columns).map(Width::Wide)).unwrap_or(Width::None))
    }

    /// Sets the cells of `row` that dense buckets reach, and takes those out of `hubs`: buckets, each with the distance
    /// up to it.
    pub fn fill_row<W: Cost>(&self, hubs: &mut Vec<(u32, W)>, row: &mut [W]) {
        match &self.0 {
            Width::Narrow(rows) => rows.fill_row(hubs, row),
            Width::Wide(rows) => rows.fill_row(hubs, row),
            Width::None => {}
        }
    }
}

impl<L: Lane> Rows<L> {
    /// `None` if a distance does not fit in a lane.
    fn new<'a, W: Cost>(buckets: impl Iterator<Item = &'a [(W, u32)]>, columns: usize) -> Option<Self> {
        let mut rows = Self { starts: Vec::new(), cells: Vec::new() };
        for bucket in buckets {
            let start = is_dense(bucket.len(), columns).then_some(rows.cells.len());
            rows.starts.push(start);
            if let Some(start) = start {
                rows.cells.resize(start + columns, L::UNREACHED);
                for &(distance, column) in bucket {
                    rows.cells[start + column as usize] = L::of(distance)?;
                }
            }
        }
        Some(rows)
    }

    fn fill_row<W: Cost>(&self, hubs: &mut Vec<(u32, W)>, row: &mut [W]) {
        let mut dense = Vec::with_capacity(hubs.len());
        hubs.retain(|&(bucket, up)| {
            let found = self.starts[bucket as usize].zip(L::of(up));
            dense.extend(found.map(|(start, up)| (&self.cells[start..start + row.len()], up)));
            found.is_none()
        });
        let mut least = vec![L::UNREACHED; row.len()];
        with_wide_vectors(
            #[inline(always)]
            || {
                for &(downs, up) in &dense {
                    for (least, &down) in least.iter_mut().zip(downs) {
                        *least = if down + up < *least { down + up } else { *least };
                    }
                }
                for (cell, &least) in row.iter_mut().zip(&least) {
                    *cell = if least < L::UNREACHED { least.cost() } else { W::UNREACHED };
                }
            },
        );
    }
}

/// Runs inlined work with AVX2 where the processor has it.
#[inline(always)]
#[cfg_attr(target_arch = "x86_64", expect(unsafe_code))]
fn with_wide_vectors(work: impl FnOnce()) {
    #[cfg(target_arch = "x86_64")]
    if is_x86_feature_detected!("avx2") {
        #[target_feature(enable = "avx2")]
        fn with_avx2(work: impl FnOnce()) {
            work()
        }
        // SAFETY: the processor has these instructions.
        return unsafe { with_avx2(work) };
    }
    work()
}
