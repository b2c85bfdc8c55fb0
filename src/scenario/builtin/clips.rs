//! The built-in clips and root-motion sources.

use crate::movement::{Action, Clip, ClipKey, FinishVelocity, Source, SourceKind};
use glam::DVec3;

type Recipe = fn() -> Action;

pub(in crate::scenario) const ACTIONS: &[(&str, Recipe)] = &[
    ("roll", || Action::Clip(clip(ROLL))),
    ("lunge", || Action::Clip(clip(LUNGE))),
    ("vault", || Action::Clip(Clip { flies: true, ..clip(VAULT) })),
    ("lunge_animation", || Action::Clip(Clip { montage: false, ..clip(LUNGE) })),
    ("dash", || {
        let kind = SourceKind::Constant { velocity: DVec3::X * 1600.0, curve: vec![1.0, 1.0, 0.5] };
        source(Source { finish: FinishVelocity::Clamp(600.0), ..Source::new(kind, 0.3) })
    }),
    ("blast", || {
        let center = DVec3::new(100.0, 0.0, 0.0);
        let kind = SourceKind::Radial { center, radius: 600.0, strength: 1200.0, falloff: true };
        source(Source { additive: true, ..Source::new(kind, 0.6) })
    }),
    ("pull", || {
        let kind = SourceKind::MoveTo { target: DVec3::new(500.0, 0.0, 200.0) };
        source(Source { finish: FinishVelocity::Set(DVec3::ZERO), ..Source::new(kind, 0.5) })
    }),
    ("leap", || source(Source::new(SourceKind::Jump { distance: 500.0, height: 160.0 }, 0.8))),
];

fn source(source: Source) -> Action {
    Action::Source(Source { local: true, ..source })
}

/// Time, x, y, z, yaw, lean and tuck.
type Row = [f64; 7];

fn clip(rows: &[Row]) -> Clip {
    let key = |&[at, x, y, z, yaw, lean, tuck]: &Row| ClipKey {
        at,
        position: DVec3::new(x, y, z),
        yaw,
        lean,
        tuck,
    };
    Clip::new(rows.iter().map(key).collect())
}

const ROLL: &[Row] = &[
    [0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0],
    [0.1, 30.0, 0.0, 0.0, 0.0, 35.0, 0.6],
    [0.2, 95.0, 0.0, 0.0, 0.0, 110.0, 1.0],
    [0.5, 290.0, 0.0, 0.0, 0.0, 320.0, 1.0],
    [0.65, 345.0, 0.0, 0.0, 0.0, 360.0, 0.5],
    [0.8, 360.0, 0.0, 0.0, 0.0, 360.0, 0.0],
];

const LUNGE: &[Row] = &[
    [0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0],
    [0.1, 5.0, 0.0, 0.0, 0.0, -10.0, 0.2],
    [0.2, 80.0, 5.0, 0.0, 10.0, 30.0, 0.3],
    [0.3, 150.0, 30.0, 0.0, 35.0, 40.0, 0.4],
    [0.4, 195.0, 80.0, 0.0, 65.0, 40.0, 0.4],
    [0.5, 210.0, 135.0, 0.0, 85.0, 25.0, 0.3],
    [0.7, 210.0, 160.0, 0.0, 90.0, 0.0, 0.0],
];

const VAULT: &[Row] = &[
    [0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0],
    [0.1, 10.0, 0.0, 10.0, 0.0, 15.0, 0.3],
    [0.3, 35.0, 0.0, 105.0, 0.0, 45.0, 0.7],
    [0.4, 80.0, 0.0, 120.0, 0.0, 60.0, 0.8],
    [0.6, 190.0, 0.0, 115.0, 0.0, 20.0, 0.7],
    [0.75, 245.0, 0.0, 70.0, 0.0, -10.0, 0.3],
    [0.9, 280.0, 0.0, 10.0, 0.0, 0.0, 0.0],
];
