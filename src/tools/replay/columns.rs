//! What the columns of a recording are called, in the ordinary variants.

use crate::tools::parse::{LENGTH_UNITS, TIME_UNITS, heading_key};

/// What a column holds. An axis is 0, 1 or 2, and with none the cell is a whole `X= Y= Z=` vector.
#[derive(Clone, Debug, PartialEq)]
pub enum Field {
    Dt,
    Time,
    Input(Option<usize>),
    Acceleration(Option<usize>),
    Position(Option<usize>),
    Velocity(Option<usize>),
    Jump,
    Crouch,
    Sprint,
    Stop,
    Play,
    ViewYaw,
    ViewPitch,
    Yaw,
    Mode,
    Crouched,
    /// One of a script's inputs.
    Custom(String),
}

#[derive(Clone, Debug)]
pub struct Column {
    pub index: usize,
    pub heading: String,
    pub field: Field,
    /// What its numbers are multiplied by.
    pub scale: f64,
}

pub const CUSTOM_PREFIX: &str = "custom_";

const NO_UNIT: &[(&str, f64)] = &[("", 1.0)];
const ANGLE_UNITS: &[(&str, f64)] =
    &[("", 1.0), ("deg", 1.0), ("degrees", 1.0), ("rad", 180.0 / std::f64::consts::PI)];
const SPEED_UNITS: &[(&str, f64)] = &[("", 1.0), ("cms", 1.0), ("uus", 1.0), ("ms", 100.0)];

type Units = &'static [(&'static str, f64)];

const SCALARS: [(Field, &str, Units); 12] = [
    (Field::Dt, "dt delta deltat deltatime deltaseconds frametime timestep", &TIME_UNITS),
    (Field::Time, "time t seconds timeseconds gametime worldtime elapsed timestamp", &TIME_UNITS),
    (
        Field::Jump,
        "jump pressedjump bpressedjump jumppressed jumpheld inputjump jumpinput",
        NO_UNIT,
    ),
    (
        Field::Crouch,
        "crouch wantstocrouch bwantstocrouch crouchheld inputcrouch crouchinput",
        NO_UNIT,
    ),
    (Field::Sprint, "sprint wantstosprint bwantstosprint inputsprint", NO_UNIT),
    (Field::Stop, "stop", NO_UNIT),
    (Field::Play, "play", NO_UNIT),
    (
        Field::ViewYaw,
        "viewyaw controlyaw controlrotationyaw controlleryaw lookyaw camerayaw",
        ANGLE_UNITS,
    ),
    (
        Field::ViewPitch,
        "viewpitch controlpitch controlrotationpitch controllerpitch lookpitch camerapitch pitch",
        ANGLE_UNITS,
    ),
    (Field::Yaw, "yaw actoryaw rotationyaw facing", ANGLE_UNITS),
    (Field::Mode, "mode movementmode movemode", NO_UNIT),
    (Field::Crouched, "crouched iscrouched biscrouched", NO_UNIT),
];

type VectorField = fn(Option<usize>) -> Field;

/// The first name of positions is empty, for a bare `x`.
const VECTORS: [(VectorField, &str, Units); 4] = [
    (Field::Position, " p pos position loc location actorlocation world", &LENGTH_UNITS),
    (Field::Velocity, "v vel velocity", SPEED_UNITS),
    (
        Field::Input,
        "input in i move movement moveinput movementinput inputvector lastinput lastinputvector",
        NO_UNIT,
    ),
    (Field::Acceleration, "a acc accel acceleration currentacceleration", NO_UNIT),
];

fn field_of(heading: &str) -> Option<(Field, f64)> {
    if let Some(name) = heading.strip_prefix(CUSTOM_PREFIX).filter(|name| !name.contains("mode")) {
        return Some((Field::Custom(name.into()), 1.0));
    }
    let key = heading_key(heading);
    let scale_of = |name: &str, units: Units| {
        let unit = key.strip_prefix(name).filter(|_| !name.is_empty())?;
        units.iter().find(|(known, _)| *known == unit).map(|&(_, scale)| scale)
    };
    let scalar = SCALARS.iter().find_map(|(field, names, units)| {
        Some((field.clone(), names.split(' ').find_map(|name| scale_of(name, units))?))
    });
    let vector = |(field, names, units): &(VectorField, &str, Units)| {
        names.split(' ').find_map(|name| {
            let part = |(index, axis)| {
                let spellings = [format!("{name}{axis}"), format!("{axis}{name}")];
                Some((field(Some(index)), spellings.iter().find_map(|it| scale_of(it, units))?))
            };
            let whole = || Some((field(None), scale_of(name, units).filter(|_| name.len() > 2)?));
            "xyz".chars().enumerate().find_map(part).or_else(whole)
        })
    };
    scalar.or_else(|| VECTORS.iter().find_map(vector))
}

#[derive(Default)]
pub struct Columns {
    pub used: Vec<Column>,
    /// Headings that mean nothing here.
    pub unused: Vec<String>,
    /// Two headings for one thing.
    pub repeated: Option<[String; 2]>,
    pub count: usize,
}

impl Columns {
    pub fn of(headings: &[String]) -> Self {
        let mut columns = Self { count: headings.len(), ..Self::default() };
        for (index, heading) in headings.iter().enumerate().filter(|(_, it)| !it.is_empty()) {
            let Some((field, scale)) = field_of(heading) else {
                columns.unused.push(heading.clone());
                continue;
            };
            match columns.used.iter().find(|known| known.field == field) {
                Some(known) => columns.repeated = Some([known.heading.clone(), heading.clone()]),
                None => columns.used.push(Column { index, heading: heading.clone(), field, scale }),
            }
        }
        columns
    }

    pub fn has(&self, field: &Field) -> bool {
        self.used.iter().any(|column| column.field == *field)
    }

    /// Which axes of a vector it has.
    pub fn axes(&self, field: VectorField) -> [bool; 3] {
        [0, 1, 2].map(|axis| self.has(&field(None)) || self.has(&field(Some(axis))))
    }

    pub fn has_input(&self) -> bool {
        [Field::Input, Field::Acceleration].iter().any(|&field| self.axes(field) != [false; 3])
    }
}
