// Crouch at a run to slide. A slope speeds it up, and a jump out of it keeps the speed.

fn before_movement(dt) {
  this.state.cooldown = max(0, this.state.cooldown - dt);
  // It takes more speed to start than to go on, so a crouched walk never becomes a slide.
  let needed = if this.state.sliding { this.tuning.end_speed } else { this.tuning.start_speed };
  let sliding = this.input.crouch && this.on_ground && this.speed > needed;

  // The cooldown stops a mashed key from stacking boosts.
  if sliding && !this.state.sliding && this.state.cooldown == 0 {
    let boosted = max(this.speed, this.tuning.boost_speed);
    this.velocity = this.velocity.flat().normalized() * boosted;
    this.state.cooldown = this.tuning.cooldown;
    this.note(`Slides at ${round(boosted)} cm/s`);
  }
  this.state.sliding = sliding;
  if sliding { this.params.bCanWalkOffLedgesWhenCrouching = true; }
}

// The stock rule refuses a jump from a crouch.
fn can_jump(stock) {
  stock || (this.state.sliding && this.on_ground)
}

fn calc_velocity(dt) {
  if !this.state.sliding || !this.on_ground { return this.calc_velocity(dt); }

  let downhill = vec(0, 0, this.gravity).along_plane(this.floor.normal).flat();
  if downhill.length() > 1 { this.arrow(this.feet, this.feet + downhill / 4, "Gravity along the slope"); }
  this.velocity += downhill * dt;

  // The stick turns the slide, and adds no speed.
  let speed = max(0, this.speed - this.tuning.braking * dt);
  let steered = this.velocity + this.input.move.flat() * this.tuning.steering * dt;
  this.velocity = steered.normalized() * speed;
}
