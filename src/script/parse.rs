//! Reads a script's text with Rhai, adapting each token to our dialect on the way.

use super::compile::Function;
use super::value::as_whole;
use super::{Problem, syntax_hints};
use rhai::{AST, Engine, Position, Token};
use std::sync::{Arc, Mutex};

/// What the script's own `calc_velocity` is called inside Rhai, where it would otherwise hide
/// `this.calc_velocity`, the stock rule.
pub const OWN_CALC_VELOCITY: &str = "own_calc_velocity_";

/// Rhai's keywords that could run text or keep a function as a value, or would hide an error.
const FORBIDDEN: [&str; 7] = ["eval", "Fn", "call", "curry", "try", "print", "debug"];

/// Tokens in order, each with its place.
pub type Tokens = [(Token, Position)];

pub struct Parsed {
    pub ast: AST,
    pub functions: Vec<Function>,
    /// The tree has lost brackets, semicolons and the cases of a `switch`.
    pub tokens: Vec<(Token, Position)>,
}

/// The name that a token is, or else `""`.
pub fn word(token: &Token) -> &str {
    if let Token::Identifier(name) = token { name } else { "" }
}

/// What has been read so far, since Rhai's tree does not say where a function is.
#[derive(Default)]
struct Reading {
    after_fn: bool,
    in_arguments: bool,
    functions: Vec<Function>,
    tokens: Vec<(Token, Position)>,
    refused: Option<Problem>,
}

impl Reading {
    fn adapt(&mut self, token: Token, position: Position) -> Token {
        let after_fn = std::mem::replace(&mut self.after_fn, token == Token::Fn);
        let token = match token {
            Token::FloatConstant(float) => {
                as_whole(*float.0).map_or(Token::FloatConstant(float), Token::IntegerConstant)
            }
            // As a plain name, `this` is the character in every function, however it was called.
            // Words that Rhai only keeps in reserve, such as `new` and `use`, become names too.
            Token::Reserved(word)
                if word.starts_with(char::is_alphabetic)
                    && !matches!(word.as_str(), "var" | "fn") =>
            {
                Token::Identifier(word)
            }
            token => token,
        };
        match (&token, self.functions.last_mut()) {
            (Token::Identifier(name), _) if after_fn => {
                let key = if **name == "calc_velocity" { OWN_CALC_VELOCITY } else { name };
                let function =
                    Function { name: name.to_string(), key: key.into(), arguments: 0, position };
                self.functions.push(function);
                self.in_arguments = true;
                return Token::Identifier(Box::new(key.into()));
            }
            (Token::Identifier(_), Some(function)) if self.in_arguments => function.arguments += 1,
            (Token::LeftParen | Token::Comma, _) => {}
            _ => self.in_arguments = false,
        }
        token
    }
}

fn refusal(token: &Token) -> Option<String> {
    let word = match token {
        Token::MapStart => {
            return Some("a script has no maps. Use a list, or separate variables.".into());
        }
        Token::Reserved(word) => word.as_str(),
        Token::Try => "try",
        _ => return None,
    };
    let hint = if matches!(word, "print" | "debug") { " Use `this.note`." } else { "" };
    FORBIDDEN.contains(&word).then(|| format!("a script can't use `{word}`.{hint}"))
}

pub fn parse(engine: &mut Engine, source: &str) -> Result<Parsed, Problem> {
    let shared = Arc::new(Mutex::new(Reading::default()));
    let state = shared.clone();
    #[expect(deprecated, reason = "Rhai marks it as one that may change, and its version is held")]
    engine.on_parse_token(move |token, position, _| {
        let reading = &mut *state.lock().expect("nothing panics while it is held");
        if reading.refused.is_none() {
            reading.refused = refusal(&token).map(|message| Problem::at(position, message));
        }
        let token = reading.adapt(token, position);
        reading.tokens.push((token.clone(), position));
        token
    });
    // Code that is copied from a web page is often indented with no-break spaces.
    let ast = engine.compile(source.replace('\u{a0}', " "));
    let Reading { functions, tokens, refused, .. } =
        std::mem::take(&mut *shared.lock().expect("nothing panicked"));
    let ast = ast.map_err(|error| syntax_hints::explain(error, &tokens));
    refused.map_or_else(|| Ok(Parsed { ast: ast?, functions, tokens }), Err)
}
