// Copies each file of recipes/ into its preset's `source`, and leaves the rest of the preset as it is written.
import { readdirSync, readFileSync, writeFileSync } from "node:fs";

for (const file of readdirSync("recipes")) {
  const lines = readFileSync(`recipes/${file}`, "utf8").trimEnd().split("\n");
  const source = `"source": [\n${lines.map((line) => `      ${JSON.stringify(line)}`).join(",\n")}\n    ]`;
  const preset = `scenarios/recipe-${file.replace(".rhai", ".json")}`;
  writeFileSync(
    preset,
    readFileSync(preset, "utf8").replace(/"source": \[\n[^]*?\n {4}\]/, () => source),
  );
}
