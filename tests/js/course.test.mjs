// The course says only what its figures do.
import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { test } from "node:test";
import { runInNewContext } from "node:vm";
import { readCommands } from "../../course/commands.js";
import { MEASURES, outcomeOf } from "../../course/measures.js";
import { render } from "../../scripts/course/markdown.mjs";
import { attributesIn, CLAIM, DRIVE, FIGURE, PAGES, readPage } from "../../scripts/course/source.mjs";
import { figureFacts, sweeplab } from "./course-facts.mjs";

const SPELT_OUT =
  /\b(?:one|two|three|four|five|six|seven|eight|nine|ten|twenty|hundred|half a) (?:(?:centi)?metres?|(?:milli)?seconds?|degrees?|per cent)\b/gi;

const pages = PAGES.map(readPage).map((page) => {
  const sections = page.body
    .split(/^(?=## )/m)
    .map((text) => ({ text, figure: [...text.matchAll(FIGURE)].map(([, each]) => attributesIn(each))[0] }));
  const figures = Object.fromEntries(
    sections.filter(({ figure }) => figure).map(({ figure }) => [figure.id, { ...figure, facts: figureFacts(figure) }]),
  );
  return { ...page, sections, figures };
});

/** Undefined if the value, rounded to as many places as are written, is the number that is written; or if it holds a quotation. */
function mismatch(shown, value) {
  if (shown.startsWith("“")) return value.includes(shown.slice(1, -1)) ? undefined : `${shown} is not in: ${value}`;
  const [written, places = ""] = shown.match(/\d+(?:\.(\d+))?/);
  return typeof value === "number" && Number(value.toFixed(places.length)) === Number(written)
    ? undefined
    : `“${shown}” is really ${value}`;
}

/** The measurements that a reader would see, and that nothing checks. */
function unmarked(text) {
  const prose = text
    .replaceAll(CLAIM, "")
    .replaceAll(FIGURE, (_figure, each) => attributesIn(each).alt)
    .replaceAll(/\]\([^)]*\)|^\d\. /gm, "");
  // A formula may hold a bare number, but no measurement.
  const words = prose.replaceAll(/```[^]*?```/g, (formula) => formula.match(/\d+ ?(?:cm|m?s|Hz|°)/g)?.join(" ") ?? "");
  return [...(words.match(/\S*\d\S*/g) ?? []), ...(words.match(SPELT_OUT) ?? [])];
}

test("a wrong number and an unmarked one are both caught", () => {
  assert.equal(mismatch("15.6 cm", 15.62), undefined);
  for (const value of [15.66, NaN, undefined, "15.6"]) assert.ok(mismatch("15.6 cm", value));
  assert.deepEqual(unmarked('{45 cm = set.max_step_height}, [46 cm](#a "tick=4") or two metres'), [
    "[46",
    "two metres",
  ]);
});

for (const { name, number, title, summary, body, sections, figures, questions } of pages) {
  test(`${name}: each number is what its figure gives`, () => {
    assert.deepEqual(unmarked(`${title}\n${summary}\n${body}`), []);
    const wrong = sections.flatMap(({ text, figure = Object.values(figures)[0] }) =>
      [...text.matchAll(CLAIM)].map(([claim, shown, source]) => {
        try {
          assert.match(source, /[a-z]/, "a number can't be its own source");
          const fault = mismatch(shown, runInNewContext(source, Object.create(figures[figure.id].facts)));
          return fault && `${fault}: ${source}`;
        } catch (error) {
          return `${claim}: ${error.message}`;
        }
      }),
    );
    assert.deepEqual(wrong.filter(Boolean), []);
  });

  test(`${name}: a still camera has the capsule in view on a phone, all through the figure and wherever links lead`, () => {
    const links = [...body.matchAll(DRIVE)].map(([, id, commands]) => ({ id, commands }));
    const starts = Object.values(figures).flatMap(({ id, sliders }) =>
      (sliders === "fix" ? ["", "fix"] : [""]).map((commands) => ({ id, commands })),
    );
    const cutOff = [...starts, ...links].flatMap(({ id, commands }) => {
      const { camera, from = 0, probe, loop } = figures[id];
      const { focus, yaw, span } = Object.fromEntries(camera?.split(" ").map((word) => word.split("=")) ?? []);
      if (!focus || probe) return [];
      const [facts, { tick = figures[id].tick, play }] = [figures[id].facts.given(commands), readCommands(commands)];
      const isPlayed = play || (loop !== undefined && ["", "fix"].includes(commands));
      const seen = isPlayed ? facts.views.flatMap((view) => facts.path(view).slice(from)) : [facts.at(tick ?? from)];
      const [[focusX, focusY], angle] = [focus.split(","), (yaw * Math.PI) / 180];
      const aside = seen.map(({ x, y }) => Math.abs((y - focusY) * Math.cos(angle) - (x - focusX) * Math.sin(angle)));
      const needed = Math.ceil(2 * (Math.max(...aside) + facts.set.capsule_radius));
      return needed <= span ? [] : `#${id} "${commands}" needs a span of ${needed}`;
    });
    assert.deepEqual(cutOff, []);
  });

  test(`${name}: each question's explanation is of what the simulation does`, () => {
    assert.equal(questions.length >= 2 && questions.length <= 3, number !== undefined);
    const wrong = questions.flatMap(({ ask, why, answers, figure, change, measure, seconds, view, expect }) => {
      assert.deepEqual([unmarked(`${ask} ${why}`), answers.length], [[], 3]);
      const { facts } = figures[figure];
      assert.ok(seconds <= facts.scenario.duration, ask);
      const [before, after] = [facts, facts.given(change)].map((run) =>
        MEASURES[measure].of(run.whole(view).slice(0, Math.round(seconds * run.rate) + 1)),
      );
      return outcomeOf(measure, before, after) === expect ? [] : `${ask} It goes from ${before} to ${after}.`;
    });
    assert.deepEqual(wrong, []);
  });

  test(`${name}: each link leads to something`, () => {
    for (const [link, id, commands] of body.matchAll(DRIVE)) {
      assert.ok(figures[id], `${link} names no figure`);
      const { tick, highlight } = readCommands(commands);
      const facts = figures[id].facts.given(commands);
      assert.ok(facts.at(tick ?? 0), `${link} is past the end`);
      if (highlight === undefined) continue;
      const events = facts.events(tick);
      const found =
        typeof highlight === "number"
          ? events.filter(({ hit }) => hit)[highlight]
          : (events.find((event) => [event.type, event.purpose, event.function].includes(highlight)) ??
            facts.called(tick).includes(highlight));
      assert.ok(found, `${link} highlights nothing`);
    }
    const html = render(body);
    for (const [link, target, id] of html.matchAll(/href="([\w-]+)\.html(?:#([\w-]+))?"/g)) {
      const page = pages.find((each) => each.name === target);
      assert.ok(page && (!id || render(page.body).includes(` id="${id}"`)), link);
    }
    const ids = html.match(/ id="[^"]*"/g);
    assert.equal(new Set(ids).size, ids.length, "an id is used twice");
    assert.equal(Object.keys(figures).length, [...body.matchAll(FIGURE)].length, "a section has two figures");
  });
}

test("each scenario of the course is shown", () => {
  const shown = new Set(pages.flatMap(({ figures }) => Object.values(figures).map(({ src }) => src)));
  assert.deepEqual(
    readdirSync("course/scenarios").filter((file) => !shown.has(`scenarios/${file}`)),
    [],
  );
});

test("each bug of the gallery shows, and its fix cures it", () => {
  const { sections, figures } = pages.at(-1);
  assert.ok(Object.keys(figures).length >= 12);
  for (const { text, figure } of sections.slice(1)) {
    const { facts, id, sliders } = figures[figure.id];
    assert.equal(sliders, "fix", id);
    assert.ok(facts.scenario.expect.length > 0, `${id} expects nothing`);
    assert.equal(sweeplab(facts.scenario, "run").status, 0, `${id} does not show its bug`);
    assert.equal(sweeplab(facts.fixed.scenario, "run").status, 1, `${id} still shows its bug when fixed`);
    // A run that merely differs is no cure, so the text must state what the fixed run does. That is checked with the other numbers.
    assert.match(text, /\*\*Symptom\.\*\*[^]+\*\*Cause\.\*\*[^]+\*\*Fix\.\*\*[^]+fixed\.(?!set)/, id);
  }
});
