//! The three optimisers, on problems small enough for brute force.

use proptest::prelude::*;
use sunward::optimize::operators::{bits, permutations, reals};
use sunward::optimize::rand::Rng;
use sunward::optimize::{
    Annealing, Ants, Breeding, Construction, Genetic, Neighborhood, OptimizeResult, Random, Survival, seeded,
};
use sunward::{Cancel, Event, Guarantee, Limits, Outcome, Reason};

use crate::reference;

/// A random quadratic function of bits, with negative values too.
struct Landscape(Vec<Vec<f64>>);

impl Landscape {
    fn random(size: usize, seed: u64) -> Self {
        let mut random = seeded(seed);
        Self((0..size).map(|_| (0..size).map(|_| f64::from(random.random_range(-9..10))).collect()).collect())
    }

    fn value(&self, bits: &[bool]) -> f64 {
        let set = || (0..bits.len()).filter(|&i| bits[i]);
        set().flat_map(|i| set().map(move |j| self.0[i][j])).sum()
    }

    fn least(&self) -> f64 {
        let bits = |code: u32| Vec::from_iter((0..self.0.len()).map(|i| code >> i & 1 == 1));
        (0..1 << self.0.len()).map(|code| self.value(&bits(code))).fold(0.0, f64::min)
    }

    fn run(
        &self,
        method: usize,
        limits: Limits,
        observer: impl FnMut(Event<'_, Vec<bool>, f64>),
    ) -> OptimizeResult<Vec<bool>> {
        let random = &mut seeded(5);
        let tournament = Survival::Tournament { entrants: 2, elite: 1 };
        match method {
            0 => Annealing::new(self, vec![false; self.0.len()])
                .checked()
                .limits(limits)
                .observer(observer)
                .run(random),
            1 => Ants::new(self).limits(limits).observer(observer).run(random),
            2 => Genetic::new(self).limits(limits).observer(observer).run(random),
            _ => Genetic::new(self).survival(tournament).limits(limits).observer(observer).run(random),
        }
    }
}

impl Neighborhood for &Landscape {
    type State = Vec<bool>;
    type Move = usize;

    fn cost(&mut self, bits: &Vec<bool>) -> f64 {
        self.value(bits)
    }

    fn propose(&mut self, bits: &Vec<bool>, random: &mut Random) -> usize {
        random.random_range(0..bits.len())
    }

    fn delta(&mut self, bits: &Vec<bool>, &i: &usize) -> f64 {
        let others = (0..bits.len()).filter(|&j| bits[j] && j != i).map(|j| self.0[i][j] + self.0[j][i]);
        (self.0[i][i] + others.sum::<f64>()) * if bits[i] { -1.0 } else { 1.0 }
    }

    fn apply(&self, bits: &mut Vec<bool>, &i: &usize) {
        bits[i] ^= true;
    }
}

impl Construction for &Landscape {
    type State = Vec<bool>;

    fn edge_count(&self) -> usize {
        2 * self.0.len()
    }

    fn begin(&self, _: &mut Random) -> Vec<bool> {
        Vec::new()
    }

    fn candidates(&self, bits: &Vec<bool>, edges: &mut Vec<usize>) {
        edges.extend((2 * bits.len()..self.edge_count()).take(2));
    }

    fn take(&self, bits: &mut Vec<bool>, edge: usize) {
        bits.push(edge % 2 == 1);
    }

    fn cost(&self, bits: &Vec<bool>) -> f64 {
        self.value(bits)
    }

    fn edges_used(&self, bits: &Vec<bool>, edges: &mut Vec<usize>) {
        edges.extend(bits.iter().enumerate().map(|(i, &bit)| 2 * i + usize::from(bit)));
    }
}

impl Breeding for &Landscape {
    type Genome = Vec<bool>;

    fn create(&self, random: &mut Random) -> Vec<bool> {
        bits::random(self.0.len(), random)
    }

    fn cost(&self, bits: &Vec<bool>) -> f64 {
        self.value(bits)
    }

    fn cross(&self, first: &Vec<bool>, second: &Vec<bool>, random: &mut Random) -> Vec<bool> {
        bits::cross(first, second, random)
    }

    fn mutate(&self, genome: &mut Vec<bool>, random: &mut Random) {
        bits::mutate(genome, random);
    }
}

fn steps(count: u64) -> Limits {
    Limits::new().expansions(count)
}

proptest! {
    #![proptest_config(reference::seeded(48))]

    #[test]
    fn each_finds_the_least(seed: u64, size in 1..11usize, method in 0..4usize) {
        let landscape = Landscape::random(size, seed);
        prop_assert_eq!(landscape.run(method, steps(8_000), |_| ())?.found()?.cost, landscape.least());
    }

    #[test]
    fn the_answer_is_the_best_that_was_met(seed: u64, budget in 0..3_000u64, method in 0..4usize) {
        let (landscape, mut seen) = (Landscape::random(40, seed), Vec::new());
        let outcome = landscape.run(method, steps(budget), |event| {
            let Event::Improved { state, cost, .. } = event else { panic!() };
            assert_eq!(landscape.value(state), cost);
            seen.push((state.clone(), cost));
        })?;
        prop_assert_eq!(outcome.guarantee(), Guarantee::None);
        prop_assert!((budget..=budget.max(1)).contains(&outcome.stats().expanded));
        let solution = outcome.found()?;
        prop_assert!(seen.is_sorted_by(|a, b| a.1 > b.1));
        prop_assert!(solution.history.is_sorted_by(|a, b| a.cost > b.cost && a.step <= b.step));
        prop_assert_eq!(solution.history.last().unwrap().cost, solution.cost);
        prop_assert_eq!(seen.pop(), Some((solution.best, solution.cost)));
    }

    #[test]
    fn operators_keep_genomes_valid(seed: u64, length in 0..12usize) {
        let random = &mut seeded(seed);
        let [a, b] = [(); 2].map(|()| permutations::random(length, random));
        for mut child in [permutations::cross_order(&a, &b, random), permutations::cross_position(&a, &b, random)] {
            permutations::mutate_swap(&mut child, random);
            permutations::mutate_reverse(&mut child, random);
            child.sort_unstable();
            prop_assert_eq!(child, Vec::from_iter(0..length));
        }
        prop_assert_eq!(&permutations::cross_order(&a, &a, random), &a);
        prop_assert_eq!(&permutations::cross_position(&a, &a, random), &a);
        let bounds = vec![[-1.0, 2.0]; length];
        let mut child = reals::cross(&reals::random(&bounds, random), &reals::random(&bounds, random), &bounds, random);
        reals::mutate(&mut child, &bounds, random);
        prop_assert!(child.len() == length && child.iter().all(|it| (-1.0..=2.0).contains(it)));
    }
}

#[test]
fn threads_change_nothing() {
    let landscape = Landscape::random(60, 1);
    for method in 1..4 {
        let [one, three] = [1, 3].map(|threads| {
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
            let solution =
                pool.install(|| landscape.run(method, steps(500), |_| ())).unwrap().found().unwrap();
            (solution.best, Vec::from_iter(solution.history.iter().map(|it| it.step)))
        });
        assert_eq!(one, three);
    }
}

#[test]
fn cancelling_returns_the_best_so_far() {
    for method in 0..4 {
        let cancel = Cancel::new();
        let outcome =
            Landscape::random(9, 1).run(method, steps(u64::MAX).cancel(&cancel), |_| cancel.cancel());
        assert!(matches!(outcome, Ok(Outcome::Stopped { reason: Reason::Cancelled, best: Some(_), .. })));
    }
}

#[test]
fn no_time_at_all_still_gives_an_answer() {
    for method in 0..4 {
        let outcome = Landscape::random(9, 1).run(method, Limits::new().time(Default::default()), |_| ());
        assert_eq!(outcome.unwrap().found().unwrap().best.len(), 9);
    }
}

#[test]
fn real_vectors_reach_the_bottom_of_a_bumpy_bowl() {
    let bounds = [[-5.0, 5.0]; 8];
    let rastrigin =
        |xs: &Vec<f64>| xs.iter().map(|x| x * x + 10.0 - 10.0 * (std::f64::consts::TAU * x).cos()).sum();
    let genetic = Genetic::from_fns(
        |random| reals::random(&bounds, random),
        rastrigin,
        |a, b, random| reals::cross(a, b, &bounds, random),
        |xs, random| reals::mutate(xs, &bounds, random),
    );
    assert!(genetic.good_enough(1e-6).run(&mut seeded(1)).unwrap().found().unwrap().cost <= 1e-6);
}

#[test]
fn faults_are_errors() {
    struct Careless;
    impl Neighborhood for Careless {
        type State = f64;
        type Move = ();
        fn cost(&mut self, state: &f64) -> f64 {
            *state
        }
        fn propose(&mut self, _: &f64, _: &mut Random) {}
        fn delta(&mut self, _: &f64, (): &()) -> f64 {
            -2.0
        }
        fn apply(&self, state: &mut f64, (): &()) {
            *state -= 1.0;
        }
    }
    let (random, landscape) = (&mut seeded(1), &Landscape::random(3, 1));
    let message = Annealing::new(Careless, 5.0).checked().run(random).unwrap_err().to_string();
    assert_eq!(message, "at step 1 the delta is -2, but the cost goes from 5 to 4, a change of -1");
    let unchecked = Annealing::new(Careless, 5.0).limits(steps(3)).run(random);
    assert_eq!(unchecked.unwrap().found().unwrap().cost, 2.0);

    let not_a_number = Annealing::from_fns(1.0, |x, _| x - 1.0, |x: &f64| x.sqrt()).run(random);
    assert!(not_a_number.unwrap_err().to_string().contains("NaN"));
    assert!(Annealing::new(Careless, 0.0).temperatures(1.0, 2.0).run(random).is_err());
    assert!(Annealing::new(Careless, 0.0).acceptance(f64::NAN, 0.1).run(random).is_err());
    assert!(Ants::new(landscape).colony(0).run(random).is_err());
    assert!(Genetic::new(landscape).population(1, 9).run(random).is_err());
    assert!(
        Genetic::new(landscape)
            .survival(Survival::Tournament { entrants: 2, elite: 16 })
            .run(random)
            .is_err()
    );
}

#[test]
fn a_huge_start_cost_loses_no_digits() {
    let annealing = Annealing::from_fns(3, |n, _| n - 1, |&n| if n == 3 { 1e30 } else { f64::from(n) });
    assert_eq!(annealing.good_enough(0.0).run(&mut seeded(1)).unwrap().found().unwrap().best, 0);
}

#[test]
fn infinity_rules_a_genome_out() {
    let least = |allowed: u8| {
        let cost = |&n: &u8| if n < allowed { -f64::from(n) } else { f64::INFINITY };
        let genetic =
            Genetic::from_fns(|random| random.random(), cost, |&n, _, _| n, |n, random| *n = random.random());
        genetic.agreement(1).limits(steps(50_000)).run(&mut seeded(1)).unwrap().found().map(|it| it.best)
    };
    assert_eq!([least(9), least(0)], [Ok(8), Err(Reason::Expansions.into())]);
}
