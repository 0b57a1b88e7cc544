//! What mazes and tables have in common: symbols, the meaning of 0, and marks.

use sunward::grid::{Cell, MAX_CELL_COST};
use sunward::{Grid, Message, message};

use super::{MapFile, MapFormat, ZERO, Zero};

/// A cell as it is written.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Symbol {
    Wall,
    Floor,
    Start,
    Goal,
    Number(f64),
}

impl Symbol {
    pub fn of(character: char) -> Option<Self> {
        match character {
            '#' | 'x' | 'X' => Some(Self::Wall),
            '.' | ' ' | '\u{a0}' => Some(Self::Floor),
            'S' | 's' => Some(Self::Start),
            'G' | 'g' => Some(Self::Goal),
            _ => character.to_digit(10).map(|digit| Self::Number(digit.into())),
        }
    }
}

/// Turns symbols into costs, and remembers the marks among them.
pub(super) struct Legend {
    zero: Option<Zero>,
    start: Option<Cell>,
    goals: Vec<Cell>,
}

impl Legend {
    pub fn new(zero: Option<Zero>) -> Self {
        Self { zero, start: None, goals: Vec::new() }
    }

    pub fn cost(&mut self, symbol: Symbol, cell @ (x, y): Cell) -> Result<f64, Message> {
        match symbol {
            Symbol::Wall | Symbol::Number(f64::INFINITY) => return Ok(f64::INFINITY),
            Symbol::Number(number) => {
                return self.number(number).map_err(|fault| message![format!("cell {x},{y} "), fault]);
            }
            Symbol::Floor => {}
            Symbol::Goal => self.goals.push(cell),
            Symbol::Start => {
                if let Some((first_x, first_y)) = self.start.replace(cell) {
                    return Err(
                        format!("cells {first_x},{first_y} and {x},{y} are both S; keep one start").into()
                    );
                }
            }
        }
        Ok(1.0)
    }

    fn number(&self, number: f64) -> Result<f64, Message> {
        match (number, self.zero) {
            _ if number.is_nan() => Err("is NaN; give it a cost, or write # for a wall".into()),
            (..0.0, _) => Err("is negative; give it a cost of zero or more, or write # for a wall".into()),
            (0.0, None) => Err(message![
                "is 0, which could mean three things; say which with ",
                ZERO.to("wall"),
                ", ",
                ZERO.to("floor"),
                " (other numbers are then walls) or ",
                ZERO.to("cost")
            ]),
            (0.0, Some(Zero::Floor)) => Ok(1.0),
            (0.0, Some(Zero::Wall)) | (_, Some(Zero::Floor)) => Ok(f64::INFINITY),
            (..=MAX_CELL_COST, _) => Ok(number),
            _ => Err("is past the limit of 1e100; write # for a wall".into()),
        }
    }

    pub fn finish(self, grid: Grid, format: MapFormat) -> MapFile {
        MapFile { format, start: self.start, goals: self.goals, zero: self.zero, ..MapFile::new(grid) }
    }
}

pub(super) fn uneven_row(cells: usize, (other_line, other_cells): (u64, usize)) -> String {
    format!("this row has {cells} cells, but the one on line {other_line} has {other_cells}; make them equal")
}
