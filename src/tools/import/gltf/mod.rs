//! glTF 2.0, as text or as GLB.
//!
//! The gltf crate gives the document's types and decodes its numbers. Offsets and counts are checked
//! here, since the crate trusts them and would panic on a damaged file.

mod accessor;
mod buffers;
mod json;

use super::Beside;
use super::model::{Marker, Model, Part, check_counts};
use super::scenery::is_start;
use crate::tools::ReadError;
use crate::tools::parse::{Read, refuse, words};
use crate::tools::wording::{brief, counted};
use accessor::Values;
use glam::{DAffine3, DVec3};
use gltf::json::mesh::{Mode, Primitive, Semantic};
use gltf::json::validation::Checked::Valid;
use json::{Document, Node};
use std::borrow::Cow;
use std::collections::HashSet;

/// Required extensions that are read, or that change nothing solid, by the start of their names.
const UNDERSTOOD: [&str; 8] = [
    "KHR_mesh_quantization",
    "EXT_mesh_gpu_instancing",
    "KHR_materials_",
    "KHR_texture_",
    "EXT_texture_",
    "MSFT_texture_",
    "KHR_lights_",
    "EXT_lights_",
];

struct Source<'a> {
    document: Document,
    buffers: Vec<Read<Cow<'a, [u8]>>>,
}

fn item<'a, T>(list: &'a [T], index: u32, kind: &str) -> Read<&'a T> {
    list.get(index as usize).ok_or_else(|| {
        ReadError::new(format!("there is no {kind} {index}: the file has {}.", list.len()))
    })
}

fn check_extension(name: &str) -> Read {
    let (what, cure) = match name {
        _ if UNDERSTOOD.iter().any(|start| name.starts_with(start)) => return Ok(()),
        "KHR_draco_mesh_compression" => (
            "Draco compression",
            "Export it again with compression off (in Blender, untick Data > Compression), or decompress it with `npx @gltf-transform/cli copy in.glb out.glb`.",
        ),
        "EXT_meshopt_compression" | "KHR_meshopt_compression" => (
            "meshopt compression",
            "Export it again with compression off (with gltfpack, leave out -c), or decompress it with `npx @gltf-transform/cli copy in.glb out.glb`.",
        ),
        _ => ("an extension", "Export it again with that extension turned off, or as OBJ."),
    };
    refuse!("it requires {what} ({}), which SweepLab lacks. {cure}", brief(name));
}

/// Each node of the scene with its world transform, parents first.
fn placed(document: &Document) -> Read<Vec<(&Node, DAffine3)>> {
    let nodes = &document.nodes;
    let mut has_parent = vec![false; nodes.len()];
    for (index, node) in nodes.iter().enumerate() {
        for &child in &node.children {
            item(nodes, child, "node").map_err(|error| error.at(format_args!("nodes[{index}]")))?;
            has_parent[child as usize] = true;
        }
    }
    let roots: Vec<u32> = match document.scenes.is_empty() {
        true => (0..nodes.len() as u32).filter(|&node| !has_parent[node as usize]).collect(),
        false => item(&document.scenes, document.scene.unwrap_or(0), "scene")?.nodes.clone(),
    };
    let mut waiting: Vec<_> = roots.iter().rev().map(|&node| (node, DAffine3::IDENTITY)).collect();
    let (mut seen, mut placed) = (vec![false; nodes.len()], Vec::new());
    while let Some((index, parent)) = waiting.pop() {
        let node = item(nodes, index, "node")?;
        if std::mem::replace(&mut seen[index as usize], true) {
            refuse!(
                "nodes[{index}] is its own ancestor or has two parents, and nodes must form a tree."
            );
        }
        let transform = parent * node.transform();
        waiting.extend(node.children.iter().rev().map(|&child| (child, transform)));
        placed.push((node, transform));
    }
    Ok(placed)
}

/// The accessors of a primitive's positions, and of its indices if it has them.
fn accessors_of(primitive: &Primitive) -> Option<(u32, Option<u32>)> {
    let positions = primitive.attributes.get(&Valid(Semantic::Positions))?;
    Some((positions.value() as u32, primitive.indices.map(|indices| indices.value() as u32)))
}

impl Source<'_> {
    fn triangle_count(&self, primitive: &Primitive) -> Read<usize> {
        let Some((positions, indices)) = accessors_of(primitive) else { return Ok(0) };
        let corners = accessor::count(&self.document, indices.unwrap_or(positions))?;
        Ok(match primitive.mode {
            Valid(Mode::Triangles) => corners / 3,
            Valid(Mode::TriangleStrip | Mode::TriangleFan) => corners.saturating_sub(2),
            _ => 0,
        })
    }

    fn instance_count(&self, node: &Node) -> Read<usize> {
        let Some(instancing) = &node.extensions.instancing else { return Ok(1) };
        let of = &instancing.attributes;
        let any = of.translation.or(of.rotation).or(of.scale);
        any.map_or(Ok(1), |any| accessor::count(&self.document, any))
    }

    /// Counts before anything is built, so that a small file can't ask for enormous work.
    fn check_work(&self, placed: &[(&Node, DAffine3)]) -> Read {
        let per_mesh = self.document.meshes.iter().map(|mesh| {
            let mut counts = mesh.primitives.iter().map(|primitive| self.triangle_count(primitive));
            counts.try_fold(0usize, |sum, count| Ok(sum.saturating_add(count?)))
        });
        let per_mesh: Vec<Read<usize>> = per_mesh.collect();
        let (mut triangles, mut parts) = (0usize, 0usize);
        for (node, _) in placed {
            let Some(mesh) = node.mesh else { continue };
            let (each, copies) =
                (item(&per_mesh, mesh, "mesh")?.clone()?, self.instance_count(node)?);
            // A mesh is decoded even if it has no instances.
            triangles = triangles.saturating_add(each.saturating_mul(copies.max(1)));
            parts = parts.saturating_add(copies);
        }
        check_counts(triangles, parts)
    }

    fn primitive(&self, primitive: &Primitive, corners: &mut Vec<DVec3>) -> Read {
        let count = self.triangle_count(primitive)?;
        let Some((positions, indices)) = accessors_of(primitive).filter(|_| count > 0) else {
            return Ok(());
        };
        let positions = Values::<3>::new(self, positions)?;
        let indices = indices.map(|indices| Values::<1>::new(self, indices)).transpose()?;
        for n in 0..count {
            let triangle = match primitive.mode {
                Valid(Mode::TriangleStrip) => [n, n + 1 + n % 2, n + 2 - n % 2],
                Valid(Mode::TriangleFan) => [0, n + 1, n + 2],
                _ => [3 * n, 3 * n + 1, 3 * n + 2],
            };
            for corner in triangle {
                let index = match &indices {
                    Some(indices) => match indices.get(corner)?[0] {
                        negative @ ..0.0 => refuse!("index {negative} is out of range."),
                        index => index as usize,
                    },
                    None => corner,
                };
                corners.push(positions.get(index)?.into());
            }
        }
        Ok(())
    }

    fn mesh(&self, index: usize) -> Read<Part> {
        let (mesh, mut corners) = (&self.document.meshes[index], Vec::new());
        for (number, primitive) in mesh.primitives.iter().enumerate() {
            self.primitive(primitive, &mut corners).map_err(|error| {
                match error.to_string().starts_with("buffers[") {
                    true => error,
                    false => error.at(format_args!("meshes[{index}].primitives[{number}]")),
                }
            })?;
        }
        let triangles = (0..corners.len() as u32 / 3).map(|n| [3 * n, 3 * n + 1, 3 * n + 2]);
        let name = brief(mesh.name.as_deref().unwrap_or_default());
        let part = Part::gather(&name, triangles, |corner| Ok(corners[corner as usize]))?;
        Ok(Part { alias: name, ..part })
    }

    /// The transforms of a node's instances, within the node.
    fn instances(&self, node: &Node) -> Read<Vec<DAffine3>> {
        fn nth<const N: usize>(
            source: &Source<'_>,
            at: Option<u32>,
            n: usize,
        ) -> Read<Option<[f64; N]>> {
            at.map(|accessor| Values::new(source, accessor)?.get(n)).transpose()
        }
        let Some(instancing) = &node.extensions.instancing else {
            return Ok(vec![DAffine3::IDENTITY]);
        };
        let of = &instancing.attributes;
        let instance = |n| {
            let translation = nth(self, of.translation, n)?.unwrap_or_default().into();
            let scale = nth(self, of.scale, n)?.map(DVec3::from);
            Ok(json::placement(translation, nth(self, of.rotation, n)?, scale))
        };
        (0..self.instance_count(node)?).map(instance).collect()
    }

    fn model(&self) -> Read<Model> {
        let placed = placed(&self.document)?;
        self.check_work(&placed)?;
        let mut model = Model::default();
        let mut meshes: Vec<Option<Part>> = vec![None; self.document.meshes.len()];
        let (mut skinned, mut empty) = (0, 0);
        let shown: HashSet<_> = placed.iter().map(|(node, _)| std::ptr::from_ref(*node)).collect();
        let solid = self.document.nodes.iter().filter(|node| node.mesh.is_some());
        for node in solid.filter(|node| !shown.contains(&std::ptr::from_ref(*node))) {
            let name = brief(node.name.as_deref().unwrap_or_default());
            model.remarks.add("Left out, since they are not in the scene", &name);
        }
        for (node, transform) in placed {
            let name = node.name.as_deref().unwrap_or_default();
            // A mesh that only has the word in its name, such as a pad to start on, is a mesh.
            if is_start(name) && (node.mesh.is_none() || words(name).len() == 2) {
                // Unreal's exporter keeps X as the way that an actor faces.
                let (position, forward) = (transform.translation, transform.matrix3.x_axis);
                model.start.get_or_insert(Marker { position, forward });
                if node.mesh.is_some() {
                    model.remarks.add("Left out, since they mark the start", &brief(name));
                }
                continue;
            }
            let Some(index) = node.mesh.map(|index| index as usize) else { continue };
            let mesh = match &mut meshes[index] {
                Some(mesh) => mesh,
                unread => unread.insert(self.mesh(index)?),
            };
            skinned += usize::from(node.skin.is_some());
            empty += usize::from(mesh.triangles.is_empty());
            for instance in self.instances(node)? {
                let (mut part, transform) = (mesh.clone(), transform * instance);
                part.transform(transform.matrix3.determinant() < 0.0, |at| {
                    transform.transform_point3(at)
                });
                if !name.is_empty() {
                    part.name = brief(name);
                }
                model.add(part)?;
            }
        }
        model.notes = self.notes(skinned, empty);
        Ok(model)
    }

    fn notes(&self, skinned: usize, empty: usize) -> Vec<String> {
        let Document { scenes, scene, extensions_used, .. } = &self.document;
        let physics = extensions_used.iter().find(|name| name.contains("_physics_"));
        let notes = [
            (scenes.len() > 1).then(|| {
                format!(
                    "It has {} scenes, and only scene {} was read.",
                    scenes.len(),
                    scene.unwrap_or(0)
                )
            }),
            (skinned > 0).then(|| format!("Skins were ignored on {}.", counted(skinned, "node"))),
            (empty > 0).then(|| format!("Left out {} with no triangles.", counted(empty, "node"))),
            physics.map(|name| format!("The colliders of {} were not read.", brief(name))),
        ];
        notes.into_iter().flatten().collect()
    }
}

pub fn read_binary(bytes: &[u8], beside: &mut Beside<'_>) -> Read<Model> {
    let (json, binary) = buffers::chunks(bytes)?;
    read(&String::from_utf8_lossy(json), binary, beside)
}

pub fn read(text: &str, binary: Option<&[u8]>, beside: &mut Beside<'_>) -> Read<Model> {
    let document = json::parse::<Document>(text);
    let version = match &document {
        Ok(document) => {
            Some(document.asset.as_ref().map_or(String::new(), |asset| asset.version.clone()))
        }
        Err(_) => json::parse::<json::Head>(text).ok().map(|head| head.asset.version),
    };
    match version.as_deref() {
        Some("") => refuse!("this is not glTF: it has no `asset.version`."),
        Some(version) if version.split('.').next() != Some("2") => {
            refuse!("this is glTF {}, and only 2.0 is read. Export it as glTF 2.0.", brief(version))
        }
        _ => {}
    }
    let mut document = document?;
    document.extensions_required.iter().try_for_each(|name| check_extension(name))?;
    if document.nodes.is_empty() {
        // A file may be a library of meshes, with no scene.
        let node = |mesh| Node::of_mesh(mesh as u32);
        document.nodes = (0..document.meshes.len()).map(node).collect();
        document.scenes.clear();
    }
    let buffers = buffers::load(&document.buffers, binary, beside)?;
    Source { document, buffers }.model()
}
