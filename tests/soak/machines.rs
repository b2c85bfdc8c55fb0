//! What moving shapes may do to a character between its updates.

use crate::distance::Path;
use crate::oracle::{Fault, Rule, Seen, Tally, events, require, standing};
use crate::solids::Solids;
use sweeplab::collision::Collider;
use sweeplab::movement::Mode;
use sweeplab::net::MoveTrace;
use sweeplab::trace::{Event, Purpose};

/// Moments between two updates at which the shapes are looked at.
const SAMPLES: u32 = 7;

/// Nothing that is attached to a base blocks the ride on it.
pub fn check_ride(update: &MoveTrace, solids: &Solids) -> Result<(), Fault> {
    let mut blocker = None;
    for event in events(update) {
        match *event {
            Event::Sweep { purpose: Purpose::Base, hit, .. } => blocker = hit.collider,
            Event::Carried { shape, .. } => {
                if let Some(Collider::Shape(blocker)) = blocker.take() {
                    require(!solids.are_attached(shape, blocker), Rule::StaysAboard, || {
                        format!("shape {blocker} blocks the ride on shape {shape}")
                    })?;
                }
            }
            _ => {}
        }
    }
    Ok(())
}

/// A shape that was clear of the capsule at `then` does not reach its axis by `now` unnoticed.
/// It leaves the solids posed at `now`.
pub fn check_passage(
    update: &MoveTrace,
    [then, now]: [f64; 2],
    solids: &mut Solids,
    tally: &mut Tally,
) -> Result<(), Fault> {
    let start = &update.start;
    let is_noticed = events(update).any(|event| match event {
        Event::Sweep { purpose: Purpose::Base, hit, .. } => hit.blocking,
        // These leave the base before the ride has ended, and a constraint holds the rider back from it.
        Event::Jump { .. }
        | Event::Imparted { .. }
        | Event::Constrained { .. }
        | Event::RootMotion { .. } => start.base.is_some(),
        _ => {
            matches!(event, Event::PushOut { .. } | Event::Crushed { .. } | Event::Teleport { .. })
        }
    });
    if !solids.any_moves()
        || is_noticed
        || start.crushed
        || matches!(start.mode, Mode::NavWalking | Mode::None)
    {
        return Ok(());
    }
    tally.add(Seen::PassagesChecked);
    let capsule = update.params.capsule(start.crouched);
    let drop = capsule.half_height - capsule.radius + start.floor.floor_dist;
    let lower_cap = start.position.with_z(start.position.z - drop);
    solids.set_time(then);
    let ride = start.base.map(|base| (base.shape, solids.frame(base.shape).to_local(lower_cap)));
    let (mut touched, mut result) = (Vec::new(), Ok(()));
    for sample in 0..=SAMPLES {
        solids.set_time(then + (now - then) * f64::from(sample) / f64::from(SAMPLES));
        let carried = ride.map_or(lower_cap, |(shape, local)| solids.frame(shape).to_world(local));
        let path: Path = standing(capsule, start.position + carried - lower_cap);
        solids.near(&path, capsule.radius, true, |(shape, _), piece| {
            let depth = piece.depth(&path, capsule.radius);
            if sample == 0 && depth > 0.0 {
                touched.push(shape);
            } else if depth.is_infinite() && !touched.contains(&shape) {
                result = Err(shape);
            }
        });
        // A ride that a fixed shape stops is not where this puts it.
        if result.is_err_and(|shape| solids.is_fixed(Some(Collider::Shape(shape)))) {
            result = Ok(());
            break;
        }
    }
    solids.set_time(now);
    result.or_else(|shape| {
        require(false, Rule::NotPassedThrough, || {
            format!("shape {shape} reaches its axis unnoticed")
        })
    })
}
