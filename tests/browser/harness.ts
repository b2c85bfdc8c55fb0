import { readFileSync } from "node:fs";
import type { AddressInfo } from "node:net";
import { test as base, expect, type Page } from "@playwright/test";
import { preview } from "vite";
import type { Frame } from "../../www/sweep-lab.js";

export { expect };

declare global {
  interface Window {
    /** Runs animation frames, each `milliseconds` after the last. */
    runFrames(count: number, milliseconds: number): void;
    /** How many callbacks want the next frame. */
    waitingFrames(): number;
    /** Every text painted on a canvas in the latest frame. */
    painted: string[];
  }
}

/** Puts the tests in charge of the display's clock, so that nothing depends on the machine's speed. */
export function takeOverFrames(): void {
  let waiting: FrameRequestCallback[] = [];
  let now = 0;
  let unseen = false;
  window.requestAnimationFrame = (callback) => waiting.push(callback);
  window.painted = [];
  window.waitingFrames = () => waiting.length;
  window.runFrames = (count, milliseconds) => {
    for (let frame = 0; frame < count; frame++) {
      const due = waiting;
      waiting = [];
      now += milliseconds;
      unseen = frame < count - 1;
      if (due.length > 0) window.painted = [];
      for (const callback of due) callback(now);
    }
    unseen = false;
  };
  // Filling pixels in software is slow, so frames that nobody sees skip that, and only that.
  const gl = WebGL2RenderingContext.prototype;
  for (const name of ["clear", "drawElementsInstanced"] as const) {
    Object.assign(gl, {
      [name]: new Proxy(gl[name], { apply: (draw, self, args) => unseen || Reflect.apply(draw, self, args) }),
    });
  }
  const prototype = CanvasRenderingContext2D.prototype;
  prototype.fillText = new Proxy(prototype.fillText, {
    apply(fillText, context, args: [string, number, number]) {
      window.painted.push(args[0]);
      fillText.apply(context, args);
    },
  });
}

/** Milliseconds. Long frames keep the tests quick. */
const FRAME = 100;

/** The tabs of the second row, and the one that shows each. */
const GROUP_OF: Record<string, string> = {
  Settings: "Character",
  "What if": "Character",
  Script: "Character",
  Open: "Level",
  Edit: "Level",
  Annotate: "Level",
  Hunt: "Level",
};

/** Drives the page as a user does, one frame at a time. */
export class Playground {
  constructor(
    readonly page: Page,
    readonly address: string,
  ) {}

  async open(address = this.address): Promise<void> {
    await this.page.goto(address);
    await this.ready();
  }

  /** A host page with the given markup, beside which `scenario.json` is served. */
  async embed(markup: string, scenario: object): Promise<void> {
    const body = `<!doctype html><link rel="icon" href="data:,"><script type="module" src="sweep-lab.js"></script>${markup}`;
    await this.page.route("**/post.html", (route) => route.fulfill({ contentType: "text/html", body }));
    await this.page.route("**/scenario.json", (route) => route.fulfill({ json: scenario }));
    await this.page.goto(`${this.address}post.html`);
  }

  async ready(): Promise<void> {
    await this.page.evaluate(() => Promise.all([...document.querySelectorAll("sweep-lab")].map((lab) => lab.ready)));
    await this.draw();
  }

  /** One frame in which no time passes, and more while a seek is under way. */
  async draw(): Promise<void> {
    await this.page.evaluate(() => {
      const isBusy = () =>
        [...document.querySelectorAll("sweep-lab")].some((lab) =>
          lab.shadowRoot?.querySelector(".stage[aria-busy=true]"),
        );
      window.runFrames(1, 0);
      for (let left = 200; left > 0 && isBusy(); left--) window.runFrames(1, 0);
    });
  }

  async wait(seconds: number): Promise<void> {
    await this.page.evaluate(
      ([count, each]) => window.runFrames(count!, each!),
      [Math.round((seconds * 1000) / FRAME), FRAME],
    );
  }

  /** Pauses at a tick. */
  async seek(tick: number): Promise<void> {
    await this.page.evaluate((to) => {
      document.querySelector("sweep-lab")!.pause();
      document.querySelector("sweep-lab")!.seek(to);
    }, tick);
    await this.draw();
  }

  async hold(key: string, seconds: number): Promise<void> {
    await this.page.keyboard.down(key);
    await this.wait(seconds);
    await this.page.keyboard.up(key);
  }

  async click(role: "button" | "switch" | "tab", name: string): Promise<void> {
    if (role === "tab" && GROUP_OF[name]) await this.click("tab", GROUP_OF[name]);
    const control = this.page.getByRole(role, { name, exact: true }).first();
    await this.until(() => control.isVisible());
    await control.click();
    await this.draw();
  }

  /** Keeps drawing until something that arrives by itself, such as a file or a panel, is there. */
  async until(condition: () => Promise<boolean>): Promise<void> {
    await expect.poll(() => this.draw().then(condition)).toBe(true);
  }

  async openFile(name: string, text: string): Promise<void> {
    await this.click("tab", "Open");
    await this.page
      .locator("input[type=file]")
      .setInputFiles({ name, mimeType: "application/json", buffer: Buffer.from(text) });
  }

  async load<T extends { name: string }>(scenario: T): Promise<void> {
    await this.openFile("scenario.json", JSON.stringify(scenario));
    await this.until(() => this.page.getByText(scenario.name, { exact: true }).isVisible());
  }

  async save(): Promise<string> {
    const [download] = await Promise.all([this.page.waitForEvent("download"), this.click("button", "Save scenario")]);
    return readFileSync(await download.path(), "utf8");
  }

  frames(): Promise<Frame[]> {
    return this.page.evaluate(() => document.querySelector("sweep-lab")!.frames());
  }

  async frame(): Promise<Frame> {
    return (await this.frames())[0]!;
  }

  async labels(): Promise<string> {
    return (await this.page.evaluate(() => window.painted)).join(" ");
  }

  /** The WebGL picture alone, without labels or controls. It can only be read in the task that drew it, so this asks for a redraw. */
  picture(milliseconds = 0): Promise<string> {
    return this.page.evaluate((elapsed) => {
      const lab = document.querySelector("sweep-lab")!;
      lab.shadowRoot!.dispatchEvent(new Event("toggle"));
      window.runFrames(1, elapsed);
      return lab.shadowRoot!.querySelector("canvas")!.toDataURL();
    }, milliseconds);
  }
}

/** Notes each console error, uncaught exception and request to anywhere but the given addresses. */
async function watch(page: Page, addresses: string[], problems: string[]): Promise<void> {
  const isForeign = (url: string) => url.startsWith("http") && !addresses.some((address) => url.startsWith(address));
  page.on("console", (message) => message.type() === "error" && problems.push(message.text()));
  page.on("pageerror", (error) => problems.push(error.message));
  page.on("request", (request) => isForeign(request.url()) && problems.push(request.url()));
  await page.addInitScript(takeOverFrames);
}

export const test = base.extend<
  { lab: Playground; visitor: (host?: string) => Promise<Playground> },
  { address: string }
>({
  // Served from a sub-path, as on most static hosts.
  address: [
    // oxlint-disable-next-line no-empty-pattern -- Playwright reads the fixtures wanted from this pattern.
    async ({}, use) => {
      const server = await preview({
        base: "/some/where/",
        preview: { host: "127.0.0.1", port: 0 },
        logLevel: "silent",
      });
      await use(`http://127.0.0.1:${(server.httpServer.address() as AddressInfo).port}/some/where/`);
      await server.close();
    },
    { scope: "worker" },
  ],

  // Every test also fails on a console error, an uncaught exception or a request to another origin.
  lab: async ({ page, address }, use) => {
    const problems: string[] = [];
    await watch(page, [address], problems);
    await use(new Playground(page, address));
    expect(problems).toEqual([]);
  },

  // Someone else's browser, which may also visit one other host.
  visitor: async ({ browser, address }, use) => {
    const [problems, pages]: [string[], Page[]] = [[], []];
    await use(async (host = address) => {
      const page = await (await browser.newContext()).newPage();
      pages.push(page);
      await watch(page, [address, host], problems);
      return new Playground(page, address);
    });
    await Promise.all(pages.map((page) => page.context().close()));
    expect(problems).toEqual([]);
  },
});

/** A floor, and 2 m ahead a step of the given height. */
export function stepScenario(height: number, character: object = {}) {
  return {
    version: 1,
    name: `A step of ${height} cm`,
    duration: 2,
    level: {
      shapes: [
        { type: "box", center: [0, 0, -10], size: [8000, 8000, 20] },
        { type: "box", center: [1700, 0, height / 2], size: [3000, 600, height] },
      ],
    },
    characters: [{ name: "a", position: [0, 0, 90.15], ...character }],
  };
}

export const WALKING = { inputs: [{ at: 0, move: [1, 0, 0] }] };
