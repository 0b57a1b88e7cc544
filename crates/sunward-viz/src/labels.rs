//! Putting labels where they cover least.

use crate::plane::{Area, Point, between, distance, moved};
use crate::svg::{Font, Svg};
use crate::text;

/// What is on a sheet already.
#[derive(Default)]
pub struct Crowd {
    /// Points along lines.
    marks: Vec<Point>,
    areas: Vec<Area>,
    /// Where labels must stay, if the sheet cannot grow.
    bounds: Option<Area>,
}

fn size_of(label: &str, font: Font) -> Point {
    [text::width(label, font.size), font.size]
}

impl Crowd {
    pub fn within(bounds: Area) -> Self {
        Self { bounds: Some(bounds), ..Self::default() }
    }

    pub fn add_line(&mut self, points: &[Point]) {
        for leg in points.windows(2) {
            let count = (distance(leg[0], leg[1]) / 4.0).ceil().clamp(1.0, 400.0) as u32;
            self.marks
                .extend((0..=count).map(|step| between(leg[0], leg[1], f64::from(step) / f64::from(count))));
        }
    }

    pub fn add_disc(&mut self, centre: Point, radius: f64) {
        self.areas.push(Area::centred(centre, [2.0 * radius; 2]));
    }

    /// The rectangle around all of it.
    pub fn extent(&self) -> Area {
        Area::around(
            self.areas.iter().flat_map(|area| [area.least, area.most]).chain(self.marks.iter().copied()),
        )
    }

    /// Writes a label beside a disc.
    pub fn label_disc(&mut self, svg: &mut Svg, (centre, radius): (Point, f64), font: Font, label: &str) {
        const SLANT: f64 = std::f64::consts::FRAC_1_SQRT_2;
        let straight = [[0.0, -1.0], [0.0, 1.0], [1.0, 0.0], [-1.0, 0.0]];
        let slanted = [[SLANT, -SLANT], [-SLANT, -SLANT], [SLANT, SLANT], [-SLANT, SLANT]];
        let size = size_of(label, font);
        let beside = |way: Point| {
            let reach =
                |axis: usize| if way[axis] == 0.0 { 0.0 } else { way[axis].signum() * size[axis] / 2.0 };
            [0, 1].map(|axis| centre[axis] + way[axis] * (radius + 5.0) + reach(axis))
        };
        self.write(svg, straight.into_iter().chain(slanted).map(beside), font, label);
    }

    /// Writes a label beside a line. Each choice is a point on it and the way across it there.
    pub fn label_line(
        &mut self,
        svg: &mut Svg,
        choices: &[(Point, Point)],
        gap: f64,
        font: Font,
        label: &str,
    ) {
        let size = size_of(label, font);
        let centres = choices.iter().flat_map(|&(point, way)| {
            let reach = gap + (way[0].abs() * size[0] + way[1].abs() * size[1]) / 2.0;
            [-reach, reach].map(|reach| moved(point, way, reach))
        });
        self.write(svg, centres, font, label);
    }

    /// Of centres that are as good, the first wins.
    fn write(&mut self, svg: &mut Svg, centres: impl Iterator<Item = Point>, font: Font, label: &str) {
        let harm = |area: &Area| {
            let is_outside =
                self.bounds.is_some_and(|bounds| !bounds.contains(area.least) || !bounds.contains(area.most));
            let (near, touched) = (area.grown(2.0), area.grown(0.5));
            self.marks.iter().filter(|&&mark| near.contains(mark)).count()
                + 20 * self.areas.iter().filter(|other| other.meets(touched)).count()
                + 10_000 * usize::from(is_outside)
        };
        if let Some(area) = centres.map(|centre| Area::centred(centre, size_of(label, font))).min_by_key(harm)
        {
            svg.text(area.centre(), font.halo(), label);
            self.areas.push(area);
        }
    }
}
