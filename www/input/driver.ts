import type { CustomInput } from "../engine/index.js";
import type { Run } from "../state/run.js";
import type { Stores } from "../state/stores.js";
import { clamp, RADIANS } from "../lib/vec.js";
import { Gamepads } from "./gamepads.js";
import { Keyboard } from "./keyboard.js";
import type { Intent } from "./latch.js";
import { type Move, movesOf } from "./moves.js";
import { Touch } from "./touch.js";

/** Seconds after which the second character, left alone, goes back to its route. */
const IDLE_SECONDS = 4;
/** Readings of the view a second. More can't be felt, and would make a link twice as long. */
const LOOK_RATE = 30;

function combine(intents: Intent[], stickTurn: number): Intent {
  const sum = (axis: "forward" | "right") =>
    clamp(
      intents.reduce((total, intent) => total + intent[axis], 0),
      -1,
      1,
    );
  const [forward, right] = [sum("forward"), sum("right")];
  const [sin, cos] = [Math.sin(stickTurn * RADIANS), Math.cos(stickTurn * RADIANS)];
  const held = (button: "jump" | "crouch" | "sprint") => intents.some((intent) => intent[button]);
  return {
    forward: forward * cos - right * sin,
    right: forward * sin + right * cos,
    jump: held("jump"),
    crouch: held("crouch"),
    sprint: held("sprint"),
  };
}

/** Has first refusal of the pointer on the picture, and of keys. Returning true keeps an event from the camera and the character. */
export interface PictureTool {
  onPointer(event: PointerEvent): boolean;
  onKey?(event: KeyboardEvent): boolean;
  /** Something is being dragged, so that a finger on it should not scroll the page. */
  readonly held?: boolean;
}

/** Turns what the players hold into commands. */
export class Driver {
  readonly keyboard = new Keyboard();
  readonly gamepads = new Gamepads();
  readonly touch = new Touch();
  /** For each player: ticks since any input, and the view yaw that it was given under. */
  readonly #players = [0, 1].map(() => ({ idle: Infinity, yaw: 0 }));
  /** What the followed character is to do in the next tick. */
  #moves: Move[] = [];

  #tool: PictureTool | undefined;
  /** Gives those of a script's inputs that are held. They go to the followed character. */
  readCustom = (): CustomInput => ({});

  constructor(readonly stores: Stores) {
    const { playback, camera, selection } = stores;
    playback.passing.listen((seconds) => this.gamepads.poll(camera, seconds));
    playback.beforeTick.listen((run) => selection.follow(this.#drive(run) ?? selection.followed));
  }

  get tool(): PictureTool | undefined {
    return this.#tool;
  }

  useTool(tool: PictureTool | undefined): void {
    this.#tool = tool;
  }

  request(move: Move): void {
    this.#moves.push(move);
  }

  /** Sends one tick's input. Returns the character to follow from now on, if that changes. */
  #drive(run: Run): number | undefined {
    const {
      camera,
      selection: { followed },
    } = this.stores;
    const [keys, pads] = [this.keyboard.read(), this.gamepads.read()];
    const sources = [
      [keys[0]!, pads[0]!],
      [keys[1]!, pads[1]!],
    ];
    sources[Math.min(followed, 1)]!.push(this.touch.read());
    const players = run.info.characters.length > 1 ? sources : [sources.flat()];
    const [{ pressed }, held] = [this.gamepads, this.readCustom()];
    const moves = this.#moves
      .splice(0)
      .concat(pressed.size > 0 ? movesOf(run).filter(({ button }) => pressed.has(button ?? -1)) : []);
    pressed.clear();

    const active = players.slice(0, run.info.characters.length).map((intents, character) => {
      const intent = combine(intents, camera.stickTurn);
      const player = this.#players[character]!;
      const custom = character === Math.min(followed, 1) ? held : {};
      const asking =
        Object.keys(custom).length > 0 ||
        intent.forward !== 0 ||
        intent.right !== 0 ||
        intent.jump ||
        intent.crouch ||
        (moves.length > 0 && character === followed);
      const looks = (asking && player.idle > 0) || run.tick % Math.ceil(run.info.tick_rate / LOOK_RATE) === 0;
      player.idle = asking ? 0 : player.idle + 1;
      if (looks && (asking || character === followed)) player.yaw = camera.heading;
      // Hands off in the past lets the recording play.
      if (!asking && !(run.driven.has(character) && run.live)) return false;
      const bored = character > 0 && player.idle > IDLE_SECONDS * run.info.tick_rate;
      if (bored && run.info.characters[character]!.has_route) run.apply({ type: "release", character });
      else run.apply({ type: "drive", character, ...intent, custom, yaw: player.yaw, pitch: 0 });
      return asking;
    });
    for (const move of moves) run.apply(move.command(followed, run.picture().views[0]!.characters[followed]!.mode));
    // While both play, the camera stays with the first.
    const firstIsResting = this.#players[0]!.idle > run.info.tick_rate;
    return active[0] ? 0 : active[1] && firstIsResting ? 1 : undefined;
  }

  /** Counts a character as just played, so that it is not handed back at once. */
  wake(character: number): void {
    const player = this.#players[character];
    if (player) player.idle = 0;
  }
}
