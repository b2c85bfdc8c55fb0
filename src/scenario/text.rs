//! JSON text as people and their tools really write it, and as we write it back.

use super::ScenarioError;
use encoding_rs::{Encoding, UTF_8};

/// Decodes a file: UTF-8, or UTF-16 if its byte-order mark says so.
pub fn decode_text(bytes: &[u8]) -> Result<String, ScenarioError> {
    decode(bytes).ok_or_else(|| {
        let valid = bytes.utf8_chunks().next().map_or("", |chunk| chunk.valid());
        let line = 1 + valid.bytes().filter(|&byte| byte == b'\n').count();
        ScenarioError::new(match encoding(bytes) == UTF_8 {
            true => format!("line {line} is not UTF-8 text. Save the file as UTF-8."),
            false => "the file's UTF-16 text is damaged.".into(),
        })
    })
}

fn encoding(bytes: &[u8]) -> &'static Encoding {
    Encoding::for_bom(bytes).map_or(UTF_8, |(encoding, _)| encoding)
}

#[cfg(not(all(feature = "wasm", target_arch = "wasm32")))]
fn decode(bytes: &[u8]) -> Option<String> {
    let (text, _, malformed) = UTF_8.decode(bytes);
    (!malformed).then(|| text.into_owned())
}

/// The browser's decoder follows the same standard as encoding_rs, whose tables would add 125 kB to
/// each gzipped module.
#[cfg(all(feature = "wasm", target_arch = "wasm32"))]
fn decode(bytes: &[u8]) -> Option<String> {
    let options = web_sys::TextDecoderOptions::new();
    options.set_fatal(true);
    web_sys::TextDecoder::new_with_label_and_options(encoding(bytes).name(), &options)
        .and_then(|decoder| decoder.decode_with_u8_array(bytes))
        .ok()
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

/// Turns comments and trailing commas into spaces, so that lines and columns stay true. Zeros, which
/// JSON never holds and some writers pad it with, are dropped.
pub(crate) fn blank_extras(text: &str) -> String {
    let mut bytes = text.trim_start_matches('\u{feff}').replace('\0', "").into_bytes();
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
