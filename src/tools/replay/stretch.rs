//! A stretch of a recording, as an ordinary scenario that runs freely.

use super::Replay;
use crate::collision::Budget;
use crate::scenario::expect::Expectation;
use crate::scenario::recorded::RecordedSpec;
use crate::scenario::{Document, Scenario, ScenarioError, grid};
use crate::sim::Simulation;
use crate::sim::moment::Moment;
use crate::tools::resume::from_present;
use crate::tools::wording::rounded;
use std::sync::Arc;

/// Centimetres. A free run that ends this near to where the game did has done the same thing.
const SAME_END: f64 = 5.0;

/// Centimetres. A spawn that settles by less starts where the game did.
const SAME_START: f64 = 1e-3;

/// Seconds. Frame times that are all this near to a tick are even.
const EVEN: f64 = 1e-9;

/// Drops the recorded start where a plain spawn gives the same, so that any build can run it.
fn spawn_plainly(document: &mut Document, run: &Simulation, character: usize) {
    let Some(recorded) = document.recorded.take() else { return };
    let (wanted, spec) = (recorded.states[0], &mut document.characters[character]);
    (spec.position, spec.velocity) = (wanted.position, wanted.velocity);
    let is_same =
        Moment::try_new(document, run.world(0).level(), Budget::UNLIMITED).is_ok_and(|start| {
            let state = super::judge::world_of(&start).state(character);
            (state.mode, state.crouched, state.velocity)
                == (wanted.mode, wanted.crouched, wanted.velocity)
                && state.position.distance(wanted.position) <= SAME_START
        });
    document.recorded = (!is_same || recorded.start_time > 0.0).then_some(recorded);
}

impl Replay {
    /// The rows after `from`, up to `to`, as a scenario with the game's input, frame times, launches
    /// and teleports. It expects to end where the game did.
    pub fn stretch(&self, from: usize, to: usize) -> Result<Scenario, ScenarioError> {
        let (source, last) = (&self.scenario.document, self.rows - 1);
        if from >= to || to > last {
            let message = format!(
                "a stretch runs forward within rows 0 to {last}, and this one runs from {from} to {to}."
            );
            return Err(ScenarioError::new(message));
        }
        let mut run = Simulation::new(self.scenario.clone())?;
        (0..from).for_each(|_| run.step());
        let (mut document, name) =
            (from_present(&run, |exact| exact), source.characters[self.character].name.clone());
        let (count, rate) = (to - from, document.tick_rate);
        document.duration = document.end_at_tick(count as u64);
        document.name = Some(format!(
            "{}, rows {from} to {to}",
            source.name.as_deref().unwrap_or("A recording")
        ));
        let is_even = source.frame_times[from..to].iter().all(|dt| (dt - 1.0 / rate).abs() <= EVEN);
        document.frame_times =
            Arc::new(if is_even { Vec::new() } else { source.frame_times[from..to].into() });
        for action in self.actions.iter().filter(|action| (from + 1..=to).contains(&action.row)) {
            let at = grid::time((action.row - 1 - from) as u64, rate);
            document.events.insert(
                document.events.partition_point(|event| event.at <= at),
                action.event(at, &name),
            );
        }
        let end = document.duration;
        document.events.retain(|event| event.at < end);
        document.characters.iter_mut().for_each(|spec| spec.inputs.retain(|key| key.at < end));

        let states = source.recorded.as_ref().map_or(&[][..], |recorded| &recorded.states);
        let scene = run.world(0).scene();
        let start_time = if scene.moving_count() > 0 { scene.time() } else { 0.0 };
        document.characters[self.character].mode = run.world(0).state(self.character).mode;
        document.recorded = Some(Arc::new(RecordedSpec {
            character: Some(name.clone()),
            start_time,
            states: vec![states[from]],
        }));
        spawn_plainly(&mut document, &run, self.character);

        let [x, y, z] = states[to]
            .position
            .to_array()
            .map(|part| Some([-SAME_END, SAME_END].map(|side| Some(rounded(part + side, 1)))));
        let character = (self.character > 0).then_some(name);
        document.expect.push(Expectation {
            at: Some(end),
            character,
            x,
            y,
            z,
            ..Expectation::default()
        });
        Scenario::checked(document)
    }
}
