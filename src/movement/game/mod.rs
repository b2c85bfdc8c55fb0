//! The seam for a game's own code: its hooks, and the input and state that it declares.

mod calls;
mod declarations;
mod hooks;
mod mover_api;
#[cfg(feature = "tools")]
mod outside;
#[cfg(feature = "tools")]
mod scripting;
mod sprint;
mod values;

pub use declarations::{DeclarationError, Declarations, InputSpec, VariableSpec};
pub use hooks::{Hook, HookError, HookResult, Hooks};
pub use values::{Axis, Button, GameInput, GameState, Variable};

pub(super) use calls::{Calls, HookList};
pub(crate) use declarations::Switch;
#[cfg(feature = "tools")]
pub(super) use outside::Surroundings;
#[cfg(feature = "tools")]
pub(crate) use outside::{Control, Recipient, RpcRequest};
pub(super) use sprint::Sprint;
pub(crate) use values::InputSlot;
