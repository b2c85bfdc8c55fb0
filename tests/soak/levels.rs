//! Small random levels, made of the things that break character controllers.

use crate::dice::Dice;
use serde_json::{Value, json};
use sweeplab::DVec3;

/// Centimetres from the middle of a level to its walls.
pub const YARD: f64 = 600.0;

/// Centimetres. Half the length of the longest triangles.
const HUGE: f64 = 100_000.0;

const BOX_TRIANGLES: [[usize; 3]; 12] = [
    [0, 1, 3],
    [0, 3, 2],
    [4, 7, 5],
    [4, 6, 7],
    [0, 5, 1],
    [0, 4, 5],
    [2, 3, 7],
    [2, 7, 6],
    [0, 2, 6],
    [0, 6, 4],
    [1, 7, 3],
    [1, 5, 7],
];

fn point(x: f64, y: f64, z: f64) -> DVec3 {
    DVec3::new(x, y, z)
}

/// The corners of a box about the origin.
pub fn corners(size: DVec3) -> Vec<DVec3> {
    let side = |corner: u32, axis: u32| f64::from(corner >> axis & 1) - 0.5;
    (0..8).map(|c| size * point(side(c, 0), side(c, 1), side(c, 2))).collect()
}

fn mesh(vertices: &[DVec3], triangles: &[[usize; 3]]) -> Value {
    json!({"type": "mesh", "vertices": vertices, "triangles": triangles})
}

/// Quadrilaterals that share no vertices, as in an exported level.
fn quads(quads: &[[DVec3; 4]]) -> Value {
    let halves = |quad: usize| [[0, 1, 2], [0, 2, 3]].map(|ids| ids.map(|id| 4 * quad + id));
    mesh(quads.as_flattened(), &(0..quads.len()).flat_map(halves).collect::<Vec<_>>())
}

fn tile([x0, x1]: [f64; 2], [y0, y1]: [f64; 2], z: impl Fn(f64, f64) -> f64) -> [DVec3; 4] {
    [(x0, y0), (x1, y0), (x1, y1), (x0, y1)].map(|(x, y)| point(x, y, z(x, y)))
}

/// An outline of x and z, drawn out along y.
fn sheet(outline: &[[f64; 2]], half_width: f64) -> Value {
    let quad = |pair: &[[f64; 2]]| {
        [(0, -1.0), (1, -1.0), (1, 1.0), (0, 1.0)]
            .map(|(end, side): (usize, f64)| point(pair[end][0], side * half_width, pair[end][1]))
    };
    quads(&outline.windows(2).map(quad).collect::<Vec<_>>())
}

pub struct Builder<'a> {
    dice: &'a mut Dice,
    origin: DVec3,
    shapes: Vec<Value>,
    volumes: Vec<Value>,
    /// Places worth starting at, in the world.
    pub sights: Vec<DVec3>,
}

impl<'a> Builder<'a> {
    pub fn new(dice: &'a mut Dice, origin: DVec3) -> Self {
        Self { dice, origin, shapes: Vec::new(), volumes: Vec::new(), sights: vec![origin] }
    }

    fn put(&mut self, mut shape: Value, at: DVec3, [yaw, pitch, roll]: [f64; 3]) -> &mut Value {
        shape["center"] = json!(self.origin + at);
        if [yaw, pitch, roll] != [0.0; 3] {
            shape["rotation"] = json!({"yaw": yaw, "pitch": pitch, "roll": roll});
        }
        self.shapes.push(shape);
        self.shapes.last_mut().unwrap()
    }

    /// A box, as a solid, a hull or a mesh.
    fn block(&mut self, size: DVec3) -> Value {
        match self.dice.pick(&["box", "box", "convex", "mesh"]) {
            "box" => json!({"type": "box", "size": size}),
            "convex" => json!({"type": "convex", "points": corners(size)}),
            _ => mesh(&corners(size), &BOX_TRIANGLES),
        }
    }

    fn angles(&mut self, tilts: &[f64]) -> [f64; 3] {
        let (tilt, any) = (self.dice.pick(tilts), self.dice.between(-180.0, 180.0));
        let [pitch, roll] = [(); 2].map(|()| self.dice.between(-tilt, tilt) + 0.0);
        [self.dice.pick(&[any, any, 0.0, 90.0]), pitch, roll]
    }

    fn size(&mut self, least: f64, most: f64) -> DVec3 {
        DVec3::from([(); 3].map(|()| self.dice.scale(least, most)))
    }

    fn floor(&mut self) {
        let (edge, bump) = (YARD * 1.5, self.dice.pick(&[3.0, 40.0, 200.0]));
        let cut = |index: usize, count: usize| {
            [index, index + 1].map(|at| edge * (2.0 * at as f64 / count as f64 - 1.0))
        };
        let angles = self.angles(&[0.0, 0.0, 0.0, 0.01, 10.0, 40.0]);
        let shape = match self.dice.pick(&["box", "huge", "huge", "T-junctions", "hills"]) {
            "box" => {
                let side = self.dice.pick(&[2.0 * edge, 2.0 * HUGE]);
                let slab = json!({"type": "box", "size": [side, side, 20]});
                self.put(slab, DVec3::Z * -10.0, angles);
                return;
            }
            "huge" => quads(&[tile([-HUGE, HUGE], [-HUGE, HUGE], |_, _| 0.0)]),
            "T-junctions" => {
                let crack = self.dice.pick(&[0.0, 0.0, 1e-4, 0.3]);
                let strip = |row: usize| {
                    let z = move |_, _| crack * (row % 2) as f64;
                    (0..row + 2).map(move |at| tile(cut(at, row + 2), cut(row, 4), z))
                };
                quads(&(0..4).flat_map(strip).collect::<Vec<_>>())
            }
            _ => {
                let phase = self.dice.between(0.0, 1000.0);
                let z = |x: f64, y: f64| bump * ((x * phase).sin() * (y + phase).cos() - 0.5);
                quads(
                    &(0..25).map(|at| tile(cut(at % 5, 5), cut(at / 5, 5), z)).collect::<Vec<_>>(),
                )
            }
        };
        self.put(shape, DVec3::ZERO, angles);
    }

    /// Walls with no thickness, which keep the fastest characters among the obstacles.
    fn room(&mut self) {
        if self.dice.chance(0.7) {
            let size = point(2.0 * YARD, 2.0 * YARD, self.dice.pick(&[1000.0, 2400.0]));
            let angles = self.angles(&[0.0, 0.0, 0.05, 15.0]);
            self.put(mesh(&corners(size), &BOX_TRIANGLES), DVec3::ZERO, angles);
            return;
        }
        let lean = self.dice.pick(&[0.0, 0.0, 0.002, 1.0, 30.0, -20.0]);
        for side in 0..3 {
            let yaw = 120.0 * f64::from(side);
            let (y, x) = yaw.to_radians().sin_cos();
            let corners = [point(0.0, -HUGE, -HUGE), point(0.0, HUGE, -HUGE), DVec3::Z * HUGE];
            self.put(mesh(&corners, &[[0, 1, 2]]), point(x, y, 0.0) * YARD, [yaw, -lean, 0.0]);
        }
    }

    /// Two faces that meet at a line along y, opening upward by `degrees`.
    fn vee(&mut self, degrees: f64) -> Value {
        let (across, up) = (degrees / 2.0).to_radians().sin_cos();
        let length = self.dice.pick(&[200.0, 500.0, 900.0]);
        let (x, z) = (across * length, up * length);
        sheet(&[[-x, z], [0.0, 0.0], [x, z]], self.dice.pick(&[150.0, 400.0, 900.0]))
    }

    fn slivers(&mut self) -> Value {
        let (length, width) = (self.dice.scale(50.0, 2.0 * HUGE), self.dice.scale(1e-4, 3.0));
        let rough = self.dice.pick(&[0.0, width, 10.0]);
        let mut vertices = vec![DVec3::X * (-length / 2.0)];
        for at in 0..self.dice.pick(&[2, 4, 7]) {
            vertices.push(point(length / 2.0, width * f64::from(at), rough * self.dice.unit()));
        }
        // The first has no area.
        mesh(&vertices, &(1..vertices.len()).map(|at| [0, at - 1, at]).collect::<Vec<_>>())
    }

    fn stairs(&mut self) -> Value {
        let (run, any) = (self.dice.scale(3.0, 80.0), self.dice.between(1.0, 60.0));
        let (rise, nose) =
            (self.dice.pick(&[any, any, 45.0]), self.dice.pick(&[0.0, 0.0, -2.0, 5.0]));
        let step = |at: u8| {
            let (x, z) = (run * f64::from(at), rise * f64::from(at));
            [[x, z], [x + nose, z + rise]]
        };
        sheet(&(0..5).flat_map(step).collect::<Vec<_>>(), 150.0)
    }

    /// A cone of flat faces: a pit with its tip down, or a spire.
    fn cone(&mut self) -> Value {
        let (sides, radius) = (self.dice.pick(&[3, 4, 7]), self.dice.between(40.0, 300.0));
        let height = self.dice.between(30.0, 500.0);
        let (tip, rim) = self.dice.pick(&[(0.0, height), (0.0, height), (height, 0.0)]);
        let corner = |at: usize| {
            let (y, x) = (at as f64 * std::f64::consts::TAU / sides as f64).sin_cos();
            point(x * radius, y * radius, rim)
        };
        let vertices: Vec<_> = (0..sides).map(corner).chain([DVec3::Z * tip]).collect();
        mesh(&vertices, &(0..sides).map(|at| [at, (at + 1) % sides, sides]).collect::<Vec<_>>())
    }

    fn ramp(&mut self) -> Value {
        let any = self.dice.between(5.0, 88.0);
        let slope = self.dice.pick(&[any, any, any, 44.7, 44.8, 46.0]).to_radians();
        let length = self.dice.between(60.0, 700.0);
        let (x, z) = (length * slope.cos(), length * slope.sin());
        let ends = |y: f64| [point(0.0, y, 0.0), point(x, y, 0.0), point(x, y, z)];
        json!({"type": "convex", "points": ([ends(-200.0), ends(200.0)].as_flattened())})
    }

    fn obstacle(&mut self) {
        let at = self.dice.heading() * self.dice.between(0.0, YARD * 0.9);
        let raised = at + DVec3::Z * self.dice.pick(&[-30.0, 0.0, 0.0, 20.0, 60.0, 190.0]);
        let (tilted, level) = (self.angles(&[0.0, 5.0, 90.0]), self.angles(&[0.0, 0.0, 0.0, 8.0]));
        let (size, acute) = (self.size(20.0, 400.0), self.dice.scale(1.0, 100.0));
        let (shape, at, angles) = match self
            .dice
            .pick(&std::array::from_fn::<_, 14, _>(|kind| kind))
        {
            0 | 1 => (self.block(size), raised, tilted),
            2 => (self.block(size.with_z(size.z / 500.0) * 2.0), raised, tilted),
            3 => (self.block(size * point(0.001, 2.0, 2.0)), raised, level),
            4 => {
                (json!({"type": "sphere", "radius": self.dice.scale(0.5, 300.0)}), raised, [0.0; 3])
            }
            5 => {
                let size = self.size(1.0, 400.0);
                let points = [(); 6].map(|()| self.dice.direction() * size);
                (json!({"type": "convex", "points": points}), raised, tilted)
            }
            6 => (self.slivers(), raised, tilted),
            // A corner between two walls, a gutter, and a roof that comes down to the floor.
            7 => (self.vee(acute), at, [level[0], level[1], 90.0 + level[2]]),
            8 => {
                let (opening, rise) =
                    (self.dice.between(10.0, 140.0), self.dice.between(0.0, 70.0));
                (self.vee(opening), raised, [level[0], level[1], self.dice.pick(&[0.0, rise])])
            }
            9 => (self.vee(acute), at, [level[0], 90.0 - acute / 2.0, 0.0]),
            10 => (self.stairs(), at, level),
            11 => (self.cone(), at, level),
            _ => (self.ramp(), at, level),
        };
        self.sights.push(self.origin + at);
        let (steps, degrees) = (self.dice.chance(0.93), self.dice.between(0.0, 90.0));
        let slope =
            [json!("unwalkable"), json!({"increase": degrees}), json!({"decrease": degrees})];
        let slope = slope.get((self.dice.unit() * 25.0) as usize);
        let shape = self.put(shape, at, angles);
        if !steps {
            shape["can_step_up_on"] = json!(false);
        }
        if let Some(slope) = slope {
            shape["walkable_slope_override"] = slope.clone();
        }
    }

    /// A copy of a shape in the same place, or so near it that their faces all but coincide.
    fn twin(&mut self) {
        let mut twin = self.shapes[(self.dice.unit() * self.shapes.len() as f64) as usize].clone();
        let center: DVec3 = serde_json::from_value(twin["center"].take()).unwrap();
        let aside = self.dice.heading() * 70.0;
        let near = self.dice.direction() * self.dice.scale(1e-7, 0.2);
        twin["center"] = json!(center + self.dice.pick(&[DVec3::ZERO, near, aside]));
        self.shapes.push(twin);
    }

    fn machine(&mut self) {
        let at = self.dice.heading() * self.dice.between(0.0, YARD * 0.7);
        let size = self.size(150.0, 700.0).with_z(self.dice.pick(&[2.0, 30.0, 30.0, 250.0]));
        let (across, any) = (self.dice.heading(), self.dice.direction());
        let speed = self.dice.scale(0.01, 6000.0).max(self.dice.pick(&[0.0, 100.0, 1000.0]));
        let velocity = self.dice.pick(&[DVec3::Z, across, any, DVec3::ZERO]) * speed;
        let motion = json!({
            "velocity": velocity, "reverse_every": (self.dice.between(100.0, 500.0) / speed).min(5.0),
            "yaw_rate": self.dice.pick(&[0, 0, 40, -400]), "pitch_rate": self.dice.pick(&[0, 0, 0, 20]),
            "roll_rate": self.dice.pick(&[0, 0, 0, -45]),
        });
        let (shape, angles) = (self.block(size), self.angles(&[0.0, 0.0, 20.0]));
        self.sights.push(self.origin + at);
        let name = format!("machine {}", self.shapes.len());
        let machine = self.put(shape, at, angles);
        (machine["motion"], machine["name"]) = (motion, json!(name));
        let mut parent = name;
        for _ in 0..self.dice.pick(&[0, 0, 1, 4]) {
            let fitting = self.fitting(&parent, size);
            if self.dice.chance(0.3) {
                parent = fitting["name"].as_str().unwrap().into();
            }
            self.shapes.push(fitting);
        }
    }

    /// A wall, a crate or a roof on a deck of this size. Some move by themselves as well.
    fn fitting(&mut self, parent: &str, deck: DVec3) -> Value {
        let (wall, load) =
            (point(self.dice.scale(0.5, 20.0), deck.y, 250.0), self.size(30.0, 150.0));
        let (size, height) =
            self.dice.pick(&[(wall, 125.0), (wall, 125.0), (load, 30.0), (deck, 260.0)]);
        let mut fitting = self.block(size);
        let place = self.dice.heading() * deck * self.dice.between(0.0, 0.5);
        fitting["center"] = json!(place.with_z(height));
        fitting["name"] = json!(format!("fitting {}", self.shapes.len()));
        fitting["parent"] = json!(parent);
        if self.dice.chance(0.3) {
            let velocity = self.dice.direction() * self.dice.scale(10.0, 2000.0);
            let yaw_rate = self.dice.pick(&[0, 300]);
            fitting["motion"] =
                json!({"velocity": velocity, "yaw_rate": yaw_rate, "reverse_every": 0.3});
        }
        fitting
    }

    fn volume(&mut self, kind: &str, at: DVec3, size: DVec3) {
        self.sights.push(self.origin + at.with_z(0.0));
        self.volumes.push(json!({"type": kind, "center": self.origin + at, "size": size}));
    }

    /// One polygon that takes no notice of the obstacles, so that nav walkers end up inside them.
    pub fn nav_mesh(&self) -> Value {
        let [a, b, c, d] =
            tile([-YARD, 300.0], [-400.0, 400.0], |x, _| x * 0.02).map(|p| p + self.origin);
        json!([{"corners": [a, b, c, d], "neighbours": [null, null, null, null], "surface": [[a, b, c], [a, c, d]]}])
    }

    pub fn level(&mut self) -> Value {
        self.floor();
        self.room();
        (0..self.dice.pick(&[3, 6, 10, 16])).for_each(|_| self.obstacle());
        (0..self.dice.pick(&[0, 0, 1, 3])).for_each(|_| self.twin());
        (0..self.dice.pick(&[0, 0, 1, 1, 3])).for_each(|_| self.machine());
        let aside = self.dice.heading() * 400.0;
        if self.dice.chance(0.2) {
            let size = point(900.0, 1500.0, self.dice.between(60.0, 900.0));
            self.volume("water", aside, size);
        }
        if self.dice.chance(0.15) {
            let wall = self.block(point(20.0, 500.0, 700.0));
            self.put(wall, aside, [0.0; 3]);
            self.volume("ladder", aside, point(300.0, 500.0, 900.0));
        }
        if self.dice.chance(0.1) {
            self.volume("trigger", -aside, DVec3::splat(300.0));
        }
        if self.dice.chance(0.1) {
            self.volume("physics", aside / 2.0, DVec3::splat(500.0));
            let volume = self.volumes.last_mut().unwrap();
            volume["priority"] = json!(self.dice.pick(&[-1, 1]));
            volume["terminal_velocity"] = json!(self.dice.scale(1.0, 4000.0));
        }
        json!({"shapes": std::mem::take(&mut self.shapes), "volumes": std::mem::take(&mut self.volumes)})
    }
}
