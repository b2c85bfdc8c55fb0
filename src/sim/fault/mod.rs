//! Recognises faults in a run. The hunt and a scenario's `never` use the same tests, so whatever
//! a bot finds, its scenario shows.

pub(crate) mod escape;
pub(crate) mod level_queries;
mod watch;

pub(crate) use watch::Watch;

use crate::collision::{Collider, Hit};
use crate::scenario::Fault;
use glam::DVec3;
use std::fmt;

/// One fault, where it was seen.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Sighting {
    pub fault: Fault,
    /// The capsule's centre.
    pub place: DVec3,
    /// The number in its sentence.
    pub amount: f64,
    /// The shape most to blame.
    pub shape: Option<usize>,
}

pub(crate) fn shape_of(hit: &Hit) -> Option<usize> {
    match hit.collider? {
        Collider::Shape(shape) => Some(shape),
        Collider::Character(_) => None,
    }
}

/// What the character does, without a subject.
impl fmt::Display for Sighting {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (before, after) = match self.fault {
            Fault::ThroughGap => ("drops through a gap", "cm wide"),
            Fault::Crushed => return f.write_str("is pinned by a moving shape"),
            Fault::Inside if self.amount == 0.0 => return f.write_str("passes through a surface"),
            Fault::Inside => ("stays", "cm inside a shape"),
            Fault::Wedged => return f.write_str("keeps falling, wedged where it can't stand"),
            Fault::Stuck => ("can't get out of a space", "cm across"),
            Fault::Thrown => ("is thrown at", "cm/s"),
            Fault::Snagged => ("is stopped by a step only", "cm high"),
            Fault::Jittering => ("shakes back and forth by", "cm"),
        };
        write!(f, "{before} {:.0} {after}", self.amount)
    }
}
