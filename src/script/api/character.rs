//! Reading and changing the character.

use crate::math::{flat, turned};
use crate::movement::{Input, LaunchOverride, Mode, Mover};
use crate::script::Names;
use crate::script::registry::Entry;
use crate::script::value::{Answer, Args, Inputs, Settings, Tunings, Variables, as_whole};
use crate::spelling::suggestion;
use glam::DVec3;

/// Unreal packs the mode into one byte, which leaves custom modes these numbers.
const LAST_CUSTOM_MODE: i64 = 239;

const MODES: [(&str, Mode); 7] = [
    ("walking", Mode::Walking),
    ("nav_walking", Mode::NavWalking),
    ("falling", Mode::Falling),
    ("swimming", Mode::Swimming),
    ("flying", Mode::Flying),
    ("custom", Mode::Custom),
    ("none", Mode::None),
];

pub fn is_built_in_mode(name: &str) -> bool {
    MODES.iter().any(|(known, _)| *known == name)
}

/// Why `this.mode` or `this.mode_name` is never equal to a text, if it is not.
pub fn unequal_mode(property: &str, text: &str, names: &Names) -> Option<String> {
    match (property, names.find_mode(text)) {
        ("mode", Err(message)) => Some(message),
        ("mode", Ok(_)) if !is_built_in_mode(text) => Some(format!(
            "in `{text}`, `this.mode` is \"custom\". Compare `this.mode_name` instead."
        )),
        ("mode_name", Err(message)) if text != "ladder" && !text.starts_with("custom ") => {
            Some(message)
        }
        _ => None,
    }
}

pub const READINGS: &[Entry] = entries! {
    "this.position -> vector", "The capsule's centre. Writing it moves the capsule without a sweep.",
        Read |m, _, _| m.state().position;
    "this.position = vector", "", Act |m, a, _| m.set_position(a.vector(1));
    "this.velocity -> vector", "In cm/s, without a platform's.", Read |m, _, _| m.state().velocity;
    "this.velocity = vector", "", Act |m, a, _| m.set_velocity(a.vector(1));
    "this.acceleration -> vector", "What the stick asks for, in cm/s². During a fall's `calc_velocity`, air control has scaled it.",
        Read |m, _, _| m.acceleration();
    "this.acceleration = vector", "", Act |m, a, _| m.set_acceleration(a.vector(1));
    "this.speed -> number", "The horizontal speed.", Read |m, _, _| flat(m.state().velocity).length();
    "this.yaw -> number", "The way it faces, in degrees. A write outlasts the move only with `bUseControllerRotationYaw` off.", Read |m, _, _| m.state().yaw;
    "this.yaw = number", "", Act |m, a, _| m.set_yaw(a.number(1));
    "this.forward -> vector", "The way it faces.", Read |m, _, _| turned(DVec3::X, m.state().yaw);
    "this.right -> vector", "To the right of that.", Read |m, _, _| turned(DVec3::Y, m.state().yaw);
    "this.view_direction -> vector", "Where the player looks, up and down included.",
        Read |m, _, _| view_direction(m.input());
    "this.view_yaw -> number", "The same as an angle from +X, in degrees.", Read |m, _, _| m.input().view_yaw;
    "this.view_pitch -> number", "Degrees above the horizon.", Read |m, _, _| m.input().view_pitch;
    "this.mode -> text", "The mode, as frames spell it. Every custom mode is `\"custom\"`.",
        Read |m, _, _| m.state().mode.to_string();
    "this.mode_name -> text", "The same, but a custom mode goes by its name in `modes`, or else as `\"custom 2\"`.",
        Read |m, _, names| names.of_mode(m.state().mode, m.state().custom_index());
    "this.custom_mode -> number", "The custom mode's number, or -1 in any other mode.",
        Read |m, _, names| names.own_mode(m.state().custom_index()).map_or(-1.0, |number| number as f64);
    "this.on_ground -> bool", "It is walking, on the level or on the navigation mesh.",
        Read |m, _, _| m.state().mode.is_on_ground();
    "this.crouched -> bool", "It has the crouched capsule.", Read |m, _, _| m.state().crouched;
    "this.radius -> number", "The capsule's radius.", Read |m, _, _| m.capsule().radius;
    "this.half_height -> number", "From the capsule's centre to its tip, now.", Read |m, _, _| m.capsule().half_height;
    "this.feet -> vector", "The capsule's lowest point.", Read |m, _, _| m.feet();
    "this.floor -> floor", "What it walks on. In other modes, use `find_floor()`.", Read |m, _, _| m.state().floor;
    "this.gravity -> number", "In cm/s², with GravityScale. It is negative.", Read |m, _, _| m.params().gravity();
    "this.jump_count -> number", "Jumps since it left the ground.", Read |m, _, _| f64::from(m.state().jump.count);
    "this.jump_count = number", "", Act |m, a, _| m.set_jump_count(a.number(1) as u32);
    "this.input -> input", "The player's input, with the inputs that you declare.", Pure |_| Inputs;
    "this.state -> state", "The variables that you declare.", Pure |_| Variables;
    "this.tuning -> tuning", "The tuning values that you declare.", Pure |_| Tunings;
    "this.params -> params", "Every setting, by Unreal's name or ours. A write lasts for this move.", Pure |_| Settings;
};

pub const INPUT: &[Entry] = entries! {
    "input.move -> vector", "The stick, in world space. Its length is at most 1.", Read |m, _, _| m.input().movement;
    "input.move = vector", "", Act |m, a, _| m.set_input(Input { movement: a.vector(1), ..*m.input() });
    "input.jump -> bool", "The jump key is down.", Read |m, _, _| m.input().jump;
    "input.crouch -> bool", "The crouch key is down. Write it in `before_movement` to force a crouch.",
        Read |m, _, _| m.input().crouch;
    "input.crouch = bool", "", Act |m, a, _| m.set_input(Input { crouch: a.flag(1), ..*m.input() });
    "input.sprint -> bool", "The key of the built-in sprint is down.", Read |m, _, _| m.input().sprint;
    "input.sprint = bool", "", Act |m, a, _| m.set_input(Input { sprint: a.flag(1), ..*m.input() });
};

pub const CHANGES: &[Entry] = entries! {
    "this.launch(velocity: vector)", "Replaces the velocity and starts a fall: before the modes run, if they have yet to. From a later hook, Unreal's rules leave it for the next move.",
        Act |m, a, _| m.launch(a.vector(1));
    "this.launch(velocity: vector, xy_override: bool, z_override: bool)", "As Unreal's LaunchCharacter: a part that is not overridden is added to the velocity.",
        Act |m, a, _| m.launch(LaunchOverride { xy: a.flag(2), z: a.flag(3) }.applied(a.vector(1), m.state().velocity));
    "this.add_impulse(velocity: vector)", "Adds to the velocity at once. Upward, it lifts a walker off the ground.",
        Act |m, a, _| add_impulse(m, a.vector(1));
    "this.add_force(force: vector, dt: number)", "The same for a force that acts for `dt` seconds, divided by Mass.",
        Act |m, a, _| add_impulse(m, a.vector(1) * a.number(2) / m.params().mass);
    "this.jump()", "Jumps as a press of the key would, whatever the rules say.", Act |m, _, _| m.jump();
    "this.set_mode(mode: text)", "Changes to a built-in mode, or to a custom one by its name in `modes`.",
        Act |m, a, names| set_mode(m, &a.text(1), names);
    "this.set_mode(custom: text, number: number)", "`set_mode(\"custom\", n)` changes to a custom mode by number, from 0 to 239.",
        Act |m, a, names| set_numbered_mode(m, a, names);
    "this.set_half_height(half_height: number) -> bool", "Resizes the capsule until `reset_half_height`, keeping a walker's feet in place. Gives false if there is no room.",
        Act |m, a, _| m.set_half_height(Some(a.number(1)));
    "this.reset_half_height() -> bool", "Goes back to the standing or crouched height. Gives false if there is no room.",
        Act |m, _, _| m.set_half_height(None);
    "this.play(name: text)", "Starts one of the scenario's root-motion clips or sources.",
        Act |m, a, names| names.find_action(&a.text(1)).map(|action| m.play(action));
    "this.stop_root_motion()", "Ends every clip and source.", Act |m, _, _| m.stop_root_motion();
    "this.random() -> number", "From 0 up to 1, from a seed that is rewound and corrected with the character.",
        Query |m, _, _| m.random();
};

fn view_direction(input: &Input) -> DVec3 {
    let (up, ahead) = libm::sincos(input.view_pitch.to_radians());
    turned(DVec3::new(ahead, 0.0, up), input.view_yaw)
}

fn add_impulse(mover: &mut Mover<'_>, velocity: DVec3) {
    if velocity.z > 0.0 && mover.state().mode.is_on_ground() {
        mover.set_mode(Mode::Falling);
    }
    mover.set_velocity(mover.state().velocity + velocity);
}

impl Names {
    /// The script's number for a custom mode of the level's, unless it is another's.
    pub(in crate::script) fn own_mode(&self, index: Option<usize>) -> Option<usize> {
        index?.checked_sub(self.first_mode)
    }

    pub(in crate::script) fn of_mode(&self, mode: Mode, index: Option<usize>) -> String {
        match self.own_mode(index) {
            Some(own) => self.modes.get(own).cloned().unwrap_or_else(|| format!("custom {own}")),
            None if index.is_some() => "ladder".into(),
            None => mode.to_string(),
        }
    }

    /// A mode, with the script's number for it if it is a custom one.
    pub(in crate::script) fn find_mode(&self, name: &str) -> Answer<(Mode, usize)> {
        let built_in = MODES.iter().find(|(known, _)| *known == name).map(|&(_, mode)| (mode, 0));
        let own = self.modes.iter().position(|known| known == name).map(|own| (Mode::Custom, own));
        built_in.or(own).ok_or_else(|| {
            let mut known = self.modes.iter().map(String::as_str).chain(MODES.map(|mode| mode.0));
            format!("there is no mode named `{name}`.{}", suggestion(name, &mut known))
        })
    }
}

fn set_mode(mover: &mut Mover<'_>, name: &str, names: &Names) -> Answer<()> {
    match names.find_mode(name)? {
        (Mode::Custom, own) => mover.set_custom_mode(names.first_mode + own),
        (mode, _) => mover.set_mode(mode),
    }
    Ok(())
}

fn set_numbered_mode(mover: &mut Mover<'_>, args: &Args<'_, '_>, names: &Names) -> Answer<()> {
    if args.text(1) != "custom" {
        return set_mode(mover, &args.text(1), names);
    }
    let own = as_whole(args.number(2)).filter(|number| (0..=LAST_CUSTOM_MODE).contains(number));
    let own =
        own.ok_or(format!("a custom mode is a whole number from 0 to {LAST_CUSTOM_MODE}."))?;
    mover.set_custom_mode(names.first_mode + own as usize);
    Ok(())
}
