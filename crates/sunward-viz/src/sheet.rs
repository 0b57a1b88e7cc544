//! One part of a drawing, as both the picture and the page take it.

use crate::palette::{CLOSED, CLOSED_BACKWARD, OPEN, of_path};
use crate::plane::{Area, Point};
use crate::replay::{Ground, Replay};
use crate::svg::Svg;

#[derive(Clone, Default)]
pub struct Sheet {
    pub title: String,
    pub caption: String,
    pub area: Area,
    pub under: Svg,
    /// The search as it ended. The page draws `replay` in its place.
    pub explored: Svg,
    pub over: Svg,
    /// For the page, whole paths of which `over` has only what no better one covers.
    pub lone_paths: Svg,
    /// Whether lines and marks keep their size when the page zooms in.
    pub is_map: bool,
    pub legend: Vec<Key>,
    /// What the reader should know of what is left out.
    pub remarks: Vec<String>,
    /// What the reader of the page should know of its steps.
    pub page_remarks: Vec<String>,
    pub replay: Option<Replay>,
    pub slides: Option<Slides>,
    /// What the page says when these points are pointed at.
    pub spots: Vec<(Point, String)>,
    /// Whether the picture is thinned as the replay is.
    pub is_pictured_thin: bool,
    /// What the page says from each step on.
    pub log: Vec<(u32, String)>,
    pub medium: Medium,
}

/// Where a sheet appears.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Medium {
    #[default]
    Both,
    Picture,
    Page,
}

/// A puzzle's board, whose tiles slide as the page plays.
#[derive(Clone)]
pub struct Slides {
    pub width: usize,
    pub tiles: Vec<u8>,
    /// Empty without a solution.
    pub goal: Vec<u8>,
    /// Where the blank is after each move.
    pub blanks: Vec<usize>,
    /// The steps before the first move.
    pub delay: u32,
}

/// An entry of a legend.
#[derive(Clone)]
pub struct Key {
    pub colour: &'static str,
    pub is_line: bool,
    pub text: String,
    pub is_for_page_only: bool,
    /// The path that it shows alone, when it is pressed.
    pub rank: Option<usize>,
}

impl Key {
    pub fn line(colour: &'static str, text: impl Into<String>) -> Self {
        Self { colour, is_line: true, text: text.into(), is_for_page_only: false, rank: None }
    }

    /// For one of `count` paths.
    pub fn path(rank: usize, count: usize, text: String) -> Self {
        Self { rank: (count > 1).then_some(rank), ..Self::line(of_path(rank), text) }
    }

    pub fn patch(colour: &'static str, text: impl Into<String>) -> Self {
        Self { is_line: false, ..Self::line(colour, text) }
    }
}

impl Sheet {
    /// Adds a replay, and if `is_pictured` its ending. A sheet with no visits has nothing to replay.
    pub fn play(&mut self, replay: Replay, is_pictured: bool) {
        if replay.visits.is_empty() {
            return;
        }
        let has_backward = replay.visits.iter().any(|visit| visit.is_backward && visit.is_expanded);
        let backward = has_backward.then_some((CLOSED_BACKWARD, "closed from the goal"));
        for (colour, text) in [(CLOSED, "closed")].into_iter().chain(backward).chain([(OPEN, "open")]) {
            self.legend.push(Key { is_for_page_only: !is_pictured, ..Key::patch(colour, text) });
        }
        if is_pictured {
            self.explored = replay.ending();
        }
        self.is_pictured_thin = is_pictured && matches!(replay.ground, Ground::Points { .. });
        self.replay = Some(replay);
    }

    /// The last step at which anything changes.
    pub fn length(&self) -> u32 {
        self.log
            .iter()
            .map(|(step, _)| *step)
            .chain(self.replay.as_ref().map(|it| it.steps))
            .max()
            .unwrap_or(0)
    }
}

/// A grid's cells, for the viewer's pointer.
#[derive(Clone)]
pub struct Lattice {
    pub corner: [u32; 2],
    pub size: [u32; 2],
    /// The centre of the first cell, and how far apart columns and rows are.
    pub first: Point,
    pub pitch: Point,
    /// How far odd rows lie to the right, and odd columns lower.
    pub stagger: Point,
    /// For each cell, 0 if it is a wall, or else its place in `costs`, counted from 1.
    pub levels: Vec<u8>,
    pub costs: Vec<f64>,
    pub is_rough: bool,
}
