// Lets links in the prose drive the figures, through the element's public API alone.
import { readCommands } from "./commands.js";

const links = [...document.querySelectorAll("a[data-drive]")];
const linksTo = (figure) => links.filter(({ hash }) => hash === `#${figure.id}`);
/** For each figure that has loaded: what it came with, of the settings that a slider or a link can change. */
const originals = new WeakMap();

function remember(figure) {
  if (originals.has(figure)) return;
  const sliders =
    figure
      .getAttribute("sliders")
      ?.split(" ")
      .map((slider) => slider.split("=")[0]) ?? [];
  const linked = linksTo(figure).flatMap(({ dataset }) => Object.keys(readCommands(dataset.drive).settings));
  originals.set(figure, Object.fromEntries([...sliders, ...linked].map((name) => [name, figure.getParam(name)])));
}

function markCurrent(figure, current) {
  for (const link of linksTo(figure)) link.ariaCurrent = link === current ? "true" : null;
}

/** A link shows the same thing whatever was dragged before it, so the sentence around it stays true. */
async function drive(figure, link) {
  const { tick, highlight, probe, play, settings } = readCommands(link.dataset.drive);
  await figure.ready;
  remember(figure);
  for (const [name, value] of Object.entries({ ...originals.get(figure), ...settings })) {
    if (figure.getParam(name) !== value) figure.setParam(name, value);
  }
  if (probe) {
    // Setting the same value again would leave dragged handles where they are.
    figure.removeAttribute("probe");
    figure.setAttribute("probe", probe);
  }
  if (tick !== undefined || play) figure.seek(tick ?? Number(figure.getAttribute("from")));
  if (play) figure.play();
  else if (tick !== undefined) figure.pause();
  figure.highlight(highlight ?? null);
  markCurrent(figure, link);
}

for (const figure of document.querySelectorAll("sweep-lab")) {
  figure.addEventListener("load", () => remember(figure));
  for (const type of ["pointerdown", "keydown"]) figure.addEventListener(type, () => markCurrent(figure));
}

for (const link of links) {
  link.addEventListener("click", (event) => {
    const figure = document.getElementById(link.hash.slice(1));
    event.preventDefault();
    figure.scrollIntoView({ block: "nearest" });
    void drive(figure, link);
  });
}
