//! Physics volumes, which become upright boxes along the world's axes.

use super::shapes::Transform;
use super::text::Actor;
use crate::collision::Bounds;
use crate::movement::VolumeKind;
use crate::scenario::level::VolumeSpec;
use crate::tools::import::space::PLACES;
use crate::tools::parse::{Read, finite};
use crate::tools::wording::{brief, rounded};
use glam::DVec3;

/// Centimetres. A brush whose corners are this near those of its bounds is that box.
const SAME_CORNER: f64 = 0.1;

pub fn is_physics_volume(actor: &Actor<'_>) -> bool {
    ["PhysicsVolume", "PainCausingVolume"].contains(&actor.own.class)
}

/// The volume, and whether it has the brush's very shape. `None` if the brush holds no space.
pub fn read(actor: &Actor<'_>, label: &str, place: Transform) -> Read<Option<(VolumeSpec, bool)>> {
    let corners: Vec<_> = actor.polygons.iter().flatten().map(|&at| place.apply(at)).collect();
    let Bounds { min, max } = Bounds::of(&corners);
    let tidy = |vector: DVec3| vector.map(|length| rounded(length, PLACES));
    let (center, size) = (tidy(min.midpoint(max)), tidy(max - min));
    if !size.cmpgt(DVec3::ZERO).all() {
        return Ok(None);
    }
    let is_box = (0..8).all(|corner: u8| {
        let corner = DVec3::select([1, 2, 4].map(|bit| corner & bit != 0).into(), max, min);
        corners.iter().any(|own| own.abs_diff_eq(corner, SAME_CORNER))
    });
    let own = &actor.own;
    let is_water = own.get("bWaterVolume").is_some_and(|flag| flag.eq_ignore_ascii_case("true"));
    let kind = if is_water { VolumeKind::Water } else { VolumeKind::Physics };
    let number = |text: &str| finite(&text.replace(',', "."));
    let volume = VolumeSpec {
        priority: own.parsed("Priority", |text| text.trim().parse().ok())?,
        terminal_velocity: own.parsed("TerminalVelocity", number)?,
        fluid_friction: own.parsed("FluidFriction", number)?,
        ..VolumeSpec::new(kind, Some(brief(label)), center, size)
    };
    Ok(Some((volume, is_box)))
}
