//! What went wrong between a character's owner and the server.

use super::{NetworkNote, Tally};
use crate::explain::story::{self, Cause, Story};
use crate::movement::trace::{Event, NetStep};
use crate::net::{MoveKind, MoveTrace};
use crate::sim::Simulation;
use crate::sim::host::Peer;
use std::collections::VecDeque;

/// Corrections that are looked into. Each takes a search, and later ones seldom have a new cause.
const MOST_STORIES: usize = 400;

/// Corrections with one cause.
struct Group {
    /// Of the first.
    story: Story,
    tally: Tally,
    /// Centimetres: the most that one moved the capsule.
    tug: f64,
}

/// A move that starts a clip or source, and that the server has yet to run.
struct Play {
    tick: u64,
    timestamp: f32,
    action: usize,
}

#[derive(Default)]
pub struct Owner {
    character: usize,
    /// Its recent updates on its owner and on the server, each with its frame.
    recent: VecDeque<(u64, MoveTrace)>,
    groups: Vec<Group>,
    untold: Tally,
    overflows: Tally,
    /// Corrections of moves that were no longer saved.
    unmatched: usize,
    /// Moves that were shortened, the seconds taken from them, and the most and the last seconds owed.
    shortened: Tally,
    withheld: f64,
    owed: (f64, f64),
    /// Forced updates, and the centimetres that they covered.
    forced: Tally,
    forced_travel: f64,
    plays: Vec<Play>,
    lost_plays: Vec<Play>,
}

impl Owner {
    pub fn new(character: usize) -> Self {
        Self { character, ..Self::default() }
    }

    /// Takes a frame's traces. Those that do not count are only kept, as the past of later ones.
    pub fn observe(&mut self, simulation: &Simulation, moves: &[MoveTrace], counts: bool) {
        let (tick, character) = (simulation.tick(), self.character);
        let oldest = story::first_tick(&simulation.scenario.document, tick);
        self.recent.drain(..self.recent.partition_point(|(frame, _)| *frame < oldest));
        let known = self.recent.len();
        for trace in
            moves.iter().filter(|it| it.character == character && it.kind != MoveKind::Proxy)
        {
            self.follow_plays(trace, tick, counts);
            if counts {
                self.count(trace, tick);
            }
            self.recent.push_back((tick, trace.clone()));
        }
        for at in (known..self.recent.len()).filter(|_| counts) {
            if self.recent[at].1.kind == MoveKind::Correction {
                self.file_correction(simulation, at);
            }
        }
    }

    fn count(&mut self, trace: &MoveTrace, tick: u64) {
        for entry in &trace.entries {
            match entry.event {
                Event::Overflow { .. } => self.overflows.add(tick),
                Event::Network { step: NetStep::CorrectionUnmatched, .. } => self.unmatched += 1,
                Event::TimeWithheld { withheld, owed } => {
                    self.shortened.add(tick);
                    self.withheld += withheld;
                    self.owed = (self.owed.0.max(owed), owed);
                }
                Event::Forced { .. } => {
                    self.forced.add(tick);
                    self.forced_travel += trace.start.position.distance(trace.end.position);
                }
                _ => {}
            }
        }
    }

    /// A play is lost once the server has run a later move without it.
    fn follow_plays(&mut self, trace: &MoveTrace, tick: u64, counts: bool) {
        let Some(timestamp) = trace.timestamp else { return };
        match (trace.kind, trace.input.play) {
            (MoveKind::Move, Some(action)) => self.plays.push(Play { tick, timestamp, action }),
            (MoveKind::ServerMove, _) => {
                let passed = self.plays.extract_if(.., |play| play.timestamp <= timestamp);
                let lost: Vec<_> = passed.filter(|play| play.timestamp < timestamp).collect();
                self.lost_plays.extend(lost.into_iter().filter(|_| counts));
            }
            _ => {}
        }
    }

    fn file_correction(&mut self, simulation: &Simulation, at: usize) {
        let tick = simulation.tick();
        let told: usize = self.groups.iter().map(|group| group.tally.count).sum();
        let story = (told < MOST_STORIES).then(|| {
            let traces: Vec<_> = self.recent.iter().map(|(_, trace)| trace).collect();
            story::tell(
                &traces,
                at,
                simulation.world(0),
                simulation.scenario.document.script.as_deref(),
            )
        });
        let Some(story) = story.flatten() else { return self.untold.add(tick) };
        // These causes show in whichever value happens to part first.
        let key = |story: &Story| {
            let by_chance = matches!(story.finding.cause, Cause::OtherCharacter | Cause::Base);
            (story.finding.cause, (!by_chance).then(|| story.finding.value.clone()))
        };
        let tug = story.tug;
        let index = self.groups.iter().position(|group| key(&group.story) == key(&story));
        let index = index.unwrap_or_else(|| {
            self.groups.push(Group { story, tally: Tally::default(), tug });
            self.groups.len() - 1
        });
        let group = &mut self.groups[index];
        group.tally.add(tick);
        group.tug = group.tug.max(tug);
    }

    /// What was done to the character comes first, since it brings corrections about.
    pub fn notes(&self, simulation: &Simulation) -> Vec<NetworkNote> {
        let name = &simulation.scenario.document.characters[self.character].name;
        let incidents = [
            (self.overflows, "overflow", self.overflow_sentence(simulation)),
            (self.shortened, "time_withheld", self.withheld_sentence()),
            (self.forced, "forced", self.forced_sentence(simulation)),
        ];
        let mut notes: Vec<_> = (incidents.into_iter().filter(|(tally, ..)| tally.count > 0))
            .map(|(tally, kind, sentence)| tally.note(kind, name, sentence))
            .collect();
        notes.extend(self.lost_play_note(simulation, name));
        let mut groups: Vec<_> = self.groups.iter().collect();
        groups.sort_by_key(|group| std::cmp::Reverse(group.tally.count));
        notes.extend(
            groups.iter().map(|group| group.tally.note("correction", name, group.sentence())),
        );
        if self.untold.count > 0 {
            let sentence =
                format!("The cause was not looked for in {}.", self.untold.of("other correction"));
            notes.push(self.untold.note("correction", name, sentence));
        }
        notes
    }

    fn overflow_sentence(&self, simulation: &Simulation) -> String {
        let limit = simulation.world(0).params(self.character).max_saved_move_count;
        let mut sentence = format!(
            "The saved-move buffer overflows: {}. The owner makes more moves than MaxSavedMoveCount, {limit}, before a reply arrives, and throws them all away.",
            self.overflows.of("overflow")
        );
        if let (1.., Peer::Authority(server)) = (self.unmatched, &simulation.now.hosts[0].peer) {
            sentence += &format!(
                " It ignores {} of the server's corrections, as it no longer has their moves, and is {:.0} cm off at the last check.",
                self.unmatched,
                server.client_error(self.character)
            );
        }
        sentence
    }

    fn withheld_sentence(&self) -> String {
        format!(
            "The client's clock runs ahead, so the speed-hack guard is withholding time: {:.0} ms in all, in {}. The client owes up to {:.0} ms, and {:.0} ms after the last of them.",
            self.withheld * 1000.0,
            self.shortened.of("move"),
            self.owed.0 * 1000.0,
            self.owed.1 * 1000.0
        )
    }

    fn forced_sentence(&self, simulation: &Simulation) -> String {
        format!(
            "The server hears nothing for longer than MAXCLIENTUPDATEINTERVAL, {} s, so it moves the character {:.0} cm by its last input, in {}.",
            simulation.world(0).params(self.character).max_client_update_interval,
            self.forced_travel,
            self.forced.of("forced update")
        )
    }

    fn lost_play_note(&self, simulation: &Simulation, name: &str) -> Option<NetworkNote> {
        let document = &simulation.scenario.document;
        let (mut tally, mut actions) = (Tally::default(), Vec::new());
        for play in &self.lost_plays {
            let action = document.action_names().nth(play.action)?;
            // Only an input's play travels in the move. An event's is the game's to send.
            let mut keys = document.characters[self.character].inputs.iter();
            if keys.any(|key| key.play.as_deref() == Some(action)) {
                tally.add(play.tick);
                actions.extend((!actions.contains(&action)).then_some(action));
            }
        }
        let sentence = format!(
            "The server never plays {}: {}. The move that carried it was lost or overtaken, and a later move does not ask again.",
            actions.join(" or "),
            tally.of("lost play")
        );
        (tally.count > 0).then(|| tally.note("lost_play", name, sentence))
    }
}

impl Group {
    fn sentence(&self) -> String {
        let size = match self.tally.count {
            1 => format!("which moves the capsule {:.1} cm", self.tug),
            _ => format!("of which the largest moves the capsule {:.1} cm", self.tug),
        };
        format!("{}, {size}. {}", self.tally.of("correction"), self.story.sentences())
    }
}
