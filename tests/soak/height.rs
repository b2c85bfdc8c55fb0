//! Unwalkable ground lifts nobody: not above the apex of a fall, nor more than a step above the
//! last walkable contact.

use crate::oracle::{Fault, Rule, Seen, Tally, as_move, events, require};
use crate::solids::Solids;
use sweeplab::collision::Hit;
use sweeplab::movement::{Mode, Params, State};
use sweeplab::net::MoveTrace;
use sweeplab::trace::{CrouchOutcome, Event, Function, JumpOutcome, Purpose};

/// Centimetres by which the feet may pass their limit.
const SLACK: f64 = 0.1;

/// Centimetres. The most that a walker hovers above what it stands on.
const FLOOR_GAP: f64 = 2.4;

/// How high a character's feet may be, carried from one update to the next.
#[derive(Default)]
pub struct Ceiling {
    limit: f64,
    /// Root motion acted in the last update, and may leave a velocity behind.
    driven: bool,
}

/// The same, part of the way through an update.
struct Climb<'a> {
    params: &'a Params,
    mode: Mode,
    feet: f64,
    limit: f64,
    /// The upward speed with which a fall would begin.
    take_off: f64,
    /// The highest walkable contact of this slice.
    contact: Option<f64>,
    /// The last surface met was walkable, so moving along it may rise.
    on_walkable: bool,
    /// Something other than the ground has lifted it, so the rest of the update is not judged.
    lifted: bool,
}

fn apex(params: &Params, feet: f64, vz: f64) -> f64 {
    let gravity = -params.gravity_z * params.gravity_scale;
    if vz > 0.0 { feet + vz * (vz / (2.0 * gravity.abs())) } else { feet }
}

impl Climb<'_> {
    fn touch(&mut self, hit: &Hit, solids: &Solids, extra: f64) -> bool {
        self.on_walkable = solids.is_walkable(hit, self.params.walkable_floor_z());
        if self.on_walkable && self.mode == Mode::Walking {
            self.contact = Some((hit.impact_point.z + extra).max(self.contact.unwrap_or(f64::MIN)));
        }
        self.on_walkable
    }

    /// Judges the height between two slices, when no step-up is half done.
    fn settle(&mut self) -> Result<(), Fault> {
        let step = self.contact.take().map(|z| z + self.params.max_step_height + FLOOR_GAP);
        let limit = self.limit.max(step.unwrap_or(f64::MIN));
        let rule = if self.mode == Mode::Falling { Rule::BelowApex } else { Rule::WithinAStep };
        require(self.lifted || self.feet <= limit + SLACK, rule, || {
            format!("the feet are {:.3} cm too high", self.feet - limit)
        })?;
        // A limit never drops below feet that had a right to be there.
        self.limit = step.map_or(limit, |step| step.max(self.feet.min(limit)));
        Ok(())
    }

    fn take(&mut self, event: &Event, dt: f64, solids: &Solids) -> Result<(), Fault> {
        match *event {
            Event::Slice { .. } => self.settle()?,
            Event::ModeChanged { to, .. } => {
                self.settle()?;
                self.mode = to;
                self.lifted |= !matches!(to, Mode::Walking | Mode::Falling);
                if to == Mode::Falling {
                    self.limit = apex(self.params, self.feet, std::mem::take(&mut self.take_off));
                } else {
                    self.limit += FLOOR_GAP;
                }
            }
            Event::Jump { outcome: JumpOutcome::Jumped { vz, .. }, .. } => {
                let weightless = if self.params.apply_gravity_while_jumping { 0.0 } else { dt };
                self.limit = apex(self.params, self.feet + vz * weightless, vz);
            }
            Event::Launch { velocity, replaces: true, .. } if self.mode == Mode::Walking => {
                self.take_off = velocity.z;
            }
            Event::Crouch { outcome, .. } => self.lifted |= outcome != CrouchOutcome::Blocked,
            Event::Jump { outcome: JumpOutcome::Held { .. }, .. }
            | Event::Launch { .. }
            | Event::Imparted { .. }
            | Event::BasedInAir { .. }
            | Event::Hop { .. }
            | Event::PushOut { .. } => self.lifted = true,
            Event::Floor(ref report) => {
                self.feet = report.position.z - report.capsule.half_height;
            }
            Event::Sweep { purpose, ref hit, .. } | Event::Line { purpose, ref hit, .. } => {
                // Unreal's perch forgives an unwalkable rim if ground is this much more than a step below.
                let extra = if purpose == Purpose::Perch {
                    self.params.perch_additional_height
                } else {
                    0.0
                };
                if matches!(purpose, Purpose::Floor | Purpose::FloorRetry | Purpose::Perch) {
                    self.touch(hit, solids, extra);
                }
            }
            _ => {}
        }
        Ok(())
    }
}

impl Ceiling {
    /// `afresh` says that the game has set the character's position, velocity or mode.
    pub fn judge(
        &mut self,
        update: &MoveTrace,
        afresh: bool,
        solids: &Solids,
        tally: &mut Tally,
    ) -> Result<(), Fault> {
        let MoveTrace { start, end, params, .. } = update;
        let feet = |state: &State| state.position.z - params.capsule(state.crouched).half_height;
        let unaided = |state: &State| match state.mode {
            Mode::Falling => apex(params, feet(state), state.velocity.z),
            _ if state.floor.walkable => feet(state) + params.max_step_height + FLOOR_GAP,
            _ => feet(state) + FLOOR_GAP,
        };
        let driven = events(update).any(|event| {
            matches!(event, Event::RootMotion { .. } | Event::RootMotionSource { .. })
        });
        let mut climb = Climb {
            params,
            mode: start.mode,
            feet: feet(start),
            limit: if afresh { unaided(start) } else { self.limit },
            take_off: 0.0,
            contact: None,
            on_walkable: start.floor.walkable,
            lifted: std::mem::replace(&mut self.driven, driven)
                || driven
                // A replay or a combined move does not follow the last update.
                || start.is_playing_root_motion()
                || !matches!(start.mode, Mode::Walking | Mode::Falling),
        };
        let mut floor = &start.floor.hit;
        // What an undone slice and an undone step-up go back to.
        let (mut slice_feet, mut obstacle) = (climb.feet, false);
        for event in events(update) {
            climb.take(event, update.dt, solids)?;
            match event {
                Event::Floor(report) if report.floor.walkable => floor = &report.floor.hit,
                Event::Slice { .. } => slice_feet = climb.feet,
                Event::Ledge { .. } => climb.feet = slice_feet,
                Event::Enter { function: Function::StepUp, .. } => obstacle = climb.on_walkable,
                Event::StepUp(report) if report.rejection.is_some() => {
                    climb.feet = report.start.z - report.capsule.half_height;
                    climb.on_walkable = obstacle;
                }
                _ => {}
            }
            let Some((purpose, capsule, hit, stop)) = as_move(event) else { continue };
            // What a roof cuts from a climb is then made up, at most, by the slide along the roof.
            let top = if hit.normal.z < 0.0 { hit.trace_end } else { stop };
            let rise = top.z - hit.trace_start.z;
            let follows_floor = || match purpose {
                Purpose::Base => true,
                // A floor that moves is no longer where it was found.
                Purpose::Move if !solids.is_fixed(floor.collider) => true,
                Purpose::Move => solids.is_walkable(floor, params.walkable_floor_z()),
                Purpose::Ramp | Purpose::Slide | Purpose::TwoWall => climb.on_walkable,
                _ => false,
            };
            if rise > 0.0 && climb.mode == Mode::Walking && follows_floor() {
                climb.limit += rise;
            }
            climb.feet = stop.z - capsule.half_height;
            if hit.blocking && !climb.touch(hit, solids, 0.0) {
                tally.add(Seen::UnwalkableHits);
            } else if hit.blocking && purpose == Purpose::HeightAdjust {
                floor = hit;
            }
        }
        climb.feet = feet(end);
        climb.settle()?;
        self.limit = match end.mode {
            _ if climb.lifted => unaided(end),
            // Height that a fall has lost is not given back.
            Mode::Falling => climb.limit.min(unaided(end)),
            _ => climb.limit,
        };
        Ok(())
    }
}
