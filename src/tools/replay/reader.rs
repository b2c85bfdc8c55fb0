//! Reads a recording from CSV, as recorders, logs and spreadsheets write it.

use super::columns::{Column, Columns, Field};
use super::recording::{Has, Recording, Row};
use crate::movement::Mode;
use crate::tools::ReadError;
use crate::tools::parse::{
    DELIMITERS, HEADING_ROWS, Read, check_size, heading_key, is_number, message, number,
    number_fault, refuse, rows, typed_text, vector,
};
use crate::tools::wording::{brief, counted, grouped};
use glam::DVec3;

/// The most bytes in a recording.
pub const MAX_BYTES: usize = 400_000_000;

/// Over four hours at 120 Hz.
const MAX_ROWS: usize = 2_000_000;

/// Of a heading. Each is compared with every name that a column may have.
const MAX_COLUMNS: usize = 200;

/// Of any number, as in a scenario: 1,000 km, in centimetres.
const LARGEST: f64 = 1e8;

/// Seconds. A longer update is a slip of the unit, or a load.
const LONGEST_DT: f64 = 60.0;

/// Rounding is judged by every row up to this one, and then by one in `ROUNDING_STRIDE`.
const ROUNDING_ROWS: usize = 1000;
const ROUNDING_STRIDE: usize = 97;

/// Spreadsheets write these in their user's language.
const TRUE: &str =
    "true t yes y on down wahr vrai verdadero verdadeiro vero waar sant prawda истина";
const FALSE: &str = "false f no n off up falsch faux falso onwaar falskt fałsz ложь";

/// In the order of Unreal's EMovementMode.
const MODES: [(Mode, &str); 7] = [
    (Mode::None, "none"),
    (Mode::Walking, "walking"),
    (Mode::NavWalking, "navwalking"),
    (Mode::Falling, "falling"),
    (Mode::Swimming, "swimming"),
    (Mode::Flying, "flying"),
    (Mode::Custom, "custom"),
];

struct Layout {
    delimiter: u8,
    line: usize,
    headings: Vec<String>,
    columns: Columns,
}

impl Layout {
    /// By the line that names the most columns. A whole log may have it far down.
    fn find(text: &str, is_log: bool) -> Option<Self> {
        let could_be = |(_, line): &(usize, &str)| !line.starts_with(|c: char| c.is_ascii_digit());
        let lines = (1..).zip(text.lines()).take(if is_log { usize::MAX } else { HEADING_ROWS });
        lines.filter(could_be).find_map(|(line, text)| {
            let split = |delimiter: u8| {
                let count = text.bytes().filter(|&byte| byte == delimiter).count();
                let plain = text.trim_start_matches(['#', ' ']);
                let (_, headings) =
                    (2..MAX_COLUMNS).contains(&count).then(|| rows(plain, delimiter).next())??;
                Some(Self { delimiter, line, columns: Columns::of(&headings), headings })
            };
            let all = DELIMITERS.into_iter().rev().filter_map(split);
            let best = all.max_by_key(|layout| layout.columns.used.len())?;
            (best.columns.used.len() >= 3 && best.columns.axes(Field::Position) != [false; 3])
                .then_some(best)
        })
    }

    fn check(&self) -> Read {
        let (line, columns) = (self.line, &self.columns);
        if let Some([first, second]) = &columns.repeated {
            refuse!(
                "line {line}: the columns `{}` and `{}` mean the same. Remove one.",
                brief(first),
                brief(second)
            );
        }
        let lacking =
            |axes: &[bool]| axes.iter().position(|has| !has).map(|axis| ["x", "y", "z"][axis]);
        if let Some(axis) = lacking(&columns.axes(Field::Position)) {
            refuse!("line {line}: the heading has no column for {axis}.");
        }
        if !columns.has_input() {
            refuse!(
                "line {line}: the heading has no input_x or input_y, and a replay needs the player's input. For positions alone, use `compare`."
            );
        }
        Ok(())
    }

    /// Whether a line is a row, sound or not, as opposed to a comment, a total or a log's message.
    fn is_row(&self, cells: &[String]) -> bool {
        // A spreadsheet's errors, such as #DIV/0!, start as comments do.
        let is_error =
            |cell: &String| cell == "#N/A" || (cell.ends_with(['!', '?']) && !cell.contains(' '));
        let is_note = |cell: &String| {
            (cell.starts_with(['#', '/']) && !is_error(cell))
                || cell.to_lowercase().starts_with("total")
        };
        let values = cells.iter().filter(|cell| is_number(cell) || cell.starts_with("X=")).count();
        !cells.first().is_some_and(is_note) && 3 * values >= self.columns.used.len()
    }

    /// A comma, if some number can be read only with that, and none only with a point.
    fn decimal_mark(&self, text: &str) -> char {
        let mut mark = '.';
        for (_, cells) in rows(text, self.delimiter)
            .filter(|(line, cells)| *line > self.line && self.is_row(cells))
        {
            for cell in self.columns.used.iter().filter_map(|column| cells.get(column.index)) {
                match (number(cell, '.'), number(cell, ',')) {
                    (Some(_), None) => return '.',
                    (None, Some(_)) => mark = ',',
                    _ => {}
                }
            }
        }
        mark
    }
}

fn mode_of(cell: &str, decimal: char) -> Option<Mode> {
    let key = heading_key(cell.rsplit("::").next()?).replace("navmesh", "nav");
    let name = key.strip_prefix("move").unwrap_or(&key);
    let index = number(cell, decimal);
    let is_it =
        |(at, (_, word)): &(u8, (Mode, &str))| *word == name || index == Some(f64::from(*at));
    (0..).zip(MODES).find(is_it).map(|(_, (mode, _))| mode)
}

fn flag_of(cell: &str, decimal: char) -> Option<bool> {
    let is_among = |words: &str| words.split(' ').any(|word| word == cell.to_lowercase());
    match number(cell, decimal) {
        Some(number) => Some(number != 0.0),
        None if cell.is_empty() || is_among(FALSE) => Some(false),
        None => is_among(TRUE).then_some(true),
    }
}

struct Reader {
    recording: Recording,
    decimal: char,
    /// Seconds on the clock of the last row, if that is where dt comes from.
    time: Option<f64>,
    has_dt: bool,
}

impl Reader {
    fn number(&self, column: &Column, cell: &str) -> Read<f64> {
        let name = brief(&column.heading);
        match number(cell, self.decimal) {
            Some(number)
                if (number * column.scale).abs() <= LARGEST || column.field == Field::Time =>
            {
                Ok(number)
            }
            Some(_) => refuse!(
                "{name} is `{}`, and the limit is {}.",
                brief(cell),
                grouped(LARGEST as usize)
            ),
            None => Err(number_fault(&name, cell)),
        }
    }

    fn flag(&self, column: &Column, cell: &str) -> Read<bool> {
        flag_of(cell, self.decimal).ok_or_else(|| {
            ReadError::new(format!(
                "{} is `{}`. Give 0 or 1, or true or false.",
                brief(&column.heading),
                brief(cell)
            ))
        })
    }

    fn take_vector(
        &mut self,
        column: &Column,
        cell: &str,
        axis: Option<usize>,
        row: &mut Row,
    ) -> Read {
        let parts = match axis {
            Some(_) => DVec3::splat(self.number(column, cell)?),
            None => match vector(cell, 0.0)
                .filter(|parts| (*parts * column.scale).abs().max_element() <= LARGEST)
            {
                Some(parts) => parts,
                None => refuse!(
                    "{} is `{}`, where a vector such as `X=1 Y=2 Z=3` was expected.",
                    brief(&column.heading),
                    brief(cell)
                ),
            },
        };
        let Recording { rows, input_rounding, position_rounding, velocity_rounding, .. } =
            &mut self.recording;
        let (held, rounding) = match column.field {
            Field::Position(_) => (&mut row.position, position_rounding),
            Field::Velocity(_) => (&mut row.velocity, velocity_rounding),
            _ => (&mut row.input, input_rounding),
        };
        for axis in axis.map_or(0..3, |axis| axis..axis + 1) {
            (held[axis], rounding.scale) = (parts[axis] * column.scale, column.scale);
            if rows.len() < ROUNDING_ROWS || rows.len() % ROUNDING_STRIDE == 0 {
                rounding.observe(parts[axis]);
            }
        }
        Ok(())
    }

    fn take_time(&mut self, column: &Column, cell: &str, row: &mut Row) -> Read {
        let is_start = self.recording.rows.is_empty();
        let number = if is_start && cell.is_empty() { 0.0 } else { self.number(column, cell)? };
        let (seconds, rounding) = (number * column.scale, &mut self.recording.dt_rounding);
        if self.recording.rows.len() < ROUNDING_ROWS {
            rounding.observe(number);
        }
        // A difference of two times has the rounding of both.
        (row.dt, rounding.scale) = match column.field {
            Field::Dt => (seconds, column.scale),
            _ => (seconds - self.time.replace(seconds).unwrap_or(seconds), 2.0 * column.scale),
        };
        if row.dt < 0.0 {
            refuse!("time goes back by {}. Keep one play of one character, in order.", -row.dt);
        }
        Ok(())
    }

    fn take(&mut self, column: &Column, cell: &str, row: &mut Row) -> Read {
        let angle = |reader: &Self| Ok::<_, ReadError>(reader.number(column, cell)? * column.scale);
        match &column.field {
            Field::Time if self.has_dt => {}
            Field::Dt | Field::Time => self.take_time(column, cell, row)?,
            Field::Acceleration(_) if !self.recording.input_is_acceleration => {}
            &(Field::Input(axis)
            | Field::Acceleration(axis)
            | Field::Position(axis)
            | Field::Velocity(axis)) => {
                self.take_vector(column, cell, axis, row)?;
            }
            Field::Jump => row.jump = self.flag(column, cell)?,
            Field::Crouch => row.crouch = self.flag(column, cell)?,
            Field::Sprint => row.sprint = self.flag(column, cell)?,
            Field::Stop => row.stop = self.flag(column, cell)?,
            Field::Crouched => row.crouched = self.flag(column, cell)?,
            Field::ViewYaw => row.view_yaw = angle(self)?,
            Field::ViewPitch => row.view_pitch = crate::math::wrap_degrees(angle(self)?),
            Field::Yaw => row.yaw = angle(self)?,
            Field::Play if cell.is_empty() => {}
            Field::Play => self.recording.plays.push((self.recording.rows.len(), cell.into())),
            Field::Mode => match mode_of(cell, self.decimal) {
                Some(mode) => row.mode = mode,
                None => refuse!(
                    "the mode is `{}`. Give walking, nav_walking, falling, swimming, flying, custom or none, or Unreal's name or number for one.",
                    brief(cell)
                ),
            },
            Field::Custom(name) => {
                let value = match number(cell, self.decimal) {
                    Some(number) => number.clamp(-1.0, 1.0),
                    None => self.flag(column, cell)?.into(),
                };
                let custom = &mut self.recording.custom;
                match custom.iter_mut().find(|(known, _)| known == name) {
                    Some((_, values)) => values.push(value),
                    None => custom.push((name.clone(), vec![value])),
                }
            }
        }
        Ok(())
    }

    fn add_row(&mut self, layout: &Layout, cells: &[String]) -> Read {
        if self.recording.rows.len() == MAX_ROWS {
            refuse!("it has more than {} rows, which is the limit.", grouped(MAX_ROWS));
        }
        let filled = cells.iter().rposition(|cell| !cell.is_empty()).map_or(0, |last| last + 1);
        if filled > layout.columns.count {
            let hint = " If its decimal mark is a comma, save it with semicolons or tabs between the cells.";
            let hint = if layout.delimiter == b',' { hint } else { "" };
            refuse!("it has {filled} cells, and the heading has {}.{hint}", layout.columns.count);
        }
        let mut row = Row::default();
        for column in &layout.columns.used {
            self.take(column, cells.get(column.index).map_or("", String::as_str), &mut row)?;
        }
        self.recording.rows.push(row);
        Ok(())
    }
}

/// A recording with no rows yet, and with notes on its columns.
fn begin(columns: &Columns) -> Recording {
    let has = Has {
        dt: columns.has(&Field::Dt) || columns.has(&Field::Time),
        jump: columns.has(&Field::Jump),
        crouch: columns.has(&Field::Crouch),
        view_yaw: columns.has(&Field::ViewYaw),
        velocity: columns.axes(Field::Velocity) == [true; 3],
        yaw: columns.has(&Field::Yaw),
        mode: columns.has(&Field::Mode),
        crouched: columns.has(&Field::Crouched),
    };
    let input_is_acceleration = columns.axes(Field::Input) == [false; 3];
    let input =
        columns.axes(if input_is_acceleration { Field::Acceleration } else { Field::Input });
    let remarks = [
        (!has.dt, "It has no dt or time, so each row was taken to be one tick of the scenario."),
        (
            has.dt && !columns.has(&Field::Dt),
            "It has no dt, so that was taken from the time between rows.",
        ),
        (
            input_is_acceleration,
            "It has no input, so that was taken to be the acceleration over MaxAcceleration.",
        ),
        (!input[0], "It has no input_x, so that was taken to be 0."),
        (!input[1], "It has no input_y, so that was taken to be 0."),
        (!input[2], "It has no input_z, so that was taken to be 0."),
        (!has.jump, "It has no jump, so the key was taken to be down wherever that fits the row."),
        (
            !has.crouch,
            "It has no crouch, so the key was taken to change wherever that fits the row.",
        ),
        (
            !has.view_yaw,
            "It has no view_yaw, so the view was taken to stay as the character spawns.",
        ),
        (
            !columns.has(&Field::ViewPitch),
            "It has no view_pitch, so the view was taken to be level.",
        ),
        (
            !has.velocity,
            "It lacks vx, vy or vz, so only positions are judged, and the velocity was inferred from them.",
        ),
        (!has.mode, "It has no mode, so that was inferred, and is not judged."),
    ];
    let mut notes: Vec<String> =
        remarks.iter().filter(|remark| remark.0).map(|remark| remark.1.into()).collect();
    let is_spare = |column: &&Column| match column.field {
        Field::Time => columns.has(&Field::Dt),
        Field::Acceleration(_) => !input_is_acceleration,
        Field::Velocity(_) => !has.velocity,
        _ => false,
    };
    let spare = columns.used.iter().filter(is_spare).map(|column| &column.heading);
    let unused: Vec<_> = spare.chain(&columns.unused).map(|heading| brief(heading)).collect();
    if !unused.is_empty() {
        notes.push(format!(
            "{} not used: {}.",
            if unused.len() == 1 { "This column is" } else { "These columns are" },
            unused.join(", ")
        ));
    }
    Recording { has, input_is_acceleration, notes, ..Recording::default() }
}

impl Recording {
    /// Reads CSV with a heading, in UTF-8 or UTF-16, or a game's log that holds such lines.
    /// `docs/replay.md` has the columns and their variants.
    pub fn read(bytes: &[u8]) -> Result<Self, ReadError> {
        check_size(bytes.len(), MAX_BYTES)?;
        let (text, is_log) = messages(&typed_text(bytes)?);
        let Some(layout) = Layout::find(&text, is_log) else {
            refuse!(
                "it has no heading. The first line must name the columns, as in `dt,input_x,input_y,jump,x,y,z,vx,vy,vz,mode`."
            );
        };
        layout.check()?;
        let (decimal, has_dt) = (layout.decimal_mark(&text), layout.columns.has(&Field::Dt));
        let fresh = || Reader { recording: begin(&layout.columns), decimal, time: None, has_dt };
        let (mut reader, mut plays, mut skipped) = (fresh(), 1, Vec::new());
        let mut body =
            rows(&text, layout.delimiter).filter(|(line, _)| *line > layout.line).peekable();
        while let Some((line, cells)) = body.next() {
            // A game that crashes leaves its last row unfinished.
            let is_cut = body.peek().is_none()
                && cells.len() < layout.columns.count
                && reader.recording.rows.len() > 1;
            if cells == layout.headings {
                (reader, plays) = (fresh(), plays + 1);
            } else if layout.is_row(&cells) && !is_cut {
                reader.add_row(&layout, &cells).map_err(|error| error.on_line(line))?;
            } else if !is_log && cells.iter().any(|cell| !cell.is_empty()) {
                skipped.push(line);
            }
        }
        let mut recording = reader.recording;
        if plays > 1 {
            recording.notes.push(format!("It holds {plays} recordings, and the last was used."));
        }
        if let Some(first) = skipped.first() {
            let lines = counted(skipped.len(), "line");
            recording.notes.push(format!("Skipped {lines} with no whole row, from line {first}."));
        }
        recording.finish().map(|()| recording)
    }

    fn finish(&mut self) -> Read {
        if self.rows.len() < 2 {
            refuse!(
                "it has {}, and a replay needs the start and at least one update.",
                counted(self.rows.len(), "row")
            );
        }
        self.rows[0].dt = 0.0;
        let long = self.rows.iter().filter(|row| row.dt > 1.0).count();
        if 2 * long >= self.rows.len() {
            self.rows.iter_mut().for_each(|row| row.dt /= 1000.0);
            self.dt_rounding.scale /= 1000.0;
            self.notes.push(
                "Most of its frame times are over 1, so they were taken to be milliseconds.".into(),
            );
        }
        if let Some(row) = self.rows.iter().position(|row| row.dt > LONGEST_DT) {
            refuse!("row {row} lasts {} s, and the limit is {LONGEST_DT}.", self.rows[row].dt);
        }
        if self.has.dt && self.rows.iter().all(|row| row.dt == 0.0) {
            refuse!(
                "no time passes in it: every dt is 0. It may have been saved with too few decimals."
            );
        }
        if self.has_exact_frame_times() {
            self.dt_rounding.make_exact();
        }
        Ok(())
    }

    /// Whether a file has a recording's heading, as opposed to one of positions alone.
    #[cfg(any(test, all(feature = "wasm", target_arch = "wasm32")))]
    pub(crate) fn is_in(bytes: &[u8]) -> bool {
        let Ok((text, is_log)) = typed_text(bytes).map(|text| messages(&text)) else {
            return false;
        };
        Layout::find(&text, is_log).is_some_and(|layout| layout.columns.has_input())
    }
}

/// The text without what the engine's log puts before each line, and whether there was any.
fn messages(text: &str) -> (String, bool) {
    let is_log = text.lines().any(|line| message(line).len() < line.len());
    // A stray quote in another message would swallow the lines after it.
    let is_kept = |line: &&str| !is_log || !line.contains('"');
    let lines = text.lines().map(|line| Some(message(line)).filter(is_kept).unwrap_or_default());
    (lines.flat_map(|line| [line, "\n"]).collect(), is_log)
}
