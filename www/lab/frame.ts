import type { CharacterPicture, Picture } from "../engine.js";
import { drawFeatures } from "../features/index.js";
import { drawExhibits } from "../overlays/exhibits.js";
import { drawFocus, placeOf } from "../overlays/focus.js";
import { OVERLAYS } from "../overlays/index.js";
import type { Scene } from "../overlays/overlay.js";
import { drawCharacter } from "../render/figure.js";
import type { Rect } from "../render/lens.js";
import type { Pane } from "../render/stage.js";
import { pastMoves } from "./history.js";
import { type Lab, NETWORK } from "./lab.js";
import type { Run } from "./run.js";

/** At this speed or less a tick lasts long enough to be shown in full. */
const DETAIL_SPEED = 0.1;
/** The share of its usual distance from which the camera watches a story or a comparison, where centimetres matter. */
const CLOSE_UP = 0.8;

export function sceneOf(lab: Lab, run: Run, picture: Picture, view: number): Scene {
  const { focus } = lab;
  const detailed = !lab.playing || lab.speed <= DETAIL_SPEED;
  return {
    run,
    picture,
    view,
    time: (run.tick - (lab.playing ? 1 - lab.clock.alpha : 0)) / run.info.tick_rate,
    focus: focus?.move.view === view && focus.move.character === lab.followed ? focus : undefined,
    followed: lab.followed,
    subject: picture.views[view]!.characters[lab.followed]!,
    // A replay runs old moves again; drawn, it would look like a second character.
    past: pastMoves(run, view, lab.followed).filter(({ move }) => move.kind !== "replay"),
    detailed,
    crowded: !detailed && lab.views.length > 1,
    shows: (overlay) => lab.shows(overlay),
  };
}

/** Says what each viewport shows in this frame. `rects` are in the order of `lab.views`. */
export function composePanes(lab: Lab, run: Run, picture: Picture, rects: Rect[]): Pane[] {
  const overlays = OVERLAYS.filter((overlay) => lab.shows(overlay.id));
  return lab.views.map((view, index) => {
    const scene = sceneOf(lab, run, picture, view);
    const world = picture.views[view]!;
    const shot = lab.camera.shot(view, rects[index]!);
    // A story's two paths would be lost among the other overlays' marks.
    const telling = lab.shows(NETWORK) && run.explained?.story.view === view;
    const close = telling || (lab.seats.comparing && lab.shows(NETWORK));
    // The shadow, and the room that labels leave, belong where the capsule is drawn.
    const place = lab.probe?.start ?? (scene.focus && placeOf(scene.focus));
    const subject: CharacterPicture = place ? { ...scene.subject, position: [...place], mesh_position: [...place] } : scene.subject;
    return {
      rect: rects[index]!,
      shot: close ? { ...shot, distance: shot.distance * CLOSE_UP } : shot,
      world: place ? { ...world, characters: world.characters.with(lab.followed, subject) } : world,
      subject,
      draw(sketch, lens) {
        if (lab.probe) return lab.probe.draw(sketch, scene, lens);
        if (scene.focus) return drawFocus(sketch, scene, scene.focus);
        drawExhibits(sketch, run.exhibits, lens);
        drawFeatures(sketch, scene, lens);
        for (const character of world.characters) {
          drawCharacter(sketch, character, picture.time, character === scene.subject ? "body" : "muted");
        }
        for (const overlay of overlays) if (!telling || overlay.id === NETWORK) overlay.draw(sketch, scene, lens);
        for (const layer of lab.layers) layer.draw(sketch, scene, lens);
      },
    };
  });
}
