//! The cells of a table, as scripts, logs and spreadsheets write them.

use super::{ReadError, UNDECODED, finite};
use crate::tools::wording::brief;

/// In order of preference: a comma may be a decimal mark, and a space may be padding.
pub(crate) const DELIMITERS: [u8; 5] = [b'\t', b';', b'|', b',', b' '];

/// A heading must be among this many rows at the top.
pub(crate) const HEADING_ROWS: usize = 200;

/// Units that a heading may end with, in seconds and in centimetres.
pub(crate) const TIME_UNITS: [(&str, f64); 5] =
    [("", 1.0), ("s", 1.0), ("sec", 1.0), ("seconds", 1.0), ("ms", 0.001)];
pub(crate) const LENGTH_UNITS: [(&str, f64); 5] =
    [("", 1.0), ("cm", 1.0), ("uu", 1.0), ("m", 100.0), ("mm", 0.1)];

/// A line without what the engine's log puts before a message.
pub(crate) fn message(line: &str) -> &str {
    let unstamped =
        if line.starts_with('[') { line.splitn(3, ']').last().unwrap_or(line) } else { line };
    if unstamped.starts_with("Log") {
        unstamped.rsplit([':', ']']).next().unwrap_or(line).trim()
    } else {
        line
    }
}

/// A cell without its quotes, or the bracket of a tuple. Both brackets are a spreadsheet's minus.
fn bare(cell: &str) -> String {
    let cell = cell.trim().trim_matches(['"', '\'']);
    match cell.strip_prefix('(').and_then(|rest| rest.strip_suffix(')')) {
        Some(negative) => format!("-{negative}"),
        None => cell.trim_matches(['(', ')']).into(),
    }
}

pub(crate) fn rows(text: &str, delimiter: u8) -> impl Iterator<Item = (usize, Vec<String>)> {
    let mut builder = csv::ReaderBuilder::new();
    builder.delimiter(delimiter).has_headers(false).flexible(true);
    // Text that is already UTF-8, read from memory with no rule on lengths, gives no errors.
    builder.from_reader(text.as_bytes()).into_records().map_while(Result::ok).map(move |record| {
        // The reader's position is before any blank lines that it skipped.
        let (line, byte) =
            record.position().map_or((0, 0), |at| (at.line() as usize, at.byte() as usize));
        let blank = text.as_bytes()[byte..].iter().take_while(|&&byte| byte == b'\n').count();
        let cells = record.iter().map(bare);
        (line + blank, cells.filter(|cell| delimiter != b' ' || !cell.is_empty()).collect())
    })
}

/// A number whose decimal mark is known. The other mark, or a space, may group thousands.
pub(crate) fn number(cell: &str, decimal: char) -> Option<f64> {
    // A spreadsheet's no-break space is undecoded if it was saved in a legacy code page.
    let separators = [if decimal == '.' { ',' } else { '.' }, ' ', '\'', UNDECODED];
    finite(cell).filter(|_| decimal == '.').or_else(|| {
        let (whole, fraction) = cell.split_once(decimal).unwrap_or((cell, ""));
        let mut groups = whole.split(separators);
        let may_lead = groups.next()?.trim_start_matches(['-', '+']).starts_with(|c| c != '0');
        let is_grouped = groups.all(|group| may_lead && group.len() == 3);
        let plain = cell.replace(separators, "").replace(',', ".");
        finite(&plain).filter(|_| is_grouped && !fraction.contains(['.', ',']))
    })
}

/// Whether a cell is a number with either decimal mark.
pub(crate) fn is_number(cell: &str) -> bool {
    number(cell, '.').or_else(|| number(cell, ',')).is_some()
}

/// A heading's letters and digits, in lower case.
pub(crate) fn heading_key(heading: &str) -> String {
    heading.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "")
}

/// Why a cell of some column can't be read as a number.
pub(crate) fn number_fault(name: &str, cell: &str) -> ReadError {
    ReadError::new(match cell {
        "" => format!("{name} is missing."),
        _ if is_number(cell) => format!(
            "{name} is `{}`, but other numbers have a decimal point. Use one decimal mark throughout.",
            brief(cell)
        ),
        _ if cell.contains(UNDECODED) => {
            format!("{name} has a character that is not UTF-8. Save the file as UTF-8.")
        }
        _ => format!("{name} is `{}`, which is not a number.", brief(cell)),
    })
}
