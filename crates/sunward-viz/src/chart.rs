//! Axes with round numbers.

use crate::palette::{FAINT_INK, RULE};
use crate::plane::{Area, Point};
use crate::svg::{Font, Svg};
use crate::text::{self, number};

const FIGURES: Font = Font::new(12.0).colour(FAINT_INK);

pub struct Chart {
    /// The values at the edges of the frame.
    values: Area,
    pub frame: Area,
}

/// About five round values within a range.
fn ticks(least: f64, most: f64, is_whole: bool) -> Vec<f64> {
    let rough = ((most - least) / 6.0).max(if is_whole { 1.0 } else { f64::MIN_POSITIVE });
    let power = 10_f64.powf(rough.log10().floor());
    let step =
        [1.0, 2.0, 5.0].map(|it| it * power).into_iter().find(|&step| step >= rough).unwrap_or(10.0 * power);
    let multiples = (0..8).map(|index| ((least / step).ceil() + f64::from(index)) * step + 0.0);
    multiples.filter(|&tick| tick <= most).collect()
}

impl Chart {
    /// Draws the axes for these values into an area. `is_whole` keeps each axis's ticks to whole numbers.
    pub fn new(svg: &mut Svg, area: Area, values: Area, names: [&str; 2], is_whole: [bool; 2]) -> Self {
        let [columns, rows] = [0, 1].map(|axis| ticks(values.least[axis], values.most[axis], is_whole[axis]));
        let indent =
            rows.iter().map(|&row| text::width(&number(row), FIGURES.size)).fold(8.0, f64::max) + 8.0;
        let frame = Area {
            least: [area.least[0] + indent, area.least[1] + 26.0],
            most: [area.most[0] - 20.0, area.most[1] - 42.0],
        };
        let chart = Self { values, frame };
        for row in rows {
            let [_, y] = chart.place([0.0, row]);
            svg.line(&[[frame.least[0], y], [frame.most[0], y]], RULE, 0.6);
            svg.text([frame.least[0] - 6.0, y], FIGURES.ending(), &number(row));
        }
        svg.line(&[[frame.least[0], frame.most[1]], frame.most], FAINT_INK, 1.0);
        for column in columns {
            let [x, _] = chart.place([column, 0.0]);
            svg.line(&[[x, frame.most[1]], [x, frame.most[1] + 4.0]], FAINT_INK, 1.0);
            svg.text([x, frame.most[1] + 14.0], FIGURES, &number(column));
        }
        svg.text([frame.centre()[0], area.most[1] - 9.0], FIGURES, names[0]);
        svg.text([area.least[0], area.least[1] + 9.0], FIGURES.starting(), names[1]);
        chart
    }

    pub fn place(&self, value: Point) -> Point {
        let [x, y] = [0, 1].map(|axis| (value[axis] - self.values.least[axis]) / self.values.size()[axis]);
        let [x, y] = [x, y].map(|share| if share.is_nan() { 0.5 } else { share.clamp(0.0, 1.0) });
        [self.frame.least[0] + x * self.frame.size()[0], self.frame.most[1] - y * self.frame.size()[1]]
    }
}
