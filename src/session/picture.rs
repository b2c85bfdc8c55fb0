//! What to draw: each view at any moment between two frames, whatever its own tick rate.

use super::Playback;
use crate::collision::{Capsule, Pose};
use crate::math::{lerp_degrees, turned};
use crate::movement::root_motion::Playing;
use crate::movement::{Action, Clip, Floor, Level, Mode, Params, RootMotionMode, Smoothing, State};
use crate::net::Role;
use crate::scenario::TIME_SLACK;
use crate::sim::Simulation;
use crate::sim::host::Host;
use glam::{DQuat, DVec3};
use serde::Serialize;
use std::collections::VecDeque;

/// Points on the drawn path of a clip or source.
const PATH_POINTS: u32 = 32;

/// Samples kept for each view. A view is drawn at most two of its own ticks behind.
const TRAIL_LENGTH: usize = 4;

/// A clip or source under way.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
pub struct ActionPicture {
    /// The index among the scenario's actions.
    pub action: usize,
    /// From 0 to 1.
    pub progress: f64,
    /// Where it means the capsule's centre to go. Empty for a source that sets only a velocity.
    pub path: Vec<DVec3>,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
pub struct CharacterPicture {
    pub local_role: Role,
    pub remote_role: Role,
    pub capsule: Capsule,
    pub position: DVec3,
    pub yaw: f64,
    /// Where the figure is: moved by smoothing, and by root motion that stays in the pose.
    pub mesh_position: DVec3,
    pub mesh_yaw: f64,
    /// Degrees that a clip tips the figure forward, and how tightly it curls it, from 0 to 1.
    pub lean: f64,
    pub tuck: f64,
    pub velocity: DVec3,
    pub mode: Mode,
    /// The script's number for a custom mode.
    pub script_mode: Option<u8>,
    pub floor: Floor,
    pub walkable_floor_z: f64,
    pub crouched: bool,
    pub crushed: bool,
    /// The moving shape that carries it.
    pub base: Option<usize>,
    /// The share of its height that is under water.
    pub immersion: f64,
    pub actions: Vec<ActionPicture>,
    pub corrections: u32,
    /// How this view smooths it, if it is a simulated proxy.
    pub smoothing: Smoothing,
    /// It is following its route.
    pub on_route: bool,
    /// The caption of the leg that it is on, and the corners left on that leg.
    pub note: Option<String>,
    pub route_path: Vec<DVec3>,
    /// The direction in which a plane constraint forbids motion.
    pub plane_normal: Option<DVec3>,
    #[serde(skip)]
    teleports: u8,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
pub struct ShapePose {
    pub shape: usize,
    pub position: DVec3,
    pub rotation: DQuat,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
pub struct ViewPicture {
    pub characters: Vec<CharacterPicture>,
    /// Only the shapes that move.
    pub shapes: Vec<ShapePose>,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
pub struct Picture {
    pub tick: u64,
    pub time: f64,
    pub views: Vec<ViewPicture>,
}

/// The root's offset and turn since the clip began, in world axes for a character facing `yaw`.
fn root_offset(clip: &Clip, at: f64, yaw: f64) -> (DVec3, f64) {
    let (translation, turn) = clip.sample(clip.start).motion_to(&clip.sample(at));
    (turned(translation, yaw), turn)
}

/// The clip and sources that a character is playing.
pub fn action_pictures(state: &State, params: &Params, level: &Level) -> Vec<ActionPicture> {
    let playing =
        state.root_motion.clip.into_iter().chain(state.root_motion.sources.into_iter().flatten());
    playing.filter_map(|playing| action_picture(playing, params, level)).collect()
}

fn action_picture(playing: Playing, params: &Params, level: &Level) -> Option<ActionPicture> {
    let shares = (0..=PATH_POINTS).map(|point| f64::from(point) / f64::from(PATH_POINTS));
    let (progress, path) = match level.actions().get(playing.action)? {
        Action::Clip(clip) => {
            let scale = params.anim_root_motion_translation_scale;
            let track = shares.map(|share| clip.start + (clip.lap().1 - clip.start) * share);
            (
                playing.time / clip.length(),
                track
                    .map(|at| playing.origin + root_offset(clip, at, playing.yaw).0 * scale)
                    .collect(),
            )
        }
        Action::Source(source) => (
            playing.time / source.duration,
            shares.filter_map(|share| source.planned_position(&playing, share)).collect(),
        ),
    };
    Some(ActionPicture { action: playing.action, progress: progress.clamp(0.0, 1.0), path })
}

fn character_picture(simulation: &Simulation, host: &Host, character: usize) -> CharacterPicture {
    let (document, world) = (&simulation.scenario.document, host.peer.world());
    let (state, params, capsule) =
        (world.state(character), world.params(character), world.capsule(character));
    let (mesh, (local_role, remote_role)) =
        (host.peer.mesh_pose(character), host.peer.roles(character));
    let clip = state.root_motion.playing_clip(world.level());
    let pose = clip.map(|(playing, clip)| clip.sample(playing.time)).unwrap_or_default();
    let in_pose =
        clip.filter(|_| params.root_motion_mode == RootMotionMode::NoRootMotionExtraction);
    let (shift, turn) = in_pose
        .map(|(playing, clip)| root_offset(clip, playing.time, mesh.yaw))
        .unwrap_or_default();
    let spec = &document.characters[character];
    let leg = simulation.now.hosts[document.owner_view(spec).unwrap_or_default()].controllers
        [character]
        .leg(spec);
    CharacterPicture {
        local_role,
        remote_role,
        capsule,
        position: state.position,
        yaw: state.yaw,
        mesh_position: mesh.position + shift,
        mesh_yaw: mesh.yaw + turn,
        lean: pose.lean,
        tuck: pose.tuck,
        velocity: state.velocity,
        mode: state.mode,
        script_mode: document.script_mode(world, character),
        floor: state.floor,
        walkable_floor_z: params.walkable_floor_z(),
        crouched: state.crouched,
        crushed: state.crushed,
        base: state.base.map(|base| base.shape),
        immersion: world.level().immersion(capsule, state.position),
        actions: action_pictures(state, params, world.level()),
        corrections: host.peer.corrections(character),
        smoothing: params.network_smoothing_mode,
        on_route: leg.is_some(),
        note: leg.and_then(|leg| spec.route[leg.leg].note.clone()),
        route_path: leg.map(|leg| leg.path.iter().rev().copied().collect()).unwrap_or_default(),
        plane_normal: params.plane_normal(),
        teleports: state.teleports,
    }
}

impl CharacterPicture {
    /// This picture, drawn back by `share` of the way to an earlier one.
    fn drawn_back(mut self, earlier: &Self, share: f64) -> Self {
        if self.teleports == earlier.teleports {
            // On the ground a change of stance keeps the feet still, not the centre.
            let growth = if self.mode.is_on_ground() {
                self.capsule.half_height - earlier.capsule.half_height
            } else {
                0.0
            };
            self.position = self.position.lerp(earlier.position + DVec3::Z * growth, share);
            self.mesh_position =
                self.mesh_position.lerp(earlier.mesh_position + DVec3::Z * growth, share);
            self.yaw = lerp_degrees(self.yaw, earlier.yaw, share);
            self.mesh_yaw = lerp_degrees(self.mesh_yaw, earlier.mesh_yaw, share);
            self.lean = lerp_degrees(self.lean, earlier.lean, share);
            self.tuck += (earlier.tuck - self.tuck) * share;
        }
        self
    }
}

struct Sample {
    /// When the view's tick ended, and when it posed its shapes.
    time: f64,
    scene_time: f64,
    characters: Vec<CharacterPicture>,
}

/// The last few ticks of each view, oldest first.
pub struct Trail(Vec<VecDeque<Sample>>);

impl Trail {
    pub fn new(simulation: &Simulation) -> Self {
        let mut trail = Self(simulation.now.hosts.iter().map(|_| VecDeque::new()).collect());
        trail.record(simulation);
        trail
    }

    pub fn record(&mut self, simulation: &Simulation) {
        for (samples, host) in self.0.iter_mut().zip(&simulation.now.hosts) {
            let (time, world) = (host.ticker.last.seconds(), host.peer.world());
            if samples.back().is_none_or(|last| last.time < time) {
                samples.drain(..samples.len().saturating_sub(TRAIL_LENGTH - 1));
                let characters = (0..world.character_count())
                    .map(|character| character_picture(simulation, host, character));
                samples.push_back(Sample {
                    time,
                    scene_time: world.scene().time(),
                    characters: characters.collect(),
                });
            }
        }
    }
}

/// Seconds by which a view must be drawn late, so that there is always a later tick to move toward.
fn display_delay(view_rate: f64, frame_rate: f64) -> f64 {
    let (tick, frame) = (1.0 / view_rate, 1.0 / frame_rate);
    let (long, short) = (tick.max(frame), tick.min(frame));
    let in_step = (long - (long / short).round() * short).abs() < TIME_SLACK;
    if in_step { long } else { long + short }
}

/// Where a shape is drawn before it is added and after it is removed: beyond every camera's reach.
#[cfg(feature = "tools")]
const NOWHERE: DVec3 = DVec3::new(0.0, 0.0, -1e10);

impl Playback {
    /// Shapes that the game changes are drawn as they are in the latest tick.
    #[cfg(feature = "tools")]
    fn with_changed_shapes(&self, mut poses: Vec<ShapePose>, host: &Host) -> Vec<ShapePose> {
        let changed = self.simulation.scenario.document.changed_shapes();
        poses.retain(|pose| changed.binary_search(&pose.shape).is_err());
        poses.extend(changed.into_iter().map(|shape| {
            let pose = host.peer.world().scene().shape_pose(shape);
            let Pose { position, rotation } =
                pose.unwrap_or(Pose { position: NOWHERE, rotation: DQuat::IDENTITY });
            ShapePose { shape, position, rotation }
        }));
        poses
    }

    /// `alpha` is the share of a frame that has passed since the last step. `None` gives each
    /// view's latest state exactly.
    pub fn picture(&self, alpha: Option<f64>) -> Picture {
        let (tick, rate) = (self.simulation.tick(), self.simulation.scenario.tick_rate());
        let view = |(samples, host): (&VecDeque<Sample>, &Host)| {
            let time = alpha.map_or(f64::INFINITY, |alpha| {
                (tick as f64 + alpha) / rate - display_delay(host.ticker.rate, rate)
            });
            let index = samples.partition_point(|sample| sample.time < time).min(samples.len() - 1);
            let (later, earlier) = (&samples[index], &samples[index.saturating_sub(1)]);
            let back = if index == 0 {
                0.0
            } else {
                ((later.time - time) / (later.time - earlier.time)).clamp(0.0, 1.0)
            };
            let geometry = host.peer.world().scene().geometry();
            let pose = |shape| {
                let Pose { position, rotation } = geometry
                    .pose(shape, later.scene_time + (earlier.scene_time - later.scene_time) * back);
                ShapePose { shape, position, rotation }
            };
            let pairs = later.characters.iter().zip(&earlier.characters);
            let shapes: Vec<_> = geometry.moving_shapes().map(pose).collect();
            #[cfg(feature = "tools")]
            let shapes = self.with_changed_shapes(shapes, host);
            ViewPicture {
                characters: pairs
                    .map(|(later, earlier)| later.clone().drawn_back(earlier, back))
                    .collect(),
                shapes,
            }
        };
        Picture {
            tick,
            time: tick as f64 / rate,
            views: self.trail.0.iter().zip(&self.simulation.now.hosts).map(view).collect(),
        }
    }
}
