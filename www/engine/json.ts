// A caller's values as JSON text. What JSON would silently spoil is refused, with its path.

export type Typed = ArrayLike<number> & ArrayBufferView;

const TRIPLES = new Set(["vertices", "triangles", "points"]);

export const isTyped = (value: unknown): value is Typed => ArrayBuffer.isView(value) && "length" in value;

/** JSON would give null for these, which means "absent", or an empty object. */
function faultOf(value: unknown): string | undefined {
  if (typeof value === "number") return Number.isFinite(value) ? undefined : `is ${value}; numbers must be finite.`;
  if (typeof value === "function") return "is a function. Give what it returns.";
  if (value instanceof Promise) return "is a Promise. Put `await` before it.";
  if (value instanceof Map) return "is a Map. Give a plain object, as Object.fromEntries makes.";
  return value instanceof Set ? "is a Set. Give an array." : undefined;
}

/** The path from `root` to a value within it. */
function pathTo(wanted: unknown, root: unknown): string | undefined {
  if (Object.is(root, wanted)) return "";
  if (typeof root !== "object" || root === null) return undefined;
  for (const [key, value] of Object.entries(root)) {
    const rest = pathTo(wanted, value);
    if (rest !== undefined) return (/^\d+$/.test(key) ? `[${key}]` : `.${key}`) + rest;
  }
  return undefined;
}

/** A typed array becomes the list, or the list of triples, that it stands for. `name` is what an error calls the whole. */
export function stringify(root: unknown, name = "scenario"): string {
  return JSON.stringify(root, (key, value: unknown) => {
    const fault = faultOf(value);
    if (fault)
      throw new (typeof value === "number" ? RangeError : TypeError)(`${name}${pathTo(value, root) ?? ""} ${fault}`);
    if (!isTyped(value)) return value;
    const numbers = Array.from(value, Number);
    if (!TRIPLES.has(key)) return numbers;
    return Array.from({ length: Math.ceil(numbers.length / 3) }, (_, index) => numbers.slice(3 * index, 3 * index + 3));
  });
}
