//! What each part collides as: by Unreal's naming of collision meshes, or by the user's choice.

use super::fit;
use super::model::{Model, Part, Remarks, listed, union};
use super::pieces::{MAX_HULL_POINTS, flat_normal, has_hull, is_convex, pieces};
use super::simple::{Collision, simplified};
use crate::collision::Bounds;
use crate::scenario::level::{ShapeKind, ShapeSpec};
use crate::tools::parse::{Read, refuse};
use crate::tools::wording::{brief, grouped};
use serde::Serialize;
use std::collections::{BTreeMap, HashMap, HashSet};

const PREFIXES: [(&str, ShapeKind); 4] = [
    ("UCX_", ShapeKind::Convex),
    ("UBX_", ShapeKind::Convex),
    ("USP_", ShapeKind::Sphere),
    ("UCP_", ShapeKind::Capsule),
];

/// Centimetres. A mesh this near to its namesake's collision is the instance that it belongs to.
const NEAR: f64 = 10.0;

/// What the user has chosen: each for the meshes of one name, or with no name for all the rest.
pub type Choices<'a> = [(Option<&'a str>, Collision)];

/// The meshes of one name, for which a choice can be made.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
pub struct NamedMesh {
    name: String,
    triangles: usize,
    /// The file has collision meshes for it.
    has_own: bool,
}

/// The shape that a collision mesh's name asks for, and what follows its prefix.
fn prefixed(name: &str) -> Option<(ShapeKind, &str)> {
    let (prefix, rest) = name.split_at_checked("UCX_".len())?;
    PREFIXES.iter().find(|known| known.0.eq_ignore_ascii_case(prefix)).map(|known| (known.1, rest))
}

/// What follows a collision prefix.
pub fn stem(name: &str) -> Option<&str> {
    prefixed(name).map(|(_, rest)| rest)
}

/// Without a last number after `mark`: Blender's `.001` for a copy, or the `_01` of a hull.
fn unnumbered(name: &str, mark: char) -> &str {
    match name.rsplit_once(mark) {
        Some((start, number)) if number.bytes().all(|digit| digit.is_ascii_digit()) => start,
        _ => name,
    }
}

/// The names of the render meshes that a part may be the collision of, in lower case.
fn stands_for(part: &Part) -> Vec<String> {
    let stems = [&part.name, &part.alias].map(|name| stem(unnumbered(name, '.')));
    let names = stems.into_iter().flatten().flat_map(|stem| [stem, unnumbered(stem, '_')]);
    names.map(str::to_lowercase).collect()
}

fn own_names(part: &Part) -> impl Iterator<Item = String> {
    let names = [&part.name, &part.alias].into_iter().filter(|name| !name.is_empty());
    names.map(|name| unnumbered(name, '.').to_lowercase())
}

fn named_choice(part: &Part, choices: &Choices<'_>) -> Option<Collision> {
    let names = |name: &str| !name.is_empty() && name.eq_ignore_ascii_case(&part.name);
    choices.iter().rfind(|choice| choice.0.is_some_and(names)).map(|choice| choice.1)
}

/// Whether a part is triangles that the user may choose other collision for.
fn is_mesh(part: &Part) -> bool {
    !part.convex && stands_for(part).is_empty()
}

/// Replaces each render mesh that has collision meshes named after it, unless it has a choice of
/// its own. Gives the meshes that can have one, the largest first.
pub fn prefer(model: &mut Model, choices: &Choices<'_>) -> Read<Vec<NamedMesh>> {
    let mut covered: HashMap<String, Bounds> = HashMap::new();
    for part in &model.parts {
        for name in stands_for(part) {
            let bounds = Bounds::of(&part.vertices).grown(NEAR);
            let all = covered.entry(name).or_insert(bounds);
            *all = union(*all, bounds);
        }
    }
    let is_covered = |part: &Part| {
        let covers = |name| {
            covered.get(&name).is_some_and(|all| all.intersects(&Bounds::of(&part.vertices)))
        };
        !part.collision && is_mesh(part) && own_names(part).any(covers)
    };
    let mut meshes = BTreeMap::new();
    for part in model.parts.iter().filter(|part| is_mesh(part) && !part.name.is_empty()) {
        let empty = NamedMesh { name: part.name.clone(), triangles: 0, has_own: false };
        let mesh = meshes.entry(part.name.clone()).or_insert(empty);
        mesh.triangles += part.triangles.len();
        mesh.has_own |= is_covered(part);
    }
    for name in choices.iter().filter_map(|choice| choice.0) {
        if !meshes.keys().any(|known| known.eq_ignore_ascii_case(name)) {
            let known = if meshes.is_empty() {
                "none".into()
            } else {
                listed(meshes.keys().map(String::as_str))
            };
            refuse!("there is no mesh named `{}`. Those with names are: {known}.", brief(name));
        }
    }

    // A collision mesh goes only with the instance that it lies on.
    let chosen =
        model.parts.iter().filter(|part| is_covered(part) && named_choice(part, choices).is_some());
    let chosen: Vec<(HashSet<_>, _)> = chosen
        .map(|part| (own_names(part).collect(), Bounds::of(&part.vertices).grown(NEAR)))
        .collect();
    let overruled = |part: &mut Part| {
        chosen.iter().any(|(names, bounds)| {
            stands_for(part).iter().any(|name| names.contains(name))
                && bounds.intersects(&Bounds::of(&part.vertices))
        })
    };
    for part in model.parts.extract_if(.., overruled) {
        model.remarks.add("Left out, for the collision that you chose", &part.name);
    }
    let replaced = |part: &mut Part| is_covered(part) && named_choice(part, choices).is_none();
    let gone: Vec<_> = model.parts.extract_if(.., replaced).map(|part| part.name).collect();
    let mut found = 0;
    for part in model.parts.iter_mut().filter(|part| !part.collision && !is_mesh(part)) {
        (part.collision, part.convex, found) = (true, true, found + 1);
    }
    if found > 0 {
        let meshes =
            format!("{} collision mesh{}", grouped(found), if found == 1 { "" } else { "es" });
        model.notes.push(match gone.is_empty() {
            true => format!("It has {meshes}, and no render mesh that shares a name with one, so nothing was replaced."),
            false => format!("{meshes} took the place of {}.", listed(gone.iter().map(String::as_str))),
        });
    }
    let mut meshes: Vec<_> = meshes.into_values().collect();
    meshes.sort_by_key(|mesh| std::cmp::Reverse(mesh.triangles));
    Ok(meshes)
}

/// Each connected piece of a part as the solid that it stands for.
fn solids(part: &Part, remarks: &mut Remarks) -> Vec<ShapeSpec> {
    const KEPT: &str =
        "Kept as triangles, since a hull has at most 256 points and a mesh 256 hulls";
    let kind =
        prefixed(&part.name).or(prefixed(&part.alias)).map_or(ShapeKind::Convex, |named| named.0);
    let pieces = pieces(part);
    if pieces.is_empty() || pieces.len() > MAX_HULL_POINTS {
        remarks.add(KEPT, &part.name);
        return vec![part.mesh()];
    }
    let solid = |piece: &Part| {
        if kind != ShapeKind::Convex {
            if let Some(round) = fit::round(&piece.vertices, kind) {
                return round;
            }
            remarks.add(
                "Not the sphere or capsule that their names say, so read as hulls",
                &part.name,
            );
        }
        if !has_hull(&piece.vertices) {
            if flat_normal(&piece.vertices).is_none() {
                remarks.add(KEPT, &part.name);
            }
            return piece.mesh();
        } else if !is_convex(piece) {
            remarks.add("Not convex, so filled out to their hulls", &part.name);
        }
        let points = Some(piece.vertices[..].into());
        ShapeSpec { kind: ShapeKind::Convex, points, ..ShapeSpec::default() }
    };
    pieces.iter().map(solid).collect()
}

/// The choice that holds for a part. One for all leaves alone what is the game's collision already.
pub fn choice_for(part: &Part, choices: &Choices<'_>) -> Option<Collision> {
    let for_all = choices.iter().rfind(|choice| choice.0.is_none() && !part.collision);
    named_choice(part, choices).or(for_all.map(|choice| choice.1)).filter(|_| !part.convex)
}

/// The scenario's shapes for one part.
pub fn shapes(part: Part, choices: &Choices<'_>, remarks: &mut Remarks) -> Vec<ShapeSpec> {
    let how = choice_for(&part, choices).unwrap_or(Collision::Triangles);
    let shapes = if part.spec.center.is_some() {
        vec![part.spec.clone()]
    } else if part.convex {
        solids(&part, remarks)
    } else {
        let (shapes, remark) = match (simplified(&part, how), how) {
            (Err(why), _) => (vec![part.mesh()], format!("Kept as triangles, since {why}")),
            (Ok(shapes), Collision::Triangles) => (shapes, String::new()),
            (Ok(shapes), Collision::Box) => (shapes, "Each collides as a box".into()),
            (Ok(shapes), Collision::Hull) => (shapes, "Each collides as one hull".into()),
            (Ok(shapes), Collision::Pieces) => (shapes, "Each collides as convex pieces".into()),
        };
        if !remark.is_empty() {
            remarks.add(&remark, &part.name);
        }
        shapes
    };
    let dressed = |shape| ShapeSpec {
        name: Some(part.name.clone()).filter(|name| !name.is_empty()),
        can_step_up_on: part.spec.can_step_up_on,
        walkable_slope_override: part.spec.walkable_slope_override,
        ..shape
    };
    shapes.into_iter().map(dressed).collect()
}
