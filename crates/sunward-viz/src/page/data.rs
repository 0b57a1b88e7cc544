//! What the page's script replays.

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Value, json};

use crate::palette::{BRANCH, CLOSED, CLOSED_BACKWARD, INK, OPEN};
use crate::replay::{Ground, Replay};
use crate::sheet::Sheet;

/// Flags above a place's number.
const EXPANDED: u32 = 1 << 31;
const BACKWARD: u32 = 1 << 30;

pub fn json(sheets: &[Sheet]) -> String {
    let sheet = |sheet: &Sheet| {
        json!({
            "origin": sheet.area.least,
            "size": sheet.area.size(),
            "length": sheet.length(),
            "log": sheet.log,
            "replay": sheet.replay.as_ref().map(replay),
        })
    };
    let data = json!({
        "colours": { "open": OPEN, "closed": CLOSED, "backward": CLOSED_BACKWARD, "branch": BRANCH, "ink": INK },
        "sheets": Vec::from_iter(sheets.iter().map(sheet)),
    });
    // Without `<`, nothing can end the script or begin a comment. It occurs only inside strings.
    data.to_string().replace('<', "\\u003c")
}

/// `visits` is 32 bytes for each, as `readVisits` in `panel.js` takes them.
fn replay(replay: &Replay) -> Value {
    let mut bytes = Vec::with_capacity(32 * replay.visits.len());
    for (visit, place) in replay.visits.iter().zip(&replay.places) {
        let flags = (u32::from(visit.is_expanded) * EXPANDED) | (u32::from(visit.is_backward) * BACKWARD);
        bytes.extend(
            [place | flags, visit.parent, visit.opened, visit.left].into_iter().flat_map(u32::to_le_bytes),
        );
        bytes.extend([visit.cost, visit.estimate].into_iter().flat_map(f64::to_le_bytes));
    }
    let ground = match &replay.ground {
        Ground::Cells { area, corner, size, block } => {
            json!({ "side": area.size()[0] / f64::from(size[0]), "corner": corner, "size": size, "block": block })
        }
        Ground::Points { centres, labels, radius } => {
            let centres =
                Vec::from_iter(centres.iter().map(|centre| centre.map(|it| (it * 10.0).round() / 10.0)));
            json!({ "centres": centres, "labels": labels, "radius": radius })
        }
    };
    json!({
        "visits": BASE64_STANDARD.encode(bytes),
        "trails": replay.trails,
        "steps": replay.steps,
        "ground": ground,
        "isWhole": replay.is_whole,
        "showsQueue": replay.shows_queue,
        "showsBranches": replay.shows_branches,
        "bend": format!("{:?}", replay.bend),
    })
}
