// Completion and hover text, from the interpreter's own list and the script's declarations.
import { autocompletion, type Completion, type CompletionContext, snippetCompletion } from "@codemirror/autocomplete";
import { syntaxTree } from "@codemirror/language";
import type { Extension } from "@codemirror/state";
import { type EditorView, hoverTooltip } from "@codemirror/view";
import type { ScriptItem, ScriptSpec } from "../../engine/large-module.js";
import { describedSettings } from "../../engine/meanings.js";
import { KEYWORDS } from "./rhai.js";

type Item = Pick<ScriptItem, "kind" | "owner" | "name" | "signature" | "gives" | "doc"> & { unreal_name?: string };

/** Owners that are reached only through `this`, and so are never the type of a local variable. */
const OF_THIS = new Set(["this", "input", "state", "tuning", "params"]);

function property(owner: string, name: string, gives: string, doc: string): Item {
  return { kind: "property", owner, name, gives, doc, signature: `this.${owner}.${name} -> ${gives}` };
}

const typeOf = (value: unknown): string =>
  Array.isArray(value) ? "vector" : typeof value === "boolean" ? "bool" : typeof value === "string" ? "text" : "number";

function declared({ inputs = {}, state = {}, tuning = {}, source }: ScriptSpec): Item[] {
  const functions = [
    ...[source]
      .flat()
      .join("\n")
      .matchAll(/\bfn\s+((\w+)\(.*?\))/g),
  ];
  return [
    ...Object.entries(inputs).map(([name, { type }]) =>
      property("input", name, type === "axis" ? "number" : "bool", `Your ${type ?? "button"}.`),
    ),
    ...Object.entries(state).map(([name, { initial = 0 }]) =>
      property("state", name, typeOf(initial), `Your variable. It starts as ${JSON.stringify(initial)}.`),
    ),
    ...Object.entries(tuning).map(([name, { value, unit }]) =>
      property("tuning", name, "number", `Your tuning value: ${[value, unit].join(" ").trim()}.`),
    ),
    ...functions.map(([, signature, name]): Item => ({
      kind: "function",
      owner: "",
      name: name!,
      signature: signature!,
      gives: "",
      doc: "Your function.",
    })),
    ...describedSettings().map((each) =>
      property("params", each.unreal_name || each.name, typeOf(each.default), each.meaning),
    ),
  ];
}

/** What can follow some text. A local variable's type is not known, so after one, every type's members can. */
function following(items: Item[], before: string): Item[] {
  if (/\bfn\s+$/.test(before)) return items.filter(({ kind }) => kind === "hook");
  if (!/(?<!\.)\.$/.test(before)) return items.filter(({ kind, owner }) => kind !== "hook" && owner === "");
  const [first, ...rest] = /([\w.]*)\.$/.exec(before)![1]!.split(".");
  let type = first;
  for (const name of rest)
    type = OF_THIS.has(name) ? name : items.find((item) => item.owner === type && item.name === name)?.gives;
  const members = items.filter(({ owner }) => owner !== "" && owner === type);
  if (members.length > 0 || OF_THIS.has(type ?? "")) return members;
  return items.filter(({ owner }) => owner !== "" && !OF_THIS.has(owner));
}

function card({ signature, doc, unreal_name }: Item): HTMLElement {
  const code = (textContent: string) => Object.assign(document.createElement("code"), { textContent });
  const [box, text] = [
    Object.assign(document.createElement("div"), { className: "script-help" }),
    document.createElement("p"),
  ];
  text.append(
    ...(unreal_name ? `${doc} In Unreal: \`${unreal_name}\`.` : doc)
      .split("`")
      .map((part, at) => (at % 2 ? code(part) : part)),
  );
  box.append(code(signature), text);
  return box;
}

function completionOf(item: Item): Completion {
  const plain = { label: item.name, detail: item.unreal_name || item.gives, info: () => card(item) };
  if (item.kind === "hook") return snippetCompletion(`${item.signature} {\n\t\${}\n}`, plain);
  if (item.kind === "property") return plain;
  return snippetCompletion(item.signature.includes("()") ? `${item.name}()` : `${item.name}(\${})`, plain);
}

/** `script` gives the declarations as they are now. */
export function help(api: ScriptItem[], script: () => ScriptSpec): Extension {
  const at = ({ state }: Pick<EditorView, "state">, from: number): [items: Item[], before: string] => {
    const before = state.sliceDoc(state.doc.lineAt(from).from, from);
    const hooks = new Set(api.filter(({ kind }) => kind === "hook").map(({ name }) => name));
    const own = declared(script()).filter(({ owner, name }) => owner !== "" || !hooks.has(name));
    return [following([...own, ...api], before), before];
  };
  const complete = (context: CompletionContext) => {
    const word = context.matchBefore(/\w*/)!;
    const [items, before] = at(context, word.from);
    const isProse = /comment|string/.test(syntaxTree(context.state).resolveInner(context.pos, -1).name);
    const isInvited = word.text !== "" || context.explicit || /([a-z_)]\.|\bfn )$/.test(before);
    if (isProse || !isInvited || /^\d/.test(word.text) || /\b(let|const|for)\s+$/.test(before)) return null;
    const locals = [...context.state.doc.toString().matchAll(/\b(?:let|const|for)\s+(\w+)/g)].map(([, name]) => name!);
    const words = /(\.|\bfn\s+)$/.test(before) ? [] : [...new Set([...KEYWORDS, ...locals, "dt", "stock"])];
    const options = [...items.map(completionOf), ...words.map((label) => ({ label, boost: 1 }))];
    return { from: word.from, options, validFor: /^\w*$/ };
  };
  const hover = hoverTooltip((view, place) => {
    const word = view.state.wordAt(place);
    const item = word && at(view, word.from)[0].find(({ name }) => name === view.state.sliceDoc(word.from, word.to));
    return item ? { pos: word.from, end: word.to, above: true, create: () => ({ dom: card(item) }) } : null;
  });
  return [autocompletion({ override: [complete], icons: false }), hover];
}
