// A build step that takes the layout out of Lit templates and GLSL, which a minifier leaves alone as strings.
import { parseSync, Visitor } from "vite";

const GLSL_MARK = "/* glsl */ ";

/** A browser draws any run of white space as one space, and one before a tag's end as none. */
const markup = (text) => text.replaceAll(/\s*\n\s*/g, " ").replaceAll(" />", "/>");

/** Space round `+` and `-` stays where two would otherwise join as one operator. */
const glsl = (text) =>
  text
    .replaceAll(/\/\/.*/g, "")
    .replaceAll(/\s+/g, " ")
    .replaceAll(/ ?([{}(),;=*/<>?:&|]) ?/g, "$1")
    .replaceAll(/(?<![+-]) ([+-]) (?![+-])/g, "$1")
    .replaceAll(/(\d\.)0\b/g, "$1");

export function compactTemplates(code, file) {
  const edits = [];
  const compact = ({ quasis }, rule) => {
    for (const { start, value } of quasis) {
      const from = code.indexOf(value.raw, start);
      edits.push({ from, to: from + value.raw.length, text: rule(value.raw) });
    }
  };
  new Visitor({
    TaggedTemplateExpression: ({ tag, quasi }) => ["html", "svg"].includes(tag.name) && compact(quasi, markup),
    TemplateLiteral: (literal) => code.endsWith(GLSL_MARK, literal.start) && compact(literal, glsl),
  }).visit(parseSync(file, code).program);
  return edits
    .toSorted((a, b) => b.from - a.from)
    .reduce((result, { from, to, text }) => result.slice(0, from) + text + result.slice(to), code);
}
