//! Suggestions for misspelt names.

/// Longer text is no misspelling of any name, and would be slow to compare.
const LONGEST_NAME: usize = 80;

/// A sentence that offers the candidate most like `name`, or nothing if none is close.
pub fn suggestion(name: &str, candidates: &mut dyn Iterator<Item = &str>) -> String {
    let name = name.chars().take(LONGEST_NAME).collect::<String>().to_ascii_lowercase();
    let scored = candidates.map(|candidate| (strsim::osa_distance(&name, candidate), candidate));
    match scored.min_by_key(|&(distance, _)| distance) {
        Some((distance, best)) if distance <= name.len().max(best.len()) / 2 => {
            format!(" Did you mean `{best}`?")
        }
        _ => String::new(),
    }
}
