// Forgives a jump that is pressed a little late, after a ledge, or a little early, before landing.

// This runs on each new press of the jump key.
fn can_jump(stock) {
  let late = !stock && this.mode == "falling" && this.state.grace > 0 && !this.crouched;
  if late { this.note(`Coyote jump, with ${round(this.state.grace * 1000)} ms to spare`); }
  // A jump uses up the grace, or a second press would jump again.
  this.state.grace = 0;
  this.state.buffered = if stock || late { 0 } else { this.tuning.buffer_time };
  stock || late
}

fn before_movement() {
  if this.state.buffered > 0 && this.on_ground && !this.crouched {
    this.note("Buffered jump");
    this.jump();
    this.state.buffered = 0;
    this.state.grace = 0;
  }
}

// Both timers count the move's own time, so a replay counts them alike.
fn after_movement(dt) {
  this.state.grace = if this.on_ground { this.tuning.coyote_time } else { max(0, this.state.grace - dt) };
  this.state.buffered = max(0, this.state.buffered - dt);
}
