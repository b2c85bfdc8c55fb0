//! Wavefront OBJ. Only vertices, faces and names are read, so materials need not exist.
//!
//! tobj can't read files that exporters write and this reads: a face continued with `\`, decimal
//! commas, a vertex with four colour values or a comment after it, a normal of `-1.#IND`, or a bare
//! `usemtl`. It has no lenient mode, and its errors have no line.

use super::model::{MAX_TRIANGLES, Model, Part, check_counts};
use super::polygon::triangulate;
use crate::tools::ReadError;
use crate::tools::parse::{Read, finite, refuse};
use crate::tools::wording::brief;
use glam::DVec3;

/// What exporters write in their opening comment, and the centimetres in their unit.
const EXPORTERS: [(&str, f64); 5] = [
    ("unrealed", 1.0),
    ("uses centimeters", 1.0),
    ("uses meters", 100.0),
    ("uses millimeters", 0.1),
    ("uses inches", 2.54),
];

/// Exporters that write Y up, and how much more area must face Z to overrule that. Most can be told
/// to write Z up, but a level seen from the side, which is mostly wall, must not be taken for that.
const Y_UP: [(&str, f64); 4] =
    [("unrealed", f64::INFINITY), ("blender", 10.0), ("3ds max", 10.0), ("this file uses", 10.0)];

/// A face may name a vertex that comes later, so faces wait until every line has been read.
struct Face {
    line: usize,
    /// Where its corners end in `Reader::corners`.
    end: usize,
    part: usize,
}

#[derive(Default)]
struct Reader {
    vertices: Vec<DVec3>,
    corners: Vec<u32>,
    faces: Vec<Face>,
    /// The object and the group of each run of faces.
    names: Vec<(String, String)>,
    triangles: usize,
    curves: bool,
}

impl Reader {
    fn vertex<'a>(&mut self, mut words: impl Iterator<Item = &'a str>) -> Read {
        let mut vertex = [0.0; 3];
        for coordinate in &mut vertex {
            let Some(word) = words.next() else { refuse!("a vertex needs three numbers.") };
            // Some exporters write numbers in the machine's locale.
            *coordinate = finite(word)
                .or_else(|| finite(&word.replace(',', ".")))
                .ok_or_else(|| ReadError::new(format!("`{}` is not a number.", brief(word))))?;
        }
        self.vertices.push(vertex.into());
        Ok(())
    }

    fn face<'a>(&mut self, line: usize, words: impl Iterator<Item = &'a str>) -> Read {
        let (first, count) = (self.corners.len(), self.vertices.len() as i64);
        for word in words {
            let index = word.split('/').next().and_then(|index| index.parse::<i32>().ok());
            self.corners.push(match index.map(i64::from) {
                None => refuse!("`{}` is not a vertex's number.", brief(word)),
                Some(0) => refuse!("there is no vertex 0: they are counted from 1."),
                Some(back) if back < -count => {
                    refuse!("there is no vertex {back}: only {count} come before this face.")
                }
                Some(back @ ..0) => (count + back) as u32,
                Some(index) => index as u32 - 1,
            });
        }
        let Some(triangles @ 1..) = (self.corners.len() - first).checked_sub(2) else {
            refuse!("a face needs at least three corners.");
        };
        self.triangles += triangles;
        self.faces.push(Face { line, end: self.corners.len(), part: self.names.len() - 1 });
        check_counts(self.triangles, self.names.len() - 1)
    }

    fn rename(&mut self, object: Option<&str>, group: &str) {
        let last = self.names.len() - 1;
        let name = (object.map_or_else(|| self.names[last].0.clone(), brief), brief(group));
        if self.faces.last().is_none_or(|face| face.part != last) {
            self.names[last] = name;
        } else if name != self.names[last] {
            self.names.push(name);
        }
    }

    fn statement(&mut self, line: usize, text: &str) -> Read {
        let (keyword, rest) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
        let words = rest.split_whitespace().take_while(|word| !word.starts_with('#'));
        match keyword {
            "v" if self.vertices.len() >= 3 * MAX_TRIANGLES => check_counts(usize::MAX, 0)?,
            "v" => self.vertex(words)?,
            "f" => self.face(line, words)?,
            "o" => self.rename(Some(rest), ""),
            "g" => self.rename(None, rest),
            "surf" => self.curves = true,
            _ => {}
        }
        Ok(())
    }

    fn part(&self, faces: &[Face], mut start: usize) -> Read<Part> {
        let mut triangles = Vec::new();
        for face in faces {
            let corners = &self.corners[std::mem::replace(&mut start, face.end)..face.end];
            let count = self.vertices.len();
            match corners.iter().find(|&&corner| corner as usize >= count) {
                Some(corner) => Err(ReadError::new(format!(
                    "there is no vertex {}: the file has {count}.",
                    corner + 1
                ))),
                None => triangulate(corners, &self.vertices, &mut triangles),
            }
            .map_err(|error| error.on_line(face.line))?;
        }
        let (object, group) = &self.names[faces[0].part];
        let by_group = object.is_empty() || super::collision::stem(group).is_some();
        let (name, alias) = if by_group { (group, object) } else { (object, group) };
        let part = Part::gather(name, triangles.into_iter(), |at| Ok(self.vertices[at as usize]))?;
        Ok(Part { alias: alias.clone(), ..part })
    }
}

pub fn read(text: &str) -> Read<Model> {
    let mut reader = Reader { names: vec![Default::default()], ..Reader::default() };
    let mut continued = String::new();
    for (line, text) in (1..).zip(text.lines().map(str::trim).chain([""])) {
        if let Some(start) = text
            .strip_suffix('\\')
            .filter(|_| !continued.is_empty() || text.starts_with(['v', 'f']))
        {
            continued.extend([start, " "]);
        } else if continued.is_empty() {
            reader.statement(line, text).map_err(|error| error.on_line(line))?;
        } else {
            let whole = std::mem::take(&mut continued) + text;
            reader.statement(line, &whole).map_err(|error| error.on_line(line))?;
        }
    }

    let (mut model, mut start) = (Model::default(), 0);
    for faces in reader.faces.chunk_by(|a, b| a.part == b.part) {
        model.add(reader.part(faces, start)?)?;
        start = faces[faces.len() - 1].end;
    }
    if reader.curves {
        model.notes.push("Free-form surfaces were left out: convert them to meshes.".into());
    } else if reader.faces.is_empty() {
        refuse!("it has no faces: no line starts with `f`.");
    }
    let opening = text.lines().take_while(|line| !line.starts_with('v'));
    let comments = opening.filter(|line| line.starts_with('#')).collect::<String>().to_lowercase();
    model.unit =
        EXPORTERS.iter().find(|(words, _)| comments.contains(words)).map(|&(_, unit)| unit);
    model.z_up_area =
        Y_UP.iter().find(|(words, _)| comments.contains(words)).map(|&(_, area)| area);
    Ok(model)
}
