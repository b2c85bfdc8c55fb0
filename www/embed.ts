// The page inside an iframe: one figure, with its attributes in the query and its scenario in the fragment.
// embed.html loads sweep-lab.js first.

/** None of these can make the page fetch another address. */
const ALLOWED = [
  "preset",
  "overlays",
  "camera",
  "character",
  "from",
  "to",
  "tick",
  "highlight",
  "loop",
  "autoplay",
  "speed",
  "sliders",
  "ghosts",
  "panels",
  "probe",
  "theme",
  "alt",
];

const figure = document.createElement("sweep-lab");
for (const [name, value] of new URLSearchParams(location.search))
  if (ALLOWED.includes(name)) figure.setAttribute(name, value);
// Anything but a link's fragment is given a version, so that it is refused as a damaged link and not fetched.
if (location.hash) figure.setAttribute("src", /^#v\d+\./.test(location.hash) ? location.hash : "#v1.");
document.body.append(figure);
