// Each pad throws the character onto its own target, however it came in.

// A trigger volume's name, and where the feet should land.
const PADS = [
  ["first pad", vec(500, 0, 300)],
  ["second pad", vec(1900, 0, 600)],
  ["pad home", vec(-1200, 0, 0)],
];

// This runs inside the move, so the owner and the server launch in the same one.
fn trigger(name, begin) {
  for pad in PADS {
    if begin && name == pad[0] { throw_to(pad[1]); }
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
