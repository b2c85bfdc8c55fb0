//! Whether a component stops a pawn, as far as its text tells.

use super::text::{Actor, Object};
use crate::tools::parse::{after_key, words};

/// The engine's collision presets that let a pawn through, and those that stop one.
const PASSABLE: [&str; 11] = [
    "NoCollision",
    "OverlapAll",
    "OverlapAllDynamic",
    "OverlapOnlyPawn",
    "IgnoreOnlyPawn",
    "Trigger",
    "Spectator",
    "CharacterMesh",
    "Ragdoll",
    "UI",
    "WaterBodyCollision",
];
const SOLID: [&str; 9] = [
    "BlockAll",
    "BlockAllDynamic",
    "InvisibleWall",
    "InvisibleWallDynamic",
    "Pawn",
    "PhysicsActor",
    "Destructible",
    "Vehicle",
    "Custom",
];

/// Words in the classes of things that never collide.
const INTANGIBLE: [&str; 29] = [
    "scene",
    "billboard",
    "arrow",
    "light",
    "camera",
    "arm",
    "audio",
    "sound",
    "decal",
    "text",
    "particle",
    "niagara",
    "emitter",
    "fog",
    "atmosphere",
    "cloud",
    "capture",
    "process",
    "builder",
    "setup",
    "model",
    "polys",
    "movement",
    "navigation",
    "nav",
    "frustum",
    "note",
    "data",
    "settings",
];

#[derive(Clone, Copy, PartialEq)]
pub enum Blocks {
    Yes,
    No,
    /// Its preset is one of the project's own.
    Perhaps,
    /// The text leaves it to the class.
    Unstated,
}

pub fn blocks_pawns(actor: &Actor<'_>, component: &Object<'_>) -> Blocks {
    let body = component.get("BodyInstance").unwrap_or_default();
    let word = |key| after_key(body, key).and_then(|rest| rest.split(['"', ',', ')']).next());
    let pawn = body.split_once("Channel=\"Pawn\"").and_then(|(_, rest)| rest.split(')').next());
    let is_off = actor.own.get("bActorEnableCollision") == Some("False")
        || word("CollisionEnabled")
            .is_some_and(|how| how.ends_with("NoCollision") || how.ends_with("PhysicsOnly"))
        || pawn.is_some_and(|response| {
            response.contains("ECR_Ignore") || response.contains("ECR_Overlap")
        });
    match word("CollisionProfileName") {
        _ if is_off => Blocks::No,
        Some(name) if PASSABLE.contains(&name) => Blocks::No,
        Some(name) if SOLID.contains(&name) => Blocks::Yes,
        // A response that is written with no value is the default one, which blocks.
        _ if pawn.is_some() => Blocks::Yes,
        Some(_) => Blocks::Perhaps,
        None => Blocks::Unstated,
    }
}

pub fn is_intangible(class: &str) -> bool {
    let words = words(class);
    let has = |list: &[&str]| words.iter().any(|word| list.contains(&&**word));
    class == "SplineComponent" || (has(&INTANGIBLE) && !has(&["mesh"]))
}
