const valueOf = (text = "true") =>
  text === "true" || text === "false" ? text === "true" : Number.isNaN(Number(text)) ? text : Number(text);

/** Reads a link's commands, such as `max_step_height=30 tick=4 highlight=step_down`. */
export function readCommands(text) {
  const pairs = text
    .split(" ")
    .filter(Boolean)
    .map((word) => word.split("="));
  const { tick, highlight, probe, play, ...settings } = Object.fromEntries(
    pairs.map(([name, value]) => [name, valueOf(value)]),
  );
  return { tick, highlight, probe, play, settings };
}
