// Reads the course's Markdown, for the build and for the tests. docs/course.md describes the markup.
import { readFileSync } from "node:fs";

/** In reading order. The Why panel links to these names. */
export const CHAPTERS = [
  "sweeps",
  "velocity",
  "sliding",
  "stepping",
  "floor",
  "modes",
  "input",
  "root-motion",
  "journey",
  "prediction",
  "smoothing",
  "sprint",
  "dash",
  "authority",
  "engine",
];
export const PAGES = ["index", ...CHAPTERS, "gallery"];

const QUESTIONS = JSON.parse(readFileSync("course/questions.json", "utf8"));

/** `{45 cm = set.max_step_height}`: what the reader sees, and where it comes from. */
export const CLAIM = /\{([^{}]+?) = ([^{}]+)\}/g;
export const FIGURE = /<sweep-lab\s([^>]*)><\/sweep-lab>/g;
/** `](#step~floor "tick=4 highlight=floor")`: a link that drives a figure. Its colour is optional. */
export const DRIVE = /\]\(#([\w-]+)(?:~\w+)? "([^"]*)"\)/g;
/** `<!-- script dash-predicted tick -->`: a scenario's script, or only the functions that are named. */
export const SCRIPT = /<!-- script ([\w-]+)([\w ]*) -->/g;

export function scriptText(name, functions) {
  const { script } = JSON.parse(readFileSync(`course/scenarios/${name}.json`, "utf8"));
  const source = script.source.join("\n");
  const parts = functions.map((each) => {
    const found = source.match(new RegExp(`^fn ${each}\\([^]*?^}`, "m"));
    if (!found) throw new Error(`The script of ${name}.json has no function ${each}.`);
    return found[0];
  });
  return parts.join("\n\n") || source;
}

export const attributesIn = (text) =>
  Object.fromEntries([...text.matchAll(/([\w-]+)(?:="([^"]*)")?/g)].map(([, name, value]) => [name, value ?? ""]));

export function readPage(name) {
  const text = readFileSync(`course/${name}.md`, "utf8");
  const [, title, summary, body] = text.match(/^# (.+)\n\n([^]+?)\n\n([^]*)$/) ?? [];
  if (!title) throw new Error(`course/${name}.md must start with a title and a paragraph that sums it up.`);
  return {
    name,
    title,
    summary,
    body,
    number: CHAPTERS.indexOf(name) + 1 || undefined,
    questions: QUESTIONS[name] ?? [],
  };
}
