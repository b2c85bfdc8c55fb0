//! What a user does to a run. Each command is quantised and written into the scenario, and only
//! then simulated, so the scenario alone replays the run exactly.

use crate::movement::{Mode, ParamInfo, ParamValue};
use crate::net::Conditions;
use crate::scenario::characters::{EventSpec, Keyframe, Look, MoveSpace, Overrides};
use crate::scenario::expect::Expectation;
use crate::scenario::network::{Direction, LinkSpec};
use crate::scenario::{Document, ScenarioError, TIME_SLACK, grid};
use crate::sim::controller::Held;
use glam::DVec3;
use serde::Deserialize;

/// The reader takes `{"type": ...}` for a plain enum, in far less code than serde's own tagged
/// form. TypeScript's generator has to be told of the tag, so it is given a twin.
macro_rules! commands {
    ($($variants:tt)+) => {
        /// A change to a run, from its present frame on. Characters and views are given by index.
        #[derive(Clone, Debug, PartialEq, Deserialize)]
        #[serde(rename_all = "snake_case")]
        pub enum Command { $($variants)+ }

        #[cfg(feature = "wasm")]
        mod tagged {
            use super::*;

            #[derive(tsify::Tsify)]
            #[serde(tag = "type", rename_all = "snake_case")]
            #[expect(dead_code)]
            enum Command { $($variants)+ }
        }
    };
}

commands! {
    /// Takes a character over, and holds this input until the next one.
    Drive {
        character: usize,
        forward: f64,
        right: f64,
        yaw: f64,
        pitch: f64,
        jump: bool,
        crouch: bool,
        #[serde(default)]
        sprint: bool,
    },
    /// Lets go of the keys, and hands the character back to its route if it has one.
    Release {
        character: usize,
    },
    /// Starts a clip or source by name. With no name, ends all root motion.
    Play {
        character: usize,
        action: Option<String>,
    },
    /// For one character, or for all.
    SetParam {
        character: Option<usize>,
        name: String,
        value: ParamValue,
    },
    /// Gives every character a setting for the whole run, its past included.
    Suppose {
        name: String,
        value: ParamValue,
    },
    SetMode {
        character: usize,
        mode: Mode,
    },
    Teleport {
        character: usize,
        position: DVec3,
        yaw: f64,
    },
    /// A launch in every view.
    Launch {
        character: usize,
        velocity: DVec3,
    },
    /// A launch on the server only.
    Shove {
        character: usize,
        velocity: DVec3,
    },
    /// In one direction, or in both.
    SetLink {
        view: usize,
        #[serde(default)]
        direction: Option<Direction>,
        link: Conditions,
    },
    /// Loses every packet to and from a client for a time.
    Outage {
        view: usize,
        seconds: f64,
    },
}

fn changed<T: PartialEq>(held: T, now: T) -> Option<T> {
    (held != now).then_some(now)
}

/// The keyframe that turns one set of held values into another.
fn difference(held: &Held, now: &Held) -> Keyframe {
    let look = Look { yaw: changed(held.yaw, now.yaw), pitch: changed(held.pitch, now.pitch) };
    Keyframe {
        movement: changed(held.movement, now.movement),
        move_space: changed(held.move_space, now.move_space),
        look: changed(Look::default(), look),
        jump: changed(held.jump, now.jump),
        crouch: changed(held.crouch, now.crouch),
        sprint: changed(held.sprint, now.sprint),
        follow_route: changed(held.follow_route, now.follow_route),
        ..Keyframe::default()
    }
}

/// Drops what the user did after a time. Gives whether there was anything.
fn forget_live_events(document: &mut Document, at: f64) -> bool {
    let count = document.events.len();
    if document.events.last().is_some_and(|last| last.at > at) {
        document.events.retain(|event| !event.live || event.at <= at);
    }
    document.events.len() < count
}

/// From a takeover on, the run lasts as long as the play does. Expectations still to come go too if
/// the character leaves a route, since they describe that route.
fn end_script(document: &mut Document, at: f64, leaves_route: bool) {
    let last_time =
        |wanted: &Expectation| wanted.at.or(wanted.to).or(wanted.from).unwrap_or_default();
    document.expect.retain(|wanted| !leaves_route || last_time(wanted) <= at);
    // An open-ended window needs a frame after its start.
    let needed = document.expect.iter().map(last_time).reduce(f64::max);
    document.duration =
        needed.map_or(at, |time| document.duration.min(time + 1.0 / document.tick_rate).max(at));
    document.presentation.tick = None;
}

impl EventSpec {
    fn supersedes(&self, earlier: &Self) -> bool {
        let param = |event: &Self| {
            event.params.0.first().map(|(name, _)| (event.character.clone(), name.clone()))
        };
        let link = |event: &Self| {
            let link = event.link.as_ref().filter(|link| link.outage.is_none())?;
            Some((link.client.clone(), link.direction))
        };
        earlier.live
            && earlier.at == self.at
            && (param(self).is_some_and(|key| Some(key) == param(earlier))
                || link(self).is_some_and(|key| Some(key) == link(earlier)))
    }
}

/// Writes commands into a scenario. It needs no simulation, so it also rebuilds one after a crash.
#[derive(Default)]
pub struct Recorder {
    /// For each character driven: the values that its first so many keyframes leave.
    folded: Vec<(usize, usize, Held)>,
}

impl Recorder {
    /// Gives whether the scenario changed.
    pub fn record(
        &mut self,
        document: &mut Document,
        tick: u64,
        command: &Command,
    ) -> Result<bool, ScenarioError> {
        let at = grid::time(tick, document.tick_rate);
        let name_of = |character: usize| {
            let found = document.characters.get(character).map(|spec| Some(spec.name.clone()));
            found.ok_or_else(|| ScenarioError::new(format!("there is no character {character}.")))
        };
        let link_event = |view: usize, link: LinkSpec| {
            let client = Some(document.view_names().nth(view).unwrap_or_default().to_owned());
            EventSpec { link: Some(LinkSpec { client, ..link }), ..EventSpec::default() }
        };
        let on = |character| {
            name_of(character).map(|character| EventSpec { character, ..EventSpec::default() })
        };
        let events = match command.clone() {
            Command::Drive { character, .. }
            | Command::Release { character }
            | Command::Play { character, .. } => {
                name_of(character)?;
                let changed = self.record_input(document, character, at, command)?;
                return Ok(forget_live_events(document, at) || changed);
            }
            Command::SetParam { character, name, value } => {
                let name = ParamInfo::find(&name).map_or(name, |info| info.name.to_owned());
                let all = character.map_or(0..document.characters.len(), |one| one..one + 1);
                let params = Overrides(vec![(name, value)]);
                all.map(|one| Ok(EventSpec { params: params.clone(), ..on(one)? }))
                    .collect::<Result<_, _>>()?
            }
            Command::Suppose { name, value } => {
                return document.suppose(&name, &value).map(|()| true);
            }
            Command::SetMode { character, mode } => {
                vec![EventSpec { mode: Some(mode), ..on(character)? }]
            }
            Command::Teleport { character, position, yaw } => {
                vec![EventSpec {
                    teleport: Some(position),
                    velocity: Some(DVec3::ZERO),
                    yaw: Some(yaw),
                    ..on(character)?
                }]
            }
            Command::Launch { character, velocity } => {
                vec![EventSpec { launch: Some(velocity), ..on(character)? }]
            }
            Command::Shove { character, velocity } => {
                let view = document.view_names().next().map(str::to_owned);
                vec![EventSpec { launch: Some(velocity), view, ..on(character)? }]
            }
            Command::SetLink { view, direction, link } => {
                vec![link_event(view, LinkSpec { direction, ..LinkSpec::exactly(link) })]
            }
            Command::Outage { view, seconds } => {
                vec![link_event(view, LinkSpec { outage: Some(seconds), ..LinkSpec::default() })]
            }
        };
        events.iter().try_for_each(|event: &EventSpec| event.check(document))?;
        if document.level.nav_mesh.is_none()
            && events.iter().any(|event| event.mode == Some(Mode::NavWalking))
        {
            return Err(ScenarioError::new("this level has no navigation mesh to walk on."));
        }
        forget_live_events(document, at);
        for event in events {
            let event = EventSpec { at, live: true, ..event };
            // A dragged slider sets the same thing many times in one frame.
            document.events.retain(|earlier| !event.supersedes(earlier));
            let place = document.events.partition_point(|earlier| earlier.at <= at);
            document.events.insert(place, event);
        }
        Ok(true)
    }

    /// The values that a character's first `count` keyframes leave.
    fn held(&mut self, document: &Document, character: usize, count: usize) -> Held {
        let spec = &document.characters[character];
        let known = self
            .folded
            .iter()
            .position(|entry| entry.0 == character)
            .map(|index| self.folded.swap_remove(index));
        let (_, done, mut held) =
            known.filter(|entry| entry.1 <= count).unwrap_or((character, 0, Held::at_spawn(spec)));
        spec.inputs[done..count].iter().for_each(|key| held.take(key));
        self.folded.push((character, count, held));
        held
    }

    /// Taking over replaces whatever the character was going to do.
    fn record_input(
        &mut self,
        document: &mut Document,
        character: usize,
        at: f64,
        command: &Command,
    ) -> Result<bool, ScenarioError> {
        let past =
            document.characters[character].inputs.partition_point(|key| key.at <= at + TIME_SLACK);
        let held = self.held(document, character, past);
        let key = match *command {
            Command::Drive { forward, right, yaw, pitch, jump, crouch, sprint, .. } => {
                let stick = |value: f64| grid::stick(grid::stick_steps(value));
                let angle = |degrees: f64| grid::angle(grid::angle_steps(degrees));
                let movement = DVec3::new(stick(forward), stick(right), 0.0);
                let (move_space, follow_route) = (MoveSpace::Camera, false);
                let (yaw, pitch) = (angle(yaw), angle(pitch));
                difference(
                    &held,
                    &Held { movement, move_space, yaw, pitch, jump, crouch, sprint, follow_route },
                )
            }
            Command::Play { ref action, .. } => {
                Keyframe { play: action.clone(), stop: action.is_none(), ..Keyframe::default() }
            }
            _ => {
                let follow_route = !document.characters[character].route.is_empty();
                difference(
                    &held,
                    &Held {
                        movement: DVec3::ZERO,
                        jump: false,
                        crouch: false,
                        sprint: false,
                        follow_route,
                        ..held
                    },
                )
            }
        };
        key.check(document)?;
        let is_change =
            document.characters[character].inputs.len() > past || key != Keyframe::default();
        if is_change && matches!(command, Command::Drive { .. }) {
            end_script(document, at, held.follow_route);
        }
        let inputs = &mut document.characters[character].inputs;
        inputs.truncate(past);
        if key != Keyframe::default() {
            inputs.push(Keyframe { at: inputs.last().map_or(at, |last| last.at.max(at)), ..key });
        }
        Ok(is_change)
    }
}
