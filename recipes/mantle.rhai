// Jump at a ledge, and keep pushing toward it, to climb onto it.

const CLEARANCE = 2;   // cm. The path keeps this far above the ledge.

fn before_movement() {
  let stick = this.input.move.flat();
  if !(this.mode in ["falling", "swimming"]) || stick.length() < 0.3 { return; }

  // Is there a wall ahead, and is the stick pushing into it?
  let wall = this.sweep(this.position, this.position + stick.normalized() * 30, "Wall");
  if !wall.blocking || wall.walkable || wall.is_character { return; }
  let inward = wall.normal.flat().normalized() * -1;
  if stick.normalized().dot(inward) < 0.5 { return; }

  // Has it a top within reach, on which the capsule fits?
  let beyond = wall.location + inward * (this.radius * 2);
  let top = this.sweep(beyond + vec(0, 0, this.tuning.reach), beyond, "Ledge");
  if !top.blocking || top.start_penetrating || !top.walkable { return; }

  // Is the way clear, up and then across?
  let target = top.location + vec(0, 0, CLEARANCE);
  let corner = this.position.with_z(target.z);
  if this.sweep(this.position, corner, "Up").blocking { return; }
  if this.sweep(corner, target, "Across").blocking { return; }

  this.state.target = target;
  this.set_mode("mantle");
  this.note(`Mantles ${round(target.z - this.position.z)} cm`);
}

fn phys_custom(dt) {
  this.arrow(this.position, this.state.target, "Mantle");
  let left = dt;
  for goal in [this.position.with_z(this.state.target.z), this.state.target] {
    let delta = (goal - this.position).clamp_length(this.tuning.speed * left);
    if delta.length() < 0.01 { continue; }
    this.velocity = delta.normalized() * this.tuning.speed;
    left = max(0, left - delta.length() / this.tuning.speed);
    // Something has moved into the way.
    if this.safe_move(delta).blocking { return finish("falling", left); }
  }
  if this.position.distance(this.state.target) < 0.1 { finish("walking", left); }
}

fn finish(mode, time_left) {
  this.velocity.z = 0;
  this.set_mode(mode);
  this.start_new_physics(time_left);
}
