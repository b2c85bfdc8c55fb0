// Drives the Edit tab with the pointer, by places in the level.
import { Lens } from "../../www/render/lens.js";
import type { Vec } from "../../www/lib/vec.js";
import { type Playground, stepScenario, WALKING } from "./harness.js";

const CAMERA = { mode: "orbit", yaw: -60, pitch: 30, distance: 1100, focus: [200, 0, 60] } as const;

/** The editor is always tested under a strict policy. */
const POLICY = `<meta http-equiv="content-security-policy" content="default-src 'self' 'wasm-unsafe-eval'; img-src 'self' data:">`;

/** A step of 40 cm that the character has crossed by the last tick. */
export function workshop(...more: object[]) {
  const {
    level: {
      shapes: [floor],
    },
    ...rest
  } = stepScenario(40, WALKING);
  const step = { type: "box", name: "step", center: [300, 0, 20], size: [200, 200, 40] };
  return {
    ...rest,
    duration: 1.2,
    level: { shapes: [floor, step, ...more] },
    presentation: { tick: 72, camera: CAMERA, overlays: [] },
  };
}

export class Bench {
  constructor(readonly lab: Playground) {}

  async open(scenario: object = workshop()): Promise<this> {
    const { lab } = this;
    await lab.embed(`${POLICY}<sweep-lab chrome="full" src="scenario.json"></sweep-lab>`, scenario);
    await lab.ready();
    await lab.until(async () => (await lab.frame()).tick === 72);
    await lab.click("tab", "Edit");
    await lab.until(() => lab.page.getByRole("button", { name: "Add box" }).isVisible());
    return this;
  }

  /** `pixels` moves the point that far on the screen's own scale, as the handles are sized. */
  async pixel(point: Vec, pixels: Vec = [0, 0, 0]): Promise<[number, number]> {
    const rect = (await this.lab.page.locator(".pane").first().boundingBox())!;
    const lens = new Lens({ ...CAMERA, focus: [200, 0, 60 - 88 * 0.15], fov: 36 }, rect);
    const { scale } = lens.project(point)!;
    const { x, y } = lens.project([
      point[0] + pixels[0] / scale,
      point[1] + pixels[1] / scale,
      point[2] + pixels[2] / scale,
    ])!;
    return [x, y];
  }

  async click(point: Vec): Promise<void> {
    await this.lab.page.mouse.click(...(await this.pixel(point)));
    await this.lab.draw();
  }

  /** Leaves the button down. */
  async pull(from: [number, number], to: [number, number]): Promise<void> {
    const { mouse } = this.lab.page;
    await mouse.move(...from);
    await mouse.down();
    await mouse.move(...to, { steps: 4 });
    await this.lab.draw();
  }

  async drag(from: [number, number], to: [number, number]): Promise<void> {
    await this.pull(from, to);
    await this.lab.page.mouse.up();
    await this.lab.draw();
  }

  async press(key: string): Promise<void> {
    await this.lab.page.keyboard.press(key);
    await this.lab.draw();
  }

  async type(field: string, value: string): Promise<void> {
    await this.lab.page.getByLabel(field, { exact: true }).fill(value);
    await this.press("Enter");
  }

  numbers(row: string): Promise<number[]> {
    return Promise.all(
      ["X", "Y", "Z"].map(async (axis) => Number(await this.lab.page.getByLabel(`${row} ${axis}`).inputValue())),
    );
  }

  /** The character at the tick on show, once the run has been simulated that far again. */
  async position(): Promise<number[]> {
    await this.lab.until(async () => (await this.lab.frame()).tick === 72);
    return (await this.lab.frame()).position;
  }

  async saved() {
    await this.lab.click("tab", "Open");
    const scenario = JSON.parse(await this.lab.save());
    await this.lab.click("tab", "Edit");
    return scenario;
  }
}
