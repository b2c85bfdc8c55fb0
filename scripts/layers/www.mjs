// Checks that each folder of www/ imports only those below it, and that no files or features import in a circle.
// oxlint's own rule for cycles leaves out dynamic imports. It does keep the DOM out of state/: see .oxlintrc.json.
import { posix } from "node:path";
import { parseSync, Visitor } from "vite";

const ENTRIES = "the entry files";

/** From the bottom up. */
const LAYERS = [
  "lib",
  "engine",
  "world",
  "state",
  "render",
  "input",
  "ui",
  "overlays",
  "features",
  "embed",
  "playground",
  ENTRIES,
];

const layerOf = (file) => (file.includes("/") ? file.split("/")[0] : ENTRIES);

/** The path from www/ of all that a file imports: as a value or a type, at once or later, by URL or by glob. */
function importsOf(file, text) {
  const { program, errors } = parseSync(file, text);
  if (errors.length > 0) throw new Error(`www/${file}: ${errors[0].message}`);
  const named = [];
  const add = (node) => named.push(node?.value ?? node?.quasis?.[0].value.cooked);
  const addSource = ({ source }) => add(source);
  const isImportMeta = (node, property) => node?.object?.type === "MetaProperty" && node.property.name === property;
  new Visitor({
    ImportDeclaration: addSource,
    ImportExpression: addSource,
    ExportAllDeclaration: addSource,
    ExportNamedDeclaration: addSource,
    TSImportType: addSource,
    NewExpression: ({ arguments: [path, base] }) => isImportMeta(base, "url") && add(path),
    CallExpression: ({ callee, arguments: [paths] }) =>
      isImportMeta(callee, "glob") && (paths.elements ?? [paths]).forEach(add),
  }).visit(program);
  const relative = named.filter((name) => /^\.\.?\//.test(name ?? ""));
  return [...new Set(relative.map((name) => posix.join(posix.dirname(file), name.split("?")[0])))];
}

/** One cycle for each edge that closes one, among `[from, to]` pairs. */
function cyclesOf(edges) {
  const cycles = [];
  const finished = new Set();
  const visit = (node, trail) => {
    if (trail.includes(node)) return cycles.push([...trail.slice(trail.indexOf(node)), node]);
    if (finished.has(node)) return;
    for (const next of new Set(edges.filter(([from]) => from === node).map(([, to]) => to)))
      visit(next, [...trail, node]);
    finished.add(node);
  };
  for (const [from] of edges) visit(from, []);
  return cycles.map((cycle) => cycle.join(" → "));
}

function faultOf(file, target, files) {
  const [own, other] = [layerOf(file), layerOf(target)];
  if (target.startsWith("../build/wasm/")) return own === "engine" ? undefined : "only engine/ may import the wasm";
  if (other === ".." || other === "public") return undefined;
  // A URL may also name a page of the built site, which is no import.
  if (other === ENTRIES)
    return target in files ? "nothing imports an entry file, and plain helpers live in lib/" : undefined;
  return LAYERS.indexOf(other) > LAYERS.indexOf(own) ? `${other}/ is above ${own}/` : undefined;
}

/** Takes the text of each TypeScript file by its path under www/, and gives a sentence for each fault. */
export function checkWww(files) {
  const sourceOf = (path) =>
    [path.replace(/\.js$/, ".ts"), `${path}.ts`, `${path}/index.ts`].find((each) => each in files) ?? path;
  const edges = Object.entries(files).flatMap(([file, text]) =>
    importsOf(file, text).map((path) => [file, sourceOf(path)]),
  );
  const unknown = new Set(
    Object.keys(files)
      .map(layerOf)
      .filter((layer) => !LAYERS.includes(layer)),
  );
  const faults = [...unknown].map((folder) => `www/${folder}/ has no place in scripts/layers/www.mjs.`);
  for (const [file, target] of edges) {
    const fault = unknown.has(layerOf(file)) ? undefined : faultOf(file, target, files);
    if (fault) faults.push(`www/${file} imports ${target}: ${fault}.`);
  }
  const betweenFeatures = edges
    .filter((edge) => edge.every((file) => layerOf(file) === "features"))
    .map((edge) => edge.map((file) => file.split("/")[1]))
    .filter(([from, to]) => from !== to);
  return [
    ...faults,
    ...cyclesOf(edges).map((cycle) => `Files import each other in a cycle: ${cycle}.`),
    ...cyclesOf(betweenFeatures).map((cycle) => `Features import each other in a cycle: ${cycle}.`),
  ];
}
