//! Path finding: A* over the polygons, then the taut line through the edges between them.

use super::NavMesh;
use crate::collision::{Budget, cost};
use glam::DVec3;
use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// An edge to pass through, as its two ends seen on the way in.
#[derive(Clone, Copy)]
struct Portal {
    left: DVec3,
    right: DVec3,
}

#[derive(Clone, Copy)]
struct Visit {
    cost: f64,
    entry: DVec3,
    came_from: Option<(usize, Portal)>,
}

/// Positive when `b` is to the right of `a`, seen from `apex`.
fn turn(apex: DVec3, a: DVec3, b: DVec3) -> f64 {
    (a - apex).truncate().perp_dot((b - apex).truncate())
}

impl NavMesh {
    /// The corners of a short way from one point to another, ending at the goal. Both ends are
    /// first projected within `extent`. `None` if either is off the mesh, or they are not joined.
    pub fn find_path(&self, from: DVec3, to: DVec3, extent: DVec3) -> Option<Vec<DVec3>> {
        self.find_path_within(from, to, extent, &mut Budget::default())
    }

    /// As `find_path`, paid for from `budget`. `None` too once that is overrun.
    pub(crate) fn find_path_within(
        &self,
        from: DVec3,
        to: DVec3,
        extent: DVec3,
        budget: &mut Budget,
    ) -> Option<Vec<DVec3>> {
        if budget.is_overrun() {
            return None;
        }
        let (first, start) = self.locate(from, extent, budget)?;
        let (last, goal) = self.locate(to, extent, budget)?;
        let visits = self.search((first, start), (last, goal), budget)?;
        let mut portals = vec![Portal { left: goal, right: goal }];
        let mut polygon = last;
        while let Some((previous, portal)) = visits[polygon]?.came_from {
            portals.push(portal);
            polygon = previous;
        }
        portals.reverse();
        Some(pull_taut(start, &portals))
    }

    fn search(
        &self,
        (first, start): (usize, DVec3),
        (last, goal): (usize, DVec3),
        budget: &mut Budget,
    ) -> Option<Vec<Option<Visit>>> {
        budget.spend(self.polygons.len());
        let mut visits = vec![None; self.polygons.len()];
        let mut closed = vec![false; self.polygons.len()];
        visits[first] = Some(Visit { cost: 0.0, entry: start, came_from: None });
        // The bits of a non-negative float sort as the float does.
        let mut open = BinaryHeap::from([Reverse((0u64, first))]);
        while let Some(Reverse((_, index))) = open.pop() {
            if index == last {
                return Some(visits);
            }
            if std::mem::replace(&mut closed[index], true) {
                continue;
            }
            budget.spend(cost::PATH_POLYGON);
            let (here, polygon): (Visit, _) = (visits[index]?, &self.polygons[index]);
            let middle = polygon.corners.iter().sum::<DVec3>() / polygon.corners.len() as f64;
            for (edge, &neighbour) in polygon.neighbours.iter().enumerate() {
                let Some(next) = neighbour.filter(|&next| !closed[next]) else { continue };
                let (a, b) =
                    (polygon.corners[edge], polygon.corners[(edge + 1) % polygon.corners.len()]);
                let entry = crossing(here.entry, goal, a, b);
                let cost = here.cost + here.entry.distance(entry);
                if visits[next].is_none_or(|known: Visit| cost < known.cost) {
                    let (left, right) = if turn(middle, a, b) > 0.0 { (a, b) } else { (b, a) };
                    visits[next] = Some(Visit {
                        cost,
                        entry,
                        came_from: Some((index, Portal { left, right })),
                    });
                    open.push(Reverse(((cost + entry.distance(goal)).to_bits(), next)));
                }
            }
        }
        None
    }
}

/// The point of an edge that makes the shortest way from `from` to `goal` through it.
fn crossing(from: DVec3, goal: DVec3, a: DVec3, b: DVec3) -> DVec3 {
    let (near, far) = (turn(a, b, from).abs(), turn(a, b, goal).abs());
    let through = from.lerp(goal, if near + far > 0.0 { near / (near + far) } else { 0.0 });
    let share =
        (through - a).truncate().dot((b - a).truncate()) / (b - a).truncate().length_squared();
    a.lerp(b, if share.is_finite() { share.clamp(0.0, 1.0) } else { 0.0 })
}

/// Narrows a funnel through the portals; a side that the other crosses is a corner of the path.
fn pull_taut(start: DVec3, portals: &[Portal]) -> Vec<DVec3> {
    let mut corners = Vec::new();
    let (mut apex, mut next) = (start, 0);
    'corner: while next < portals.len() {
        let mut sides = [(apex, next), (apex, next)];
        for (index, portal) in portals.iter().enumerate().skip(next) {
            for (side, point, inward) in [(0, portal.left, 1.0), (1, portal.right, -1.0)] {
                if turn(apex, sides[side].0, point) * inward < 0.0 {
                    continue;
                }
                let (other, other_index) = sides[1 - side];
                if turn(apex, other, point) * inward > 0.0 {
                    corners.push(other);
                    (apex, next) = (other, other_index + 1);
                    continue 'corner;
                }
                sides[side] = (point, index);
            }
        }
        break;
    }
    corners
        .extend(portals.last().map(|goal| goal.left).filter(|goal| corners.last() != Some(goal)));
    corners
}
