//! A setting's value as Unreal, C++ or a person writes it.

use crate::movement::{ParamInfo, ParamValue, Params};
use crate::tools::parse::{UNDECODED, finite, rotator};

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

pub fn parse(info: &ParamInfo, text: &str) -> Result<ParamValue, Refusal> {
    if info.name == "rotation_rate" {
        // An upright capsule uses the yaw, which C++ gives second.
        if let Some(rate) = rotator(text) {
            return Ok(ParamValue::Number(rate.yaw));
        } else if let Some([_, yaw, _]) = arguments(text).as_deref() {
            return number(yaw, "").map(ParamValue::Number);
        }
    }
    if let (ParamValue::Vector(_), Some([x, y, z])) =
        (info.get(&Params::default()), arguments(text).as_deref())
    {
        return Ok(ParamValue::Vector([number(x, "")?, number(y, "")?, number(z, "")?].into()));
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
        ParamValue::Vector(_) => Err("It must be a vector.".into()),
        ParamValue::Choice(_) => {
            Ok(ParamValue::Choice(text.rsplit("::").next().unwrap_or(text).replace(' ', "")))
        }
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
