//! Outcomes, notes and errors, as JavaScript gets them.

use std::sync::atomic::{AtomicBool, Ordering};

use sunward::options::flag;
use sunward::{Cost, Error, Guarantee, Message, Note, Outcome, Setting};
use wasm_bindgen::prelude::*;

use crate::host;

/// The greatest integer that a JavaScript number holds, along with all below it.
pub const MAX_SAFE_INTEGER: f64 = 9_007_199_254_740_991.0;

static QUOTES_COMMAND: AtomicBool = AtomicBool::new(false);

/// What is thrown.
pub struct Thrown(pub JsValue);

pub type Result<T> = std::result::Result<T, Thrown>;

impl From<Thrown> for JsValue {
    fn from(thrown: Thrown) -> Self {
        thrown.0
    }
}

impl<E: std::fmt::Display> From<Error<E>> for Thrown {
    fn from(error: Error<E>) -> Self {
        let code = match &error {
            Error::InvalidCost { .. } => "invalid_cost",
            Error::Overflow => "overflow",
            Error::UnknownNode { .. } => "unknown_node",
            Error::Stopped(_) => "stopped",
            _ => "invalid",
        };
        Self::new(code, &error.message())
    }
}

impl Thrown {
    pub fn new(code: &str, message: &Message) -> Self {
        Self(host::failure(code, &spell(message)))
    }

    pub fn invalid(message: impl Into<Message>) -> Self {
        Self::new("invalid", &message.into())
    }
}

/// From now on, messages name the command's flags. The playground shows those.
#[cfg(feature = "full")]
#[wasm_bindgen(js_name = quoteCommand)]
pub fn quote_command() {
    QUOTES_COMMAND.store(true, Ordering::Relaxed);
}

fn spell(message: &Message) -> String {
    message.spell(if QUOTES_COMMAND.load(Ordering::Relaxed) { flag } else { option })
}

fn option(setting: &Setting) -> String {
    let name = camel_case(setting.name());
    match setting.value() {
        None => format!("`{name}`"),
        Some("yes") => format!("`{name}: true`"),
        Some("no") => format!("`{name}: false`"),
        Some(value) => format!("`{name}: {value:?}`"),
    }
}

pub fn camel_case(name: &str) -> String {
    let starts = [false].into_iter().chain(name.chars().map(|letter| letter == '_'));
    let letters = name.chars().zip(starts).filter(|&(letter, _)| letter != '_');
    letters.map(|(letter, is_start)| if is_start { letter.to_ascii_uppercase() } else { letter }).collect()
}

pub fn noted(target: JsValue, notes: &[Note]) -> JsValue {
    notes.iter().for_each(|note| host::note(&target, note.code, &spell(&note.text)));
    target
}

/// A cost as a number, unless that would round an integer.
#[cfg(feature = "full")]
pub fn exact<C: Cost>(cost: C) -> Result<f64> {
    match cost.to_f64() {
        value if C::INTEGER && value > MAX_SAFE_INTEGER => {
            let message =
                format!("the cost {cost} is past 2^53, where JavaScript rounds; use smaller weights");
            Err(Thrown::new("overflow", &message.into()))
        }
        value => Ok(value),
    }
}

pub fn outcome<T, C: Cost>(
    outcome: Outcome<T, C>,
    convert: impl Fn(T) -> Result<JsValue>,
) -> Result<JsValue> {
    let (expanded, seconds) = (outcome.stats().expanded as f64, outcome.stats().elapsed.as_secs_f64());
    Ok(match outcome {
        Outcome::Found { answer, guarantee, .. } => {
            let factor = if let Guarantee::Within(factor) = guarantee { factor } else { f64::NAN };
            host::found(convert(answer)?, guarantee == Guarantee::Optimal, factor, expanded, seconds)
        }
        Outcome::Unreachable { .. } => host::unreachable(expanded, seconds),
        Outcome::Stopped { reason, best, partial, lower_bound, .. } => {
            let [best, partial] =
                [best, partial].map(|answer| answer.map_or(Ok(JsValue::UNDEFINED), &convert));
            host::stopped(reason.name(), best?, partial?, lower_bound.map(C::to_f64), expanded, seconds)
        }
    })
}
