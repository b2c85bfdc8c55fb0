//! JSON text as people and their tools really write it, and as we write it back.

use super::ScenarioError;

/// Decodes a file: UTF-8, or the UTF-16 that Windows tools write.
pub fn decode_text(bytes: &[u8]) -> Result<String, ScenarioError> {
    let unit: fn([u8; 2]) -> u16 = match bytes {
        [0xff, 0xfe, ..] | [1..=0x7f, 0, ..] => u16::from_le_bytes,
        [0xfe, 0xff, ..] | [0, 1..=0x7f, ..] => u16::from_be_bytes,
        _ => {
            return String::from_utf8(bytes.to_vec()).map_err(|error| {
                let before = &bytes[..error.utf8_error().valid_up_to()];
                let line = 1 + before.iter().filter(|&&byte| byte == b'\n').count();
                ScenarioError::new(format!(
                    "line {line} is not UTF-8 text. Save the file as UTF-8."
                ))
            });
        }
    };
    let (pairs, odd) = bytes.as_chunks::<2>();
    let text =
        char::decode_utf16(pairs.iter().map(|&pair| unit(pair))).collect::<Result<String, _>>();
    text.ok()
        .filter(|_| odd.is_empty())
        .ok_or_else(|| ScenarioError::new("the file's UTF-16 text is damaged."))
}

/// The index just past the string that opens at `start`.
fn string_end(bytes: &[u8], start: usize) -> usize {
    let mut at = start + 1;
    while at < bytes.len() && bytes[at] != b'"' {
        at += if bytes[at] == b'\\' { 2 } else { 1 };
    }
    (at + 1).min(bytes.len())
}

/// The bit that turns a square bracket into a brace.
const BRACE: u8 = b'[' ^ b'{';

/// The index just past the value that opens at `start`, in text whose syntax has been checked.
pub(super) fn value_end(bytes: &[u8], start: usize) -> usize {
    let rest = &bytes[start..];
    if !matches!(rest, [b'"' | b'[' | b'{', ..]) {
        let is_past = |&byte: &u8| byte <= b' ' || byte == b',' || byte | BRACE == b'}';
        return start + rest.iter().position(is_past).unwrap_or(rest.len());
    }
    let (mut at, mut depth) = (start, 0);
    while let Some(&byte) = bytes.get(at) {
        // A mesh is megabytes of brackets, so they are counted without a branch.
        depth += i32::from(byte | BRACE == b'{') - i32::from(byte | BRACE == b'}');
        at = if byte == b'"' { string_end(bytes, at) } else { at + 1 };
        if depth == 0 {
            break;
        }
    }
    at
}

/// Turns comments and trailing commas into spaces, so that lines and columns stay true.
pub(crate) fn blank_extras(text: &str) -> String {
    let mut bytes = text.trim_start_matches('\u{feff}').as_bytes().to_vec();
    let (mut at, mut comma, mut after_value) = (0, None, false);
    while let Some(&byte) = bytes.get(at) {
        // Most of a large file is numbers.
        let digits =
            bytes[at..].iter().take_while(|byte| matches!(byte, b'0'..=b'9' | b'-' | b'.')).count();
        if digits > 0 {
            (at, comma, after_value) = (at + digits, None, true);
            continue;
        }
        let rest = &bytes[at..];
        let comment = match rest {
            [b'/', b'/', ..] => {
                Some(rest.iter().position(|byte| b"\r\n".contains(byte)).unwrap_or(rest.len()))
            }
            [b'/', b'*', body @ ..] => match body.windows(2).position(|pair| pair == b"*/") {
                Some(length) => Some(length + 4),
                None => break,
            },
            _ => None,
        };
        if let Some(length) = comment {
            bytes[at..at + length]
                .iter_mut()
                .filter(|byte| **byte != b'\n')
                .for_each(|byte| *byte = b' ');
            at += length;
            continue;
        }
        if !byte.is_ascii_whitespace() {
            if let Some(comma) = comma.filter(|_| byte == b']' || byte == b'}') {
                bytes[comma] = b' ';
            }
            comma = (byte == b',' && after_value).then_some(at);
            after_value = !matches!(byte, b',' | b'[' | b'{' | b':');
        }
        at = if byte == b'"' { string_end(&bytes, at) } else { at + 1 };
    }
    String::from_utf8(bytes).expect("only whole characters were blanked")
}

/// Characters. A list or object that fits in this many stays on one line.
const LINE_WIDTH: usize = 110;

/// Whether the list or object that opens at `start` is short enough for one line.
fn fits_on_a_line(bytes: &[u8], start: usize) -> bool {
    let (mut at, mut depth) = (start, 0);
    while at < bytes.len().min(start + LINE_WIDTH) {
        depth += i32::from(b"[{".contains(&bytes[at])) - i32::from(b"]}".contains(&bytes[at]));
        if depth == 0 {
            return true;
        }
        at = if bytes[at] == b'"' { string_end(bytes, at) } else { at + 1 };
    }
    false
}

/// Lays out compact JSON with a line for each shape, keyframe and so on.
pub(crate) fn lay_out(compact: &str) -> String {
    let bytes = compact.as_bytes();
    let mut out = String::new();
    // How deep it is in containers that are spread over lines, and in ones that are not.
    let (mut at, mut spread, mut inline) = (0, 0, 0);
    let new_line = |out: &mut String, depth: usize| {
        out.push('\n');
        out.extend(std::iter::repeat_n("  ", depth));
    };
    while let Some(&byte) = bytes.get(at) {
        let end = if byte == b'"' { string_end(bytes, at) } else { at + 1 };
        if b"]}".contains(&byte) && inline == 0 {
            spread -= 1;
            new_line(&mut out, spread);
        }
        out.push_str(&compact[at..end]);
        match byte {
            b'[' | b'{' if inline > 0 || fits_on_a_line(bytes, at) => inline += 1,
            b'[' | b'{' => {
                spread += 1;
                new_line(&mut out, spread);
            }
            b']' | b'}' if inline > 0 => inline -= 1,
            b',' if inline == 0 => new_line(&mut out, spread),
            b',' | b':' => out.push(' '),
            _ => {}
        }
        at = end;
    }
    out + "\n"
}
