//! The parts of a glTF document that hold geometry.
//!
//! Accessors, buffers and primitives are the gltf crate's. Its nodes have `f32` transforms, which
//! move a level's corners by more than they are rounded to, and it refuses an empty scene or mesh,
//! so those three are declared here.

use crate::scenario::{ScenarioError, parse_json_only};
use glam::{DAffine3, DMat4, DQuat, DVec3};
use gltf::json::{Accessor, Asset, Buffer, buffer::View, mesh::Primitive};
use serde::Deserialize;
use serde::de::DeserializeOwned;

/// The keys that geometry needs. No other is read, so that a fault in a material, in a bounding box
/// or in an exporter's own data can't stop a level.
const KEYS: &str = "asset version extensionsUsed extensionsRequired scene scenes nodes meshes \
    accessors bufferViews buffers name children mesh skin matrix translation rotation scale \
    extensions EXT_mesh_gpu_instancing primitives attributes indices mode POSITION TRANSLATION \
    ROTATION SCALE bufferView byteOffset componentType normalized count type sparse values buffer \
    byteLength byteStride uri";

pub fn parse<T: DeserializeOwned>(text: &str) -> Result<T, ScenarioError> {
    parse_json_only(text, |key| KEYS.split(' ').any(|wanted| wanted == key))
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Document {
    pub asset: Option<Asset>,
    pub extensions_used: Vec<String>,
    pub extensions_required: Vec<String>,
    pub scene: Option<u32>,
    pub scenes: Vec<Scene>,
    pub nodes: Vec<Node>,
    pub meshes: Vec<Mesh>,
    pub accessors: Vec<Accessor>,
    pub buffer_views: Vec<View>,
    pub buffers: Vec<Buffer>,
}

/// What is read first, since another version's fields may be of other types.
#[derive(Deserialize)]
pub struct Head {
    pub asset: Asset,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Scene {
    pub nodes: Vec<u32>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Node {
    pub name: Option<String>,
    pub children: Vec<u32>,
    pub mesh: Option<u32>,
    pub skin: Option<u32>,
    matrix: Option<[f64; 16]>,
    translation: DVec3,
    rotation: Option<[f64; 4]>,
    scale: Option<DVec3>,
    pub extensions: NodeExtensions,
}

pub fn placement(translation: DVec3, rotation: Option<[f64; 4]>, scale: Option<DVec3>) -> DAffine3 {
    let unit = rotation.and_then(|parts| glam::DVec4::from(parts).try_normalize());
    let rotation = unit.map_or(DQuat::IDENTITY, DQuat::from_vec4);
    DAffine3::from_scale_rotation_translation(scale.unwrap_or(DVec3::ONE), rotation, translation)
}

impl Node {
    pub fn of_mesh(mesh: u32) -> Self {
        Self { mesh: Some(mesh), ..Self::default() }
    }

    pub fn transform(&self) -> DAffine3 {
        match &self.matrix {
            Some(matrix) => DAffine3::from_mat4(DMat4::from_cols_array(matrix)),
            None => placement(self.translation, self.rotation, self.scale),
        }
    }
}

#[derive(Default, Deserialize)]
pub struct NodeExtensions {
    #[serde(rename = "EXT_mesh_gpu_instancing")]
    pub instancing: Option<Instancing>,
}

#[derive(Deserialize)]
pub struct Instancing {
    pub attributes: Attributes,
}

#[derive(Default, Deserialize)]
#[serde(rename_all = "UPPERCASE")]
pub struct Attributes {
    pub translation: Option<u32>,
    pub rotation: Option<u32>,
    pub scale: Option<u32>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Mesh {
    pub name: Option<String>,
    pub primitives: Vec<Primitive>,
}
