//! Quotes, counts and numbers as messages show them.

/// Characters of the user's text that a message repeats.
const LONGEST_QUOTE: usize = 60;

/// The start of some text, short enough for a message.
pub(crate) fn brief(text: &str) -> String {
    let mut start: String = text.trim().chars().take(LONGEST_QUOTE).collect();
    if start.len() < text.trim().len() {
        start.push('…');
    }
    start
}

/// A count with commas between its thousands.
pub(crate) fn grouped(count: usize) -> String {
    match count {
        ..1000 => count.to_string(),
        _ => format!("{},{:03}", grouped(count / 1000), count % 1000),
    }
}

/// A count and a noun that takes an s.
pub(crate) fn counted(count: usize, noun: &str) -> String {
    format!("{} {noun}{}", grouped(count), if count == 1 { "" } else { "s" })
}

/// Rounded to a number of decimal places, and never minus zero.
pub(crate) fn rounded(number: f64, places: u32) -> f64 {
    let scale = f64::from(10u32.pow(places));
    (number * scale).round() / scale + 0.0
}

/// Rounded to a number of significant digits.
pub(crate) fn significant(number: f64, digits: u32) -> f64 {
    format!("{number:.*e}", digits as usize - 1).parse().unwrap_or(number)
}

/// The nearest number of three digits that is past `from`, on the side of `toward`.
pub(crate) fn shortest_beyond(from: f64, toward: f64) -> f64 {
    let unit = libm::pow(10.0, libm::log10(from.abs().max(toward.abs())).floor() - 2.0);
    let steps =
        if toward > from { (from / unit).floor() + 1.0 } else { (from / unit).ceil() - 1.0 };
    significant(steps * unit, 4)
}
