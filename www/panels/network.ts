import { html, nothing, type TemplateResult } from "lit";
import type { Conditions } from "../engine.js";
import { type Lab, NETWORK } from "../lab/lab.js";
import type { Run } from "../lab/run.js";
import { shoveButton, viewTitle } from "../ui/readouts.js";
import { numberBox, slider } from "./fields.js";
import type { Panel } from "./panel.js";

const CONDITIONS = [
  { key: "latency_ms", name: "Latency", unit: "ms", max: 500, scale: 1, meaning: "Delay each way; the round trip is twice this." },
  { key: "jitter_ms", name: "Jitter", unit: "ms", max: 200, scale: 1, meaning: "Random extra delay, which can reorder packets." },
  { key: "loss", name: "Loss", unit: "%", max: 100, scale: 100, meaning: "Packets dropped, each way." },
] as const;

function conditions(lab: Lab, view: number, title: string, link: Conditions): TemplateResult {
  return html`<h3>${title}</h3>
    <ul>${CONDITIONS.map(({ key, name, unit, max, scale, meaning }) => {
      const set = (value: number) => lab.apply({ type: "set_link", view, link: { ...link, [key]: value / scale } });
      const field = { label: `${title} ${name.toLowerCase()}`, unit, value: (link[key] ?? 0) * scale, min: 0, max, step: 1, set };
      return html`<li class="field"><span class="name">${name}</span>${numberBox(field)}<p>${meaning}</p>${slider(field)}</li>`;
    })}</ul>`;
}

export class NetworkPanel implements Panel {
  readonly title = "Network";

  render(lab: Lab, run: Run): TemplateResult {
    if (!run.networked) {
      return html`
        <p class="lead">This run is standalone: there is no network.</p>
        <p class="aside">
          With two clients and a server, each client moves its own character at once, and the server checks every move when it
          arrives. You see all three worlds side by side. This run is kept for your return.
        </p>
        <div class="row"><button class="plain primary" @click=${() => lab.toggle(NETWORK)}>Start two clients</button></div>`;
    }
    return html`
      <p class="aside">Lag alone causes no correction: the server has to disagree. A shove is something only the server knows about.</p>
      <div class="row">${run.info.characters.map((_, character) => shoveButton(lab, character))}</div>
      ${run.info.views.map((view, index) => (view.link ? conditions(lab, index, viewTitle(view), view.link) : nothing))}`;
  }
}
