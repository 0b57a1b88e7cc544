//! A drawing as one page that replays it.

mod data;

use std::fmt::Write;

use crate::Drawing;
use crate::plane::Area;
use crate::sheet::Sheet;
use crate::svg::{DEFAULTS, Px, Svg, view_box};
use crate::text::{escaped, shortened};

/// Whatever a name holds, the browser fetches nothing.
const POLICY: &str =
    "default-src 'none'; img-src data:; style-src 'unsafe-inline'; script-src 'unsafe-inline'";

pub fn compose(drawing: &Drawing) -> String {
    let title = escaped(&shortened(&drawing.title, 100));
    let sheets: String = drawing.sheets.iter().map(section).collect();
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
<body>
<svg id="shared" aria-hidden="true">{shared}</svg>
<h1>{title}</h1>
<p class="caption">{caption}</p>
{controls}<main>
{sheets}</main>
<script type="application/json" id="data">{data}</script>
<script>
{panel}{player}</script>
</body>
</html>
"#,
        caption = escaped(&drawing.caption),
        style = include_str!("page.css"),
        shared = drawing.shared,
        controls = include_str!("controls.html"),
        data = data::json(&drawing.sheets),
        panel = include_str!("panel.js"),
        player = include_str!("player.js"),
    )
}

fn layer(area: Area, content: &Svg) -> String {
    format!("<svg {} {DEFAULTS}>\n{content}</svg>", view_box(area))
}

fn section(sheet: &Sheet) -> String {
    let [width, height] = sheet.area.size().map(|side| Px(side.max(1.0)));
    let mut notes = String::new();
    for key in &sheet.legend {
        let shape = if key.is_line { "line" } else { "patch" };
        _ = write!(
            notes,
            r#"<span class="key"><i class="{shape}" style="background:{}"></i>{}</span>"#,
            key.colour,
            escaped(&key.text)
        );
    }
    for remark in sheet.remarks.iter().chain(sheet.replay.iter().flat_map(|replay| &replay.thinning)) {
        _ = write!(notes, r#"<p class="remark">{}</p>"#, escaped(remark));
    }
    let heading =
        if sheet.title.is_empty() { String::new() } else { format!("<h2>{}</h2>", escaped(&sheet.title)) };
    format!(
        r#"<section style="--width:{width};--height:{height}">
{heading}<p class="caption">{caption}</p>
<div class="stage">{under}<canvas></canvas>{over}</div>
<div class="notes"><p class="status"></p>{notes}<div class="queue"></div><ol class="log"></ol></div>
</section>
"#,
        caption = escaped(&sheet.caption),
        under = layer(sheet.area, &sheet.under),
        over = layer(sheet.area, &sheet.over),
    )
}
