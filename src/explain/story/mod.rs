//! The story of one correction. No peer knows it: it comes from laying both sides' traces together.

mod cause;
mod mistake;
#[cfg(feature = "tools")]
mod reads;
mod rpc;
#[cfg(feature = "tools")]
mod script;
#[cfg(test)]
mod tests;

#[cfg(any(test, feature = "tools"))]
pub use cause::Cause;
pub use cause::Finding;
pub use mistake::Mistake;
#[cfg(feature = "tools")]
pub use script::{Evidence, line_that_wrote};

use crate::movement::trace::Event;
use crate::movement::{Declarations, Mode, State, Switch, World};
use crate::net::{MoveKind, MoveTrace};
use crate::scenario::Document;
use crate::scenario::script::ScriptSpec;
use crate::sim::moment::{Log, Moment};
use glam::DVec3;
use serde::Serialize;

/// Seconds before a correction that are searched for its cause: over two of the longest trips.
const LOOK_BACK: f64 = 8.0;

/// Cm/s. Velocities this close agree.
const SAME_VELOCITY: f64 = 1.0;

/// What one side had after the corrected move.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
pub struct Side {
    pub position: DVec3,
    pub velocity: DVec3,
    pub mode: Mode,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "wasm", derive(tsify::Tsify))]
pub struct Story {
    /// The view of the client that was corrected.
    pub view: usize,
    /// The client's timestamps of the corrected move, and of the move in which the sides parted.
    pub timestamp: f64,
    pub parted_at: f64,
    pub client: Side,
    pub server: Side,
    /// Centimetres, as the server measured them.
    pub error: f64,
    pub tolerance: f64,
    /// Centimetres that the capsule was seen to jump, once the later moves were replayed.
    pub tug: f64,
    /// The move was already on its way when an earlier correction mended the same error.
    pub repeat: bool,
    #[cfg_attr(feature = "wasm", tsify(type = "CorrectionFinding"))]
    pub finding: Finding,
    /// A sentence on the RPC that is likely to be behind it.
    pub rpc: Option<String>,
    /// The script's mistakes that are behind it, the first cause first.
    pub mistakes: Vec<Mistake>,
    /// The client's path from the corrected move on: as it had predicted it, and as replayed.
    pub predicted: Vec<DVec3>,
    pub replayed: Vec<DVec3>,
}

#[cfg(feature = "tools")]
impl Story {
    /// What differed first, and why.
    pub fn sentences(&self) -> String {
        let Finding { value, client, server, explanation, .. } = &self.finding;
        let mut all = vec![format!(
            "{value} differed first: {client} on the client, and {server} on the server."
        )];
        all.extend(self.mistakes.is_empty().then(|| explanation.to_string()));
        all.extend(self.mistakes.iter().map(Mistake::to_string));
        all.extend(self.rpc.clone().filter(|_| self.mistakes.is_empty()));
        all.join(" ")
    }
}

/// A state's position, carried to where `other` has their base, if they share one.
fn position_beside(state: &State, other: &State) -> DVec3 {
    match state.base.zip(other.base).filter(|(mine, theirs)| mine.shape == theirs.shape) {
        Some((mine, theirs)) => theirs.pose.to_world(mine.pose.to_local(state.position)),
        None => state.position,
    }
}

/// How near two states must be for the server to pass one for the other.
#[derive(Clone, Copy)]
struct Tolerance<'a> {
    /// Centimetres.
    distance: f64,
    /// Each checked variable has its own.
    declared: &'a Declarations,
}

fn agree(a: &State, b: &State, tolerance: Tolerance<'_>) -> bool {
    let mut checked = tolerance.declared.with(Switch::Checked);
    a.full_mode() == b.full_mode()
        && checked.all(|(variable, spec)| spec.agrees(a.game.get(variable), b.game.get(variable)))
        && position_beside(a, b).distance(b.position) <= tolerance.distance
        && a.velocity.distance(b.velocity) <= SAME_VELOCITY
}

/// The traces of one character, in order, from the owner and from the server.
struct Sides<'a> {
    made: Vec<&'a MoveTrace>,
    run: Vec<&'a MoveTrace>,
}

impl Sides<'_> {
    /// The index among the moves made of one that the server ran.
    fn made_as(&self, run: &MoveTrace) -> Option<usize> {
        self.made
            .iter()
            .rposition(|made| run.kind == MoveKind::ServerMove && made.timestamp == run.timestamp)
    }

    /// The first of the server's moves, up to `last`, after which the two never agreed again.
    fn first_disagreement(&self, last: usize, tolerance: Tolerance<'_>) -> usize {
        // What counts is where the client went on from, which a replay may have mended.
        let agreed_after = |run: &&MoveTrace| {
            let next = self.made_as(run).and_then(|index| self.made.get(index + 1));
            next.is_some_and(|next| agree(&next.start, &run.end, tolerance))
        };
        self.run[..last].iter().rposition(agreed_after).map_or(0, |index| index + 1)
    }
}

/// The story of the correction at a place among one character's traces. `world` is the server's.
pub fn tell(
    traces: &[&MoveTrace],
    at: usize,
    world: &World,
    script: Option<&ScriptSpec>,
) -> Option<Story> {
    let (correction, earlier) = (traces[at], &traces[..at]);
    let of_kind = |kinds: &[MoveKind]| {
        earlier.iter().copied().filter(|trace| kinds.contains(&trace.kind)).collect()
    };
    let sides = Sides {
        made: of_kind(&[MoveKind::Move]),
        run: of_kind(&[MoveKind::ServerMove, MoveKind::Forced]),
    };
    let last = sides.run.iter().rposition(|run| {
        run.kind == MoveKind::ServerMove && run.timestamp == correction.timestamp
    })?;
    let (claimed, distance) =
        sides.run[last].entries.iter().find_map(|entry| match entry.event {
            Event::ServerCheck { client, tolerance, .. } => Some((client, tolerance)),
            _ => None,
        })?;
    let tolerance = Tolerance { distance, declared: world.level().declarations() };
    let first = sides.first_disagreement(last, tolerance);
    let made = sides.made_as(sides.run[last]);
    let steps = sides.run[first..=last]
        .iter()
        .map(|&run| (sides.made_as(run).map(|index| sides.made[index]), run));

    let is_same_move = |trace: &&&MoveTrace| {
        trace.kind == MoveKind::Replay && trace.timestamp == correction.timestamp
    };
    let later = traces[at + 1..].iter().filter(|trace| trace.kind != MoveKind::Game);
    let replays = later.take_while(|trace| trace.kind == MoveKind::Replay);
    let predicted = &sides.made[made.unwrap_or(sides.made.len())..];
    let now = |state: &State| position_beside(state, &correction.end);
    let side =
        |state: &State| Side { position: now(state), velocity: state.velocity, mode: state.mode };
    let truth = &sides.run[last].end;
    // A client that does not predict has made no move, and only says where it stands.
    let standing = State { position: claimed, base: truth.base, ..correction.start };
    let steps: Vec<_> = steps.collect();
    #[cfg_attr(not(feature = "tools"), expect(unused_mut))]
    let mut finding = cause::find(&steps, correction, earlier, world, tolerance);
    let (timestamp, parted_at) = (correction.timestamp?, sides.run[first].timestamp?);
    #[cfg(feature = "tools")]
    let mistakes = script.map(|script| {
        Evidence::new(earlier, timestamp, tolerance.declared, &script.source.0)
            .of_correction(parted_at, finding.cause)
    });
    #[cfg(feature = "tools")]
    if finding.cause == Cause::GameState && mistakes.as_ref().is_some_and(Vec::is_empty) {
        finding.explanation = script::NO_MISTAKE;
    }
    #[cfg(not(feature = "tools"))]
    let mistakes = script.map(|script| match *script {});
    Some(Story {
        mistakes: mistakes.unwrap_or_default(),
        view: correction.view,
        timestamp: timestamp.into(),
        parted_at: parted_at.into(),
        client: side(predicted.first().map_or(&standing, |made| &made.end)),
        server: side(truth),
        error: claimed.distance(truth.position),
        tolerance: distance,
        tug: correction.entries.iter().find_map(|entry| match entry.event {
            Event::Correction { before, after, .. } => Some(before.distance(after)),
            _ => None,
        })?,
        repeat: earlier
            .iter()
            .rfind(is_same_move)
            .is_some_and(|replay| agree(&replay.end, truth, tolerance)),
        rpc: rpc::behind(finding.cause, steps[0].0, steps[0].1, earlier),
        finding,
        predicted: predicted.iter().map(|made| now(&made.end)).collect(),
        replayed: [&correction]
            .into_iter()
            .chain(replays)
            .map(|trace| trace.end.position)
            .collect(),
    })
}

/// The frame from which a story has to be simulated, for a correction during `tick`.
pub fn first_tick(document: &Document, tick: u64) -> u64 {
    tick.saturating_sub((LOOK_BACK * document.tick_rate) as u64)
}

/// `None` unless the character's owner applied a correction during frame `tick`. `moment` is not
/// after [`first_tick`].
pub fn of_correction(
    document: &Document,
    mut moment: Moment,
    tick: u64,
    character: usize,
) -> Option<Story> {
    let (mut log, mut before_frame) = (Log::tracing(), 0);
    while moment.tick < tick {
        before_frame = log.journal.moves.len();
        moment.step(document, &mut log);
        let fresh = log.journal.moves.split_off(before_frame);
        log.journal.moves.extend(
            fresh
                .into_iter()
                .filter(|trace| trace.character == character && trace.kind != MoveKind::Proxy),
        );
    }
    let traces: Vec<_> = log.journal.moves.iter().collect();
    let at = traces
        .iter()
        .rposition(|trace| trace.kind == MoveKind::Correction)
        .filter(|&at| at >= before_frame)?;
    tell(&traces, at, moment.hosts[0].peer.world(), document.script.as_deref())
}
