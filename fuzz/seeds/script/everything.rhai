const SIDES = [-1, 1];
fn reach(side) { this.right * side * (this.radius + 20) }
fn can_jump(stock) { stock || this.state.n > 0.1 }
fn before_movement(dt) {
  this.state.n = max(0, this.state.n - dt) + this.input.lean ** 2 % 3;
  this.params.GroundFriction = curve([[0, 8], [600, 2]], this.speed);
  for side in SIDES {
    let hit = this.sweep(this.position, this.position + reach(side), 10, 20, "Side");
    if hit.blocking && hit.name == "wall" { this.state.at = hit.impact_point; }
  }
  if this.input.go && !this.state.on { this.set_mode("own"); this.play("push"); }
  this.state.on = this.set_half_height(40) && this.input.go;
}
fn max_speed(stock) { switch this.mode { "walking" => stock * this.tuning.t, _ => stock } }
fn calc_velocity(dt, friction) { this.calc_velocity(dt, friction / 2); this.velocity.x += this.random(); }
fn phys_custom(dt) {
  this.apply_gravity(dt);
  let delta = this.velocity.clamp_length(900) * dt;
  let hit = this.safe_move(delta);
  if this.can_land(hit) { this.land(hit); this.start_new_physics(dt * (1 - hit.time)); }
  else if !this.step_up(delta, hit) { this.slide(delta, hit); }
}
fn mode_changed(from) { this.note(`${from} to ${this.mode_name}`); }
fn landed(hit) { this.arrow(hit.location, this.feet); this.add_impulse(vec(5, 0, 0)); }
fn hit(hit, velocity) { if hit.slope > 80 { this.launch(-velocity, true, false); } }
fn trigger(name, begin) { if begin { this.jump(); } }
fn tick(dt) { if this.is_locally_controlled && this.time < 0.1 { this.server_rpc("told", this.position); } }
fn told(at) { this.state.at = at; this.params.MaxWalkSpeed = 300; }
