//! A recording of a real game: a row for each movement update.

use crate::movement::Mode;
use glam::DVec3;

/// The input that an update ran with, and the state after it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Row {
    pub dt: f64,
    pub input: DVec3,
    pub jump: bool,
    pub crouch: bool,
    pub sprint: bool,
    pub stop: bool,
    pub view_yaw: f64,
    pub view_pitch: f64,
    pub position: DVec3,
    pub velocity: DVec3,
    pub yaw: f64,
    pub mode: Mode,
    pub crouched: bool,
}

/// Which parts of a row the file has.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Has {
    pub dt: bool,
    pub jump: bool,
    pub crouch: bool,
    pub view_yaw: bool,
    pub velocity: bool,
    pub yaw: bool,
    pub mode: bool,
    pub crouched: bool,
}

/// How the numbers of some columns were rounded, as far as their digits show.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Rounding {
    decimals: i32,
    digits: i32,
    /// From the file's unit to ours.
    pub scale: f64,
}

impl Rounding {
    /// Takes a number as it is in the file.
    pub fn observe(&mut self, number: f64) {
        let text = format!("{:e}", number.abs());
        let Some((digits, exponent)) = text.split_once('e').filter(|_| number != 0.0) else {
            return;
        };
        let digits = digits.bytes().filter(u8::is_ascii_digit).count() as i32;
        self.digits = self.digits.max(digits);
        self.decimals = self.decimals.max(digits - 1 - exponent.parse().unwrap_or(0));
    }

    pub fn make_exact(&mut self) {
        (self.decimals, self.digits) = (f64::DIGITS as i32, f64::DIGITS as i32);
    }

    pub fn decimals(self) -> i32 {
        self.decimals
    }

    /// The most by which a number of this size may be off. A writer keeps either so many decimals
    /// or so many digits, so the coarser of the two holds.
    pub fn error(self, size: f64) -> f64 {
        let last_digit = match size.abs() / self.scale {
            own @ 1.0.. => libm::log10(own).floor() as i32 + 1 - self.digits,
            _ => i32::MIN,
        };
        0.5 * self.scale * libm::exp10(f64::from(last_digit.max(-self.decimals)))
    }
}

/// A recording, as [`Recording::read`] gives it. Row 0 is the start.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Recording {
    pub(super) rows: Vec<Row>,
    /// A script's inputs by name, each with a value for every row.
    pub(super) custom: Vec<(String, Vec<f64>)>,
    /// The rows that start a clip or source, in order, each with its name.
    pub(super) plays: Vec<(usize, String)>,
    pub(super) has: Has,
    /// The input is in cm/s², so MaxAcceleration divides it.
    pub(super) input_is_acceleration: bool,
    pub(super) dt_rounding: Rounding,
    pub(super) input_rounding: Rounding,
    pub(super) position_rounding: Rounding,
    pub(super) velocity_rounding: Rounding,
    /// What was inferred, skipped or not used.
    pub(super) notes: Vec<String>,
}

/// A frame time is exact if a walker's step shows it to within this share of its rounding, in nine
/// rows of ten and in at least `LEAST_TIMED_ROWS`.
const EXACT_SHARE: f64 = 0.1;
const LEAST_TIMED_ROWS: usize = 10;

impl Recording {
    /// Whether frame times with few digits are so by nature, and not rounded. A walker's step is its
    /// velocity times dt.
    pub(super) fn has_exact_frame_times(&self) -> bool {
        let slack = EXACT_SHARE * self.dt_rounding.error(0.0);
        let is_exact = |pair: &[Row]| {
            let (before, row) = (&pair[0], &pair[1]);
            let speed = row.velocity.truncate().length();
            let noise = 3.0 * self.position_rounding.error(row.position.abs().max_element())
                + 2.0 * self.velocity_rounding.error(speed) * row.dt;
            let step = (row.position - before.position).truncate().length();
            (noise < slack * speed && row.velocity.z == 0.0)
                .then(|| (step - speed * row.dt).abs() <= slack * speed)
        };
        let (exact, all) = self
            .rows
            .windows(2)
            .filter_map(is_exact)
            .fold((0, 0), |(exact, all), is| (exact + usize::from(is), all + 1));
        self.has.velocity && exact >= LEAST_TIMED_ROWS && 10 * exact >= 9 * all
    }

    /// How many rows it has, the start included.
    pub fn row_count(&self) -> usize {
        self.rows.len()
    }
}
