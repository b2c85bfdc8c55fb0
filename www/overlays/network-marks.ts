// Roles, ghosts and corrections, for the network overlay.
import type { CharacterPicture, Role, Story } from "../engine/index.js";
import { eventsOf, pastMoves } from "../state/past-moves.js";
import { HISTORY_SECONDS } from "../state/simulated-run.js";
import type { Sketch } from "../render/sketch.js";
import { distance, raise, type Vec } from "../lib/vec.js";
import { fade, type Layer, PRIORITY, type Scene } from "./overlay.js";

/** Centimetres. A ghost any nearer is lost in the capsule's own outline. */
const GHOST_APART = 3;
/** In capsule radii: a ghost this far off has room for a label of its own. */
const LABEL_APART = 0.6;
/** Seconds between corrections that mark a new fault. */
const TRAIN_GAP = 0.4;
/** Seconds. In a train that never ends, older corrections have been left out of sight. */
const TRAIN_LENGTH = 0.35;
const MAX_SHOWN = 3;

const ROLES: Record<Role, string> = {
  authority: "Authority",
  autonomous_proxy: "Autonomous proxy",
  simulated_proxy: "Simulated proxy",
  none: "No role",
};

function drawCorrections(sketch: Sketch, { run, view, picture, crowded }: Scene, character: number): void {
  const { capsule } = picture.views[view]!.characters[character]!;
  const corrections = eventsOf(pastMoves(run, view, character), "correction");
  const size = ({ event }: (typeof corrections)[number]) => distance(event.before, event.after);
  // One fault often causes a train of corrections. The largest of the latest train tell the story.
  const start = corrections.findLastIndex(({ age }, at) => at === 0 || corrections[at - 1]!.age - age > TRAIN_GAP);
  const train = corrections.slice(start).filter(({ age }) => age - corrections.at(-1)!.age < TRAIN_LENGTH);
  const shown = train.toSorted((a, b) => size(b) - size(a)).slice(0, MAX_SHOWN);
  for (const correction of shown) {
    // The jump that is seen, with the replay done. The error at the corrected move is the story's to tell.
    const { before: wrong, after: right, replayed } = correction.event;
    const alpha = fade(correction.age, HISTORY_SECONDS);
    sketch.arrow(wrong, right, { tone: "ink", alpha });
    sketch.point(wrong, { tone: "refused", alpha, width: 2.25 }, "cross", 5.5);
    sketch.point(right, { tone: "floor", alpha, width: 2.25 }, "ring", 5);
    if (correction !== shown[0]) continue;
    sketch.capsule(wrong, capsule, { tone: "refused", alpha, dashed: true });
    sketch.capsule(right, capsule, { tone: "floor", alpha });
    const replay = crowded ? "" : `; ${replayed} ${replayed === 1 ? "move" : "moves"} replayed`;
    // A game's own state can be wrong while the position is right.
    const by = size(correction).toFixed(1);
    const text = `Corrected ${by === "0.0" ? "in place" : `by ${by} cm`}${replay}`;
    sketch.label({
      key: `correction ${character}`,
      at: wrong,
      text,
      tone: "refused",
      alpha,
      priority: PRIORITY.correction,
    });
  }
}

/** The moves after the corrected one, a mark for each: as first predicted, and as replayed. */
function drawStory(sketch: Sketch, story: Story, { capsule }: CharacterPicture): void {
  // At the feet, where the figure does not hide them.
  const foot = (centre: Vec): Vec => raise(centre, -capsule.half_height);
  const moves = story.replayed.length - 1;
  const paths = [
    {
      path: story.predicted,
      start: story.client.position,
      tone: "refused",
      mark: "cross",
      dashed: true,
      text: "Predicted",
    },
    {
      path: story.replayed,
      start: story.server.position,
      tone: "floor",
      mark: "ring",
      dashed: false,
      text: `${moves} ${moves === 1 ? "move" : "moves"} replayed`,
    },
  ] as const;
  for (const { path, start, tone, mark, dashed, text } of paths) {
    const points = (path.length > 0 ? path : [start]).map(foot);
    points.forEach((point, at) => {
      if (at === 0) return sketch.point(point, { tone, width: 2.25 }, mark, 5.5);
      sketch.line(points[at - 1]!, point, { tone, dashed });
      sketch.point(point, { tone }, "dot", 2.25);
    });
    sketch.capsule(path.at(-1) ?? start, capsule, { tone, dashed });
    sketch.reserve(...points);
    sketch.label({ key: `story ${tone}`, at: points.at(-1)!, text, tone, priority: PRIORITY.correction });
  }
}

/** Joins the capsule to the figure that smoothing has left behind. */
function drawMeshOffset(sketch: Sketch, { position, mesh_position, capsule }: CharacterPicture): void {
  const [capsuleFoot, meshFoot] = [raise(position, -capsule.half_height), raise(mesh_position, -capsule.half_height)];
  sketch.ring(capsuleFoot, capsule.radius, { tone: "body", width: 1.25 });
  sketch.point(meshFoot, { tone: "ink" });
  sketch.line(meshFoot, capsuleFoot, { tone: "ink" });
  sketch.reserve(meshFoot, raise(mesh_position, capsule.half_height));
  const text = `Mesh offset ${distance(position, mesh_position).toFixed(0)} cm`;
  sketch.label({ key: "mesh", at: meshFoot, text, tone: "muted", priority: PRIORITY.correction });
}

function draw(sketch: Sketch, scene: Scene): void {
  const { picture, view, run } = scene;
  const watching = run.info.characters.every(({ owner }) => owner === undefined);
  picture.views[view]!.characters.forEach((drawn, character) => {
    const { position, capsule, local_role } = drawn;
    const text = `${run.info.characters[character]!.name} · ${ROLES[local_role]}`;
    const at = raise(position, capsule.half_height);
    sketch.label({ key: `role ${character}`, at, text, tone: "body", kind: "badge", priority: PRIORITY.role });
    if (view === 0) return;
    // A third outline would muddle the two being compared.
    if (watching && character === scene.followed) return drawMeshOffset(sketch, drawn);
    const { explained } = run;
    if (explained?.story.view === view && explained.character === character)
      return drawStory(sketch, explained.story, drawn);
    drawCorrections(sketch, scene, character);

    const truth = picture.views[0]!.characters[character]!;
    const apart = distance(truth.position, position);
    if (apart < GHOST_APART) return;
    sketch.capsule(truth.position, truth.capsule, { tone: "ink", alpha: 0.75, dashed: true }, 0.03);
    if (character === scene.followed && apart > capsule.radius * LABEL_APART) {
      const foot = raise(truth.position, -truth.capsule.half_height);
      sketch.label({
        key: "ghost",
        at: foot,
        text: `Server: ${apart.toFixed(0)} cm away`,
        tone: "muted",
        priority: PRIORITY.ghost,
      });
    }
  });
}

export const network: Layer = {
  legend: () => [
    { glyph: "ghost", tone: "ink", text: "Server’s position" },
    { glyph: "cross", tone: "refused", text: "Predicted wrongly" },
    { glyph: "circle", tone: "floor", text: "Corrected to" },
  ],
  draw,
};
