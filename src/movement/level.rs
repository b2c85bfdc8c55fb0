//! Everything that characters move through. It never changes: a world keeps its own edits.

use super::game::HookList;
use super::modes::CustomModeHooks;
use super::{
    Action, Axis, Button, CustomMode, DeclarationError, Declarations, Hooks, InputSpec, Variable,
    VariableSpec,
};
use crate::collision::{Bounds, Bvh, Capsule, Collider, Form, Geometry, LevelError, Scene, Shape};
use crate::math::slope_normal_z;
use crate::nav::NavMesh;
use glam::DVec3;
use serde::{Deserialize, Serialize};
use std::sync::Arc;

/// A shape's own rule for which of its slopes are floors.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "cli", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum SlopeOverride {
    /// Slopes up to this many degrees are walkable, even if the character's limit is lower.
    Increase(f64),
    /// Slopes over this many degrees are not, even if its limit is higher.
    Decrease(f64),
    /// None is.
    Unwalkable,
}

/// How characters treat one shape.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Surface {
    /// Characters may step up onto it.
    pub can_step_up_on: bool,
    /// Replaces their walkable angle.
    pub slope_override: Option<SlopeOverride>,
}

impl Default for Surface {
    fn default() -> Self {
        Self { can_step_up_on: true, slope_override: None }
    }
}

impl Surface {
    /// The least normal z that is walkable here, given the character's own. Above 1 if none is.
    pub fn walkable_z(&self, own: f64) -> f64 {
        match self.slope_override {
            None => own,
            Some(SlopeOverride::Increase(angle)) => own.min(slope_normal_z(angle)),
            Some(SlopeOverride::Decrease(angle)) => own.max(slope_normal_z(angle)),
            Some(SlopeOverride::Unwalkable) => 2.0,
        }
    }
}

/// The surfaces of the shapes that were added to a running world, unless they are the default.
/// They are in order of index.
#[derive(Clone, Default)]
pub(super) struct AddedSurfaces(pub Option<Arc<Vec<(usize, Surface)>>>);

impl AddedSurfaces {
    #[inline]
    pub fn of(&self, level: &Level, collider: Option<Collider>) -> Surface {
        let added = match (&self.0, collider) {
            (Some(added), Some(Collider::Shape(shape))) => {
                added.binary_search_by_key(&shape, |&(each, _)| each).ok().map(|at| added[at].1)
            }
            _ => None,
        };
        added.unwrap_or_else(|| level.surface(collider))
    }
}

/// What a volume does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "cli", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum VolumeKind {
    /// A character whose centre is inside swims.
    Water,
    /// Raises an event when a capsule begins or ceases to overlap it.
    Trigger,
    /// A character whose centre is inside can climb, by the [`Ladder`](super::Ladder) mode.
    Ladder,
    /// Air with its own terminal velocity or friction. With a higher priority, a dry place in water.
    Physics,
}

/// An axis-aligned box that overlaps without blocking.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Volume {
    /// What it does.
    pub kind: VolumeKind,
    /// Its middle.
    pub center: DVec3,
    /// Its full extents.
    pub size: DVec3,
    /// Of the water and physics volumes that hold a centre, the highest counts; of equals, the first.
    pub priority: f64,
    /// Replaces the characters' own setting.
    pub terminal_velocity: Option<f64>,
    /// Replaces the characters' own setting.
    pub fluid_friction: Option<f64>,
}

impl Volume {
    /// A box with these full extents.
    pub fn new(kind: VolumeKind, center: DVec3, size: DVec3) -> Self {
        Self { kind, center, size, priority: 0.0, terminal_velocity: None, fluid_friction: None }
    }

    /// Whether it is more than plain water.
    pub(super) fn sets_physics(&self) -> bool {
        self.kind == VolumeKind::Physics || self.terminal_velocity.or(self.fluid_friction).is_some()
    }

    /// Whether a point is inside it.
    pub fn contains(&self, point: DVec3) -> bool {
        Bounds { min: self.center - self.size / 2.0, max: self.center + self.size / 2.0 }
            .contains(point)
    }
}

/// The trigger volumes as shapes, with the index of each among all volumes.
pub(super) struct Triggers {
    pub scene: Scene,
    pub volumes: Vec<usize>,
}

/// Shapes, volumes and the other fixed data of a world.
pub struct Level {
    pub(super) geometry: Arc<Geometry>,
    surfaces: Vec<Surface>,
    volumes: Vec<Volume>,
    pub(super) triggers: Option<Triggers>,
    pub(super) hooks: HookList,
    declarations: Declarations,
    custom_mode_count: usize,
    actions: Vec<Action>,
    nav_mesh: Option<NavMesh>,
}

impl Level {
    /// Builds the shapes, or gives the index of the first bad one and what is wrong with it.
    pub fn new(shapes: &[Shape]) -> Result<Self, LevelError> {
        Self::with_tree(shapes, None)
    }

    pub(crate) fn with_tree(shapes: &[Shape], tree: Option<Bvh>) -> Result<Self, LevelError> {
        Ok(Self {
            geometry: Arc::new(Geometry::with_tree(shapes, tree)?),
            surfaces: vec![Surface::default(); shapes.len()],
            volumes: Vec::new(),
            triggers: None,
            hooks: HookList::default(),
            declarations: Declarations::default(),
            custom_mode_count: 0,
            actions: Vec::new(),
            nav_mesh: None,
        })
    }

    /// Changes how characters treat a shape. Panics if there is no such shape.
    pub fn set_surface(&mut self, shape: usize, surface: Surface) {
        self.surfaces[shape] = surface;
    }

    /// Replaces the volumes, or gives the index of a trigger with a bad size.
    pub fn set_volumes(&mut self, volumes: Vec<Volume>) -> Result<(), LevelError> {
        let indices: Vec<usize> =
            (0..volumes.len()).filter(|&i| volumes[i].kind == VolumeKind::Trigger).collect();
        let shape = |&i: &usize| Shape::new(Form::Box(volumes[i].size), volumes[i].center);
        let shapes: Vec<Shape> = indices.iter().map(shape).collect();
        let geometry = Geometry::new(&shapes)
            .map_err(|error| LevelError { index: indices[error.index], ..error })?;
        let scene = Scene::new(Arc::new(geometry));
        self.triggers = (!indices.is_empty()).then_some(Triggers { scene, volumes: indices });
        self.volumes = volumes;
        Ok(())
    }

    /// Adds a movement mode of your own, and gives its index.
    pub fn add_custom_mode(&mut self, mode: Box<dyn CustomMode>) -> usize {
        let index = self.declare_custom_mode();
        self.add_hooks(Box::new(CustomModeHooks { index, mode }));
        index
    }

    /// Adds a game's own rules, to run after those added before.
    pub fn add_hooks(&mut self, hooks: Box<dyn Hooks>) {
        self.hooks.push(hooks);
    }

    /// Gives an index that no other custom mode has, for [`Hooks::phys_custom`] to answer to.
    pub fn declare_custom_mode(&mut self) -> usize {
        self.custom_mode_count += 1;
        self.custom_mode_count - 1
    }

    #[cfg(feature = "tools")]
    pub(crate) fn custom_mode_count(&self) -> usize {
        self.custom_mode_count
    }

    /// Adds a button to every character's input.
    pub fn declare_button(&mut self, spec: InputSpec) -> Result<Button, DeclarationError> {
        self.declarations.add_button(spec)
    }

    /// Adds an axis to every character's input.
    pub fn declare_axis(&mut self, spec: InputSpec) -> Result<Axis, DeclarationError> {
        self.declarations.add_axis(spec)
    }

    /// Adds a variable to every character's state.
    pub fn declare_variable(&mut self, spec: VariableSpec) -> Result<Variable, DeclarationError> {
        self.declarations.add_variable(spec)
    }

    /// Adds the variable `half_height`, which [`Mover::set_half_height`](super::Mover::set_half_height)
    /// needs. The capsule's size is then predicted, corrected and replicated as any variable is.
    pub fn declare_half_height(&mut self) -> Result<Variable, DeclarationError> {
        let variable = self.declare_variable(VariableSpec::new("half_height", 0.0))?;
        Ok(*self.declarations.half_height.insert(variable))
    }

    /// The game's own inputs and variables.
    #[inline]
    pub fn declarations(&self) -> &Declarations {
        &self.declarations
    }

    /// Adds a clip or a root-motion source, and gives the index that plays it.
    pub fn add_action(&mut self, action: Action) -> usize {
        self.actions.push(action);
        self.actions.len() - 1
    }

    /// Gives nav walking something to walk on.
    pub fn set_nav_mesh(&mut self, nav_mesh: NavMesh) {
        self.nav_mesh = Some(nav_mesh);
    }

    /// The shapes.
    pub fn geometry(&self) -> &Arc<Geometry> {
        &self.geometry
    }

    /// The volumes.
    pub fn volumes(&self) -> &[Volume] {
        &self.volumes
    }

    /// The clips and root-motion sources.
    pub fn actions(&self) -> &[Action] {
        &self.actions
    }

    /// The navigation mesh, if there is one.
    pub fn nav_mesh(&self) -> Option<&NavMesh> {
        self.nav_mesh.as_ref()
    }

    /// How characters treat what a query struck. They neither step nor stand on one another.
    pub fn surface(&self, collider: Option<Collider>) -> Surface {
        match collider {
            Some(Collider::Shape(shape)) => self.surfaces.get(shape).copied().unwrap_or_default(),
            Some(Collider::Character(_)) => {
                Surface { can_step_up_on: false, slope_override: Some(SlopeOverride::Unwalkable) }
            }
            None => Surface::default(),
        }
    }

    /// The first volume of a kind that holds a point.
    pub fn volume_at(&self, kind: VolumeKind, point: DVec3) -> Option<&Volume> {
        self.volumes.iter().find(|volume| volume.kind == kind && volume.contains(point))
    }

    /// The index of the water or physics volume that counts at a point.
    #[inline]
    pub fn physics_volume_at(&self, point: DVec3) -> Option<usize> {
        let mut best: Option<(usize, f64)> = None;
        for (index, volume) in self.volumes.iter().enumerate() {
            if matches!(volume.kind, VolumeKind::Water | VolumeKind::Physics)
                && volume.contains(point)
                && best.is_none_or(|(_, priority)| volume.priority > priority)
            {
                best = Some((index, volume.priority));
            }
        }
        best.map(|(index, _)| index)
    }

    /// Whether a character with its centre at a point swims.
    #[inline]
    pub fn is_water(&self, point: DVec3) -> bool {
        self.physics_volume_at(point)
            .is_some_and(|index| self.volumes[index].kind == VolumeKind::Water)
    }

    /// The share of a capsule's height that is under the water which holds its centre.
    pub fn immersion(&self, capsule: Capsule, center: DVec3) -> f64 {
        let share = |surface: f64| 0.5 + (surface - center.z) / (2.0 * capsule.half_height);
        self.water_surface(center).map_or(0.0, |surface| share(surface).min(1.0))
    }

    /// The height of the surface of the water that holds a point, through any boxes stacked on it.
    fn water_surface(&self, point: DVec3) -> Option<f64> {
        let top_above = |z: f64| {
            let holding = self
                .volumes
                .iter()
                .filter(|v| v.kind == VolumeKind::Water && v.contains(point.with_z(z)));
            holding.map(|volume| volume.center.z + volume.size.z / 2.0).reduce(f64::max)
        };
        let mut surface = top_above(point.z)?;
        while let Some(higher) = top_above(surface).filter(|&top| top > surface) {
            surface = higher;
        }
        Some(surface)
    }
}
