// The words and numbers that lie over the picture.
import { html, nothing, type TemplateResult } from "lit";
import { leading } from "../state/explained-tick.js";
import { entryOf } from "../state/focus.js";
import type { PastMove } from "../state/past-moves.js";
import type { App } from "../features/app.js";
import type { Scene } from "../overlays/overlay.js";
import { allSettings, defaultUnder } from "../engine/settings.js";
import { modeTitle, RULES } from "../ui/names.js";
import { flatLength } from "../lib/vec.js";

type Part = TemplateResult | typeof nothing;

const keys = (...names: string[]) => names.map((name) => html`<kbd>${name}</kbd>`);

function hint({ run, subject }: Scene): TemplateResult {
  const [first, second] = run.info.characters;
  if (second)
    return html`${keys("W", "A", "S", "D", "Space")} drive ${first!.name} <span class="gap"></span> ${keys("↑", "←", "↓", "→", "Enter")} drive ${second.name}`;
  if (subject.on_route) return html`Press ${keys("W", "A", "S", "D")} to take over`;
  return html`${keys("W", "A", "S", "D")} move <span class="gap"></span> ${keys("Space")} jump <span class="gap"></span> drag to look`;
}

/** The plain sentence for a tick, or for the part of it that is picked. `sentence` takes its place. */
export function headline({ selection }: App, moves: PastMove[], sentence?: string): Part {
  const text = sentence ?? (selection.picked ? entryOf(selection.picked).text : leading(moves)?.move.headline);
  return text ? html`<p class="caption sentence card solid" part="caption">${text}</p>` : nothing;
}

export function caption(app: App, scene: Scene, engaged: boolean, scriptKeys?: Part): Part {
  const { subject, run, followed } = scene;
  // A route's notes tell what happens with the settings that it was written for.
  const isAsWritten = !run.origin.finite && !run.info.retuned;
  const note = run.note || (subject.on_route && isAsWritten ? subject.note : undefined);
  const resumable = followed === 0 && !subject.on_route && run.info.characters[0]!.has_route;
  const resume = () => {
    app.changes.apply({ type: "release", character: 0 });
    app.playback.setPlaying(true);
  };
  return html`<div class="caption card solid" part="caption">
    ${note ? html`<p class="note">${note}</p>` : nothing}
    <p class="hint">
      <span class="for-keys">${engaged ? [hint(scene), scriptKeys] : "Click to take over"}${engaged && !app.isPlayground ? html`<span class="gap"></span> ${keys("Esc")} leave` : nothing}</span>
      <span class="for-typing">${app.isPlayground ? html`${keys("Esc")} leaves the field, and gives the keys back` : "Click to take over"}</span>
      <span class="for-touch">${!engaged ? "Tap to take over" : subject.on_route ? "Move the stick to take over" : "Drag to look, pinch to zoom"}</span>
      ${resumable ? html`<button class="link" @click=${resume}>Resume tour</button>` : nothing}
    </p>
  </div>`;
}

export function status({ subject, run }: Scene): Part {
  const facts = [
    `${(subject.mode === "falling" ? flatLength(subject.velocity) : Math.hypot(...subject.velocity)).toFixed(0)} cm/s`,
    subject.crouched && "crouched",
    subject.base !== undefined && `on ${run.shapes[subject.base]?.name ?? "a platform"}`,
    subject.mode === "swimming" && `${Math.round(subject.immersion * 100)}% under`,
    ...subject.actions.map(
      ({ action, progress }) => `${run.info.actions[action]?.name} ${Math.round(progress * 100)}%`,
    ),
  ];
  return html`<p class="status solid"><b>${subject.crushed ? "crushed" : modeTitle(subject, run.script?.modes)}</b> ${facts.filter(Boolean).join(" · ")}</p>`;
}

/** Which rules the followed character is under. In the playground it leads to their switch. */
export function rulesLabel(app: App, { run, followed }: Scene): TemplateResult {
  const [{ rules }, values] = [run.info, run.params(followed)];
  const count = allSettings().filter((param, at) => param.guard && values[at] !== defaultUnder(rules, param)).length;
  const exceptions =
    count > 0 ? `, ${count} ${count === 1 ? "guard" : "guards"} ${rules === "unreal" ? "on" : "off"}` : "";
  const text = RULES[rules] + exceptions;
  return app.isPlayground
    ? html`<button class="rules solid" title="Change the rules" @click=${() => app.tabs.open("What if")}>${text}</button>`
    : html`<p class="rules solid">${text}</p>`;
}
