import { html, nothing, type TemplateResult } from "lit";
import type { NetFrame, QueuedMove } from "../../engine/index.js";
import type { Run } from "../../state/run.js";
import { setting } from "../../engine/settings.js";

/** More cells than this would be under a pixel wide. */
const MAX_CELLS = 256;

function cell({ timestamp, dt, important, pending, input }: QueuedMove): TemplateResult {
  const title = `${timestamp.toFixed(4)} s, ${(dt * 1000).toFixed(1)} ms long: ${input}`;
  return html`<i class="move ${important ? "important" : ""} ${pending ? "pending" : ""}" title=${title}></i>`;
}

/** The moves that a client holds for replay, oldest on the left, in a bar as long as its buffer. */
export function savedMoveQueue(
  run: Run,
  character: number,
  frame: NetFrame | undefined,
): TemplateResult | typeof nothing {
  const { name, owner } = run.info.characters[character]!;
  if (owner === undefined) return nothing;
  const moves = run.savedMoves(owner, character);
  const limit = Number(setting(run.params(character), "max_saved_move_count"));
  const overflows = frame?.samples[owner]![character]!.overflows ?? 0;
  const count = (mark: "important" | "pending"): number => moves.filter((move) => move[mark]).length;
  return html`<div class="queue" role="group" aria-label="Saved moves">
    <span class="whose">Saved moves of ${name}</span>
    <span class="cells" .style=${`--cells: ${Math.min(limit, MAX_CELLS)}`}>${moves.slice(-MAX_CELLS).map(cell)}</span>
    <span class="tally">
      <span title="Against MaxSavedMoveCount"><b>${moves.length}</b> of ${limit}</span>
      <span title="Sent again until acknowledged"><i class="move important"></i>${count("important")} important</span>
      <span title="Not sent yet"><i class="move pending"></i>${count("pending")} pending</span>
      <span class=${overflows > 0 ? "overflowed" : ""}>${overflows} ${overflows === 1 ? "overflow" : "overflows"}</span>
    </span>
  </div>`;
}
