import type { CharacterPicture, Picture } from "../engine/index.js";
import { layers, occasional, traced } from "../overlays/layers.js";
import { OVERLAYS } from "../overlays/index.js";
import type { Scene } from "../overlays/overlay.js";
import { drawCharacter } from "../render/character.js";
import type { Rect } from "../render/lens.js";
import type { Pane } from "../render/stage.js";
import { pastMoves } from "../state/past-moves.js";
import type { App } from "../features/app.js";
import { NETWORK } from "../state/views.js";
import type { Probe } from "./probe.js";
import type { Run } from "../state/run.js";

/** At this speed or less a tick lasts long enough to be shown in full. */
const DETAIL_SPEED = 0.1;
/** The share of its usual distance from which the camera watches a story or a comparison, where centimetres matter. */
const CLOSE_UP = 0.8;

export function sceneOf(app: App, run: Run, picture: Picture, view: number): Scene {
  const { focus } = app.selection;
  const detailed = !app.playback.playing || app.playback.speed <= DETAIL_SPEED;
  return {
    run,
    picture,
    view,
    time: app.playback.time,
    focus: focus?.move.view === view && focus.move.character === app.selection.followed ? focus : undefined,
    followed: app.selection.followed,
    subject: picture.views[view]!.characters[app.selection.followed]!,
    // A replay runs old moves again; drawn, it would look like a second character.
    past: pastMoves(run, view, app.selection.followed).filter(({ move }) => move.kind !== "replay"),
    detailed,
    crowded: !detailed && app.views.onStage.length > 1,
    shows: (overlay) => app.views.shows(overlay),
  };
}

/** What a figure's attributes add. A probe takes the place of the run's marks. */
interface Extras {
  probe: Probe | undefined;
  trail: boolean;
}

/** Says what each viewport shows in this frame. `rects` are in the order of the views on the stage. */
export function composePanes(app: App, run: Run, picture: Picture, rects: Rect[], { probe, trail }: Extras): Pane[] {
  const overlays = OVERLAYS.filter((overlay) => app.views.shows(overlay.id));
  return app.views.onStage.map((view, index) => {
    const scene = sceneOf(app, run, picture, view);
    const world = picture.views[view]!;
    const shot = app.camera.shot(view, rects[index]!);
    // A story's two paths would be lost among the other overlays' marks.
    const telling = app.views.shows(NETWORK) && run.explained?.story.view === view;
    const close = telling || (app.views.comparing && app.views.shows(NETWORK));
    // The shadow, and the room that labels leave, belong where the capsule is drawn.
    const place = probe?.start ?? (scene.focus && traced?.placeOf(scene.focus));
    const subject: CharacterPicture = place
      ? { ...scene.subject, position: [...place], mesh_position: [...place] }
      : scene.subject;
    return {
      rect: rects[index]!,
      shot: close ? { ...shot, distance: shot.distance * CLOSE_UP } : shot,
      world: place ? { ...world, characters: world.characters.with(app.selection.followed, subject) } : world,
      subject,
      shown: app.camera.shown,
      draw(sketch, lens) {
        occasional?.annotations.draw(sketch, scene, lens);
        if (probe) return probe.draw(sketch, scene, lens);
        if (scene.focus && traced) return traced.drawFocus(sketch, scene, scene.focus);
        for (const layer of layers()) layer.draw(sketch, scene, lens);
        for (const character of world.characters) {
          drawCharacter(sketch, character, picture.time, character === scene.subject ? "body" : "muted");
        }
        for (const overlay of overlays)
          if (!telling || overlay.id === NETWORK) overlay.marks()?.draw(sketch, scene, lens);
        occasional?.drawGhosts(sketch, scene, app.ghosts);
        if (trail) occasional?.trail.draw(sketch, scene, lens);
        for (const layer of app.layers) layer.draw(sketch, scene, lens);
      },
    };
  });
}
