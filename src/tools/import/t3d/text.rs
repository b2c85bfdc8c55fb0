//! The blocks of Unreal's clipboard text: actors, their components, and brushes' polygons.

use crate::tools::parse::{Read, after_key, finite, refuse};
use crate::tools::wording::brief;
use glam::DVec3;
use std::collections::BTreeMap;

/// Blocks within blocks. The editor writes six.
const MAX_DEPTH: usize = 64;

/// An actor or a component.
#[derive(Default)]
pub struct Object<'a> {
    /// Without its package: `StaticMeshActor`.
    pub class: &'a str,
    pub name: &'a str,
    /// Each with its line.
    properties: BTreeMap<&'a str, (usize, &'a str)>,
}

impl<'a> Object<'a> {
    pub fn get(&self, name: &str) -> Option<&'a str> {
        self.properties.get(name).map(|&(_, value)| value)
    }

    /// A property that must be of one form if it is there.
    pub fn parsed<T>(&self, name: &str, parse: impl Fn(&str) -> Option<T>) -> Read<Option<T>> {
        let Some(&(line, value)) = self.properties.get(name) else { return Ok(None) };
        match parse(value) {
            Some(parsed) => Ok(Some(parsed)),
            None => refuse!("line {line}: can't read the numbers of {name}: `{}`.", brief(value)),
        }
    }
}

#[derive(Default)]
pub struct Actor<'a> {
    pub own: Object<'a>,
    /// By name, since each is written twice: declared, then filled in.
    pub components: BTreeMap<&'a str, Object<'a>>,
    pub polygons: Vec<Vec<DVec3>>,
}

/// The path in a reference of any engine version: `Class'"/A/B.C"'`, `"/Script/X.Class'/A/B.C'"`.
pub fn reference(value: &str) -> &str {
    let value = value.trim_matches(['"', '\'']);
    value.rsplit('\'').next().unwrap_or(value).trim_matches('"')
}

pub fn last_name(path: &str) -> &str {
    path.rsplit(['.', ':', '/']).next().unwrap_or(path)
}

fn attribute<'a>(line: &'a str, key: &str) -> &'a str {
    let value = after_key(line, key).unwrap_or_default();
    let quoted = line[..line.len() - value.len()].ends_with('"');
    value.split(|c: char| c == '"' || (!quoted && c.is_whitespace())).next().unwrap_or_default()
}

/// The kind of block that a line opens or closes with this word.
pub fn block<'a>(line: &'a str, word: &str) -> Option<&'a str> {
    let mut words = line.split_whitespace();
    words.next().filter(|first| first.eq_ignore_ascii_case(word)).and(words.next())
}

fn vertex(numbers: &str) -> Read<DVec3> {
    match numbers.split(',').map(finite).collect::<Vec<_>>()[..] {
        [Some(x), Some(y), Some(z)] => Ok(DVec3::new(x, y, z)),
        _ => refuse!("a vertex needs three numbers, and has `{}`.", brief(numbers)),
    }
}

pub fn actors(text: &str) -> Read<Vec<Actor<'_>>> {
    let (mut actors, mut current) = (Vec::new(), None::<Actor>);
    // The kind, name and line of each block that is open.
    let mut open: Vec<(&str, &str, usize)> = Vec::new();
    for (number, line) in (1..).zip(text.lines().map(str::trim)) {
        if let Some(kind) = block(line, "Begin") {
            let (class, name) = (last_name(attribute(line, "Class")), attribute(line, "Name"));
            match (kind, &mut current) {
                _ if open.len() == MAX_DEPTH => {
                    refuse!("line {number}: blocks are nested more than {MAX_DEPTH} deep.")
                }
                ("Actor", Some(_)) => refuse!("line {number}: an actor begins inside another."),
                ("Actor", None) => {
                    let own = Object { class, name, ..Object::default() };
                    current = Some(Actor { own, ..Actor::default() });
                }
                ("Object", Some(actor)) => {
                    let component = actor.components.entry(name).or_default();
                    component.name = name;
                    component.class = if class.is_empty() { component.class } else { class };
                }
                ("Polygon", Some(actor)) => actor.polygons.push(Vec::new()),
                _ => {}
            }
            open.push((kind, name, number));
        } else if let Some(kind) = block(line, "End") {
            // A selection that starts below `Begin Map` leaves ends with nothing to close.
            if let Some(at) = open.iter().rposition(|block| block.0 == kind) {
                open.truncate(at);
                actors.extend(current.take_if(|_| open.iter().all(|block| block.0 != "Actor")));
            }
        } else if let (Some(actor), Some(&(kind, name, _))) = (&mut current, open.last()) {
            let object = match kind {
                "Actor" => Some(&mut actor.own),
                "Object" => actor.components.get_mut(name),
                _ => None,
            };
            if let (Some(object), Some((key, value))) = (object, line.split_once('=')) {
                object.properties.insert(key.trim_end(), (number, value.trim_start()));
            } else if let (Some(numbers), Some(polygon)) =
                (line.strip_prefix("Vertex"), actor.polygons.last_mut())
            {
                polygon.push(vertex(numbers).map_err(|error| error.on_line(number))?);
            }
        }
    }
    match open.iter().find(|block| block.0 == "Actor") {
        Some((.., line)) => refuse!(
            "the text ends inside the actor that begins on line {line}. Copy it again, whole."
        ),
        None => Ok(actors),
    }
}
