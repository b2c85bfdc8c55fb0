import { Gpu } from "./gpu.js";

/** Where one element shows its picture: `canvas` takes the labels, and lies over the scene. */
export interface Screen {
  canvas: HTMLCanvasElement;
  redraw(): void;
}

/** The one WebGL context, shared by every element: browsers allow only a handful. */
export class Surface {
  static #shared: Surface | undefined;

  readonly gpu: Gpu;
  readonly #canvas: HTMLCanvasElement;
  #size: [number, number] = [0, 0];
  readonly #screens = new Set<Screen>();

  /** Undefined where the browser has no WebGL 2. */
  static get(): Surface | undefined {
    if (Surface.#shared) return Surface.#shared;
    const canvas = document.createElement("canvas");
    const context = canvas.getContext("webgl2", { antialias: true, alpha: false });
    if (context) Surface.#shared = new Surface(canvas, context);
    return Surface.#shared;
  }

  private constructor(canvas: HTMLCanvasElement, context: WebGL2RenderingContext) {
    this.gpu = new Gpu(context);
    this.#canvas = canvas;
    canvas.setAttribute("aria-hidden", "true");
    canvas.addEventListener("webglcontextlost", (event) => {
      // Without this, the browser would not restore it.
      event.preventDefault();
      this.gpu.forget();
    });
    canvas.addEventListener("webglcontextrestored", () => this.redrawAll());
  }

  attach(screen: Screen): void {
    this.#screens.add(screen);
    this.redrawAll();
  }

  detach(screen: Screen): void {
    this.#screens.delete(screen);
    this.#canvas.remove();
    if (this.#screens.size === 0) {
      this.gpu.freeAll();
      this.#canvas.width = this.#canvas.height = 1;
    }
    this.redrawAll();
  }

  /** Makes room for a picture. A shared canvas only grows, since resizing it for each element is slow. */
  begin(width: number, height: number): void {
    const canvas = this.#canvas;
    this.#size = [width, height];
    const shared = this.#screens.size > 1;
    const wide = shared ? Math.max(width, canvas.width) : width;
    const tall = shared ? Math.max(height, canvas.height) : height;
    if (canvas.width !== wide || canvas.height !== tall) Object.assign(canvas, { width: wide, height: tall });
  }

  /** Confines drawing to a rectangle, in device pixels from the top left. */
  clip(x: number, y: number, width: number, height: number): void {
    const [{ gl }, bottom] = [this.gpu, this.#canvas.height - y - height];
    gl.viewport(x, bottom, width, height);
    gl.scissor(x, bottom, width, height);
    gl.enable(gl.SCISSOR_TEST);
  }

  /** A lone element shows the WebGL canvas itself; several each take a copy. */
  present(context: CanvasRenderingContext2D): void {
    const scene = this.#canvas;
    if (this.#screens.size > 1) {
      scene.remove();
      context.drawImage(scene, 0, 0, ...this.#size, 0, 0, context.canvas.width, context.canvas.height);
    } else if (scene.nextSibling !== context.canvas) {
      context.canvas.before(scene);
    }
  }

  redrawAll(): void {
    for (const screen of this.#screens) screen.redraw();
  }
}
