//! New items, and copies.

use super::characters::{scene_of, standing};
use super::item::{self, Item, List, Target, parent_of, pose_of};
use super::{rotator, tidy};
use crate::collision::{Filter, InitialOverlaps, Motion, Scene, UprightBox};
use crate::math::{turned, wrap_degrees};
use crate::movement::{Params, VolumeKind};
use crate::scenario::characters::CharacterSpec;
use crate::scenario::error::Checked;
use crate::scenario::level::{ShapeKind, ShapeSpec, VolumeSpec};
use crate::scenario::{Document, Scenario};
use glam::DVec3;
use serde::Deserialize;
use std::sync::Arc;

/// Centimetres. New things are put on a grid of this pitch, and this far from their neighbours.
const GRID: f64 = 10.0;
const GAP: f64 = 40.0;

/// Centimetres between the character and the near side of something new.
const AHEAD: f64 = 120.0;

/// Centimetres. Ground within this of the character's feet is level with them.
const LEVEL: f64 = 5.0;

/// Centimetres above the character's feet from which a new thing must be in sight.
const EYES: f64 = 100.0;

/// Room is looked for this many strides each way, of this many centimetres.
const SEARCH: (i32, f64) = (10, 60.0);

/// Rays along each side of a patch of ground, to tell whether it is bare.
const PROBES: i32 = 6;

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[serde(rename_all = "snake_case")]
pub enum Piece {
    Box,
    Ramp,
    Stairs,
    Sphere,
    Cylinder,
    Capsule,
    Water,
    Platform,
    Character,
}

impl Piece {
    /// Its name and size. The default character can get onto each solid but the sphere and the capsule.
    fn pattern(self) -> (&'static str, DVec3) {
        let (name, size) = match self {
            Self::Box => ("box", [200.0, 200.0, 40.0]),
            Self::Ramp => ("ramp", [300.0, 200.0, 100.0]),
            Self::Stairs => ("stairs", [240.0, 200.0, 120.0]),
            Self::Sphere => ("sphere", [120.0; 3]),
            Self::Cylinder => ("cylinder", [160.0, 160.0, 40.0]),
            Self::Capsule => ("capsule", [80.0, 80.0, 200.0]),
            Self::Water => ("water", [300.0, 300.0, 200.0]),
            Self::Platform => ("platform", [200.0, 200.0, 20.0]),
            Self::Character => ("character", [80.0, 80.0, 180.0]),
        };
        (name, size.into())
    }

    fn shape(self, size: DVec3) -> ShapeSpec {
        let block = ShapeSpec { size: Some(size), ..ShapeSpec::default() };
        let round = ShapeSpec { radius: Some(size.x / 2.0), ..ShapeSpec::default() };
        let lift =
            Motion { velocity: DVec3::Z * 100.0, reverse_every: Some(2.0), ..Motion::default() };
        match self {
            Self::Ramp => ShapeSpec { kind: ShapeKind::Ramp, ..block },
            Self::Stairs => ShapeSpec { kind: ShapeKind::Stairs, steps: Some(6), ..block },
            Self::Sphere => ShapeSpec { kind: ShapeKind::Sphere, ..round },
            Self::Cylinder => {
                ShapeSpec { kind: ShapeKind::Cylinder, height: Some(size.z), ..round }
            }
            Self::Capsule => ShapeSpec { kind: ShapeKind::Capsule, height: Some(size.z), ..round },
            Self::Platform => ShapeSpec { motion: Some(lift), ..block },
            _ => block,
        }
    }
}

/// `stem`, or else the first of `stem 2`, `stem 3` and so on that no item has.
fn fresh_name(items: &[Item], stem: &str) -> String {
    let stem = stem
        .rsplit_once(' ')
        .filter(|(_, tail)| tail.parse::<u32>().is_ok())
        .map_or(stem, |(stem, _)| stem);
    let (mut name, mut number) = (stem.to_owned(), 1);
    while items.iter().any(|item| item.name.as_ref() == Some(&name)) {
        number += 1;
        name = format!("{stem} {number}");
    }
    name
}

/// The middle of the nearest bare, level patch with room and in the character's sight, at its height
/// if there is one. Failing that, the nearest place with room, and then the ground straight ahead.
fn free_ground(scene: &Scene, items: &[Item], size: DVec3, near: DVec3, yaw: f64) -> DVec3 {
    let height_at = |point: DVec3, above: f64| {
        let hit = scene.ray(point + DVec3::Z * above, point - DVec3::Z * 1e4, Filter::default());
        (hit.blocking && !hit.start_penetrating).then_some(hit.impact_point.z)
    };
    let floor = height_at(near, LEVEL).unwrap_or(near.z);
    let (reach, stride) = SEARCH;
    let mut strides: Vec<_> =
        (-reach..=reach).flat_map(|x| (-reach..=reach).map(move |y| [x, y])).collect();
    strides.sort_by_key(|[x, y]| x * x + y * y);
    let spot = |[x, y]: [i32; 2]| {
        let ahead = AHEAD + size.x / 2.0 + f64::from(x) * stride;
        let offset = turned(DVec3::new(ahead, f64::from(y) * stride, 0.0), yaw);
        let place = (((near + offset) / GRID).round() * GRID).with_z(floor);
        place.with_z(height_at(place, size.z + GAP).unwrap_or(floor))
    };
    let underfoot =
        |spot: &DVec3| turned(*spot - near, -yaw).with_z(0.0).abs().cmplt(size / 2.0 + GAP).all();
    let has_room = |spot: &DVec3| {
        let (middle, eyes) = (*spot + DVec3::Z * (size.z / 2.0 + LEVEL), near + DVec3::Z * EYES);
        let (shape, filter) = (UprightBox { half_size: size / 2.0, yaw }, Filter::default());
        // The inside of a pillar that is a mesh overlaps nothing, but it can't be seen.
        !scene.sweep_box(shape, middle, middle + DVec3::Z, filter, InitialOverlaps::Block).blocking
            && !scene.ray(eyes, middle, filter).blocking
    };
    let free = |spot: &DVec3| {
        let bare = |probe: i32| {
            let place = DVec3::new((probe % PROBES).into(), (probe / PROBES).into(), 0.0);
            let offset = (place / f64::from(PROBES - 1) - 0.5) * (size + GAP);
            let height = height_at(*spot + turned(offset.with_z(0.0), yaw), size.z + GAP);
            height.is_some_and(|height| (height - spot.z).abs() < LEVEL)
        };
        // Rays meet neither characters nor volumes.
        let in_the_way = |item: &Item| {
            let apart = (item.position - *spot - DVec3::Z * size.z / 2.0).abs();
            item.target.list != List::Shapes && apart.cmplt((item.size + size) / 2.0).all()
        };
        !underfoot(spot)
            && has_room(spot)
            && (0..PROBES * PROBES).all(bare)
            && !items.iter().any(in_the_way)
    };
    let spots = || strides.iter().copied().map(spot);
    let alongside = spots().filter(|spot| (spot.z - floor).abs() < LEVEL);
    let uneven = || spots().find(|spot| !underfoot(spot) && has_room(spot));
    alongside.chain(spots()).find(free).or_else(uneven).unwrap_or(spot([0, 0]))
}

fn push<T>(list: List, items: &mut Vec<T>, item: T) -> Target {
    items.push(item);
    Target { list, index: items.len() - 1 }
}

pub fn add(scenario: &mut Scenario, piece: Piece, near: DVec3, yaw: f64) -> Checked<Target> {
    let (scene, items) = (scene_of(scenario)?, item::items(&scenario.document)?);
    let yaw = wrap_degrees((yaw / 90.0).round() * 90.0);
    let (stem, size) = piece.pattern();
    let (name, ground) = (fresh_name(&items, stem), free_ground(&scene, &items, size, near, yaw));
    let (document, center) = (&mut scenario.document, tidy(ground + DVec3::Z * size.z / 2.0));
    Ok(match piece {
        Piece::Character => {
            let position = standing(&scene, Params::default().capsule(false), ground);
            let spec = CharacterSpec { name, position, yaw, ..CharacterSpec::default() };
            push(List::Characters, &mut document.characters, spec)
        }
        Piece::Water => {
            let spec = VolumeSpec::new(VolumeKind::Water, Some(name), center, size);
            push(List::Volumes, &mut Arc::make_mut(&mut document.level).volumes, spec)
        }
        _ => {
            let spec = ShapeSpec {
                name: Some(name),
                center: Some(center),
                rotation: rotator(DVec3::X * yaw)
                    .filter(|_| matches!(piece, Piece::Ramp | Piece::Stairs)),
                ..piece.shape(size)
            };
            push(List::Shapes, &mut Arc::make_mut(&mut document.level).shapes, spec)
        }
    })
}

/// The copy stands beside the original, and is the scenario's own even if that is built in.
pub fn duplicate(document: &mut Document, target: Target) -> Checked<Target> {
    let item = item::find(document, target)?;
    let name = fresh_name(&item::items(document)?, item.name.as_deref().unwrap_or(item.kind));
    let aside = item.rotation * DVec3::Y * (item.size.y + GAP);
    let all = document.level.expanded()?;
    Ok(match target.list {
        List::Characters => {
            let position = tidy(item.position + aside);
            let spec = CharacterSpec {
                name,
                position,
                owner: None,
                ..document.characters[target.index].clone()
            };
            push(target.list, &mut document.characters, spec)
        }
        List::Volumes => {
            let center = tidy(item.position + aside);
            let spec = VolumeSpec { name: Some(name), center, ..all.volumes[target.index].clone() };
            push(target.list, &mut Arc::make_mut(&mut document.level).volumes, spec)
        }
        List::Shapes => {
            let origin = pose_of(&all.shapes, Some(target.index)).position + aside;
            let carrier = pose_of(&all.shapes, parent_of(&all.shapes, target.index));
            let center = Some(tidy(carrier.to_local(origin)));
            let spec = ShapeSpec { name: Some(name), center, ..all.shapes[target.index].clone() };
            push(target.list, &mut Arc::make_mut(&mut document.level).shapes, spec)
        }
    })
}
