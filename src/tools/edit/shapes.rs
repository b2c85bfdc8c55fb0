//! Changes to a shape.

use super::item::{Item, Target, angles_of, parent_of, pose_of};
use super::{Change, own, rotator, round, tidy, unfit};
use crate::collision::Motion;
use crate::scenario::Document;
use crate::scenario::error::{self, At, Checked, require};
use crate::scenario::level::{Caption, LevelSpec, ShapeKind, ShapeSpec};
use glam::{DQuat, DVec3};

/// Centimetres. A caption this near a shape's box is about that shape.
const CAPTION_REACH: f64 = 1.0;

/// Puts a shape's origin at a place in the world, whatever carries it.
fn set_origin(shapes: &mut [ShapeSpec], index: usize, origin: DVec3) {
    let carrier = pose_of(shapes, parent_of(shapes, index));
    shapes[index].center = Some(tidy(carrier.to_local(origin)));
}

/// Turns a shape about its middle. `angles` are kept as written where they can be.
fn set_angles(shapes: &mut [ShapeSpec], item: &Item, angles: DVec3) {
    let (index, rotation) = (item.target.index, rotator(angles).unwrap_or_default().quat());
    shapes[index].rotation = rotator(match parent_of(shapes, index) {
        None => angles,
        parent => angles_of(pose_of(shapes, parent).rotation.conjugate() * rotation),
    });
    set_origin(shapes, index, item.position - rotation * item.offset);
}

/// The size nearest to `wanted` that the shape can have: a round one follows whichever width changed most.
fn possible_size(kind: ShapeKind, old: DVec3, wanted: DVec3) -> DVec3 {
    let changed = |axes: DVec3| wanted[((wanted - old).abs() * axes).max_position()];
    match kind {
        ShapeKind::Sphere => DVec3::splat(changed(DVec3::ONE)),
        ShapeKind::Cylinder => DVec3::splat(changed(DVec3::ONE.with_z(0.0))).with_z(wanted.z),
        // It is never wider than it is high, so whichever of the two was not changed gives way.
        ShapeKind::Capsule => match changed(DVec3::ONE.with_z(0.0)) {
            width if wanted.z == old.z => DVec3::splat(width).with_z(old.z.max(width)),
            width => DVec3::splat(width.min(wanted.z)).with_z(wanted.z),
        },
        // A flat mesh stays flat.
        _ => DVec3::select(old.cmpgt(DVec3::ZERO), wanted, old),
    }
}

fn resize(shapes: &mut [ShapeSpec], item: &Item, wanted: DVec3, anchor: DVec3) -> Checked {
    let spec = &mut shapes[item.target.index];
    let size = tidy(possible_size(spec.kind, item.size, wanted));
    let has_extent = item.size.cmpgt(DVec3::ZERO);
    error::size(DVec3::select(has_extent, size, DVec3::ONE)).at("size")?;
    let scale = DVec3::select(has_extent, size / item.size, DVec3::ONE);
    spec.size = spec.size.and(Some(size));
    spec.radius = spec.radius.and(Some(size.x / 2.0));
    spec.height = spec.height.and(Some(size.z));
    for points in [&mut spec.points, &mut spec.vertices].into_iter().flatten() {
        *points = points.iter().map(|&point| tidy(point * scale)).collect();
    }
    let shift = anchor * (item.size - size) / 2.0 - item.offset * scale;
    set_origin(shapes, item.target.index, item.position + item.rotation * shift);
    Ok(())
}

fn children(shapes: &[ShapeSpec], parent: usize) -> Vec<usize> {
    (0..shapes.len()).filter(|&index| parent_of(shapes, index) == Some(parent)).collect()
}

fn rename(document: &mut Document, target: Target, name: String) -> Checked {
    let name = Some(name).filter(|name| !name.is_empty());
    let all = document.level.expanded()?;
    let same = |(index, shape): (usize, &ShapeSpec)| index != target.index && shape.name == name;
    let taken = name.is_some() && all.shapes.iter().enumerate().any(same);
    require(!taken, "another shape has this name already.")?;
    let shapes = &mut own(document, target)?.shapes;
    for child in children(shapes, target.index) {
        require(name.is_some(), "a shape that carries others needs a name.")?;
        shapes[child].parent.clone_from(&name);
    }
    shapes[target.index].name = name;
    Ok(())
}

/// The level's shapes, ready for one to be changed. A built-in shape that carries it has to be among them.
fn own_with_parent(document: &mut Document, target: Target) -> Checked<&mut Vec<ShapeSpec>> {
    let all = document.level.expanded()?;
    let chain = std::iter::successors(Some(target.index), |&index| parent_of(&all.shapes, index));
    let index = chain.take(all.shapes.len()).max().unwrap_or(target.index);
    Ok(&mut own(document, Target { index, ..target })?.shapes)
}

/// Removes the course's measurements that are written on a shape, since they are about to be untrue.
fn erase_captions(document: &mut Document, item: &Item) -> Checked {
    let course = LevelSpec { builtin: Some("course@1".into()), ..LevelSpec::default() };
    let course = course.expanded()?;
    let ours = || course.exhibits.iter().flat_map(|exhibit| &exhibit.captions);
    let untrue = |caption: &Caption| {
        let local = item.rotation.conjugate() * (caption.position - item.position);
        local.abs().cmple(item.size / 2.0 + CAPTION_REACH).all()
            && ours().any(|our| our.text == caption.text && our.position == caption.position)
    };
    for exhibit in &mut own(document, item.target)?.exhibits {
        exhibit.captions.retain(|caption| !untrue(caption));
    }
    Ok(())
}

pub fn change(document: &mut Document, item: &Item, change: Change) -> Checked {
    if let Change::Name(name) = change {
        return rename(document, item.target, name);
    }
    erase_captions(document, item)?;
    let (shapes, index) = (own_with_parent(document, item.target)?, item.target.index);
    let spec = &mut shapes[index];
    match change {
        Change::Position(position) => {
            set_origin(shapes, index, position - item.rotation * item.offset);
        }
        Change::Angles(angles) => set_angles(shapes, item, angles),
        Change::Turn { axis, degrees } => {
            let turn = DQuat::from_axis_angle(axis.normalize_or(DVec3::Z), degrees.to_radians());
            set_angles(shapes, item, angles_of(turn * item.rotation));
        }
        Change::Size { size, anchor } => resize(shapes, item, size, anchor)?,
        Change::Count(count) if item.count.is_some() => {
            require(count.fract() == 0.0 && count >= 0.0, "that must be a whole number.")?;
            let field = if spec.steps.is_some() { &mut spec.steps } else { &mut spec.sides };
            *field = Some(count as u32);
        }
        Change::Travel(travel) => {
            let motion = Motion {
                velocity: tidy(travel.velocity),
                yaw_rate: round(travel.yaw_rate),
                reverse_every: Some(travel.reverse_every).filter(|&seconds| seconds != 0.0),
                ..spec.motion.unwrap_or_default()
            };
            spec.motion = Some(motion).filter(|motion| *motion != Motion::default());
        }
        Change::Shapes(text) if spec.kind == ShapeKind::Mesh => {
            super::collide::replace(shapes, index, &text)?
        }
        Change::CanStepUpOn(can) => spec.can_step_up_on = (!can).then_some(false),
        _ => return unfit("this shape"),
    }
    Ok(())
}

/// What it carried stays where it is, on whatever carried it in turn.
pub fn delete(document: &mut Document, item: &Item) -> Checked {
    let target = item.target;
    erase_captions(document, item)?;
    let shapes = own_with_parent(document, target)?;
    let carrier = pose_of(shapes, parent_of(shapes, target.index));
    for child in children(shapes, target.index) {
        let pose = pose_of(shapes, Some(child));
        shapes[child].parent = shapes[target.index].parent.clone();
        shapes[child].center = Some(tidy(carrier.to_local(pose.position)));
        shapes[child].rotation = rotator(angles_of(carrier.rotation.conjugate() * pose.rotation));
    }
    shapes.remove(target.index);
    Ok(())
}
