//! What the viewer replays. `web/viewer/scene.ts` has its types.

use serde_json::{Value, json};

use super::packing::{Packed, deflated};
use crate::palette::{BRANCH, CLOSED, CLOSED_BACKWARD, INK, OPEN};
use crate::plane::Point;
use crate::replay::Ground;
use crate::sheet::{Lattice, Sheet, Slides};

pub fn json(sheets: &[&Sheet], replays: &[Option<Packed<'_>>], grid: Option<&Lattice>) -> String {
    let sheet = |(sheet, packed): (&&Sheet, &Option<Packed<'_>>)| {
        json!({
            "origin": sheet.area.least,
            "size": sheet.area.size(),
            "length": sheet.length(),
            "log": sheet.log,
            "spots": Vec::from_iter(sheet.spots.iter().map(|(centre, label)| json!([rounded(*centre), label]))),
            "slides": sheet.slides.as_ref().map(slides),
            "replay": packed.as_ref().map(replay),
        })
    };
    let data = json!({
        "colours": { "open": OPEN, "closed": CLOSED, "backward": CLOSED_BACKWARD, "branch": BRANCH, "ink": INK },
        "lattice": grid.map(lattice),
        "sheets": Vec::from_iter(sheets.iter().zip(replays).map(sheet)),
    });
    // Without `<`, nothing can end the script or begin a comment. It occurs only inside strings.
    data.to_string().replace('<', "\\u003c")
}

fn rounded(point: Point) -> Point {
    point.map(|it| (it * 100.0).round() / 100.0)
}

fn slides(Slides { width, tiles, goal, blanks, delay }: &Slides) -> Value {
    json!({ "width": width, "tiles": tiles, "goal": goal, "blanks": blanks, "delay": delay })
}

fn lattice(Lattice { corner, size, first, pitch, stagger, levels, costs, is_rough }: &Lattice) -> Value {
    json!({
        "corner": corner, "size": size, "first": first, "pitch": pitch, "stagger": stagger,
        "levels": deflated(levels), "costs": costs, "isRough": is_rough,
    })
}

fn replay(Packed { replay, visits }: &Packed<'_>) -> Value {
    let ground = match &replay.ground {
        Ground::Cells { block } => json!({ "block": block }),
        Ground::Points { centres, labels, radius } => {
            json!({ "centres": Vec::from_iter(centres.iter().copied().map(rounded)), "labels": labels, "radius": radius })
        }
    };
    json!({
        "count": replay.visits.len(),
        "visits": visits,
        "trails": replay.trails,
        "ends": replay.ends,
        "steps": replay.steps,
        "ground": ground,
        "isWhole": replay.is_whole,
        "showsQueue": replay.shows_queue,
        "showsBranches": replay.shows_branches,
        "bend": format!("{:?}", replay.bend),
    })
}
