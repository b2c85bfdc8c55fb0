// What changed a tick's position and velocity, cause by cause.
import { html, nothing, type TemplateResult } from "lit";
import { figures } from "../../lib/figures.js";
import { add, type Vec } from "../../lib/vec.js";
import type { TickTree } from "../../state/simulated-run.js";
import type { App } from "../app.js";
import { pickEntry } from "../code/pick.js";

function cell(change: Vec): TemplateResult {
  const text = figures(change);
  return html`<td>${text === "0, 0, 0" ? "" : text}</td>`;
}

/** A click on a cause picks the first change that it made. */
export function changeTable(app: App, tree: TickTree): TemplateResult | typeof nothing {
  const { changes, move } = tree;
  if (changes.length === 0) return nothing;
  const sum = (part: "position" | "velocity"): Vec =>
    changes.reduce<Vec>((total, each) => add(total, each[part]), [0, 0, 0]);
  const row = ({ cause, label, position, velocity }: (typeof changes)[number]): TemplateResult => {
    const index = move.entries.findIndex(({ event }) => event.type === "change" && event.cause === cause);
    return html`<tr>
      <th scope="row"><button @click=${() => pickEntry(app, { ...tree, index })}>${label}</button></th>${cell(position)}${cell(velocity)}
    </tr>`;
  };
  return html`<table class="hit changes" aria-label="Changes by cause">
    <thead><tr><th scope="col">What changed it</th><th scope="col">Position, cm</th><th scope="col">Velocity, cm/s</th></tr></thead>
    <tbody>${changes.map(row)}</tbody>
    ${changes.length > 1 ? html`<tfoot><tr><th scope="row">In all</th>${cell(sum("position"))}${cell(sum("velocity"))}</tr></tfoot>` : nothing}
  </table>`;
}
