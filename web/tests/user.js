// A user at the board, who has only the page to go by.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { setTimeout as pause } from "node:timers/promises";
import { isDeepStrictEqual } from "node:util";

/** @import {Browser, Page} from "playwright-core" */

/** Only a hang takes this long, however loaded the machine. */
const PATIENCE_MS = Number(process.env.NACRE_PATIENCE_MS ?? 60_000);

export const SCREENS = {
  desktop: { viewport: { width: 1280, height: 800 } },
  phone: { viewport: { width: 390, height: 760 }, isMobile: true, hasTouch: true },
};

/** Waits until something has that value, or matches that pattern. @param {() => Promise<unknown>} read @param {unknown} expected */
export async function until(read, expected) {
  for (const end = Date.now() + PATIENCE_MS; ; await pause(20)) {
    const found = await read();
    if (expected instanceof RegExp ? expected.test(String(found)) : isDeepStrictEqual(found, expected)) return;
    if (Date.now() > end) assert.deepEqual(found, expected);
  }
}

export class User {
  /** Errors of the page's scripts, and requests to other hosts. @type {string[]} */
  faults = [];

  /** @param {Page} page @param {boolean} hasTouch */
  constructor(page, hasTouch) {
    this.page = page;
    this.hasTouch = hasTouch;
    page.setDefaultTimeout(PATIENCE_MS);
    page.on("pageerror", (error) => this.faults.push(error.stack ?? error.message));
    page.on("console", (message) => message.type() === "error" && this.faults.push(message.text()));
    page.on(
      "request",
      (request) => /^(blob:)?http:\/\/127\.0\.0\.1:/.test(request.url()) || this.faults.push(request.url()),
    );
  }

  /** The engine starts switched off, so that only the tests that need it spend time on it.
   * @param {Browser} browser @param {keyof typeof SCREENS} screen @param {import("playwright-core").BrowserContextOptions} [options] */
  static async at(browser, screen, options) {
    const context = await browser.newContext({
      ...SCREENS[screen],
      locale: "en",
      serviceWorkers: "block",
      reducedMotion: "reduce",
      ...options,
    });
    await context.addInitScript(() => {
      if (location.host) localStorage["nacre.settings"] ??= JSON.stringify({ engine: false, reviewMs: 100 });
    });
    return new User(await context.newPage(), screen === "phone");
  }

  /** @param {string} address */
  async visit(address) {
    await this.page.goto(address);
    await this.page.waitForSelector(".board");
  }

  /** @param {import("playwright-core").Locator} element */
  async touch(element) {
    await (this.hasTouch ? element.tap() : element.click());
  }

  /** Presses a button by its name. A dialog's are the last on the page. @param {string | RegExp} name */
  async press(name) {
    await this.touch(this.page.getByRole("button", { name, exact: true }).last());
  }

  /** @param {string} name */
  async tab(name) {
    await this.touch(this.page.locator(".tabs").getByText(name));
  }

  /** Clicks or taps points of the board. @param {string} points */
  async pick(points) {
    for (const point of points.split(" ")) {
      const box = await this.page.locator(`#cell-${point}`).boundingBox();
      assert(box, point);
      const [x, y] = [box.x + box.width / 2, box.y + box.height / 2];
      await (this.hasTouch ? this.page.touchscreen.tap(x, y) : this.page.mouse.click(x, y));
    }
  }

  /** @param {string} label @param {string} option */
  async choose(label, option) {
    await this.page.getByRole("combobox", { name: label }).last().selectOption({ label: option });
  }

  /** @param {string} text */
  async paste(text) {
    await this.page.evaluate((text) => {
      const clipboardData = new DataTransfer();
      clipboardData.setData("text/plain", text);
      document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
    }, text);
  }

  /** Drops files, all at once. @param {Record<string, Buffer | string>} contents By name. */
  async drop(contents) {
    await this.page.evaluate(
      (files) => {
        const dataTransfer = new DataTransfer();
        for (const [name, base64] of files)
          dataTransfer.items.add(new File([Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0))], name));
        document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
      },
      Object.entries(contents).map(([name, content]) => [name, Buffer.from(content).toString("base64")]),
    );
  }

  /** Presses a button, and gives the file that it saves. @param {string} name */
  async download(name) {
    const [file] = await Promise.all([this.page.waitForEvent("download"), this.press(name)]);
    return readFileSync(await file.path());
  }

  /** The points that have such a thing on them, as a move list. @param {string} selector */
  points = async (selector) =>
    (await this.page.locator(`.board ${selector}`).evaluateAll((all) => all.map((each) => each.dataset.point))).join(
      " ",
    );

  /** @param {string} selector */
  text = async (selector) => (await this.page.locator(selector).allTextContents()).join(" ");

  /** Waits for those stones, in the order that they were played. @param {string | RegExp} points */
  sees = (points, selector = ".stone") => until(() => this.points(selector), points);

  /** @param {string} selector @param {string | RegExp} text */
  reads = (selector, text) => until(() => this.text(selector), text);
}
