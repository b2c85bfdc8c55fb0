//! The phases of a stretch, in words.

use super::Happening;
use super::phases::{Activity, Phase, Watched};
use crate::explain::Interest;
use crate::math::flat;
use crate::movement::Mode;
use crate::movement::trace::{Event, JumpOutcome};
use crate::tools::wording::{counted, rounded};
use std::cmp::Reverse;

/// An account is a few sentences. Of more phases, the most eventful are told.
const MOST_PHASES: usize = 7;

/// Centimetres and degrees. A smaller change of height or of facing is not worth a word.
const SLIGHT: f64 = 5.0;

/// Centimetres. A smaller jolt is not seen at walking speed.
const JOLT: f64 = 10.0;

impl Phase {
    fn find(&self, is_it: impl Fn(&Event) -> bool) -> Option<&Event> {
        self.events.iter().find(|event| is_it(event))
    }

    fn level_change(&self) -> String {
        match self.end.position.z - self.start.position.z {
            rise @ SLIGHT.. => format!(", and ends {rise:.0} cm higher"),
            rise if rise <= -SLIGHT => format!(", and ends {:.0} cm lower", -rise),
            _ => String::new(),
        }
    }

    fn braking_sentence(&self, seconds: f64) -> String {
        let (params, from, to) =
            (&self.params, self.start.velocity.length(), self.end.velocity.length());
        let to = if to == 0.0 { "a stop".into() } else { format!("{to:.0}") };
        let mut sentence =
            format!("Brakes from {from:.0} cm/s to {to} in {:.0} cm and {seconds} s.", self.travel);
        let (name, friction) = match params.use_separate_braking_friction {
            true => ("BrakingFriction", params.braking_friction),
            false => ("GroundFriction", params.ground_friction),
        };
        let all = self.friction + self.braking;
        if all > 0.0 {
            let share = (100.0 * self.friction / all).round();
            let mut parts = [
                (
                    share,
                    format!(
                        "{name} ({friction}) times BrakingFrictionFactor ({})",
                        params.braking_friction_factor
                    ),
                ),
                (
                    100.0 - share,
                    format!("BrakingDecelerationWalking ({})", params.braking_deceleration_walking),
                ),
            ];
            parts.sort_by(|a, b| b.0.total_cmp(&a.0));
            let [(most, first), (rest, second)] = parts;
            sentence += &format!(" {first} does {most}% of the braking, and {second} {rest}%.");
        }
        sentence
    }

    fn fall_sentence(&self, seconds: f64) -> String {
        let jumped =
            |event: &Event| matches!(event, Event::Jump { outcome: JumpOutcome::Jumped { .. } });
        let verb = match self.start.mode {
            _ if self.find(jumped).is_some() => "Jumps",
            _ if self.find(|event| matches!(event, Event::Launch { .. })).is_some() => {
                "Is launched"
            }
            Mode::Walking | Mode::NavWalking => "Loses its floor and falls",
            _ => "Is in the air",
        };
        let rise = self.highest - self.start.position.z;
        let rise = if rise >= SLIGHT { format!("rises {rise:.0} cm, and ") } else { String::new() };
        let lands = if self.end.mode.is_on_ground() { " before it lands" } else { "" };
        format!(
            "{verb}: it {rise}covers {:.0} cm in {seconds} s{lands}{}.",
            self.travel,
            self.level_change()
        )
    }

    fn moving_sentence(&self, onlooker: bool) -> String {
        let verb = match self.mode {
            _ if onlooker => "Is seen to move",
            Mode::Walking | Mode::NavWalking => "Walks",
            Mode::Swimming => "Swims",
            Mode::Flying => "Flies",
            _ => "Moves in a custom mode for",
        };
        let [from, to] = [self.start, self.end].map(|state| flat(state.velocity).length().round());
        let speed = match self.top_speed.round() {
            top if top > from.max(to) => format!("at up to {top}"),
            _ if from == to => format!("at {to}"),
            _ => format!("going from {from} to {to}"),
        };
        format!("{verb} {:.0} cm, {speed} cm/s{}.", self.travel, self.level_change())
    }

    /// The decision that stands out, unless the phase's own sentence has told of it.
    fn remark(&self) -> Option<&Event> {
        let least = if self.activity == Activity::Blocked {
            Interest::Contact
        } else {
            Interest::Deflection
        };
        let is_told = |event: &&Event| match event {
            Event::Landing { .. } => event.interest() == Interest::Cause,
            Event::Jump { outcome } => {
                matches!(outcome, JumpOutcome::Jumped { .. } | JumpOutcome::Held { .. })
            }
            Event::RootMotion { applied, .. } => *applied,
            Event::ModeChanged { .. }
            | Event::RootMotionSource { .. }
            | Event::RootMotionDropped { .. } => true,
            // The network has notes of its own.
            _ => matches!(event.lesson(), Some("prediction" | "smoothing")),
        };
        let untold =
            self.events.iter().filter(|event| event.interest() >= least && !is_told(event));
        untold.min_by_key(|event| Reverse(event.interest()))
    }

    fn sentence(&self, watched: &Watched) -> String {
        let seconds = rounded(self.frames as f64 / watched.tick_rate, 2);
        let mut sentence = match self.activity {
            Activity::Still => format!("Stays still for {seconds} s."),
            Activity::Riding if self.turned.abs() >= SLIGHT => {
                format!(
                    "Rides a platform for {:.0} cm, and turns {:.0}° on it{}.",
                    self.travel,
                    self.turned.abs(),
                    self.level_change()
                )
            }
            Activity::Riding => {
                format!("Rides a platform for {:.0} cm{}.", self.travel, self.level_change())
            }
            Activity::Blocked => format!("Pushes on for {seconds} s, and gets no farther."),
            Activity::Braking => self.braking_sentence(seconds),
            Activity::Driven => format!(
                "Root motion moves it {:.0} cm in {seconds} s{}.",
                self.travel,
                self.level_change()
            ),
            Activity::Moving if self.mode == Mode::Falling => self.fall_sentence(seconds),
            Activity::Moving
                if self.top_speed == 0.0 && self.mode.is_on_ground() && !watched.onlooker =>
            {
                format!(
                    "Is moved {:.0} cm with no speed of its own{}.",
                    self.travel,
                    self.level_change()
                )
            }
            Activity::Moving => self.moving_sentence(watched.onlooker),
        };
        if self.dropped.abs() >= SLIGHT {
            sentence += &format!(
                " It asks for {:.0} cm of height, which {} drops; flying would follow it.",
                self.dropped, self.mode
            );
        }
        if let Some((cause, length)) = self.jolt.filter(|&(_, length)| length >= JOLT) {
            sentence += &format!(" {} moves it {length:.0} cm in one tick.", cause.label());
        }
        sentence.extend(self.remark().map(|event| format!(" {event}")));
        sentence
    }
}

pub fn tell(watched: &Watched) -> Vec<Happening> {
    let mut told: Vec<_> = watched.phases.iter().collect();
    told.sort_by_key(|phase| {
        let interest = phase.events.iter().map(Event::interest).max();
        Reverse((phase.activity == Activity::Blocked, interest, phase.frames))
    });
    let left_out = told.split_off(told.len().min(MOST_PHASES));
    told.sort_by_key(|phase| phase.tick);
    let happening =
        |phase: &&Phase| Happening { tick: phase.tick, sentence: phase.sentence(watched) };
    let mut all: Vec<_> = told.iter().map(happening).collect();
    if let Some(last) = all.last_mut().filter(|_| !left_out.is_empty()) {
        last.sentence +=
            &format!(" (This leaves out {}.)", counted(left_out.len(), "quieter part"));
    }
    all
}
