//! What is measured of a stretch, and how two runs of it are compared.

use super::Question;
use super::phases::{Activity, Watched};
use crate::explain::NetworkNote;
use crate::math::{flat, flat_direction, wrap_degrees};
use crate::movement::State;
use crate::sim::moment::Moment;
use crate::tools::wording::rounded;
use glam::DVec3;
use serde::{Deserialize, Serialize};

/// A path whose ends are this share of its length apart has one direction.
const STRAIGHT: f64 = 0.7;

/// Centimetres. A shorter path has no direction of its own.
const SHORT_PATH: f64 = 5.0;

/// Centimetres. A smaller snap is not seen at walking speed.
const SEEN_SNAP: f64 = 10.0;

/// What the causes of a stretch are ranked by.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Outcome {
    /// How far it gets over the ground.
    Distance,
    /// How high it rises, or how far it drops.
    Height,
    /// Its last horizontal speed, or its top speed if it ends at rest.
    Speed,
    /// How many corrections its owner applies.
    Corrections,
    /// The most that it moves in one frame, beyond what its velocity accounts for.
    Snap,
    /// How far its facing turns.
    Turn,
}

/// One run of the stretch. Lengths are centimetres.
#[derive(Clone, Copy, Default)]
pub struct Measures {
    pub start: DVec3,
    pub end: DVec3,
    path: f64,
    /// The feet at the start, at their highest and at their lowest.
    feet: [f64; 3],
    top_speed: f64,
    end_speed: f64,
    corrections: f64,
    snap: f64,
    turn: f64,
    /// How far off its ends may be, where the stretch falls between this run's frames.
    pub slack: f64,
}

/// What is read of a character in one frame.
#[derive(Clone, Copy)]
pub struct Sample {
    pub position: DVec3,
    velocity: DVec3,
    yaw: f64,
    feet: f64,
    teleports: u8,
    /// The view's clock, in seconds.
    time: f64,
    corrections: u32,
    based: bool,
}

impl Sample {
    pub fn of(now: &Moment, question: &Question) -> Self {
        let (host, character) = (&now.hosts[question.view], question.character);
        let world = host.peer.world();
        let &State { position, velocity, yaw, teleports, base, .. } = world.state(character);
        Self {
            position,
            velocity,
            yaw,
            teleports,
            feet: position.z - world.capsule(character).half_height,
            time: host.ticker.last.seconds(),
            corrections: now.hosts.iter().map(|host| host.peer.corrections(character)).sum(),
            based: base.is_some(),
        }
    }

    /// Whether the two are the same, to within so many centimetres and degrees.
    pub fn is_like(&self, other: &Self, tolerance: f64) -> bool {
        self.position.with_z(self.feet).distance(other.position.with_z(other.feet)) <= tolerance
            && (self.yaw - other.yaw).abs() <= tolerance
            && self.corrections == other.corrections
    }
}

impl Measures {
    pub fn starting_at(first: &Sample) -> Self {
        let speed = flat(first.velocity).length();
        Self {
            start: first.position,
            end: first.position,
            feet: [first.feet; 3],
            top_speed: speed,
            ..Self::default()
        }
    }

    pub fn add(&mut self, before: &Sample, now: &Sample) {
        let delta = now.position.with_z(now.feet) - before.position.with_z(before.feet);
        if now.teleports == before.teleports {
            self.path += flat(delta).length();
            // A platform's carriage is not in the velocity, and a landing's last fall is no longer.
            let seconds = now.time - before.time;
            let unexplained = [now, before].map(|end| (delta - end.velocity * seconds).length());
            let snap = if now.velocity.z == before.velocity.z {
                unexplained[0]
            } else {
                unexplained[0].min(unexplained[1])
            };
            self.snap = self.snap.max(if now.based { 0.0 } else { snap });
        }
        self.end = now.position;
        self.feet = [self.feet[0], self.feet[1].max(now.feet), self.feet[2].min(now.feet)];
        self.end_speed = flat(now.velocity).length();
        self.top_speed = self.top_speed.max(self.end_speed);
        self.corrections += f64::from(now.corrections - before.corrections);
        self.turn += wrap_degrees(now.yaw - before.yaw);
    }

    pub fn corrections(&self) -> f64 {
        self.corrections
    }

    pub fn top_speed(&self) -> f64 {
        self.top_speed
    }
}

/// How each outcome is read from a run, as the real run suggests, and how much each counts.
pub struct Scales {
    /// The chief one first.
    weights: Vec<(Outcome, f64)>,
    real: Measures,
    /// Distance is measured along this, or with none along the path.
    way: Option<DVec3>,
    is_stop: bool,
    is_drop: bool,
    /// For each of `weights`, how much chance alone moves it on a bad link.
    noise: Vec<f64>,
}

impl Outcome {
    /// Its unit, and an amount of it that is only just worth a word.
    fn unit(self) -> (&'static str, f64) {
        match self {
            Self::Distance | Self::Height => (" cm", 10.0),
            Self::Snap => (" cm", 5.0),
            Self::Speed => (" cm/s", 20.0),
            Self::Corrections => ("", 1.0),
            Self::Turn => ("°", 10.0),
        }
    }
}

impl Scales {
    pub fn choose(
        question: &Question,
        watched: &Watched,
        real: &Measures,
        network: &[NetworkNote],
    ) -> Self {
        use Outcome::*;
        let [feet, highest, lowest] = real.feet;
        let net = flat(real.end - real.start);
        let way = match real.path {
            ..SHORT_PATH => Some(flat_direction(watched.push)).filter(|way| *way != DVec3::ZERO),
            path => (net.length() >= STRAIGHT * path).then(|| net.normalize()),
        };
        let wants_height =
            watched.phases.iter().any(|phase| phase.dropped != 0.0) || highest - lowest > real.path;
        let mut weights = match question.outcome {
            Some(outcome) => vec![(outcome, 1.0)],
            None if watched.onlooker => vec![(Snap, 1.0)],
            None if !network.is_empty() => vec![(Corrections, 1.0), (Distance, 0.25)],
            None if wants_height => vec![(Height, 1.0), (Distance, 0.75), (Turn, 0.5)],
            None => vec![(Distance, 1.0), (Height, 0.75), (Turn, 0.5)],
        };
        if question.outcome.is_none() && network.is_empty() && real.snap >= SEEN_SNAP {
            weights.push((Snap, 0.75));
        }
        let mut doing = watched.phases.iter().map(|phase| phase.activity);
        let is_stop = doing.next() == Some(Activity::Braking)
            && doing.all(|it| it == Activity::Still)
            && real.end_speed == 0.0;
        let (is_drop, noise) =
            (feet - lowest > highest - feet + SEEN_SNAP, vec![0.0; weights.len()]);
        Self { weights, real: *real, way, is_stop, is_drop, noise }
    }

    /// Takes the spread among runs that differ only in which packets are lost or late.
    pub fn with_noise(&self, runs: &[Measures]) -> Self {
        let spread = |&(outcome, _): &(Outcome, f64)| {
            let real = self.value(outcome, &self.real);
            runs.iter().map(|run| (self.value(outcome, run) - real).abs()).fold(0.0, f64::max)
        };
        Self {
            noise: self.weights.iter().map(spread).collect(),
            weights: self.weights.clone(),
            ..*self
        }
    }

    pub fn chief(&self) -> Outcome {
        self.weights[0].0
    }

    fn value(&self, outcome: Outcome, run: &Measures) -> f64 {
        match outcome {
            Outcome::Distance => {
                self.way.map_or(run.path, |way| (run.end - self.real.start).dot(way))
            }
            Outcome::Height if self.is_drop => self.real.feet[0] - run.feet[2],
            Outcome::Height => run.feet[1] - self.real.feet[0],
            Outcome::Speed if self.real.end_speed == 0.0 => run.top_speed,
            Outcome::Speed => run.end_speed,
            Outcome::Corrections => run.corrections,
            Outcome::Snap => run.snap,
            Outcome::Turn => run.turn.abs(),
        }
    }

    /// How much two runs differ, from 0 to about 1, and the outcome in which they differ most.
    pub fn difference(&self, a: &Measures, b: &Measures) -> (f64, Outcome) {
        let of = |(&(outcome, weight), noise): (&(Outcome, f64), &f64)| {
            let slack = if matches!(outcome, Outcome::Distance | Outcome::Height) {
                a.slack + b.slack
            } else {
                0.0
            };
            let (a, b) = (self.value(outcome, a), self.value(outcome, b));
            let change = ((a - b).abs() - noise - slack).max(0.0);
            (weight * (change / (a.abs().max(b.abs()) + outcome.unit().1)).min(1.0), outcome)
        };
        let all = self.weights.iter().zip(&self.noise).map(of);
        all.fold((0.0, self.chief()), |most, each| if each.0 > most.0 { each } else { most })
    }

    fn noun(&self, outcome: Outcome) -> &'static str {
        match outcome {
            Outcome::Distance if self.is_stop => "the stop",
            Outcome::Distance => "the distance",
            Outcome::Height if self.is_drop => "the drop",
            Outcome::Height => "the height gained",
            Outcome::Speed if self.real.end_speed == 0.0 => "the top speed",
            Outcome::Speed => "the last speed",
            Outcome::Corrections => "the number of corrections",
            Outcome::Snap => "the largest snap",
            Outcome::Turn => "the turn",
        }
    }

    fn number(&self, outcome: Outcome, run: &Measures) -> f64 {
        let value = self.value(outcome, run);
        rounded(value, u32::from(value.abs() < outcome.unit().1))
    }

    /// As in "56 cm".
    pub fn amount(&self, outcome: Outcome, run: &Measures) -> String {
        format!("{}{}", self.number(outcome, run), outcome.unit().0)
    }

    pub fn sentence(&self, real: &Measures) -> String {
        let (outcome, noun) = (self.chief(), self.noun(self.chief()));
        format!("T{} is {}.", &noun[1..], self.amount(outcome, real))
    }

    /// As in "lengthens the stop from 25 to 56 cm".
    pub fn effect(&self, outcome: Outcome, run: &Measures) -> String {
        let verbs = match outcome {
            Outcome::Distance => ["shortens", "lengthens"],
            Outcome::Height if self.is_drop => ["shortens", "lengthens"],
            _ => ["lowers", "raises"],
        };
        let verb = verbs[usize::from(self.value(outcome, run) > self.value(outcome, &self.real))];
        format!(
            "{verb} {} from {} to {}",
            self.noun(outcome),
            self.number(outcome, &self.real),
            self.amount(outcome, run)
        )
    }
}
