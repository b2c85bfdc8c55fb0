//! The `events` part of a scenario: what the game does, when, and on which peers.

use super::characters::{Overrides, check_play};
use super::error::{self, At, Checked, each, optional, require, within};
use super::expect::{Range, check_range};
use super::network::LinkSpec;
use super::{Document, TIMES, builtin, is_default};
#[cfg(feature = "cli")]
use crate::math::Vector;
use crate::movement::{LaunchOverride, Mode, Params, State, VolumeKind};
use crate::net::{Conditions, RpcTarget};
#[cfg(feature = "cli")]
use crate::script::spec::{Named, StateValue};
use glam::DVec3;
use serde::{Deserialize, Serialize};

/// Events that wait for a condition or last a while. Each is looked at in every move.
const MAX_LASTING: usize = 1000;

/// Kilogram centimetres a second, or a second squared.
const MAX_FORCE: f64 = 1e10;

/// What an event waits for. All that is given must hold at once.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[cfg_attr(feature = "cli", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub(crate) struct When {
    /// The name of a trigger that the move entered.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub enter: Option<String>,
    /// The name of a trigger that the move left.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub leave: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub mode: Option<Mode>,
    #[serde(skip_serializing_if = "Option::is_none")]
    x: Option<Range>,
    #[serde(skip_serializing_if = "Option::is_none")]
    y: Option<Range>,
    #[serde(skip_serializing_if = "Option::is_none")]
    z: Option<Range>,
    #[serde(skip_serializing_if = "Option::is_none")]
    vx: Option<Range>,
    #[serde(skip_serializing_if = "Option::is_none")]
    vy: Option<Range>,
    #[serde(skip_serializing_if = "Option::is_none")]
    vz: Option<Range>,
    #[serde(skip_serializing_if = "Option::is_none")]
    speed: Option<Range>,
    #[serde(skip_serializing_if = "Option::is_none")]
    yaw: Option<Range>,
    /// It happens at most once on each peer.
    #[serde(skip_serializing_if = "is_default")]
    pub once: bool,
    /// It is tested once in each of a peer's ticks, and not after each move.
    #[serde(skip_serializing_if = "is_default")]
    pub in_tick: bool,
}

impl When {
    /// Each range with its key, and the value that it tests.
    pub fn ranges(&self, state: &State) -> [(&'static str, Option<Range>, f64); 8] {
        let State { position, velocity, yaw, .. } = *state;
        [
            ("x", self.x, position.x),
            ("y", self.y, position.y),
            ("z", self.z, position.z),
            ("vx", self.vx, velocity.x),
            ("vy", self.vy, velocity.y),
            ("vz", self.vz, velocity.z),
            ("speed", self.speed, velocity.truncate().length()),
            ("yaw", self.yaw, yaw),
        ]
    }

    /// The name of its trigger, and whether it waits for the overlap to begin.
    pub fn trigger(&self) -> Option<(&str, bool)> {
        Some((self.enter.as_deref().or(self.leave.as_deref())?, self.enter.is_some()))
    }

    fn check(&self, document: &Document) -> Checked {
        let ranges = self.ranges(&State::default());
        ranges.iter().try_for_each(|&(key, range, _)| check_range(key, range))?;
        require(self.enter.is_none() || self.leave.is_none(), "give either `enter` or `leave`.")?;
        let Some((name, enters)) = self.trigger() else {
            let tests = self.mode.is_some() || ranges.iter().any(|(_, range, _)| range.is_some());
            return require(tests, "tests nothing; add a key such as `enter`, `mode` or `x`.");
        };
        require(!self.in_tick, "does not go with a trigger, which a move raises.").at("in_tick")?;
        let triggers = document.named_triggers();
        let names = || triggers.iter().map(|(_, name)| name.as_str());
        error::find("trigger", name, names).map(drop).at(if enters { "enter" } else { "leave" })
    }
}

/// Something that the game does.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[cfg_attr(feature = "cli", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub(crate) struct EventSpec {
    /// Seconds. With `when`, the time from which it waits.
    pub at: f64,
    /// What traces and the packet diagram call it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub when: Option<Box<When>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub character: Option<String>,
    /// The one view that it happens in. Absent means all of them.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub view: Option<String>,
    /// Sends it as a reliable RPC, to happen where and when that arrives.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rpc: Option<RpcTarget>,
    /// The RPC's sender does it too, at once.
    #[serde(default, skip_serializing_if = "is_default")]
    pub local: bool,
    /// The server, having done it, sends it on.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub relay: Option<RpcTarget>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub params: Overrides,
    /// New values for the script's variables.
    #[serde(default, skip_serializing_if = "is_default")]
    #[cfg_attr(feature = "cli", schemars(with = "Named<StateValue>"))]
    pub state: Overrides,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "cli", schemars(with = "Option<Vector>"))]
    pub teleport: Option<DVec3>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub mode: Option<Mode>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "cli", schemars(with = "Option<Vector>"))]
    pub velocity: Option<DVec3>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub yaw: Option<f64>,
    #[serde(alias = "LaunchVelocity", skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "cli", schemars(with = "Option<Vector>"))]
    pub launch: Option<DVec3>,
    #[serde(alias = "bXYOverride", skip_serializing_if = "Option::is_none")]
    pub xy_override: Option<bool>,
    #[serde(alias = "bZOverride", skip_serializing_if = "Option::is_none")]
    pub z_override: Option<bool>,
    #[serde(alias = "Impulse", skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "cli", schemars(with = "Option<Vector>"))]
    pub impulse: Option<DVec3>,
    /// False divides the impulse by the mass.
    #[serde(alias = "bVelocityChange", skip_serializing_if = "Option::is_none")]
    pub velocity_change: Option<bool>,
    #[serde(alias = "Force", skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "cli", schemars(with = "Option<Vector>"))]
    pub force: Option<DVec3>,
    /// Seconds for which the force is added again in each tick.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub duration: Option<f64>,
    /// Ends all root motion.
    #[serde(default, skip_serializing_if = "is_default")]
    pub stop: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub play: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub link: Option<LinkSpec>,
    /// The user did it during play, so going back and doing something else undoes it.
    #[serde(rename = "recorded", default, skip_serializing_if = "is_default")]
    pub live: bool,
}

impl EventSpec {
    /// Whether it happens at its time, on every peer.
    pub fn is_universal(&self) -> bool {
        self.view.is_none() && self.when.is_none() && self.rpc.is_none()
    }

    /// Whether it changes the character's motion, as opposed to only its settings or a link.
    pub fn moves_character(&self) -> bool {
        let vectors = [self.teleport, self.velocity, self.launch, self.impulse, self.force];
        vectors.iter().any(Option::is_some)
            || self.stop
            || !self.state.0.is_empty()
            || (self.mode, self.yaw, &self.play) != (None, None, &None)
    }

    /// A plain launch replaces the whole velocity. Once a flag is given, the other is off, as in Unreal.
    pub fn launch_override(&self) -> LaunchOverride {
        let plain = self.xy_override.or(self.z_override).is_none();
        LaunchOverride {
            xy: self.xy_override.unwrap_or(plain),
            z: self.z_override.unwrap_or(plain),
        }
    }

    /// The index of the view that sends its RPC.
    pub fn sender(&self, document: &Document, character: usize) -> Option<usize> {
        Some(match self.rpc? {
            RpcTarget::Server => document.owner_view(&document.characters[character]).ok()?,
            _ => 0,
        })
    }

    fn check_route(&self, document: &Document) -> Checked {
        let character = document.find_character(self.character.as_deref()).at("character")?;
        let view = document.find_view(self.view.as_deref()).at("view")?;
        let in_view = |views: [usize; 2]| self.view.is_none() || views.contains(&view);
        let sender = self.sender(document, character);
        let message = "is not the RPC's sender. Only the owner calls the server, and only the server a client.";
        require(sender.is_none_or(|sender| in_view([sender; 2])), message).at("view")?;
        optional("relay", self.relay, |relay| {
            require(self.rpc == Some(RpcTarget::Server), "needs `\"rpc\": \"server\"`.")?;
            require(relay != RpcTarget::Server, "must be `client`, `multicast` or `others`.")
        })?;
        let Some(when) = &self.when else { return Ok(()) };
        let owner = document.owner_view(&document.characters[character])?;
        let message =
            "only watches the character. `when` is tested by its owner and the authority.";
        require(in_view([0, owner]), message).at("view")?;
        when.check(document).at("when")
    }

    pub fn check(&self, document: &Document) -> Checked {
        self.check_route(document)?;
        self.params.applied_to(Params::default()).at("params")?;
        document.check_script_state(&self.state).at("state")?;
        let vectors = [
            ("teleport", self.teleport),
            ("velocity", self.velocity),
            ("launch", self.launch),
            ("impulse", self.impulse),
        ];
        vectors.iter().try_for_each(|&(key, vector)| optional(key, vector, error::vector))?;
        optional("force", self.force, |force| within(force.abs().max_element(), 0.0..=MAX_FORCE))?;
        optional("duration", self.duration, |seconds| within(seconds, TIMES))?;
        optional("yaw", self.yaw, error::number)?;
        let needs = [
            ("xy_override", self.xy_override.is_none() || self.launch.is_some(), "needs `launch`."),
            ("z_override", self.z_override.is_none() || self.launch.is_some(), "needs `launch`."),
            (
                "velocity_change",
                self.velocity_change.is_none() || self.impulse.is_some(),
                "needs `impulse`.",
            ),
            ("duration", self.duration.is_none() || self.force.is_some(), "needs `force`."),
            ("local", !self.local || self.rpc.is_some(), "needs `rpc`."),
        ];
        needs.iter().try_for_each(|&(key, met, message)| require(met, message).at(key))?;
        check_play(&self.play, document)?;
        optional("link", self.link.as_ref(), |link| {
            require(document.network.is_some(), "the scenario has no network.")?;
            let timed = self.when.is_none() && self.rpc.is_none();
            require(timed, "changes at a time, so it can't have `when` or `rpc`.")?;
            optional("client", link.client.as_deref(), |name| {
                document.find_client(name).map(drop)
            })?;
            optional("outage", link.outage, |seconds| within(seconds, TIMES))?;
            link.over(Conditions::default()).map(drop)
        })
    }
}

impl Document {
    /// The triggers that have names, each with its index among the level's volumes.
    pub fn named_triggers(&self) -> Vec<(usize, String)> {
        let built_in = self.level.builtin.as_deref().and_then(|name| builtin::level(name).ok());
        let all = self.level.volumes.iter().chain(built_in.iter().flat_map(|level| &level.volumes));
        (all.enumerate().filter(|(_, volume)| volume.kind == VolumeKind::Trigger))
            .filter_map(|(index, volume)| Some((index, volume.name.clone()?)))
            .collect()
    }

    pub(super) fn check_events(&self) -> Checked {
        let lasts = |event: &&EventSpec| event.when.is_some() || event.duration.is_some();
        let limit = format!("at most {MAX_LASTING} can have `when` or `duration`.");
        require(self.events.iter().filter(lasts).count() <= MAX_LASTING, &limit)
            .and_then(|()| error::in_order(&mut self.events.iter().map(|event| event.at)))
            .and_then(|()| each(&self.events, |event| event.check(self)))
            .at("events")
    }
}
