import { LinearSRGBColorSpace, WebGLRenderer } from "three";

/** Where one element shows its picture: `canvas` takes the labels, and lies over the scene. */
export interface Screen {
  canvas: HTMLCanvasElement;
  redraw(): void;
}

/** The one WebGL context, shared by every element: browsers allow only a handful. */
export class Surface {
  static #shared: Surface | undefined;

  readonly renderer: WebGLRenderer;
  /** Counts restorations of the context, each of which empties the render targets. */
  generation = 0;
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
    this.renderer = new WebGLRenderer({ canvas, context });
    // Our shaders work in display colours, so that they match the CSS.
    this.renderer.outputColorSpace = LinearSRGBColorSpace;
    canvas.setAttribute("aria-hidden", "true");
    canvas.addEventListener("webglcontextrestored", () => {
      this.generation++;
      this.#redrawAll();
    });
  }

  attach(screen: Screen): void {
    this.#screens.add(screen);
    this.#redrawAll();
  }

  detach(screen: Screen): void {
    this.#screens.delete(screen);
    this.renderer.domElement.remove();
    this.#redrawAll();
  }

  /** Makes room for a picture. A shared canvas only grows, since resizing it for each element is slow. */
  begin(width: number, height: number): void {
    const canvas = this.renderer.domElement;
    this.#size = [width, height];
    const shared = this.#screens.size > 1;
    const wide = shared ? Math.max(width, canvas.width) : width;
    const tall = shared ? Math.max(height, canvas.height) : height;
    if (canvas.width !== wide || canvas.height !== tall) this.renderer.setSize(wide, tall, false);
  }

  /** Confines drawing to a rectangle, in device pixels from the top left. */
  clip(x: number, y: number, width: number, height: number): void {
    const bottom = this.renderer.domElement.height - y - height;
    this.renderer.setViewport(x, bottom, width, height);
    this.renderer.setScissor(x, bottom, width, height);
    this.renderer.setScissorTest(true);
  }

  /** A lone element shows the WebGL canvas itself; several each take a copy. */
  present(context: CanvasRenderingContext2D): void {
    const scene = this.renderer.domElement;
    if (this.#screens.size > 1) {
      scene.remove();
      context.drawImage(scene, 0, 0, ...this.#size, 0, 0, context.canvas.width, context.canvas.height);
    } else if (scene.nextSibling !== context.canvas) {
      context.canvas.before(scene);
    }
  }

  #redrawAll(): void {
    for (const screen of this.#screens) screen.redraw();
  }
}
