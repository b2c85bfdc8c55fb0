//! A table of time, x, y and z, as scripts and spreadsheets write one.

use super::log::{Log, Sample, clock_time};
use crate::tools::parse::{
    DELIMITERS, HEADING_ROWS, LENGTH_UNITS, Read, TIME_UNITS, heading_key, is_number, message,
    number, number_fault, refuse, rows,
};
use crate::tools::wording::{brief, counted};
use glam::DVec3;

const TIMES: [&str; 9] = [
    "time",
    "t",
    "seconds",
    "timeseconds",
    "gametime",
    "worldtime",
    "elapsed",
    "elapsedtime",
    "timestamp",
];
const FRAMES: [&str; 2] = ["tick", "frame"];
const POSITIONS: [&str; 8] =
    ["", "pos", "position", "loc", "location", "actorlocation", "world", "p"];

/// Columns that tell apart the paths in one table, as in SweepLab's own.
const SERIES: [&str; 2] = ["view", "character"];

/// A column's index, and what its numbers are multiplied by.
type Column = (usize, f64);

struct Columns {
    time: Option<Column>,
    in_frames: bool,
    position: [Column; 3],
    series: Vec<usize>,
}

impl Columns {
    fn from_header(cells: &[String]) -> Option<Self> {
        let headings: Vec<_> = cells.iter().map(|cell| heading_key(cell)).collect();
        let find = |name: &str, units: &[(&str, f64)]| {
            units.iter().find_map(|&(unit, scale)| {
                Some((
                    headings.iter().position(|heading| heading.strip_prefix(name) == Some(unit))?,
                    scale,
                ))
            })
        };
        let axis = |axis: char| {
            let mut names = POSITIONS
                .iter()
                .flat_map(|word| [format!("{word}{axis}"), format!("{axis}{word}")]);
            names.find_map(|name| find(&name, &LENGTH_UNITS))
        };
        let position = [axis('x')?, axis('y')?, axis('z')?];
        let time = TIMES.iter().find_map(|name| find(name, &TIME_UNITS));
        let frame = FRAMES.iter().find_map(|name| find(name, &[("", 1.0)]));
        // A heading in another language, before x, y and z.
        let only_other =
            (position.map(|column| column.0) == [1, 2, 3] && cells.len() == 4).then_some((0, 1.0));
        let series = SERIES.iter().filter_map(|name| Some(find(name, &[("", 1.0)])?.0)).collect();
        let in_frames = time.is_none() && (frame.is_some() || only_other.is_none());
        Some(Self { time: time.or(frame).or(only_other), in_frames, position, series })
    }

    /// Time, x, y and z in that order, or x, y and z alone.
    fn from_numbers(cells: &[String]) -> Option<Self> {
        let first = cells.iter().position(|cell| !cell.is_empty())?;
        let is_value = |cell: &&String| is_number(cell) || clock_time(cell).is_some();
        let count = cells[first..].iter().take_while(is_value).count();
        let alone = count == 3 && cells[first + 3..].iter().all(String::is_empty);
        let x = if count >= 4 { first + 1 } else { alone.then_some(first)? };
        let position = [x, x + 1, x + 2].map(|index| (index, 1.0));
        Some(Self {
            time: (!alone).then_some((first, 1.0)),
            in_frames: alone,
            position,
            series: Vec::new(),
        })
    }

    /// Whether a row has a position, and is not a comment or a total.
    fn has_position(&self, cells: &[String]) -> bool {
        let is_note = |cell: &String| {
            cell.starts_with(['#', '/']) || cell.to_lowercase().starts_with("total")
        };
        let mut position = self.position.iter().filter_map(|&(column, _)| cells.get(column));
        position.any(|cell| is_number(cell)) && !cells.first().is_some_and(is_note)
    }

    fn sample(&self, line: usize, cells: &[String], decimal: char, index: usize) -> Read<Sample> {
        let read = |(column, scale): Column, name: &str| {
            let cell = cells.get(column).map_or("", String::as_str);
            let value =
                number(cell, decimal).or_else(|| clock_time(cell).filter(|_| name == "time"));
            value.map(|value| value * scale).ok_or_else(|| number_fault(name, cell).on_line(line))
        };
        let time = self.time.map_or(Ok(index as f64), |column| read(column, "time"))?;
        let [x, y, z] = self.position;
        Ok(Sample { line, time, position: DVec3::new(read(x, "x")?, read(y, "y")?, read(z, "z")?) })
    }
}

/// How a table is split, and what its columns hold.
struct Layout {
    delimiter: u8,
    /// The line of the heading, or the one before the first row.
    starts_after: usize,
    columns: Columns,
}

impl Layout {
    fn body<'a>(&self, text: &'a str) -> impl Iterator<Item = (usize, Vec<String>)> + use<'a> {
        let starts_after = self.starts_after;
        rows(text, self.delimiter).filter(move |&(line, _)| line > starts_after)
    }

    /// By the heading that names x, y and z, if positions follow with the same delimiter.
    fn from_heading(text: &str) -> Option<Self> {
        DELIMITERS.into_iter().find_map(|delimiter| {
            let mut rows = rows(text, delimiter);
            let (starts_after, columns) = (rows.by_ref().take(HEADING_ROWS))
                .find_map(|(line, cells)| Some((line, Columns::from_header(&cells)?)))?;
            let has_body = rows.any(|(_, cells)| columns.has_position(&cells));
            has_body.then_some(Self { delimiter, starts_after, columns })
        })
    }

    /// By the first row of numbers.
    fn from_first_row(text: &str) -> Option<Self> {
        let split_by = |delimiter| {
            let (line, columns) = rows(text, delimiter)
                .find_map(|(line, cells)| Some((line, Columns::from_numbers(&cells)?)))?;
            Some(Self { delimiter, starts_after: line.saturating_sub(1), columns })
        };
        DELIMITERS.into_iter().filter_map(split_by).min_by_key(|layout| layout.starts_after)
    }

    /// A point, unless some number can be read only with a comma, and none only with a point.
    fn decimal_mark(&self, text: &str, notes: &mut Vec<String>) -> char {
        let (mut needs_comma, mut ambiguous) = (false, None);
        for (line, cells) in self.body(text).filter(|(_, cells)| self.columns.has_position(cells)) {
            let columns = self.columns.position.iter().chain(&self.columns.time);
            for cell in columns.filter_map(|&(column, _)| cells.get(column)) {
                match (number(cell, '.'), number(cell, ',')) {
                    (Some(_), None) => return '.',
                    (None, Some(_)) => needs_comma = true,
                    (Some(value), Some(_)) if cell.contains(',') => {
                        ambiguous.get_or_insert_with(|| (line, brief(cell), value));
                    }
                    _ => {}
                }
            }
        }
        if needs_comma {
            return ',';
        }
        notes.extend(ambiguous.map(|(line, cell, value)| {
            format!("Commas may mark thousands or decimals, and `{cell}` on line {line} was taken to be {value}.")
        }));
        '.'
    }
}

/// Refuses a heading that names only two of x, y and z.
fn check_axes(text: &str, delimiter: u8) -> Read {
    for (line, cells) in rows(text, delimiter).take(HEADING_ROWS) {
        let absent = |axis: &&str| !cells.iter().any(|cell| cell.eq_ignore_ascii_case(axis));
        if let [axis] = ["x", "y", "z"].into_iter().filter(absent).collect::<Vec<_>>()[..] {
            refuse!("line {line}: the heading has no column for {axis}.");
        }
    }
    Ok(())
}

pub fn read(text: &str, log: &mut Log) -> Read {
    let text: String = text.lines().flat_map(|line| [message(line), "\n"]).collect();
    let layout = match Layout::from_heading(&text) {
        Some(layout) => layout,
        None => {
            let layout = Layout::from_first_row(&text);
            check_axes(&text, layout.as_ref().map_or(b',', |layout| layout.delimiter))?;
            let Some(layout) = layout else { return Ok(()) };
            let order = if layout.columns.in_frames { "x, y, z" } else { "time, x, y, z" };
            log.notes.push(format!(
                "No heading names x, y and z, so the columns were taken to be {order}."
            ));
            layout
        }
    };
    let (columns, decimal) = (&layout.columns, layout.decimal_mark(&text, &mut log.notes));
    log.in_frames = columns.in_frames;
    if columns.time.is_none() {
        log.notes.push("The rows have no times, so each was taken to be one frame.".into());
    }
    let (mut series, mut others, mut skipped) = (None, 0, 0);
    for (line, cells) in layout.body(&text) {
        if !columns.has_position(&cells) {
            skipped += usize::from(cells.iter().any(|cell| !cell.is_empty()));
            let time = columns.time.and_then(|(column, _)| cells.get(column));
            log.skipped += usize::from(time.is_some_and(|cell| is_number(cell)));
            continue;
        }
        let names: Vec<_> =
            columns.series.iter().filter_map(|&column| cells.get(column).cloned()).collect();
        match *series.get_or_insert_with(|| names.clone()) == names {
            true => log.add(columns.sample(line, &cells, decimal, log.samples.len())?)?,
            false => others += 1,
        }
    }
    if skipped > 0 {
        log.notes.push(format!("Skipped {} with no position.", counted(skipped, "line")));
    }
    if let Some(names) = series.filter(|_| others > 0) {
        log.notes.push(format!(
            "It holds several paths, and the first was used: {}.",
            brief(&names.join(", "))
        ));
    }
    Ok(())
}
