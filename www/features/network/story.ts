import { html, nothing, type TemplateResult } from "lit";
import type { Side, Story } from "../../engine/index.js";
import { figures } from "../../lib/figures.js";
import type { Run } from "../../state/run.js";
import type { Explained } from "../../state/simulated-run.js";
import { iconButton } from "../../ui/transport.js";
import type { App } from "../app.js";
import { mistakeList } from "../why/mistakes.js";

const CAUSES: Record<Story["finding"]["cause"], string> = {
  no_prediction: "No prediction",
  no_replay: "No replay",
  silence: "A silent client",
  lost_move: "A lost move",
  time_withheld: "Time withheld",
  setting: "A setting on one side only",
  sprint: "Sprint on the client only",
  game_event: "A game event",
  root_motion: "Root motion",
  other_character: "Another character",
  base: "A moving base",
  game_input: "A game input on one side only",
  game_state: "The game’s own state",
  custom_mode: "A custom mode",
  unknown: "Not found",
};

const ROWS: [string, (side: Side) => string][] = [
  ["Position", ({ position }) => figures(position, 1)],
  ["Velocity", ({ velocity }) => figures(velocity, 0)],
  ["Mode", ({ mode }) => mode.replace("_", " ")],
];

const row = (name: string, client: string, server: string): TemplateResult =>
  html`<tr class=${client === server ? "" : "differs"}><th scope="row">${name}</th><td>${client}</td><td>${server}</td></tr>`;

/** Why one correction happened, in the order that it happened. */
export function storyCard(app: App, run: Run, { tick, character, story }: Explained): TemplateResult {
  const { finding, error, tolerance, client, server, tug } = story;
  const replayed = story.replayed.length - 1;
  const close = (): void => {
    run.closeStory();
    app.changed();
  };
  const sides = html`<thead><tr><td></td><th scope="col">Client</th><th scope="col">Server</th></tr></thead>`;
  return html`<section class="story" aria-label="Story of the correction">
    <div class="title">
      <h2>${run.info.characters[character]!.name} is corrected at ${(tick / run.info.tick_rate).toFixed(2)} s</h2>
      ${iconButton("Close the story", "cross", close)}
    </div>
    <p class="cause"><b>Likely cause: ${CAUSES[finding.cause].toLowerCase()}.</b> ${finding.explanation}</p>
    ${mistakeList(app, story.mistakes)}
    ${story.rpc ? html`<p>${story.rpc}</p>` : nothing}
    <ol>
      <li>
        The sides parted in the move stamped ${story.parted_at.toFixed(3)} s on the client’s clock. The first value to differ:
        <table>${sides}<tbody>${row(finding.value, finding.client, finding.server)}</tbody></table>
      </li>
      <li>
        After the move stamped ${story.timestamp.toFixed(3)} s, the server found an error of <b>${error.toFixed(2)}&nbsp;cm</b>,
        ${error > tolerance ? "over" : "within"} its tolerance of ${tolerance.toFixed(2)}&nbsp;cm${client.mode === server.mode ? "" : ", and the wrong mode"}.
        ${finding.cause === "game_state" && error <= tolerance && client.mode === server.mode ? "It checks the game’s own state too." : nothing}
        <table>${sides}<tbody>${ROWS.map(([name, show]) => row(name, show(client), show(server)))}</tbody></table>
        ${finding.cause === "base" ? "Positions on a moving base are given where that base is now." : nothing}
      </li>
      <li>
        The client took the server’s state, and replayed <b>${replayed}&nbsp;${replayed === 1 ? "move" : "moves"}</b>.
        ${tug.toFixed(1) === "0.0" ? "That left the capsule where it was." : html`That moved the capsule by <b>${tug.toFixed(1)}&nbsp;cm</b>, which is the tug that the player sees.`}
        In the level, its prediction runs from the cross and the replay from the ring.
      </li>
    </ol>
    ${story.repeat ? html`<p class="repeat"><b>A repeat.</b> This move was already on its way when an earlier correction mended the same error.</p>` : nothing}
  </section>`;
}
