// The selected item's numbers, to read and to type.
import { html, nothing, type TemplateResult } from "lit";
import { keyed } from "lit/directives/keyed.js";
import type { DVec3 } from "../../engine/index.js";
import { toggle } from "../../ui/fields.js";
import { RADIANS } from "../../lib/vec.js";
import type { Collision } from "../../engine/large-module.js";
import type { Editor, Item } from "./editor.js";
import { numberText } from "./gestures.js";
import { AXES, AXIS_NAMES, AXIS_TONES } from "./gizmo.js";

const ANGLE_NAMES = ["Yaw", "Pitch", "Roll"];
/** A typed size keeps the base where it is, so that a step made taller stays on its floor. */
const BASE: DVec3 = [0, 0, -1];

const shown = (value: number) => String(Number(value.toFixed(3)) + 0);

/** `tag` is printed inside the box, and `label` is its full name. */
export function numberCell(
  label: string,
  tag: string,
  value: number,
  set: (value: number) => void,
  tone = "muted",
): TemplateResult {
  const commit = (event: Event) => {
    const input = event.target as HTMLInputElement;
    const typed = input.valueAsNumber;
    // Back to the value in force; if the edit is accepted, the next render shows it.
    input.value = shown(value);
    if (Number.isFinite(typed) && typed !== value) set(typed);
  };
  return html`<label class="cell tone-${tone}"><span aria-hidden="true">${tag}</span>
    <input type="number" step="any" aria-label=${label} .value=${shown(value)} @change=${commit} /></label>`;
}

const row = (title: string, unit: string, cells: unknown) =>
  html`<span class="title">${title} <small>${unit}</small></span><div class="trio">${cells}</div>`;

function vectorRow(title: string, unit: string, vector: DVec3, set: (vector: DVec3) => void): TemplateResult {
  return row(
    title,
    unit,
    AXES.map((axis) =>
      numberCell(
        `${title} ${AXIS_NAMES[axis]}`,
        AXIS_NAMES[axis],
        vector[axis],
        (value) => set(vector.with(axis, value) as DVec3),
        AXIS_TONES[axis],
      ),
    ),
  );
}

/** The numbers that movement will compare with its limits. */
function consequence({ kind, size: [length, , height], count = 1 }: Item): string | undefined {
  if (kind === "ramp") return `Before any turn, it rises at ${numberText(Math.atan2(height, length) / RADIANS)}°.`;
  return kind === "stairs"
    ? `Each step is ${numberText(height / count)} cm high and ${numberText(length / count)} cm deep.`
    : undefined;
}

function motion(editor: Editor, { travel }: Item, open: boolean): TemplateResult | typeof nothing {
  if (!travel) return nothing;
  const set = (part: Partial<typeof travel>) =>
    editor.change("Change the motion of", { travel: { ...travel, ...part } });
  return html`<details class="group" ?open=${open}><summary>Motion</summary><div class="numbers">
    ${vectorRow("Velocity", "cm/s", travel.velocity, (velocity) => set({ velocity }))}
    ${row(
      "Spin",
      "°/s",
      numberCell("Spin", "Yaw", travel.yaw_rate, (yaw_rate) => set({ yaw_rate })),
    )}
    ${row("Reverse", "s", [
      numberCell("Reverse every", "Every", travel.reverse_every, (reverse_every) => set({ reverse_every })),
      html`<span class="aside">0 is never</span>`,
    ])}
  </div></details>`;
}

const SIMPLE: [Collision, string][] = [
  ["box", "A box"],
  ["hull", "One hull"],
  ["pieces", "Convex pieces"],
];

const simpleCollision = (editor: Editor): TemplateResult => html`
  <p class="aside" role="status">${editor.simplifying ? "Working out its collision…" : "Replace it with simple collision:"}</p>
  <div class="row wide">${SIMPLE.map(
    ([how, title]) =>
      html`<button class="plain" ?disabled=${editor.simplifying} @click=${() => editor.simplify(how)}>${title}</button>`,
  )}</div>`;

export function inspector(editor: Editor, item: Item): TemplateResult {
  const { target, kind, angles, count, can_step_up_on, travel } = item;
  const isCharacter = target.list === "characters";
  const rename = (event: Event) => {
    const input = event.target as HTMLInputElement;
    const name = input.value.trim();
    input.value = item.name ?? "";
    editor.change("Rename", { name });
  };
  const countName = kind === "stairs" ? "Steps" : "Sides";
  const moves = travel !== undefined && (travel.yaw_rate !== 0 || travel.velocity.some((speed) => speed !== 0));
  const note = consequence(item);
  return html`${keyed(
    `${target.list} ${target.index}`,
    html`
    <div class="numbers">
      ${row("Name", "", html`<input type="text" aria-label="Name" spellcheck="false" .value=${item.name ?? ""} @change=${rename} />`)}
      ${vectorRow(isCharacter ? "Spawn" : "Centre", "cm", item.position, (position) => editor.change("Move", { position }))}
      ${
        angles
          ? row(
              "Turn",
              "°",
              AXES.filter((axis) => axis === 0 || !isCharacter).map((axis) =>
                numberCell(ANGLE_NAMES[axis]!, ANGLE_NAMES[axis]!, angles[axis], (value) =>
                  editor.change("Turn", { angles: angles.with(axis, value) as DVec3 }),
                ),
              ),
            )
          : nothing
      }
      ${isCharacter ? nothing : vectorRow("Size", "cm", item.size, (size) => editor.change("Resize", { size: { size, anchor: BASE } }))}
      ${
        count === undefined
          ? nothing
          : row(
              countName,
              "",
              numberCell(countName, "", count, (value) => editor.change("Change", { count: value })),
            )
      }
    </div>
    ${note ? html`<p class="aside">${note}</p>` : nothing}
    ${isCharacter ? html`<p class="aside">Drag its capsule to stand it anywhere. Its size is under Settings.</p>` : nothing}
    ${can_step_up_on === undefined ? nothing : toggle("Can be stepped onto", can_step_up_on, (can) => editor.change("Change", { can_step_up_on: can }))}
    ${kind === "mesh" ? simpleCollision(editor) : nothing}
    ${motion(editor, item, moves)}
    ${item.built_in ? html`<p class="aside">This is part of a built-in level. Changing it copies that level into the scenario, which makes links longer.</p>` : nothing}`,
  )}`;
}
