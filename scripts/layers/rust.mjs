// Checks that each top-level module of the crate names only those below it, which also rules out cycles among them.

/** From the bottom up. Modules on one line may not use each other. */
const LAYERS = [
  ["math", "spelling"],
  ["collision"],
  ["nav"],
  ["movement"],
  ["net"],
  ["script"],
  ["scenario"],
  ["sim"],
  ["explain"],
  ["share"],
  ["session"],
  ["tools"],
  ["wasm", "cli"],
];

const rankOf = (module) => LAYERS.findIndex((layer) => layer.includes(module));

/** A comment, a raw string, a string, a character, a word, `::` or any other sign. */
const TOKEN = /\/\/.*|\/\*[^]*?\*\/|b?r(#*)"[^]*?"\1|"(?:\\[^]|[^"\\])*"|'(?:\\.|[^'\\])'|\w+|::|\S/g;

function tokensOf(text) {
  const found = [...text.matchAll(TOKEN)].filter(([token]) => !/^\/[/*]/.test(token));
  return found.flatMap(({ 0: token, index }) => {
    // Attributes such as serde's `with` give a path as a string.
    const parts = /^"(crate|super)(::\w+)+"$/.test(token) ? token.match(/\w+|::/g) : [token];
    return parts.map((word) => ({ word, index }));
  });
}

/** Takes one path from the front of `tokens`, and gives each path that its braces spell out. */
function takePaths(tokens, prefix = []) {
  const { word } = tokens.shift();
  if (word === "{") {
    const paths = [];
    while (tokens[0].word !== "}") {
      if (tokens[0].word === ",") tokens.shift();
      else paths.push(...takePaths(tokens, prefix));
    }
    tokens.shift();
    return paths;
  }
  const segments = [...prefix, word];
  if (tokens[0]?.word === "::" && tokens[1].word !== "<") {
    tokens.shift();
    return takePaths(tokens, segments);
  }
  return [{ segments, name: tokens[0]?.word === "as" ? tokens.splice(0, 2)[1].word : word }];
}

/** The segments from the crate's root, of a path that is written in `module`. */
function absolute(module, segments) {
  const follow = (path, segment) =>
    segment === "crate" ? [] : segment === "super" ? path.slice(0, -1) : segment === "self" ? path : [...path, segment];
  return segments.reduce(follow, module);
}

/** Each path in a file that `begins` accepts, with the module that it is written in and its line. */
function* pathsIn(text, fileModule, begins) {
  const tokens = tokensOf(text);
  const blocks = [];
  let before = [];
  while (tokens.length > 0) {
    const { word, index } = tokens[0];
    if (begins(word, before[1], tokens[1]?.word)) {
      const module = [...fileModule, ...blocks.filter(Boolean)];
      const line = text.slice(0, index).split("\n").length;
      for (const path of takePaths(tokens)) yield { ...path, module, line };
    } else {
      tokens.shift();
      if (word === "{") blocks.push(before[0] === "mod" && before[1]);
      if (word === "}") blocks.pop();
    }
    before = [before[1], word];
  }
}

/** What each name that lib.rs re-exports stands for: a top-level module, or null for another crate. */
function reExports(lib) {
  const names = new Map();
  for (const [, folder, name] of lib.matchAll(/#\[path = "(\w+)\/mod.rs"\]\s*(?:pub\S* )?mod (\w+)/g)) {
    names.set(name, folder);
  }
  for (const { segments, name, module } of pathsIn(lib, [], (_word, previous) => previous === "use")) {
    const [first] = absolute([], segments);
    const target = names.get(first) ?? first;
    names.set([...module, name].join("::"), rankOf(target) < 0 ? null : target);
  }
  return names;
}

/** The top-level modules that a path from the root reaches. */
function reached([first, second], names) {
  // A module that lib.rs joins from several, taken whole, brings them all in.
  const joined = [...names].filter(([name]) => name.startsWith(`${first}::`)).map(([, target]) => target);
  if (joined.length > 0 && (second === undefined || second === "*")) return joined;
  const name = [`${first}::${second}`, first].find((each) => names.has(each));
  return [name ? names.get(name) : first];
}

const leavesModule = (word, _previous, next) =>
  ["crate", "super", "self"].includes(word) && (next === "::" || (next === "as" && word !== "self"));

/** Takes the text of each file by its path under src/, and gives a sentence for each fault. */
export function checkRust({ "lib.rs": lib, ...files }) {
  const names = reExports(lib);
  const faults = [];
  for (const [file, text] of Object.entries(files)) {
    const fileModule = file.replace(/(\/mod)?\.rs$/, "").split("/");
    const [own] = fileModule;
    if (rankOf(own) < 0) faults.push(`src/${file}: ${own} has no place in scripts/layers/rust.mjs.`);
    // The command is a crate of its own, which sees only the library's public items.
    if (rankOf(own) < 0 || own === "cli") continue;
    for (const { segments, module, line } of pathsIn(text, fileModule, leavesModule)) {
      const place = `src/${file}:${line}: ${segments.join("::")}`;
      for (const target of reached(absolute(module, segments), names)) {
        if (target === null || target === own) continue;
        if (target === undefined || rankOf(target) < 0) faults.push(`${place} names no one layer.`);
        else if (rankOf(target) >= rankOf(own)) faults.push(`${place} is in ${target}, which is not below ${own}.`);
      }
    }
  }
  return faults;
}
