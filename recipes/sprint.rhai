// A sprint that spends stamina. Run it dry, and it stays off until some has come back.

fn before_movement(dt) {
  let moving = this.input.move.length() > 0.1;
  let wants = this.input.sprint && moving && !this.crouched;
  // A jump keeps a sprint going, but can't start one.
  let may = this.on_ground || (this.mode == "falling" && this.state.sprinting);
  this.state.sprinting = wants && may && !this.state.winded;

  let rate = if this.state.sprinting { -this.tuning.drain } else { this.tuning.recovery };
  this.state.stamina = clamp(this.state.stamina + rate * dt, 0, 100);

  // Without this gap between stopping and starting, a held key would stutter on an empty bar.
  if this.state.stamina == 0 && !this.state.winded {
    this.state.winded = true;
    this.note("Out of stamina");
  } else if this.state.stamina >= this.tuning.restart_at {
    this.state.winded = false;
  }
}

// The speed is worked out from the state in every move, and never stored.
fn max_speed(stock) {
  if this.state.sprinting { this.tuning.speed } else { stock }
}
