// The choice of what an imported level's meshes collide as.
import { html, nothing, type TemplateResult } from "lit";
import type { Collision, ImportChoice, Summary } from "../../engine/large-module.js";
import { choice } from "../../ui/fields.js";
import { counted } from "./work.js";

type Choices = ImportChoice["collision"];

const WAYS: [Collision, string][] = [
  ["triangles", "Triangles"],
  ["box", "A box"],
  ["hull", "One hull"],
  ["pieces", "Convex pieces"],
];

/** The largest meshes are listed. Any other can be changed in the Edit tab. */
const MOST_LISTED = 100;

export function collisionChoice(
  { meshes, format }: Summary,
  chosen: Choices,
  set: (choices: Choices) => void,
): TemplateResult | typeof nothing {
  // Unreal's text gives the game's own collision.
  if (format === "t3d") return nothing;
  const wayOf = (mesh?: string) => chosen.find(([name]) => name === mesh)?.[1];
  const choose = (mesh: string | undefined, way: Collision | undefined) =>
    set([...chosen.filter(([name]) => name !== mesh), ...(way ? ([[mesh, way]] as Choices) : [])]);
  const row = ({ name, triangles, has_own }: Summary["meshes"][number]) => html`<li>
    <span class="name">${name} <span class="aside">${counted(triangles, "triangle")}</span></span>
    ${choice(
      `Collision of ${name}`,
      [has_own ? "Its own collision" : "As above", ...WAYS.map(([, title]) => title)],
      WAYS.findIndex(([way]) => way === wayOf(name)) + 1,
      (index) => choose(name, WAYS[index - 1]?.[0]),
    )}
  </li>`;
  const more = meshes.length - MOST_LISTED;
  return html`<div class="row overrides">
      <b>Each mesh collides as</b>
      <div class="segments" role="group" aria-label="Each mesh collides as">${WAYS.map(
        ([way, title]) =>
          html`<button aria-pressed=${way === (wayOf() ?? "triangles")} @click=${() => choose(undefined, way)}>${title}</button>`,
      )}</div>
    </div>
    ${
      meshes.length > 1 || meshes[0]?.has_own
        ? html`<details class="group settings meshes"><summary>Mesh by mesh <b>${meshes.length}</b></summary>
      <ul>${meshes.slice(0, MOST_LISTED).map(row)}</ul>
      ${more > 0 ? html`<p class="aside">The Edit tab can change the ${more} smaller ones.</p>` : nothing}
    </details>`
        : nothing
    }`;
}
