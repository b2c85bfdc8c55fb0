// Each pad throws the character onto its own target, however it came in.

// This runs inside the move, so the owner and the server launch in the same one.
fn trigger(name, begin) {
  if begin && name in ["first pad", "second pad", "pad home"] {
    // A target is a volume too, with its centre where the feet should land.
    throw_to(this.volume_center(`target of ${name}`));
  }
}

fn throw_to(target) {
  let gravity = -this.gravity;
  let apex = max(this.feet.z, target.z) + this.tuning.arc;
  let time_up = sqrt(2 * (apex - this.feet.z) / gravity);
  let time_down = sqrt(2 * (apex - target.z) / gravity);
  let across = (target - this.feet).flat() / (time_up + time_down);
  this.launch(across.with_z(gravity * time_up));
  this.state.thrown = true;
  this.arrow(this.feet, target, "Target");
}

// Full air control would spoil the aim.
fn before_movement() {
  if this.state.thrown { this.params.AirControl = this.tuning.air_control; }
}

fn mode_changed(from) {
  if from == "falling" { this.state.thrown = false; }
}

fn landed() {
  if this.state.thrown { this.velocity = this.velocity.flat().clamp_length(this.params.MaxWalkSpeed); }
}
