//! Ready operators for [`Genetic`](super::Genetic). Their `mutate`s also make neighbours for
//! [`Annealing`](super::Annealing).

/// For genomes that are an order of the numbers `0..length`.
pub mod permutations {
    use rand::Rng;
    use rand::seq::SliceRandom;

    /// Each order is as likely as any other.
    pub fn random(length: usize, random: &mut impl Rng) -> Vec<usize> {
        let mut order: Vec<usize> = (0..length).collect();
        order.shuffle(random);
        order
    }

    fn stretch(length: usize, random: &mut impl Rng) -> std::ops::Range<usize> {
        let [a, b] = [(); 2].map(|()| random.random_range(0..=length));
        a.min(b)..a.max(b)
    }

    /// Order crossover, for when sequence matters: a stretch of `first` stays in place, and the other items
    /// take the order that they have in `second`.
    pub fn cross_order(first: &[usize], second: &[usize], random: &mut impl Rng) -> Vec<usize> {
        let (kept, mut is_free) = (stretch(first.len(), random), vec![true; first.len()]);
        let mut claim = |item: &usize| is_free.get_mut(*item).is_some_and(std::mem::take);
        first[kept.clone()].iter().for_each(|item| _ = claim(item));
        let mut child = first.to_vec();
        let places = (0..kept.start).chain(kept.end..first.len());
        places.zip(second.iter().copied().filter(claim)).for_each(|(place, item)| child[place] = item);
        child
    }

    /// Partially mapped crossover, for when position matters: `first`, with items swapped until a stretch
    /// matches `second`.
    pub fn cross_position(first: &[usize], second: &[usize], random: &mut impl Rng) -> Vec<usize> {
        let mut child = first.to_vec();
        let mut place_of: Vec<usize> = (0..first.len()).collect();
        place_of.sort_unstable_by_key(|&place| first[place]);
        for place in stretch(first.len().min(second.len()), random) {
            let (here, wanted) = (child[place], second[place]);
            if here.max(wanted) < child.len() {
                child.swap(place, place_of[wanted]);
                place_of.swap(here, wanted);
            }
        }
        child
    }

    /// Swaps two items.
    pub fn mutate_swap(order: &mut [usize], random: &mut impl Rng) {
        if !order.is_empty() {
            order.swap(random.random_range(0..order.len()), random.random_range(0..order.len()));
        }
    }

    /// Reverses a stretch.
    pub fn mutate_reverse(order: &mut [usize], random: &mut impl Rng) {
        let stretch = stretch(order.len(), random);
        order[stretch].reverse();
    }
}

/// For bit strings.
pub mod bits {
    use rand::Rng;

    /// Each bit is a coin toss.
    pub fn random(length: usize, random: &mut impl Rng) -> Vec<bool> {
        (0..length).map(|_| random.random()).collect()
    }

    /// Uniform crossover: each bit comes from either parent.
    pub fn cross(first: &[bool], second: &[bool], random: &mut impl Rng) -> Vec<bool> {
        first.iter().zip(second).map(|(&a, &b)| if random.random() { a } else { b }).collect()
    }

    /// Flips one bit on average.
    pub fn mutate(bits: &mut [bool], random: &mut impl Rng) {
        let length = bits.len();
        bits.iter_mut().for_each(|bit| *bit ^= random.random_range(0..length) == 0);
    }
}

/// For vectors of real numbers. `bounds` has each one's least and greatest value, which no operator passes.
pub mod reals {
    use rand::Rng;

    fn within([low, high]: [f64; 2], value: f64) -> f64 {
        value.max(low).min(high)
    }

    fn between(a: f64, b: f64, share: f64) -> f64 {
        a * (1.0 - share) + b * share
    }

    /// Uniform within the bounds.
    pub fn random(bounds: &[[f64; 2]], random: &mut impl Rng) -> Vec<f64> {
        bounds.iter().map(|&[low, high]| within([low, high], between(low, high, random.random()))).collect()
    }

    /// Blend crossover on half of the numbers: each lies between its parents', or up to half their gap outside.
    /// The rest are `first`'s.
    pub fn cross(first: &[f64], second: &[f64], bounds: &[[f64; 2]], random: &mut impl Rng) -> Vec<f64> {
        let blend = |((&a, &b), &bounds)| match random.random() {
            true => within(bounds, between(a, b, random.random_range(-0.5..1.5))),
            false => a,
        };
        first.iter().zip(second).zip(bounds).map(blend).collect()
    }

    /// Shifts one number, by anything from its whole range down to a millionth of it, so that no step size
    /// needs tuning.
    pub fn mutate(values: &mut [f64], bounds: &[[f64; 2]], random: &mut impl Rng) {
        let length = values.len().min(bounds.len());
        if length > 0 {
            let index = random.random_range(0..length);
            let ([low, high], scale) = (bounds[index], f64::from(1 << random.random_range(0..20)));
            values[index] =
                within([low, high], values[index] + (high - low) * random.random_range(-1.0..1.0) / scale);
        }
    }
}
