//! A trace as it is drawn: placed on a sheet, and thinned to a cap.

use std::hash::Hash;

use foldhash::{HashMap, HashSet};

use crate::Trace;
use crate::palette::{BRANCH, CLOSED, CLOSED_BACKWARD, OPEN};
use crate::plane::Point;
use crate::svg::{Svg, outline};
use crate::text::counted;
use crate::trace::{NONE, Visit};

/// With more visits than this, lines to parents would hide the rest.
pub const MOST_BRANCHES: usize = 4_000;

#[derive(Clone)]
pub struct Replay {
    pub visits: Vec<Visit>,
    /// For each visit, a cell's number or an index into the points.
    pub places: Vec<u32>,
    /// For a listing, the places along each visit's candidate.
    pub trails: Vec<Vec<u32>>,
    /// The places where the path that was found begins and ends. A search stops without expanding one of them.
    pub ends: Vec<u32>,
    pub steps: u32,
    pub ground: Ground,
    /// How it was thinned, in words.
    pub thinning: Option<String>,
    /// What the page shows instead, if that packs into this many bytes.
    pub unthinned: Option<(Box<Self>, usize)>,
    /// Whether no visit is left out.
    pub is_whole: bool,
    pub shows_queue: bool,
    pub shows_branches: bool,
    pub bend: Bend,
}

/// Where the way from a parent turns. A straight line for a jump could cross walls.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bend {
    None,
    AfterVertical,
    AfterDiagonal,
}

impl Bend {
    fn line(self, from: Point, to: Point) -> Vec<Point> {
        let [dx, dy] = [to[0] - from[0], to[1] - from[1]];
        let side = dx.abs().min(dy.abs());
        match self {
            Self::None => vec![from, to],
            Self::AfterVertical => vec![from, [from[0], to[1]], to],
            Self::AfterDiagonal => vec![from, [from[0] + side.copysign(dx), from[1] + side.copysign(dy)], to],
        }
    }
}

#[derive(Clone)]
pub enum Ground {
    /// Cells are numbered row by row in the drawing's lattice. A visit colours a square of `block` cells a side.
    Cells {
        block: u32,
    },
    Points {
        centres: Vec<Point>,
        labels: Vec<String>,
        radius: f64,
    },
}

impl Replay {
    /// Keeps an even sample of at most `cap` visits, among the states that `is_shown`. `locate` is asked once for
    /// each, with its first visit.
    pub fn of_points<S: Clone + Eq + Hash>(
        (trace, path): (&Trace<S>, &[S]),
        (cap, radius): (usize, f64),
        is_shown: impl Fn(&S) -> bool,
        mut locate: impl FnMut(&S, &Visit) -> (Point, String),
    ) -> Self {
        let shown = Vec::from_iter((0..trace.visits.len()).filter(|&index| is_shown(&trace.states[index])));
        let stride = shown.len().div_ceil(cap.max(1)).max(1);
        let kept = trace.select(&Vec::from_iter(shown.into_iter().step_by(stride)));
        let (mut known, mut centres, mut labels) = (HashMap::default(), Vec::new(), Vec::new());
        let mut place_of = |state: &S, visit: &Visit| {
            *known.entry(state.clone()).or_insert_with(|| {
                let (centre, label) = locate(state, visit);
                centres.push(centre);
                labels.push(label);
                centres.len() as u32 - 1
            })
        };
        let places = kept.iter().map(|(state, visit)| place_of(state, visit)).collect();
        let trails = kept.trails.iter().zip(&kept.visits).map(|(trail, visit)| {
            trail.iter().filter(|state| is_shown(state)).map(|state| place_of(state, visit)).collect()
        });
        let trails = trails.collect();
        let stride = trace.stride.saturating_mul(stride as u64);
        let thinning = (stride > 1).then(|| {
            format!(
                "Thinned to a cap of {} states: about 1 in {} is shown.",
                counted(cap as u64),
                counted(stride)
            )
        });
        Self {
            shows_branches: stride == 1 && kept.visits.len() <= MOST_BRANCHES,
            is_whole: stride == 1 && kept.visits.len() == trace.visits.len(),
            visits: kept.visits,
            places,
            trails,
            ends: path
                .first()
                .into_iter()
                .chain(path.last())
                .filter_map(|end| known.get(end).copied())
                .collect(),
            steps: trace.steps,
            ground: Ground::Points { centres, labels, radius },
            thinning,
            unthinned: None,
            shows_queue: false,
            bend: Bend::None,
        }
    }

    /// Points as the search left them.
    pub fn ending(&self) -> Svg {
        let mut svg = Svg::default();
        let Ground::Points { centres, radius, .. } = &self.ground else { return svg };
        let centre = |visit: usize| centres[self.places[visit] as usize];
        let visits = || self.visits.iter().enumerate();
        if self.shows_branches {
            let kept = visits()
                .filter(|(_, visit)| visit.parent != NONE && (visit.is_expanded || visit.left == NONE));
            svg.stroke(
                &outline(
                    kept.map(|(index, visit)| self.bend.line(centre(visit.parent as usize), centre(index))),
                ),
                BRANCH,
                0.8,
            );
        }
        let colour_of = |visit: &Visit| match visit {
            Visit { left: NONE, .. } => Some(OPEN),
            Visit { is_expanded: true, is_backward, .. } => {
                Some(if *is_backward { CLOSED_BACKWARD } else { CLOSED })
            }
            _ => None,
        };
        // Where the halves of a search meet, a node is open in one and closed in the other. Closed wins.
        for colour in [OPEN, CLOSED_BACKWARD, CLOSED] {
            let mut seen = HashSet::default();
            let centres = visits()
                .filter(|(_, visit)| colour_of(visit) == Some(colour))
                .map(|(index, _)| centre(index));
            svg.dots(centres.filter(|centre| seen.insert(centre.map(|it| it as i32))), colour, *radius);
        }
        svg
    }
}
