//! A drawing as one page that replays it.
//!
//! `viewer.js` is built from `web/viewer` by `npm run build`. It is kept here so that this crate needs no Node.

mod data;
mod packing;

use std::fmt::Write;

use crate::Drawing;
use crate::plane::Area;
use crate::sheet::{Key, Medium, Sheet};
use crate::svg::{DEFAULTS, Px, Svg, view_box};
use crate::text::{escaped, shortened};

/// Whatever a name holds, the browser fetches nothing.
const POLICY: &str =
    "default-src 'none'; img-src data:; style-src 'unsafe-inline'; script-src 'unsafe-inline'";

pub fn compose(drawing: &Drawing) -> String {
    let title = escaped(&shortened(&drawing.title, 100));
    let [markup, data] = scene(drawing);
    format!(
        r#"<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="{POLICY}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="data:,">
<title>{title}</title>
<style>
{style}</style>
</head>
<body class="replay">
<h1>{title}</h1>
<p class="caption">{caption}</p>
<div class="viewer"><div class="sheets">{markup}</div></div>
<script type="application/json" id="data">{data}</script>
<script>
{script}</script>
</body>
</html>
"#,
        caption = escaped(&drawing.caption),
        style = include_str!("viewer.css"),
        script = include_str!("viewer.js"),
    )
}

/// What the viewer takes: the sheets as HTML, and what happens on them as JSON.
pub fn scene(drawing: &Drawing) -> [String; 2] {
    let sheets = Vec::from_iter(drawing.sheets.iter().filter(|sheet| sheet.medium != Medium::Picture));
    let replays = Vec::from_iter(sheets.iter().map(|sheet| sheet.replay.as_ref().map(packing::fitting)));
    let mut markup = format!(r#"<svg class="shared" aria-hidden="true">{}</svg>"#, drawing.shared);
    for (sheet, replay) in sheets.iter().zip(&replays) {
        markup += &section(sheet, replay.as_ref().and_then(|packed| packed.replay.thinning.as_ref()));
    }
    [markup, data::json(&sheets, &replays, drawing.lattice.as_ref())]
}

fn layer(area: Area, content: &[&Svg]) -> String {
    let content: String = content.iter().map(ToString::to_string).collect();
    format!("<svg {} {DEFAULTS}>\n{content}</svg>", view_box(area))
}

fn key(Key { colour, is_line, text, rank, .. }: &Key) -> String {
    let shape = if *is_line { "line" } else { "patch" };
    let content = format!(r#"<i class="{shape}" style="background:{colour}"></i>{}"#, escaped(text));
    match rank {
        Some(rank) => format!(
            r#"<button class="key" data-rank="{rank}" aria-pressed="false" title="Show this path alone">{content}</button>"#
        ),
        None => format!(r#"<span class="key">{content}</span>"#),
    }
}

fn section(sheet: &Sheet, thinning: Option<&String>) -> String {
    let [width, height] = sheet.area.size().map(|side| Px(side.max(1.0)));
    let keys: String = sheet.legend.iter().map(key).collect();
    let mut remarks = String::new();
    for remark in sheet.remarks.iter().chain(thinning).chain(&sheet.page_remarks) {
        _ = write!(remarks, r#"<p class="remark">{}</p>"#, escaped(remark));
    }
    let heading =
        if sheet.title.is_empty() { String::new() } else { format!("<h2>{}</h2>", escaped(&sheet.title)) };
    let stage = if sheet.slides.is_some() && sheet.replay.is_none() {
        String::new()
    } else {
        format!(
            r#"<div class="stage{}">{}<canvas></canvas>{}</div>"#,
            if sheet.is_map { " map" } else { "" },
            layer(sheet.area, &[&sheet.under]),
            layer(sheet.area, &[&sheet.lone_paths, &sheet.over]),
        )
    };
    format!(
        r#"<section style="--width:{width};--height:{height}">
{heading}<p class="caption">{caption}</p>
{stage}
<div class="notes"><p class="status"></p><div class="queue"></div><div class="keys">{keys}</div><ol class="log"></ol>{remarks}</div>
</section>
"#,
        caption = escaped(&sheet.caption),
    )
}
