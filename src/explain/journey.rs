//! One move, followed from the key press to the other players' screens.

use crate::movement::trace::{DetailEntry, Event, Function, NetStep};
use crate::sim::Simulation;
use serde::Serialize;

/// Seconds for which a move is followed: more than the longest trip there and back.
const LONGEST_JOURNEY: f64 = 8.0;

/// One thing that a peer did with a move.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
pub struct Leg {
    pub tick: u64,
    pub view: usize,
    pub function: Function,
    pub sentence: String,
}

/// How far the move has come on one client that only watches.
#[derive(Clone, Copy, PartialEq)]
enum Seen {
    Awaited,
    Arrived,
    Applied,
    Drawn,
}

#[derive(Default)]
struct Journey {
    legs: Vec<Leg>,
    owner: usize,
    /// What names the move, once it is made. Combining gives it the next one's.
    timestamp: Option<f64>,
    sent: bool,
    /// The server has run it, or has gone past it.
    run: bool,
    checked: bool,
    replied: bool,
    /// The owner has taken a correction, and has yet to replay.
    replaying: bool,
    settled: bool,
    /// The first replicated state that has its outcome.
    version: Option<f64>,
    onlookers: Vec<Option<Seen>>,
}

impl Journey {
    /// Gives whether an event on the owner is about the move.
    fn on_owner(&mut self, event: &Event) -> bool {
        let (&Event::Network { step, timestamp, amount }, own) = (event, self.timestamp) else {
            return matches!(event, Event::Correction { .. })
                && std::mem::take(&mut self.replaying);
        };
        match step {
            NetStep::Saved if own.is_none() => self.timestamp = Some(timestamp),
            NetStep::Combined if own == Some(amount) => self.timestamp = Some(timestamp),
            NetStep::Held | NetStep::SentAgain if own == Some(timestamp) && !self.run => {}
            NetStep::Sent if own == Some(timestamp) => self.sent = true,
            NetStep::Acked | NetStep::CorrectionArrived | NetStep::CorrectionUnmatched
                if self.replied && !self.settled && own <= Some(timestamp) =>
            {
                (self.settled, self.replaying) = (true, step == NetStep::CorrectionArrived);
            }
            _ => return false,
        }
        true
    }

    fn on_server(&mut self, event: &Event) -> bool {
        match *event {
            Event::Network { step: NetStep::Run, timestamp, .. } if self.sent && !self.run => {
                self.run = self.timestamp <= Some(timestamp);
                self.run
            }
            Event::ServerCheck { .. } | Event::ClientAuthority { .. } if self.run => {
                !std::mem::replace(&mut self.checked, true)
            }
            Event::Network { step: NetStep::AckSent | NetStep::CorrectionSent, .. }
                if self.checked =>
            {
                !std::mem::replace(&mut self.replied, true)
            }
            Event::Network { step: NetStep::StateSent, amount, .. }
                if self.run && self.version.is_none() =>
            {
                self.version = Some(amount);
                true
            }
            _ => false,
        }
    }

    fn on_onlooker(&mut self, view: usize, event: &Event) -> bool {
        let Some(seen) = &mut self.onlookers[view] else { return false };
        *seen = match (*seen, *event) {
            (Seen::Awaited, Event::Network { step: NetStep::StateArrived, amount, .. })
                if self.version.is_some_and(|version| version <= amount) =>
            {
                Seen::Arrived
            }
            (Seen::Arrived, Event::ProxyUpdate { .. }) => Seen::Applied,
            (
                Seen::Arrived | Seen::Applied,
                Event::Enter { function: Function::SmoothClientPosition },
            ) => Seen::Drawn,
            _ => return false,
        };
        true
    }

    fn follow(
        &mut self,
        simulation: &Simulation,
        view: usize,
        character: usize,
        entries: &[DetailEntry],
    ) {
        let (mut path, tick) = (Vec::new(), simulation.tick());
        for &DetailEntry { depth, event, .. } in entries {
            path.truncate(depth);
            if let Event::Enter { function } = event {
                path.push(function);
            }
            let is_about_it = match view {
                _ if view == self.owner && view > 0 => self.on_owner(&event),
                0 => self.on_server(&event),
                _ => self.on_onlooker(view, &event),
            };
            if !is_about_it {
                continue;
            }
            let sentence = match event {
                Event::Network { step: NetStep::Run, timestamp, .. }
                    if self.timestamp != Some(timestamp) =>
                {
                    format!(
                        "The move was lost or overtaken, so a later one covers its time. {event}"
                    )
                }
                Event::Enter { .. } => {
                    let (mesh, state) = (
                        simulation.mesh_pose(view, character),
                        simulation.world(view).state(character),
                    );
                    format!(
                        "It is on this player's screen, with the mesh {:.1} cm from the capsule.",
                        mesh.position.distance(state.position)
                    )
                }
                _ => event.to_string(),
            };
            let function = path.last().copied().unwrap_or(Function::OnRep_ReplicatedMovement);
            self.legs.push(Leg { tick, view, function, sentence });
        }
    }

    fn is_over(&self) -> bool {
        (self.owner == 0 || (self.settled && !self.replaying))
            && self.onlookers.iter().flatten().all(|&seen| seen == Seen::Drawn)
    }
}

/// The first move that a character's player makes after the simulation's present frame.
pub fn of_next_move(mut simulation: Simulation, character: usize) -> Vec<Leg> {
    let document = &simulation.scenario.document;
    let owner = document.owner_view(&document.characters[character]).unwrap_or_default();
    let watches = |view| (view > 0 && view != owner).then_some(Seen::Awaited);
    let onlookers = (0..simulation.now.hosts.len()).map(watches).collect();
    let mut journey = Journey { owner, onlookers, ..Journey::default() };
    for _ in 0..(LONGEST_JOURNEY * document.tick_rate) as u64 {
        let (moves, details) = simulation.step_in_detail(character);
        let (tick, begins) = (simulation.tick(), journey.legs.is_empty());
        let leg = |function, sentence| Leg { tick, view: owner, function, sentence };
        if begins {
            let Some(input) =
                details[owner].iter().find(|entry| matches!(entry.event, Event::Input { .. }))
            else {
                continue;
            };
            journey.legs.push(leg(Function::ConsumeInputVector, input.event.to_string()));
            journey.run = owner == 0;
        }
        // Within a frame, the owner ticks before the server.
        for view in [owner].into_iter().chain((0..details.len()).filter(|&view| view != owner)) {
            journey.follow(&simulation, view, character, &details[view]);
        }
        let mut own = moves.iter().filter(|it| {
            (it.view, it.character, it.kind) == (owner, character, crate::net::MoveKind::Move)
        });
        if let Some(made) = own.next().filter(|_| begins) {
            journey.legs.insert(
                1 + usize::from(owner > 0),
                leg(Function::PerformMovement, made.headline()),
            );
        }
        if journey.is_over() {
            break;
        }
    }
    journey.legs
}

#[test]
fn a_move_goes_from_the_key_press_to_the_onlookers_screen() {
    let text = include_str!("../../tests/reports/onlooker-overshoots-a-stop.json");
    let mut simulation =
        Simulation::new(crate::scenario::Scenario::from_json(text).unwrap()).unwrap();
    (0..40).for_each(|_| simulation.step());
    let legs = of_next_move(simulation, 0);
    let at =
        |view, function| legs.iter().position(|leg| (leg.view, leg.function) == (view, function));
    let order = [
        at(1, Function::ConsumeInputVector),
        at(1, Function::PerformMovement),
        legs.iter().position(|leg| leg.view == 0),
        legs.iter().position(|leg| leg.view == 2),
        at(2, Function::SmoothClientPosition),
    ];
    assert!(order[0].is_some() && order.is_sorted_by(|a, b| a < b), "{legs:#?}");
    assert!(legs.is_sorted_by_key(|leg| leg.tick));
}
