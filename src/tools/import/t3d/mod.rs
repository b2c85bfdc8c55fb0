//! Actors copied in Unreal's level editor. Meshes are only named there, so basic shapes,
//! shape components and brushes are all that can be rebuilt.

mod blocking;
mod shapes;
mod text;
mod volumes;

use super::model::{Marker, Model, Part};
use super::polygon::triangulate;
use crate::movement::SlopeOverride;
use crate::scenario::level::ShapeKind;
use crate::tools::parse::{Read, after_key, leading_number, refuse, rotator, vector};
use crate::tools::wording::brief;
use blocking::{Blocks, blocks_pawns, is_intangible};
use glam::DVec3;
use shapes::{Basic, Transform};
use std::collections::HashMap;
use text::{Actor, Object, last_name, reference};

/// The longest chain of attachments. It also ends the search of a cycle.
const MAX_ATTACHMENTS: usize = 64;

const SHAPE_COMPONENTS: [&str; 3] = ["BoxComponent", "SphereComponent", "CapsuleComponent"];

const PASSES: &str = "Left out, since they do not block a pawn";

pub fn has_actors(text: &str) -> bool {
    text.lines().any(|line| text::block(line, "Begin") == Some("Actor"))
}

fn slope_override(component: &Object<'_>) -> Option<SlopeOverride> {
    let body = component.get("BodyInstance")?;
    let angle = after_key(body, "WalkableSlopeAngle").and_then(leading_number).unwrap_or(0.0);
    match after_key(body, "WalkableSlopeBehavior")?.split([',', ')']).next()? {
        "WalkableSlope_Increase" => Some(SlopeOverride::Increase(angle.clamp(0.0, 90.0))),
        "WalkableSlope_Decrease" => Some(SlopeOverride::Decrease(angle.clamp(0.0, 90.0))),
        "WalkableSlope_Unwalkable" => Some(SlopeOverride::Unwalkable),
        _ => None,
    }
}

/// A component's place within its parent, and the actor and name of that parent.
type Link<'a> = (Transform, Option<(Option<&'a str>, &'a str)>);

fn link<'a>(component: &Object<'a>) -> Read<Link<'a>> {
    let own = Transform {
        location: component
            .parsed("RelativeLocation", |text| vector(text, 0.0))?
            .unwrap_or_default(),
        rotation: component.parsed("RelativeRotation", rotator)?.unwrap_or_default().quat(),
        scale: component.parsed("RelativeScale3D", |text| vector(text, 1.0))?.unwrap_or(DVec3::ONE),
    };
    let parent = component.get("AttachParent").filter(|&parent| parent != "None").map(|parent| {
        let mut names = reference(parent).rsplit(['.', ':']);
        let component = names.next().unwrap_or_default();
        (names.next(), component)
    });
    Ok((own, parent))
}

#[derive(Default)]
struct Reader<'a> {
    model: Model,
    /// By the index of the actor, and the component's name.
    links: HashMap<(usize, &'a str), Link<'a>>,
    actors: HashMap<&'a str, usize>,
}

impl<'a> Reader<'a> {
    fn remark(&mut self, note: &'static str, name: &'a str) {
        self.model.remarks.add(note, name);
    }

    fn transform(
        &mut self,
        mut actor: usize,
        component: &'a str,
        label: &'a str,
    ) -> Read<Transform> {
        let (mut transform, mut parent) = self.links[&(actor, component)];
        for _ in 0..MAX_ATTACHMENTS {
            let Some((owner, name)) = parent else { return Ok(transform) };
            let owner = owner.map_or(Some(actor), |owner| self.actors.get(owner).copied());
            let Some((owner, link)) = owner.and_then(|at| Some((at, self.links.get(&(at, name))?)))
            else {
                self.remark("Attached to something that was not copied, so placed as if that were at the origin", label);
                return Ok(transform);
            };
            (actor, transform, parent) = (owner, link.0.carrying(&transform), link.1);
        }
        refuse!(
            "`{}` is attached to itself, or through more than {MAX_ATTACHMENTS} parents.",
            brief(label)
        );
    }

    fn brush(
        &mut self,
        actor: &Actor<'a>,
        label: &'a str,
        transform: Transform,
    ) -> Read<Option<Part>> {
        if actor.own.get("BrushType") == Some("Brush_Subtract") {
            self.remark("Subtractive brushes cut nothing here, so export the level as .glb to keep their holes", label);
            return Ok(None);
        }
        let (vertices, mut triangles, mut first) = (actor.polygons.concat(), Vec::new(), 0);
        for polygon in &actor.polygons {
            let corners: Vec<_> = (first..first + polygon.len() as u32).collect();
            triangulate(&corners, &vertices, &mut triangles)?;
            first += polygon.len() as u32;
        }
        let mut part = Part::gather("", triangles.into_iter(), |at| Ok(vertices[at as usize]))?;
        part.transform(transform.mirrors(), |vertex| transform.apply(vertex));
        if part.triangles.is_empty() {
            self.remark("Left out, since their brushes were not copied", label);
        }
        Ok(Some(Part { collision: true, ..part }))
    }

    fn volume(&mut self, actor: &Actor<'a>, label: &'a str, transform: Transform) -> Read {
        let volume = volumes::read(actor, label, transform)?;
        let note = match volume {
            None => "Left out, since these volumes' brushes are flat or were not copied",
            Some((_, true)) => "Read as physics volumes",
            Some((_, false)) => "Read as physics volumes, each grown to a box along the axes",
        };
        self.remark(note, label);
        if actor.own.class.ends_with("_C") && actor.own.get("bWaterVolume").is_none() {
            self.remark(
                "Whether these hold water is set in their class, so it was guessed from its name",
                label,
            );
        }
        self.model.volumes.extend(volume.map(|(volume, _)| volume));
        Ok(())
    }

    fn mesh(
        &mut self,
        component: &Object<'a>,
        path: &'a str,
        label: &'a str,
        transform: Transform,
    ) -> Option<Part> {
        let Some(basic) = Basic::named(path) else {
            self.remark(
                "Left out, since the text only names these meshes (export them as .glb)",
                last_name(path),
            );
            return None;
        };
        if component.class.contains("Instanced") {
            self.remark("Left out, since their meshes are instanced (export them as .glb)", label);
            return None;
        }
        if component.class.contains("Spline") || component.get("SplineParams").is_some() {
            self.remark(
                "Left out, since their meshes are bent along splines (export them as .glb)",
                label,
            );
            return None;
        }
        let part = basic.part(&transform);
        if basic == Basic::Sphere && part.spec.kind != ShapeKind::Sphere {
            self.remark(
                "Stretched as drawn, though a sphere's simple collision stays round in the game",
                label,
            );
        }
        Some(part)
    }

    /// What a component collides as. Whatever is left out is named, unless it never collides.
    fn part(
        &mut self,
        index: usize,
        actor: &Actor<'a>,
        component: &Object<'a>,
        label: &'a str,
    ) -> Read<Option<Part>> {
        let (class, blocks) = (actor.own.class, blocks_pawns(actor, component));
        let mesh = component.get("StaticMesh").filter(|&mesh| mesh != "None").map(reference);
        let is_brush =
            component.name.starts_with("BrushComponent") || component.class == "BrushComponent";
        let is_shape = SHAPE_COMPONENTS.contains(&component.class);
        if mesh.is_none() && !is_brush && !is_shape {
            let remark = match component.class {
                "RotatingMovementComponent" | "InterpToMovementComponent" => {
                    "These move in the game, and stand still here"
                }
                class if is_intangible(class) => return Ok(None),
                // An object inside a component is declared with that, if at all.
                "" if is_intangible(component.name) => return Ok(None),
                _ if blocks == Blocks::No => PASSES,
                class if class.starts_with("Landscape") => {
                    "Landscapes are left out (export them as .glb)"
                }
                class if class.contains("StaticMesh") => {
                    "Left out, since their meshes are set in a class and not in the text"
                }
                _ => {
                    "These have parts that may block, and that the text does not describe (export them as .glb)"
                }
            };
            self.remark(remark, label);
            return Ok(None);
        }
        let transform = self.transform(index, component.name, label)?;
        if is_brush && volumes::is_physics_volume(actor) {
            self.volume(actor, label, transform)?;
            if blocks != Blocks::Yes {
                return Ok(None);
            }
        }
        let is_solid_brush = (class.contains("BlockingVolume") && !class.starts_with("Camera"))
            || matches!(actor.own.get("BrushType"), Some("Brush_Add" | "Brush_Subtract"))
                && !class.contains("Volume");
        let left_out = match blocks {
            Blocks::Unstated if mesh.is_some() || (is_brush && is_solid_brush) => None,
            Blocks::Unstated if class.ends_with("_C") => {
                Some("Left out, since whether they block is set in a class and not in the text")
            }
            Blocks::Unstated if class == "Brush" => {
                Some("Left out, since these brushes neither add nor subtract")
            }
            Blocks::Unstated | Blocks::No => Some(PASSES),
            Blocks::Perhaps => {
                self.remark(
                    "Taken to block, though their collision presets are the project's own",
                    label,
                );
                None
            }
            Blocks::Yes => None,
        };
        if let Some(remark) = left_out {
            self.remark(remark, label);
            return Ok(None);
        }
        if component.get("BodyInstance").is_some_and(|body| body.contains("bSimulatePhysics=True"))
        {
            self.remark("These move in the game, and stand still here", label);
        }
        if ["AttachSocketName", "bAbsoluteLocation", "bAbsoluteRotation", "bAbsoluteScale"]
            .iter()
            .any(|name| component.get(name).is_some())
        {
            self.remark(
                "Placed relative to their parents, without their sockets or absolute transforms",
                label,
            );
        }
        match mesh {
            Some(path) => Ok(self.mesh(component, path, label, transform)),
            None if is_brush => self.brush(actor, label, transform),
            None => {
                let part = shapes::of_component(component, &transform)?;
                if part.is_none() {
                    self.remark("Left out, since they have no size", label);
                }
                Ok(part)
            }
        }
    }

    fn actor(&mut self, index: usize, actor: &Actor<'a>) -> Read {
        let label =
            actor.own.get("ActorLabel").map_or(actor.own.name, |label| label.trim_matches('"'));
        let has = |name| actor.components.contains_key(name);
        if actor.own.class.contains("PlayerStart") && has("CollisionCapsule") {
            let Transform { location, rotation, .. } =
                self.transform(index, "CollisionCapsule", label)?;
            self.model
                .start
                .get_or_insert(Marker { position: location, forward: rotation * DVec3::X });
            return Ok(());
        } else if has("CollisionCylinder") || has("CharMoveComp") {
            self.remark("Characters are left out (paste one by itself for its settings)", label);
            return Ok(());
        } else if volumes::is_named_water(actor) && actor.polygons.is_empty() {
            self.remark(
                "Their water is left out, since only volumes are read (add water in the Edit tab)",
                label,
            );
        } else if actor.own.class.contains("LevelInstance")
            || (actor.components.is_empty() && !is_intangible(actor.own.class))
        {
            self.remark("Left out, since the text does not say what they hold", label);
        }
        for component in actor.components.values() {
            let Some(mut part) = self.part(index, actor, component, label)? else { continue };
            part.name = brief(label);
            part.spec.walkable_slope_override = slope_override(component);
            part.spec.can_step_up_on =
                (component.get("CanCharacterStepUpOn") == Some("ECB_No")).then_some(false);
            self.model.add(part)?;
        }
        Ok(())
    }
}

pub fn read(text: &str) -> Read<Model> {
    let actors = text::actors(text)?;
    if actors.is_empty() {
        refuse!("it has no actors. Select them in the level editor, and copy them with Ctrl+C.");
    }
    let mut reader = Reader::default();
    for (index, actor) in actors.iter().enumerate() {
        reader.actors.insert(actor.own.name, index);
        for component in actor.components.values() {
            reader.links.insert((index, component.name), link(component)?);
        }
    }
    for (index, actor) in actors.iter().enumerate() {
        reader.actor(index, actor)?;
    }
    Ok(reader.model)
}
