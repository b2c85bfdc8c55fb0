// Predict, then watch. The figure is run with and without the change, and that decides which answer is right.
import { readCommands } from "./commands.js";
import { MEASURES, OUTCOMES, outcomeOf } from "./measures.js";

const COPIED = ["class", "src", "preset", "overlays", "camera", "character", "alt"];

function figureFor(original) {
  const figure = document.createElement("sweep-lab");
  for (const name of COPIED) if (original.hasAttribute(name)) figure.setAttribute(name, original.getAttribute(name));
  figure.classList.remove("tall", "map", "stacked");
  const isNetworked = original.getAttribute("overlays") === "network";
  figure.classList.toggle("pair", isNetworked);
  figure.setAttribute("panels", isNetworked ? "transport playground" : "trail transport playground");
  if (!isNetworked) figure.setAttribute("ghosts", "before");
  figure.setAttribute("speed", "0.5");
  return figure;
}

function measured(figure, { measure, seconds, view = "authority" }) {
  const frames = Array.from({ length: Math.round(seconds * figure.getParam("tick_rate")) + 1 }, (_, tick) => {
    figure.seek(tick);
    return figure.frames().find((frame) => frame.view === view);
  });
  return MEASURES[measure].of(frames);
}

/** Plays it through once, unless the reader has asked for less motion. */
async function watch(figure) {
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  figure.seek(0);
  figure.play();
  await new Promise((resolve) => figure.addEventListener("pause", resolve, { once: true }));
}

async function judge(question, chosen) {
  const [{ dataset }, buttons, verdict] = [
    question,
    [...question.querySelectorAll("button")],
    question.querySelector(".verdict"),
  ];
  for (const button of buttons) Object.assign(button, { ariaDisabled: "true", ariaPressed: String(button === chosen) });
  const figure = figureFor(document.getElementById(dataset.figure));
  verdict.before(figure);
  figure.scrollIntoView({ block: "nearest" });
  await figure.ready;
  figure.setAttribute("to", Math.round(dataset.seconds * figure.getParam("tick_rate")));
  const before = measured(figure, dataset);
  for (const [name, value] of Object.entries(readCommands(dataset.change).settings)) figure.setParam(name, value);
  const after = measured(figure, dataset);
  await watch(figure);

  const right = buttons[OUTCOMES.indexOf(outcomeOf(dataset.measure, before, after))];
  const [was, now] = [before, after].map((value) => Number(value.toFixed(1)));
  right.classList.add("right");
  verdict.textContent = `${right === chosen ? "Yes" : "No"}: ${right.textContent.toLowerCase()}. It was ${was}, and is now ${now} ${MEASURES[dataset.measure].unit}.`;
  question.querySelector(".why").hidden = false;
}

for (const question of document.querySelectorAll(".question")) {
  for (const button of question.querySelectorAll("button"))
    button.addEventListener("click", () => button.ariaDisabled || judge(question, button));
}
