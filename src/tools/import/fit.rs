//! The box round a mesh, and the sphere or capsule that a mesh stands for.

use super::model::{Part, rotation_field, tidy};
use super::pieces::{area, farthest};
use super::space::PLACES;
use crate::collision::Bounds;
use crate::scenario::level::{ShapeKind, ShapeSpec};
use crate::tools::wording::rounded;
use glam::{DMat3, DQuat, DVec3};

/// A box is tried along each edge of this many of the largest triangles.
const FACES_TRIED: usize = 16;

/// A turned box is used only if it has less than this share of the best volume so far.
const WORTH_TURNING: f64 = 0.98;

/// Of a radius. A mesh whose vertices are further from the round surface is some other shape.
const ROUNDNESS: f64 = 0.1;

/// The smallest of the boxes that lie along the world's axes or along a large face.
pub fn enclosing_box(part: &Part) -> ShapeSpec {
    let mut faces: Vec<_> = part.corners().collect();
    faces.sort_by(|&a, &b| area(b).length_squared().total_cmp(&area(a).length_squared()));
    let frames = faces.into_iter().take(FACES_TRIED).flat_map(|corners @ [a, b, c]| {
        [b - a, c - b, a - c].into_iter().filter_map(move |edge| {
            let (normal, along) = (area(corners).try_normalize()?, edge.try_normalize()?);
            // The axis nearest to up is the box's own, so that an upright box has only a yaw.
            let mut axes = [along, normal.cross(along), normal];
            axes.sort_by(|a, b| a.z.abs().total_cmp(&b.z.abs()));
            let (ahead, up) = (axes[0], axes[2] * axes[2].z.signum());
            Some(DMat3::from_cols(ahead, up.cross(ahead), up))
        })
    });
    let mut frames: Vec<_> = frames.collect();
    frames.sort_by(|a, b| b.z_axis.z.total_cmp(&a.z_axis.z));
    let within = |frame: DMat3| {
        let local: Vec<_> = part.vertices.iter().map(|&at| frame.transpose() * at).collect();
        let Bounds { min, max } = Bounds::of(&local);
        (frame, min.midpoint(max), max - min)
    };
    let (frame, middle, size) =
        frames.into_iter().map(within).fold(within(DMat3::IDENTITY), |best, next| {
            if next.2.element_product() < WORTH_TURNING * best.2.element_product() {
                next
            } else {
                best
            }
        });
    ShapeSpec {
        kind: ShapeKind::Box,
        center: Some(tidy(frame * middle)),
        size: Some(tidy(size)),
        rotation: rotation_field(DQuat::from_mat3(&frame)),
        ..ShapeSpec::default()
    }
}

/// A sphere or a capsule from pole to pole, if the points lie on one.
pub fn round(points: &[DVec3], kind: ShapeKind) -> Option<ShapeSpec> {
    let Bounds { min, max } = Bounds::of(points);
    let pole = farthest(points, |point| point.distance_squared(min.midpoint(max)));
    let other = farthest(points, |point| point.distance_squared(pole));
    let (axis, height) = (pole - other).normalize_and_length();
    let is_capsule = kind == ShapeKind::Capsule;
    let center = if is_capsule { pole.midpoint(other) } else { min.midpoint(max) };
    let width = |point: DVec3| match is_capsule {
        true => (point - center).reject_from_normalized(axis).length(),
        false => point.distance(center),
    };
    let radius = rounded(width(farthest(points, width)), PLACES);
    let half_axis = if is_capsule { (height / 2.0 - radius).max(0.0) } else { 0.0 };
    let fits = points.iter().all(|&point| {
        let on_axis = center + axis * (point - center).dot(axis).clamp(-half_axis, half_axis);
        (point.distance(on_axis) - radius).abs() < ROUNDNESS * radius
    });
    fits.then(|| ShapeSpec {
        kind,
        center: Some(tidy(center)),
        radius: Some(radius),
        height: is_capsule.then(|| rounded(height, PLACES).max(2.0 * radius)),
        rotation: rotation_field(DQuat::from_rotation_arc(DVec3::Z, axis * axis.z.signum()))
            .filter(|_| is_capsule),
        ..ShapeSpec::default()
    })
}
