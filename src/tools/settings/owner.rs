//! Whose property an entry sets: the character's, or that of some other component.

use super::code::last_word;
use super::scan::Entry;
use crate::tools::parse::{after_key, is_word, words};
use std::collections::HashMap;

/// What a character's own capsule goes by, in lower case.
const ROOT_CAPSULE: [&str; 7] = [
    "collisioncylinder",
    "getcapsulecomponent",
    "capsulecomponent",
    "capsulecomp",
    "capsule",
    "rootcomponent",
    "getrootcomponent",
];

/// Words in the name of an object, or of its class, that tell what it is.
const MOVEMENT: [&str; 4] = ["movement", "move", "cmc", "ucmc"];
const HOLDERS: [&str; 9] =
    ["this", "self", "character", "acharacter", "pawn", "owner", "world", "settings", "physics"];
const OTHERS: [&str; 12] = [
    "projectile",
    "rotating",
    "floating",
    "interp",
    "vehicle",
    "mesh",
    "camera",
    "boom",
    "arm",
    "weapon",
    "trigger",
    "body",
];

/// Members between a component and a setting.
const STRUCTS: [&str; 4] = [
    "NavAgentProps",
    "GetNavAgentPropertiesRef",
    "NavMovementProperties",
    "GetNavMovementProperties",
];

/// Bytes of a statement that are searched for the object that it is about.
const LONGEST_STATEMENT: usize = 300;

#[derive(Clone, Copy, PartialEq)]
pub enum Owner {
    /// The actor, its movement component, or the project.
    Character,
    RootCapsule,
    Other,
    Unknown,
}

fn by_name(name: &str) -> Owner {
    // A class's prefix runs into its first word.
    let is_class = matches!(name.as_bytes(), [b'U' | b'A', b'A'..=b'Z', b'a'..=b'z', ..]);
    let words = words(&name[usize::from(is_class)..]);
    let has = |list: &[&str]| words.iter().any(|word| list.contains(&&**word));
    if ROOT_CAPSULE.contains(&&*words.concat()) {
        Owner::RootCapsule
    } else if has(&OTHERS) || has(&["capsule"]) {
        Owner::Other
    } else if has(&MOVEMENT) || has(&HOLDERS) {
        Owner::Character
    } else {
        Owner::Unknown
    }
}

/// A component that the text makes is the character's only if it is a character's movement.
pub fn made_of(class: &str) -> Owner {
    let moves = words(class).iter().any(|word| MOVEMENT.iter().any(|own| word.ends_with(own)));
    if moves && by_name(class) != Owner::Other { Owner::Character } else { Owner::Other }
}

fn first_word(text: &str) -> &str {
    let text = text.trim_start_matches(|c| !is_word(c));
    &text[..text.len() - text.trim_start_matches(is_word).len()]
}

/// The object before a `->` or `.` that ends some text, and the text before that.
fn receiver(before: &str) -> Option<(&str, &str)> {
    let before = before.trim_end_matches(' ');
    let mut rest = before.strip_suffix("->").or(before.strip_suffix('.'))?.trim_end();
    if rest.ends_with(')') {
        let mut depth = 0;
        let opens = |c: char| {
            depth += i32::from(c == ')') - i32::from(c == '(');
            depth == 0
        };
        rest = &rest[..rest.rfind(opens)?];
    }
    // `Cast<UType>(…)` and `FindComponentByClass<UType>()` go by the type.
    let rest = rest.trim_end_matches('>');
    let name = last_word(rest);
    name.starts_with(char::is_alphabetic).then(|| (name, &rest[..rest.len() - name.len()]))
}

/// The objects that a text declares.
pub struct Owners<'a> {
    text: &'a str,
    declared: HashMap<&'a str, Owner>,
    /// It names the character's movement component as Unreal does, so a strange name is another's.
    names_movement: bool,
}

impl<'a> Owners<'a> {
    pub fn read(text: &'a str) -> Self {
        let mut declared = HashMap::new();
        for statement in text.split([';', '\n', '{']) {
            if statement.starts_with("Begin Object") {
                let name = first_word(after_key(statement, "Name").unwrap_or_default());
                let path = after_key(statement, "Class").and_then(|rest| rest.split(' ').next());
                let class = path.map(|path| last_word(path.trim_end_matches(['"', '\''])));
                let is_own = ["CharMoveComp", "CollisionCylinder"].contains(&name);
                declared.extend(class.filter(|_| !is_own).map(|class| (name, made_of(class))));
            } else if let Some((target, value)) = statement.split_once('=') {
                let class = value.split_once('<').map(|(call, rest)| (call, first_word(rest)));
                let owner = match class {
                    Some((call, class))
                        if call.contains("Create") || call.contains("NewObject") =>
                    {
                        made_of(class)
                    }
                    _ if value.contains("GetCapsuleComponent") => Owner::RootCapsule,
                    _ if value.contains("GetCharacterMovement") => Owner::Character,
                    Some((_, class)) if class.ends_with("Component") => made_of(class),
                    Some((_, class)) if by_name(class) == Owner::Character => Owner::Character,
                    _ if value.contains("GetMesh()") => Owner::Other,
                    _ => continue,
                };
                declared.insert(last_word(target.trim_end()), owner);
            } else if let Some((class, name)) = statement.split_once(['*', '>'])
                && last_word(class.trim_end()).ends_with("Component")
                && by_name(first_word(name)) != Owner::RootCapsule
            {
                declared.entry(first_word(name)).or_insert(made_of(last_word(class.trim_end())));
            }
        }
        let names_movement = text.contains("GetCharacterMovement") || text.contains("CharMoveComp");
        Self { text, declared, names_movement }
    }

    fn before(&self, entry: &Entry<'_>) -> &'a str {
        let start = self.text.ceil_char_boundary(entry.at.saturating_sub(LONGEST_STATEMENT));
        &self.text[start..entry.at]
    }

    /// The object that an entry is set on, if it names one.
    pub fn of(&self, entry: &Entry<'a>) -> Option<(&'a str, Owner)> {
        let mut chain =
            std::iter::successors(receiver(self.before(entry)), |(_, rest)| receiver(rest));
        let name = chain.find(|(name, _)| !STRUCTS.contains(name)).map(|(name, _)| name);
        let name = name.or(entry.object).filter(|name| !name.is_empty())?;
        Some(match self.declared.get(name).copied().unwrap_or_else(|| by_name(name)) {
            Owner::Unknown if self.names_movement => (name, Owner::Other),
            owner => (name, owner),
        })
    }

    /// Whether an entry makes a variable that only shares a setting's name: `float Mass = 5;`.
    pub fn declares(&self, entry: &Entry<'_>) -> bool {
        let kind = last_word(self.before(entry).trim_end_matches(' '));
        ["float", "double", "bool", "int", "int32", "auto", "FRotator", "FVector"].contains(&kind)
    }
}
