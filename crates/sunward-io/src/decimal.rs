//! Decimal text as an exact whole number, which a float cannot hold past 2⁵³.

/// The whole part of a number such as `12.5` or `1.25e17`, or `u64::MAX` if it is larger than that, and whether
/// it is all of the number. `None` unless the text is such a number, with no sign.
pub fn whole_part(text: &str) -> Option<(u64, bool)> {
    let (mantissa, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
    let (before, after) = mantissa.split_once(['.', ',']).unwrap_or((mantissa, ""));
    let point = i64::try_from(before.len()).ok()?.saturating_add(exponent.parse().ok()?);
    let (mut whole, mut is_all, mut place) = (0u64, true, 0);
    for digit in before.chars().chain(after.chars()) {
        let digit = u64::from(digit.to_digit(10)?);
        if place < point {
            whole = whole.saturating_mul(10).saturating_add(digit);
        } else {
            is_all &= digit == 0;
        }
        place += 1;
    }
    let zeros = point.saturating_sub(place).clamp(0, 20) as u32;
    (place > 0).then(|| (whole.saturating_mul(10u64.saturating_pow(zeros)), is_all))
}
