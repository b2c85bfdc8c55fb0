// Hold the key to hook what is ahead and above, and swing on a rope that reels in. Let go to fly on.

// Degrees above the horizon, best first. A fan of thick sweeps forgives the aim.
const ELEVATIONS = [40, 50, 30, 60, 20, 70];
const SHORTEST_ROPE = 200;   // cm

fn before_movement() {
  let pressed = this.input.grapple && !this.state.was_down;
  this.state.was_down = this.input.grapple;
  if !pressed || this.mode == "custom" { return; }

  for elevation in ELEVATIONS {
    let angle = to_radians(elevation);
    let aim = vec(cos(angle), 0, sin(angle)).rotated(this.view_yaw);
    let hit = this.sweep(this.position, this.position + aim * this.tuning.range, 30, 30, "Hook");
    if hit.blocking && !hit.is_character && hit.distance > SHORTEST_ROPE {
      this.state.anchor = hit.impact_point;
      return this.set_mode("grapple");
    }
  }
  this.note("Nothing to hook");
}

fn phys_custom(dt) {
  if !this.input.grapple {
    this.set_mode("falling");
    return this.start_new_physics(dt);
  }
  this.arrow(this.position, this.state.anchor, "Rope");
  this.apply_gravity(dt);
  this.velocity += this.input.move.flat() * this.tuning.steering * dt;

  // A rope only pulls: the move is free, unless it would end too far from the anchor.
  let length = this.position.distance(this.state.anchor);
  let rope = max(SHORTEST_ROPE, length - this.tuning.reel_speed * dt);
  let free_end = this.position + this.velocity * dt;
  let held_end = this.state.anchor + (free_end - this.state.anchor).clamp_length(rope);
  let delta = held_end - this.position;
  this.velocity = delta / dt;

  let hit = this.move_and_slide(delta);
  if hit.blocking { this.velocity = this.velocity.along_plane(hit.normal); }
}

// Other players see the rope too, because the anchor is replicated.
fn simulate_custom(dt) {
  this.arrow(this.position, this.state.anchor, "Rope");
  this.move_and_slide(this.velocity * dt);
}
