//! The `network` part of a scenario.

use super::error::{self, At, Checked, each, optional, require, within};
use super::{Document, TICK_RATES, TIMES, is_default};
use crate::movement::Smoothing;
use crate::net::{Conditions, NetMode};
use serde::{Deserialize, Serialize};

/// The name of the standalone game's or the server's view.
pub(crate) const AUTHORITY: &str = "authority";

const MAX_CLIENTS: usize = 16;
const DEDICATED_TICK_RATE: f64 = 30.0;
const MAX_DELAY_MS: f64 = 10_000.0;

/// A stall or an outage.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "cli", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub(crate) struct Span {
    pub at: f64,
    pub duration: f64,
}

impl Span {
    pub(super) fn check(&self) -> Checked {
        within(self.at, TIMES).at("at").and(within(self.duration, TIMES).at("duration"))
    }
}

/// Declares a struct with its own fields and then those of a link's conditions. Serde's `flatten`
/// would do it, but can't refuse unknown fields.
macro_rules! with_conditions {
    ($(#[$meta:meta])* struct $name:ident { $($(#[$field_meta:meta])* $field:ident: $type:ty,)* }) => {
        with_conditions!(@ $(#[$meta])* $name { $($(#[$field_meta])* $field: $type,)* }
            latency_ms jitter_ms loss burst duplicate reorder);
    };
    (@ $(#[$meta:meta])* $name:ident { $($(#[$field_meta:meta])* $field:ident: $type:ty,)* } $($condition:ident)+) => {
        #[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
        #[cfg_attr(feature = "cli", derive(schemars::JsonSchema))]
        $(#[$meta])*
        pub(crate) struct $name {
            $($(#[$field_meta])* pub $field: $type,)*
            #[serde(skip_serializing_if = "Option::is_none")]
            pub preset: Option<String>,
            $(#[serde(skip_serializing_if = "Option::is_none")] pub $condition: Option<f64>,)+
            #[serde(skip_serializing_if = "Option::is_none")]
            pub ordered: Option<bool>,
        }

        impl $name {
            /// The conditions `base`, replaced by the preset and then by each field that is given.
            pub fn over(&self, mut base: Conditions) -> Checked<Conditions> {
                if let Some(name) = &self.preset {
                    let names = || Conditions::PRESETS.iter().map(|(name, _)| *name);
                    base = Conditions::PRESETS[error::find("preset", name, names).at("preset")?].1;
                }
                $(base.$condition = self.$condition.unwrap_or(base.$condition);)+
                base.ordered = self.ordered.unwrap_or(base.ordered);
                check_conditions(&base).map(|()| base)
            }

            /// Whether it names a preset that keeps packets in order, and leaves that as it is.
            pub fn is_ordered_by_preset(&self) -> bool {
                self.ordered.is_none() && self.over(Conditions::default()).is_ok_and(|link| link.ordered)
            }
        }
    };
}

fn check_conditions(link: &Conditions) -> Checked {
    within(link.latency_ms, 0.0..=MAX_DELAY_MS).at("latency_ms")?;
    within(link.jitter_ms, 0.0..=MAX_DELAY_MS).at("jitter_ms")?;
    within(link.loss, 0.0..=1.0).at("loss")?;
    within(link.burst, 0.0..=1000.0).at("burst")?;
    within(link.duplicate, 0.0..=1.0).at("duplicate")?;
    within(link.reorder, 0.0..=1.0).at("reorder")
}

/// Toward the server, or away from it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "cli", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
#[serde(rename_all = "snake_case")]
pub(crate) enum Direction {
    Up,
    Down,
}

with_conditions! {
    /// A change to a link. `client` and `direction` are for an event.
    #[serde(deny_unknown_fields)]
    struct LinkSpec {
        #[serde(skip_serializing_if = "Option::is_none")]
        client: Option<String>,
        #[serde(skip_serializing_if = "Option::is_none")]
        direction: Option<Direction>,
        /// Seconds from the event for which every packet is lost.
        #[serde(skip_serializing_if = "Option::is_none")]
        outage: Option<f64>,
    }
}

with_conditions! {
    #[serde(deny_unknown_fields)]
    struct ClientSpec {
        name: String,
        #[serde(skip_serializing_if = "Option::is_none")]
        tick_rate: Option<f64>,
        #[serde(skip_serializing_if = "Option::is_none")]
        clock_scale: Option<f64>,
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        hitches: Vec<Span>,
        #[serde(skip_serializing_if = "Option::is_none")]
        smoothing: Option<Smoothing>,
        #[serde(skip_serializing_if = "Option::is_none")]
        up: Option<LinkSpec>,
        #[serde(skip_serializing_if = "Option::is_none")]
        down: Option<LinkSpec>,
    }
}

impl LinkSpec {
    /// Every condition spelt out.
    pub fn exactly(link: Conditions) -> Self {
        Self {
            latency_ms: Some(link.latency_ms),
            jitter_ms: Some(link.jitter_ms),
            loss: Some(link.loss),
            burst: Some(link.burst),
            duplicate: Some(link.duplicate),
            reorder: Some(link.reorder),
            ordered: Some(link.ordered),
            ..Self::default()
        }
    }
}

impl ClientSpec {
    /// The conditions toward the server, and away from it.
    pub fn conditions(&self) -> Checked<[Conditions; 2]> {
        let both = self.over(Conditions::default())?;
        let one_way = |key, spec: &Option<LinkSpec>| {
            let Some(spec) = spec else { return Ok(both) };
            let fields = [
                ("client", spec.client.is_some()),
                ("direction", spec.direction.is_some()),
                ("outage", spec.outage.is_some()),
            ];
            error::only(&fields, "").and(spec.over(both)).at(key)
        };
        Ok([one_way("up", &self.up)?, one_way("down", &self.down)?])
    }

    fn check(&self) -> Checked {
        require(
            self.name != AUTHORITY,
            "`authority` names the server's view; choose another name.",
        )
        .at("name")?;
        optional("tick_rate", self.tick_rate, |rate| within(rate, TICK_RATES))?;
        optional("clock_scale", self.clock_scale, |scale| within(scale, 0.05..=20.0))?;
        each(&self.hitches, Span::check).at("hitches")?;
        self.conditions().map(drop)
    }
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[cfg_attr(feature = "cli", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub(crate) struct NetworkSpec {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub mode: Option<NetMode>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub seed: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub server_tick_rate: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub smoothing: Option<Smoothing>,
    pub clients: Vec<ClientSpec>,
}

impl NetworkSpec {
    pub fn net_mode(&self) -> NetMode {
        self.mode.unwrap_or(NetMode::DedicatedServer)
    }

    /// A listen server draws frames, so by default it ticks as the players do.
    pub fn server_rate(&self, document_rate: f64) -> f64 {
        let listens = self.net_mode() == NetMode::ListenServer;
        self.server_tick_rate.unwrap_or(if listens { document_rate } else { DEDICATED_TICK_RATE })
    }

    pub(super) fn check(&self) -> Checked {
        let is_server = matches!(self.net_mode(), NetMode::DedicatedServer | NetMode::ListenServer);
        require(is_server, "must be `dedicated_server` or `listen_server`.").at("mode")?;
        optional("server_tick_rate", self.server_tick_rate, |rate| within(rate, TICK_RATES))?;
        require(self.clients.len() <= MAX_CLIENTS, &format!("there can be at most {MAX_CLIENTS}."))
            .and(error::distinct(&mut self.clients.iter().map(|client| client.name.as_str())))
            .and(each(&self.clients, ClientSpec::check))
            .at("clients")
    }
}

impl Document {
    /// Whether any link is ordered by its preset alone. The first release's presets were not ordered.
    pub fn has_ordered_preset(&self) -> bool {
        let clients = || self.network.iter().flat_map(|network| &network.clients);
        let one_way = clients().flat_map(|client| [&client.up, &client.down]);
        let mut links = one_way.chain(self.events.iter().map(|event| &event.link)).flatten();
        clients().any(ClientSpec::is_ordered_by_preset) || links.any(LinkSpec::is_ordered_by_preset)
    }
}
