//! Writes commands into a scenario, as keyframes and events.

use super::Command;
use crate::movement::{Mode, ParamInfo};
use crate::scenario::characters::{Keyframe, Look, MoveSpace, Overrides};
use crate::scenario::custom::Custom;
use crate::scenario::events::EventSpec;
use crate::scenario::expect::Expectation;
use crate::scenario::network::LinkSpec;
use crate::scenario::{Document, ScenarioError, TIME_SLACK, grid};
use crate::sim::controller::Held;
use glam::DVec3;

/// What a command does to a scenario, once it has been checked.
pub enum Entry {
    /// Replaces a character's keyframes from `kept` on.
    Input {
        character: usize,
        kept: usize,
        key: Option<Keyframe>,
        takes_over: bool,
        leaves_route: bool,
    },
    Events(Vec<EventSpec>),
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

/// The values that take the script's inputs from those held to those wanted, on the stick's grid.
fn custom_difference(document: &Document, held: &Held, wanted: &Custom) -> Custom {
    let mut custom = Custom::default();
    for (name, slot) in document.script_inputs() {
        let (value, mut now) =
            (grid::stick(grid::stick_steps(wanted.get(name).unwrap_or(0.0))), held.game);
        slot.set(&mut now, value);
        if now != held.game {
            custom.push(name, slot.spelt(value));
        }
    }
    custom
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
    #[cfg(feature = "tools")]
    document.release_recorded(at);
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

impl Entry {
    /// Whether writing it at a time would drop something that was recorded for later.
    pub fn replaces_future(&self, document: &Document, at: f64) -> bool {
        let later_events = document.events.iter().rev().take_while(|event| event.at > at);
        later_events.into_iter().any(|event| event.live)
            || matches!(*self, Self::Input { character, kept, .. } if document.characters[character].inputs.len() > kept)
    }

    /// It says what is held already.
    pub fn is_empty(&self) -> bool {
        matches!(self, Self::Input { key: None, .. })
    }

    pub fn write(&self, document: &mut Document, at: f64) {
        document.events.retain(|event| !event.live || event.at <= at);
        match *self {
            Self::Input { character, kept, ref key, takes_over, leaves_route } => {
                if takes_over {
                    end_script(document, at, leaves_route);
                }
                let inputs = &mut document.characters[character].inputs;
                inputs.truncate(kept);
                let at = inputs.last().map_or(at, |last| last.at.max(at));
                inputs.extend(key.clone().map(|key| Keyframe { at, ..key }));
            }
            Self::Events(ref events) => {
                for event in events {
                    let event = EventSpec { at, live: true, ..event.clone() };
                    // A dragged slider sets the same thing many times in one frame.
                    document.events.retain(|earlier| !event.supersedes(earlier));
                    let place = document.events.partition_point(|earlier| earlier.at <= at);
                    document.events.insert(place, event);
                }
            }
        }
    }
}

/// Turns commands into entries. Make a new one when keyframes change in any other way.
#[derive(Default)]
pub struct Recorder {
    /// For each character driven: the values that its first so many keyframes leave.
    folded: Vec<(usize, usize, Held)>,
}

impl Recorder {
    /// Checks a command that is given at a time, in seconds.
    pub fn entry(
        &mut self,
        document: &Document,
        at: f64,
        command: &Command,
    ) -> Result<Entry, ScenarioError> {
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
                return self.input(document, character, at, command);
            }
            Command::SetParam { character, name, value } => {
                let name = ParamInfo::find(&name).map_or(name, |info| info.name.to_owned());
                let all = character.map_or(0..document.characters.len(), |one| one..one + 1);
                let params = Overrides(vec![(name, value)]);
                all.map(|one| Ok(EventSpec { params: params.clone(), ..on(one)? }))
                    .collect::<Result<_, _>>()?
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
        Ok(Entry::Events(events))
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
        spec.inputs[done..count].iter().for_each(|key| held.take(key, document));
        self.folded.push((character, count, held));
        held
    }

    /// Taking over replaces whatever the character was going to do.
    fn input(
        &mut self,
        document: &Document,
        character: usize,
        at: f64,
        command: &Command,
    ) -> Result<Entry, ScenarioError> {
        let past =
            document.characters[character].inputs.partition_point(|key| key.at <= at + TIME_SLACK);
        let held = self.held(document, character, past);
        let mut key = match *command {
            Command::Drive { forward, right, yaw, pitch, jump, crouch, sprint, .. } => {
                let stick = |value: f64| grid::stick(grid::stick_steps(value));
                let angle = |degrees: f64| grid::angle(grid::angle_steps(degrees));
                let movement = DVec3::new(stick(forward), stick(right), 0.0);
                let (move_space, follow_route) = (MoveSpace::Camera, false);
                let (yaw, pitch) = (angle(yaw), angle(pitch));
                difference(
                    &held,
                    &Held {
                        movement,
                        move_space,
                        yaw,
                        pitch,
                        jump,
                        crouch,
                        sprint,
                        follow_route,
                        ..held
                    },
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
        key.custom = match command {
            Command::Drive { custom, .. } => custom_difference(document, &held, custom),
            Command::Release { .. } => custom_difference(document, &held, &Custom::default()),
            _ => Custom::default(),
        };
        key.check(document)?;
        Ok(Entry::Input {
            character,
            kept: past,
            key: changed(Keyframe::default(), key),
            takes_over: matches!(command, Command::Drive { .. }),
            leaves_route: held.follow_route,
        })
    }
}
