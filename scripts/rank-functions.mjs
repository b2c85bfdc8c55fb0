// Renames a wasm module's functions, in place, so that sorting them by name puts like ones side by side.
// gzip finds repeats only in the last 32 kB, so that order makes the download 2% smaller than the order of their names does.
import { readFileSync, writeFileSync } from "node:fs";

/** Bytes. Two functions are alike by the runs of this length that they share. */
const RUN = 6;
/** Bytes of code just placed, which the next function is chosen to resemble. */
const WINDOW = 32_000;
const CODE_SECTION = 10;

/** The code of each function. */
function bodiesOf(bytes) {
  let at = 8;
  const number = () => {
    let [value, shift] = [0, 0];
    do value |= (bytes[at] & 127) << (7 * shift++);
    while (bytes[at++] & 128);
    return value;
  };
  const sized = () => {
    const size = number();
    return bytes.subarray(at, (at += size));
  };
  while (bytes[at++] !== CODE_SECTION) sized();
  number();
  return Array.from({ length: number() }, sized);
}

/** For each function, its runs that another has too. The rarer a run, the more it weighs. */
function sharedRuns(bodies) {
  const runs = new Map();
  const all = bodies.map((body, index) => {
    const texts = Array.from({ length: body.length - RUN + 1 }, (_, at) => body.toString("latin1", at, at + RUN));
    return [...new Set(texts)].map((text) => {
      if (!runs.has(text)) runs.set(text, { owners: [], inWindow: 0 });
      runs.get(text).owners.push(index);
      return runs.get(text);
    });
  });
  for (const run of runs.values()) run.weight = 1 / Math.sqrt(run.owners.length);
  return all.map((own) => own.filter(({ owners }) => owners.length > 1));
}

/** Takes next, each time, the function that has most of its shared runs in the window. */
function order(bodies) {
  const runs = sharedRuns(bodies);
  const totals = runs.map((own) => own.reduce((sum, { weight }) => sum + weight, 1));
  const [scores, left, placed] = [new Float64Array(bodies.length), new Set(bodies.keys()), []];
  const recent = { first: 0, bytes: 0 };
  const count = (index, change) => {
    recent.bytes += change * bodies[index].length;
    for (const run of runs[index]) {
      const wasAbsent = run.inWindow === 0;
      run.inWindow += change;
      if (wasAbsent || run.inWindow === 0) for (const owner of run.owners) scores[owner] += change * run.weight;
    }
  };
  while (left.size > 0) {
    const best = [...left].reduce((a, b) => (scores[b] / totals[b] > scores[a] / totals[a] ? b : a));
    left.delete(best);
    placed.push(best);
    count(best, 1);
    while (recent.bytes > WINDOW && recent.first < placed.length - 1) count(placed[recent.first++], -1);
  }
  return placed;
}

const leb = (value) => (value < 128 ? [value] : [(value & 127) | 128, ...leb(value >> 7)]);
const withSize = (bytes) => [...leb(bytes.length), ...bytes];
const text = (string) => withSize(Buffer.from(string));

const path = process.argv[2];
const bytes = readFileSync(path);
const imported = WebAssembly.Module.imports(new WebAssembly.Module(bytes)).filter(({ kind }) => kind === "function");
const names = [];
order(bodiesOf(bytes)).forEach((index, rank) => {
  names[index] = [...leb(imported.length + index), ...text(String(rank).padStart(6, "0"))];
});
const nameSection = [0, ...withSize([...text("name"), 1, ...withSize([...leb(names.length), ...names.flat()])])];
writeFileSync(path, Buffer.concat([bytes, Buffer.from(nameSection)]));
