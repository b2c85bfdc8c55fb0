//! Suggestions for misspelt names.

/// Longer text is no misspelling of any name, and would be slow to compare.
const LONGEST_NAME: usize = 80;

/// A misspelling has one slip, and one more for each so many letters, up to the most. Unreal has
/// many names that are only a short word apart.
const LETTERS_FOR_A_SLIP: usize = 8;
const MOST_SLIPS: usize = 3;

fn letters(name: &str) -> String {
    let kept = name.chars().take(LONGEST_NAME).filter(|&c| c != '_' && c != ' ');
    kept.map(|c| c.to_ascii_lowercase()).collect()
}

/// The candidate that `name` is a slip for, or else the greater part of.
pub fn nearest<'a>(name: &str, candidates: &mut dyn Iterator<Item = &'a str>) -> Option<&'a str> {
    let (name, mut best) = (letters(name), (usize::MAX, None));
    for candidate in candidates {
        let known = letters(candidate);
        let (shorter, longer) = (name.len().min(known.len()), name.len().max(known.len()));
        let distance = strsim::osa_distance(&name, &known);
        let is_slip = distance <= (1 + longer / LETTERS_FOR_A_SLIP).min(MOST_SLIPS);
        let is_part = known.starts_with(&name) || known.ends_with(&name);
        if (is_slip || is_part) && 2 * distance <= longer && shorter > 1 && distance < best.0 {
            best = (distance, Some(candidate));
        }
    }
    best.1
}

/// A sentence that offers the candidate most like `name`, or nothing if none is close.
pub fn suggestion(name: &str, candidates: &mut dyn Iterator<Item = &str>) -> String {
    nearest(name, candidates).map_or(String::new(), |best| format!(" Did you mean `{best}`?"))
}

#[test]
fn a_slip_or_a_part_is_offered_and_another_word_is_not() {
    let known = ["max_walk_speed", "max_fly_speed", "braking_friction", "size", "loss", "center"];
    for (name, wanted) in [
        ("MaxWlakSped", Some("max_walk_speed")),
        ("walk_speed", Some("max_walk_speed")),
        ("centre", Some("center")),
        ("sise", Some("size")),
        ("MaxRunSpeed", None),
        ("MaxSprintSpeed", None),
        ("AirFriction", None),
        ("GravityDirection", None),
        ("mass", None),
        ("", None),
    ] {
        assert_eq!(nearest(name, &mut known.into_iter()), wanted, "{name}");
    }
}
