// Times simulations of core.js. Those that are compared take short turns.

const RUNS = 9,
  STRETCHES_A_TURN = 20;

export function milliseconds(work) {
  const start = performance.now();
  work();
  return performance.now() - start;
}

/** Microseconds a tick for each function that starts a simulation. Each stretch of ticks counts its quickest run, which other work has disturbed least. */
export function tickCosts(starters, ticks, ticksAStretch) {
  const stretches = ticks / ticksAStretch,
    quickest = starters.map(() => new Float64Array(stretches).fill(Infinity));
  const advance = (simulation) => {
    for (let tick = 0; tick < ticksAStretch; tick++) {
      simulation.step();
      simulation.position();
    }
  };
  for (let run = 0; run < RUNS; run++) {
    const simulations = starters.map((start) => start());
    for (let first = 0; first < stretches; first += STRETCHES_A_TURN) {
      for (const [index, simulation] of simulations.entries()) {
        for (let stretch = first; stretch < Math.min(first + STRETCHES_A_TURN, stretches); stretch++) {
          quickest[index][stretch] = Math.min(
            quickest[index][stretch],
            milliseconds(() => advance(simulation)),
          );
        }
      }
    }
    simulations.forEach((simulation) => simulation.free());
  }
  return quickest.map((times) => (1000 * times.reduce((sum, time) => sum + time)) / ticks);
}
