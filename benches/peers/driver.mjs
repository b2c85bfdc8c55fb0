// What a game would write round a peer: inputs, the velocity model and the tick. A peer only resolves collisions.
//
// An adapter exports `load(options)`, which gives `createWorld(bodies, dt)`, which gives (in metres, Y up):
//   addCharacter(settings) -> { position, walking, move(velocity, walking), teleport(position) }
//   free()
import { RAD, toNative } from "./level.mjs";

// SweepLab's defaults, in centimetres and seconds.
const ACCELERATION = 2048,
  MAX_SPEED = 600,
  FRICTION = 8,
  BRAKING = 2048,
  BRAKING_FRICTION = 16;
const GRAVITY = 980,
  TERMINAL_VELOCITY = 4000,
  JUMP_SPEED = 420,
  AIR_CONTROL = 0.05;
const CAPSULE = {
  radius: 0.34,
  halfHeight: 0.88,
  skin: 0.02,
  stepHeight: 0.45,
  maxSlope: 44.765 * RAD,
  gravity: GRAVITY / 100,
};

/** One tick of horizontal acceleration, friction and braking, after Unreal's model. Changes `v` in place. */
function accelerate(v, ax, ay, maxSpeed, friction, brakingFriction, braking, dt) {
  const accel = Math.sqrt(ax * ax + ay * ay),
    before = Math.sqrt(v[0] * v[0] + v[1] * v[1]);
  let limit = maxSpeed;
  if (accel === 0 || before * before > maxSpeed * maxSpeed * 1.01) {
    if (before === 0) return;
    let speed = before;
    for (let left = dt; left > 1e-6 && speed > 0;) {
      const h = left > 1 / 33 && brakingFriction > 0 ? Math.min(1 / 33, left / 2) : left;
      speed = Math.max(0, speed - (brakingFriction * speed + braking) * h);
      left -= h;
    }
    if (braking > 0 && speed <= 10) speed = 0;
    if (speed < maxSpeed && ax * v[0] + ay * v[1] > 0) speed = maxSpeed;
    v[0] *= speed / before;
    v[1] *= speed / before;
    limit = Math.max(speed, maxSpeed);
  } else {
    const turn = Math.min(dt * friction, 1);
    v[0] -= (v[0] - (ax / accel) * before) * turn;
    v[1] -= (v[1] - (ay / accel) * before) * turn;
  }
  if (accel === 0) return;
  v[0] += ax * dt;
  v[1] += ay * dt;
  const scale = Math.min(1, limit / (Math.sqrt(v[0] * v[0] + v[1] * v[1]) || 1));
  v[0] *= scale;
  v[1] *= scale;
}

export class Character {
  constructor(world, spec, dt) {
    this.dt = dt;
    this.tick = 0;
    this.keys = spec.inputs;
    this.nextKey = 0;
    this.input = [0, 0];
    this.jumpHeld = false;
    // As in the peers' samples, walls do not feed back into this: that would compound each small
    // loss on a slope or step, and make the peers look worse than they are.
    this.wish = [0, 0, 0];
    this.request = { x: 0, y: 0, z: 0 };
    this.body = world.addCharacter({ position: toNative(spec.position), ...CAPSULE });
    this.body.move(this.request, true); // Looks for a floor.
    this.walking = this.body.walking;
    if (!this.walking) this.body.teleport(toNative(spec.position));
  }

  /** Applies the keyframes that are due. True if jump was just pressed. */
  readInput(time) {
    const held = this.jumpHeld;
    while (this.nextKey < this.keys.length && this.keys[this.nextKey].at <= time + 1e-9) {
      const { move, jump } = this.keys[this.nextKey++];
      if (move) {
        const length = Math.max(1, Math.hypot(...move));
        this.input = [move[0] / length, move[1] / length];
      }
      this.jumpHeld = jump ?? this.jumpHeld;
    }
    return this.jumpHeld && !held;
  }

  step() {
    const { dt, wish, body, request } = this;
    if (this.readInput(this.tick++ * dt) && this.walking) {
      this.walking = false;
      wish[2] += JUMP_SPEED;
    }
    const ix = this.input[0],
      iy = this.input[1],
      walking = this.walking;
    const maxSpeed = MAX_SPEED * Math.sqrt(ix * ix + iy * iy);
    const x0 = wish[0],
      y0 = wish[1],
      z0 = wish[2];
    if (walking) {
      accelerate(wish, ix * ACCELERATION, iy * ACCELERATION, maxSpeed, FRICTION, BRAKING_FRICTION, BRAKING, dt);
      request.x = wish[0] / 100;
      request.y = 0;
      request.z = wish[1] / 100;
    } else {
      accelerate(wish, ix * ACCELERATION * AIR_CONTROL, iy * ACCELERATION * AIR_CONTROL, maxSpeed, 0, 0, 0, dt);
      wish[2] = Math.max(z0 - GRAVITY * dt, -TERMINAL_VELOCITY);
      // The midpoint rule.
      request.x = (x0 + wish[0]) / 200;
      request.y = (z0 + wish[2]) / 200;
      request.z = (y0 + wish[1]) / 200;
    }

    const { y } = body.position;
    body.move(request, walking);
    const rising = request.y > 0;
    if (rising && body.position.y - y < 0.1 * request.y * dt) wish[2] = Math.min(wish[2], 0); // It met a ceiling.
    this.walking = body.walking && !rising;
    if (this.walking) wish[2] = 0;
  }
}
