//! Motion that comes from animation or from a scripted source, in place of the velocity rules.

mod clip;
mod source;

pub use clip::{Clip, ClipKey};
pub use source::{FinishVelocity, Source, SourceKind};

use super::constants::MIN_TICK_TIME;
use super::{Level, Mode, Mover, Params, RootMotionMode};
use crate::math::turned;
use crate::movement::trace::{Cause, Event, Function};
use glam::DVec3;
use serde::{Deserialize, Serialize};

/// Sources that one character can have at once. A further one replaces the oldest.
pub const MAX_SOURCES: usize = 4;

/// Cm/s. Root motion that rises or sinks more slowly is level, and nothing of it is dropped.
const LEVEL_SPEED: f64 = 0.5;

/// Something that a character can be told to play.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Action {
    /// An animation with a root track.
    Clip(Clip),
    /// A scripted velocity.
    Source(Source),
}

/// An action under way.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Playing {
    /// Its index in the level.
    pub action: usize,
    /// Seconds: a clip's track position, or a source's age.
    pub time: f64,
    /// Where the character was when it began.
    pub origin: DVec3,
    pub yaw: f64,
}

/// The root-motion part of a character's state.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct RootMotion {
    pub clip: Option<Playing>,
    /// Counts the clips started, so that a proxy can tell a new one from the last.
    pub clips_started: u8,
    /// Oldest first.
    pub sources: [Option<Playing>; MAX_SOURCES],
    /// The velocity without the additive sources, while they are part of it.
    pub own_velocity: Option<DVec3>,
}

impl RootMotion {
    /// Whether any clip or source is playing. It is asked in every update, and is usually false.
    #[inline(always)]
    pub(super) fn is_playing(&self) -> bool {
        self.clip.is_some() || self.sources[0].is_some()
    }

    /// Ends the clip and the sources, with no effect on the velocity.
    pub fn discard(&mut self) {
        *self = Self { clips_started: self.clips_started, ..Self::default() };
    }

    /// The clip that is playing.
    pub fn playing_clip<'a>(&self, level: &'a Level) -> Option<(Playing, &'a Clip)> {
        let playing = self.clip?;
        match level.actions().get(playing.action)? {
            Action::Clip(clip) => Some((playing, clip)),
            Action::Source(_) => None,
        }
    }

    /// Whether a clip or a source is moving the capsule.
    pub fn is_driving(&self, level: &Level, params: &Params) -> bool {
        self.sources[0].is_some()
            || self.playing_clip(level).is_some_and(|(_, clip)| clip.moves_capsule(params))
    }

    /// The clip that is playing, if it is a montage: the only kind that peers keep in step.
    pub fn montage(&self, level: &Level) -> Option<Playing> {
        self.playing_clip(level).filter(|(_, clip)| clip.montage).map(|(playing, _)| playing)
    }
}

impl Clip {
    /// Whether these settings let its root move the capsule.
    pub(crate) fn moves_capsule(&self, params: &Params) -> bool {
        match params.root_motion_mode {
            RootMotionMode::RootMotionFromEverything => true,
            RootMotionMode::RootMotionFromMontagesOnly => self.montage,
            RootMotionMode::NoRootMotionExtraction | RootMotionMode::IgnoreRootMotion => false,
        }
    }
}

/// What root motion asks of one update.
#[derive(Clone, Copy, Default)]
pub struct RootMotionRequest {
    /// A clip's velocity and turn. It outranks every source.
    pub clip: Option<(DVec3, f64)>,
    replacement: Option<DVec3>,
    additive: Option<DVec3>,
}

impl RootMotionRequest {
    #[inline]
    pub fn replaces_velocity(&self) -> bool {
        self.clip.is_some() || self.replacement.is_some()
    }

    #[inline(always)]
    pub fn applied_to(&self, own: DVec3, falling: bool) -> DVec3 {
        match self.clip {
            Some((velocity, _)) if falling => velocity.with_z(own.z),
            Some((velocity, _)) => velocity,
            None => self.replacement.unwrap_or(own) + self.additive.unwrap_or_default(),
        }
    }
}

impl<'a> Mover<'a> {
    fn source(&self, playing: Option<Playing>) -> Option<(Playing, &'a Source)> {
        match self.level.actions().get(playing?.action)? {
            Action::Source(source) => Some((playing?, source)),
            Action::Clip(_) => None,
        }
    }

    pub(super) fn start_action(&mut self, action: usize) {
        let playing =
            Playing { action, time: 0.0, origin: self.state.position, yaw: self.state.yaw };
        match self.level.actions().get(action) {
            Some(Action::Clip(clip)) => {
                self.end_clip();
                self.state.root_motion.clips_started =
                    self.state.root_motion.clips_started.wrapping_add(1);
                self.state.root_motion.clip = Some(Playing { time: clip.start, ..playing });
                if clip.flies && clip.moves_capsule(self.params) {
                    self.set_mode(Mode::Flying);
                }
            }
            Some(Action::Source(_)) => {
                let sources = &mut self.state.root_motion.sources;
                let free = sources.iter().position(Option::is_none).unwrap_or_else(|| {
                    sources.rotate_left(1);
                    MAX_SOURCES - 1
                });
                sources[free] = Some(playing);
            }
            None => {}
        }
    }

    fn end_clip(&mut self) {
        let playing = self.state.root_motion.playing_clip(self.level);
        self.state.root_motion.clip = None;
        if playing.is_some_and(|(_, clip)| clip.flies && clip.moves_capsule(self.params))
            && self.state.mode == Mode::Flying
        {
            self.set_mode(Mode::Falling);
        }
    }

    /// Ends what has run out, and obeys the input's requests to stop and play.
    #[inline(always)]
    pub(super) fn start_and_end_actions(&mut self) {
        if self.state.root_motion.is_playing() {
            self.end_finished_actions();
        }
        if let Some(action) = self.input.play {
            self.start_action(action);
        }
    }

    fn end_finished_actions(&mut self) {
        let stop = self.input.stop;
        let clip = self.state.root_motion.playing_clip(self.level);
        if clip.is_some_and(|(playing, clip)| stop || clip.is_finished(playing.time)) {
            self.end_clip();
        }
        if self.state.root_motion.sources[0].is_some() {
            let mut kept = 0;
            for slot in std::mem::take(&mut self.state.root_motion.sources) {
                let Some((playing, source)) = self.source(slot) else { continue };
                if stop || playing.time > source.duration - MIN_TICK_TIME {
                    let finish = source.finish.applied_to(self.state.velocity);
                    self.change_velocity(Cause::RootMotion, finish);
                } else {
                    self.state.root_motion.sources[kept] = slot;
                    kept += 1;
                }
            }
        }
    }

    /// Advances the clip and the sources by `dt`, and works out what they ask for.
    #[inline(always)]
    pub(super) fn prepare_root_motion(&mut self, dt: f64) {
        if self.state.root_motion.clip.is_some() {
            self.prepare_clip(dt);
        }
        if self.state.root_motion.sources[0].is_some() {
            self.prepare_sources(dt);
        }
    }

    fn prepare_clip(&mut self, dt: f64) {
        let _call = self.call(Function::TickCharacterPose);
        if let Some((playing, clip)) = self.state.root_motion.playing_clip(self.level) {
            let (to, translation, yaw) = clip.extract(playing.time, dt);
            let scale = self.params.anim_root_motion_translation_scale;
            let velocity = turned(translation * scale, self.state.yaw) / dt;
            let applied = clip.moves_capsule(self.params);
            self.root_motion.clip = applied.then_some((velocity, yaw));
            self.state.root_motion.clip = Some(Playing { time: to, ..playing });
            trace!(self, Event::RootMotion { from: playing.time, to, velocity, yaw, applied });
        }
    }

    #[inline(never)]
    fn prepare_sources(&mut self, dt: f64) {
        let active = self.state.root_motion.sources.map(|slot| self.source(slot));
        let overrides = active.iter().enumerate().filter_map(|(slot, entry)| {
            entry.filter(|(_, source)| !source.additive).map(|(_, source)| (source.priority, slot))
        });
        // Of equal priorities, the newest wins.
        let winner = overrides.max().map(|(_, slot)| slot);
        for (slot, (playing, source)) in active.into_iter().flatten().enumerate() {
            let velocity = source.velocity(&playing, self.state.position, dt);
            let outranked =
                self.root_motion.clip.is_some() || !(source.additive || winner == Some(slot));
            if source.additive && !outranked {
                *self.root_motion.additive.get_or_insert_default() += velocity;
            } else if !outranked {
                self.root_motion.replacement = Some(velocity);
            }
            self.state.root_motion.sources[slot] =
                Some(Playing { time: playing.time + dt, ..playing });
            let (action, additive) = (playing.action, source.additive);
            trace!(self, Event::RootMotionSource { action, velocity, additive, outranked });
        }
    }

    /// Whether a clip or an override source gives the velocity in this update.
    pub fn has_root_motion(&self) -> bool {
        self.root_motion.replaces_velocity()
    }

    /// Lets the clip and the sources replace or add to the velocity, for a slice of `dt`.
    #[inline(always)]
    pub fn apply_root_motion_to_velocity(&mut self, dt: f64) {
        if self.has_root_motion() || self.root_motion.additive.is_some() {
            self.apply_requested_velocity(dt);
        }
    }

    fn apply_requested_velocity(&mut self, dt: f64) {
        let _call = self.call(Function::ApplyRootMotionToVelocity);
        let (own, mode) = (self.state.velocity, self.state.mode);
        let asked = self.root_motion.applied_to(own, false);
        self.change_velocity(Cause::RootMotion, asked);
        let followed = self.root_motion.applied_to(own, self.is_falling());
        self.change_velocity(Cause::DroppedRootMotion, followed);
        self.state.root_motion.own_velocity =
            self.root_motion.additive.map(|_| self.root_motion.replacement.unwrap_or(own));
        if self.is_on_ground() {
            let lift = if self.root_motion.clip.is_some() { 0.0 } else { self.state.velocity.z };
            self.lift_off_or_flatten(lift, dt, Cause::DroppedRootMotion);
        }
        let is_dropped = self.is_on_ground() || followed != asked;
        if is_dropped && asked.z.abs() > LEVEL_SPEED {
            trace!(self, Event::RootMotionDropped { mode, vz: asked.z });
        }
    }

    /// Takes the additive sources back out, so that friction and steering never act on them.
    pub fn remove_additive_velocity(&mut self) {
        if let Some(own) = self.state.root_motion.own_velocity.take() {
            self.change_velocity(Cause::RootMotion, own);
        }
    }

    /// Changes the velocity in a way that outlasts the removal of additive sources.
    #[track_caller]
    pub(super) fn add_velocity(&mut self, cause: Cause, change: DVec3) {
        self.change_velocity(cause, self.state.velocity + change);
        if let Some(own) = &mut self.state.root_motion.own_velocity {
            *own += change;
        }
    }
}
