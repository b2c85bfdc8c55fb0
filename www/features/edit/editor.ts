import { runJob } from "../../engine/job.js";
import type { Change, Collision, Edit, Item, Piece, Target, Tools } from "../../engine/large-module.js";
import type { DVec3 } from "../../engine/index.js";
import type { App } from "../app.js";
import type { Run } from "../../state/run.js";
import { add, raise, sub, type Vec } from "../../lib/vec.js";

export type { Change, Item, Piece, Target };

export type Tool = "move" | "turn" | "size" | "measure";

/** Centimetres and degrees. The first is for no snapping, and only keeps the numbers short. */
export const SNAPS = [
  { length: 0.1, angle: 0.1 },
  { length: 1, angle: 1 },
  { length: 5, angle: 5 },
  { length: 10, angle: 15 },
  { length: 50, angle: 45 },
];
export type Snap = (typeof SNAPS)[number];

/** The camera stands this many of an item's diagonals from it. */
const VIEW_DIAGONALS = 2.6;
/** Centimetres. Any nearer, a small item would be seen without its surroundings. */
const VIEW_DISTANCE = 800;

export const same = (a: Target | undefined, b: Target | undefined): boolean =>
  a?.list === b?.list && a?.index === b?.index;
export const nameOf = ({ name, kind, target }: Item): string => name || `${kind} #${target.index + 1}`;
export const plain = (vector: Vec): DVec3 => [...vector];

/** What is selected, and the changes that can be made. The tools module makes them. It has no DOM. */
export class Editor {
  tool: Tool = "move";
  snap = SNAPS[2]!;
  /** The ends of the measuring tape, as far as they have been set. */
  tape: Vec[] = [];
  /** A worker is making simple collision for a mesh. */
  simplifying = false;
  #selected: Item | undefined;
  #known: { run?: Run; spawns?: Run["spawns"]; items: Item[] } = { items: [] };

  constructor(
    readonly app: App,
    readonly tools: Tools,
  ) {}

  get items(): Item[] {
    const run = this.app.runs.working;
    // A run has new spawns after each change to the whole of it.
    if (run && run.spawns !== this.#known.spawns) this.#follow(run);
    return this.#known.items;
  }

  /** Catches up with a change, such as an undo, which may have moved the selected item in its list. */
  #follow(run: Run): void {
    const [items, before, was] = [run.items(), this.#known, this.#selected];
    const related = run === before.run;
    const inPlace = items.find(({ target }) => same(target, was?.target));
    const byName = () => items.find(({ name, kind }) => name !== undefined && name === was?.name && kind === was.kind);
    this.#selected = !related ? undefined : items.length === before.items.length ? inPlace : byName();
    if (!related) this.tape = [];
    this.#known = { run, spawns: run.spawns, items };
  }

  get selected(): Item | undefined {
    return this.items.find((item) => item === this.#selected);
  }

  select(target: Target | undefined): void {
    this.#selected = this.items.find((item) => same(item.target, target));
    this.app.changed();
  }

  setTool(tool: Tool): void {
    [this.tool, this.tape] = [tool, []];
    this.app.changed();
  }

  /** Gives whether the edit was accepted. A drag `continues` after its first step, and each step starts from where the drag did. */
  apply(label: string, edit: Edit, continues = false): boolean {
    const kept = this.selected?.target;
    let accepted = false;
    this.app.changes.make(
      (run) => {
        const target = run.edit(label, edit, continues);
        accepted = true;
        this.select("delete" in edit ? undefined : (target ?? kept));
      },
      `Could not ${label[0]!.toLowerCase()}${label.slice(1)}: `,
    );
    return accepted;
  }

  change(verb: string, change: Change): void {
    const item = this.selected;
    if (item) this.apply(`${verb} ${nameOf(item)}`, { change: [item.target, change] });
  }

  /** Puts simple collision in the place of the selected mesh. */
  async simplify(how: Collision): Promise<void> {
    const [{ app, selected: item }, run] = [this, this.app.runs.working];
    if (!item || !run) return;
    const label = `Simplify ${nameOf(item)}`;
    this.simplifying = true;
    app.changed();
    try {
      const shapes = await runJob("simpleCollision", [run.pack(), item.target.index, how]);
      if (!this.items.includes(item)) throw new Error("the level was changed meanwhile.");
      this.apply(label, { change: [item.target, { shapes }] });
    } catch (error) {
      app.notices.fail(error, `Could not simplify ${nameOf(item)}: `);
    }
    this.simplifying = false;
    app.changed();
  }

  /** Puts it in the followed character's way. */
  add(piece: Piece): void {
    const { app } = this;
    const character = app.runs.current?.picture().views[0]?.characters[app.selection.followed];
    if (!character) return;
    const near = plain(raise(character.position, -character.capsule.half_height));
    app.playback.setPlaying(false);
    if (!this.apply(`Add ${piece}`, { add: { piece, near, yaw: character.yaw } })) return;
    if (this.tool === "measure") this.tool = "move";
    this.showSelected(character.position);
  }

  duplicate(): void {
    const item = this.selected;
    if (item) this.apply(`Duplicate ${nameOf(item)}`, { duplicate: item.target });
  }

  delete(): void {
    const item = this.selected;
    if (item) this.apply(`Delete ${nameOf(item)}`, { delete: item.target });
  }

  /** Turns the camera to the selected item, and keeps another point in view too. */
  showSelected(also?: Vec): void {
    const item = this.selected;
    if (!item) return;
    const toward = sub(also ?? item.position, item.position);
    const span = Math.hypot(...item.size) + Math.hypot(...toward) / 2;
    this.app.camera.lookAt(add(item.position, toward, 1 / 3), Math.max(span * VIEW_DIAGONALS, VIEW_DISTANCE));
    this.app.changed();
  }
}
