//! What is kept of every frame that has been simulated: snapshots to seek from, and the timeline.

use crate::movement::Mode;
use crate::net::{MoveKind, MoveTrace};
use crate::scenario::Document;
use crate::sim::Simulation;
use crate::sim::moment::Moment;
use glam::DVec3;

/// Frames between snapshots, and so the most that a seek has to simulate.
const SNAPSHOT_INTERVAL: u64 = 120;

/// The first so many characters have a timeline: one for each client that there can be.
const TRACKED: usize = 16;

/// One character in one frame, in the view that plays it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sample {
    pub position: DVec3,
    /// Horizontal, in cm/s.
    pub speed: f32,
    /// Centimetres. NaN off the ground.
    pub gap: f32,
    pub mode: Mode,
    pub script_mode: Option<u8>,
    /// A bit for each kind of mark.
    pub marks: u8,
}

/// Bytes, roughly, that a snapshot takes for each character in each view.
const SNAPSHOT_BYTES: usize = 1700;

/// Bytes past which nothing more is simulated unless the user plays it.
const MAX_BYTES: usize = 600_000_000;

#[derive(Clone)]
struct Track {
    view: usize,
    samples: Vec<Sample>,
    /// For each frame, a script's numbers in that view and then on the authority.
    variables: Vec<f32>,
}

#[derive(Clone)]
pub struct Timeline {
    snapshots: Vec<Moment>,
    tracks: Vec<Track>,
    /// For each frame, the hash of it and all before it.
    hashes: Vec<u32>,
}

impl Timeline {
    pub fn new(start: &Simulation) -> Self {
        let document = &start.scenario.document;
        let track = |spec| Track {
            view: document.owner_view(spec).unwrap_or_default(),
            samples: Vec::new(),
            variables: Vec::new(),
        };
        let tracks = document.characters.iter().take(TRACKED).map(track).collect();
        let mut timeline = Self { snapshots: Vec::new(), tracks, hashes: Vec::new() };
        timeline.record(document, &start.now, &[]);
        timeline
    }

    /// The last frame that it holds.
    pub fn end(&self) -> u64 {
        self.hashes.len() as u64 - 1
    }

    /// It has taken as much memory as a page should ask for.
    pub fn is_full(&self) -> bool {
        let hosts = &self.snapshots[0].hosts;
        let snapshot = hosts.len() * hosts[0].peer.world().character_count() * SNAPSHOT_BYTES;
        let sample = size_of::<Sample>() + self.row_length() * size_of::<f32>();
        let frame = self.tracks.len() * sample + size_of::<u32>();
        (self.snapshots.len() - 1)
            .saturating_mul(snapshot)
            .saturating_add(self.hashes.len() * frame)
            > MAX_BYTES
    }

    /// Takes the frame after its last, with that frame's traces.
    pub fn record(&mut self, document: &Document, now: &Moment, moves: &[MoveTrace]) {
        if now.tick.is_multiple_of(SNAPSHOT_INTERVAL) {
            self.snapshots.push(now.clone());
        }
        self.hashes.push(now.hash_after(self.hashes.last().copied().unwrap_or_default()));
        for (character, Track { view, samples, variables }) in self.tracks.iter_mut().enumerate() {
            let state = now.hosts[*view].peer.world().state(character);
            for world in [*view, 0].map(|view| now.hosts[view].peer.world()) {
                let declared = world.level().declarations().variables();
                variables
                    .extend(declared.map(|(one, _)| world.state(character).game.get(one) as f32));
            }
            // A replay would mark the same step a second time.
            let own = moves.iter().filter(|trace| {
                (trace.view, trace.character) == (*view, character)
                    && trace.kind != MoveKind::Replay
            });
            let marks = own.flat_map(|trace| &trace.entries).filter_map(|entry| entry.event.mark());
            samples.push(Sample {
                position: state.position,
                speed: state.velocity.truncate().length() as f32,
                gap: if state.mode == Mode::Walking {
                    state.floor.distance() as f32
                } else {
                    f32::NAN
                },
                mode: state.mode,
                script_mode: document.script_mode(now.hosts[*view].peer.world(), character),
                marks: marks.fold(0, |bits, mark| bits | mark.bit()),
            });
        }
    }

    /// Forgets every frame after one.
    pub fn cut(&mut self, tick: u64) {
        self.snapshots.truncate((tick / SNAPSHOT_INTERVAL) as usize + 1);
        self.hashes.truncate(tick as usize + 1);
        let row_length = self.row_length();
        for track in &mut self.tracks {
            track.samples.truncate(tick as usize + 1);
            track.variables.truncate(track.samples.len() * row_length);
        }
    }

    /// The latest snapshot that is not after a frame.
    pub fn snapshot_before(&self, tick: u64) -> &Moment {
        &self.snapshots[((tick / SNAPSHOT_INTERVAL) as usize).min(self.snapshots.len() - 1)]
    }

    /// One for each frame. Empty for a character with no timeline.
    pub fn samples(&self, character: usize) -> &[Sample] {
        self.tracks.get(character).map_or(&[], |track| &track.samples)
    }

    fn row_length(&self) -> usize {
        2 * self.snapshots[0].hosts[0].peer.world().level().declarations().variables().count()
    }

    /// A row for each frame from one on: a script's numbers in the view that plays the character,
    /// and then on the authority.
    #[cfg(feature = "tools")]
    pub fn variables(&self, character: usize, from: usize) -> &[f32] {
        let start = from.saturating_mul(self.row_length());
        self.tracks
            .get(character)
            .and_then(|track| track.variables.get(start..))
            .unwrap_or_default()
    }

    pub fn view_of(&self, character: usize) -> usize {
        self.tracks.get(character).map_or(0, |track| track.view)
    }

    pub fn hashes(&self) -> &[u32] {
        &self.hashes
    }
}
