//! The sentence for each event, so that the page and the command line say the same thing.

use super::Total;
use crate::collision::Hit;
use crate::math::slope_degrees;
use crate::movement::trace::{
    AuthorityOutcome, CrouchOutcome, Event, FloorReport, FloorVerdict, JumpOutcome, Label,
    LandingVerdict, LedgeOutcome, Mechanism, Purpose, PushOutcome, ScriptAct, StepRejection,
    StepReport, TwoWallRule,
};
use crate::net::describe::vector;
use std::fmt::{Display, Formatter, Result};

/// Centimetres. An accepted step lower than this only slid along its obstacle.
const LEVEL_STEP: f64 = 0.05;

/// Cm/s. A smaller change of speed does not show at one decimal.
const STEADY_SPEED: f64 = 0.05;

/// Centimetres. A correction that moves the capsule less does not show at one decimal.
const IN_PLACE: f64 = 0.05;

/// A setting, to at most three decimals and without trailing zeros.
fn setting(value: f64) -> f64 {
    (value * 1000.0).round() / 1000.0
}

impl Display for Purpose {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        f.write_str(match self {
            Self::Move => "Move",
            Self::Ramp => "Ramp",
            Self::Slide => "Slide",
            Self::TwoWall => "Two-wall",
            Self::StepUp => "Up",
            Self::StepForward => "Forward",
            Self::StepDown => "Down",
            Self::Floor => "Floor",
            Self::FloorRetry => "Narrower floor",
            Self::Perch => "Perch",
            Self::HeightAdjust => "Height",
            Self::Depenetrate => "Push-out",
            Self::Base => "Platform",
            Self::Ledge => "Ledge",
            Self::Crouch => "Standing",
            Self::Water => "Water",
            Self::Projection => "Projection",
            Self::Custom => "Custom",
        })
    }
}

/// What a query is called: its game's label for it, or else its purpose.
fn title(purpose: Purpose, label: Option<Label>) -> String {
    label.map_or_else(|| purpose.to_string(), |label| label.to_string())
}

fn query(f: &mut Formatter<'_>, title: &str, kind: &str, hit: &Hit) -> Result {
    write!(f, "{title} {kind} of {:.2} cm: ", hit.trace_start.distance(hit.trace_end))?;
    if hit.start_penetrating {
        write!(f, "starts {:.2} cm inside something.", hit.penetration_depth)
    } else if hit.blocking {
        let slope = slope_degrees(hit.impact_normal.z);
        write!(f, "hits a {slope:.0}° face after {:.2} cm.", hit.distance)
    } else {
        f.write_str("clear.")
    }
}

fn too_steep(f: &mut Formatter<'_>, what: &str, slope: f64, limit: f64) -> Result {
    // Only a surface that is never walkable has a limit of 0.
    if limit == 0.0 {
        return write!(f, "{what} is a character, or is marked as unwalkable.");
    }
    write!(f, "{what} slopes {slope:.1}° and WalkableFloorAngle is {}.", setting(limit))
}

fn on_rim(f: &mut Formatter<'_>, offset: f64, limit: f64) -> Result {
    write!(
        f,
        "the contact is on the capsule's rim, {offset:.2} cm from its axis; the limit is {limit:.2}."
    )
}

impl Display for StepRejection {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        let text = match *self {
            Self::ObstacleForbids => "this obstacle can't be stepped on.",
            Self::NoStepHeight => "MaxStepHeight is 0.",
            Self::ContactTooHigh { contact_z, limit_z } => {
                let above = contact_z - limit_z;
                return write!(
                    f,
                    "the contact is on the capsule's upper cap, {above:.1} cm into it."
                );
            }
            Self::ContactBelowFloor { contact_z, floor_z } => {
                return write!(f, "the contact is {:.1} cm below the floor.", floor_z - contact_z);
            }
            Self::UpPenetrating => "the sweep up starts inside something.",
            Self::ForwardPenetrating => "the sweep forward starts inside something.",
            Self::DownPenetrating => "the sweep down starts inside something.",
            Self::NoAdvance => "even raised, the capsule can't move forward or slide.",
            Self::TooHigh { height, max_step_height } => {
                let limit = setting(max_step_height);
                return write!(f, "the step is {height:.1} cm high and MaxStepHeight is {limit}.");
            }
            Self::UnwalkableFacing { slope, walkable_angle } => {
                return too_steep(f, "the surface ahead", slope, walkable_angle);
            }
            Self::UnwalkableHigher { slope, walkable_angle } => {
                return too_steep(f, "the higher surface", slope, walkable_angle);
            }
            Self::OnRim { contact_offset, limit } => return on_rim(f, contact_offset, limit),
            Self::LandingForbids => "it came down on something that can't be stepped on.",
            Self::NoFloor => "the floor search finds nothing at the top.",
        };
        f.write_str(text)
    }
}

impl Display for StepReport {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        let limit = setting(self.max_step_height);
        let rise = self.down.map_or(0.0, |down| down.z - self.start.z);
        match (self.rejection, self.height) {
            (Some(rejection), _) => write!(f, "Blocked: {rejection}"),
            (None, Some(height)) if height > LEVEL_STEP => {
                write!(f, "Accepted: the step is {height:.1} cm high and MaxStepHeight is {limit}.")
            }
            (None, Some(_)) if rise > LEVEL_STEP => {
                write!(f, "Accepted: it rolls {rise:.1} cm higher on the edge that it stands on.")
            }
            (None, Some(_)) => f.write_str("Accepted: it came down no higher than it began."),
            (None, None) => f.write_str("Accepted: there was nothing to come down on."),
        }
    }
}

impl Display for FloorReport {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        let (gap, offset) = (self.floor.distance(), self.contact_offset);
        let slope = slope_degrees(self.floor.hit.impact_normal.z);
        let radius = setting(self.perch_radius.unwrap_or(self.capsule.radius));
        match self.verdict {
            FloorVerdict::Walkable if self.flat_base && gap < 0.0 => write!(
                f,
                "Walkable: the flat base finds a {slope:.1}° floor {:.2} cm above the feet, {offset:.1} cm from the axis.",
                -gap
            ),
            FloorVerdict::Walkable if self.flat_base => write!(
                f,
                "Walkable: a {slope:.1}° floor, {gap:.2} cm below the flat base and {offset:.1} cm from the axis."
            ),
            FloorVerdict::Walkable => {
                write!(f, "Walkable: a {slope:.1}° floor, {gap:.2} cm below.")
            }
            FloorVerdict::FoundByLine => {
                write!(
                    f,
                    "Walkable: the sweep's hit was no use, but the line finds a floor {gap:.2} cm below."
                )
            }
            FloorVerdict::Perched => write!(
                f,
                "Perched: the contact is {offset:.1} cm from the axis, past the perch radius of {radius}, but there is ground within reach."
            ),
            FloorVerdict::PerchRefused => write!(
                f,
                "Can't perch: the contact is {offset:.1} cm from the axis, past the perch radius of {radius}, with no ground within reach."
            ),
            FloorVerdict::TooSteep => {
                too_steep(f, "Not walkable: the surface", slope, self.walkable_angle)
            }
            FloorVerdict::Penetrating => {
                f.write_str("No floor: the search starts inside something.")
            }
            FloorVerdict::None => write!(f, "No floor within {:.1} cm.", self.reach),
        }
    }
}

impl Display for LandingVerdict {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        f.write_str(match *self {
            Self::Landed => "Landed.",
            Self::Ditch => "Landed: two opposed slopes form a ditch, and leave no way down.",
            Self::Wedged => "Landed: the capsule is wedged and can't move at all.",
            Self::Unwalkable { slope, walkable_angle } => {
                return too_steep(f, "No landing: the surface", slope, walkable_angle);
            }
            Self::AboveLowerCap => "No landing: the contact is above the capsule's lower cap.",
            Self::OnRim { contact_offset, limit } => {
                f.write_str("No landing: ")?;
                return on_rim(f, contact_offset, limit);
            }
            Self::PenetratingSideways => "No landing: the way out of the overlap is not upward.",
            Self::NoFloor => "No landing: the floor search finds nothing to stand on.",
        })
    }
}

impl Display for JumpOutcome {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        match *self {
            Self::Jumped { count, vz } => write!(f, "Jump {count}: takes off at {vz:.0} cm/s."),
            Self::Held { time_left } => write!(f, "Jump held: {time_left:.3} s of lift left."),
            Self::Crouched => f.write_str("No jump: the character is crouching."),
            Self::WrongMode { mode } => write!(f, "No jump: the mode is {mode}."),
            Self::Forbidden => f.write_str("No jump: the game's own rule forbids it."),
            Self::LevelPlane => f.write_str("No jump: the plane constraint forbids rising."),
            Self::NoneLeft { max_count } => {
                write!(f, "No jump: all {max_count} of JumpMaxCount are spent.")
            }
        }
    }
}

impl Display for PushOutcome {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        f.write_str(match self {
            Self::Teleported => "there is room, so the capsule is put there.",
            Self::Swept => "there is no room, so it is swept as far as it goes.",
            Self::SweptWithSecondPush => "it takes a second overlap's push as well to move.",
            Self::SweptWithMove => "it takes the intended move as well to get free.",
            Self::Stuck => "nothing moves it.",
        })
    }
}

impl Display for TwoWallRule {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        f.write_str(match self {
            Self::Crease => {
                "the corner is square or sharper, so only motion along its crease is kept"
            }
            Self::SecondWall => "the corner is blunt, so the move follows the second wall",
            Self::SameWall => "it is the same wall again, so the move is nudged away from it",
            Self::Backwards => "following the second wall would lead backwards",
        })
    }
}

impl Display for LedgeOutcome {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        f.write_str(match self {
            Self::Sideways => "the move is undone, and tried again sideways.",
            Self::Stopped => "the move is undone, and the character stops.",
            Self::FloorGone => "but the old floor is gone too, so the character falls.",
        })
    }
}

impl Display for Mechanism {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        f.write_str(match self {
            Self::PullBack => "The pull-back is off, so the move ends at the contact itself.",
            Self::StepUp => "Stepping up is off, so the obstacle is treated as a wall.",
            Self::TwoWallAdjust => "Two-wall adjust is off, so the slide forgets the first wall.",
            Self::FloorSnapping => "Floor snapping is off, so a lower floor is not looked for.",
            Self::SubStepping => "Sub-stepping is off, so the long frame is one slice.",
            Self::SlopeBoostGuard => "The slope-boost guard is off, so the slide gains height.",
            Self::CreaseGuard => "The crease guard is off, so the two walls lift the capsule.",
            Self::Depenetration => "Depenetration is off, so the capsule stays inside.",
        })
    }
}

impl Display for Event {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        match *self {
            Self::Enter { function } => write!(f, "{function:?}"),
            Self::Sweep { purpose, flat_base: Some(shape), hit, .. } => {
                let kind = if shape.yaw == 0.0 { "box sweep, unturned," } else { "box sweep" };
                query(f, &title(purpose, None), kind, &hit)
            }
            Self::Sweep { purpose, label, hit, .. } => {
                query(f, &title(purpose, label), "sweep", &hit)
            }
            Self::Line { purpose, label, hit } => query(f, &title(purpose, label), "line", &hit),
            Self::Overlap { purpose, label, blocked, .. } => {
                write!(
                    f,
                    "{} overlap test: {}.",
                    title(purpose, label),
                    if blocked { "blocked" } else { "free" }
                )
            }
            Self::Floor(report) => report.fmt(f),
            Self::StepUp(report) => report.fmt(f),
            Self::Slice { iteration, dt } => write!(f, "Slice {iteration}: {:.2} ms.", dt * 1000.0),
            Self::OutOfIterations { limit, lost } => {
                write!(
                    f,
                    "MaxSimulationIterations is {limit}, so the last {:.2} ms are lost.",
                    lost * 1000.0
                )
            }
            Self::Velocity { before, after, max_speed, braking, .. } => {
                let (before, after) = (before.length(), after.length());
                if braking {
                    write!(f, "Braking: {before:.1} to {after:.1} cm/s.")
                } else if (after - before).abs() < STEADY_SPEED {
                    write!(f, "Holding {after:.1} cm/s, capped at {max_speed:.0}.")
                } else {
                    write!(
                        f,
                        "Accelerating: {before:.1} to {after:.1} cm/s, capped at {max_speed:.0}."
                    )
                }
            }
            Self::GroundDelta { slope, delta } => {
                write!(f, "The move follows a {slope:.1}° slope, by {:+.2} cm of height.", delta.z)
            }
            Self::Slide { advances: false, .. } => {
                f.write_str("No slide: none of the move runs along the surface.")
            }
            Self::Slide { flattened, delta, .. } => {
                let note = if flattened { ", treating it as an upright wall" } else { "" };
                write!(f, "Slides {:.2} cm along the surface{note}.", delta.length())
            }
            Self::TwoWall { rule, delta, .. } => {
                write!(f, "Second wall: {rule}. {:.2} cm remain.", delta.length())
            }
            Self::SlopeBoost { rise, allowed } => {
                write!(
                    f,
                    "The slide would rise {rise:.2} cm, and is held to the move's own {allowed:.2}."
                )
            }
            Self::HeightAdjust { gap, moved } => {
                write!(
                    f,
                    "The floor gap of {gap:.2} cm is outside 1.9 to 2.4, so the capsule moves {moved:+.2}."
                )
            }
            Self::PushOut { depth, push, outcome, .. } => {
                write!(f, "{depth:.2} cm inside, so pushed {:.2} cm: {outcome}", push.length())
            }
            Self::Crushed { depth, .. } => {
                write!(
                    f,
                    "Crushed: {depth:.1} cm inside a moving shape with no way out. Held until it is free."
                )
            }
            Self::ModeChanged { from, to, .. } => {
                write!(f, "The mode changes from {from} to {to}.")
            }
            Self::CustomModeChanged { from, to, .. } => {
                write!(f, "The custom mode changes from {from} to {to}.")
            }
            Self::Variable { name, from, to, line } => {
                write!(f, "{name} changes from {} to {}", setting(from), setting(to))?;
                line.map_or(Ok(()), |line| write!(f, ", at line {line}"))?;
                f.write_str(".")
            }
            Self::Script { act, line, name, value } => match act {
                ScriptAct::Run => write!(f, "The script's {name} runs, from line {line}."),
                ScriptAct::Answer => {
                    write!(f, "The script's {name}, at line {line}, gives {value}.")
                }
                ScriptAct::Write => write!(f, "Line {line} sets {name} to {value}."),
                ScriptAct::Read => write!(f, "Line {line} reads {name}, which is {value}."),
                ScriptAct::Call => write!(f, "Line {line} calls {name}({value})."),
            },
            Self::Note { text } => text.fmt(f),
            Self::Arrow { label, from, to } => write!(f, "{label}: {:.2} cm.", from.distance(to)),
            Self::Jump { outcome } => outcome.fmt(f),
            Self::Apex { after } => {
                write!(f, "The slice is cut at the apex, after {:.2} ms.", after * 1000.0)
            }
            Self::Landing { verdict, .. } => verdict.fmt(f),
            Self::Hop { off_character: true, .. } => {
                f.write_str("A character can't be stood on, so this one hops off.")
            }
            Self::Hop { .. } => f.write_str(
                "The fall has stalled on an edge, so the character gets a small random kick.",
            ),
            Self::Ledge { outcome, .. } => write!(f, "Walking off ledges is forbidden: {outcome}"),
            Self::Crouch { outcome, half_height } => match outcome {
                CrouchOutcome::Crouched => {
                    write!(f, "Crouches to a half height of {}.", setting(half_height))
                }
                CrouchOutcome::Stood => {
                    write!(f, "Stands up to a half height of {}.", setting(half_height))
                }
                CrouchOutcome::Blocked => write!(
                    f,
                    "Can't stand: there is no room for {} cm.",
                    setting(2.0 * half_height)
                ),
            },
            Self::Turn { from, to, target } => {
                write!(f, "Turns from {from:.1}° to {to:.1}°, toward {target:.1}°.")
            }
            Self::Launch { velocity, replaces: true } => {
                write!(f, "Launched at {:.0} cm/s.", velocity.length())
            }
            Self::Launch { velocity, .. } => {
                write!(f, "An impulse adds {:.0} cm/s.", velocity.length())
            }
            Self::Teleport { from, position } => {
                write!(f, "Teleported {:.0} cm, with no sweep.", from.distance(position))
            }
            Self::Carried { delta, yaw, .. } => {
                write!(
                    f,
                    "The platform carries it {:.2} cm and turns it {yaw:.2}°.",
                    delta.length()
                )
            }
            Self::Imparted { velocity, .. } => {
                write!(f, "Leaving the platform adds {:.0} cm/s.", velocity.length())
            }
            Self::Buoyancy { immersion, acceleration } => {
                write!(
                    f,
                    "{:.0}% under water: gravity and buoyancy give {} cm/s².",
                    immersion * 100.0,
                    acceleration.round() + 0.0
                )
            }
            Self::Waterline { entering, refunded, .. } => {
                let way = if entering { "Enters" } else { "Leaves" };
                write!(f, "{way} the water; {:.2} ms go to the next mode.", refunded * 1000.0)
            }
            Self::WaterJump { vz } => write!(f, "Hops out at a low bank, at {vz:.0} cm/s."),
            Self::NavProjection { wanted, projected: Some(point) } => {
                write!(
                    f,
                    "The navigation mesh is {:.2} cm from the destination.",
                    wanted.distance(point)
                )
            }
            Self::NavProjection { .. } => f.write_str("There is no navigation mesh within reach."),
            Self::RootMotion { from, to, velocity, yaw, applied } => {
                write!(f, "The clip plays from {from:.3} to {to:.3} s: ")?;
                if applied {
                    write!(f, "its root gives {:.0} cm/s and turns {yaw:.1}°.", velocity.length())
                } else {
                    f.write_str("in this RootMotionMode its root does not move the capsule.")
                }
            }
            Self::RootMotionSource { velocity, additive, outranked, .. } => {
                let kind = if additive { "An additive" } else { "An override" };
                let note = if outranked { ", but is outranked" } else { "" };
                write!(f, "{kind} source gives {:.0} cm/s{note}.", velocity.length())
            }
            Self::SwitchedOff { mechanism } => mechanism.fmt(f),
            Self::Guard { guard, .. } => guard.fmt(f),
            Self::Constrained { removed, .. } => {
                write!(f, "The plane constraint takes {:.2} cm out of the move.", removed.length())
            }
            Self::FloorReused => {
                f.write_str("It has not moved and bAlwaysCheckFloor is off, so it keeps its floor.")
            }
            Self::BasedInAir { distance: Some(distance), .. } => {
                write!(f, "The platform is {distance:.1} cm below, so it stays the base.")
            }
            Self::BasedInAir { .. } => {
                f.write_str("The platform is no longer below it, within StayBasedInAirHeight.")
            }
            Self::PhysicsVolume { volume, terminal_velocity, fluid_friction } => write!(
                f,
                "In volume {volume}, TerminalVelocity is {} and FluidFriction is {}.",
                setting(terminal_velocity),
                setting(fluid_friction)
            ),
            Self::Force { velocity, mass } => {
                write!(f, "A force adds {:.1} cm/s to {} kg.", velocity.length(), setting(mass))
            }
            Self::Disabled => f.write_str("The mode is none, so nothing moves it."),
            Self::Trigger { volume, begin, .. } => {
                write!(f, "{} overlapping volume {volume}.", if begin { "Begins" } else { "Stops" })
            }
            Self::Correction { wrong, right, before, after, replayed } => {
                match before.distance(after) {
                    ..IN_PLACE => f.write_str("Corrected in place"),
                    tug => write!(f, "Corrected by {tug:.1} cm"),
                }?;
                write!(
                    f,
                    ": it was {:.1} cm from the server after the corrected move, and {replayed} saved moves are replayed from there.",
                    wrong.distance(right)
                )
            }
            Self::RootMotionDropped { mode, vz } => write!(
                f,
                "Root motion asks for {vz:+.0} cm/s of height, and {mode} drops that. Flying would follow it."
            ),
            Self::Overflow { dropped } => write!(
                f,
                "The saved-move buffer overflows, and its {dropped} moves are thrown away. No reply to one of them can be used."
            ),
            Self::TimeWithheld { withheld, owed } => write!(
                f,
                "The speed-hack guard is withholding {:.1} ms of this move. The client still owes {:.0} ms.",
                withheld * 1000.0,
                owed * 1000.0
            ),
            Self::Forced { silence } => write!(
                f,
                "Forced update: the client has been silent for {:.0} ms, so the server moves it by its last input.",
                silence * 1000.0
            ),
            Self::Network { step, timestamp, amount } => step.write(f, timestamp, amount),
            Self::Change { cause, position, velocity } => {
                Total::new(cause, position, velocity).fmt(f)
            }
            Self::Input { movement, jump, crouch } => write!(
                f,
                "The input is {}{}{}.",
                vector(movement),
                if jump { ", jump" } else { "" },
                if crouch { ", crouch" } else { "" }
            ),
            Self::Smoothing { from, to } => {
                write!(
                    f,
                    "The mesh was {from:.2} cm from the capsule, and smoothing leaves it {to:.2}."
                )
            }
            Self::Rpc { name, sent: true } => write!(f, "Sends the RPC {name}."),
            Self::Rpc { name, .. } => {
                write!(f, "The RPC {name} arrives, and runs before the next move.")
            }
            Self::GameEvent { name } => write!(f, "The condition of {name} comes true."),
            Self::ClientAuthority { outcome, client, server } => {
                let what = match outcome {
                    AuthorityOutcome::Unchecked => "The move is acknowledged without a check",
                    AuthorityOutcome::Accepted => "The server takes the client's position",
                    AuthorityOutcome::CorrectionIgnored => "A correction is discarded",
                };
                write!(f, "{what}: the two sides differ by {:.2} cm.", client.distance(server))
            }
            Self::ProxyUpdate { from, to } => write!(
                f,
                "An update from the server moves the capsule {:.1} cm from where extrapolation had it.",
                from.distance(to)
            ),
            Self::ServerCheck { modes_match: false, .. } => {
                f.write_str("Needs a correction: the client is in another mode.")
            }
            Self::ServerCheck { wrong_variable: Some(name), .. } => {
                write!(f, "Needs a correction: the client has another value of {name}.")
            }
            Self::ServerCheck { client, server, tolerance, good, .. } => {
                let verdict = if good { "Good move" } else { "Needs a correction" };
                write!(
                    f,
                    "{verdict}: the client is {:.2} cm off and the tolerance is {tolerance:.2}.",
                    client.distance(server)
                )
            }
        }
    }
}
