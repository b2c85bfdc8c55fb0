//! Each row's input as a keyframe, with what the file leaves open settled by what fits.

use super::{Judge, Miss, world_of};
use crate::math::direction;
use crate::scenario::characters::Keyframe;
use crate::scenario::grid;
use crate::scenario::recorded::RecordedState;
use crate::sim::moment::Moment;
use crate::tools::replay::plan;
use crate::tools::replay::recording::{Recording, Row};
use glam::DVec3;

impl Judge<'_> {
    /// Writes a row's keyframe, in place of any that it had. `kept` is how many the rows before have.
    fn write_key(&mut self, before: &Moment, input: &Row, kept: usize) {
        let (row, turned) =
            (before.tick as usize + 1, world_of(before).state(self.character).carried_yaw != 0.0);
        let key = plan::keyframe(&self.document, self.recording, row, &self.held, input, turned);
        let at = grid::time(before.tick, self.document.tick_rate);
        let inputs = &mut self.document.characters[self.character].inputs;
        inputs.truncate(kept);
        inputs.extend((key != Keyframe::default()).then_some(Keyframe { at, ..key }));
    }

    /// The most by which rounding has changed a row's input along an axis. Keys are whole numbers, and exact.
    pub(super) fn input_error(&self, row: &Row) -> f64 {
        let Recording { input_rounding, input_is_acceleration, .. } = self.recording;
        let is_exact = input_rounding.decimals() < 2
            || row.input == row.input.round()
            || *input_is_acceleration;
        if is_exact { 0.0 } else { input_rounding.error(0.0) }
    }

    /// Other places of the stick that round to the recorded one, for a row that has missed.
    fn other_efforts(&self, before: &Moment, row: &Row, miss: &Miss) -> Option<[Row; 2]> {
        let (rounding, params) =
            (self.recording.input_rounding, world_of(before).params(self.character));
        let changes = if row.input == DVec3::ZERO
            && rounding.decimals() >= 2
            && !self.recording.input_is_acceleration
        {
            // A touch that rounds to nothing still adds a little speed, or keeps up a crawl.
            let most = DVec3::new(1.0, 1.0, 0.0) * rounding.error(0.0);
            let added = (row.velocity - miss.ours.velocity)
                / (params.max_acceleration * self.dt(miss.row)).max(1.0);
            [added, row.velocity / params.max_walk_speed.max(1.0)]
                .map(|touch| touch.clamp(-most, most))
        } else {
            // How far out it is may decide whether a walker brakes.
            let error = direction(row.input) * self.input_error(row) * std::f64::consts::SQRT_2;
            [error, -error]
        };
        (changes[0] != DVec3::ZERO)
            .then(|| changes.map(|change| Row { input: row.input + change, ..*row }))
    }

    /// Gives a row its keyframe as it is first judged. A key with no column is down if that fits.
    pub(super) fn first_attempt(
        &mut self,
        before: &Moment,
        start: &RecordedState,
    ) -> (Miss, Moment) {
        let (has, mut input) = (self.recording.has, self.recording.rows[before.tick as usize + 1]);
        if self.recording.input_is_acceleration {
            input.input /= world_of(before).params(self.character).max_acceleration.max(1.0);
        }
        self.jump_is_old &= input.jump;
        input.jump &= !self.jump_is_old;
        input.crouch |= !has.crouch && self.held.crouch;
        let kept = self.document.characters[self.character].inputs.len();
        self.write_key(before, &input, kept);
        let mut best = self.best_attempt(before, start);
        let others = [
            (has.jump, Row { jump: true, ..input }),
            (has.crouch, Row { crouch: !input.crouch, ..input }),
        ];
        for (_, other) in others.into_iter().filter(|(has, _)| !has) {
            if best.0.agrees() {
                break;
            }
            self.write_key(before, &other, kept);
            // A jump of the wrong speed is still a jump.
            let attempt = self.best_attempt(before, start);
            if attempt.0.agrees() || attempt.0.cost() < best.0.cost() - std::f64::consts::LN_2 {
                (best, input) = (attempt, other);
            }
            self.write_key(before, &input, kept);
        }
        for other in self.other_efforts(before, &input, &best.0).into_iter().flatten() {
            if best.0.agrees() {
                break;
            }
            self.write_key(before, &other, kept);
            let attempt = self.best_attempt(before, start);
            if attempt.0.agrees() {
                (best, input) = (attempt, other);
            }
            self.write_key(before, &input, kept);
        }
        (self.held, self.keyed) = (input, self.keyed + 1);
        best
    }
}
