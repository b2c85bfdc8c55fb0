//! Turns a glTF, OBJ or Unreal clipboard file into a scenario.
//!
//! ```
//! use sweeplab::movement::Params;
//! use sweeplab::tools::import::{Import, Options};
//!
//! let floor = b"v -5 0 -5\nv -5 0 5\nv 5 0 5\nv 5 0 -5\nf 1 2 3 4\n";
//! let import = Import::read("floor.obj", floor, Options::default(), &mut |_| Err("none".into()))?;
//! assert_eq!(import.summary().size.x, 1000.0);
//! let scenario = import.scenario(&Params::default())?;
//! assert_eq!(scenario.name(), Some("floor"));
//! # Ok::<(), sweeplab::tools::ReadError>(())
//! ```

mod collision;
mod fit;
mod gltf;
pub(crate) mod ground;
mod model;
mod obj;
mod pieces;
mod polygon;
#[cfg(all(feature = "wasm", target_arch = "wasm32"))]
pub(crate) mod preview;
mod scenery;
mod simple;
mod space;
mod spawn;
mod start;
mod survey;
mod t3d;

pub use simple::Collision;
pub use start::Placed;
pub(crate) use survey::height_over;

use super::ReadError;
use super::parse::{Read, check_size, decode, plain_text, refuse};
use super::settings::Pasted;
use crate::collision::Bounds;
use crate::movement::Params;
use crate::scenario::Scenario;
use crate::scenario::level::{ShapeSpec, VolumeSpec};
use glam::DVec3;
use model::{Marker, Model};
use serde::{Deserialize, Serialize};

/// The most bytes in a level's file, and in all the files that it names.
pub const MAX_BYTES: usize = 400_000_000;

const RENDER_MESH_CAVEAT: &str = "A render mesh may differ from the game's collision: a staircase that is drawn with steps may be a ramp there. Meshes named UCX_, UBX_, USP_ or UCP_ are used in its place.";

/// The axis that points up in a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum UpAxis {
    /// As in glTF, and in most OBJ files.
    Y,
    /// As in Unreal, and in Blender's and 3ds Max's own space.
    Z,
}

/// The kinds of file that are read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Format {
    /// `.gltf` or `.glb`.
    Gltf,
    /// Wavefront `.obj`.
    Obj,
    /// The text of actors copied in Unreal's editor, or a `.t3d`.
    T3d,
}

/// Overrides of what a file says, or of what is guessed from it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Options {
    /// Centimetres in one of the file's units.
    pub unit: Option<f64>,
    /// The file's up axis.
    pub up: Option<UpAxis>,
    /// The character starts on the ground under this point of the scenario, in centimetres.
    pub spawn: Option<DVec3>,
    /// The way that it faces there, in degrees.
    pub yaw: Option<f64>,
}

/// What was read, for the user to check.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[non_exhaustive]
pub struct Summary {
    /// The kind of file.
    pub format: Format,
    /// Centimetres in one of its units.
    pub unit: f64,
    /// Its up axis.
    pub up: UpAxis,
    /// The level's extents, in centimetres.
    pub size: DVec3,
    /// How many shapes it has.
    pub shapes: usize,
    /// How many triangles were read for them.
    pub triangles: usize,
    /// Sentences on what was guessed, replaced or left out.
    pub notes: Vec<String>,
    pub(crate) meshes: Vec<collision::NamedMesh>,
}

/// Gives the bytes of a file that a glTF names, or why not. The path is relative, has `/` between
/// its parts, and has no `..`. Following links is for the caller to refuse.
pub type Beside<'a> = dyn FnMut(&str) -> Result<Vec<u8>, String> + 'a;

/// A level that has been read, in Unreal's space.
#[derive(Clone, Debug)]
pub struct Import {
    name: String,
    shapes: Vec<ShapeSpec>,
    volumes: Vec<VolumeSpec>,
    /// The shapes that are named as water, which is no place to start.
    waters: Vec<usize>,
    /// Without any sky.
    bounds: Bounds,
    start: Option<Marker>,
    options: Options,
    summary: Summary,
}

impl Import {
    /// Reads a file. Its content decides the format, and `name` titles the scenario.
    pub fn read(
        name: &str,
        bytes: &[u8],
        options: Options,
        beside: &mut Beside<'_>,
    ) -> Result<Self, ReadError> {
        Self::read_with_collision(name, bytes, options, &[], beside)
    }

    /// As [`Self::read`], with choices of what meshes collide as. Each is for the meshes of one
    /// name, or with no name for all that have no collision of their own.
    pub fn read_with_collision(
        name: &str,
        bytes: &[u8],
        options: Options,
        choices: &[(Option<&str>, Collision)],
        beside: &mut Beside<'_>,
    ) -> Result<Self, ReadError> {
        check_size(bytes.len(), MAX_BYTES)?;
        let (stem, extension) = name.rsplit_once('.').unwrap_or((name, ""));
        let (format, mut model) = read_model(&extension.to_ascii_lowercase(), bytes, beside)?;
        scenery::sort_out(&mut model);
        let (unit, up) = space::convert(&mut model, format, options)?;
        let meshes = collision::prefer(&mut model, choices)?;
        let Model { parts, volumes, start, mut notes, mut remarks, .. } = model;
        let triangles = parts.iter().map(|part| part.triangles.len()).sum();
        let within_sky = scenery::within_sky(&parts);
        if within_sky.is_some() {
            notes.push("A vast shell round the level was taken for its sky. It is kept, and not counted in the size.".into());
        }
        let bounds = within_sky.unwrap_or_else(|| model::bounds(&parts));
        let is_drawn =
            |part: &model::Part| !part.collision && collision::choice_for(part, choices).is_none();
        let caveat = parts.iter().any(is_drawn).then(|| RENDER_MESH_CAVEAT.into());
        let (mut shapes, mut waters) = (Vec::new(), Vec::new());
        for part in parts {
            let (first, is_water) = (shapes.len(), scenery::is_water(&part));
            shapes.extend(collision::shapes(part, choices, &mut remarks));
            waters.extend((first..shapes.len()).filter(|_| is_water));
        }
        notes.extend(remarks.sentences().chain(caveat));
        let size = model::tidy(bounds.max - bounds.min);
        let summary =
            Summary { format, unit, up, size, shapes: shapes.len(), triangles, notes, meshes };
        Ok(Self { name: stem.into(), shapes, volumes, waters, bounds, start, options, summary })
    }

    /// What was read.
    pub fn summary(&self) -> &Summary {
        &self.summary
    }

    /// The level under Unreal's rules, with a character of these settings standing on walkable ground.
    pub fn scenario(&self, params: &Params) -> Result<Scenario, ReadError> {
        Ok(self.place(params, &Pasted::default())?.scenario)
    }
}

/// The shapes that stand for a scenario's mesh, in its own space; or why there are none.
#[cfg(any(test, all(feature = "wasm", target_arch = "wasm32")))]
pub(crate) fn simplified_mesh(
    mesh: &ShapeSpec,
    how: Collision,
) -> Result<Vec<ShapeSpec>, &'static str> {
    let (vertices, triangles) =
        mesh.vertices.as_ref().zip(mesh.triangles.as_ref()).ok_or("it is not a mesh")?;
    let part = model::Part::gather("", triangles.iter().copied(), |at| Ok(vertices[at as usize]));
    simple::simplified(&part.unwrap_or_default(), how)
}

/// The format of some text, if it is that of a level.
pub(crate) fn text_format(text: &str) -> Option<Format> {
    let starts = |word: &str| text.lines().any(|line| line.split_whitespace().next() == Some(word));
    if text.trim_start().starts_with(['{', '/']) && text.contains("\"asset\"") {
        Some(Format::Gltf)
    } else if t3d::has_actors(text) {
        Some(Format::T3d)
    } else {
        (starts("v") && starts("f")).then_some(Format::Obj)
    }
}

fn read_model(extension: &str, bytes: &[u8], beside: &mut Beside<'_>) -> Read<(Format, Model)> {
    const KINDS: &str =
        "SweepLab imports .glb, .gltf, .obj, and actors copied from Unreal's editor";
    if bytes.starts_with(b"glTF") {
        return Ok((Format::Gltf, gltf::read_binary(bytes, beside)?));
    }
    if bytes.starts_with(b"version https://git-lfs") {
        refuse!("this is a Git LFS pointer, and not the file itself. Run `git lfs pull`.");
    }
    if ["fbx", "blend", "umap", "uasset", "usd", "usdz", "dae", "stl", "ply"].contains(&extension) {
        refuse!(".{extension} files are not read. {KINDS}: export the level as .glb.");
    }
    let text = plain_text(bytes).map_err(|error| ReadError::new(format!("{error} {KINDS}.")))?;
    if text.trim().is_empty() {
        refuse!("the file is empty.");
    }
    match (text_format(&text), extension) {
        (Some(Format::Gltf), _) | (None, "gltf") => {
            // JSON's strings are exact, which plain text's tidying would spoil.
            let json = decode(bytes)?;
            Ok((Format::Gltf, gltf::read(&json, None, beside)?))
        }
        (Some(Format::Obj), _) | (None, "obj") => Ok((Format::Obj, obj::read(&text)?)),
        (Some(Format::T3d), _) | (None, "t3d") => Ok((Format::T3d, t3d::read(&text)?)),
        (None, _) => refuse!("this is not a level. {KINDS}."),
    }
}
