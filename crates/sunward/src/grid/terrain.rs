//! What open cells cost.

use std::collections::BTreeMap;

/// The low bits of a cost that its class ignores. The least class is then within 0.03% of the least cost.
const FINE_BITS: u32 = 40;
pub(super) const ONE: u64 = 1f64.to_bits();

#[derive(Clone)]
pub(super) struct Terrain {
    /// Each cost's bits, less those of 1, so that the system provides untouched cells lazily. Empty until a
    /// cell costs other than 1.
    costs: Vec<u64>,
    area: usize,
    pub open_cells: usize,
    plain_cells: usize,
    /// How many of the other open cells are in each class.
    classes: BTreeMap<u64, usize>,
    /// The sum of the binary exponents of the costs above zero, and how many those are.
    exponents: (i64, i64),
}

impl Terrain {
    /// With no cell open.
    pub fn new(area: usize) -> Self {
        Self {
            costs: Vec::new(),
            area,
            open_cells: 0,
            plain_cells: 0,
            classes: BTreeMap::new(),
            exponents: (0, 0),
        }
    }

    pub fn is_uniform(&self) -> bool {
        self.classes.is_empty()
    }

    /// Of an open cell.
    #[inline(always)]
    pub fn cost(&self, index: usize) -> f64 {
        f64::from_bits(self.costs.get(index).copied().unwrap_or(0) ^ ONE)
    }

    /// The costs of a cell and of those to its left and right, where they are open.
    #[inline(always)]
    pub fn three_costs(&self, middle: usize) -> [f64; 3] {
        let cost = |bits: u64| f64::from_bits(bits ^ ONE);
        let row = &self.costs[middle - 1..middle + 2];
        [cost(row[0]), cost(row[1]), cost(row[2])]
    }

    /// Each cell's cost from `index` on, as its bits less those of 1. Empty if all cost 1.
    #[inline(always)]
    pub fn stored(&self, index: usize) -> &[u64] {
        self.costs.get(index..).unwrap_or_default()
    }

    #[inline(always)]
    pub fn prefetch(&self, index: usize) {
        crate::memory::prefetch(&self.costs, index);
    }

    /// Counts a cell that was a wall as open.
    #[inline]
    pub fn add(&mut self, index: usize, cost: f64) {
        self.open_cells += 1;
        if cost == 1.0 {
            self.plain_cells += 1;
            return;
        }
        if self.costs.is_empty() {
            self.costs = vec![0; self.area];
        }
        self.costs[index] = cost.to_bits() ^ ONE;
        *self.classes.entry(cost.to_bits() >> FINE_BITS).or_default() += 1;
        self.count_exponent(cost, 1);
    }

    /// Counts a cell that was open as a wall.
    pub fn remove(&mut self, index: usize) {
        let cost = self.cost(index);
        self.open_cells -= 1;
        if cost == 1.0 {
            self.plain_cells -= 1;
            return;
        }
        self.costs[index] = 0;
        let class = cost.to_bits() >> FINE_BITS;
        match self.classes.get_mut(&class) {
            Some(count @ 2..) => *count -= 1,
            _ => _ = self.classes.remove(&class),
        }
        self.count_exponent(cost, -1);
    }

    fn count_exponent(&mut self, cost: f64, times: i64) {
        if cost > 0.0 {
            self.exponents.0 += times * ((cost.to_bits() >> 52) as i64 - 1023);
            self.exponents.1 += times;
        }
    }

    /// No open cell costs less.
    pub fn least(&self) -> f64 {
        let least =
            self.classes.first_key_value().map_or(1.0, |(class, _)| f64::from_bits(class << FINE_BITS));
        if self.plain_cells > 0 { least.min(1.0) } else { least }
    }

    /// About the highest cost of an open cell.
    pub fn most(&self) -> f64 {
        let most = self.classes.last_key_value().map_or(0.0, |(class, _)| f64::from_bits(class << FINE_BITS));
        if self.plain_cells > 0 { most.max(1.0) } else { most }
    }

    /// If all but `most_others` of the open cells cost about the same, a test of whether a cost is about that.
    pub fn commonest(&self, most_others: usize) -> Option<impl Fn(f64) -> bool> {
        let is_common = |count: usize| self.open_cells - count <= most_others;
        let class = if is_common(self.plain_cells) {
            None
        } else {
            Some(*self.classes.iter().take(most_others + 1).find(|(_, count)| is_common(**count))?.0)
        };
        Some(move |cost: f64| class == (cost != 1.0).then(|| cost.to_bits() >> FINE_BITS))
    }

    /// About the geometric mean of the costs.
    pub fn typical(&self) -> f64 {
        let exponent = self.exponents.0 / (self.exponents.1 + self.plain_cells as i64).max(1);
        f64::from_bits(((1023 + exponent.clamp(-900, 900)) as u64) << 52)
    }
}
