// A figure's few sliders. Each simulates the whole run again as it is dragged.
import { html, type TemplateResult } from "lit";
import { paramInfo, type ParamInfo, type ParamValue } from "../engine.js";
import type { Lab } from "../lab/lab.js";
import type { Run } from "../lab/run.js";
import { choice, slider, stepOf, toggle } from "../panels/fields.js";
import { shown } from "../ui/what-if-card.js";
import { type Figure, numberIn } from "./figure.js";
import { FIX, isFixed, settingsFor } from "./fix.js";
import slidersCss from "./sliders.css?inline";

type Control = Pick<ParamInfo, "name" | "unreal_name" | "unit" | "min" | "max" | "whole" | "choices">;

/** What is no setting of a character, and may have a slider all the same. */
const CONDITIONS: Control[] = [
  { name: "tick_rate", unreal_name: "Tick rate", unit: "Hz", min: 5, max: 240, whole: true, choices: [] },
  { name: "latency_ms", unreal_name: "Latency", unit: "ms", min: 0, max: 400, whole: true, choices: [] },
  { name: "jitter_ms", unreal_name: "Jitter", unit: "ms", min: 0, max: 200, whole: true, choices: [] },
  { name: "loss", unreal_name: "Packet loss", unit: "", min: 0, max: 0.5, whole: false, choices: [] },
];

let controls: Control[] | undefined;

const spelt = (name: string): string => name.replaceAll("_", " ").replace(/^./, (letter) => letter.toUpperCase());

/** Our own settings have no Unreal name, and are spelt out instead. */
const labelOf = ({ name, unreal_name }: Control): string => unreal_name || spelt(name.replace(/^(enable|net)_/, ""));

function fixSwitch(run: Run, set: (name: string, value: ParamValue) => void): TemplateResult {
  const { fix } = run.info;
  if (!fix) return html`<p role="alert">This scenario has no fix.</p>`;
  return html`<div class="fix-switch">${toggle("Apply the fix", isFixed(run) === true, (on) => set(FIX, on))}<span>${fix.description}</span></div>`;
}

/** `wanted` is a name, or `name=min..max`. */
function control(lab: Lab, run: Run, wanted: string, set: (name: string, value: ParamValue) => void): TemplateResult {
  const [name, range] = wanted.split("=");
  if (name === FIX) return fixSwitch(run, set);
  const found = (controls ??= [...CONDITIONS, ...paramInfo()]).find((each) => each.name === name || each.unreal_name === name);
  const value = found && run.setting(lab.followed, found.name);
  if (!found || value === undefined) return html`<p role="alert">There is no setting “${name}” here.</p>`;
  const [label, change] = [labelOf(found), (next: ParamValue): void => set(found.name, next)];
  if (typeof value === "boolean") return html`<div>${toggle(label, value, change)}</div>`;
  if (typeof value === "string") return html`<label>${label}${choice(label, found.choices.map(spelt), found.choices.indexOf(value), (index) => change(found.choices[index]!))}</label>`;
  const [min = found.min, max = found.max] = range?.split("..").map(numberIn) ?? [];
  return html`<label><span>${label}</span>
    <span class="track">${slider({ label, unit: found.unit, value, min, max, step: found.whole ? 1 : stepOf(min, max), set: change })}
    <span class="reading">${shown(value)}${found.unit === "°" ? "" : " "}${found.unit}</span></span></label>`;
}

export function sliders(lab: Lab, run: Run, figure: Figure): TemplateResult {
  const set = (name: string, value: ParamValue): void => {
    for (const [each, to] of settingsFor(run, name, value)) lab.suppose(each, to, figure.ghosts.includes("before"));
    figure.host.dispatchEvent(new CustomEvent("paramchange", { detail: { name, value } }));
  };
  lab.styles.add(slidersCss);
  return html`<div class="sliders" part="sliders">${figure.sliders.map((wanted) => control(lab, run, wanted, set))}</div>`;
}
