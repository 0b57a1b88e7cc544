//! The MAX-MIN ant system (Stützle and Hoos, 2000), with pheromone scaled to at most 1 so that the unit and
//! sign of costs do not matter.

use std::convert::Infallible;
use std::sync::atomic::{AtomicUsize, Ordering};

use rand::{Rng, SeedableRng};

use super::record::{End, Record, Terms, require};
use super::{MAX_POPULATION, OptimizeResult, Random, shared_settings};
use crate::{Error, Observer};

const DEFAULT_STEPS: u64 = 20_000;
const MAX_EDGES: usize = 1 << 28;
/// Trails count as formed once an unused one has faded by `e` to this power.
const FORMING: f64 = 8.0;

/// A graph whose walks are solutions; see [`Ants`]. An *edge* is any choice that an ant can make, such as
/// "city b after city a" or "task t on machine m". Edges are numbered from 0, and hold the pheromone.
pub trait Construction: Sync {
    /// An ant's solution, partial or complete.
    type State: Clone + Send + Sync;

    /// How many edges there are: at most 2²⁸.
    fn edge_count(&self) -> usize;

    /// How promising an edge looks before any ant has tried it, such as 1 / length². Asked once for each edge,
    /// and above 0.
    fn appeal(&self, _edge: usize) -> f64 {
        1.0
    }

    /// An ant that has made no choice yet.
    fn begin(&self, random: &mut Random) -> Self::State;

    /// Adds the edges that the ant may take next to `edges`. A short list of the best candidates is enough, if
    /// [`take_other`](Self::take_other) covers the rest.
    fn candidates(&self, ant: &Self::State, edges: &mut Vec<usize>);

    /// Extends the solution by one of the candidates.
    fn take(&self, ant: &mut Self::State, edge: usize);

    /// Called when there is no candidate: extends the solution some other way, or returns `false` if it is complete.
    fn take_other(&self, _ant: &mut Self::State, _random: &mut Random) -> bool {
        false
    }

    /// The local search, on a complete solution. It may save work by skipping what the ant shares with the
    /// `leader`, the improved solution that laid the last pheromone.
    fn improve(&self, _ant: &mut Self::State, _leader: Option<&Self::State>, _random: &mut Random) {}

    /// What is to be minimised, for a complete solution. Infinity rules it out, as for an ant in a dead end.
    fn cost(&self, ant: &Self::State) -> f64;

    /// Adds the edges that a complete solution uses to `edges`.
    fn edges_used(&self, ant: &Self::State, edges: &mut Vec<usize>);
}

#[derive(Clone, Copy, Debug)]
struct Settings {
    ants: usize,
    evaporation: f64,
    deviations: f64,
    patience: usize,
}

/// Ant colony search: solutions are built by random choices, which lean towards those of good earlier ones.
///
/// A step is one ant's solution, and the default budget is 20,000. The ants of a round walk on all threads of the
/// current rayon pool. The example `assignment` shows a [`Construction`].
#[must_use = "nothing happens until `run` is called"]
pub struct Ants<P, O = ()> {
    problem: P,
    settings: Settings,
    terms: Terms,
    observer: O,
}

impl<P: Construction> Ants<P> {
    /// Searches this construction graph.
    pub fn new(problem: P) -> Self {
        let settings = Settings { ants: 16, evaporation: 0.1, deviations: 3.0, patience: 200 };
        Self { problem, settings, terms: Terms::default(), observer: () }
    }
}

impl<P: Construction, O: Observer<P::State, f64>> Ants<P, O> {
    shared_settings!(Ants, P::State);

    /// How many ants walk in a round: 16 by default.
    pub fn colony(mut self, ants: usize) -> Self {
        self.settings.ants = ants;
        self
    }

    /// The share of pheromone that fades in a round: 0.1 by default. More converges sooner.
    pub fn evaporation(mut self, share: f64) -> Self {
        self.settings.evaporation = share;
        self
    }

    /// Sets the least pheromone, so that an ant of a converged colony leaves the trail about this often, if all
    /// edges have the same appeal: 3 times by default.
    pub fn deviations(mut self, count: f64) -> Self {
        self.settings.deviations = count;
        self
    }

    /// Wipes the trails after this many rounds without improvement: 200 by default.
    pub fn patience(mut self, rounds: usize) -> Self {
        self.settings.patience = rounds;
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
    /// [`Error::Invalid`] for a setting, appeal or edge out of range, or a cost of NaN or minus infinity.
    pub fn run(self, random: &mut impl Rng) -> OptimizeResult<P::State> {
        let Self { problem, settings, terms, observer } = self;
        let Settings { ants, evaporation, deviations, patience } = settings;
        require(
            (1..=MAX_POPULATION).contains(&ants),
            &format!("a colony must have from 1 to {MAX_POPULATION} ants"),
        )?;
        require(evaporation > 0.0 && evaporation <= 1.0, "the evaporation must be above 0 and at most 1")?;
        require(deviations > 0.0, "the deviations must be above 0")?;
        require(patience > 0, "the patience must be at least 1")?;
        require(problem.edge_count() <= MAX_EDGES, &format!("there may be at most {MAX_EDGES} edges"))?;
        let (record, random) = (Record::begin(terms, DEFAULT_STEPS, observer), Random::from_rng(random));
        let trails = Trails::new(&problem)?;
        let mut colony = Colony { problem, settings, trails, best: None, record, random };
        let Err(end) = colony.run();
        colony.record.finish(end, colony.best)
    }
}

struct Trails {
    /// Each edge's pheromone and appeal, both at most 1.
    edges: Vec<[f32; 2]>,
}

impl Trails {
    fn new(problem: &impl Construction) -> Result<Self, Error> {
        let appeals: Vec<f64> = (0..problem.edge_count()).map(|edge| problem.appeal(edge)).collect();
        if let Some(edge) = appeals.iter().position(|appeal| !(appeal.is_finite() && *appeal > 0.0)) {
            let appeal = appeals[edge];
            return Err(Error::Invalid(format!(
                "edge {edge}'s appeal is {appeal}, but must be finite and above 0"
            )));
        }
        let most = appeals.iter().copied().fold(0.0, f64::max);
        Ok(Self { edges: appeals.iter().map(|appeal| [1.0, ((appeal / most) as f32).max(1e-25)]).collect() })
    }

    fn no_such(&self, edge: usize) -> Error {
        Error::Invalid(format!("there is no edge {edge}: `edge_count` is {}", self.edges.len()))
    }

    /// Builds a solution, and counts the candidates that it turned down.
    fn walk<P: Construction>(&self, problem: &P, random: &mut Random) -> Result<(P::State, usize), Error> {
        let (mut ant, mut declined) = (problem.begin(random), 0);
        let (mut candidates, mut sums) = (Vec::new(), Vec::new());
        loop {
            candidates.clear();
            problem.candidates(&ant, &mut candidates);
            if candidates.is_empty() {
                match problem.take_other(&mut ant, random) {
                    true => continue,
                    false => return Ok((ant, declined)),
                }
            }
            let mut sum = 0.0;
            sums.clear();
            for &edge in &candidates {
                let [pheromone, appeal] = *self.edges.get(edge).ok_or_else(|| self.no_such(edge))?;
                sum += f64::from(pheromone * appeal);
                sums.push(sum);
            }
            let point = random.random::<f64>() * sum;
            let passed = sums.iter().filter(|&&sum| sum <= point).count();
            problem.take(&mut ant, candidates[passed.min(candidates.len() - 1)]);
            declined += candidates.len() - 1;
        }
    }

    fn lay(&mut self, used: &[usize], evaporation: f32, least: f32) -> Result<(), Error> {
        self.edges
            .iter_mut()
            .for_each(|[pheromone, _]| *pheromone = (*pheromone * (1.0 - evaporation)).max(least));
        for &edge in used {
            let Some([pheromone, _]) = self.edges.get_mut(edge) else { return Err(self.no_such(edge)) };
            *pheromone = (*pheromone + evaporation).min(1.0);
        }
        Ok(())
    }
}

struct Colony<P: Construction, O> {
    problem: P,
    settings: Settings,
    trails: Trails,
    best: Option<P::State>,
    record: Record<O>,
    random: Random,
}

impl<P: Construction, O: Observer<P::State, f64>> Colony<P, O> {
    fn run(&mut self) -> Result<Infallible, End> {
        loop {
            self.converge()?;
            self.trails.edges.iter_mut().for_each(|[pheromone, _]| *pheromone = 1.0);
        }
    }

    /// Sends rounds of ants until they stop improving.
    fn converge(&mut self) -> Result<(), End> {
        let Settings { ants, evaporation, deviations, patience } = self.settings;
        let (mut leader, mut champion) = (None, None::<(P::State, f64)>);
        let (mut idle, mut round, mut used) = (0, 0.0, Vec::new());
        while idle < patience {
            let declined = AtomicUsize::new(0);
            let walked = self.record.batch(ants, &mut self.best, &mut self.random, |_, random| {
                let (mut ant, count) = self.trails.walk(&self.problem, random)?;
                declined.fetch_add(count, Ordering::Relaxed);
                self.problem.improve(&mut ant, leader.as_ref(), random);
                let cost = self.problem.cost(&ant);
                Ok((ant, cost))
            })?;
            let Some(winner) =
                walked.into_iter().filter(|it| it.1.is_finite()).min_by(|a, b| a.1.total_cmp(&b.1))
            else {
                idle += 1;
                continue;
            };
            idle = if champion.as_ref().is_none_or(|champion| winner.1 < champion.1) { 0 } else { idle + 1 };
            let champion = match &mut champion {
                Some(champion) if champion.1 < winner.1 => champion,
                beaten => beaten.insert(winner.clone()),
            };
            // The round's best keeps the early search wide, and the best since the wipe sharpens it later.
            round += 1.0;
            let is_sharp = self.random.random::<f64>() < round * evaporation / FORMING;
            used.clear();
            self.problem
                .edges_used(leader.insert(if is_sharp { champion.0.clone() } else { winner.0 }), &mut used);
            let least = (deviations * ants as f64 / declined.into_inner() as f64).clamp(1e-9, 0.25);
            self.trails.lay(&used, evaporation as f32, least as f32)?;
        }
        Ok(())
    }
}

impl<P, O> std::fmt::Debug for Ants<P, O> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Ants").field("limits", &self.terms.limits).finish_non_exhaustive()
    }
}
