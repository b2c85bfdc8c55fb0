//! What the readers of levels, settings and logs share.

mod cells;
mod error;
mod text;
mod values;
mod vectors;

pub(crate) use cells::{
    DELIMITERS, HEADING_ROWS, LENGTH_UNITS, TIME_UNITS, heading_key, is_number, message, number,
    number_fault, rows,
};
pub use error::ReadError;
pub(crate) use error::{Read, check_size, refuse};
pub(crate) use text::{UNDECODED, decode, plain_text, typed_text};
pub(crate) use values::{after_key, finite, is_word, leading_number, rotator, vector};
pub(crate) use vectors::{Label, category, has_vector, is_logged, position_on, words};
