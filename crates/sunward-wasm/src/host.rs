//! The functions of `js/host.ts`, which build the objects that callers get. One call there is far cheaper than
//! setting each field from here.

use wasm_bindgen::prelude::*;

#[wasm_bindgen(raw_module = "#host")]
extern "C" {
    pub fn failure(code: &str, message: &str) -> JsValue;
    pub fn describe(value: &JsValue) -> String;

    /// `factor` is NaN unless the answer is within one.
    pub fn found(answer: JsValue, is_optimal: bool, factor: f64, expanded: f64, seconds: f64) -> JsValue;
    pub fn unreachable(expanded: f64, seconds: f64) -> JsValue;
    pub fn stopped(
        reason: &str,
        best: JsValue,
        partial: JsValue,
        lower_bound: Option<f64>,
        expanded: f64,
        seconds: f64,
    ) -> JsValue;
    pub fn note(target: &JsValue, code: &str, text: &str);

    #[wasm_bindgen(js_name = gridPath)]
    pub fn grid_path(cost: f64, cells: &[u32]) -> JsValue;
}

#[cfg(feature = "full")]
#[wasm_bindgen(raw_module = "#host")]
extern "C" {
    /// Turns the indices of a graph's nodes into what its user calls them.
    pub type Namer;

    #[wasm_bindgen(js_name = graphPath)]
    pub fn graph_path(namer: &Namer, cost: f64, indices: &[u32], edges: &[u32]) -> JsValue;
    #[wasm_bindgen(js_name = onRoads)]
    pub fn on_roads(path: &JsValue, metres: f64, seconds: f64, ways: &[f64], line: &[f64], attribution: &str);
    pub fn listing(paths: Vec<JsValue>) -> JsValue;
    pub fn reach(namer: &Namer, indices: &[u32], costs: &[f64], parents: &[i32], sources: &[u32]) -> JsValue;
    pub fn solution(cost: u32, moves: &str) -> JsValue;
    pub fn tour(cost: f64, order: &[u32], is_closed: bool, method: &str, path: JsValue) -> JsValue;
    #[wasm_bindgen(js_name = statePath)]
    pub fn state_path(space: &Space, cost: f64, states: &[u32]) -> JsValue;
    pub fn scene(markup: &str, data: &str, outcomes: Vec<JsValue>) -> JsValue;

    /// A user's callbacks, over states that are numbered as they are met.
    pub type Space;

    /// Each successor's number and then its cost. `None` if a callback threw, which the space then keeps.
    #[wasm_bindgen(method)]
    pub fn successors(this: &Space, state: u32) -> Option<Vec<f64>>;
    #[wasm_bindgen(method, js_name = isGoal)]
    pub fn is_goal(this: &Space, state: u32) -> bool;
    #[wasm_bindgen(method)]
    pub fn estimate(this: &Space, state: u32) -> Option<f64>;
}
