//! Groups the faults that bots met by place, and writes a scenario for each group.

use super::Context;
use super::attempt::FaultyRun;
use crate::collision::{Capsule, Filter, InitialOverlaps};
use crate::math::{turned, yaw_of};
use crate::scenario::characters::Keyframe;
use crate::scenario::expect::Expectation;
use crate::scenario::level::ShapeKind;
use crate::scenario::{Document, Fault, Scenario};
use crate::sim::Simulation;
use crate::sim::fault::Sighting;
use crate::tools::cause::{Cause, REPEAT_WINDOW};
use crate::tools::find_deciding_guards;
use glam::DVec3;

/// Capsule radii within which faults of a kind are at one place, whatever lies between.
const SAME_PLACE: f64 = 6.0;

/// Capsule radii within which faults of a kind on one mesh, in sight of each other, are one.
const SAME_FEATURE: f64 = 30.0;

/// Capsule radii within which a lesser fault is taken for a symptom of a graver one.
const SYMPTOM: f64 = 4.0;

/// Capsule radii. A run that starts at least this far from its fault is easier to follow.
const RUN_UP: f64 = 3.0;

/// Sightings kept for each group, to tell what else belongs to it.
const MOST_KEPT: usize = 64;

/// Seconds that a scenario runs on after its fault.
const RUN_ON: f64 = 0.5;

/// Seconds of each of the four jumps with which a stuck character shows that it can't get out.
const ESCAPE_JUMP_TIME: f64 = 1.0;

/// One fault at one place.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Finding {
    /// Its kind.
    pub fault: Fault,
    /// Where the capsule's centre was.
    pub position: DVec3,
    /// What happens, as a sentence.
    pub summary: String,
    /// The movement decision behind it, as a sentence, if one is.
    pub reason: Option<String>,
    /// The guards that cure it, as a sentence, if Unreal's own rules cause it.
    pub cure: Option<String>,
    /// The name of the shape most to blame, if it has one.
    pub shape: Option<String>,
    /// Whether a bot got there from one of the scenario's starts. If not, it was put down nearby.
    pub reached: bool,
    /// A short run in the whole level, with an expectation that fails because of it.
    pub scenario: Scenario,
}

pub struct Group {
    sightings: Vec<Sighting>,
    best: FaultyRun,
}

impl Context {
    fn is_same(&self, a: &Sighting, b: &Sighting) -> bool {
        let radius = self.params.capsule_radius;
        let apart = a.place.distance(b.place) / radius;
        let in_sight = || {
            let ball = Capsule::new(radius / 2.0, radius);
            !self
                .scene
                .sweep(ball, a.place, b.place, Filter::default(), InitialOverlaps::Ignore)
                .blocking
        };
        let one_shape = a.shape.filter(|_| a.shape == b.shape);
        let is_one_piece = |shape: usize| {
            self.level.geometry().is_moving(shape) || self.shapes[shape].kind != ShapeKind::Mesh
        };
        a.fault == b.fault
            && match a.fault {
                Fault::Stuck => apart < SAME_PLACE && in_sight(),
                // Both are in one slit or ditch, however long.
                Fault::ThroughGap | Fault::Wedged => apart < SAME_PLACE || in_sight(),
                _ if apart < SAME_PLACE => true,
                _ => one_shape.is_some_and(|shape| {
                    is_one_piece(shape) || (apart < SAME_FEATURE && in_sight())
                }),
            }
    }

    /// Adds a faulty run to its group, and joins the groups that it shows to be one.
    pub fn add_to_groups(&self, groups: &mut Vec<Group>, faulty: FaultyRun) {
        let sighting = faulty.sighting;
        let mut joined = Group { sightings: vec![sighting], best: faulty };
        let belongs =
            |group: &mut Group| group.sightings.iter().any(|seen| self.is_same(seen, &sighting));
        for mut group in groups.extract_if(.., belongs) {
            let cost = |faulty: &FaultyRun| {
                let run_up = faulty.document.characters[0].position - faulty.sighting.place;
                let is_abrupt = run_up.truncate().length() < RUN_UP * self.params.capsule_radius;
                (!faulty.reached, is_abrupt, faulty.tick)
            };
            if cost(&group.best) <= cost(&joined.best) {
                joined.best = group.best;
            }
            group.sightings.append(&mut joined.sightings);
            group.sightings.truncate(MOST_KEPT);
            joined.sightings = group.sightings;
        }
        groups.push(joined);
    }

    /// A bot that was put down may have started on ground that others walked to later.
    pub fn mark_reached(&self, groups: &mut [Group]) {
        for Group { best, .. } in groups {
            let start = self.coverage.at(best.document.characters[0].position);
            best.reached |= start.is_some_and(|spot| spot.reached);
        }
    }

    /// The groups that are not symptoms of another, gravest first.
    pub fn distinct<'a>(&self, groups: &'a [Group]) -> Vec<&'a FaultyRun> {
        let near = SYMPTOM * self.params.capsule_radius;
        let explains = |grave: &Group, seen: &Sighting| {
            let is_beside = |other: &Sighting| other.place.distance(seen.place) < near;
            grave.best.sighting.fault < seen.fault && grave.sightings.iter().any(is_beside)
        };
        let stands_alone = |group: &&Group| {
            !groups.iter().any(|grave| {
                (grave.best.reached || !group.best.reached) && explains(grave, &group.best.sighting)
            })
        };
        let mut runs: Vec<_> =
            groups.iter().filter(stands_alone).map(|group| &group.best).collect();
        runs.sort_by_key(|faulty| {
            (!faulty.reached, faulty.sighting.fault, faulty.sighting.place.as_ivec3().to_array())
        });
        runs
    }

    /// The run, ended soon after its fault, with the expectation that it fails.
    fn ended(faulty: &FaultyRun, tries_to_escape: bool) -> Document {
        let mut document = faulty.document.clone();
        let ticks = |seconds: f64| (seconds * faulty.document.tick_rate).ceil() as u64;
        // It faces the fault, for the camera. Its moves are in world space, so the run is the same.
        let bot = &mut document.characters[0];
        bot.yaw = yaw_of(faulty.sighting.place - bot.position).round() + 0.0;
        let mut end = faulty.tick;
        if tries_to_escape {
            for side in 0..4 {
                let key = |after: f64, jump| Keyframe {
                    at: faulty.document.start_of_tick(end + ticks(after * ESCAPE_JUMP_TIME)),
                    jump: Some(jump),
                    ..Keyframe::default()
                };
                let way = turned(DVec3::X, f64::from(side) * 90.0).round() + 0.0;
                let run = Keyframe { movement: Some(way), ..key(0.0, false) };
                document.characters[0].inputs.extend([run, key(0.15, true)]);
                end += ticks(ESCAPE_JUMP_TIME);
            }
        } else if faulty.trap.is_none() {
            end += ticks(RUN_ON);
        }
        document.duration = document.end_at_tick(end);
        let (from, to) = (Some(0.0), Some(document.duration));
        document.expect = vec![Expectation {
            from,
            to,
            never: vec![faulty.sighting.fault],
            ..Expectation::default()
        }];
        document
    }

    fn reason(&self, faulty: &FaultyRun) -> Option<String> {
        if matches!(faulty.sighting.fault, Fault::Stuck | Fault::ThroughGap | Fault::Crushed) {
            return None;
        }
        let mut simulation = Simulation::on_level(faulty.document.clone(), &self.level).ok()?;
        let traced = ((REPEAT_WINDOW * faulty.document.tick_rate).ceil() as u64).min(faulty.tick);
        (traced..faulty.tick).for_each(|_| simulation.step());
        let moves: Vec<_> = (0..traced).flat_map(|_| simulation.step_traced()).collect();
        Cause::among(&moves, 0, 0).map(|cause| cause.sentence())
    }

    pub fn finding(&self, faulty: &FaultyRun) -> Option<Finding> {
        let Sighting { fault, place, shape, .. } = faulty.sighting;
        let fails = |document: &Document| {
            Simulation::on_level(document.clone(), &self.level)
                .is_ok_and(|mut run| run.run()[0].failure.is_some())
        };
        let with_jumps = faulty.trap.map(|_| Self::ended(faulty, true)).filter(fails);
        let mut document = with_jumps.or_else(|| Some(Self::ended(faulty, false)).filter(fails))?;
        let (summary, reason) =
            (format!("The character {}.", faulty.sighting), self.reason(faulty));
        let [x, y, z] = (place.round() + 0.0).to_array();
        document.name = Some(format!("{} at ({x}, {y}, {z})", title(fault)));
        document.description =
            Some(reason.iter().fold(summary.clone(), |all, more| all + " " + more));
        let start = Simulation::on_level(document.clone(), &self.level).ok()?;
        let cure =
            find_deciding_guards(&start, 0).filter(|found| found.on).map(|found| found.sentence);
        Some(Finding {
            fault,
            position: place,
            summary,
            reason,
            cure,
            shape: shape.and_then(|shape| self.shapes[shape].name.clone()),
            reached: faulty.reached,
            scenario: Scenario { document },
        })
    }
}

/// What a list calls a fault.
pub(crate) fn title(fault: Fault) -> &'static str {
    match fault {
        Fault::ThroughGap => "Falls through a gap",
        Fault::Crushed => "Crushed",
        Fault::Inside => "Inside geometry",
        Fault::Wedged => "Wedged",
        Fault::Stuck => "Stuck",
        Fault::Thrown => "Thrown",
        Fault::Snagged => "Snagged",
        Fault::Jittering => "Jitters",
    }
}
