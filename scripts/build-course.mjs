// Writes the course into dist/course/, from the Markdown in course/.
import { cpSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { runnerImport } from "vite";
import { escapeHtml, render, renderInline, slug } from "./course/markdown.mjs";
import { PAGES, readPage } from "./course/source.mjs";

const pages = PAGES.map(readPage);
const icon = readFileSync("www/public/index.html", "utf8").match(/<link rel="icon".*\/>/)[0];

const label = ({ name, number }) =>
  number ? `Chapter ${number}` : name === "gallery" ? "After the course" : "The course";

const chapterList = () => `<ol class="chapters">${pages
  .slice(1)
  .map(
    ({ name, number, title, summary }) => `
  <li><a href="${name}.html"><i aria-hidden="true">${number ?? "+"}</i><b>${renderInline(title)}</b><span>${renderInline(summary)}</span></a></li>`,
  )
  .join("")}
</ol>`;

const sectionList = ({ body }) => `<ol class="sections">${[...body.matchAll(/^## (.+)$/gm)]
  .map(
    ([, heading]) => `
  <li><a href="#${slug(heading)}">${renderInline(heading)}</a></li>`,
  )
  .join("")}
</ol>`;

function question({ ask, answers, why, expect: _forTests, ...data }) {
  const attributes = Object.entries(data).map(([name, value]) => ` data-${name}="${escapeHtml(String(value))}"`);
  return `<div class="question"${attributes.join("")}>
  <p>${renderInline(ask)}</p>
  <p class="answers">${answers.map((answer) => `<button>${escapeHtml(answer)}</button>`).join("")}</p>
  <p class="verdict" role="status"></p>
  <p class="why" hidden>${renderInline(why)}</p>
</div>`;
}

const questionList = ({ questions }) =>
  questions.length > 0 ? `<h2 id="questions">Predict, then watch</h2>\n${questions.map(question).join("\n")}` : "";

const neighbour = (page, rel, word) =>
  page ? `<a rel="${rel}" href="${page.name}.html"><span>${word}</span>${renderInline(page.title)}</a>` : "";

function pageHtml(page, at) {
  const body = render(page.body)
    .replace("<!-- chapters -->", chapterList)
    .replace("<!-- sections -->", () => sectionList(page));
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8" />
<meta name="viewport" content="width=device-width, initial-scale=1" />
<meta name="color-scheme" content="light dark" />
<meta name="description" content="${escapeHtml(page.summary.replaceAll("\n", " "))}" />
<title>${escapeHtml(page.title)} · SweepLab</title>
${icon}
<link rel="stylesheet" href="course.css" />
<script type="module" src="../sweep-lab.js"></script>
<script type="module" src="course.js"></script>
<script type="module" src="questions.js"></script>
</head>
<body>
<header>
  <a class="name" href="../index.html">Sweep<span>Lab</span></a>
  <nav aria-label="Site"><a href="index.html">Course</a><a href="gallery.html">Bugs</a><a href="../index.html">Playground</a></nav>
</header>
<main>
<p class="label">${label(page)}</p>
<h1>${renderInline(page.title)}</h1>
<p class="summary">${renderInline(page.summary)}</p>
<noscript><p>The figures need JavaScript, WebAssembly and WebGL 2.</p></noscript>
${body}
${questionList(page)}
<nav class="onward" aria-label="Chapters">${neighbour(pages[at - 1], "prev", "Previous")}${neighbour(pages[at + 1], "next", "Next")}</nav>
</main>
<footer>
  SweepLab is our own implementation of Unreal-style movement, of which only a small part has been checked against the engine.
  It is not affiliated with or endorsed by Epic Games. Unreal is a trademark of Epic Games, Inc.
</footer>
</body>
</html>
`;
}

/** The element's own palette, so that a word has the colour of the thing that it names. */
async function colours() {
  const { light, dark } = (await runnerImport("./www/lib/palette.ts")).module.PALETTES;
  const variables = ({ css }) =>
    `:root{${Object.entries(css)
      .map(([tone, hex]) => `--${tone}:${hex};`)
      .join("")}}`;
  const classes = Object.keys(light.css)
    .map((tone) => `.tone-${tone}{--tone:var(--${tone})}`)
    .join("");
  return `${variables(light)}\n@media (prefers-color-scheme:dark){${variables(dark)}}\n${classes}\n`;
}

mkdirSync("dist/course", { recursive: true });
pages.forEach((page, at) => writeFileSync(`dist/course/${page.name}.html`, pageHtml(page, at)));
writeFileSync("dist/course/course.css", (await colours()) + readFileSync("course/course.css", "utf8"));
for (const file of ["course.js", "commands.js", "measures.js", "questions.js", "scenarios"])
  cpSync(`course/${file}`, `dist/course/${file}`, { recursive: true });
