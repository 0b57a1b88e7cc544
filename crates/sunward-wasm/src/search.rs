//! A* over a user's callbacks.

use sunward::search::Searcher;
use sunward::{Problem, Query};
use wasm_bindgen::prelude::*;

use crate::answer::{Result, outcome};
use crate::host::{self, Space};
use crate::settings::Settings;

/// JavaScript holds each state, its key and its estimate, which take some three times what the search does.
const SHARE_OF_MEMORY: f64 = 0.25;

struct Callbacks<'a>(&'a Space);

impl Problem for Callbacks<'_> {
    type State = u32;
    type Cost = f64;
    type Label = ();
    type Error = &'static str;

    fn successors(
        &self,
        &state: &u32,
        mut emit: impl FnMut(u32, f64, ()),
    ) -> std::result::Result<(), Self::Error> {
        let steps = self.0.successors(state).ok_or("a callback threw")?;
        steps.as_chunks().0.iter().for_each(|&[next, cost]| emit(next as u32, cost, ()));
        Ok(())
    }
}

/// The start is state 0.
#[wasm_bindgen]
pub fn astar(space: &Space, options: &JsValue) -> Result<JsValue> {
    let query = Settings::read(options, |given| {
        let mut query = Query::new(Callbacks(space), 0, |&state: &u32| space.is_goal(state))
            .heuristic(|&state: &u32| space.estimate(state))
            .limits(given.limits_with_share(SHARE_OF_MEMORY)?);
        if let Some(ceiling) = given.amount("max_cost")?.filter(|ceiling| ceiling.is_finite()) {
            query = query.max_cost(ceiling);
        }
        Ok(if given.switch("inadmissible")? { query.inadmissible() } else { query })
    })?;
    outcome(Searcher::new().search(query)?, |path| Ok(host::state_path(space, path.cost, &path.nodes)))
}
