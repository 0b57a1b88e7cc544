//! An object of options, taken one at a time. What is left over is refused, so that no misspelling is ignored.

use std::time::Duration;

use js_sys::{Object, Reflect};
use sunward::options::Choice;
use sunward::{Limits, Setting, message};
use wasm_bindgen::prelude::*;

use crate::answer::{MAX_SAFE_INTEGER, Result, Thrown, camel_case};
use crate::host;

/// WebAssembly has 4 GiB at most, and cannot go on once that is used up.
const DEFAULT_MEMORY: f64 = (1 << 30) as f64;

pub struct Settings(Vec<(String, JsValue)>);

/// A whole number that fits, or an error that calls it `name`.
pub fn whole<T: TryFrom<u64>>(value: f64, name: impl Into<sunward::Message>) -> Result<T> {
    let is_whole = (0.0..=MAX_SAFE_INTEGER).contains(&value) && value.fract() == 0.0;
    is_whole.then(|| T::try_from(value as u64).ok()).flatten().ok_or_else(|| {
        let most = (u64::MAX >> (64 - 8 * size_of::<T>())).min(MAX_SAFE_INTEGER as u64);
        refusal(name, &value.into(), &format!("a whole number from 0 to {most}"))
    })
}

fn refusal(name: impl Into<sunward::Message>, value: &JsValue, rule: &str) -> Thrown {
    Thrown::invalid(message![name, format!(" is {}, but must be {rule}", host::describe(value))])
}

impl Settings {
    /// Passes the options to `read`, which must take them all.
    pub fn read<T>(options: &JsValue, read: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let mut settings = Self(Vec::new());
        if options.is_object() {
            for key in Object::keys(options.unchecked_ref::<Object>()) {
                let value = Reflect::get(options, &key).map_err(Thrown)?;
                settings.0.extend(key.as_string().map(|key| (key, value)));
            }
        } else if !options.is_null_or_undefined() {
            return Err(refusal("the last argument", options, "an object of options"));
        }
        let result = read(&mut settings)?;
        match settings.0.first() {
            Some((name, _)) => Err(Thrown::invalid(format!("there is no option `{name}` here"))),
            None => Ok(result),
        }
    }

    /// `name` is in snake case, as the library has it.
    fn take(&mut self, name: &str) -> Option<JsValue> {
        let letters = name.bytes().filter(|&letter| letter != b'_').count();
        let at = self
            .0
            .iter()
            .position(|(key, _)| key.len() == letters && (key == name || *key == camel_case(name)))?;
        Some(self.0.swap_remove(at).1).filter(|value| !value.is_null_or_undefined())
    }

    fn typed<T>(
        &mut self,
        name: &'static str,
        rule: &str,
        convert: fn(&JsValue) -> Option<T>,
    ) -> Result<Option<T>> {
        let convert = |value| convert(&value).ok_or_else(|| refusal(Setting::new(name), &value, rule));
        self.take(name).map(convert).transpose()
    }

    pub fn amount(&mut self, name: &'static str) -> Result<Option<f64>> {
        self.typed(name, "a number, 0 or more", |value| value.as_f64().filter(|&amount| amount >= 0.0))
    }

    pub fn whole<T: TryFrom<u64>>(&mut self, name: &'static str) -> Result<Option<T>> {
        self.amount(name)?.map(|amount| whole(amount, Setting::new(name))).transpose()
    }

    pub fn flag(&mut self, name: &'static str) -> Result<Option<bool>> {
        self.typed(name, "true or false", JsValue::as_bool)
    }

    pub fn switch(&mut self, name: &'static str) -> Result<bool> {
        Ok(self.flag(name)?.unwrap_or(false))
    }

    /// A whole number stands for its digits, as in `moves: 4`.
    pub fn text(&mut self, name: &'static str) -> Result<Option<String>> {
        self.typed(name, "a string", |value| match value.as_f64() {
            Some(number) => (number == f64::from(number as u32)).then(|| (number as u32).to_string()),
            None => value.as_string(),
        })
    }

    pub fn choice<T: Choice>(&mut self, name: &'static str) -> Result<Option<T>> {
        Ok(self.text(name)?.map(|text| T::parse(Setting::new(name), &text)).transpose()?)
    }

    pub fn limits(&mut self) -> Result<Limits> {
        self.limits_with_share(1.0)
    }

    /// For a search of which this module holds only a share, and JavaScript the rest.
    pub fn limits_with_share(&mut self, share: f64) -> Result<Limits> {
        let memory = share * self.amount("max_memory")?.unwrap_or(DEFAULT_MEMORY);
        let mut limits = Limits::new().memory(memory as usize);
        if let Some(milliseconds) = self.amount("max_milliseconds")?.filter(|it| it.is_finite()) {
            limits = limits.time(Duration::try_from_secs_f64(milliseconds / 1e3).unwrap_or(Duration::MAX));
        }
        let expansions = self.amount("max_expansions")?.filter(|it| it.is_finite());
        Ok(expansions.into_iter().fold(limits, |limits, count| limits.expansions(count as u64)))
    }
}
