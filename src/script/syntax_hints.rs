//! Words a syntax error. Most are habits from C++, for which this says what to write instead.

use super::Problem;
use super::limits::MAX_NESTING;
use super::parse::{Tokens, word};
use super::problem::sentence;
use rhai::{LexError, ParseError, ParseErrorType, Token};

/// The hint for a token, given the one before it.
fn habit(before: &Token, token: &Token) -> Option<&'static str> {
    const TYPES: [&str; 9] =
        ["auto", "bool", "double", "float", "int", "int32", "uint8", "FVector", "FHitResult"];
    let is_number = matches!(before, Token::IntegerConstant(_) | Token::FloatConstant(_));
    Some(match token {
        Token::Reserved(symbol) => match symbol.as_str() {
            "++" | "--" => "there is no `++` or `--`. Write `+= 1` or `-= 1`.",
            "?" => "there is no `?:`. Write `if a { b } else { c }`, which gives a value.",
            "var" => "declare a variable with `let`.",
            _ => return None,
        },
        Token::Colon => {
            "there is no `::` or `:`. Name no class and no type: `let y = clamp(x, 0, 1);`."
        }
        Token::LexError(error) if matches!(**error, LexError::MalformedChar(_)) => {
            "text stands in double quotes."
        }
        Token::LexError(error) if matches!(&**error, LexError::ImproperSymbol(symbol, _) if symbol == "->") => {
            "there is no `->`. Write `.` for a member, and name no type for a result."
        }
        Token::Identifier(name) if is_number && **name == "f" => {
            "a number has no `f` after it. Write `1.5`."
        }
        Token::Identifier(_) if matches!(word(before), "void" | "function" | "def") => {
            "a function begins with `fn`, and names no types: `fn before_movement(dt) { … }`."
        }
        Token::Identifier(_) if TYPES.contains(&word(before)) => {
            "no types are named. Declare a variable with `let`, and a function with `fn`."
        }
        _ => return None,
    })
}

/// `tokens` are all that were read, which may be one more than the error's.
pub fn explain(ParseError(error, position): ParseError, tokens: &Tokens) -> Problem {
    let at = tokens.iter().rposition(|(_, place)| *place <= position).unwrap_or_default();
    let before = at.checked_sub(1).map(|index| &tokens[index]);
    let hint = (tokens.get(at))
        .and_then(|(token, _)| habit(before.map_or(&Token::EOF, |before| &before.0), token));
    if let Some(hint) = hint {
        return Problem::at(position, hint.into());
    }
    let message = match *error {
        ParseErrorType::ExprTooDeep => format!(
            "this nests over {MAX_NESTING} deep. Split it with `let`, or move a part into a function."
        ),
        ParseErrorType::MissingToken(wanted, _)
            if wanted == ";"
                && let Some(&(_, end)) = before.filter(|(_, end)| end.line() < position.line()) =>
        {
            return Problem::at(end, "this line needs a `;` at its end.".into());
        }
        ParseErrorType::ExprExpected(wanted) if wanted == "a literal" => {
            "a case of `switch` is a plain number or text. For a constant, use `if` and `==`."
                .into()
        }
        ParseErrorType::BadInput(LexError::UnexpectedInput(text))
            if let Some(letter) = text.chars().find(|letter| !letter.is_ascii()) =>
        {
            let code = u32::from(letter);
            format!("`{letter}` (U+{code:04X}) can stand only in text and comments.")
        }
        error => sentence(&error.to_string()),
    };
    Problem::at(position, message)
}
