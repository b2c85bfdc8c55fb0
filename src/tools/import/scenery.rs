//! Meshes that a game draws and does not collide with: skies, water and markers.

use super::model::{self, Model, Part, union};
use super::pieces::pieces;
use super::survey::height_over;
use crate::collision::Bounds;
use crate::tools::parse::words;

const SKIES: [&str; 4] = ["skysphere", "skydome", "skybox", "skymesh"];
const WATERS: [&str; 4] = ["water", "ocean", "lake", "river"];
const PASSABLE: [&str; 4] = ["trigger", "fog", "decal", "killz"];

/// Centimetres. A shell over the rest of a level is its sky if it is this tall, and this many times
/// as wide. No room is.
const SKY_HEIGHT: f64 = 10_000.0;
const SKY_WIDTH: f64 = 2.0;

/// Triangles in a mesh that is searched for a sky among its pieces.
const MAX_SEARCHED: usize = 500_000;

fn is_named(part: &Part, list: &[&str]) -> bool {
    [&part.name, &part.alias].iter().flat_map(|name| words(name)).any(|word| list.contains(&&*word))
}

pub fn is_water(part: &Part) -> bool {
    !part.collision && is_named(part, &WATERS)
}

/// Whether a name is that of where the player starts: `PlayerStart_2`, `info_player_start`.
pub fn is_start(name: &str) -> bool {
    words(name).concat().contains("playerstart")
}

/// Leaves out skies by their names, before their size can mislead a guess, and names other doubts.
pub fn sort_out(model: &mut Model) {
    let named_sky = |part: &Part| {
        let is_sky = |name: &String| {
            let letters = words(name).concat();
            SKIES.iter().any(|sky| letters.ends_with(sky))
                || letters.trim_start_matches("sm") == "sky"
        };
        !part.collision && (is_sky(&part.name) || is_sky(&part.alias))
    };
    let rest =
        model.parts.iter().filter(|part| !named_sky(part)).map(|part| Bounds::of(&part.vertices));
    if let Some(rest) = rest.reduce(union) {
        // A sky that is smaller than the level may be a building's lid.
        let is_sky = |part: &mut Part| {
            let own = Bounds::of(&part.vertices);
            named_sky(part) && (own.max - own.min).length() > (rest.max - rest.min).length()
        };
        for sky in model.parts.extract_if(.., is_sky) {
            model.remarks.add("Left out as the sky", &sky.name);
        }
    }
    for part in model.parts.iter().filter(|part| !part.collision) {
        if is_water(part) {
            model.remarks.add("Solid here, though named as water (to swim, delete them and add water in the Edit tab)", &part.name);
        } else if is_named(part, &PASSABLE) {
            model
                .remarks
                .add("Solid here, though their names suggest that the game's are not", &part.name);
        }
    }
}

/// The bounds of a level within its sky, if it has one by no such name. It must be in centimetres.
pub fn within_sky(parts: &[Part]) -> Option<Bounds> {
    let size = |bounds: Bounds| bounds.max - bounds.min;
    let whole = size(model::bounds(parts));
    let is_vast = |part: &Part| {
        let own = size(Bounds::of(&part.vertices));
        own.z >= SKY_HEIGHT && SKY_WIDTH * own.truncate().length() > whole.truncate().length()
    };
    let (vast, rest): (Vec<_>, Vec<_>) =
        parts.iter().partition(|part| part.triangles.len() <= MAX_SEARCHED && is_vast(part));
    let (skies, more): (Vec<_>, Vec<_>) = vast.into_iter().flat_map(pieces).partition(is_vast);
    let rest =
        rest.into_iter().chain(&more).map(|part| Bounds::of(&part.vertices)).reduce(union)?;
    let middle = rest.min.midpoint(rest.max);
    let covers = |sky: &Part| {
        sky.corners().any(|corners| height_over(middle, corners).is_some_and(|z| z > rest.max.z))
    };
    let is_apart = SKY_WIDTH * size(rest).truncate().length() <= whole.truncate().length();
    (is_apart && !skies.is_empty() && skies.iter().all(covers)).then_some(rest)
}
