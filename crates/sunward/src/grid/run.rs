//! A search that is spread over frames, while the map changes.

use super::plan::Method;
use super::request::{Engine, Request, stopped};
use super::{Algorithm, Cell, Estimator, Grid, GridPath, Moves};
use crate::{Error, Meter, Outcome, Reason, Stats};

/// After this many fresh starts, a search that cannot be repaired gives way to one that can.
const MOST_RESTARTS: u32 = 2;

/// A search in progress; see [`Route::start`](super::Route::start). It does not borrow the grid, so a game can keep it
/// from one frame to the next. A time limit counts the pauses too. Each live run holds search memory of its own.
pub struct Run {
    request: Request,
    meter: Meter,
    /// `None` once it is over.
    stage: Option<Stage>,
    goals: Vec<Cell>,
    revision: u64,
    restarts: u32,
}

/// A search, or none for want of a reachable goal, or the limit that came before one began.
type Stage = Result<Option<Engine>, Reason>;

impl Run {
    pub(super) fn new(grid: &Grid, request: Request, meter: Meter) -> Result<Self, Error> {
        let revision = grid.history.revision;
        let mut run = Self { request, meter, stage: None, goals: Vec::new(), revision, restarts: 0 };
        run.stage = Some(run.catch_up(grid, None)?);
        Ok(run)
    }

    /// Repairs the search if it can be, and otherwise begins one.
    fn catch_up(&mut self, grid: &Grid, engine: Option<Engine>) -> Result<Stage, Error> {
        let request = &mut self.request;
        let edited =
            grid.edited_since(std::mem::replace(&mut self.revision, grid.history.revision), request.size);
        let goals = match request.reachable_goals(grid, &self.meter)? {
            Ok(goals) => std::mem::replace(&mut self.goals, goals),
            Err(reason) => return Ok(Err(reason)),
        };
        let layer = grid.layer(request.size, request.moves)?;
        if let Some(mut engine) = engine {
            let before = *engine.plan();
            if before.can_be_repaired() {
                // It goes on by the method that it has, whatever a new search would choose.
                let may_use_blocks = before.method == Method::Blocks;
                let plan = Request { may_jump: false, may_use_blocks, ..request.clone() }
                    .plan(layer, &self.goals)?;
                // Only a search by cells can take up new sources.
                let is_same = (plan.method, plan.is_reversed) == (before.method, before.is_reversed)
                    && (goals == self.goals
                        || (plan.is_reversed && !may_use_blocks && !self.goals.is_empty()));
                if let Some(mut edited) = edited.filter(|_| is_same && plan.can_be_repaired()) {
                    match &mut engine {
                        Engine::Cells(search) => {
                            if goals != self.goals {
                                edited.extend(goals.iter().chain(&self.goals));
                            }
                            search.set_sources(request.sources(&plan, &self.goals));
                            search.follow(layer, plan, &edited);
                        }
                        #[cfg(not(sunward_compact))]
                        Engine::Blocks(search) => search.follow(layer, plan, &edited),
                    }
                    return Ok(Ok(Some(engine)));
                }
            }
            self.restarts += 1;
            if self.restarts > MOST_RESTARTS && request.moves != Moves::Any {
                request.has_moving_ends |= before.can_be_repaired();
                (request.algorithm, request.estimator, request.may_jump) =
                    (Algorithm::Auto, Estimator::Auto, false);
            }
        }
        Ok(Ok(request.engine(grid, &self.goals, &mut ())?))
    }

    /// Expands at most `expansions` nodes. Returns the outcome, or `None` if there is more to do.
    ///
    /// The outcome is for the grid as it is now. After an edit the search is repaired, and keeps the work that still
    /// holds. One that cannot be, such as a greedy one or one whose goals change, begins again, and the third time goes on as
    /// an exact search that can. Only a search at any angle always begins again.
    ///
    /// # Errors
    /// As for [`Route::shortest`](super::Route::shortest), if an edit has blocked an end. A run that has returned its
    /// outcome or an error is over, and a further step is [`Error::Invalid`].
    pub fn step(&mut self, grid: &Grid, expansions: u64) -> Result<Option<Outcome<GridPath, f64>>, Error> {
        let mut stage =
            self.stage.take().ok_or_else(|| Error::Invalid("this run is over; start another".into()))?;
        if self.revision != grid.history.revision {
            stage = self.catch_up(grid, stage.ok().flatten())?;
        }
        let outcome = match &mut stage {
            Ok(Some(engine)) => {
                self.request.advance(engine, (grid, &self.goals), &mut self.meter, expansions, &mut ())?
            }
            Ok(None) => Some(Outcome::unreachable(self.meter.stats())),
            Err(reason) => Some(stopped(*reason, None, &self.meter)),
        };
        self.stage = outcome.is_none().then_some(stage);
        Ok(outcome)
    }

    /// The path to the cell that is nearest to the goal so far, for a unit to set off along. `None` with several goals,
    /// after an edit until the search has caught up with it, and once the run is over.
    pub fn partial(&self, grid: &Grid) -> Option<GridPath> {
        let Some(Ok(Some(engine))) = self.stage.as_ref().filter(|_| self.revision == grid.history.revision)
        else {
            return None;
        };
        self.request.partial(engine, grid.layer(self.request.size, self.request.moves).ok()?)
    }

    /// The work done so far.
    pub fn stats(&self) -> Stats {
        self.meter.stats()
    }
}

impl std::fmt::Debug for Run {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Run").field("stats", &self.meter.stats()).finish_non_exhaustive()
    }
}
