// All that was done to a world, and the scenario that does the same.

/** Centimetres. A scenario has all its characters from the start, so one that is not there waits here. */
const WAITING_ROOM = [0, 0, -1e7];
/** A tick rate that divides this, the core's clock units in a second, needs no list of frame times. */
const CLOCK_UNITS = 705_600_000;

type Fields = Record<string, unknown>;

export type Act =
  | { type: "spawn" | "key" | "event"; character: number; fields: Fields }
  | { type: "remove"; character: number }
  | { type: "level"; fields: Fields }
  | { type: "frame"; dt: number };

/** The newest entry of a list. A snapshot holds on to one, and so shares all before it. */
export interface Recording {
  act: Act;
  /** How many frames came before it. */
  frame: number;
  earlier: Recording | undefined;
}

function frameTimes(entries: Recording[]): { tick_rate: number; frame_times?: number[] } {
  const frame_times = entries.flatMap(({ act }) => (act.type === "frame" ? act.dt : []));
  const mean = frame_times.reduce((sum, dt) => sum + dt, 0) / frame_times.length;
  const tick_rate = Math.min(Math.max(Math.round(1 / mean), 1), 10_000) || 60;
  const isEven = CLOCK_UNITS % tick_rate === 0 && frame_times.every((dt) => dt === 1 / tick_rate);
  return isEven ? { tick_rate } : { tick_rate, frame_times };
}

/** `setup` is JSON of the level, the rules and the clips. */
export function scenarioOf(setup: string, newest: Recording | undefined, frames: number): object {
  const entries: Recording[] = [];
  for (let entry = newest; entry; entry = entry.earlier) entries.push(entry);
  entries.reverse();
  const [scenario, times] = [JSON.parse(setup), frameTimes(entries)];
  const [characters, events, level_changes]: [(Fields & { inputs: Fields[] })[], Fields[], Fields[]] = [[], [], []];
  const held = new Map<number, string>();
  for (const { act, frame } of entries) {
    const at = frame / times.tick_rate;
    const happen = (character: number, fields: Fields): number =>
      events.push({ at, character: characters[character]!.name, ...fields });
    if (act.type === "spawn") {
      const { position: teleport, velocity = [0, 0, 0], mode = "walking" } = act.fields;
      characters.push({ ...act.fields, ...(frame > 0 && { position: WAITING_ROOM, mode: "none" }), inputs: [] });
      if (frame > 0) happen(act.character, { teleport, velocity, mode });
    } else if (act.type === "remove") happen(act.character, { teleport: WAITING_ROOM, mode: "none" });
    else if (act.type === "event") happen(act.character, act.fields);
    else if (act.type === "key") {
      // A look, a play and a stop act each time that they are given.
      const [text, { look, play, stop }] = [JSON.stringify(act.fields), act.fields];
      if (look || play || stop || text !== held.get(act.character))
        characters[act.character]!.inputs.push({ at, ...act.fields });
      held.set(act.character, text);
    } else if (act.type === "level") {
      // Characters settle on what is there when they spawn. A built-in level's shapes would change their indices.
      const isFromStart = act.fields.add && characters.length + level_changes.length === 0 && !scenario.level.builtin;
      if (isFromStart) (scenario.level.shapes ??= []).push(act.fields.add);
      else level_changes.push({ at, ...act.fields });
    }
  }
  return structuredClone({
    version: 1,
    ...times,
    duration: frames / times.tick_rate,
    ...scenario,
    characters,
    ...(events.length > 0 && { events }),
    ...(level_changes.length > 0 && { level_changes }),
  });
}
