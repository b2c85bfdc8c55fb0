// Jump alongside a wall, and keep pushing forward, to run on it. Jump again to kick off.

fn wall_toward(direction) {
  this.ray(this.position, this.position + direction * (this.radius + this.tuning.reach), "Wall")
}

fn can_run_on(wall) {
  if !wall.blocking || wall.is_character || abs(wall.slope - 90) > 10 { return false; }
  let along = this.velocity.flat().along_plane(wall.impact_normal);
  along.length() > this.tuning.min_speed && this.input.move.dot(along.normalized()) > 0.3
}

fn before_movement() {
  if this.on_ground { this.state.normal = vec(0, 0, 0); }
  // Waiting for the jump to slow lets it gain its height first.
  if this.mode != "falling" || this.velocity.z > this.tuning.lift { return; }
  for side in [-90, 90] {
    let wall = wall_toward(this.velocity.flat().normalized().rotated(side));
    // The same wall twice running would let it climb for ever.
    if can_run_on(wall) && wall.impact_normal.dot(this.state.normal) < 0.9 {
      this.state.normal = wall.impact_normal.flat().normalized();
      this.state.time_left = this.tuning.duration;
      this.velocity.z = this.tuning.lift;
      return this.set_mode("wall_run");
    }
  }
}

fn can_jump(stock) {
  if this.mode_name != "wall_run" { return stock; }
  this.velocity += this.state.normal * this.tuning.kick;
  true
}

fn phys_custom(dt) {
  let wall = wall_toward(this.state.normal * -1);
  if this.state.time_left == 0 || !can_run_on(wall) {
    this.set_mode("falling");
    return this.start_new_physics(dt);
  }
  this.state.time_left = max(0, this.state.time_left - dt);
  this.state.normal = wall.impact_normal.flat().normalized();
  this.arrow(wall.impact_point, wall.impact_point + this.state.normal * 100, "Wall normal");

  let along = this.velocity.flat().along_plane(this.state.normal);
  let speed = move_toward(along.length(), this.tuning.speed, this.params.MaxAcceleration * dt);
  let rise = this.velocity.z + this.gravity * this.tuning.gravity_share * dt;
  this.velocity = (along.normalized() * speed).with_z(rise);

  // It closes the gap to the wall, all but a centimetre.
  let inward = this.state.normal * -clamp(wall.distance - this.radius - 1, 0, 200 * dt);
  let hit = this.move_and_slide(this.velocity * dt + inward);
  if !hit.blocking { return; }
  if this.can_land(hit) { this.land(hit); } else { this.velocity = this.velocity.along_plane(hit.normal); }
}
