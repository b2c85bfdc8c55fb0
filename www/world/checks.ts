// Refuses what a caller passes as plain numbers. What goes as JSON is checked by the core.
import { stringify } from "../engine/json.js";
import type { VectorLike } from "./types.js";

/** Centimetres or degrees, as in a scenario. */
const LARGEST = 1e8;
/** Seconds. A longer frame is nearly always milliseconds. */
const LONGEST_FRAME = 5;

function refuse(path: string, wanted: string, value: unknown): never {
  if (typeof value === "object") stringify(value, path);
  const found =
    typeof value === "object" || typeof value === "string" ? JSON.stringify(value).slice(0, 40) : String(value);
  throw new (typeof value === "number" ? RangeError : TypeError)(`${path} must be ${wanted}, and is ${found}.`);
}

export const isNumber = (value: unknown): value is number => typeof value === "number" && Math.abs(value) <= LARGEST;

export const number = (path: string, value: unknown): number =>
  isNumber(value) ? value : refuse(path, `a number within ±${LARGEST}`, value);

export function vector(path: string, value: VectorLike): VectorLike {
  const isSound = value?.length === 3 && isNumber(value[0]) && isNumber(value[1]) && isNumber(value[2]);
  return isSound ? value : refuse(path, `three numbers within ±${LARGEST}, as [x, y, z]`, value);
}

export const flag = (path: string, value: unknown): boolean =>
  value === undefined || typeof value === "boolean" ? value === true : refuse(path, "true or false", value);

export const seconds = (value: unknown): number =>
  isNumber(value) && value >= 0 && value <= LONGEST_FRAME
    ? value
    : refuse("dt", `seconds, from 0 to ${LONGEST_FRAME}`, value);

export const index = (path: string, value: unknown, count = 2 ** 31): number =>
  Number.isInteger(value) && (value as number) >= 0 && (value as number) < count
    ? (value as number)
    : refuse(path, `an index below ${count}`, value);

export function object<T>(path: string, value: T): T {
  const isPlain = typeof value === "object" && value !== null && !(Symbol.iterator in value) && !("then" in value);
  return isPlain ? value : refuse(path, "a plain object", value);
}

export function only<T extends object>(path: string, value: T, fields: readonly string[]): T {
  for (const field in object(path, value))
    if (!fields.includes(field))
      throw new TypeError(`${path}.${field} is an unknown field. Expected one of: ${fields.join(", ")}.`);
  return value;
}

export function bytes(value: unknown): Uint8Array {
  if (value instanceof ArrayBuffer) return new Uint8Array(value);
  return ArrayBuffer.isView(value)
    ? new Uint8Array(value.buffer, value.byteOffset, value.byteLength)
    : refuse("bytes", "a Uint8Array or an ArrayBuffer", value);
}

/** Puts `prefix` before the core's refusal, and drops its line, which means nothing for an object. */
export function refusing<T>(prefix: string, call: () => T): T {
  try {
    return call();
  } catch (error) {
    if (error instanceof WebAssembly.RuntimeError) throw error;
    throw new Error(prefix + (error as Error).message.replace(" (line 1)", ""), { cause: error });
  }
}

/** Gives the core a value as JSON. */
export function asJson<T>(path: string, value: object, call: (json: string) => T): T {
  const json = stringify(object(path, value), path);
  return refusing(`${path}: `, () => call(json));
}
