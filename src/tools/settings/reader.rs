//! Sorts the entries of pasted text into those that hold and those that don't, each with its reason.

use super::code::{Code, Stage};
use super::names::{letters, names, nearest, title, vector_part};
use super::owner::{Owner, Owners, made_of};
use super::place::{self, Start};
use super::scan::{self, Entry};
use super::{Pasted, Setting, same_setting, value};
use crate::movement::{ParamInfo, ParamValue, Params, not_modelled};
use crate::tools::wording::{brief, grouped, rounded};
use glam::DVec3;
use std::collections::{HashMap, HashSet};

/// Entries that are not used are listed up to this many, and counted after that. Settings and other
/// names each have this much room.
const MAX_IGNORED: usize = 500;

/// Centimetres from the origin: 1,000 km, as in a scenario.
const FARTHEST: f64 = 1e8;

/// Calls that take the radius and the half height.
const CAPSULE_CALLS: [&str; 2] = ["InitCapsuleSize", "SetCapsuleSize"];

/// A call that takes two directions within the plane.
const PLANE_CALL: &str = "SetPlaneConstraintFromVectors";

/// The ways to scale an actor, or its root.
const SCALES: [&str; 5] = [
    "RelativeScale3D",
    "SetRelativeScale3D",
    "SetWorldScale3D",
    "SetActorScale3D",
    "SetActorRelativeScale3D",
];

/// Unreal's structs that hold settings, which are read one by one.
const STRUCTS: [&str; 2] = ["NavAgentProps", "NavMovementProperties"];

/// How strong an entry's claim is, by its fields in order. Of equals, the later one holds.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Rank {
    /// It sets a property, and does not merely declare a variable.
    assigns: bool,
    stage: Stage,
    always: bool,
    /// A component's constructor runs first, then the actor's, and a Blueprint's values come last.
    layer: u8,
}

#[derive(Clone)]
struct Claim {
    rank: Rank,
    /// Where it stands, if that is worth saying: `in BeginPlay`.
    place: String,
}

struct Reader<'a> {
    pasted: Pasted,
    code: Code<'a>,
    owners: Owners<'a>,
    /// The claim of each value that has been kept, by its setting's name.
    claims: HashMap<&'static str, Claim>,
    scale: Option<(usize, DVec3, Rank)>,
    /// The character's class, or else the first actor's that sets anything.
    actor: Option<&'a str>,
    /// How many other names, and how many settings, have been ignored.
    ignored: [usize; 2],
}

impl<'a> Reader<'a> {
    fn ignore(
        &mut self,
        line: usize,
        name: &str,
        value: &str,
        known: bool,
        why: impl FnOnce() -> String,
    ) {
        let count = &mut self.ignored[usize::from(known)];
        *count += 1;
        if *count <= MAX_IGNORED {
            let (line, name, value) = (Some(line), brief(name), brief(value));
            self.pasted.ignored.push(Setting { line, name, value, remark: why(), known });
        }
    }

    fn refuse(&mut self, entry: &Entry<'_>, why: String) {
        self.ignore(entry.line, entry.name, entry.value, true, || why);
    }

    fn start_at(&mut self, line: usize, text: &str, start: Start) {
        let farthest = start.position.unwrap_or_default().abs().max_element();
        if farthest.max(start.yaw.unwrap_or(0.0).abs()) > FARTHEST {
            return self.ignore(line, "Start", text, true, || {
                "It is over 1,000 km from the origin.".into()
            });
        }
        let earlier = self.pasted.start;
        let whole = earlier.map_or(start, |(_, earlier)| earlier.then(start));
        if let Some((at, earlier)) = earlier
            && earlier.position.is_some_and(|position| whole.position != Some(position))
        {
            self.ignore(at, "Start", &earlier.to_string(), true, || {
                format!("Line {line} sets it again.")
            });
        }
        self.pasted.start = Some((line, whole));
    }

    /// An entry's claim to be the character's, or why it has none.
    fn claim(&mut self, entry: &Entry<'a>, of_capsule: bool) -> Result<Claim, String> {
        let (scope, owner) = (self.code.scope(entry.at), self.owners.of(entry));
        let class = scope.function.map_or("", |function| function.class);
        let in_component = class.starts_with('U');
        match owner {
            Some((name, Owner::Other | Owner::Unknown)) if of_capsule => {
                return Err(format!(
                    "It is set on {}, and not on the character's own capsule.",
                    brief(name)
                ));
            }
            Some((name, Owner::Other)) => {
                return Err(format!(
                    "It is set on {}, and not on the character's movement.",
                    brief(name)
                ));
            }
            None if in_component && made_of(class) == Owner::Other => {
                return Err(format!(
                    "It belongs to {}, which is not the character's movement.",
                    brief(class)
                ));
            }
            _ => {}
        }
        let stage =
            scope.function.map_or(Stage::Construction, |function| self.code.stage(function));
        let name = brief(scope.function.map_or("", |function| function.name));
        if stage == Stage::Play && self.code.earliest > Stage::Play {
            return Err(format!("It holds only once {name} is called. Paste it alone to use it."));
        }
        if class.starts_with('A') && *self.actor.get_or_insert(class) != class {
            let (class, first) = (brief(class), brief(self.actor.unwrap_or_default()));
            return Err(format!(
                "It is in {class}, and {first} was taken for the character. Paste it alone to use it."
            ));
        }
        let assigns = !self.owners.declares(entry);
        if !assigns && scope.function.is_some() {
            return Err("It is a local variable.".into());
        }
        let layer = if entry.object.is_some() { 2 } else { u8::from(!in_component) };
        let place = match (stage, scope.conditional) {
            _ if !assigns => "as a variable of the same name".into(),
            (_, true) => format!("under a condition in {name}"),
            (Stage::Construction, _) => String::new(),
            _ => format!("in {name}"),
        };
        Ok(Claim { rank: Rank { assigns, stage, always: !scope.conditional, layer }, place })
    }

    fn take(&mut self, entry: &Entry<'a>, info: Option<&'static ParamInfo>) {
        let size = value::arguments(entry.value).filter(|_| CAPSULE_CALLS.contains(&entry.name));
        let in_root = || self.owners.of(entry).is_none_or(|(_, owner)| owner == Owner::RootCapsule);
        let is_scale = entry.name.starts_with("SetActor") || in_root();
        if let Some(size) = size {
            let capsule = ParamInfo::all().iter().filter(|info| info.group == "Capsule");
            for (info, value) in capsule.zip(size) {
                self.set(info, &Entry { value, name: info.unreal_name, ..*entry });
            }
        } else if entry.name == PLANE_CALL {
            let normal = value::two_vectors(entry.value).map(|[forward, up]| {
                ParamValue::Vector(up.cross(forward).normalize_or_zero() + 0.0)
            });
            let info = ParamInfo::find("plane_constraint_normal").expect("it is a setting");
            self.keep(info, entry, normal);
        } else if let Some(start) =
            place::in_property(entry.name, entry.value).filter(|_| in_root())
        {
            self.start_at(entry.line, entry.value, start);
        } else if SCALES.contains(&entry.name) && is_scale {
            self.set_scale(entry);
        } else if let Some(info) = info {
            self.set(info, entry);
        } else if !STRUCTS.contains(&entry.name) {
            let owner = self.owners.of(entry).filter(|(_, owner)| *owner == Owner::Other);
            let why = || match owner {
                Some((name, _)) => format!("It is set on {}.", brief(name)),
                None => nearest(entry.name),
            };
            self.ignore(entry.line, entry.name, entry.value, false, why);
        }
    }

    fn set(&mut self, info: &'static ParamInfo, entry: &Entry<'a>) {
        self.keep(info, entry, value::parse(info, entry.value));
    }

    /// Changes one part of a vector, and keeps the others as they have been read.
    fn set_part(&mut self, info: &'static ParamInfo, axis: usize, entry: &Entry<'a>) {
        let ParamValue::Vector(mut whole) = info.get(&self.pasted.over(Params::default())) else {
            return;
        };
        let value = value::number(entry.value, "").map(|part| {
            whole[axis] = part;
            ParamValue::Vector(whole)
        });
        self.keep(info, entry, value);
    }

    fn set_scale(&mut self, entry: &Entry<'a>) {
        match self.claim(entry, true).and_then(|claim| Ok((claim.rank, value::scale(entry.value)?)))
        {
            Err(why) => self.refuse(entry, why),
            Ok((rank, scale)) => match self.scale {
                Some((line, _, held)) if held > rank => {
                    self.refuse(entry, format!("Line {line} comes first."))
                }
                earlier => {
                    if let Some((line, scale, _)) = earlier {
                        let why = || format!("Line {} sets it again.", entry.line);
                        self.ignore(line, "Scale", &scale.to_string(), true, why);
                    }
                    self.scale = Some((entry.line, scale, rank));
                }
            },
        }
    }

    fn held(&self, name: &str) -> Option<usize> {
        self.pasted.values.iter().position(|(own, ..)| same_setting(own.name, name))
    }

    /// Drops an earlier value of a setting, and lists it as ignored.
    fn replace(&mut self, name: &str, by: usize) {
        if let Some(at) = self.held(name) {
            let (info, _, Setting { line, name, value, .. }) = self.pasted.values.remove(at);
            let why = match self.claims.get(info.name).map_or("", |claim| &claim.place) {
                "" => format!("Line {by} sets it again."),
                place => format!("It is set {place}, and line {by} is used instead."),
            };
            self.ignore(line.unwrap_or(by), &name, &value, true, || why);
        }
    }

    fn keep(
        &mut self,
        info: &'static ParamInfo,
        entry: &Entry<'a>,
        value: Result<ParamValue, value::Refusal>,
    ) {
        let mut params = Params::default();
        let is_size = info.group == "Capsule" && info.name.starts_with("capsule");
        let claim = self.claim(entry, is_size).and_then(|claim| {
            params.set(info.name, &value?).map_err(|error| format!("It {error}")).map(|()| claim)
        });
        let claim = match claim {
            Ok(claim) => claim,
            Err(why) => return self.refuse(entry, why),
        };
        if let Some(at) = self.held(info.name) {
            let (own, _, Setting { line, .. }) = &self.pasted.values[at];
            if self.claims[own.name].rank > claim.rank {
                let place = if claim.place.is_empty() { "here".into() } else { claim.place };
                let line = line.unwrap_or_default();
                return self
                    .refuse(entry, format!("It is set {place}, and line {line} is used instead."));
            }
            // One part of a vector adds to the others.
            if entry.name.contains('.') && matches!(info.get(&params), ParamValue::Vector(_)) {
                self.pasted.values.remove(at);
            }
        }
        self.replace(info.name, entry.line);
        // As recalled, this call also puts the axis back to Custom.
        if entry.name == "SetPlaneConstraintNormal" {
            self.replace("plane_constraint_axis_setting", entry.line);
        }
        let remark = if claim.place.is_empty() {
            String::new()
        } else {
            format!("It is set {}.", claim.place)
        };
        self.claims.insert(info.name, claim);
        self.push(info, &params, entry.line, remark);
    }

    fn push(&mut self, info: &'static ParamInfo, params: &Params, line: usize, remark: String) {
        let (name, value) = (title(info).into(), value::shown(info, params));
        let setting = Setting { line: Some(line), name, value, remark, known: true };
        self.pasted.values.push((info, info.get(params), setting));
    }

    /// Scales the capsule as the actor's scale does. A size that the text lacks is the class
    /// default, and not the scenario's, so that pasting twice does not scale twice.
    fn apply_scale(&mut self) {
        let Some((line, scale, _)) = self.scale.filter(|scale| scale.1 != DVec3::ONE) else {
            return;
        };
        let unscaled = self.pasted.over(Params::default());
        for (name, factor) in [
            ("capsule_radius", scale.x.min(scale.y)),
            ("capsule_half_height", scale.z),
            ("crouched_half_height", scale.z),
        ] {
            let (info, mut params) =
                (ParamInfo::find(name).expect("it is a setting"), Params::default());
            let ParamValue::Number(size) = info.get(&unscaled) else { continue };
            if let Err(error) = params.set(name, &ParamValue::Number(rounded(size * factor, 6))) {
                let why = || format!("{} {error}", title(info));
                self.ignore(line, "Scale", &scale.to_string(), true, why);
                continue;
            }
            let given = self.held(name).and_then(|at| self.pasted.values.remove(at).2.line);
            let source = if given.is_some() { "" } else { "the class default of " };
            let remark =
                format!("It is {source}{size} cm, times the scale of {factor} on line {line}.");
            self.push(info, &params, given.unwrap_or(line), remark);
        }
    }

    fn finish(mut self) -> Pasted {
        self.apply_scale();
        self.pasted.ignored.sort_by_key(|setting| setting.line);
        for (count, known) in self.ignored.into_iter().zip([false, true]) {
            if count > MAX_IGNORED {
                let (name, empty) = (format!("{} more", grouped(count - MAX_IGNORED)), String::new);
                let more = Setting { line: None, name, value: empty(), remark: empty(), known };
                self.pasted.ignored.push(more);
            }
        }
        self.pasted
    }
}

pub fn read(text: &str) -> Pasted {
    let text = scan::without_comments(text);
    let code = Code::read(&text);
    let mut reader = Reader {
        pasted: Pasted::default(),
        actor: code.character(&text),
        code,
        owners: Owners::read(&text),
        claims: HashMap::new(),
        scale: None,
        ignored: [0; 2],
    };
    let mut places = HashSet::new();
    for (number, line) in (1..).zip(text.lines()) {
        if let Some(start) = place::on_line(line) {
            reader.start_at(number, line, start);
            places.insert(number);
        }
    }
    let names = names();
    let known = |name: &str| {
        CAPSULE_CALLS.contains(&name)
            || SCALES.contains(&name)
            || names.contains_key(&letters(name))
            || vector_part(name, &names).is_some()
            || (not_modelled(name).is_some() && !STRUCTS.contains(&name))
    };
    scan::entries(&text, &known, |entry| {
        let info = names.get(&letters(entry.name)).copied();
        match vector_part(entry.name, &names) {
            _ if reader.code.scope(entry.at).quoted => {}
            Some((info, axis)) => reader.set_part(info, axis, &entry),
            // The other words of a line that gives a place are only its wording.
            None if info.is_none() && places.contains(&entry.line) => {}
            None => reader.take(&entry, info),
        }
    });
    reader.finish()
}
