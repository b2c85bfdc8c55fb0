//! What would account for each episode besides settings: surfaces, and the game's own pushes.

use super::judge::{Judge, Miss, world_of};
use super::pass::{Case, Pass};
use super::trial::Trial;
use super::{GameAction, SurfaceFinding, actions, surfaces};
use crate::movement::World;
use crate::tools::wording::{brief, grouped, rounded};

/// An episode is tried again over at most so many rows, for each surface that might account for it.
const MOST_ROWS: usize = 2000;

/// Updates that may be simulated for all episodes together, which takes a few seconds.
const MOST_UPDATES: u64 = 500_000;

/// An episode with more rows left than this is no single push, and only its first is tried as one.
const MOST_PUSHES: usize = 3;

#[derive(Default)]
pub struct LevelCauses {
    pub surfaces: Vec<SurfaceFinding>,
    pub actions: Vec<GameAction>,
    /// Each row that is accounted for, with a few words on what does so.
    pub by_row: Vec<(usize, String)>,
    /// How many episodes were looked into.
    pub episodes: usize,
}

impl SurfaceFinding {
    pub(super) fn apply(&self, world: &mut World) {
        self.missing.iter().for_each(|slab| slab.add_to(world));
        // One that its parent took along is gone already.
        self.extra.into_iter().for_each(|shape| _ = world.remove_shape(shape));
    }
}

impl LevelCauses {
    pub fn credit(&mut self, rows: &[usize], words: &str) {
        self.by_row.extend(rows.iter().map(|&row| (row, words.into())));
    }

    fn add_surface(&mut self, finding: SurfaceFinding, mended: &[usize]) {
        self.credit(mended, &finding.summary);
        self.surfaces.push(SurfaceFinding { rows: mended.len(), ..finding });
    }

    /// As it is, and then carried on in its plane.
    fn try_known_surface(&mut self, trial: &mut Trial<'_, '_>, index: usize) {
        let (known, recording) = (&mut self.surfaces[index], trial.judge.recording);
        let mut mended = trial.accept(1, |world| known.apply(world));
        let capsule = world_of(&trial.before).params(trial.judge.character).capsule(false);
        if let Some(grown) =
            known.missing.and_then(|slab| slab.grown(recording, &trial.left, capsule))
        {
            let more = trial.accept(1, |world| grown.add_to(world));
            known.missing = if more.is_empty() { known.missing } else { Some(grown) };
            mended.extend(more);
        }
        known.rows += mended.len();
        let summary = known.summary.clone();
        self.credit(&mended, &summary);
    }

    fn try_extra_shapes(
        &mut self,
        trial: &mut Trial<'_, '_>,
        case: &Case,
        names: &[Option<String>],
    ) {
        for shape in surfaces::shapes_met(trial.judge, case) {
            let Some(&Miss { row, ours, .. }) = trial.left.first() else { return };
            let name = names
                .get(shape)
                .and_then(Option::as_deref)
                .map_or_else(|| format!("shape {shape}"), |name| format!("`{}`", brief(name)));
            let finding = SurfaceFinding {
                row,
                rows: 0,
                place: ours.position,
                missing: None,
                extra: Some(shape),
                summary: format!("no collision with {name}"),
                sentence: format!(
                    "The game's character passes through {name} at row {row}, so that is not in the game, or has other collision there."
                ),
            };
            let mended = trial.accept(trial.left.len().div_ceil(2), |world| finding.apply(world));
            if !mended.is_empty() {
                self.add_surface(finding, &mended);
            }
        }
    }

    fn try_missing_surfaces(&mut self, trial: &mut Trial<'_, '_>) {
        for patch in surfaces::patches(trial.judge, world_of(&trial.before), &trial.left) {
            if trial.left.is_empty() {
                return;
            }
            let slab = patch.fit(trial);
            let mended = trial.accept(1, |world| slab.add_to(world));
            if mended.is_empty() {
                continue;
            }
            let (row, noun, place) =
                (patch.first_row(), patch.noun(), slab.onto_face(patch.place()));
            let [x, y, z] = place.to_array().map(|part| rounded(part, 0));
            let summary = format!("{noun} that the level lacks");
            let sentence = format!(
                "The game has {noun} at ({x}, {y}, {z}) that the level lacks, and meets it at row {row}."
            );
            self.add_surface(
                SurfaceFinding {
                    row,
                    rows: 0,
                    place,
                    missing: Some(slab),
                    extra: None,
                    summary,
                    sentence,
                },
                &mended,
            );
            self.try_known_surface(trial, self.surfaces.len() - 1);
        }
    }

    fn try_actions(&mut self, trial: &mut Trial<'_, '_>) {
        let count = if trial.left.len() > MOST_PUSHES { 1 } else { MOST_PUSHES };
        for miss in trial.left.clone().iter().take(count) {
            let before = trial.before_row(miss.row);
            if let Some(action) = actions::find(trial.judge, &before, miss) {
                self.credit(&[miss.row], action.kind.words());
                self.actions.push(action);
            }
        }
    }

    pub fn find(judge: &mut Judge<'_>, pass: &Pass) -> Self {
        let (mut causes, limit) = (Self::default(), judge.updates() + MOST_UPDATES);
        let level = judge.document.level.expanded();
        let names: Vec<_> =
            level.iter().flat_map(|level| &level.shapes).map(|shape| shape.name.clone()).collect();
        for episode in &pass.episodes {
            let Some(case) = episode.first.as_ref().filter(|_| judge.updates() < limit) else {
                break;
            };
            let mut left = pass.misses_of(episode).to_vec();
            left.retain(|miss| miss.row < case.miss.row + MOST_ROWS);
            let end = left[left.len() - 1].row + 1;
            let mut trial = Trial { judge, before: case.before.clone(), end, left };
            (0..causes.surfaces.len())
                .for_each(|index| causes.try_known_surface(&mut trial, index));
            causes.try_extra_shapes(&mut trial, case, &names);
            causes.try_missing_surfaces(&mut trial);
            causes.try_actions(&mut trial);
            causes.episodes += 1;
        }
        for finding in &mut causes.surfaces {
            let change = if finding.missing.is_some() { "With" } else { "Without" };
            finding.sentence +=
                &format!(" {change} it, {} more of the rows agree.", grouped(finding.rows));
        }
        causes
    }
}
