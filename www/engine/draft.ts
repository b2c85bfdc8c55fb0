import type * as Core from "./core.js";
import { split } from "./meshes.js";

/** What core.js uses of a wasm module, be it the small one or the large. */
export type Module = Pick<typeof Core, "Draft" | "DrivenWorld" | "Simulation">;

/** The core frees a draft when it reads it. `name` is what an error calls the whole. */
export function draftOf(scenario: object | string, { Draft }: Module, name?: string): Core.Draft {
  if (typeof scenario === "string") return new Draft(scenario);
  if (typeof scenario !== "object" || scenario === null) {
    throw new TypeError(`A scenario must be an object or JSON text, not ${String(scenario)}.`);
  }
  const [text, meshes] = split(scenario, name),
    draft = new Draft(text);
  for (const mesh of meshes) draft.setMesh(...mesh);
  return draft;
}
