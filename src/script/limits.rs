//! What a script may use, so that a link is safe to open. `docs/scripts.md` lists these.

use rhai::{Dynamic, Engine, Position};
use std::cell::Cell;
use std::ops::Range;

/// Bytes of source.
pub const MAX_SOURCE: usize = 64_000;

/// Steps of the interpreter in one call of a hook, with the hooks that it sets off.
pub const MAX_OPERATIONS: u32 = 50_000;

/// What a query or a change to the character counts as. It bounds the size of a trace.
pub const ACTION_OPERATIONS: u32 = 25;

/// Units of the work budget for each operation, which takes about 100 ns in wasm.
const OPERATION_COST: u32 = 8;

/// More than a statement takes between two calls.
const STATEMENT_OPERATIONS: u32 = 16;

pub const MAX_CALL_DEPTH: usize = 16;
pub const MAX_NESTING: usize = 64;
const MAX_FUNCTIONS: usize = 128;
const MAX_LOCALS: usize = 128;
const MAX_TEXT: usize = 1000;
pub const MAX_LIST: usize = 256;

/// Bytes, of the 1 MB that wasm has. Each depth has its own limit, but their product is too large.
const MAX_STACK: usize = 500_000;

/// The limit that stopped a script.
#[derive(Clone, Copy)]
pub enum Exceeded {
    Operations,
    Stack,
}

/// What the outermost running hook has used.
#[derive(Clone, Copy)]
pub struct Meter {
    operations: u32,
    is_nested: bool,
    stack_start: usize,
    /// The last function or operator that was called, and the operations until then.
    last_call: (Position, u32),
}

impl Meter {
    /// Units of the work budget. A nested call's are counted with the outer one's.
    pub fn cost(&self) -> u32 {
        if self.is_nested { 0 } else { self.operations * OPERATION_COST }
    }

    /// Where the script was when it met a limit, which Rhai does not say. If that was the limit on
    /// operations, it is the loop that it was in.
    pub fn place(&self, loops: &[Range<Position>]) -> Position {
        let (position, operations) = self.last_call;
        let found = if self.operations - operations > STATEMENT_OPERATIONS {
            // It has long called nothing, so it may be in a loop that came after.
            loops.iter().filter(|span| span.end > position).min_by_key(|span| span.start)
        } else {
            let is_endless = self.operations > MAX_OPERATIONS;
            loops
                .iter()
                .filter(|span| is_endless && span.contains(&position))
                .min_by_key(|span| span.start)
        };
        found.map_or(position, |span| span.start)
    }
}

thread_local! {
    static METER: Cell<Option<Meter>> = const { Cell::new(None) };
}

fn stack_address() -> usize {
    let marker = 0u8;
    std::ptr::from_ref(std::hint::black_box(&marker)).addr()
}

/// Runs `body`, which begins at `start`, within the limits. A nested call shares the outer one's meter.
pub fn metered<T>(start: Position, body: impl FnOnce() -> T) -> (T, Meter) {
    let fresh = Meter {
        operations: 0,
        is_nested: false,
        stack_start: stack_address(),
        last_call: (start, 0),
    };
    if METER.get().is_some() {
        return (body(), METER.get().map_or(fresh, |meter| Meter { is_nested: true, ..meter }));
    }
    METER.set(Some(fresh));
    (body(), METER.take().unwrap_or(fresh))
}

pub fn note_call(position: Position) {
    METER.set(METER.get().map(|meter| Meter { last_call: (position, meter.operations), ..meter }));
}

pub fn count(operations: u32) -> Option<Exceeded> {
    let mut meter = METER.get()?;
    meter.operations += operations;
    METER.set(Some(meter));
    if meter.operations > MAX_OPERATIONS {
        return Some(Exceeded::Operations);
    }
    (meter.stack_start.abs_diff(stack_address()) > MAX_STACK).then_some(Exceeded::Stack)
}

pub fn impose_on(engine: &mut Engine) {
    engine
        .set_max_call_levels(MAX_CALL_DEPTH)
        .set_max_expr_depths(MAX_NESTING, MAX_NESTING)
        .set_max_functions(MAX_FUNCTIONS)
        .set_max_variables(MAX_LOCALS)
        .set_max_string_size(MAX_TEXT)
        .set_max_array_size(MAX_LIST)
        .set_allow_anonymous_fn(false)
        .on_progress(|_| count(1).map(Dynamic::from));
}
