//! Lends the character that is being moved to the functions that a script calls.
//!
//! Rhai's values and functions must be `'static`, and a [`Mover`] is a bundle of borrows. So a
//! script's `this` holds nothing, and the borrow waits here for as long as the hook runs.

use super::Names;
use crate::movement::Mover;
use std::cell::Cell;
use std::ptr::NonNull;

pub enum Access<'c, 'm> {
    /// For the hooks that are `const` in Unreal.
    Read(&'c Mover<'m>),
    Write(&'c mut Mover<'m>),
}

/// One call of a hook.
pub struct Call<'c, 'm> {
    pub access: Access<'c, 'm>,
    pub names: &'c Names,
    pub hook: &'static str,
    /// What `calc_velocity` was given, for the stock rule: the friction, and whether it is a fluid.
    pub friction: (f64, bool),
    /// Seconds that `phys_custom` hands to the next mode.
    pub unused_time: f64,
}

impl<'m> Call<'_, 'm> {
    pub fn mover(&self) -> &Mover<'m> {
        match &self.access {
            Access::Read(mover) => mover,
            Access::Write(mover) => mover,
        }
    }

    pub fn mover_mut(&mut self) -> Result<&mut Mover<'m>, String> {
        match &mut self.access {
            Access::Write(mover) => Ok(mover),
            Access::Read(_) => Err(format!(
                "`{}` may only read, as it runs several times in a move. Do this in `before_movement`, and keep the result in a state variable.",
                self.hook
            )),
        }
    }
}

thread_local! {
    static LENT: Cell<Option<NonNull<()>>> = const { Cell::new(None) };
}

/// Puts back what was lent before, even after a panic.
struct Restore(Option<NonNull<()>>);

impl Drop for Restore {
    fn drop(&mut self) {
        LENT.set(self.0);
    }
}

/// Makes `call` available to [`borrow`] while `body` runs.
pub fn lend<T>(call: &mut Call<'_, '_>, body: impl FnOnce() -> T) -> T {
    let _restore = Restore(LENT.replace(Some(NonNull::from(call).cast())));
    body()
}

/// Runs `body` on the innermost call that is lent. `None` outside a hook.
#[expect(unsafe_code, reason = "a thread-local can't name the lifetimes of what it is lent")]
pub fn borrow<T>(body: impl FnOnce(&mut Call<'_, '_>) -> T) -> Option<T> {
    let taken = Restore(LENT.take());
    // SAFETY: only `lend` stores a pointer, made from a `&mut Call` that it holds unused until it
    // has taken the pointer away again, on this thread. The cell is empty while `body` runs, so
    // this is the only reference. `body` must accept any lifetimes, so it can neither keep a part
    // of the call nor put a shorter borrow into it.
    let call = unsafe { taken.0?.cast::<Call<'_, '_>>().as_mut() };
    Some(body(call))
}
