// The state of one element. Each store is changed only through its own methods, so the rest of the page sees it as read-only.
import { Camera } from "./camera.js";
import { Changes } from "./changes.js";
import { Notices } from "./notices.js";
import { Playback } from "./playback.js";
import { Respawn } from "./respawn.js";
import type { Run } from "./run.js";
import { Runs } from "./runs.js";
import { Selection } from "./selection.js";
import { Views } from "./views.js";

export interface Stores {
  readonly notices: Readonly<Notices>;
  readonly runs: Readonly<Runs>;
  readonly selection: Readonly<Selection>;
  readonly views: Readonly<Views>;
  readonly playback: Readonly<Playback>;
  readonly changes: Readonly<Changes>;
  readonly camera: Readonly<Camera>;
  readonly respawn: Readonly<Respawn>;
  /** Asks for a new picture and new controls. */
  changed(): void;
}

export function createStores(changed: () => void): Stores {
  const notices = new Notices(changed);
  const runs = new Runs(notices);
  const selection = new Selection(runs, changed);
  const views = new Views(runs, selection, changed);
  const playback = new Playback(runs, selection, notices, changed);
  const changes = new Changes(runs, playback, notices);
  const [camera, respawn] = [new Camera(), new Respawn()];

  const lookAfresh = (run: Run): void => {
    selection.follow(0);
    selection.inspect(undefined);
    if (!playback.homeRange) camera.cut(run.picture().views[0]?.characters[0]?.yaw ?? 0);
  };
  runs.opened.listen(lookAfresh);
  changes.restarted.listen(lookAfresh);
  playback.afterTick.listen((run) => respawn.check(run).includes(selection.followed) && camera.cut(camera.heading));
  return { notices, runs, selection, views, playback, changes, camera, respawn, changed };
}
