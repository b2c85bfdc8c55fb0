//! Runs a script's functions at the points where a game's code enters an update.

use super::Problem;
use super::compile::{Function, Script};
use super::limits::{self, ACTION_OPERATIONS};
use super::loan::{self, Access, Call};
use super::value::{Give, as_number, shown};
use crate::collision::Hit;
use crate::movement::trace::{Event, Label, ScriptAct};
use crate::movement::{Hook, HookResult, Hooks, Mode, Mover, ParamValue};
use glam::DVec3;
use rhai::{CallFnOptions, Dynamic, Scope};

/// A hook as a script sees it.
pub struct HookInfo {
    pub hook: Hook,
    /// A script may leave out any from the end.
    pub arguments: &'static [&'static str],
    pub unreal_name: &'static str,
    pub doc: &'static str,
}

macro_rules! hooks {
    ($($hook:ident($($argument:ident),*), $unreal_name:literal, $doc:literal;)+) => {
        &[$(HookInfo {
            hook: Hook::$hook,
            arguments: &[$(stringify!($argument)),*],
            unreal_name: $unreal_name,
            doc: $doc,
        }),+]
    };
}

/// In the order of [`Hook::ALL`], which is the order in a move. An RPC runs any function.
pub const HOOKS: &[HookInfo] = hooks! {
    CanJump(stock), "CanJumpInternal", "First, on each new press of the jump key. Gives whether it jumps.";
    BeforeMovement(dt), "UpdateCharacterStateBeforeMovement", "Once in each move: after the jump key, and before crouching, launches and the modes.";
    StartNewPhysics(), "StartNewPhysics", "Just before the modes, when a launch has been made.";
    MaxSpeed(stock), "GetMaxSpeed", "Gives the speed cap, in every mode. It may only read.";
    BrakingDeceleration(stock), "GetMaxBrakingDeceleration", "Gives the constant part of braking. It may only read.";
    CalcVelocity(dt, friction, fluid), "CalcVelocity", "Replaces the stock rule for the velocity, in each slice. In a fall, it has only the horizontal velocity.";
    PhysCustom(dt), "PhysCustom", "Moves the character in a custom mode.";
    SimulateCustom(dt), "MoveSmooth", "Moves another player's copy in a custom mode, with no input. Without it, the copy goes straight on.";
    ModeChanged(from, from_name), "OnMovementModeChanged", "After any change of mode, corrections and other players' copies included. It is given the old `mode` and `mode_name`.";
    Landed(hit), "Landed", "At the end of a fall, with the falling velocity. The character then walks, unless this changes the mode.";
    Hit(hit, velocity), "HandleImpact", "After a built-in mode has run into something, with the velocity that it had.";
    AfterMovement(dt), "UpdateCharacterStateAfterMovement", "Once in each move, after the modes.";
    Trigger(name, begin), "OnComponentBeginOverlap", "Last, for each trigger volume that the move entered (`begin` is true) or left.";
    Tick(dt), "Tick", "Outside the move, and so not predicted: at the end of each frame, on every machine.";
};

impl Call<'_, '_> {
    /// Puts an event in the trace, even from a hook that may only read.
    pub fn report(&mut self, event: impl FnOnce() -> Event) {
        limits::count(ACTION_OPERATIONS);
        match &mut self.access {
            Access::Write(mover) if mover.is_traced() => mover.report(event()),
            Access::Read(mover) if mover.is_traced() => mover.report_later(event()),
            _ => {}
        }
    }
}

/// For a number from the simulation, which is never NaN.
fn number(number: f64) -> Dynamic {
    number.give().unwrap_or_default()
}

impl Script {
    fn begin<'c, 'm>(&'c self, hook: Hook, access: Access<'c, 'm>) -> Call<'c, 'm> {
        Call {
            access,
            names: &self.names,
            hook: hook.name(),
            friction: (0.0, false),
            unused_time: 0.0,
        }
    }

    fn run(
        &self,
        hook: Hook,
        call: &mut Call<'_, '_>,
        arguments: &[Dynamic],
    ) -> HookResult<Dynamic> {
        let defined = self.defined[hook as usize].as_ref();
        defined
            .map_or(Ok(Dynamic::UNIT), |defined| self.run_function(defined, hook, call, arguments))
    }

    fn run_function(
        &self,
        defined: &Function,
        hook: Hook,
        call: &mut Call<'_, '_>,
        arguments: &[Dynamic],
    ) -> HookResult<Dynamic> {
        let line = defined.line();
        let event = |act, value: &str| Event::Script {
            act,
            line,
            name: Label::new(&defined.name),
            value: Label::new(value),
        };
        let answers = matches!(hook, Hook::CanJump | Hook::MaxSpeed | Hook::BrakingDeceleration);
        if !answers {
            call.report(|| event(ScriptAct::Run, ""));
        }
        let outer_line = call.mover().set_line(line);
        let (options, arguments) =
            (CallFnOptions::new().eval_ast(false), &arguments[..defined.arguments]);
        let (result, meter) = limits::metered(defined.position, || {
            loan::lend(call, || {
                let (scope, arguments) = (&mut Scope::new(), arguments.to_vec());
                self.engine.call_fn_with_options(options, scope, &self.ast, &defined.key, arguments)
            })
        });
        call.mover().owe(meter.cost());
        let result: Dynamic =
            result.map_err(|error| Problem::of_run(*error, meter.place(&self.usage.loops)))?;
        // What goes wrong with an answer is blamed on the hook's own line.
        call.mover().set_line(if answers { line } else { outer_line });
        if !answers {
            return Ok(result);
        }
        // An `if` with no `else` leaves the stock answer.
        let Some(answer) = (!result.is_unit()).then_some(result) else { return Ok(Dynamic::UNIT) };
        if as_number(&answer).is_none() {
            let wanted = if hook == Hook::CanJump { "true or false" } else { "a number" };
            let message = format!("it must give {wanted}, and gives `{}`.", shown(&answer));
            return Err(Problem::at(defined.position, message).into());
        }
        call.report(|| event(ScriptAct::Answer, &shown(&answer)));
        Ok(answer)
    }

    fn act(&self, hook: Hook, mover: &mut Mover<'_>, arguments: &[Dynamic]) -> HookResult {
        self.run(hook, &mut self.begin(hook, Access::Write(mover)), arguments).map(drop)
    }

    fn amount(&self, hook: Hook, mover: &Mover<'_>, stock: f64) -> HookResult<f64> {
        let answer =
            self.run(hook, &mut self.begin(hook, Access::Read(mover)), &[number(stock)])?;
        Ok(as_number(&answer).unwrap_or(stock))
    }

    fn is_in_own_mode(&self, mover: &Mover<'_>) -> bool {
        self.names.own_mode(mover.state().custom_index()).is_some()
    }
}

impl Hooks for Script {
    fn overrides(&self, hook: Hook) -> bool {
        self.defined.get(hook as usize).map_or(!self.helpers.is_empty(), Option::is_some)
    }

    fn can_jump(&self, mover: &mut Mover<'_>, stock: bool) -> HookResult<bool> {
        let call = &mut self.begin(Hook::CanJump, Access::Write(mover));
        let answer = self.run(Hook::CanJump, call, &[stock.into()])?;
        Ok(as_number(&answer).map_or(stock, |answer| answer != 0.0))
    }

    fn before_movement(&self, mover: &mut Mover<'_>, dt: f64) -> HookResult {
        self.act(Hook::BeforeMovement, mover, &[number(dt)])
    }

    fn start_new_physics(&self, mover: &mut Mover<'_>) -> HookResult {
        self.act(Hook::StartNewPhysics, mover, &[])
    }

    fn max_speed(&self, mover: &Mover<'_>, stock: f64) -> HookResult<f64> {
        self.amount(Hook::MaxSpeed, mover, stock)
    }

    fn braking_deceleration(&self, mover: &Mover<'_>, stock: f64) -> HookResult<f64> {
        self.amount(Hook::BrakingDeceleration, mover, stock)
    }

    fn calc_velocity(
        &self,
        mover: &mut Mover<'_>,
        dt: f64,
        friction: f64,
        fluid: bool,
    ) -> HookResult<bool> {
        let call = self.begin(Hook::CalcVelocity, Access::Write(mover));
        let arguments = [number(dt), number(friction), fluid.into()];
        let call = &mut Call { friction: (friction, fluid), ..call };
        self.run(Hook::CalcVelocity, call, &arguments).map(|_| true)
    }

    fn phys_custom(&self, mover: &mut Mover<'_>, dt: f64) -> HookResult<Option<f64>> {
        if !self.is_in_own_mode(mover) {
            return Ok(None);
        }
        let call = &mut self.begin(Hook::PhysCustom, Access::Write(mover));
        self.run(Hook::PhysCustom, call, &[number(dt)]).map(|_| Some(call.unused_time))
    }

    fn simulate_custom(&self, mover: &mut Mover<'_>, dt: f64) -> HookResult<bool> {
        if !self.is_in_own_mode(mover) {
            return Ok(false);
        }
        self.act(Hook::SimulateCustom, mover, &[number(dt)]).map(|()| true)
    }

    fn mode_changed(
        &self,
        mover: &mut Mover<'_>,
        from: Mode,
        from_custom: Option<usize>,
    ) -> HookResult {
        let names = [from.to_string(), self.names.of_mode(from, from_custom)];
        self.act(Hook::ModeChanged, mover, &names.map(Dynamic::from))
    }

    fn landed(&self, mover: &mut Mover<'_>, hit: &Hit) -> HookResult {
        self.act(Hook::Landed, mover, &[Dynamic::from(*hit)])
    }

    fn hit(&self, mover: &mut Mover<'_>, hit: &Hit, velocity: DVec3) -> HookResult {
        self.act(Hook::Hit, mover, &[Dynamic::from(*hit), Dynamic::from(velocity)])
    }

    fn after_movement(&self, mover: &mut Mover<'_>, dt: f64) -> HookResult {
        self.act(Hook::AfterMovement, mover, &[number(dt)])
    }

    fn trigger(&self, mover: &mut Mover<'_>, volume: usize, begin: bool) -> HookResult {
        self.act(Hook::Trigger, mover, &[self.names.volumes[volume].as_str().into(), begin.into()])
    }

    fn tick(&self, mover: &mut Mover<'_>, dt: f64) -> HookResult {
        self.act(Hook::Tick, mover, &[number(dt)])
    }

    fn rpc(&self, mover: &mut Mover<'_>, name: &str, value: Option<&ParamValue>) -> HookResult {
        let argument = value.map(|value| value.clone().give().unwrap_or_default());
        let Ok(index) = self.names.find_rpc(name, argument.iter().len()) else { return Ok(()) };
        let call = &mut self.begin(Hook::Rpc, Access::Write(mover));
        self.run_function(&self.helpers[index], Hook::Rpc, call, argument.as_slice()).map(drop)
    }
}
