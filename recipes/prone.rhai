// One key lies down and gets up. Each takes a moment, in which the character can't move.

fn before_movement(dt) {
  this.state.lock = max(0, this.state.lock - dt);
  let pressed = this.input.prone && !this.state.was_down;
  this.state.was_down = this.input.prone;

  if pressed && this.state.lock == 0 && this.on_ground {
    if this.state.lying { get_up(); } else { lie_down(); }
  }
  // Nobody swims lying down. This tries in every move, until there is room.
  if this.state.lying && this.mode == "swimming" { get_up(); }

  if this.state.lying { this.input.crouch = false; }
  if this.state.lock > 0 && this.on_ground { this.acceleration = vec(0, 0, 0); }
}

fn lie_down() {
  // A capsule can be no shorter than a sphere.
  if this.set_half_height(this.radius) {
    this.state.lying = true;
    this.state.lock = this.tuning.down_time;
  }
}

fn get_up() {
  if this.reset_half_height() {
    this.state.lying = false;
    this.state.lock = this.tuning.up_time;
  } else {
    this.note("No room to get up");
  }
}

fn max_speed(stock) {
  if this.state.lying { this.tuning.speed } else { stock }
}

fn can_jump(stock) {
  stock && !this.state.lying && this.state.lock == 0
}
