// A short, level dash with a cooldown. It replaces only the velocity, so the stock modes still
// take it up ramps and steps, and along walls.

fn before_movement(dt) {
  this.state.cooldown = max(0, this.state.cooldown - dt);
  let pressed = this.input.dash && !this.state.was_down;
  this.state.was_down = this.input.dash;
  let may = this.on_ground || this.mode == "falling";

  if pressed && may && this.state.cooldown == 0 {
    let stick = this.input.move.flat();
    this.state.direction = if stick.length() > 0.1 { stick.normalized() } else { this.forward };
    this.state.time_left = this.tuning.duration;
    this.state.cooldown = this.tuning.cooldown;
    let reach = this.state.direction * this.tuning.speed * this.tuning.duration;
    this.arrow(this.position, this.position + reach, "Dash");
  }

  if this.state.time_left > 0 && this.mode == "falling" {
    this.params.GravityScale = 0;   // For this move only.
    this.velocity.z = 0;
  }
}

fn can_jump(stock) {
  stock && this.state.time_left == 0
}

fn calc_velocity(dt) {
  if this.state.time_left == 0 { return this.calc_velocity(dt); }
  this.velocity = this.state.direction * this.tuning.speed;
}

fn after_movement(dt) {
  if this.state.time_left == 0 { return; }
  this.state.time_left = max(0, this.state.time_left - dt);
  // Nothing brakes in the air, so the dash takes its speed back.
  if this.state.time_left == 0 {
    this.velocity = this.velocity.flat().clamp_length(this.max_speed()).with_z(this.velocity.z);
  }
}
