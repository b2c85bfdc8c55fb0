// Quake-style air strafing. Hold jump to hop, and turn the view toward the side that you hold.

fn before_movement() {
  if this.input.jump && this.on_ground && !this.crouched {
    this.jump();
    this.note(`Hops at ${round(this.speed)} cm/s`);
  }
}

fn calc_velocity(dt) {
  // Between landing and the next hop, the ground must not brake.
  if this.on_ground && this.input.jump && !this.crouched { return; }
  if this.mode != "falling" { return this.calc_velocity(dt); }

  // Only the speed along the stick is capped, and not the whole. So a push at a right angle
  // to the velocity always has room, and always makes the velocity longer.
  let stick = this.input.move.flat();
  let wish = stick.normalized();
  let room = this.tuning.air_speed * stick.length() - this.velocity.dot(wish);
  if room > 0 {
    this.velocity += wish * min(room, this.tuning.air_acceleration * dt);
    this.arrow(this.position, this.position + wish * 100, "Wish");
  }
}
