//! From a file's unit and axes to Unreal's: centimetres, Z up, left-handed.

use super::model::{self, Model, Part};
use super::{Format, Options, UpAxis};
use crate::tools::parse::{Read, refuse};
use crate::tools::wording::brief;
use glam::DVec3;

/// Decimal places of a centimetre that are kept. It makes a step stored as 0.449999988 m 45 cm high.
pub const PLACES: u32 = 3;

/// Centimetres from the origin: 1,000 km, as in a scenario.
const FARTHEST: f64 = 1e8;

/// Centimetres in a unit: from a micrometre to a kilometre.
const UNITS: std::ops::RangeInclusive<f64> = 1e-4..=1e5;

/// A level is taken to be in centimetres if it is this many units long, and has an edge this long.
/// In metres it would be half a kilometre; terrain of that size has only short edges.
const CENTIMETRE_LENGTH: f64 = 500.0;
const CENTIMETRE_EDGE: f64 = 20.0;

/// Z is taken to be up if the level is this much flatter along it than along Y, and has this much
/// more area that faces it. A corridor along X stays below both.
const Z_UP_FLATNESS: f64 = 2.0;
const Z_UP_AREA: f64 = 2.5;

fn guess(parts: &[Part], z_up_area: f64) -> (f64, UpAxis) {
    let bounds = model::bounds(parts);
    let size = bounds.max - bounds.min;
    let (mut facing, mut edge) = (DVec3::ZERO, 0.0f64);
    for [a, b, c] in parts.iter().flat_map(Part::corners) {
        facing += (b - a).cross(c - a).abs();
        edge = edge.max(a.distance(b)).max(a.distance(c));
    }
    let centimetres = size.max_element() >= CENTIMETRE_LENGTH && edge >= CENTIMETRE_EDGE;
    let z_up = size.y > Z_UP_FLATNESS * size.z && facing.z > z_up_area * facing.y;
    (if centimetres { 1.0 } else { 100.0 }, if z_up { UpAxis::Z } else { UpAxis::Y })
}

fn choose(model: &mut Model, format: Format, options: Options) -> Read<(f64, UpAxis)> {
    let (unit, up) = match format {
        Format::Gltf => (100.0, UpAxis::Y),
        Format::T3d => (1.0, UpAxis::Z),
        Format::Obj => {
            let (unit, up) = guess(&model.parts, model.z_up_area.unwrap_or(Z_UP_AREA));
            let is_told = options.up.is_some() || model.z_up_area == Some(f64::INFINITY);
            let guessed = match (options.unit.or(model.unit), is_told.then_some(())) {
                (None, None) => "unit or up axis, so both were",
                (None, Some(_)) => "unit, so it was",
                (Some(_), None) => "up axis, so it was",
                (Some(_), Some(_)) => "",
            };
            if !guessed.is_empty() {
                model
                    .notes
                    .push(format!("An OBJ file states no {guessed} guessed from its shape."));
            }
            (model.unit.unwrap_or(unit), up)
        }
    };
    let chosen = (options.unit.unwrap_or(unit), options.up.unwrap_or(up));
    if format == Format::T3d && chosen != (unit, up) {
        refuse!("Unreal's text is always in centimetres, with Z up.");
    }
    if !UNITS.contains(&chosen.0) {
        refuse!("the unit must be from {} to {} cm.", UNITS.start(), UNITS.end());
    }
    Ok(chosen)
}

/// Converts a model in place, and gives the unit and up axis that it was taken to have.
pub fn convert(model: &mut Model, format: Format, options: Options) -> Read<(f64, UpAxis)> {
    if model.parts.is_empty() {
        let notes: Vec<_> = model.notes.iter().cloned().chain(model.remarks.sentences()).collect();
        refuse!("{}", format!("there is nothing solid in it. {}", notes.join(" ")).trim_end());
    }
    let (unit, up) = choose(model, format, options)?;
    let axes = |point: DVec3| match (format, up) {
        (Format::T3d, _) => point,
        (_, UpAxis::Y) => DVec3::new(point.x, point.z, point.y),
        (_, UpAxis::Z) => DVec3::new(point.x, -point.y, point.z),
    };
    let map = |point: DVec3| model::tidy(axes(point) * unit);
    for part in &mut model.parts {
        part.transform(format != Format::T3d, map);
        if !part.vertices.iter().all(|vertex| vertex.abs().cmple(DVec3::splat(FARTHEST)).all()) {
            refuse!(
                "`{}` reaches more than 1,000 km from the origin. Check its scale, and the unit.",
                brief(&part.name)
            );
        }
    }
    if let Some(start) = &mut model.start {
        start.position = map(start.position);
        start.forward = axes(start.forward);
    }
    Ok((unit, up))
}
