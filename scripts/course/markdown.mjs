// Markdown, with the course's additions: checked numbers, coloured words, links that drive a figure, and a figure's script.
import MarkdownIt from "markdown-it";
import { CLAIM, FIGURE, SCRIPT, scriptText } from "./source.mjs";

export const slug = (heading) =>
  heading
    .toLowerCase()
    .replaceAll(/[^a-z]+/g, "-")
    .replaceAll(/^-|-$/g, "");

const markdown = new MarkdownIt({ html: true, typographer: true });

/** Turns `[words](~move)` into coloured words, and `[words](#figure~move "commands")` into a link for course.js. */
function markLink(open, close) {
  const [address, tone] = open.attrGet("href").split("~");
  const commands = open.attrGet("title");
  if (tone === undefined && !(commands && address.startsWith("#"))) return;
  open.attrs = address
    ? [
        ["href", address],
        ["data-drive", commands],
      ]
    : [];
  if (!address) open.tag = close.tag = "span";
  if (tone) open.attrSet("class", `tone-${tone}`);
}

markdown.core.ruler.push("course", ({ tokens }) => {
  tokens.forEach((token, at) => {
    if (token.type === "heading_open") token.attrSet("id", slug(tokens[at + 1].content));
    const ends = token.children?.filter(({ type }) => type === "link_open" || type === "link_close") ?? [];
    for (let link = 0; link < ends.length; link += 2) markLink(ends[link], ends[link + 1]);
  });
});

/** A number stays on one line with its unit. */
const shown = (_claim, text) => (text.startsWith("“") ? text : text.replaceAll(" ", "\u00a0"));
const listing = (_mark, name, functions) => `\`\`\`rhai\n${scriptText(name, functions.match(/\w+/g) ?? [])}\n\`\`\``;
// Scripts go in last, because a block that assigns looks like a claim.
const prepared = (text) =>
  text.replaceAll(CLAIM, shown).replaceAll(FIGURE, "<figure>$&</figure>").replaceAll(SCRIPT, listing);

export const render = (text) => markdown.render(prepared(text));
export const renderInline = (text) => markdown.renderInline(prepared(text));
export const { escapeHtml } = markdown.utils;
