import type { CharacterPicture, ShapeMesh, ViewPicture } from "../engine/index.js";
import type { Palette } from "../lib/palette.js";
import { distance, raise, sub, type Vec } from "../lib/vec.js";
import { LabelLayer } from "./labels.js";
import { Lens, type Rect, type Shot } from "./lens.js";
import { edgeMaterial, faceMaterial } from "./level-materials.js";
import { LevelModel } from "./level.js";
import { pixelRatio, type Quality } from "./quality.js";
import { Sketch } from "./sketch.js";
import { castSunShadows, setSunUniforms } from "./sun.js";
import type { Surface } from "./surface.js";
import { MAX_SHADOWS, setViewUniforms, uniforms } from "./uniforms.js";

/** One viewport's worth of drawing. */
export interface Pane {
  rect: Rect;
  shot: Shot;
  world: ViewPicture;
  /** The character that walls must not hide. */
  subject: CharacterPicture;
  /** A place that they must not hide instead. */
  shown?: Vec | undefined;
  draw(sketch: Sketch, lens: Lens): void;
}

const sketch = new Sketch();

function silhouette(lens: Lens, { position, capsule }: CharacterPicture): Rect[] {
  const reach = capsule.half_height - capsule.radius;
  const [top, bottom] = [lens.project(raise(position, reach)), lens.project(raise(position, -reach))];
  if (!top || !bottom) return [];
  const radius = capsule.radius * Math.max(top.scale, bottom.scale);
  const [x, y] = [Math.min(top.x, bottom.x) - radius, Math.min(top.y, bottom.y) - radius];
  return [{ x, y, width: Math.abs(top.x - bottom.x) + 2 * radius, height: Math.abs(top.y - bottom.y) + 2 * radius }];
}

function span(lens: Lens, points: Vec[]): Rect[] {
  const seen = points.flatMap((point) => lens.project(point) ?? []);
  if (seen.length === 0) return [];
  const [xs, ys] = [seen.map(({ x }) => x), seen.map(({ y }) => y)];
  const [x, y] = [Math.min(...xs), Math.min(...ys)];
  return [{ x, y, width: Math.max(...xs) - x, height: Math.max(...ys) - y }];
}

function setCharacterUniforms({ eye }: Lens, { subject, shown, world }: Pane): void {
  uniforms.subject = sub(shown ?? subject.position, eye);
  uniforms.subjectSize = [subject.capsule.radius, subject.capsule.half_height];
  uniforms.walkableZ = subject.walkable_floor_z;
  const away = (other: CharacterPicture) => distance(other.position, subject.position);
  const nearest = world.characters.toSorted((a, b) => away(a) - away(b)).slice(0, MAX_SHADOWS);
  uniforms.footCount = nearest.length;
  nearest.forEach(({ position, capsule }, index) => {
    uniforms.feet.set([...sub(raise(position, -capsule.half_height), eye), capsule.radius], index * 4);
  });
}

/** Draws one element's views through the shared surface. */
export class Stage {
  readonly #context: CanvasRenderingContext2D;
  readonly #labels: LabelLayer[] = [];
  #level: LevelModel | undefined;

  constructor(
    readonly surface: Surface,
    canvas: HTMLCanvasElement,
  ) {
    this.#context = canvas.getContext("2d")!;
  }

  /** `obstacles` are the controls that lie over the picture, which labels keep clear of. */
  draw(
    shapes: ShapeMesh[],
    panes: Pane[],
    frame: { size: Rect; obstacles: Rect[]; palette: Palette; quality: Quality; still: boolean },
  ): void {
    const { gpu } = this.surface;
    // The last picture stays until the context is back, and the surface then asks for a new one.
    if (gpu.gl.isContextLost()) return;
    if (this.#level?.shapes !== shapes) {
      // Built before the old one is released, so that what they have in common is kept.
      const next = new LevelModel(this.surface, shapes);
      this.release();
      this.#level = next;
    }
    const [level, context, ratio] = [this.#level, this.#context, pixelRatio()];
    const [width, height] = [Math.round(frame.size.width * ratio), Math.round(frame.size.height * ratio)];
    if (context.canvas.width !== width || context.canvas.height !== height)
      Object.assign(context.canvas, { width, height });
    const sceneRatio = Math.min(ratio, frame.quality.maxRatio);
    this.surface.begin(Math.round(frame.size.width * sceneRatio), Math.round(frame.size.height * sceneRatio));
    uniforms.shadowTaps = frame.quality.shadowTaps;
    if (panes[0]) castSunShadows(gpu, level, panes[0].shot.focus);
    const drawn = panes.map((pane) => this.#drawPane(pane, level, frame.palette, sceneRatio));

    context.resetTransform();
    context.clearRect(0, 0, width, height);
    this.surface.present(context);
    context.scale(ratio, ratio);
    drawn.forEach(({ lens, labels, taken }, index) => {
      const obstacles = [...frame.obstacles, ...taken];
      (this.#labels[index] ??= new LabelLayer()).draw(context, labels, lens, obstacles, frame.palette, frame.still);
    });
  }

  #drawPane(pane: Pane, level: LevelModel, palette: Palette, ratio: number) {
    const [lens, { gpu }] = [new Lens(pane.shot, pane.rect), this.surface];
    sketch.begin(lens.eye, palette.rgb);
    pane.draw(sketch, lens);
    const { labels, reserved } = sketch.end();

    setViewUniforms(lens, palette, ratio);
    setSunUniforms(gpu, lens);
    setCharacterUniforms(lens, pane);
    const { x, y, width, height } = pane.rect;
    const [left, top] = [Math.round(x * ratio), Math.round(y * ratio)];
    this.surface.clip(left, top, Math.round((x + width) * ratio) - left, Math.round((y + height) * ratio) - top);
    const poses = new Map(pane.world.shapes.map((pose) => [pose.shape, pose]));
    gpu.clear(palette.rgb.sky);
    level.draw("faces", faceMaterial, lens.eye, poses);
    sketch.paint(gpu, () => level.draw("edges", edgeMaterial, lens.eye, poses));
    const characters = pane.world.characters.flatMap((character) => silhouette(lens, character));
    return { lens, labels, taken: [...characters, ...reserved.flatMap((points) => span(lens, points))] };
  }

  release(): void {
    this.#level?.release();
    this.#level = undefined;
  }
}
