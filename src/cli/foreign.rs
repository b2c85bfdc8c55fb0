//! Reading what other programs made: levels, pasted settings and logs.

use crate::Failure;
use crate::input::name_of;
use std::fmt::Display;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

pub fn refused(path: &Path, why: impl Display) -> Failure {
    Failure::Refused(format!("{}: {why}", name_of(path)))
}

/// Reads a file, or standard input for `-`. It stops at a limit, since a stream may never end.
pub fn limited(path: &Path, limit: usize) -> io::Result<Vec<u8>> {
    let too_large =
        || io::Error::other(format!("it is larger than the limit of {} MB", limit / 1_000_000));
    let source: Box<dyn Read> = match path == Path::new("-") {
        true => Box::new(io::stdin()),
        false if path.metadata()?.len() > limit as u64 => return Err(too_large()),
        false => Box::new(File::open(path)?),
    };
    let mut bytes = Vec::new();
    source.take(limit as u64 + 1).read_to_end(&mut bytes)?;
    if bytes.len() > limit { Err(too_large()) } else { Ok(bytes) }
}

pub fn bytes(path: &Path, limit: usize) -> Result<Vec<u8>, Failure> {
    limited(path, limit)
        .map_err(|error| Failure::Refused(format!("can't read {}: {error}", name_of(path))))
}
