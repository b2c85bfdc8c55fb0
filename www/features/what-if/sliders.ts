// A figure's few sliders. Each simulates the whole run again as it is dragged.
import { html, type TemplateResult } from "lit";
import type { ParamInfo, ParamValue } from "../../engine/index.js";
import { allSettings } from "../../engine/settings.js";
import type { App } from "../app.js";
import type { Run } from "../../state/run.js";
import { choice, slider, stepOf, toggle, vectorBoxes } from "../../ui/fields.js";
import { shown } from "../../ui/names.js";
import { capitalised, numberIn } from "../../lib/text.js";
import { scriptSettings } from "../../engine/script.js";
import slidersCss from "./sliders.css?inline";

type Control = Pick<ParamInfo, "name" | "unreal_name" | "unit" | "min" | "max" | "whole" | "choices">;

/** What is no setting of a character, and may have a slider all the same. */
const CONDITIONS: Control[] = [
  { name: "rules", unreal_name: "Rules", unit: "", min: 0, max: 0, whole: false, choices: ["unreal", "guarded"] },
  { name: "tick_rate", unreal_name: "Tick rate", unit: "Hz", min: 5, max: 240, whole: true, choices: [] },
  { name: "latency_ms", unreal_name: "Latency", unit: "ms", min: 0, max: 400, whole: true, choices: [] },
  { name: "jitter_ms", unreal_name: "Jitter", unit: "ms", min: 0, max: 200, whole: true, choices: [] },
  { name: "loss", unreal_name: "Packet loss", unit: "", min: 0, max: 0.5, whole: false, choices: [] },
];

const FIX = "fix";

const spelt = (name: string): string => capitalised(name.replaceAll("_", " "));

/** Our own settings have no Unreal name, and are spelt out instead. */
const labelOf = ({ name, unreal_name }: Control): string =>
  unreal_name || spelt(name.replace(/^(enable|net|guard)_/, ""));

function fixSwitch(run: Run, set: (name: string, value: ParamValue) => void): TemplateResult {
  const { fix } = run.info;
  if (!fix) return html`<p role="alert">This scenario has no fix.</p>`;
  return html`<div class="fix-switch">${toggle("Apply the fix", run.info.fixed, (on) => set(FIX, on))}<span>${fix.description}</span></div>`;
}

/** `wanted` is a name, or `name=min..max`. */
function control(app: App, run: Run, wanted: string, set: (name: string, value: ParamValue) => void): TemplateResult {
  const [name, range] = wanted.split("=");
  if (name === FIX) return fixSwitch(run, set);
  const own = scriptSettings(run.script).find((each) => each.name === name);
  const found =
    own ?? [...CONDITIONS, ...allSettings()].find((each) => each.name === name || each.unreal_name === name);
  const value = own?.value ?? (found && run.setting(app.selection.followed, found.name));
  if (!found || value === undefined) return html`<p role="alert">There is no setting “${name}” here.</p>`;
  const [label, change] = [labelOf(found), (next: ParamValue): void => set(found.name, next)];
  if (typeof value === "boolean") return html`<div>${toggle(label, value, change)}</div>`;
  if (typeof value === "object") return html`<div>${label} ${vectorBoxes(label, value, change)}</div>`;
  if (typeof value === "string")
    return html`<label>${label}${choice(label, found.choices.map(spelt), found.choices.indexOf(value), (index) => change(found.choices[index]!))}</label>`;
  const [min = found.min, max = found.max] = range?.split("..").map(numberIn) ?? [];
  return html`<label><span>${label}</span>
    <span class="track">${slider({ label, unit: found.unit, value, min, max, step: found.whole ? 1 : stepOf(min, max), set: change })}
    <span class="reading">${shown(value)}${found.unit === "°" ? "" : " "}${found.unit}</span></span></label>`;
}

/** `host` is told of each change. */
export function sliders(app: App, run: Run, names: string[], host: EventTarget): TemplateResult {
  const set = (name: string, value: ParamValue): void => {
    app.changes.setWhatIf(name, value);
    host.dispatchEvent(new CustomEvent("paramchange", { detail: { name, value } }));
  };
  app.styles.add(slidersCss);
  return html`<div class="sliders" part="sliders">${names.map((wanted) => control(app, run, wanted, set))}</div>`;
}
