// Colours a line of Rust or Rhai, as the script editor does.
import { html, type TemplateResult } from "lit";
import type { Tone } from "../../lib/palette.js";

const KEYWORDS =
  "as break const continue else false fn for if impl in let loop match move mut pub return self Self switch this true while";

const KINDS: [pattern: string, tone: Tone][] = [
  [String.raw`//.*`, "muted"],
  [String.raw`"(?:\\.|[^"\\])*"`, "floor"],
  [String.raw`\b\d[\d_]*(?:\.\d+)?(?:e-?\d+)?`, "slide"],
  [String.raw`\b(?:${KEYWORDS.replaceAll(" ", "|")})\b`, "step"],
  [String.raw`\b[a-z_]\w*!?(?=\()`, "move"],
];
const TOKEN = new RegExp(`${KINDS.map(([pattern]) => `(${pattern})`).join("|")}|\\w+|[^]`, "g");

export function coloured(line: string): (TemplateResult | string)[] {
  const parts: (TemplateResult | string)[] = [];
  for (const [text, ...kinds] of line.matchAll(TOKEN)) {
    const tone = KINDS[kinds.findIndex(Boolean)]?.[1];
    if (tone) parts.push(html`<span class="token tone-${tone}">${text}</span>`);
    // A long line breaks after a dot or a bracket, before it breaks within a name.
    else parts.push(".(".includes(text) ? html`${text}<wbr />` : text);
  }
  return parts;
}
