//! Writing SVG elements. All text passes through here, and is escaped.

use std::fmt::{self, Display, Write};
use std::hash::BuildHasher;

use foldhash::quality::FixedState;

use crate::palette::{INK, PAPER};
use crate::plane::{Area, Point, distance};
use crate::text::escaped;

/// The attributes that every element inherits.
pub const DEFAULTS: &str = r#"font-family="Helvetica Neue,Helvetica,Arial,sans-serif" stroke-linecap="round" stroke-linejoin="round""#;

#[derive(Clone, Default)]
pub struct Svg(String);

#[derive(Clone, Copy)]
pub struct Font {
    pub size: f64,
    colour: &'static str,
    anchor: &'static str,
    is_bold: bool,
    has_halo: bool,
}

impl Font {
    pub const fn new(size: f64) -> Self {
        Self { size, colour: INK, anchor: "middle", is_bold: false, has_halo: false }
    }

    pub const fn colour(self, colour: &'static str) -> Self {
        Self { colour, ..self }
    }

    pub const fn starting(self) -> Self {
        Self { anchor: "start", ..self }
    }

    pub const fn ending(self) -> Self {
        Self { anchor: "end", ..self }
    }

    pub const fn bold(self) -> Self {
        Self { is_bold: true, ..self }
    }

    /// Keeps the text legible on top of lines.
    pub const fn halo(self) -> Self {
        Self { has_halo: true, ..self }
    }
}

/// A length to a tenth of a pixel. Quarters stay, since the centres of the smallest cells lie on them.
pub struct Px(pub f64);

impl Display for Px {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let parts = if (4.0 * self.0).fract() == 0.0 { 4.0 } else { 10.0 };
        write!(f, "{}", (self.0 * parts).round() / parts + 0.0)
    }
}

fn place(area: Area) -> String {
    let [[x, y], [width, height]] = [area.least, area.size()].map(|pair| pair.map(Px));
    format!(r#"x="{x}" y="{y}" width="{width}" height="{height}""#)
}

pub fn view_box(area: Area) -> String {
    let [[x, y], [width, height]] = [area.least, area.size()].map(|pair| pair.map(Px));
    format!(r#"viewBox="{x} {y} {width} {height}""#)
}

/// Path data for lines through points. It leaves out those too near the one before to show.
pub fn outline(lines: impl IntoIterator<Item: AsRef<[Point]>>) -> String {
    let mut data = String::new();
    for line in lines {
        let (line, mut last) = (line.as_ref(), None);
        for (index, &point) in line.iter().enumerate() {
            if index + 1 == line.len() || last.is_none_or(|last| distance(last, point) > 0.4) {
                _ = write!(data, "{}{} {}", if index == 0 { 'M' } else { ' ' }, Px(point[0]), Px(point[1]));
                last = Some(point);
            }
        }
    }
    data
}

impl Svg {
    fn element(&mut self, markup: fmt::Arguments<'_>) {
        _ = writeln!(self.0, "{markup}");
    }

    pub fn append(&mut self, other: &Self) {
        self.0 += &other.0;
    }

    pub fn stroke(&mut self, outline: &str, colour: &str, width: f64) {
        if !outline.is_empty() {
            self.element(format_args!(
                r#"<path d="{outline}" fill="none" stroke="{colour}" stroke-width="{}"/>"#,
                Px(width)
            ));
        }
    }

    pub fn line(&mut self, points: &[Point], colour: &str, width: f64) {
        self.stroke(&outline([points]), colour, width);
    }

    pub fn dashed(&mut self, points: &[Point], colour: &str, width: f64) {
        self.group(format_args!(r#"stroke-dasharray="2 6""#), |svg| svg.line(points, colour, width));
    }

    pub fn polygon(&mut self, points: &[Point], colour: &str) {
        self.fill(&outline([points]), colour);
    }

    /// A polygon that keeps its size on a map that zooms.
    pub fn arrowhead(&mut self, corners: [Point; 3], colour: &str) {
        self.group(format_args!(r#"class="mark""#), |svg| svg.polygon(&corners, colour));
    }

    /// A ring that runs against the one around it is a hole.
    pub fn fill(&mut self, outline: &str, colour: &str) {
        if !outline.is_empty() {
            self.element(format_args!(r#"<path d="{outline}z" fill="{colour}"/>"#));
        }
    }

    /// Many discs as one element: lines of no length, with round ends.
    pub fn dots(&mut self, centres: impl IntoIterator<Item = Point>, colour: &str, radius: f64) {
        let data: String = centres.into_iter().map(|[x, y]| format!("M{} {}h.01", Px(x), Px(y))).collect();
        self.stroke(&data, colour, 2.0 * radius);
    }

    pub fn circle(&mut self, [x, y]: Point, radius: f64, fill: &str, (rim, width): (&str, f64)) {
        let [x, y, radius, width] = [x, y, radius, width].map(Px);
        self.element(format_args!(
            r#"<circle cx="{x}" cy="{y}" r="{radius}" fill="{fill}" stroke="{rim}" stroke-width="{width}"/>"#
        ));
    }

    /// A disc with a letter or a number on it.
    pub fn badge(&mut self, centre: Point, radius: f64, colour: &str, text: &str) {
        self.circle(centre, radius, colour, (PAPER, 1.5));
        self.text(
            centre,
            Font::new(radius * if text.len() > 1 { 1.0 } else { 1.25 }).colour(PAPER).bold(),
            text,
        );
    }

    pub fn rectangle(&mut self, area: Area, rounding: f64, colour: &str) {
        self.element(format_args!(r#"<rect {} rx="{}" fill="{colour}"/>"#, place(area), Px(rounding)));
    }

    /// `y` is the middle of the letters.
    pub fn text(&mut self, [x, y]: Point, font: Font, text: &str) {
        let Font { size, colour, anchor, .. } = font;
        let weight = if font.is_bold { r#" font-weight="bold""# } else { "" };
        let halo =
            if font.has_halo { r##" stroke="#fff" stroke-width="3" paint-order="stroke""## } else { "" };
        let [x, y, size] = [x, y + 0.36 * size, size].map(Px);
        self.element(format_args!(
            r#"<text x="{x}" y="{y}" font-size="{size}" fill="{colour}" text-anchor="{anchor}"{weight}{halo}>{}</text>"#,
            escaped(text)
        ));
    }

    pub fn image(&mut self, area: Area, base64_png: &str) {
        self.element(format_args!(
            r#"<image {} preserveAspectRatio="none" image-rendering="optimizeSpeed" style="image-rendering:pixelated" href="data:image/png;base64,{base64_png}"/>"#,
            place(area)
        ));
    }

    pub fn group(&mut self, attributes: fmt::Arguments<'_>, content: impl FnOnce(&mut Self)) {
        self.element(format_args!("<g {attributes}>"));
        content(self);
        self.element(format_args!("</g>"));
    }

    /// What a replay hides until this step.
    pub fn shown_from(&mut self, step: u32, content: impl FnOnce(&mut Self)) {
        self.group(format_args!(r#"data-from="{step}""#), content);
    }

    /// Likewise, and while another path is shown alone.
    pub fn path_from(&mut self, step: u32, rank: usize, content: impl FnOnce(&mut Self)) {
        self.group(format_args!(r#"data-from="{step}" data-path="{rank}""#), content);
    }

    /// Shows the part `view` of the content with its corner at `corner`, and clips the rest.
    pub fn window(&mut self, corner: Point, view: Area, content: impl FnOnce(&mut Self)) {
        let area = Area { least: corner, most: [0, 1].map(|axis| corner[axis] + view.size()[axis]) };
        self.element(format_args!("<svg {} {}>", place(area), view_box(view)));
        content(self);
        self.element(format_args!("</svg>"));
    }

    /// Stores content once, and returns what refers to it. The id comes from the content, as a notebook
    /// puts many drawings in one document.
    pub fn define(&mut self, content: &Self) -> Self {
        let id = FixedState::default().hash_one(&content.0);
        self.element(format_args!(r#"<defs><g id="s{id:x}">{content}</g></defs>"#));
        Self(format!("<use href=\"#s{id:x}\"/>\n"))
    }
}

impl Display for Svg {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}
