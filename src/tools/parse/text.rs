//! From a file's bytes to text that the readers can split into lines and words.

use super::{Read, refuse};
use std::borrow::Cow;

/// What decoding makes of a byte that is not UTF-8.
pub(crate) const UNDECODED: char = char::REPLACEMENT_CHARACTER;

/// Characters at the start of a file that hold the signature of a binary format.
const SIGNATURE: usize = 16;

/// UTF-8, or UTF-16 if a byte-order mark says so. Bytes of a legacy code page are mostly in names
/// and comments, so they become [`UNDECODED`] and do not stop the file.
pub(crate) fn decode(bytes: &[u8]) -> Read<Cow<'_, str>> {
    let (text, _, malformed) = encoding_rs::UTF_8.decode(bytes);
    // An archive's or a picture's first bytes can be sound UTF-8, but are not text.
    let has_controls = || text.chars().take(SIGNATURE).any(|c| ('\u{1}'..='\u{8}').contains(&c));
    if (malformed || has_controls()) && content_inspector::inspect(bytes).is_binary() {
        refuse!("this is a binary file, where text was expected. If it is text, save it as UTF-8.");
    }
    Ok(text)
}

/// Decoded text with plain line feeds, spaces and minus signs, and no invisible characters.
pub(crate) fn plain_text(bytes: &[u8]) -> Read<String> {
    let plain = |character: char| match character {
        '\u{2028}' => Some('\n'),
        '\u{a0}' | '\u{202f}' => Some(' '),
        '\u{2212}' => Some('-'),
        // Some exporters end a name with a zero.
        '\0' | '\u{feff}' | '\u{200b}' => None,
        other => Some(other),
    };
    // DOS tools end a file with Ctrl-Z.
    let mut text: String =
        decode(bytes)?.trim_end_matches(['\0', '\u{1a}']).chars().filter_map(plain).collect();
    // Writing Windows line endings in text mode doubles the carriage return.
    for ending in ["\r\r\n", "\r\n", "\r"] {
        if text.contains(ending) {
            text = text.replace(ending, "\n");
        }
    }
    Ok(text)
}

/// As `plain_text`, with what a word processor or an East Asian keyboard made of ASCII put back.
pub(crate) fn typed_text(bytes: &[u8]) -> Read<String> {
    let ascii = |character: char| match character {
        '\u{3000}' => ' ',
        '\u{2013}' => '-',
        '\u{2018}' | '\u{2019}' => '\'',
        '\u{201c}' | '\u{201d}' => '"',
        '！'..='～' => char::from((character as u32 - '！' as u32) as u8 + b'!'),
        other => other,
    };
    Ok(plain_text(bytes)?.chars().map(ascii).collect())
}
