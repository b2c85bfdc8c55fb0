// Finds the function behind an event, and the lines in it that decide. It leans on rustfmt's layout, and knows no event.

/** Lines, counted from 0, with both ends included. */
export type Span = [first: number, last: number];

export interface Excerpt {
  shown: Span;
  /** What decides, and what follows from it: giving the verdict, or reporting it. */
  decides: Span;
  follows: Span[];
}

const FUNCTION = /^\s*(pub(\(\w+\))? )?(const )?fn \w+/;
const BRANCH = /^\s*(\} )?(else|if|while)\b|= if .*(\{|[^;])$|=> \{$|\belse \{$/;

const indentOf = (line: string): number => line.search(/\S/);
const codeOf = (line: string): string => line.replace(/\/\/.*/, "").trimEnd();
const pascal = (name: string): string => name.replaceAll(/(?:^|_)(.)/g, (_, letter: string) => letter.toUpperCase());

/** The nearest line above that is less indented, and so opens what holds this one. */
function opener(lines: string[], at: number): number {
  return lines.findLastIndex(
    (line, index) => index < at && codeOf(line) !== "" && indentOf(line) < indentOf(lines[at]!),
  );
}

/** With its comments and attributes. */
function functionAround(lines: string[], at: number): Span {
  const head = lines.findLastIndex((line, index) => index <= at && FUNCTION.test(line));
  if (head < 0) return [0, lines.length - 1];
  const close = `${" ".repeat(indentOf(lines[head]!))}}`;
  const first = lines.findLastIndex((line, index) => index < head && !/^\s*(\/\/|#\[)/.test(line)) + 1;
  return [first, Math.max(lines.indexOf(close, head), at)];
}

/** The whole statement, where it runs over several lines. Of one that opens a block, only its head. */
function statementAt(lines: string[], at: number): Span {
  const outer = opener(lines, at);
  const continues = /[(=]$/.test(codeOf(lines[outer] ?? "")) || /^\s*(\.|&&|\|\|)/.test(lines[at]!);
  if (continues) return statementAt(lines, outer);
  let [last, depth] = [at, 0];
  for (; last < lines.length - 1; last++) {
    const code = codeOf(lines[last]!);
    if (depth <= 0 && code.endsWith("{") && (BRANCH.test(lines[at]!) || /(\||match .*|if .*) \{$/.test(code))) break;
    depth += code.replaceAll(/[^([{]/g, "").length - code.replaceAll(/[^)\]}]/g, "").length;
    if (depth <= 0 && !code.endsWith("=") && !/^\s*(\.|&&|\|\||\{$)/.test(lines[last + 1]!)) break;
  }
  return [at, last];
}

/** The condition under which a statement runs, if one holds it directly. For an `else`, it is that of its `if`. */
function conditionOf(lines: string[], [first]: Span): Span | undefined {
  let at = opener(lines, first);
  const alike = (test: (line: string) => boolean): number =>
    lines.findLastIndex((line, index) => index < at && indentOf(line) === indentOf(lines[at]!) && test(line));
  if (/^\s*(\} else )?\{$/.test(lines[at] ?? "")) at = alike((line) => /\bif\b/.test(line));
  return BRANCH.test(lines[at] ?? "") ? statementAt(lines, at) : undefined;
}

/** How the code spells each verdict that an event holds: `{ outcome: "too_high" }` is `…Outcome::TooHigh`. */
function verdictsOf(event: object): RegExp[] {
  return Object.entries(event).flatMap(([field, value]: [string, unknown]) => {
    const word = (value as { reason?: string } | undefined)?.reason ?? value;
    if (typeof word !== "string" || !/^[a-z_]+$/.test(word)) return [];
    // Where it is compared or matched, it has been decided already.
    return [new RegExp(`(?<![=!]= \\w*)${pascal(field)}::${pascal(word)}\\b(?! *(=>|\\|))`)];
  });
}

/** The line that gives the event's verdict: the last before its report in that function, or else the only one in the file. */
function verdictLine(lines: string[], site: Span, event: object): number | undefined {
  const [first] = functionAround(lines, site[0]);
  const flags = Object.entries(event).filter(([, value]) => typeof value === "boolean");
  const patterns = [...verdictsOf(event), ...flags.toReversed().map(([name]) => new RegExp(`\\blet ${name} =`))];
  for (const pattern of patterns) {
    const all = [...lines.keys()].filter((at) => pattern.test(codeOf(lines[at]!)));
    const near = all.findLast((at) => at >= first && at <= site[1]);
    const found = near ?? (all.length === 1 && pattern.source.includes("::") ? all[0] : undefined);
    if (found !== undefined) return found;
  }
  return undefined;
}

/** The last test of one of the event's own values that would have left the function before the report. */
function earlierTest(lines: string[], [site]: Span, event: object): Span | undefined {
  const [first] = functionAround(lines, site);
  const names = Object.entries(event).flatMap(([name, value]) => (typeof value === "object" ? [] : [name]));
  const test = new RegExp(`^\\s*if .*\\b(${names.join("|")})\\b`);
  const at = lines.findLastIndex(
    (line, index) => index >= first && index < site && test.test(line) && /^\s*return\b/.test(lines[index + 1]!),
  );
  return at < 0 ? undefined : statementAt(lines, at);
}

/** A call is lit where it is named. One Rust function may stand for several of Unreal's. */
export function excerptOfCall(lines: string[], site: number, name: string): Excerpt {
  const [shown, naming] = [functionAround(lines, site), new RegExp(`Function::${name}\\b`)];
  const at = lines.findLastIndex((line, index) => index >= shown[0] && index <= site && naming.test(line));
  return at < 0 ? excerptOf(lines, site) : { shown, decides: [at, at], follows: [] };
}

/** `site` counts from 0. A query or a change happens right there, and needs no `decision`. */
export function excerptOf(lines: string[], site: number, decision?: object): Excerpt {
  const report = statementAt(lines, site);
  if (!decision) return { shown: functionAround(lines, site), decides: report, follows: [] };
  const at = verdictLine(lines, report, decision);
  const verdict = at === undefined ? report : statementAt(lines, at);
  const text = lines.slice(verdict[0], verdict[1] + 1).join("\n");
  const testsItself = at !== undefined && /\bif\b|=>| [<>=!]=? |&&|\|\||require\(/.test(text);
  const decides = testsItself
    ? verdict
    : (conditionOf(lines, verdict) ?? (at === undefined ? earlierTest(lines, report, decision) : undefined) ?? verdict);
  return { shown: functionAround(lines, decides[0]), decides, follows: [verdict, report] };
}
