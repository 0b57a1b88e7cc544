//! A path as a strip of cards: a puzzle's boards, or any states by their labels.

use std::fmt::Display;
use std::hash::Hash;

use sunward::Path;
use sunward::puzzle::{Board, Move};

use crate::palette::{EARLY, FAINT_INK, FLOOR, INK, PAPER, PATHS, WALL};
use crate::plane::{Area, Point, moved};
use crate::sheet::{Key, Medium, Sheet, Slides};
use crate::svg::{Font, Svg};
use crate::text::{self, counted, shortened};
use crate::{Drawing, Panel, Trace, space};

/// The most cards in a strip, and the most tiles on them. The middle of a longer path is left out.
const MOST_CARDS: usize = 100;
const MOST_TILES: usize = 3_000;
const NOTE: Font = Font::new(12.0).colour(FAINT_INK);

/// How a strip is laid out.
struct Cards {
    count: usize,
    most: usize,
    size: Point,
    /// Between the cards of a row.
    gap: f64,
    widest: f64,
}

impl Cards {
    /// `card` draws a state, given its position in the path and its corner. `step` names the move that led to
    /// one, which a replay makes `delay` steps late.
    fn draw(
        &self,
        sheet: &mut Sheet,
        delay: u32,
        step: impl Fn(usize) -> String,
        card: impl Fn(&mut Svg, usize, Point),
    ) {
        let left_out = self.count.saturating_sub(self.most);
        let shown =
            (0..self.count).filter(|index| !(self.most / 2..self.most / 2 + left_out).contains(index));
        let pitch = [self.size[0] + self.gap, self.size[1] + 32.0];
        let columns = ((self.widest / pitch[0]) as usize).clamp(1, self.count.max(1));
        for (slot, index) in shown.enumerate() {
            let corner = [(slot % columns) as f64 * pitch[0], (slot / columns) as f64 * pitch[1]];
            let (when, area) = (
                delay.saturating_add(slot as u32),
                Area { least: corner, most: moved(corner, self.size, 1.0) },
            );
            let words = if index == 0 { "start".into() } else { format!("{index}. {}", step(index)) };
            sheet.under.rectangle(area, 5.0, FLOOR);
            sheet.over.shown_from(if index == 0 { 0 } else { when }, |svg| {
                card(svg, index, corner);
                svg.text([area.centre()[0], area.most[1] + 12.0], NOTE, &words);
            });
            sheet.log.extend((index > 0).then(|| (when, format!("Move {words}"))));
            sheet.area = sheet.area.with(Area { most: [area.most[0], area.most[1] + 22.0], ..area });
        }
        if left_out > 0 {
            sheet.remarks.push(format!(
                "{} moves after move {} are left out.",
                counted(left_out as u64),
                self.most / 2 - 1
            ));
        }
    }
}

impl Drawing {
    /// Each panel's first path as a strip of boards, or `start` alone where there is none. A replay plots
    /// each board that a trace met by its *g* and *h*, and then slides the tiles.
    ///
    /// ```
    /// use sunward::Limits;
    /// use sunward::puzzle::{Board, Puzzle};
    /// use sunward_viz::{Drawing, Panel, Trace};
    ///
    /// let (puzzle, start): (_, Board) = (Puzzle::new("123 804 765".parse()?), "283 104 765".parse()?);
    /// let (outcome, trace) = Trace::record(|observer| puzzle.solve_observed(&start, Limits::new(), observer));
    /// assert!(Drawing::puzzle(&start, &[Panel::from(outcome?).trace(trace)]).html().contains("4. right"));
    /// # Ok::<(), sunward::Error>(())
    /// ```
    pub fn puzzle(start: &Board, panels: &[Panel<Board, u32, Move>]) -> Self {
        let tile = if start.tiles().len() > 25 { 17.0 } else { 23.0 };
        let size = [start.width(), start.height()].map(|cells| cells as f64 * tile + 6.0);
        // Every board waits for the longest search, whose pace would leave no time to see a move.
        let delay = panels.iter().map(|panel| delay_of(panel.trace.as_ref())).max().unwrap_or(0);
        let mut sheets = Vec::new();
        for panel in panels {
            let path = panel.paths.first().filter(|path| !path.nodes.is_empty());
            let boards = path.map_or(std::slice::from_ref(start), |path| &path.nodes);
            let mut sheet = Sheet { medium: Medium::Picture, ..panel.sheet(Area::default()) };
            let search = panel
                .trace
                .as_ref()
                .and_then(|trace| space::sheet(trace, boards, Board::to_string, panels.len()));
            let mut page = search.unwrap_or(Sheet { medium: Medium::Page, ..Sheet::default() });
            (page.title, page.caption) = (sheet.title.clone(), sheet.caption.clone());
            let moves = (1..boards.len()).map(|index| {
                (delay.saturating_add(index as u32), format!("Move {index}. {}", word(path, index)))
            });
            page.log.extend(moves);
            page.slides = Some(slides(boards, delay));
            let widest = if panels.len() > 1 { 540.0 } else { 1_000.0 };
            let most = MOST_CARDS.min(MOST_TILES / start.tiles().len());
            let cards = Cards { count: boards.len(), most, size, gap: 14.0, widest };
            let card = |svg: &mut Svg, index: usize, corner| {
                draw_board(svg, &boards[..=index], &boards[boards.len() - 1], corner, tile)
            };
            cards.draw(&mut sheet, delay, |index| word(path, index).into(), card);
            if boards.len() > 1 {
                sheet.legend = vec![Key::patch(PATHS[0], "just moved"), Key::patch(EARLY, "in place")];
                let moves =
                    if boards.len() == 2 { "1 move".into() } else { format!("{} moves", boards.len() - 1) };
                sheet.remarks.insert(0, format!("{moves} of the blank."));
            }
            sheets.extend([sheet, page]);
        }
        let title = format!("A {}×{} sliding-tile puzzle", start.width(), start.height());
        Self::new(title, sheets, Svg::default())
    }

    /// A path through a state space of your own, as a strip of cards. `label` names a state, on one line or
    /// several. `moves[i]` describes the move from `states[i]`, and may be missing. The replay of a trace
    /// plots each state that was met by its *g* and *h*.
    ///
    /// ```
    /// let drawing = sunward_viz::Drawing::states(&["home", "park"], &["walk"], None, ToString::to_string);
    /// assert!(drawing.svg().contains("1. walk"));
    /// ```
    pub fn states<S: Clone + Eq + Hash>(
        states: &[S],
        moves: &[impl Display],
        trace: Option<&Trace<S>>,
        label: impl Fn(&S) -> String,
    ) -> Self {
        const FONT: Font = Font::new(14.0);
        let lines_of =
            |state: &S| Vec::from_iter(label(state).lines().take(12).map(|line| shortened(line, 48)));
        let shown = states.iter().take(MOST_CARDS).chain(states.iter().rev().take(MOST_CARDS)).map(lines_of);
        let step =
            |index: usize| moves.get(index - 1).map_or(String::new(), |it| shortened(&it.to_string(), 32));
        let note_widths =
            (1..states.len().min(MOST_CARDS)).map(|index| text::width(&step(index), NOTE.size) + 12.0);
        let size = shown.fold([note_widths.fold(84.0, f64::max), 36.0_f64], |[width, height], lines| {
            let widths = lines.iter().map(|line| text::width(line, FONT.size) + 24.0);
            [widths.fold(width, f64::max).ceil(), height.max(18.0 * (lines.len() + 1) as f64)]
        });
        let mut sheet = Sheet::default();
        let cards = Cards { count: states.len(), most: MOST_CARDS, size, gap: 26.0, widest: 1_000.0 };
        cards.draw(&mut sheet, delay_of(trace), step, |svg, index, corner| {
            let (centre, lines) = (moved(corner, size, 0.5), lines_of(&states[index]));
            svg.rectangle(Area::centred(centre, size), 5.0, EARLY);
            for (row, line) in lines.iter().enumerate() {
                svg.text(
                    [centre[0], centre[1] + 18.0 * (row as f64 - (lines.len() - 1) as f64 / 2.0)],
                    FONT,
                    line,
                );
            }
            if index + 1 < states.len() {
                let [x, y] = [corner[0] + size[0] + 9.0, centre[1]];
                svg.polygon(&[[x, y - 6.0], [x + 9.0, y], [x, y + 6.0]], PATHS[0]);
            }
        });
        sheet.area = sheet.area.with(Area::sized([sheet.area.most[0] + 20.0, 1.0]));
        let title = match states.len() {
            0 => "No path".into(),
            2 => "A path of 1 step".into(),
            count => format!("A path of {} steps", counted(count as u64 - 1)),
        };
        let mut search = trace.and_then(|trace| space::sheet(trace, states, &label, 1));
        // The strip may lie below the fold.
        search.iter_mut().for_each(|search| search.log = std::mem::take(&mut sheet.log));
        Self::new(title, search.into_iter().chain([sheet]).collect(), Svg::default())
    }
}

fn delay_of<S>(trace: Option<&Trace<S>>) -> u32 {
    trace.map_or(0, |trace| trace.steps)
}

fn slides(boards: &[Board], delay: u32) -> Slides {
    let blank = |board: &Board| board.tiles().iter().position(|&tile| tile == 0).unwrap_or(0);
    Slides {
        width: boards[0].width(),
        tiles: boards[0].tiles().to_vec(),
        goal: boards[1..].last().map_or(Vec::new(), |goal| goal.tiles().to_vec()),
        blanks: boards[1..].iter().map(blank).collect(),
        delay,
    }
}

fn word(path: Option<&Path<Board, u32, Move>>, index: usize) -> &'static str {
    match path.and_then(|path| path.edges.get(index - 1)) {
        Some(Move::Up) => "up",
        Some(Move::Down) => "down",
        Some(Move::Left) => "left",
        Some(Move::Right) => "right",
        None => "",
    }
}

/// Draws the last of `boards`.
fn draw_board(svg: &mut Svg, boards: &[Board], goal: &Board, corner: Point, side: f64) {
    let Some((board, earlier)) = boards.split_last() else { return };
    let size = [board.width(), board.height()].map(|cells| cells as f64 * side + 6.0);
    svg.rectangle(Area { least: corner, most: moved(corner, size, 1.0) }, 5.0, WALL);
    for (cell, &tile) in board.tiles().iter().enumerate().filter(|(_, tile)| **tile != 0) {
        let place = [cell % board.width(), cell / board.width()];
        let centre = [0, 1].map(|axis| corner[axis] + 3.0 + (place[axis] as f64 + 0.5) * side);
        let (face, ink) = if earlier.last().is_some_and(|before| before.tiles().get(cell) == Some(&0)) {
            (PATHS[0], PAPER)
        } else if goal.tiles().get(cell) == Some(&tile) && !(earlier.is_empty() && std::ptr::eq(board, goal))
        {
            (EARLY, INK)
        } else {
            (PAPER, INK)
        };
        svg.rectangle(Area::centred(centre, [side - 2.0; 2]), 3.0, face);
        svg.text(centre, Font::new(0.56 * side).colour(ink), &tile.to_string());
    }
}
