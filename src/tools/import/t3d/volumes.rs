//! Physics volumes, which become upright boxes along the world's axes.

use super::shapes::Transform;
use super::text::Actor;
use crate::collision::Bounds;
use crate::movement::VolumeKind;
use crate::scenario::level::VolumeSpec;
use crate::tools::import::model::tidy;
use crate::tools::parse::{Read, finite, words};
use crate::tools::wording::brief;
use glam::DVec3;

/// Centimetres. A brush whose corners are this near those of its bounds is that box.
const SAME_CORNER: f64 = 0.1;

pub fn is_physics_volume(actor: &Actor<'_>) -> bool {
    // A game's own class of volume shows by its name, or by a property that only these have.
    ["PhysicsVolume", "PainCausingVolume"].iter().any(|class| actor.own.class.contains(class))
        || ["bWaterVolume", "TerminalVelocity", "FluidFriction"]
            .iter()
            .any(|name| actor.own.get(name).is_some())
        || is_named_water(actor)
}

/// Its class is named for water, and so may set `bWaterVolume` where the text does not show it.
pub fn is_named_water(actor: &Actor<'_>) -> bool {
    words(actor.own.class).iter().any(|word| ["water", "swim", "swimming"].contains(&&**word))
}

/// The volume, and whether it has the brush's very shape. `None` if the brush holds no space.
pub fn read(actor: &Actor<'_>, label: &str, place: Transform) -> Read<Option<(VolumeSpec, bool)>> {
    let corners: Vec<_> = actor.polygons.iter().flatten().map(|&at| place.apply(at)).collect();
    let Bounds { min, max } = Bounds::of(&corners);
    let (center, size) = (tidy(min.midpoint(max)), tidy(max - min));
    if !size.cmpgt(DVec3::ZERO).all() {
        return Ok(None);
    }
    let is_box =
        (0..8).all(|corner: u8| {
            let corner = DVec3::select([1, 2, 4].map(|bit| corner & bit != 0).into(), max, min);
            corners.iter().any(|own| own.abs_diff_eq(corner, SAME_CORNER))
        }) && corners.iter().all(|own| (own - min).min(max - own).max_element() <= SAME_CORNER);
    let own = &actor.own;
    let is_water = own
        .get("bWaterVolume")
        .map_or(is_named_water(actor), |flag| flag.eq_ignore_ascii_case("true"));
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
