// The controls that lie over the picture. Labels in the picture keep clear of whatever has the class "solid".
import { html, nothing, type TemplateResult } from "lit";
import { FEATURES } from "../features/index.js";
import { type Move, movesOf } from "../input/moves.js";
import { saveScenario } from "../lab/files.js";
import type { Lab } from "../lab/lab.js";
import { OVERLAYS } from "../overlays/index.js";
import { CAMERA_MODES } from "../render/camera.js";
import { glyph } from "./glyphs.js";
import { iconButton } from "./transport.js";

type Part = TemplateResult | typeof nothing;

export function switches(lab: Lab): Part {
  return html`<div class="switches solid" role="group" aria-label="Overlays">
    ${OVERLAYS.map(({ id, title, tone }) => html`
      <button class="switch tone-${tone}" role="switch" aria-checked=${lab.shows(id)} @click=${() => lab.toggle(id)}><i></i>${title}</button>`)}
  </div>`;
}

export function cameras(lab: Lab): Part {
  const choose = (mode: (typeof CAMERA_MODES)[number]) => {
    lab.camera.setMode(mode);
    lab.changed();
  };
  return html`<div class="segments cameras solid" role="group" aria-label="Camera">
    ${CAMERA_MODES.map((mode) => html`<button aria-pressed=${lab.camera.mode === mode} @click=${() => choose(mode)}>${mode}</button>`)}
  </div>`;
}

function moves(lab: Lab): Part {
  if (!lab.run) return nothing;
  const { touch } = lab.driver;
  const hold = (what: "crouch" | "sprint", key: string) => html`<button aria-pressed=${touch[what]} @click=${() => {
    touch[what] = !touch[what];
    lab.setPlaying(true);
  }}><kbd>${key}</kbd>${what}</button>`;
  const once = (move: Move) => html`<button @click=${() => {
    lab.driver.request(move);
    lab.setPlaying(true);
  }}>${move.key ? html`<kbd>${move.key.text}</kbd>` : nothing}${move.title}</button>`;
  return html`<details class="legend moves card solid" name="shelf">
    <summary>Moves</summary>
    <div>${hold("crouch", "C")} ${hold("sprint", "⇧")} ${movesOf(lab.run).map(once)}</div>
  </details>`;
}

/** The legend and the list of moves. Opening one closes the other. */
export function legend(lab: Lab, open: boolean): Part {
  const { run } = lab;
  const features = run ? FEATURES.map((feature) => feature.legend?.(run) ?? []) : [];
  const groups = [...OVERLAYS.filter(({ id }) => lab.shows(id)).map((overlay) => overlay.legend), ...features].filter(({ length }) => length > 0);
  return html`<div class="shelf">
    ${groups.length === 0 ? nothing : html`<details class="legend card solid" name="shelf" ?open=${open}>
      <summary>Legend</summary>
      ${groups.map((entries) => html`<ul>
        ${entries.map((entry) => html`<li class="tone-${entry.tone}">${glyph(entry.glyph)}${entry.text}</li>`)}
      </ul>`)}
    </details>`}
    ${moves(lab)}
  </div>`;
}

export function touchControls(lab: Lab): Part {
  const { touch } = lab.driver;
  const tilt = (event: PointerEvent) => {
    const pad = event.currentTarget as HTMLElement;
    if (event.type === "pointerdown") pad.setPointerCapture(event.pointerId);
    if (event.type === "lostpointercapture") touch.centre();
    else if (pad.hasPointerCapture(event.pointerId)) touch.tilt(event, pad);
    pad.style.setProperty("--x", String(touch.x));
    pad.style.setProperty("--y", String(touch.y));
  };
  const press = (event: PointerEvent) => {
    (event.currentTarget as HTMLElement).setPointerCapture(event.pointerId);
    touch.jump.set(true);
  };
  return html`
    <div class="stick solid" role="img" aria-label="Movement stick" @pointerdown=${tilt} @pointermove=${tilt} @lostpointercapture=${tilt}></div>
    <button class="jump solid" @pointerdown=${press} @lostpointercapture=${() => touch.jump.set(false)}>Jump</button>`;
}

export function messages(lab: Lab): Part {
  const { notice, toast, fault, run } = lab;
  const dismiss = (what: "notice" | "toast") => () => {
    lab[what] = undefined;
    lab.changed();
  };
  const act = () => {
    dismiss("toast")();
    toast?.action?.run();
  };
  // A seek within what has been simulated is over too soon to tell of.
  const goal = !fault && run && (run.goal ?? 0) > run.session.surveyed ? run.goal : undefined;
  const restart = () => lab.guard(() => {
    lab.open(run!.source);
    lab.setPlaying(true);
  });
  return html`
    ${fault ? html`<div class="fault"><div class="card" role="alert">
      <h2>${fault.title}</h2>
      <p>${fault.detail}</p>
      ${run ? html`<button class="plain primary" @click=${() => saveScenario(lab)}>Save scenario</button>` : nothing}
      ${run && fault.crashed ? html`<button class="plain" @click=${restart}>Start again</button>` : nothing}
    </div></div>` : nothing}
    <div class="messages">
      ${notice ? html`<div class="notice card solid"><p role="alert">${notice}</p>${iconButton("Dismiss", "cross", dismiss("notice"))}</div>` : nothing}
      ${toast ? html`<div class="notice toast card solid">
        <p role="status">${toast.text}</p>${toast.action ? html`<button class="plain" @click=${act}>${toast.action.label}</button>` : nothing}
        ${iconButton("Dismiss", "cross", dismiss("toast"))}
      </div>` : nothing}
      ${goal ? html`<div class="notice toast card solid">
        <p>Simulating to tick ${goal}… ${Math.floor((100 * run!.tick) / goal)}%</p>
        <button class="plain" @click=${() => lab.travel(run!.tick)}>Stop here</button>
      </div>` : nothing}
    </div>`;
}
