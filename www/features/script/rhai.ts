// Rhai, as far as colouring and indenting it takes.
import { StreamLanguage } from "@codemirror/language";

export const KEYWORDS =
  "fn let const if else switch for in while loop do until break continue return throw true false this".split(" ");

interface Place {
  /** Open brackets. */
  depth: number;
  /** What ends the comment or text that runs on from an earlier line. */
  awaited: "*/" | "`" | undefined;
}

export const rhai = StreamLanguage.define<Place>({
  name: "rhai",
  startState: () => ({ depth: 0, awaited: undefined }),
  token(stream, place) {
    if (!place.awaited && stream.eatSpace()) return null;
    place.awaited ??= stream.match("/*") ? "*/" : stream.eat("`") ? "`" : undefined;
    const { awaited } = place;
    if (awaited) {
      if (stream.skipTo(awaited) && stream.match(awaited)) place.awaited = undefined;
      else stream.skipToEnd();
      return awaited === "`" ? "string" : "comment";
    }
    if (stream.match(/^\/\/.*/)) return "comment";
    if (stream.match(/^"(\\.|[^"\\])*"?/)) return "string";
    if (stream.match(/^\d[\d_]*(\.\d+)?(e[+-]?\d+)?/)) return "number";
    if (stream.match(/^\w+/)) {
      if (KEYWORDS.includes(stream.current())) return "keyword";
      return stream.peek() === "(" ? "variableName.function" : "variableName";
    }
    const sign = stream.next()!;
    place.depth += Number("{[(".includes(sign)) - Number("}])".includes(sign));
    return null;
  },
  indent: ({ depth }, after, { unit }) => Math.max(depth - Number(/^[}\])]/.test(after)), 0) * unit,
  languageData: { commentTokens: { line: "//" }, indentOnInput: /^\s*[}\])]$/ },
});
