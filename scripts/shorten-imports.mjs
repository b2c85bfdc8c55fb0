// Gives a wasm module's imports short names, in the module and in its bindings. Each had a hash, which does not compress.
// wasm-opt can do that only by renaming the exports too.
import { readFileSync, writeFileSync } from "node:fs";

const HEADER_BYTES = 8;
const [IMPORT_SECTION, FUNCTION] = [2, 0];

const [module, bindings] = process.argv.slice(2);
const bytes = readFileSync(module);
let [text, at] = [readFileSync(bindings, "utf8"), HEADER_BYTES];

function readNumber() {
  const byte = bytes[at++];
  return byte < 128 ? byte : byte - 128 + 128 * readNumber();
}
function readBytes() {
  const length = readNumber();
  return bytes.subarray(at, (at += length));
}
const number = (value) => (value < 128 ? [value] : [(value % 128) + 128, ...number(Math.floor(value / 128))]);
const sized = (content) => [...number(content.length), ...content];

while (bytes[at++] !== IMPORT_SECTION) readBytes();
const start = at;
readNumber();
const imports = Array.from({ length: readNumber() }, (_, index) => {
  const [from, long, kind, type] = [readBytes(), readBytes(), readNumber(), readNumber()];
  if (kind !== FUNCTION || !text.includes(` ${long}: `)) throw new Error(`${bindings} has no function ${long}.`);
  const short = `_${index}`;
  text = text.replace(` ${long}: `, ` ${short}: `);
  return [...sized(from), ...sized(Buffer.from(short)), kind, ...number(type)];
});
const section = Buffer.from(sized([...number(imports.length), ...imports.flat()]));
writeFileSync(module, Buffer.concat([bytes.subarray(0, start), section, bytes.subarray(at)]));
writeFileSync(bindings, text);
