//! The part of a grid that is shown, and how large.

use sunward::Grid;
use sunward::grid::{Cell, Moves};

use crate::indexed;
use crate::palette::{self, channels};
use crate::plane::{Area, Point};
use crate::svg::{Svg, outline};

/// The most pixels along a side of the map's image.
const MOST_PIXELS: u32 = 1_024;
/// The image's opacities: the floor's is 0, and a wall's is this.
const WALL: u8 = 16;
/// The opacity of the dearest terrain.
const DEAREST: f64 = 8.0;
/// Smaller hexagons are drawn as squares.
const LEAST_HEXAGON: f64 = 5.0;

pub struct Window {
    pub corner: [u32; 2],
    pub size: [u32; 2],
    /// Cells along a side of one pixel of the image.
    pub shrink: u32,
    /// A cell's side on the page.
    pub cell: f64,
    /// How far into its cell a position lies.
    pub inset: f64,
    /// The moves, if the cells are drawn as hexagons.
    pub hexagons: Option<Moves>,
}

impl Window {
    pub fn new(grid: &Grid, touched: impl Iterator<Item = Cell>, moves: Moves, panels: usize) -> Self {
        let whole = [grid.width(), grid.height()];
        let (corner, size) = if whole[0].max(whole[1]) <= MOST_PIXELS {
            ([0; 2], whole)
        } else {
            let extent = Area::around(touched.map(|(x, y)| [x, y].map(f64::from)));
            let extent = extent.grown(16.0 + 0.05 * extent.size()[0].max(extent.size()[1]));
            let corner = [0, 1].map(|axis| (extent.least[axis] as u32).min(whole[axis] - 1));
            (corner, [0, 1].map(|axis| (extent.most[axis] as u32).min(whole[axis]) - corner[axis]))
        };
        let longest = size[0].max(size[1]);
        let shrink = longest.div_ceil(MOST_PIXELS);
        let (side, least) = if panels > 1 { (520.0, 0.5) } else { (800.0, 1.0) };
        // In halves, which are whole pixels of a PNG.
        let pixel = ((2.0 * side / f64::from(longest.div_ceil(shrink))).floor() / 2.0).clamp(least, 34.0);
        let inset = if moves == Moves::Any { 0.0 } else { 0.5 };
        let cell = pixel / f64::from(shrink);
        let hexagons = (moves.is_hexagonal() && cell >= LEAST_HEXAGON && size == whole).then_some(moves);
        Self { corner, size, shrink, cell, inset, hexagons }
    }

    pub fn area(&self) -> Area {
        if self.hexagons.is_some() {
            let last = [0, 1].map(|axis| self.size[axis].saturating_sub(2)..self.size[axis]);
            let cells = last[0].clone().flat_map(|x| last[1].clone().map(move |y| (x, y)));
            return Area::around(cells.map(|cell| self.centre(cell)).chain([[0.6 * self.cell; 2]]))
                .grown(0.6 * self.cell);
        }
        Area::sized(self.size.map(|cells| f64::from(cells) * self.cell))
    }

    /// With room for a mark on the map's edge.
    pub fn sheet_area(&self) -> Area {
        self.area().grown(if self.inset == 0.0 {
            14.0
        } else if self.cell < 16.0 {
            9.0
        } else {
            0.0
        })
    }

    pub fn centre(&self, (x, y): Cell) -> Point {
        if let Some(moves) = self.hexagons {
            return <[f64; 2]>::from(moves.centre((x, y))).map(|at| (at + 0.6) * self.cell);
        }
        [(x, 0), (y, 1)]
            .map(|(at, axis)| (f64::from(at) - f64::from(self.corner[axis]) + self.inset) * self.cell)
    }

    /// The column and row within the window.
    pub fn local(&self, (x, y): Cell) -> Option<[u32; 2]> {
        let local = [x.checked_sub(self.corner[0])?, y.checked_sub(self.corner[1])?];
        (local[0] < self.size[0] && local[1] < self.size[1]).then_some(local)
    }

    /// The points of a path, without those that it passes straight through.
    pub fn turns(&self, cells: &[Cell]) -> Vec<Point> {
        let step = |from: Cell, to: Cell| (to.0.wrapping_sub(from.0), to.1.wrapping_sub(from.1));
        let is_turn = |&index: &usize| match (cells.get(index.wrapping_sub(1)), cells.get(index + 1)) {
            (Some(&before), Some(&after)) => {
                self.hexagons.is_some() || step(before, cells[index]) != step(cells[index], after)
            }
            _ => true,
        };
        (0..cells.len()).filter(is_turn).map(|index| self.centre(cells[index])).collect()
    }

    /// Path data for these cells as hexagons.
    pub fn outline(&self, cells: impl Iterator<Item = Cell>) -> String {
        let is_pointy = self.centre((0, 0))[1] == self.centre((1, 0))[1];
        outline(cells.map(|cell| {
            let [x, y] = self.centre(cell);
            [0, 1, 2, 3, 4, 5, 6].map(|corner| {
                let (sine, cosine) =
                    f64::from(60 * corner + if is_pointy { 30 } else { 0 }).to_radians().sin_cos();
                [x + cosine * self.cell / 3f64.sqrt(), y + sine * self.cell / 3f64.sqrt()]
            })
        }))
    }

    /// An image with a pixel for each square of `block` cells a side, or for each hexagon.
    pub fn image(&self, pixels: &[u8], block: u32, palette: &[([u8; 3], u8)]) -> Svg {
        let (size, side) = (self.size.map(|cells| cells.div_ceil(block)), self.cell * f64::from(block));
        let mut svg = Svg::default();
        if self.hexagons.is_some() {
            for (level, &([red, green, blue], opacity)) in
                (0..).zip(palette).filter(|(_, colour)| colour.1 > 0)
            {
                let cells =
                    self.cells().zip(pixels).filter(|&(_, &pixel)| pixel == level).map(|(cell, _)| cell);
                svg.group(format_args!(r#"fill-opacity="{:.2}""#, f64::from(opacity) / 255.0), |svg| {
                    svg.fill(&self.outline(cells), &format!("#{red:02x}{green:02x}{blue:02x}"));
                });
            }
            return svg;
        }
        svg.window([0.0; 2], self.area(), |svg| {
            let image = indexed::png(pixels, size, (side as u32).clamp(1, 16), palette);
            svg.image(Area::sized(size.map(|pixels| f64::from(pixels) * side)), &image);
        });
        svg
    }

    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        let ([left, top], [width, height]) = (self.corner, self.size);
        (top..top + height).flat_map(move |y| (left..left + width).map(move |x| (x, y)))
    }

    /// Walls, and terrain as a shade that the search shows through.
    pub fn walls(&self, grid: &Grid) -> Svg {
        let costs = self.cells().filter_map(|cell| grid.cost(cell)).map(f64::ln_1p);
        let (least, most) =
            costs.fold((f64::MAX, 0.0_f64), |(least, most), it| (least.min(it), most.max(it)));
        let shade =
            |cost: f64| if most > least { DEAREST * (cost.ln_1p() - least) / (most - least) } else { 0.0 };
        let [columns, rows] = self.size.map(|cells| cells.div_ceil(self.shrink));
        let mut sums = vec![(0.0, 0.0); (columns * rows) as usize];
        for cell @ (x, y) in self.cells() {
            let pixel = (y - self.corner[1]) / self.shrink * columns + (x - self.corner[0]) / self.shrink;
            let (sum, count) = &mut sums[pixel as usize];
            (*sum, *count) = (*sum + grid.cost(cell).map_or(WALL.into(), shade), *count + 1.0);
        }
        let pixels = Vec::from_iter(sums.iter().map(|(sum, count)| (sum / count).round() as u8));
        let palette =
            Vec::from_iter((0..=WALL).map(|level| (channels(palette::WALL), level.saturating_mul(16))));
        let mut svg = self.image(&pixels, self.shrink, &palette);
        if self.cell >= 10.0 {
            let [width, height] = self.area().most;
            let at = |line: u32| f64::from(line) * self.cell;
            let columns = (1..self.size[0]).map(|x| [[at(x), 0.0], [at(x), height]]);
            let rows = (1..self.size[1]).map(|y| [[0.0, at(y)], [width, at(y)]]);
            let lines = if self.hexagons.is_some() {
                self.outline(self.cells())
            } else {
                outline(columns.chain(rows))
            };
            svg.group(format_args!(r#"stroke-opacity=".13""#), |svg| svg.stroke(&lines, palette::WALL, 0.8));
        }
        svg
    }

    pub fn remarks(&self, grid: &Grid, moves: Moves) -> impl Iterator<Item = String> {
        let ([left, top], [width, height]) = (self.corner, self.size);
        let part = (self.size != [grid.width(), grid.height()]).then(|| {
            format!("The part of the map from {left},{top} to {},{}.", left + width - 1, top + height - 1)
        });
        let squares = (moves.is_hexagonal() && self.hexagons.is_none())
            .then(|| "Hexagons this small are drawn as squares.".into());
        part.into_iter().chain(squares).chain(grid.has_terrain().then(|| "Greyer cells cost more.".into()))
    }
}
