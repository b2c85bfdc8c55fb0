// Which keys work a script's inputs.
import type { ScriptSpec } from "../../engine/large-module.js";

/** One direction of one input. */
export interface Binding {
  name: string;
  /** What the input is while this is held. */
  value: true | 1 | -1;
  code: string | undefined;
}

/** For inputs that name no key: those that the page has no use for, nearest to WASD first. */
const SPARE_KEYS = [..."QERZVGTBHYUJMIKO"].map((letter) => `Key${letter}`);

export const keyText = (code: string): string => code.replace(/^(Key|Digit|Arrow)|(?<=Shift|Control|Alt)Left$/, "");

/** People write `q` or `Shift` for a `KeyboardEvent.code`. */
const codeOf = (key: string | undefined): string | undefined =>
  key
    ?.replace(/^[a-z]$/i, (letter) => `Key${letter.toUpperCase()}`)
    .replace(/^\d$/, "Digit$&")
    .replace(/^Ctrl/, "Control")
    .replace(/^(Shift|Control|Alt)$/, "$1Left");

export function bindingsOf(script: ScriptSpec | undefined): Binding[] {
  const inputs = Object.entries(script?.inputs ?? {}).map(
    ([name, { type, key, negative_key }]) =>
      [name, { type, key: codeOf(key), negative_key: codeOf(negative_key) }] as const,
  );
  const spare = SPARE_KEYS.filter(
    (code) => !inputs.some(([, { key, negative_key }]) => code === key || code === negative_key),
  );
  return inputs.flatMap(([name, { type, key, negative_key }]): Binding[] =>
    type === "axis"
      ? [
          { name, value: -1, code: negative_key ?? spare.shift() },
          { name, value: 1, code: key ?? spare.shift() },
        ]
      : [{ name, value: true, code: key ?? spare.shift() }],
  );
}

export const titleOf = ({ name, value }: Binding): string =>
  name.replaceAll("_", " ") + (value === true ? "" : value > 0 ? " +" : " −");
