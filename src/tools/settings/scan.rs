//! Finds `name = value` in any text: T3D, ini, C++, JSON, or rows typed from the Details panel.

use crate::movement::ParamInfo;
use crate::tools::parse::{UNDECODED, after_key, is_word};
use std::sync::LazyLock;

/// Words in the longest name, as the Details panel spaces it.
const MAX_WORDS: usize = 10;

/// Assignments in one statement, as in `a = b = false;`; and the bytes of each one's target.
const MAX_CHAIN: usize = 16;
const LONGEST_TARGET: usize = 200;

#[derive(Clone, Copy)]
pub struct Entry<'a> {
    /// The byte of the text at which its name starts.
    pub at: usize,
    pub line: usize,
    pub name: &'a str,
    /// Without its quotes.
    pub value: &'a str,
    /// In T3D, the name of the component that it is in.
    pub object: Option<&'a str>,
}

/// Where the comment on a line starts, and whether it is a block that may end later.
fn comment(line: &str, ends_statement: bool) -> Option<(usize, bool)> {
    let (bytes, mut quoted) = (line.as_bytes(), false);
    (0..bytes.len()).find_map(|at| {
        let spaced = at == 0 || bytes[at - 1].is_ascii_whitespace();
        quoted ^= bytes[at] == b'"';
        match &bytes[at..] {
            _ if quoted => None,
            [b'/', b'*', ..] => Some((at, true)),
            [b'/', b'/', ..] | [b'#', ..] => Some((at, false)),
            // An ini file's comment, as opposed to the end of a C++ statement.
            [b';', ..] if at == 0 || (spaced && !ends_statement) => Some((at, false)),
            _ => None,
        }
    })
}

/// The text without comments, so that a line which is commented out is not read. Lines stay.
pub fn without_comments(text: &str) -> String {
    let (mut kept, mut in_block) = (String::with_capacity(text.len()), false);
    // How many `#if` blocks are open within an `#if 0`.
    let mut disabled = 0;
    for mut line in text.lines().map(str::trim) {
        let mut directive = line.strip_prefix('#').unwrap_or_default().split_whitespace();
        disabled = match (directive.next(), disabled) {
            (Some("if"), 0) => usize::from(directive.next() == Some("0")),
            (Some("if" | "ifdef" | "ifndef"), 1..) => disabled + 1,
            (Some("endif"), 1..) | (Some("else" | "elif"), 1) => disabled - 1,
            _ => disabled,
        };
        line = if disabled > 0 { "" } else { line };
        while !line.is_empty() {
            if in_block {
                (line, in_block) =
                    line.split_once("*/").map_or(("", true), |(_, rest)| (rest, false));
            } else if let Some((at, block)) = comment(line, line.ends_with(';')) {
                kept.extend([&line[..at], " "]);
                (line, in_block) = (if block { &line[at + 2..] } else { "" }, block);
            } else {
                kept.push_str(std::mem::take(&mut line));
            }
        }
        kept.push('\n');
    }
    kept
}

fn word_length(text: &str) -> usize {
    text.find(|c| !is_word(c)).unwrap_or(text.len())
}

fn skip_spaces(text: &str) -> &str {
    text.trim_start_matches([' ', '\t'])
}

/// The length of the longest known name, perhaps of several words, or else of the first word.
fn name_length(text: &str, may_be_phrase: bool, known: &dyn Fn(&str) -> bool) -> usize {
    let (mut end, mut best) = (word_length(text), None);
    for _ in 0..MAX_WORDS {
        let Some(rest) = text[end..].strip_prefix(['.', ' ']) else { break };
        let spaced = text[end..].starts_with(' ');
        if !rest.starts_with(char::is_alphabetic) || (spaced && !may_be_phrase) {
            break;
        }
        end += 1 + word_length(rest);
        best = known(&text[..end]).then_some(end).or(best);
    }
    best.unwrap_or(word_length(text))
}

/// Whether another `name =` starts here, as in `X=1 Y=2`.
fn starts_entry(text: &str) -> bool {
    let rest = || skip_spaces(&text[word_length(text)..]);
    text.starts_with(char::is_alphabetic)
        && rest().starts_with(['=', ':'])
        && !rest().starts_with("::")
}

/// The length of a vector with no brackets, as in `X=0 Y=1 Z=0` or `0, 1, 0`, if that is all
/// that is left of the line.
fn bare_vector_length(text: &str) -> Option<usize> {
    let length = text.find(|c: char| !c.is_ascii_digit() && !"XYZxyz=:+-.,e \t".contains(c));
    let (line, rest) = text.split_at(length.unwrap_or(text.len()));
    let numbers = line.split(|c: char| !c.is_ascii_digit() && c != '.').filter(|n| !n.is_empty());
    (numbers.count() == 3 && (rest.is_empty() || rest.starts_with('\n'))).then_some(line.len())
}

/// The length of the value that some text starts with.
fn value_length(text: &str) -> usize {
    let (bytes, mut depth, mut last) = (text.as_bytes(), 0usize, b' ');
    if let Some(rest) = text.strip_prefix(['"', '\'']) {
        return rest.find([char::from(bytes[0]), '\n']).map_or(text.len(), |end| end + 1);
    }
    let digit = |at: usize| bytes.get(at).is_some_and(u8::is_ascii_digit);
    for (at, &byte) in bytes.iter().enumerate() {
        let continues = || b"({,".contains(&last) || text[at + 1..].starts_with([')', '}']);
        match byte {
            b'(' | b'{' | b'[' => depth += 1,
            b')' | b'}' | b']' if depth > 0 => depth -= 1,
            b')' | b'}' | b']' | b';' => return at,
            b'\n' if depth == 0 || !continues() => return at,
            b',' if depth == 0 && !(at > 0 && digit(at - 1) && digit(at + 1)) => return at,
            b' ' | b'\t' if depth == 0 && starts_entry(&text[at + 1..]) => return at,
            _ => {}
        }
        last = if byte.is_ascii_whitespace() { last } else { byte };
    }
    text.len()
}

fn starts_value(text: &str) -> bool {
    static CHOICES: LazyLock<Vec<&str>> =
        LazyLock::new(|| ParamInfo::all().iter().flat_map(ParamInfo::choices).copied().collect());
    let word = &text[..word_length(text)];
    let is_word = |known: &&str| known.eq_ignore_ascii_case(word);
    text.starts_with(|c: char| c.is_ascii_digit() || "-+.(".contains(c))
        || word.starts_with("MOVE_")
        || ["true", "false", "FRotator", "FVector", "Navmesh"].iter().any(is_word)
        || CHOICES.iter().any(is_word)
}

/// The text from a name's value on, if the name is given one.
fn value_after<'a>(name: &str, after: &'a str, known: bool, opens_line: bool) -> Option<&'a str> {
    let unquoted = after.trim_start_matches(['"', '\'', '`', '*']);
    let unquoted =
        if unquoted.starts_with('=') && after.starts_with('*') { after } else { unquoted };
    let (quoted, rest) = (after.starts_with(['"', '\'']), skip_spaces(unquoted));
    let value = match rest.as_bytes() {
        [b'=', b'=', ..] | [b':', b':', ..] | [b'-', b'>', ..] => return None,
        [b'=' | b':', ..] => &rest[1..],
        [b',' | b';' | b'|', ..] if known && (quoted || opens_line) => &rest[1..],
        [b',', ..] if quoted && skip_spaces(&rest[1..]).starts_with('"') => &rest[1..],
        [b'+' | b'-' | b'*' | b'/', b'=', ..] if known => rest,
        [b'(', b')', ..] => return None,
        [b'(', ..] if known || name.starts_with("Set") || name.starts_with("Init") => rest,
        // This is refused later, and so is listed and not lost.
        _ if known && rest.starts_with(UNDECODED) => rest,
        _ if known && rest.len() < unquoted.len() && starts_value(rest) => rest,
        // The Details panel's rows, when copied, may have the value on a line of its own.
        [b'\n', ..] if known && opens_line && starts_value(&rest[1..]) => rest,
        _ => return None,
    };
    let value = skip_spaces(value);
    let next_line = value.strip_prefix('\n').filter(|next| known && (starts_value(next) || quoted));
    Some(next_line.unwrap_or(value))
}

/// The value at the end of a statement such as `a = b->c = false;`, given what follows its first `=`.
fn chained(text: &str) -> Option<&str> {
    let in_target = |c: char| is_word(c) || ".->() \t\n".contains(c);
    let after_target = |text: &'_ str| {
        let (end, mark) = text.char_indices().take(LONGEST_TARGET).find(|&(_, c)| !in_target(c))?;
        let is_one = text[..end].split_whitespace().count() == 1;
        (mark == '=' && is_one && !text[end + 1..].starts_with('=')).then_some(end + 1)
    };
    let mut rest = &text[after_target(text)?..];
    for _ in 0..MAX_CHAIN {
        rest = &rest[after_target(rest).unwrap_or(0)..];
    }
    let rest = rest.trim_start();
    let (value, after) = rest.split_at(value_length(rest));
    after.starts_with(';').then(|| value.trim())
}

/// Every entry of text that has no comments. Within an unknown struct, only known names count.
pub fn entries<'a>(text: &'a str, known: &dyn Fn(&str) -> bool, mut found: impl FnMut(Entry<'a>)) {
    let (mut at, mut line, mut counted, mut unknown_until) = (0, 1, 0, 0);
    let mut objects = Vec::new();
    while let Some(gap) = text[at..].find(is_word) {
        let (start, between) = (at + gap, &text[at..at + gap]);
        let opens_line = at == 0 || between.contains('\n');
        line += text[counted..start].matches('\n').count();
        counted = start;
        let rest = &text[start..];
        if opens_line && ["Begin ", "End "].iter().any(|word| rest.starts_with(word)) {
            let header = rest.lines().next().unwrap_or_default();
            if header.starts_with("Begin Object") {
                let name = after_key(header, "Name").unwrap_or_default();
                objects.push(&name[..word_length(name)]);
            } else if header.starts_with("End Object") {
                objects.pop();
            }
            at = start + header.len();
            continue;
        }
        let may_be_phrase = opens_line || !between.trim().is_empty();
        let name = &rest[..name_length(rest, may_be_phrase, known)];
        let is_known = known(name);
        at = start + name.len();
        if !is_known && (start < unknown_until || !name.starts_with(char::is_alphabetic)) {
            continue;
        }
        let Some(value) = value_after(name, &text[at..], is_known, opens_line) else { continue };
        let object = objects.last().copied();
        if let Some(value) = chained(value) {
            found(Entry { at: start, line, name, value, object });
            continue;
        }
        // JSON's lists and objects only group entries.
        if !is_known && value.starts_with(['[', '{']) {
            continue;
        }
        let bare_vector = is_known.then(|| bare_vector_length(value)).flatten();
        let length = bare_vector.unwrap_or_else(|| value_length(value));
        let end = text.len() - value.len() + length;
        *(if is_known { &mut at } else { &mut unknown_until }) = end;
        let value =
            value[..length].trim_start_matches(['"', '\'']).trim_end_matches(['|', '`']).trim();
        found(Entry { at: start, line, name, value, object });
    }
}
