//! Suggestions for misspelt names.

/// More names than this are not worth listing in a message.
const MAX_LISTED: usize = 12;

/// An error message that `name` is not a known `kind`. It suggests the nearest known name, or else lists a few.
pub fn unknown<'a>(kind: &str, name: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    unknown_among(kind, name, known.into_iter().collect())
}

fn unknown_among(kind: &str, name: &str, mut known: Vec<&str>) -> String {
    let message = match name.char_indices().nth(60) {
        Some((cut, _)) => format!("unknown {kind} '{}...'", &name[..cut]),
        None => format!("unknown {kind} '{name}'"),
    };
    let overlaps =
        |known: &&str| name.len().min(known.len()) >= 4 && (known.starts_with(name) || name.starts_with(known));
    let overlapping =
        || known.iter().copied().filter(overlaps).min_by_key(|known| (known.len().abs_diff(name.len()), *known));
    if let Some(near) = nearest(name, known.iter().copied()).or_else(overlapping) {
        return format!("{message}; did you mean '{near}'?");
    }
    known.sort_unstable();
    known.dedup();
    match known.len() {
        1 => format!("{message}; expected '{}'", known[0]),
        2..=MAX_LISTED => format!("{message}; expected one of '{}'", known.join("', '")),
        _ => message,
    }
}

/// The known name that `name` is most likely a typo of. Ties go to the first in alphabetical order.
pub fn nearest<'a>(name: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let name = name.to_lowercase();
    let length = name.chars().count();
    let allowed = (length / 3).clamp(1, 3);
    known
        .into_iter()
        .filter(|candidate| candidate.chars().count().abs_diff(length) <= allowed)
        .map(|candidate| (strsim::osa_distance(&name, &candidate.to_lowercase()), candidate))
        .filter(|&(distance, _)| distance <= allowed && distance < length)
        .min()
        .map(|(_, candidate)| candidate)
}
