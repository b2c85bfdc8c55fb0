//! All that a script can call. Each entry's signature decides how it is registered, what the
//! editor offers and what the manual's tables say.

/// Lists entries as `"signature", "doc", Kind |arguments| result;`. The kinds are those of `Body`.
macro_rules! entries {
    ($($signature:literal, $doc:literal, $kind:ident |$($argument:pat_param),+| $result:expr;)+) => {
        &[$(crate::script::registry::Entry {
            signature: $signature,
            doc: $doc,
            body: crate::script::registry::Body::$kind(|$($argument),+| {
                let result = $result;
                crate::script::value::Give::give(result)
            }),
        }),+]
    };
}

pub mod character;
mod maths;
mod moving;
pub mod network;
mod queries;

use super::registry::Entry;

/// Each list is one table of the manual.
pub const ALL: [&[Entry]; 10] = [
    character::READINGS,
    character::INPUT,
    character::CHANGES,
    queries::QUERIES,
    queries::HITS,
    moving::MOVING,
    queries::TRACE,
    network::NETWORK,
    maths::VECTORS,
    maths::NUMBERS,
];

/// What the manual calls each.
pub const GROUPS: [&str; ALL.len()] = [
    "character",
    "input",
    "changes",
    "queries",
    "hits",
    "moving",
    "trace",
    "network",
    "vectors",
    "numbers",
];
