// A figure's few sliders. Each simulates the whole run again as it is dragged.
import { html, type TemplateResult } from "lit";
import type { ParamValue } from "../../engine/index.js";
import type { App } from "../app.js";
import type { Run } from "../../state/run.js";
import { choice, slider, stepOf, toggle, vectorBoxes } from "../../ui/fields.js";
import { shown } from "../../ui/names.js";
import { numberIn } from "../../lib/text.js";
import { findControl, FIX, labelOf, spelt } from "./controls.js";
import { type Handle, showHandles } from "./handles.js";
import slidersCss from "./sliders.css?inline";

function fixSwitch(run: Run, set: (name: string, value: ParamValue) => void): TemplateResult {
  const { fix } = run.info;
  if (!fix) return html`<p role="alert">This scenario has no fix.</p>`;
  return html`<div class="fix-switch">${toggle("Apply the fix", run.info.fixed, (on) => set(FIX, on))}<span>${fix.description}</span></div>`;
}

/** `wanted` is a name, or `name=min..max`. One that is a number is added to `handles`. */
function control(
  app: App,
  run: Run,
  wanted: string,
  set: (name: string, value: ParamValue) => void,
  handles: Handle[],
): TemplateResult {
  const [name, range] = wanted.split("=");
  if (name === FIX) return fixSwitch(run, set);
  const found = findControl(run, name!);
  const value = found && run.setting(app.selection.followed, found.name);
  if (!found || value === undefined) return html`<p role="alert">There is no setting “${name}” here.</p>`;
  const [label, change] = [labelOf(found), (next: ParamValue): void => set(found.name, next)];
  if (typeof value === "boolean") return html`<div>${toggle(label, value, change)}</div>`;
  if (typeof value === "object") return html`<div>${label} ${vectorBoxes(label, value, change)}</div>`;
  if (typeof value === "string")
    return html`<label>${label}${choice(label, found.choices.map(spelt), found.choices.indexOf(value), (index) => change(found.choices[index]!))}</label>`;
  const [min = found.min, max = found.max] = range?.split("..").map(numberIn) ?? [];
  const step = found.whole ? 1 : stepOf(min, max);
  handles.push({ name: found.name, value, min, max, step, set: change });
  return html`<label><span>${label}</span>
    <span class="track">${slider({ label, unit: found.unit, value, min, max, step, set: change })}
    <span class="reading">${shown(value, found.name)}${found.unit === "°" ? "" : " "}${found.unit}</span></span></label>`;
}

/** `host` is told of each change. */
export function sliders(app: App, run: Run, names: string[], host?: EventTarget): TemplateResult {
  const set = (name: string, value: ParamValue): void => {
    app.changes.setWhatIf(name, value);
    host?.dispatchEvent(new CustomEvent("paramchange", { detail: { name, value } }));
  };
  app.styles.add(slidersCss);
  const handles: Handle[] = [];
  const controls = names.map((wanted) => control(app, run, wanted, set, handles));
  return html`<div class="sliders" part="sliders" ${showHandles(app, handles)}>${controls}</div>`;
}
