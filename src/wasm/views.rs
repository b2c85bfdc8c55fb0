//! The plain data that the page is given.

use crate::collision::Pose;
use crate::explain::{Interest, Mark, Total, leading};
use crate::movement::{self, Action, Level, Mode, ParamValue, Params};
use crate::net::{self, Conditions, MoveKind, NetMode};
use crate::scenario::Fix;
use crate::scenario::level::ShapeKind;
use crate::scenario::presentation::Presentation;
use crate::session::{self, ActionPicture, Direction, Session, action_pictures};
use crate::sim::{Simulation, TraceEntry};
use glam::{DQuat, DVec3};
use js_sys::{Float64Array, Uint32Array};
use serde::Serialize;
use tsify::Tsify;
use wasm_bindgen::JsError;
#[cfg(feature = "tools")]
use {
    crate::scenario::{Document, level::LevelSpec},
    std::borrow::Cow,
};

#[derive(Serialize, Tsify)]
pub struct CharacterInfo {
    name: String,
    /// The index of the client's view that controls it.
    owner: Option<usize>,
    has_route: bool,
}

#[derive(Serialize, Tsify)]
pub struct ViewInfo {
    name: String,
    net_mode: NetMode,
    tick_rate: f64,
    /// Toward the server, and away from it.
    link: Option<Conditions>,
    link_down: Option<Conditions>,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "snake_case")]
pub enum ActionKind {
    Montage,
    Animation,
    Source,
}

#[derive(Serialize, Tsify)]
pub struct ActionInfo {
    name: String,
    kind: ActionKind,
}

#[derive(Serialize, Tsify)]
pub struct Info {
    name: Option<String>,
    description: Option<String>,
    rules: movement::Rules,
    tick_rate: f64,
    duration: f64,
    characters: Vec<CharacterInfo>,
    views: Vec<ViewInfo>,
    actions: Vec<ActionInfo>,
    fix: Option<Fix>,
    /// Every character has the fix's settings, and whether they ever lacked them.
    fixed: bool,
    fix_is_reversible: bool,
    /// A what-if is open.
    has_what_if: bool,
    played: bool,
    /// The user has changed a setting.
    retuned: bool,
    /// The labels of the next steps.
    undo: Option<String>,
    redo: Option<String>,
    presentation: Presentation,
    expectations: usize,
    /// How many annotations and steps it has, and how many exhibits besides a built-in level's.
    annotations: usize,
    steps: usize,
    own_exhibits: usize,
    link_presets: &'static [(&'static str, Conditions)],
}

impl Info {
    pub fn of(session: &Session) -> Self {
        let (simulation, run) = (session.playback().simulation(), session.run());
        let (document, time) = (&simulation.scenario().document, session.shown_time());
        let cures = || document.fix.iter().flat_map(|fix| &fix.params.0);
        let is_cured = |character| {
            cures().all(|(name, value)| {
                document.setting_at(name, character, time).as_ref() == Some(value)
            })
        };
        let label = |direction| run.next_step(direction).map(|step| step.action.label().into());
        let server_mode =
            document.network.as_ref().map_or(NetMode::Standalone, |network| network.net_mode());
        let view = |(view, name): (usize, &str)| ViewInfo {
            name: name.into(),
            net_mode: if view == 0 { server_mode } else { NetMode::Client },
            tick_rate: simulation.view_rate(view),
            link: document.conditions_at(view, time).map(|[up, _]| up),
            link_down: document.conditions_at(view, time).map(|[_, down]| down),
        };
        let action = |(name, action): (&str, &Action)| ActionInfo {
            name: name.into(),
            kind: match action {
                Action::Clip(clip) if clip.montage => ActionKind::Montage,
                Action::Clip(_) => ActionKind::Animation,
                Action::Source(_) => ActionKind::Source,
            },
        };
        let characters = document.characters.iter().map(|spec| CharacterInfo {
            name: spec.name.clone(),
            owner: document.owner_view(spec).ok().filter(|&view| view > 0),
            has_route: !spec.route.is_empty(),
        });
        Self {
            name: document.name.clone(),
            description: document.description.clone(),
            rules: simulation.scenario().rules(),
            tick_rate: document.tick_rate,
            duration: document.duration,
            fix: document.fix.clone(),
            fixed: (0..document.characters.len()).all(is_cured),
            fix_is_reversible: run
                .present
                .unfixed
                .iter()
                .any(|unfixed| !unfixed.0.iter().eq(cures())),
            has_what_if: !run.present.what_if.is_empty(),
            played: run.present.played,
            retuned: run.present.retuned || !run.present.what_if.is_empty(),
            undo: label(Direction::Undo),
            redo: label(Direction::Redo),
            presentation: document.presentation.clone(),
            expectations: document.expect.len(),
            annotations: document.annotations.len(),
            steps: document.steps.len(),
            own_exhibits: document.level.exhibits.len(),
            link_presets: Conditions::PRESETS,
            characters: characters.collect(),
            views: document.view_names().enumerate().map(view).collect(),
            actions: document
                .action_names()
                .zip(simulation.world(0).level().actions())
                .map(action)
                .collect(),
        }
    }
}

/// Triangles relative to the pose that the shape has at time 0. Solids are wound outward.
#[derive(Serialize, Tsify)]
pub struct ShapeMesh {
    name: Option<String>,
    kind: ShapeKind,
    moving: bool,
    position: DVec3,
    rotation: DQuat,
    can_step_up_on: bool,
    /// The character's walkable z is held between these on this shape. Above 1, nothing is walkable.
    walkable_z_limits: [f64; 2],
    #[serde(with = "serde_wasm_bindgen::preserve")]
    #[tsify(type = "Float64Array")]
    positions: Float64Array,
    #[serde(with = "serde_wasm_bindgen::preserve")]
    #[tsify(type = "Uint32Array")]
    indices: Uint32Array,
}

/// The level with all that is ever added to it, and the shapes that each picture must place, in order.
#[cfg(feature = "tools")]
fn with_changes<'a>(
    mut level: Cow<'a, LevelSpec>,
    document: &Document,
) -> (Cow<'a, LevelSpec>, Vec<usize>) {
    let changed = document.changed_shapes();
    for spec in document.changes_to_level().iter().filter_map(|change| change.add.clone()) {
        level.to_mut().shapes.push(spec);
    }
    (level, changed)
}

impl ShapeMesh {
    pub fn all(simulation: &Simulation) -> Result<Vec<Self>, JsError> {
        let document = &simulation.scenario().document;
        let (level, geometry) =
            (document.level.expanded()?, simulation.world(0).scene().geometry());
        #[cfg(feature = "tools")]
        let (level, changed) = with_changes(level, document);
        #[cfg(not(feature = "tools"))]
        let changed: [usize; 0] = [];
        let mut meshes = Vec::new();
        for (index, (spec, shape)) in level.shapes.iter().zip(level.shapes()?).enumerate() {
            let (vertices, triangles) = shape.form.triangles()?;
            let positions: Vec<f64> = vertices.iter().flat_map(DVec3::to_array).collect();
            let is_changed = changed.binary_search(&index).is_ok();
            let Pose { position, rotation } =
                if is_changed { Pose::default() } else { geometry.pose(index, 0.0) };
            let surface = spec.surface();
            meshes.push(Self {
                name: spec.name.clone(),
                kind: spec.kind,
                moving: is_changed || geometry.is_moving(index),
                position,
                rotation,
                can_step_up_on: surface.can_step_up_on,
                walkable_z_limits: [0.0, 1.0].map(|own| surface.walkable_z(own)),
                positions: positions.as_slice().into(),
                indices: triangles.as_flattened().into(),
            });
        }
        Ok(meshes)
    }
}

#[derive(Serialize, Tsify)]
pub struct ParamInfo {
    name: &'static str,
    /// Empty for a setting of our own.
    unreal_name: &'static str,
    group: &'static str,
    unit: &'static str,
    default: ParamValue,
    /// The slider's range. Typed values may go further.
    min: f64,
    max: f64,
    /// It takes only whole numbers.
    whole: bool,
    /// Its default is on under guarded rules, and off under Unreal's.
    guard: bool,
    choices: &'static [&'static str],
}

impl ParamInfo {
    pub fn of(info: &movement::ParamInfo) -> Self {
        let movement::ParamInfo { name, unreal_name, group, unit, .. } = *info;
        let (min, max) = info.usual.clone().into_inner();
        let default = info.get(&Params::default());
        Self {
            name,
            unreal_name,
            group,
            unit,
            default,
            min,
            max,
            whole: info.is_count(),
            guard: info.is_guard(),
            choices: info.choices(),
        }
    }
}

/// One update of one character in one view.
#[derive(Serialize, Tsify)]
pub struct MoveTrace {
    view: usize,
    character: usize,
    kind: MoveKind,
    /// The capsule's centre before and after.
    start: DVec3,
    end: DVec3,
    dt: f64,
    /// The mode, and the clips and sources under way, at its end.
    mode: Mode,
    actions: Vec<ActionPicture>,
    /// How eventful it was, from 0.
    interest: u8,
    headline: String,
    /// The index of the entry that the headline is about.
    deciding: Option<usize>,
    entries: Vec<TraceEntry>,
}

impl MoveTrace {
    /// A brief one has its entries only if it was more than routine, and not a replay.
    pub fn of(trace: &net::MoveTrace, level: &Level, brief: bool) -> Self {
        let is_routine = trace.interest() == Interest::Routine || trace.kind == MoveKind::Replay;
        let entries = if brief && is_routine { &[][..] } else { &trace.entries };
        let (start, end) = (trace.start.position, trace.end.position);
        Self {
            view: trace.view,
            character: trace.character,
            kind: trace.kind,
            start,
            end,
            dt: trace.dt,
            mode: trace.end.mode,
            actions: action_pictures(&trace.end, &trace.params, level),
            interest: interest_of(trace),
            headline: trace.headline(),
            deciding: trace.deciding_entry().filter(|_| !entries.is_empty()),
            entries: entries.iter().map(TraceEntry::from).collect(),
        }
    }
}

/// A whole tick of one character in one view.
#[derive(Serialize, Tsify)]
pub struct CallTree {
    /// Its entries are the whole tree, and the rest is of the most eventful update.
    #[serde(rename = "move")]
    whole: MoveTrace,
    changes: Vec<Total>,
}

impl CallTree {
    pub fn of(mut simulation: Simulation, tick: u64, view: usize, character: usize) -> Self {
        let (moves, mut tree) = simulation.detail_to(tick, view, character);
        let own: Vec<_> = moves.iter().collect();
        let (lead, world) = (leading(&own), simulation.world(view));
        let end = world.state(character);
        let deciding = lead.and_then(|lead| Some(lead.entries[lead.deciding_entry()?].event));
        let whole = MoveTrace {
            view,
            character,
            kind: lead.map_or(MoveKind::Game, |lead| lead.kind),
            start: tree.changes.iter().fold(end.position, |at, total| at - total.position),
            end: end.position,
            dt: lead.map_or(0.0, |lead| lead.dt),
            mode: end.mode,
            actions: action_pictures(end, world.params(character), world.level()),
            interest: lead.map_or(0, interest_of),
            headline: tree.headline(&own, tick),
            deciding: tree.calls.iter().rposition(|entry| Some(entry.event) == deciding),
            entries: tree.calls,
        };
        tree.changes.retain(Total::shows);
        Self { whole, changes: tree.changes }
    }
}

fn interest_of(trace: &net::MoveTrace) -> u8 {
    (trace.interest() as u8).saturating_sub(Interest::Steady as u8)
}

/// The updates that produced frame `tick`.
#[derive(Serialize, Tsify)]
pub struct TickTrace {
    tick: u64,
    moves: Vec<MoveTrace>,
}

/// Where a session stands, and what has happened to it since the page last asked.
#[derive(Serialize, Tsify)]
pub struct Status {
    tick: u64,
    /// A tick that is to be shown, once it has been simulated.
    goal: Option<u64>,
    /// The last tick of the recording, and of the timeline so far.
    end: u64,
    surveyed: u64,
    /// The timeline has taken as much memory as a page should ask for.
    full: bool,
    /// Input given now would add to the recording, and replace nothing.
    live: bool,
    /// Counts the times that another step has become the next to undo.
    steps_taken: u32,
    /// The tick was reached by a jump, and then by `ticks`.
    jumped: bool,
    ticks: Vec<TickTrace>,
    changed: bool,
    ghosts_replaced: bool,
    level_changed: bool,
    /// Timelines are as they were only before this tick.
    rewritten_from: Option<u64>,
}

impl Status {
    pub fn take(session: &mut Session) -> Self {
        let session::Events {
            jumped,
            ticks,
            changed,
            rewritten_from,
            ghosts_replaced,
            level_changed,
        } = session.take_events();
        let (playback, level) =
            (session.playback(), session.playback().simulation().world(0).level());
        let plain = |session::TickTrace { tick, moves, brief }| TickTrace {
            tick,
            moves: moves.iter().map(|trace| MoveTrace::of(trace, level, brief)).collect(),
        };
        Self {
            tick: playback.tick(),
            goal: session.goal(),
            end: session.end(),
            surveyed: playback.timeline().end(),
            full: playback.timeline().is_full(),
            live: session.is_live(),
            steps_taken: session.run().steps_taken,
            jumped,
            ticks: ticks.into_iter().map(plain).collect(),
            changed,
            ghosts_replaced,
            level_changed,
            rewritten_from,
        }
    }
}

/// A setting of the open what-if.
#[derive(Serialize, Tsify)]
pub struct WhatIfSetting {
    pub name: String,
    pub before: Option<ParamValue>,
    pub now: ParamValue,
    /// The second from which it holds, unless that is the start.
    pub from: Option<f64>,
}

/// What the numbers in a timeline's `mode` and `marks` columns stand for.
#[derive(Serialize, Tsify)]
pub struct TrackKey {
    pub modes: [Mode; 7],
    pub marks: [Mark; 6],
}
