//! What the readers of levels, settings and logs share.

mod error;
mod text;
mod values;

pub use error::ReadError;
pub(crate) use error::{Read, check_size, refuse};
pub(crate) use text::{UNDECODED, decode, plain_text, typed_text};
pub(crate) use values::{after_key, finite, is_word, leading_number, rotator, vector};
