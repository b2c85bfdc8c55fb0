import type { Command, Mode } from "../engine/index.js";
import type { Run } from "../state/run.js";

/** Something that a player does once, as opposed to holds. */
export interface Move {
  title: string;
  /** By physical position, and as printed. */
  key?: { code: string; text: string };
  /** The index of a standard gamepad's button. */
  button?: number;
  command(character: number, mode: Mode): Command;
}

/** Centimetres a second, straight up: a flight of about five metres. */
const LAUNCH = 1000;
/** The left and top face buttons. */
const BUTTONS: Record<string, number> = { roll: 2, vault: 3 };
const DIGITS = 9;

const letter = (text: string) => ({ code: `Key${text}`, text });

function toggle(title: string, text: string, wanted: Mode, otherwise: Mode): Move {
  return {
    title,
    key: letter(text),
    command: (character, mode) => ({ type: "set_mode", character, mode: mode === wanted ? otherwise : wanted }),
  };
}

/** The scenario's clips and sources on the number keys, and then the rest. */
export function movesOf(run: Run): Move[] {
  const actions = run.info.actions.map(({ name }, index): Move => ({
    title: name.replaceAll("_", " "),
    key: index < DIGITS ? { code: `Digit${index + 1}`, text: String(index + 1) } : undefined,
    button: BUTTONS[name],
    command: (character) => ({ type: "play", character, action: name }),
  }));
  return [
    ...actions,
    {
      title: "stop root motion",
      key: letter("X"),
      command: (character) => ({ type: "play", character, action: undefined }),
    },
    {
      title: "launch",
      key: letter("L"),
      command: (character) => ({ type: "launch", character, velocity: [0, 0, LAUNCH] }),
    },
    toggle("fly", "F", "flying", "falling"),
    ...(run.navMesh.length > 0 ? [toggle("nav walk", "N", "nav_walking", "walking")] : []),
  ];
}
