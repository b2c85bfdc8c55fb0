//! A setting's value as Unreal, C++ or a person writes it.

use crate::movement::{ParamInfo, ParamValue, Params};
use crate::tools::parse::{self, UNDECODED, finite, rotator};
use glam::DVec3;

/// Why a value is not used.
pub type Refusal = String;

fn literal(text: &str) -> Result<f64, Refusal> {
    let text = text.trim().trim_end_matches(['f', 'F']);
    let thousands = |whole: &str| {
        let mut groups = whole.trim_start_matches(['-', '+']).split(',');
        let first = groups.next().unwrap_or_default();
        (1..=3).contains(&first.len())
            && !first.starts_with('0')
            && groups.all(|group| group.len() == 3)
    };
    let plain = match text.split_once('.') {
        _ if !text.contains(',') => text.to_owned(),
        Some((whole, fraction)) if thousands(whole) => {
            format!("{}.{fraction}", whole.replace(',', ""))
        }
        None if thousands(text) => {
            return Err("Its comma may mark thousands or decimals. Write it without one.".into());
        }
        _ => text.replace(',', "."),
    };
    finite(&plain).ok_or_else(|| "It is not a plain number, and code is not run.".into())
}

/// A number, or a product such as `1.f / 33.f`, perhaps with the setting's own unit after it.
pub fn number(text: &str, unit: &str) -> Result<f64, Refusal> {
    let spellings = [
        unit,
        &unit.replace('²', "2"),
        &unit.replace('²', "^2"),
        &unit.replace('°', "deg"),
        &unit.replace(['²', '°'], &UNDECODED.to_string()),
    ];
    let bare = spellings.iter().find_map(|unit| text.strip_suffix(unit)).unwrap_or(text);
    if bare.contains(UNDECODED) {
        return Err("It has a character that is not UTF-8. Save the file as UTF-8.".into());
    }
    let mut operators = bare.matches(['*', '/']);
    let mut factors = bare.split(['*', '/']).map(literal);
    let first = factors.next().unwrap_or_else(|| literal(""))?;
    factors.try_fold(first, |product, factor| {
        Ok(if operators.next() == Some("*") { product * factor? } else { product / factor? })
    })
}

/// What is between the brackets of `(a, b)`, `{a, b}` or `FRotator(a, b)`.
pub fn arguments(text: &str) -> Option<Vec<&str>> {
    let inner = text
        .trim_start_matches("FRotator")
        .trim_start_matches("FVector")
        .trim()
        .strip_prefix(['(', '{'])?;
    Some(inner.strip_suffix([')', '}'])?.split(',').map(str::trim).collect())
}

/// `FVector`'s constants, without their `Vector`.
const NAMED_VECTORS: [(&str, DVec3); 11] = [
    ("Zero", DVec3::ZERO),
    ("One", DVec3::ONE),
    ("Forward", DVec3::X),
    ("Right", DVec3::Y),
    ("Up", DVec3::Z),
    ("Backward", DVec3::NEG_X),
    ("Left", DVec3::NEG_Y),
    ("Down", DVec3::NEG_Z),
    ("X", DVec3::X),
    ("Y", DVec3::Y),
    ("Z", DVec3::Z),
];

/// `(X=0,Y=1,Z=0)`, `FVector(0.f, 1.f, 0.f)`, `FVector::RightVector`, `[0, 1, 0]` or `0 1 0`,
/// perhaps in the brackets of a call.
pub fn vector(text: &str) -> Result<DVec3, Refusal> {
    const FORM: &str = "It is not a plain vector of three numbers, and code is not run.";
    if text.contains(['=', ':']) && !text.contains("::") {
        return parse::vector(text, 0.0).ok_or_else(|| FORM.into());
    }
    let bare = text.trim_matches(|c: char| c.is_whitespace() || "(){}[]".contains(c));
    if let Some((sign, name)) = bare.split_once("FVector::") {
        let name = name.trim_start_matches("Unit").trim_end_matches("Vector");
        let named = NAMED_VECTORS.iter().find(|known| known.0 == name.trim_end_matches("Axis"));
        return match (sign.trim(), named) {
            ("", Some(&(_, vector))) => Ok(vector),
            ("-", Some(&(_, vector))) => Ok(DVec3::ZERO - vector),
            _ => Err(FORM.into()),
        };
    }
    let list = bare.trim_start_matches("FVector").trim_start_matches([' ', '(', '{']);
    let parts: Vec<_> = match list.contains(',') {
        true => list.split(',').collect(),
        false => list.split_whitespace().collect(),
    };
    match parts[..] {
        [x, y, z] => Ok(DVec3::new(number(x, "")?, number(y, "")?, number(z, "")?)),
        [all] if bare.starts_with("FVector") => number(all, "").map(DVec3::splat),
        _ => Err(FORM.into()),
    }
}

/// As `vector`, but a part that Unreal's text leaves out is 1.
pub fn scale(text: &str) -> Result<DVec3, Refusal> {
    let scale = parse::vector(text, 1.0).map_or_else(|| vector(text), Ok)?.abs();
    if scale.min_element() > 0.0 { Ok(scale) } else { Err("A scale can't be zero.".into()) }
}

/// The two vectors of a call such as `(FVector(1, 0, 0), FVector::UpVector)`.
pub fn two_vectors(text: &str) -> Result<[DVec3; 2], Refusal> {
    let mut depth = 0;
    let between = |c: char| {
        depth += i32::from("({".contains(c)) - i32::from(")}".contains(c));
        c == ',' && depth == 1
    };
    let (first, second) = text.split_once(between).ok_or("It must be given two vectors.")?;
    Ok([vector(first)?, vector(second)?])
}

/// An enumerator as C++, copied text or the Details panel spells it.
fn choice(text: &str) -> Result<String, Refusal> {
    match text.rsplit("::").next().unwrap_or(text).replace(' ', "").as_str() {
        "UseGlobalPhysicsSetting" => {
            Err("It stands for the project's DefaultDegreesOfFreedom. Give that axis: X, Y or Z."
                .into())
        }
        "NavmeshWalking" => Ok("NavWalking".into()),
        word => Ok(word.into()),
    }
}

pub fn parse(info: &ParamInfo, text: &str) -> Result<ParamValue, Refusal> {
    if info.name == "rotation_rate" {
        // An upright capsule uses the yaw, which C++ gives second.
        if let Some(rate) = rotator(text) {
            return Ok(ParamValue::Number(rate.yaw));
        }
        let yaw = match arguments(text).as_deref() {
            _ if text == "FRotator::ZeroRotator" => "0",
            Some(["" | "ForceInit" | "ForceInitToZero"]) => "0",
            Some(&[_, yaw, _]) => yaw,
            _ => text,
        };
        if yaw != text {
            return number(yaw, "").map(ParamValue::Number);
        }
    }
    if let ParamValue::Vector(_) = info.get(&Params::default()) {
        return vector(text).map(ParamValue::Vector);
    }
    let text = arguments(text).map_or(text, |arguments| arguments[0]);
    let text = text.trim_end_matches('.');
    match info.get(&Params::default()) {
        ParamValue::Number(_) => number(text, info.unit).map(ParamValue::Number),
        ParamValue::Flag(_) => match text.to_ascii_lowercase().as_str() {
            "true" | "1" | "yes" | "on" => Ok(ParamValue::Flag(true)),
            "false" | "0" | "no" | "off" => Ok(ParamValue::Flag(false)),
            _ => Err("It must be true or false.".into()),
        },
        _ => choice(text).map(ParamValue::Choice),
    }
}

/// A value for a list: `500 cm/s`.
pub fn shown(info: &ParamInfo, params: &Params) -> String {
    match info.get(params) {
        ParamValue::Number(number) => {
            let space = if info.unit.starts_with(char::is_alphabetic) || info.unit == "/s" {
                " "
            } else {
                ""
            };
            format!("{}{space}{}", crate::tools::wording::rounded(number, 4), info.unit)
        }
        ParamValue::Flag(flag) => flag.to_string(),
        ParamValue::Choice(word) => word.replace('_', " "),
        vector @ ParamValue::Vector(_) => vector.to_string(),
    }
}
