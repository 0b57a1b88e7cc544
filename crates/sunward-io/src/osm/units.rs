//! Speeds and durations as OpenStreetMap spells them.

use std::collections::BTreeMap;

use crate::profile::Speed;

const KILOMETRES_PER_MILE: f32 = 1.609_344;
const KILOMETRES_PER_NAUTICAL_MILE: f32 = 1.852;

/// In km/h. Of several, the lowest.
pub(super) fn speed_limit(value: &str, zones: &BTreeMap<String, Speed>) -> Option<f32> {
    let one = |value: &str| {
        let (country, name) = value.split_once(':').unwrap_or(("", value));
        if let Some(speed) = zones.get(value).or_else(|| zones.get(name)) {
            return Some(speed.0);
        }
        // As in `DE:zone30`, `DE:zone:30` and `DE:30`.
        let name = name.trim_start_matches("zone").trim_start_matches(':');
        let (number, unit) =
            name.split_at(name.find(|c: char| !c.is_ascii_digit() && c != '.').unwrap_or(name.len()));
        let factor = match unit.trim() {
            "" if ["GB", "UK", "US"].contains(&country) => KILOMETRES_PER_MILE,
            "" | "km/h" | "kmh" | "kph" => 1.0,
            "mph" => KILOMETRES_PER_MILE,
            "knots" => KILOMETRES_PER_NAUTICAL_MILE,
            _ => return None,
        };
        Some(number.parse::<f32>().ok()? * factor).filter(|speed| (1.0..=400.0).contains(speed))
    };
    value.split(';').map(str::trim).filter_map(one).reduce(f32::min)
}

/// From `MM`, `HH:MM`, `HH:MM:SS` or ISO 8601's `PT1H30M`.
pub(super) fn seconds(duration: &str) -> Option<f32> {
    let number = |text: &str| text.trim().parse::<f32>().ok().filter(|it| *it >= 0.0);
    let total = if let Some(iso) = duration.strip_prefix('P') {
        let (days, time) = iso.split_once('T').unwrap_or((iso, ""));
        let days = if days.is_empty() { 0.0 } else { number(days.strip_suffix('D')?)? };
        let parts = time.split_inclusive(['H', 'M', 'S']).map(|part| {
            let units = [('H', 3600.0), ('M', 60.0), ('S', 1.0)];
            units.into_iter().find_map(|(letter, unit)| Some(number(part.strip_suffix(letter)?)? * unit))
        });
        days * 86_400.0 + parts.sum::<Option<f32>>()?
    } else {
        match duration.split(':').take(4).map(number).collect::<Option<Vec<_>>>()?[..] {
            [minutes] => 60.0 * minutes,
            [hours, minutes] => 3600.0 * hours + 60.0 * minutes,
            [hours, minutes, seconds] => 3600.0 * hours + 60.0 * minutes + seconds,
            _ => return None,
        }
    };
    Some(total).filter(|total| (1.0..=1e7).contains(total))
}
