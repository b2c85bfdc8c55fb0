//! The values of JSON's numbers and strings, from text whose syntax has been checked.
//!
//! The general readers in `core` and serde_json would add 18 kB to each gzipped wasm module.

/// An `f64` holds every whole number of this many digits, and every power of ten as long.
const EXACT_DIGITS: usize = 15;

/// A short decimal. Both sides of the division are exact, so the result is correctly rounded.
fn short_decimal(text: &str) -> Option<f64> {
    let (sign, digits) = text.strip_prefix('-').map_or((1.0, text), |digits| (-1.0, digits));
    if digits.len() > EXACT_DIGITS {
        return None;
    }
    let (mut whole, mut scale, mut step) = (0.0, 1.0, 1.0);
    for byte in digits.bytes() {
        match byte {
            b'0'..=b'9' => (whole, scale) = (whole * 10.0 + f64::from(byte - b'0'), scale * step),
            b'.' => step = 10.0,
            _ => return None,
        }
    }
    Some(sign * whole / scale)
}

/// JavaScript rounds correctly too, so the bits are the same.
#[cfg(all(feature = "wasm", not(feature = "tools"), target_arch = "wasm32"))]
fn any_decimal(text: &str) -> Option<f64> {
    Some(js_sys::parse_float(text))
}

#[cfg(not(all(feature = "wasm", not(feature = "tools"), target_arch = "wasm32")))]
fn any_decimal(text: &str) -> Option<f64> {
    text.parse().ok()
}

/// The value of a finite number, or `None` for any other JSON value.
pub(super) fn number(text: &str) -> Option<f64> {
    short_decimal(text).or_else(|| any_decimal(text)).filter(|number| number.is_finite())
}

/// The value of a string. It is `None` for any other JSON value, and for half a surrogate pair.
pub(super) fn string(text: &str) -> Option<String> {
    let mut rest = text.strip_prefix('"')?.strip_suffix('"')?;
    let mut value = String::new();
    while let Some(at) = rest.bytes().position(|byte| byte == b'\\') {
        value.push_str(&rest[..at]);
        let escape = &rest[at..];
        let unit = |from: usize| {
            let digits = escape.get(from..from + 6)?.strip_prefix("\\u")?;
            u16::from_str_radix(digits, 16).ok()
        };
        let (character, length) = match escape.as_bytes().get(1)? {
            b'u' => {
                let character =
                    char::decode_utf16([unit(0)?, unit(6).unwrap_or(0)]).next()?.ok()?;
                (character, 6 * character.len_utf16())
            }
            b'b' => ('\u{8}', 2),
            b'f' => ('\u{c}', 2),
            b'n' => ('\n', 2),
            b'r' => ('\r', 2),
            b't' => ('\t', 2),
            &other => (other.into(), 2),
        };
        value.push(character);
        rest = escape.get(length..)?;
    }
    Some(value + rest)
}

#[cfg(test)]
mod tests {
    use crate::math::Random;

    #[test]
    fn numbers_have_the_bits_that_the_standard_library_gives() {
        let random = &mut Random(1);
        for turn in 0..20_000 {
            let value = (random.unit() - 0.5) * 10f64.powi(turn % 19 - 3);
            for text in [format!("{value:.*}", turn as usize % 17), format!("{value:e}")] {
                let bits = super::number(&text).map(f64::to_bits);
                assert_eq!(bits, text.parse().ok().map(f64::to_bits), "{text}");
            }
        }
        assert_eq!(["1e999", "true", "null", "\"1\"", "[1]"].map(super::number), [None; 5]);
    }

    #[test]
    fn strings_are_what_serde_json_gives() {
        let texts = [
            r#""""#,
            r#""é \"a\" \\u0041 \/\b\f\n\r\t\\""#,
            r#""\u00e9\u0041\u0000é\uD83D\uDE00\ud83d\ude00x""#,
            r#""\ud83d""#,
            r#""\ud83dééé\n""#,
            r#""\ude00\u0041""#,
            "12",
            r#"["a"]"#,
        ];
        for text in texts {
            assert_eq!(super::string(text), serde_json::from_str(text).ok(), "{text}");
        }
    }
}
