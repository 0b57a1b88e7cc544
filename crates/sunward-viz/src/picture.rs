//! A drawing's sheets in one SVG document.

use crate::Drawing;
use crate::palette::{FAINT_INK, PAPER};
use crate::plane::{Area, Point};
use crate::sheet::{Key, Medium, Sheet};
use crate::svg::{DEFAULTS, Font, Px, Svg, view_box};
use crate::text::{self, escaped, shortened, wrapped};

const MARGIN: f64 = 24.0;
/// Sheets go side by side as far as this.
const WIDEST_ROW: f64 = 1_700.0;
/// Room for a caption, however small the sheet.
const NARROWEST: f64 = 300.0;
const LINE: f64 = 20.0;
const HEADING: Font = Font::new(18.0).starting().bold();
const TITLE: Font = Font::new(15.0).starting().bold();
const WORDS: Font = Font::new(13.0).starting();

pub fn compose(drawing: &Drawing) -> String {
    let sheets = Vec::from_iter(drawing.sheets.iter().filter(|sheet| sheet.medium != Medium::Page));
    let widest = sheets.iter().map(|sheet| width_of(sheet)).fold(NARROWEST, f64::max);
    let total: f64 = sheets.iter().map(|sheet| width_of(sheet) + MARGIN).sum();
    let rows = ((total / WIDEST_ROW).ceil() as usize).max(1);
    let (title, mut body) = (shortened(&drawing.title, 100), Svg::default());
    body.text([MARGIN, MARGIN + 8.0], HEADING, &title);
    let mut right = MARGIN + widest.max(1.1 * text::width(&title, HEADING.size));
    let mut top =
        paragraph(&mut body, [MARGIN, MARGIN + 22.0], WORDS.colour(FAINT_INK), &drawing.caption, widest);
    if sheets.iter().any(|sheet| !sheet.title.is_empty()) {
        top += 8.0;
    }
    for row in sheets.chunks(sheets.len().div_ceil(rows).max(1)) {
        let heads = row.iter().map(|sheet| head(&mut Svg::default(), sheet, [0.0; 2])).fold(0.0, f64::max);
        let (mut left, mut bottom) = (MARGIN, top);
        for sheet in row {
            head(&mut body, sheet, [left, top]);
            let corner = [left, top + heads + 8.0];
            body.window(corner, sheet.area, |svg| {
                [&sheet.under, &sheet.explored, &sheet.over].into_iter().for_each(|layer| svg.append(layer));
            });
            bottom =
                bottom.max(foot(&mut body, sheet, [left, corner[1] + sheet.area.size()[1].ceil() + 8.0]));
            right = right.max(left + width_of(sheet));
            left += width_of(sheet) + MARGIN;
        }
        top = bottom + 16.0;
    }
    let (page, mut paper) = (Area::sized([(right + MARGIN).ceil(), top]), Svg::default());
    paper.rectangle(page, 0.0, PAPER);
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{}\" height=\"{}\" {} {DEFAULTS} role=\"img\">\n\
         <title>{}</title>\n{}{paper}{body}</svg>\n",
        Px(page.most[0]),
        Px(page.most[1]),
        view_box(page),
        escaped(&title),
        drawing.shared
    )
}

fn key_width(key: &Key) -> f64 {
    26.0 + text::width(&key.text, WORDS.size)
}

fn width_of(sheet: &Sheet) -> f64 {
    sheet.legend.iter().map(key_width).fold(sheet.area.size()[0].max(NARROWEST), f64::max).ceil()
}

/// Writes lines from `top` down, and returns where they end.
fn paragraph(svg: &mut Svg, [left, top]: Point, font: Font, text: &str, width: f64) -> f64 {
    wrapped(text, font.size, width).iter().fold(top, |top, line| {
        svg.text([left, top + LINE / 2.0], font, line);
        top + LINE
    })
}

fn head(svg: &mut Svg, sheet: &Sheet, [left, top]: Point) -> f64 {
    let top = paragraph(svg, [left, top], TITLE, &sheet.title, width_of(sheet));
    paragraph(svg, [left, top], WORDS.colour(FAINT_INK), &sheet.caption, width_of(sheet))
}

fn foot(svg: &mut Svg, sheet: &Sheet, [left, mut top]: Point) -> f64 {
    let (width, mut used) = (width_of(sheet), f64::INFINITY);
    // Paths that are spelt out read best as a list.
    let is_list = sheet.legend.iter().any(|key| key.is_line && key_width(key) > 200.0);
    for key in sheet.legend.iter().filter(|key| !key.is_for_page_only) {
        if used + key_width(key) > width || (is_list && key.is_line) {
            (top, used) = (top + LINE, 0.0);
        }
        let [x, y] = [left + used, top - LINE / 2.0];
        match key.is_line {
            true => svg.line(&[[x + 2.0, y], [x + 18.0, y]], key.colour, 4.0),
            false => svg.rectangle(Area::centred([x + 12.0, y], [13.0; 2]), 3.0, key.colour),
        }
        svg.text([x + 26.0, y], WORDS, &key.text);
        used += if is_list && key.is_line { width } else { key_width(key) + 14.0 };
    }
    let font = WORDS.colour(FAINT_INK);
    let thinning = sheet.replay.iter().filter(|_| sheet.is_pictured_thin).flat_map(|replay| &replay.thinning);
    sheet
        .remarks
        .iter()
        .chain(thinning)
        .fold(top, |top, remark| paragraph(svg, [left, top], font, remark, width))
}
