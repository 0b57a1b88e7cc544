//! Genetic search.

use std::convert::Infallible;
use std::marker::PhantomData;

use rand::seq::SliceRandom;
use rand::{Rng, SeedableRng};

use super::record::{End, Record, Terms, require};
use super::{OptimizeResult, Random, shared_settings};
use crate::Observer;

/// The most members of a population, or ants of a colony.
pub const MAX_POPULATION: usize = 1 << 20;
const DEFAULT_STEPS: u64 = 200_000;
/// Larger populations take more generations, so the next is planned to use only this much of what is left.
const CAUTION: f64 = 0.7;

/// A genome and its operators; see [`Genetic`]. They are called from several threads at once.
pub trait Breeding: Sync {
    /// A complete solution.
    type Genome: Clone + Send + Sync;

    /// A random genome.
    fn create(&self, random: &mut Random) -> Self::Genome;

    /// What is to be minimised. Infinity rules the genome out.
    fn cost(&self, genome: &Self::Genome) -> f64;

    /// A child of two parents. Under [`Survival::Lineage`] it competes with the `first`.
    fn cross(&self, first: &Self::Genome, second: &Self::Genome, random: &mut Random) -> Self::Genome;

    /// Changes each child after crossing, or does not.
    fn mutate(&self, _genome: &mut Self::Genome, _random: &mut Random) {}

    /// Reports that a genome has left the population, or joined it, or both. Operators that favour rare genes
    /// keep their counts here.
    fn note_change(&mut self, _left: Option<&Self::Genome>, _joined: Option<&Self::Genome>) {}
}

/// The [`Breeding`] of [`Genetic::from_fns`].
#[derive(Clone, Debug)]
pub struct BreedingFns<G, N, C, X, M> {
    create: N,
    cost: C,
    cross: X,
    mutate: M,
    genome: PhantomData<fn(G)>,
}

impl<G: Clone + Send + Sync, N, C, X, M> Breeding for BreedingFns<G, N, C, X, M>
where
    N: Fn(&mut Random) -> G + Sync,
    C: Fn(&G) -> f64 + Sync,
    X: Fn(&G, &G, &mut Random) -> G + Sync,
    M: Fn(&mut G, &mut Random) + Sync,
{
    type Genome = G;

    fn create(&self, random: &mut Random) -> G {
        (self.create)(random)
    }

    fn cost(&self, genome: &G) -> f64 {
        (self.cost)(genome)
    }

    fn cross(&self, first: &G, second: &G, random: &mut Random) -> G {
        (self.cross)(first, second, random)
    }

    fn mutate(&self, genome: &mut G, random: &mut Random) {
        (self.mutate)(genome, random);
    }
}

/// Who breeds, and who lives on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Survival {
    /// Every member has one child with a random mate, and gives way to it unless it is worse. The best is never
    /// lost, and cannot crowd out the others, so the population stays diverse.
    #[default]
    Lineage,
    /// Children replace all but the elite. This converges sooner, and more often on a local optimum.
    Tournament {
        /// Each parent is the best of this many random members.
        entrants: usize,
        /// This many of the best live on unchanged.
        elite: usize,
    },
}

#[derive(Clone, Copy, Debug)]
struct Settings {
    population: [usize; 2],
    survival: Survival,
    patience: usize,
    agreement: usize,
}

/// Genetic search: a population of solutions, improved by crossing and mutating them.
///
/// A step is one new genome, and the default budget is 200,000. Genomes are made and judged on all threads of
/// the current rayon pool. A population that stops improving is crossed with the best of earlier ones, and then
/// replaced with a new one, as large as the rest of the budget can bring to an end.
///
/// ```
/// use sunward::optimize::operators::bits;
/// use sunward::optimize::{Genetic, seeded};
///
/// let (weights, values) = ([12, 7, 11, 8, 9], [24, 13, 23, 15, 16]);
/// let sum = |of: [i32; 5], taken: &[bool]| (0..5).filter(|&i| taken[i]).map(|i| of[i]).sum::<i32>();
/// let knapsack = Genetic::from_fns(
///     |random| bits::random(5, random),
///     |taken| if sum(weights, taken) <= 26 { -f64::from(sum(values, taken)) } else { 0.0 },
///     |first, second, random| bits::cross(first, second, random),
///     |taken, random| bits::mutate(taken, random),
/// );
/// let packed = knapsack.agreement(2).run(&mut seeded(1))?.found()?;
/// assert_eq!((packed.best, packed.cost), (vec![false, true, true, true, false], -51.0));
/// # Ok::<(), sunward::Error>(())
/// ```
#[must_use = "nothing happens until `run` is called"]
pub struct Genetic<P, O = ()> {
    problem: P,
    settings: Settings,
    terms: Terms,
    observer: O,
}

impl<G: Clone + Send + Sync, N, C, X, M> Genetic<BreedingFns<G, N, C, X, M>>
where
    N: Fn(&mut Random) -> G + Sync,
    C: Fn(&G) -> f64 + Sync,
    X: Fn(&G, &G, &mut Random) -> G + Sync,
    M: Fn(&mut G, &mut Random) + Sync,
{
    /// From closures for the methods of [`Breeding`]. Ready ones are in [`operators`](super::operators).
    pub fn from_fns(create: N, cost: C, cross: X, mutate: M) -> Self {
        Self::new(BreedingFns { create, cost, cross, mutate, genome: PhantomData })
    }
}

impl<P: Breeding> Genetic<P> {
    /// Searches with this genome and these operators.
    pub fn new(problem: P) -> Self {
        let settings =
            Settings { population: [16, 300], survival: Survival::Lineage, patience: 100, agreement: 0 };
        Self { problem, settings, terms: Terms::default(), observer: () }
    }
}

impl<P: Breeding, O: Observer<P::Genome, f64>> Genetic<P, O> {
    shared_settings!(Genetic, P::Genome);

    /// The size of the first population, and the most for later ones: 16 and 300 by default.
    pub fn population(mut self, first: usize, most: usize) -> Self {
        self.settings.population = [first, most];
        self
    }

    /// Chooses who breeds and who lives on.
    pub fn survival(mut self, survival: Survival) -> Self {
        self.settings.survival = survival;
        self
    }

    /// Gives a population up after this many generations without improvement: 100 by default.
    pub fn patience(mut self, generations: usize) -> Self {
        self.settings.patience = generations;
        self
    }

    /// Ends early once this many populations of the largest size have each reached the best cost on their own.
    /// The default, 0, never does.
    pub fn agreement(mut self, populations: usize) -> Self {
        self.settings.agreement = populations;
        self
    }

    /// With `false`, the problem is only ever called on the calling thread.
    pub fn parallel(mut self, is_parallel: bool) -> Self {
        self.terms.is_parallel = is_parallel;
        self
    }

    /// Runs until the budget is used.
    ///
    /// # Errors
    /// [`Error::Invalid`](crate::Error::Invalid) for a setting out of range, or a cost of NaN or minus infinity.
    pub fn run(self, random: &mut impl Rng) -> OptimizeResult<P::Genome> {
        let Self { problem, settings, terms, observer } = self;
        let [first, most] = settings.population;
        let rule = format!(
            "a population must have from 2 to {MAX_POPULATION} members, the first no more than the most"
        );
        require(2 <= first && first <= most && most <= MAX_POPULATION, &rule)?;
        require(settings.patience > 0, "the patience must be at least 1")?;
        if let Survival::Tournament { entrants, elite } = settings.survival {
            require(
                (1..=first).contains(&entrants),
                "a tournament needs from 1 entrant to the whole population",
            )?;
            require(elite < first, "the elite must be smaller than the population")?;
        }
        let (record, random) = (Record::begin(terms, DEFAULT_STEPS, observer), Random::from_rng(random));
        let mut search = Search { problem, settings, members: Vec::new(), best: None, record, random };
        let Err(end) = search.run();
        search.record.finish(end, search.best)
    }
}

struct Search<P: Breeding, O> {
    problem: P,
    settings: Settings,
    members: Vec<(P::Genome, f64)>,
    best: Option<P::Genome>,
    record: Record<O>,
    random: Random,
}

impl<P: Breeding, O: Observer<P::Genome, f64>> Search<P, O> {
    fn run(&mut self) -> Result<Infallible, End> {
        let ([first, most], mut agreed) = (self.settings.population, 0);
        let mut size = first;
        loop {
            let (used_before, best_before) = (self.record.meter.fraction_used(), self.record.best_cost);
            let champion = self.best.clone();
            self.populate(size)?;
            self.evolve()?;
            let reached = self.least_cost();
            let used = self.record.meter.fraction_used();
            if let Some(champion) = champion.filter(|_| reached != best_before) {
                self.replace(0, (champion, best_before));
                self.evolve()?;
            }
            agreed = if self.record.best_cost < best_before { 0 } else { agreed };
            agreed += usize::from(size == most && reached.is_finite() && reached == self.record.best_cost);
            if (1..=agreed).contains(&self.settings.agreement) {
                return Err(End::Satisfied);
            }
            let room = (1.0 - self.record.meter.fraction_used()) / (used - used_before);
            size = ((size as f64 * room * CAUTION) as usize).clamp(first, most);
        }
    }

    fn least_cost(&self) -> f64 {
        self.members.iter().map(|member| member.1).fold(f64::INFINITY, f64::min)
    }

    fn replace(&mut self, index: usize, member: (P::Genome, f64)) {
        self.problem.note_change(Some(&self.members[index].0), Some(&member.0));
        self.members[index] = member;
    }

    fn populate(&mut self, size: usize) -> Result<(), End> {
        self.members.drain(..).for_each(|(genome, _)| self.problem.note_change(Some(&genome), None));
        self.members = self.record.batch(size, &mut self.best, &mut self.random, |_, random| {
            let genome = self.problem.create(random);
            let cost = self.problem.cost(&genome);
            Ok((genome, cost))
        })?;
        self.members.iter().for_each(|(genome, _)| self.problem.note_change(None, Some(genome)));
        Ok(())
    }

    /// Breeds until the population stops improving.
    fn evolve(&mut self) -> Result<(), End> {
        let (mut idle, mut least) = (0, self.least_cost());
        while idle < self.settings.patience {
            let has_improved = match self.settings.survival {
                Survival::Lineage => self.continue_lineages()?,
                Survival::Tournament { entrants, elite } => {
                    self.hold_tournaments(entrants, elite)?;
                    self.least_cost() < least
                }
            };
            least = least.min(self.least_cost());
            idle = if has_improved { 0 } else { idle + 1 };
        }
        Ok(())
    }

    fn children(
        &mut self,
        count: usize,
        parents: impl Fn(usize, &mut Random) -> [usize; 2] + Sync,
    ) -> Result<Vec<(P::Genome, f64)>, End> {
        self.record.batch(count, &mut self.best, &mut self.random, |index, random| {
            let [first, second] = parents(index, random).map(|parent| &self.members[parent].0);
            let mut child = self.problem.cross(first, second, random);
            self.problem.mutate(&mut child, random);
            let cost = self.problem.cost(&child);
            Ok((child, cost))
        })
    }

    fn continue_lineages(&mut self) -> Result<bool, End> {
        self.members.shuffle(&mut self.random);
        let (size, mut has_improved) = (self.members.len(), false);
        for (index, child) in
            self.children(size, |index, _| [index, (index + 1) % size])?.into_iter().enumerate()
        {
            has_improved |= child.1 < self.members[index].1;
            if child.1 <= self.members[index].1 {
                self.replace(index, child);
            }
        }
        Ok(has_improved)
    }

    fn hold_tournaments(&mut self, entrants: usize, elite: usize) -> Result<(), End> {
        self.members.sort_by(|a, b| a.1.total_cmp(&b.1));
        let size = self.members.len();
        let winner =
            |random: &mut Random| (0..entrants).map(|_| random.random_range(0..size)).fold(size, usize::min);
        let children = self.children(size - elite, |_, random| [winner(random), winner(random)])?;
        (elite..).zip(children).for_each(|(index, child)| self.replace(index, child));
        Ok(())
    }
}

impl<P, O> std::fmt::Debug for Genetic<P, O> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Genetic").field("limits", &self.terms.limits).finish_non_exhaustive()
    }
}
