// The controls that lie over the picture. Labels in the picture keep clear of whatever has the class "solid".
import { html, nothing, type TemplateResult } from "lit";
import { layers } from "../overlays/layers.js";
import { type Move, movesOf } from "../input/moves.js";
import { saveScenario } from "../features/files/save.js";
import { toggleNetwork } from "../features/network/controls.js";
import { type Opening, openRun } from "../state/open.js";
import { presentationOf } from "../state/presentation.js";
import { NETWORK } from "../state/views.js";
import type { App } from "../features/app.js";
import { OVERLAYS } from "../overlays/index.js";
import { CAMERA_MODES } from "../state/camera.js";
import { glyph } from "../ui/glyphs.js";
import { iconButton } from "../ui/transport.js";

type Part = TemplateResult | typeof nothing;

export function switches(app: App): Part {
  const toggle = (id: string): void =>
    id === NETWORK ? toggleNetwork(app) : app.views.setOverlay(id, !app.views.shows(id));
  return html`<div class="switches solid" role="group" aria-label="Overlays">
    ${OVERLAYS.map(
      ({ id, title, tone }) => html`
      <button class="switch tone-${tone}" role="switch" aria-checked=${app.views.shows(id)} @click=${() => toggle(id)}><i></i>${title}</button>`,
    )}
  </div>`;
}

export function cameras(app: App): Part {
  const choose = (mode: (typeof CAMERA_MODES)[number]) => {
    app.camera.setMode(mode);
    app.changed();
  };
  return html`<div class="segments cameras solid" role="group" aria-label="Camera">
    ${CAMERA_MODES.map((mode) => html`<button aria-pressed=${app.camera.mode === mode} @click=${() => choose(mode)}>${mode}</button>`)}
  </div>`;
}

function moves(app: App): Part {
  if (!app.runs.current) return nothing;
  const { touch } = app.driver;
  const hold = (what: "crouch" | "sprint", key: string) =>
    html`<button aria-pressed=${touch[what]} @click=${() => {
      touch.toggle(what);
      app.playback.setPlaying(true);
    }}><kbd>${key}</kbd>${what}</button>`;
  const once = (move: Move) =>
    html`<button @click=${() => {
      app.driver.request(move);
      app.playback.setPlaying(true);
    }}>${move.key ? html`<kbd>${move.key.text}</kbd>` : nothing}${move.title}</button>`;
  return html`<details class="legend moves card solid" name="corner-cards">
    <summary>Moves</summary>
    <div>${hold("crouch", "C")} ${hold("sprint", "⇧")} ${movesOf(app.runs.current).map(once)}</div>
  </details>`;
}

/** The legend and the list of moves. Opening one closes the other. */
export function legend(app: App, open: boolean): Part {
  const run = app.runs.current;
  const switched = OVERLAYS.filter(({ id }) => app.views.shows(id)).map((overlay) => overlay.marks());
  const groups = [...switched, ...layers()]
    .map((layer) => (run && layer?.legend?.(run)) ?? [])
    .filter(({ length }) => length > 0);
  return html`<div class="corner-cards">
    ${
      groups.length === 0
        ? nothing
        : html`<details class="legend card solid" name="corner-cards" ?open=${open}>
      <summary>Legend</summary>
      ${groups.map(
        (entries) => html`<ul>
        ${entries.map((entry) => html`<li class="tone-${entry.tone}">${glyph(entry.glyph)}${entry.text}</li>`)}
      </ul>`,
      )}
    </details>`
    }
    ${moves(app)}
  </div>`;
}

export function touchControls(app: App, scriptButtons?: Part): Part {
  const { touch } = app.driver;
  const take = (event: PointerEvent) => {
    (event.currentTarget as HTMLElement).setPointerCapture(event.pointerId);
    app.playback.setPlaying(true);
  };
  const tilt = (event: PointerEvent) => {
    const pad = event.currentTarget as HTMLElement;
    if (event.type === "pointerdown") take(event);
    if (event.type === "lostpointercapture") touch.centre();
    else if (pad.hasPointerCapture(event.pointerId)) touch.tilt(event, pad);
    pad.style.setProperty("--x", String(touch.x));
    pad.style.setProperty("--y", String(touch.y));
  };
  const press = (event: PointerEvent) => {
    take(event);
    touch.jump.set(true);
  };
  return html`
    <div class="stick solid" role="img" aria-label="Movement stick" @pointerdown=${tilt} @pointermove=${tilt} @lostpointercapture=${tilt}></div>
    <button class="jump solid" @pointerdown=${press} @lostpointercapture=${() => touch.jump.set(false)}>Jump</button>${scriptButtons}`;
}

/** Opens a run that has crashed again, without its play. That is one undo away. */
async function startAgain(app: App): Promise<void> {
  const crashed = app.runs.current!;
  const stored = crashed.store();
  const opening: Opening = {
    name: "the run",
    origin: { ...crashed.origin, repeatable: !crashed.isWork },
    presentation: { ...presentationOf(app, crashed), tick: 0 },
    prepare: (run) => run.restore(stored.parts, crashed.note, crashed.log),
  };
  if (!(await openRun(app, opening, () => stored))) return;
  app.changes.reset();
  app.playback.setPlaying(true);
}

export function messages(app: App, scriptStop?: Part): Part {
  const [{ notices }, run] = [app, app.runs.current];
  const { refusal, toast, fault } = notices;
  const act = () => {
    notices.tell(undefined);
    toast?.action?.run();
  };
  // A seek within what has been simulated is over too soon to tell of.
  const goal = !fault && run && (run.goal ?? 0) > run.surveyed ? run.goal : undefined;
  return html`
    ${
      fault
        ? html`<div class="fault"><div class="card" role="alert">
      <h2>${fault.title}</h2>
      <p>${fault.detail}</p>
      ${run ? html`<button class="plain primary" @click=${() => saveScenario(app)}>Save scenario</button>` : nothing}
      ${run && fault.crashed ? html`<button class="plain" @click=${() => startAgain(app)}>Start again</button>` : nothing}
    </div></div>`
        : nothing
    }
    <div class="messages">${scriptStop}
      ${refusal && !app.dialogs.current ? html`<div class="notice card solid"><p role="alert">${refusal}</p>${iconButton("Dismiss", "cross", () => notices.refuse(undefined))}</div>` : nothing}
      ${
        toast
          ? html`<div class="notice toast card solid">
        <p role="status">${toast.text}</p>${toast.action ? html`<button class="plain" @click=${act}>${toast.action.label}</button>` : nothing}
        ${iconButton("Dismiss", "cross", () => notices.tell(undefined))}
      </div>`
          : nothing
      }
      ${
        goal
          ? html`<div class="notice toast card solid">
        <p>Simulating to tick ${goal}… ${Math.floor((100 * run!.tick) / goal)}%</p>
        <button class="plain" @click=${() => app.playback.travel(run!.tick)}>Stop here</button>
      </div>`
          : nothing
      }
    </div>`;
}
