//! A coarse map of a level's floors, joined into regions, to tell where the game is played.
//!
//! That is the largest region which is neither inside a solid nor the roof over another.

use super::ground::Ground;
use super::pieces::area;
use crate::collision::Bounds;
use glam::{DVec2, DVec3};

/// The most columns in all, and along one side.
const MAX_COLUMNS: f64 = 20_000.0;
const MAX_SIDE: f64 = 2000.0;

/// The most tests of a triangle against a column. A level of many layers gets wider columns.
const MAX_CROSSINGS: f64 = 4_000_000.0;

/// Triangles that the tests for walls may meet in all. After that, floors are joined untested.
const MAX_WORK: usize = 20_000_000;

/// Centimetres by which each column is off its place, so that it does not run down the seams.
const OFF_SEAMS: DVec3 = DVec3::new(0.0131, 0.0073, 0.0);

/// Centimetres. Surfaces this close are one, as where a solid stands on another.
const COINCIDENT: f64 = 0.1;

/// Centimetres. A ceiling within this height makes a floor indoors.
const HIGHEST_CEILING: f64 = 3000.0;

/// A region is a roof if this share of it is under the open sky, and this share is over indoors.
const ROOF_OPEN: f64 = 0.9;
const ROOF_OVER: f64 = 0.03;

/// What a floor counts for if it is a roof, or is the back of a face.
const ROOF_WORTH: f64 = 0.01;
const BACK_WORTH: f64 = 0.01;

/// Visits each of a level's triangles.
pub type Triangles<'a> = dyn Fn(&mut dyn FnMut([DVec3; 3])) + 'a;

/// The height at which the vertical through a point meets a triangle.
pub fn height_over(point: DVec3, corners: [DVec3; 3]) -> Option<f64> {
    let [a, b, c] = corners.map(|corner| (corner - point).truncate());
    let weights = DVec3::new(b.perp_dot(c), c.perp_dot(a), a.perp_dot(b));
    let weights = weights / weights.element_sum();
    weights.cmpge(DVec3::ZERO).all().then(|| weights.dot(corners.map(|corner| corner.z).into()))
}

/// Columns in rows, with one at the level's very middle.
struct Grid {
    first: DVec2,
    spacing: f64,
    sides: [usize; 2],
}

impl Grid {
    fn over(bounds: Bounds, triangles: &Triangles<'_>, finest: f64) -> Self {
        let (size, mut covered) = ((bounds.max - bounds.min).truncate(), 0.0);
        triangles(&mut |corners| {
            let own = Bounds::of(&corners);
            covered += (own.max - own.min).truncate().element_product();
        });
        let spacing = (size.element_product() / MAX_COLUMNS).max(covered / MAX_CROSSINGS).sqrt();
        let spacing = spacing.max(size.max_element() / MAX_SIDE).max(finest);
        let half = (size / 2.0 / spacing).floor();
        let first = bounds.min.midpoint(bounds.max).truncate() - half * spacing;
        Self { first, spacing, sides: half.to_array().map(|half| 2 * half as usize + 1) }
    }

    fn place(&self, column: usize) -> DVec2 {
        let cell = DVec2::new((column % self.sides[0]) as f64, (column / self.sides[0]) as f64);
        self.first + cell * self.spacing
    }

    /// The columns nearest to any part of some bounds.
    fn near(&self, bounds: Bounds) -> impl Iterator<Item = usize> + use<> {
        let [xs, ys] = [0, 1].map(|axis| {
            let cell = |at: DVec3| ((at[axis] - self.first[axis]) / self.spacing).round() as usize;
            cell(bounds.min).min(self.sides[axis] - 1)..=cell(bounds.max).min(self.sides[axis] - 1)
        });
        let width = self.sides[0];
        ys.flat_map(move |y| xs.clone().map(move |x| y * width + x))
    }
}

#[derive(Clone, Copy)]
pub struct Floor {
    pub point: DVec3,
    /// Negative on the back of a face.
    pub normal_z: f64,
    headroom: f64,
    /// Another floor of its region, or itself if it stands for the region.
    joined: usize,
}

/// The floors among one column's surfaces, which are each a height and a normal's z. Lowest first.
fn floors_in(mut surfaces: Vec<(f64, f64)>, place: DVec2, ground: &Ground) -> Vec<Floor> {
    surfaces.sort_by(|a, b| b.0.total_cmp(&a.0));
    // Coming down, a face that looks up leads into a solid, and one that looks down leads out.
    let (mut floors, mut depth, mut above) = (Vec::new(), 0, (f64::INFINITY, false));
    for level in surfaces.chunk_by(|a, b| a.0 - b.0 < COINCIDENT) {
        let (z, normal_z) =
            level.iter().copied().max_by(|a, b| a.1.total_cmp(&b.1)).unwrap_or_default();
        let headroom = above.0 - z;
        if depth <= 0
            && !above.1
            && normal_z.abs() >= ground.walkable_z
            && headroom > 2.0 * ground.capsule.half_height
        {
            floors.push(Floor { point: place.extend(z), normal_z, headroom, joined: 0 });
        }
        let entered: i32 = level.iter().map(|surface| surface.1.signum() as i32).sum();
        depth += entered;
        above = (z, entered > 0);
    }
    floors.reverse();
    floors
}

#[derive(Clone, Copy, Default)]
struct Region {
    floors: f64,
    /// How many of them are the fronts of faces, under the open sky, indoors, and over indoors.
    fronts: f64,
    open: f64,
    indoors: f64,
    over_indoors: f64,
    /// The summed heights of the indoor floors under it.
    heights_under: f64,
    /// How many of its floors have nothing under them, and are as low as those indoor floors.
    beside_indoors: f64,
}

impl Region {
    fn worth(&self) -> f64 {
        // Ground from which a ramp leads onto a hut is no roof.
        let is_roof = self.open >= ROOF_OPEN * self.floors
            && self.over_indoors >= ROOF_OVER * self.floors
            && 2.0 * self.beside_indoors < self.floors;
        (self.fronts + BACK_WORTH * (self.floors - self.fronts))
            * if is_roof { ROOF_WORTH } else { 1.0 }
    }
}

pub struct Survey {
    grid: Grid,
    floors: Vec<Floor>,
    /// Where each column's floors start, and where the last one's end.
    starts: Vec<usize>,
    /// For each floor, its region's worth over the best region's.
    shares: Vec<f64>,
}

impl Survey {
    pub fn new(triangles: &Triangles<'_>, bounds: Bounds, ground: &Ground) -> Self {
        let grid = Grid::over(bounds, triangles, ground.capsule.radius.max(1.0));
        let count = grid.sides[0] * grid.sides[1];
        let (mut columns, mut crowds) = (vec![Vec::new(); count], vec![0; count]);
        triangles(&mut |corners| {
            let normal_z = area(corners).normalize_or_zero().z;
            for column in grid.near(Bounds::of(&corners)) {
                crowds[column] += 1;
                let z = height_over(grid.place(column).extend(0.0) + OFF_SEAMS, corners);
                columns[column].extend(z.map(|z| (z, normal_z)));
            }
        });
        let (mut floors, mut starts) = (Vec::new(), vec![0]);
        for (column, surfaces) in columns.into_iter().enumerate() {
            floors.extend(floors_in(surfaces, grid.place(column), ground));
            starts.push(floors.len());
        }
        floors.iter_mut().enumerate().for_each(|(index, floor)| floor.joined = index);
        let mut survey = Self { grid, floors, starts, shares: Vec::new() };
        survey.join(ground, &crowds);
        survey.weigh(ground.step);
        survey
    }

    fn column(&self, column: usize) -> std::ops::Range<usize> {
        self.starts[column]..self.starts[column + 1]
    }

    /// The floor of a column that is nearest to a height, if one could walk from there to it.
    fn level_with(&self, column: usize, z: f64, step: f64) -> Option<usize> {
        let floors = self.column(column);
        let above =
            floors.start + self.floors[floors.clone()].partition_point(|floor| floor.point.z < z);
        let gap = |floor: &usize| (self.floors[*floor].point.z - z).abs();
        let nearest =
            [above.wrapping_sub(1), above].into_iter().filter(|floor| floors.contains(floor));
        nearest
            .min_by(|a, b| gap(a).total_cmp(&gap(b)))
            .filter(|floor| gap(floor) <= step + self.grid.spacing)
    }

    fn region(&mut self, mut floor: usize) -> usize {
        while self.floors[floor].joined != floor {
            self.floors[floor].joined = self.floors[self.floors[floor].joined].joined;
            floor = self.floors[floor].joined;
        }
        floor
    }

    /// Joins the floors of neighbouring columns, where no wall or cliff is between them.
    fn join(&mut self, ground: &Ground, crowds: &[usize]) {
        let (width, mut work) = (self.grid.sides[0], 0);
        for column in 0..crowds.len() {
            let neighbours = [(column % width > 0).then(|| column - 1), column.checked_sub(width)];
            for (next, floor) in neighbours
                .into_iter()
                .flatten()
                .flat_map(|next| self.column(column).map(move |floor| (next, floor)))
                .collect::<Vec<_>>()
            {
                let from = self.floors[floor].point;
                let Some(other) = self.level_with(next, from.z, ground.step) else { continue };
                let (own, theirs) = (self.region(floor), self.region(other));
                if own != theirs {
                    work += crowds[column] + crowds[next];
                    if work > MAX_WORK || ground.is_clear_between(from, self.floors[other].point) {
                        self.floors[own].joined = theirs;
                    }
                }
            }
        }
    }

    fn weigh(&mut self, step: f64) {
        let of: Vec<_> = (0..self.floors.len()).map(|floor| self.region(floor)).collect();
        let mut regions = vec![Region::default(); of.len()];
        for (floor, &region) in self.floors.iter().zip(&of) {
            let region = &mut regions[region];
            region.floors += 1.0;
            region.fronts += f64::from(floor.normal_z > 0.0);
            region.open += f64::from(floor.headroom.is_infinite());
            region.indoors += f64::from(floor.headroom < HIGHEST_CEILING && floor.normal_z > 0.0);
        }
        for column in self.starts.windows(2) {
            let Some((&top, below)) = of[column[0]..column[1]].split_last() else { continue };
            let is_indoors = |&region: &usize| {
                region != top && 2.0 * regions[region].indoors > regions[region].floors
            };
            if let Some(under) = below.iter().rposition(is_indoors) {
                regions[top].over_indoors += 1.0;
                regions[top].heights_under += self.floors[column[0] + under].point.z;
            }
        }
        for column in self.starts.windows(2).filter(|column| column[1] - column[0] == 1) {
            let (z, region) = (self.floors[column[0]].point.z, &mut regions[of[column[0]]]);
            region.beside_indoors +=
                f64::from((z - step) * region.over_indoors < region.heights_under);
        }
        let best = regions.iter().map(Region::worth).fold(0.0, f64::max);
        self.shares = of.iter().map(|&region| regions[region].worth() / best).collect();
    }

    /// From 0 to 1: how the region that holds a point of the ground compares with the best one.
    pub fn share_at(&self, point: DVec3, step: f64) -> f64 {
        let floor = self
            .grid
            .near(Bounds::of(&[point]))
            .find_map(|column| self.level_with(column, point.z, step));
        floor.map_or(0.0, |floor| self.shares[floor])
    }

    /// Up to `count` floors, spread over the best region.
    pub fn best_floors(&self, count: usize) -> Vec<Floor> {
        let best = self.floors.iter().zip(&self.shares).filter(|(_, share)| **share == 1.0);
        let best: Vec<_> = best.map(|(floor, _)| *floor).collect();
        best.iter().copied().step_by(best.len().div_ceil(count).max(1)).collect()
    }
}
