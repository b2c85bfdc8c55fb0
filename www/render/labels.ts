import { FONT, type Palette, type Tone } from "../lib/palette.js";
import { clamp, type Vec } from "../lib/vec.js";
import { Declutter } from "./declutter.js";
import type { Lens, Rect } from "./lens.js";

export interface Label {
  /** The same from frame to frame, so that the label keeps its place. */
  key: string;
  at: Vec;
  text: string;
  tone: Tone;
  /** Where labels compete for room, the higher wins. */
  priority: number;
  alpha?: number;
  /** It is never left out for lack of room. */
  kept?: boolean;
  /** callout (the default) and badge move aside on a leader line; title and measure are lettering on the level. */
  kind?: keyof typeof KINDS;
}

const KINDS = {
  callout: { font: `500 12px ${FONT}`, line: 15, padX: 7, padY: 4, pinned: false },
  badge: { font: `600 11px ${FONT}`, line: 14, padX: 7, padY: 2.5, pinned: false },
  title: { font: `600 14px ${FONT}`, line: 18, padX: 2, padY: 2, pinned: true },
  measure: { font: `500 12px ${FONT}`, line: 15, padX: 2, padY: 2, pinned: true },
};
const WRAP_PX = 220;
const MAX_LINES = 4;
const MAX_KEPT_LINES = 16;
/** A line may end after a space, and beside any character of the scripts that are written without spaces. */
const BREAKS = /(?<=[^\S\u00a0])|(?=[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}เ-ไ])/u;
/** The first letter is of a script that runs from right to left. */
const RIGHT_TO_LEFT = /^\P{L}*[\u0590-\u08ff]/u;
/** Labels hold changing numbers, so the cache of their measurements has to be emptied now and then. */
const MAX_MEASURED = 500;

interface Block {
  lines: string[];
  width: number;
  height: number;
}

const measured = new Map<string, Block>();

function measure(context: CanvasRenderingContext2D, { text, kept }: Label, kind: keyof typeof KINDS): Block {
  const known = measured.get(kind + text);
  if (known) return known;
  const { font, line, padX, padY } = KINDS[kind];
  context.font = font;
  const [wrapped, most] = [[""], kept ? MAX_KEPT_LINES : MAX_LINES];
  const fits = (part: string): boolean => context.measureText(part.trim()).width <= WRAP_PX;
  for (const word of text.split(BREAKS).flatMap((each) => (fits(each) ? each : (each.match(/.\p{M}*/gsu) ?? [])))) {
    const last = wrapped.at(-1)!;
    if (!last.endsWith("\n") && fits(last + word)) wrapped[wrapped.length - 1] += word;
    else wrapped.push(word);
  }
  const lines = wrapped.map((each) => each.trim());
  if (lines.length > most) lines.splice(most - 1, Infinity, `${lines[most - 1]}…`);
  const width = Math.max(...lines.map((each) => context.measureText(each).width)) + 2 * padX;
  const block = { lines, width, height: lines.length * line + 2 * padY };
  if (measured.size > MAX_MEASURED) measured.clear();
  measured.set(kind + text, block);
  return block;
}

/** Faint words can't be read. So they fade later than their marks, and in a still picture are whole or gone. */
function legible(alpha: number, still: boolean): number {
  const later = Math.min(2 * alpha, 1);
  return still ? Math.round(later) : later;
}

type Measured = Label & Block & { x: number; y: number };

function paintLeader(context: CanvasRenderingContext2D, label: Measured, box: Rect, { css }: Palette): void {
  context.globalAlpha = (label.alpha ?? 1) * 0.7;
  context.strokeStyle = css[label.tone];
  context.lineWidth = 1;
  context.beginPath();
  context.moveTo(label.x, label.y);
  context.lineTo(clamp(label.x, box.x + 3, box.x + box.width - 3), clamp(label.y, box.y + 3, box.y + box.height - 3));
  context.stroke();
}

function paint(context: CanvasRenderingContext2D, label: Measured, box: Rect, { css }: Palette): void {
  const kind = label.kind ?? "callout";
  const { font, line, padX, padY, pinned } = KINDS[kind];
  context.globalAlpha = label.alpha ?? 1;
  if (!pinned) {
    context.fillStyle = kind === "badge" ? css[label.tone] : css.card;
    context.strokeStyle = css[label.tone];
    context.lineWidth = 1;
    context.beginPath();
    context.roundRect(box.x, box.y, box.width, box.height, kind === "badge" ? 10 : 4);
    context.fill();
    context.stroke();
  }
  context.font = font;
  context.fillStyle = kind === "badge" ? css.card : pinned ? css[label.tone] : css.ink;
  context.strokeStyle = css.sky;
  context.lineWidth = 3;
  const isMirrored = RIGHT_TO_LEFT.test(label.text);
  context.direction = isMirrored ? "rtl" : "ltr";
  label.lines.forEach((text, index) => {
    const [x, y] = [box.x + (isMirrored ? box.width - padX : padX), box.y + padY + (index + 0.5) * line + 0.5];
    if (pinned) context.strokeText(text, x, y);
    context.fillText(text, x, y);
  });
}

/** The labels of one view. They are painted on a canvas, so text from a scenario can only ever be text. */
export class LabelLayer {
  readonly #declutter = new Declutter();

  draw(
    context: CanvasRenderingContext2D,
    labels: Label[],
    lens: Lens,
    obstacles: Rect[],
    palette: Palette,
    still: boolean,
  ): void {
    const { rect } = lens;
    const requests = labels.flatMap((label) => {
      const at = lens.project(label.at);
      if (!at || at.x < rect.x || at.x > rect.x + rect.width || at.y < rect.y || at.y > rect.y + rect.height) return [];
      const kind = label.kind ?? "callout";
      const alpha = legible(label.alpha ?? 1, still);
      if (alpha === 0) return [];
      return [{ ...label, ...measure(context, label, kind), alpha, x: at.x, y: at.y, pinned: KINDS[kind].pinned }];
    });
    const placed = this.#declutter.place(requests, rect, obstacles);
    context.textBaseline = "middle";
    context.lineJoin = "round";
    for (const { request, box } of placed) if (!request.pinned) paintLeader(context, request, box, palette);
    for (const { request, box } of placed) paint(context, request, box, palette);
    context.globalAlpha = 1;
  }
}
