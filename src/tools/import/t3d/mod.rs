//! Actors copied in Unreal's level editor. Meshes are only named there, so basic shapes and
//! brushes are all that can be rebuilt.

mod shapes;
mod text;
mod volumes;

use super::ground::Place;
use super::model::{Model, Part, listed};
use super::polygon::triangulate;
use crate::movement::SlopeOverride;
use crate::scenario::level::ShapeKind;
use crate::tools::parse::{Read, after_key, leading_number, refuse, rotator, vector};
use crate::tools::wording::brief;
use glam::DVec3;
use shapes::{Basic, Transform};
use std::collections::{BTreeMap, HashMap};
use text::{Actor, Object, last_name, reference};

/// The longest chain of attachments. It also ends the search of a cycle.
const MAX_ATTACHMENTS: usize = 64;

/// Collision presets that let a pawn through.
const PASSABLE: [&str; 6] = [
    "NoCollision",
    "OverlapAll",
    "OverlapAllDynamic",
    "OverlapOnlyPawn",
    "IgnoreOnlyPawn",
    "Trigger",
];

pub fn has_actors(text: &str) -> bool {
    text.lines().any(|line| text::block(line, "Begin") == Some("Actor"))
}

fn blocks_pawns(actor: &Actor<'_>, component: &Object<'_>) -> bool {
    let body = component.get("BodyInstance").unwrap_or_default();
    let word = |text, key| after_key(text, key).and_then(|rest| rest.split(['"', ',', ')']).next());
    let pawn = body.split_once("Channel=\"Pawn\"").and_then(|(_, rest)| rest.split(')').next());
    actor.own.get("bActorEnableCollision") != Some("False")
        && !word(body, "CollisionProfileName").is_some_and(|name| PASSABLE.contains(&name))
        && !word(body, "CollisionEnabled")
            .is_some_and(|how| how.ends_with("NoCollision") || how.ends_with("PhysicsOnly"))
        && !pawn.is_some_and(|response| {
            response.contains("ECR_Ignore") || response.contains("ECR_Overlap")
        })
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
    /// The names that each note applies to.
    remarks: BTreeMap<&'static str, Vec<&'a str>>,
}

impl<'a> Reader<'a> {
    fn remark(&mut self, note: &'static str, name: &'a str) {
        self.remarks.entry(note).or_default().push(name);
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
        match (actor.own.class, actor.own.get("BrushType")) {
            ("BlockingVolume", _) | ("Brush", Some("Brush_Add")) => {}
            ("Brush", Some("Brush_Subtract")) => {
                self.remark("Subtractive brushes cut nothing here, so export the level as .glb to keep their holes", label);
                return Ok(None);
            }
            _ => return Ok(None),
        }
        let (vertices, mut triangles, mut first) = (actor.polygons.concat(), Vec::new(), 0);
        for polygon in &actor.polygons {
            let corners: Vec<_> = (first..first + polygon.len() as u32).collect();
            triangulate(&corners, &vertices, &mut triangles)?;
            first += polygon.len() as u32;
        }
        let mut part = Part::gather("", triangles.into_iter(), |at| Ok(vertices[at as usize]))?;
        part.transform(transform.mirrors(), |vertex| transform.apply(vertex));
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
        let part = basic.part(&transform);
        if basic == Basic::Sphere && part.spec.kind != ShapeKind::Sphere {
            self.remark(
                "Stretched as drawn, though a sphere's simple collision stays round in the game",
                label,
            );
        }
        Some(part)
    }

    fn actor(&mut self, index: usize, actor: &Actor<'a>) -> Read {
        let label =
            actor.own.get("ActorLabel").map_or(actor.own.name, |label| label.trim_matches('"'));
        for component in actor.components.values() {
            let mesh = component.get("StaticMesh").filter(|&mesh| mesh != "None").map(reference);
            let is_brush = component.name.starts_with("BrushComponent");
            let is_start = actor.own.class == "PlayerStart" && component.name == "CollisionCapsule";
            if mesh.is_none() && !is_brush && !is_start {
                if component.class == "StaticMeshComponent" {
                    self.remark(
                        "Left out, since their meshes are set in a class and not in the text",
                        label,
                    );
                } else if component.class == "LandscapeComponent" {
                    self.remark("Landscapes are left out (export them as .glb)", label);
                }
                continue;
            }
            let transform = self.transform(index, component.name, label)?;
            let part = match mesh {
                _ if is_start => {
                    let place =
                        Place { position: transform.location, yaw: transform.rotator().yaw };
                    self.model.start.get_or_insert(place);
                    None
                }
                None if volumes::is_physics_volume(actor) => {
                    self.volume(actor, label, transform)?;
                    None
                }
                _ if !blocks_pawns(actor, component) => {
                    self.remark("Left out, since they do not block a pawn", label);
                    None
                }
                Some(path) => self.mesh(component, path, label, transform),
                None => self.brush(actor, label, transform)?,
            };
            let Some(mut part) = part else { continue };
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
    let Reader { mut model, remarks, .. } = reader;
    model
        .notes
        .extend(remarks.into_iter().map(|(note, names)| format!("{note}: {}.", listed(names))));
    Ok(model)
}
