//! `--draw`: a picture or a replay of the answer.

use std::hash::Hash;
use std::path::PathBuf;

use anyhow::Context;
use sunward::{Cost, Event};
use sunward_viz::{Drawing, Format, Trace};

use crate::args::check_output;

#[derive(clap::Args)]
#[command(next_help_heading = "Output and limits")]
pub struct Draw {
    /// Also draw the answer: a picture in FILE.svg or FILE.png, or a replay in FILE.html
    #[arg(long, value_name = "FILE")]
    draw: Option<PathBuf>,
}

impl Draw {
    /// Refuses, before any work is done, a file that could not be written.
    pub fn check<'a>(&self, inputs: impl IntoIterator<Item = &'a PathBuf>) -> anyhow::Result<()> {
        let Some(path) = &self.draw else { return Ok(()) };
        Format::from_path(path).with_context(|| format!("--draw {}", path.display()))?;
        check_output(path, inputs)
    }

    pub fn is_wanted(&self) -> bool {
        self.draw.is_some()
    }

    pub fn is_replay(&self) -> bool {
        self.draw.as_ref().is_some_and(|path| Format::from_path(path) == Ok(Format::Html))
    }

    /// Writes the drawing, if one is wanted, and then prints: a closed pipe must not cost the file. If
    /// writing fails, the answer is still worth printing.
    pub fn save_then<T>(
        &self,
        drawing: impl FnOnce() -> Result<Drawing, sunward::Error>,
        print: impl FnOnce() -> anyhow::Result<T>,
    ) -> anyhow::Result<T> {
        let save = |path: &PathBuf| {
            let bytes = drawing()?.render(Format::from_path(path)?)?;
            anyhow::Ok(sunward_io::save(path, |out| out.write_all(&bytes))?)
        };
        let (saved, printed) = (self.draw.as_ref().map(save).transpose(), print());
        saved.and(printed)
    }
}

/// Runs a search with an observer if it `is_traced`, and otherwise with none.
pub fn traced<S: Clone + Eq + Hash + Send, C: Cost, T>(
    is_traced: bool,
    search: impl FnOnce(Option<&mut (dyn FnMut(Event<'_, S, C>) + Send)>) -> T,
) -> (T, Option<Trace<S>>) {
    if !is_traced {
        return (search(None), None);
    }
    let (result, trace) = Trace::record(|observer| search(Some(observer)));
    (result, Some(trace))
}
