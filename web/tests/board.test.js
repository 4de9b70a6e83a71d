// Runs each story with both engines on both screens, and then what needs only one.

import assert from "node:assert/strict";
import { after, describe, test } from "node:test";
import analyse from "./analyse.js";
import { launchBrowser, library, serveNative, serveSite, stopEveryNative } from "./engines.js";
import native from "./native.js";
import play from "./play.js";
import stores from "./stores.js";
import study from "./study.js";
import transfer from "./transfer.js";
import { User, until } from "./user.js";
import { LANGUAGES, TEXTS } from "../page/text/texts.js";

/** @typedef {Record<string, (user: User, address: string) => Promise<void>>} Stories */

const browser = await launchBrowser();
const servers = { native: await serveNative(), wasm: await serveSite() };
after(() => Promise.all([browser.close(), stopEveryNative(), servers.wasm.stop()]));

/** @param {Stories} stories @param {keyof typeof servers} engine @param {"desktop" | "phone"} device
 * @param {import("playwright-core").BrowserContextOptions} [options] */
function tell(stories, engine, device, options) {
  for (const [name, story] of Object.entries(stories)) {
    test(`${name} (${engine}, ${device})`, async (context) => {
      const user = await User.at(browser, device, options);
      context.after(() => user.page.context().close());
      await user.visit(servers[engine].address);
      await story(user, servers[engine].address);
      assert.deepEqual(user.faults, []);
      if (!user.page.isClosed())
        assert(await user.page.evaluate(() => document.documentElement.scrollWidth <= screen.width), "it is too wide");
    });
  }
}

describe("both engines on both screens", { concurrency: 2 }, () => {
  for (const screen of /** @type {const} */ (["desktop", "phone"])) {
    tell({ ...analyse, ...transfer, ...study, ...play, ...stores }, "native", screen);
    tell({ ...analyse, ...transfer, ...study, ...play }, "wasm", screen);
  }
});

tell(native, "native", "desktop");

tell(
  {
    async "WebAssembly gives the native bench signature"(user) {
      const nodes = () =>
        user.page.evaluate(
          `import("./engine/channels.js").then(async ({ search }) => (await search.ask("bench", { depth: 10 })).nodes)`,
        );
      const ofWasm = await nodes();
      await user.visit(servers.native.address);
      assert.equal(ofWasm, await nodes());
    },

    async "a library of 100,000 moves opens, and its changes are kept"(user) {
      await user.drop({ "library.sgf": library(100_000) });
      await until(() => user.page.locator(".branch").count(), 20);
      await user.pick("b15 c10 o1");
      await user.sees("b15 c10 o1");
      await user.page.reload();
      await user.sees("b15 c10 o1");
      assert((await user.page.locator(".move").count()) < 500, "the list holds more than the user's line");
      await user.press("Save and share");
      assert.equal(String(await user.download("Save as SGF")).match(/;[BW]\[/g)?.length, 100_001);
    },

    async "an engine that fails is reported and started again, with the game as it was"(user) {
      await user.pick("h8 i9");
      await user.sees("h8 i9");
      await user.page.workers()[0].evaluate(() => {
        performance.now = TextDecoder.prototype.decode = () => {
          throw new Error("a fault");
        };
      });
      await user.press("Back");
      await user.reads(".failure", /The engine has stopped.*a fault/);
      await user.press("Start it again");
      await user.press("Forward");
      await user.pick("j8");
      await user.sees("h8 i9 j8");
    },

    async "the keyboard alone plays, and a screen reader is told of each point"(user) {
      await user.page.getByRole("grid").focus();
      for (const key of ["Enter", "ArrowUp", "ArrowRight", "Space", "/", "J", "8", "Enter", "Escape"])
        await user.page.keyboard.press(key);
      await user.sees("h8 i9 j8");
      await user.page.keyboard.press("ArrowLeft");
      await user.reads("main [aria-live]", "White i9");
      await user.page.getByRole("gridcell", { name: "i9, White 2" }).waitFor();
      assert.doesNotMatch(
        await user.page.locator("body").ariaSnapshot(),
        /- (button|textbox|combobox|switch)(:|$)/m,
        "a control has no name",
      );
    },
  },
  "wasm",
  "desktop",
);

tell(
  {
    async "the site works offline"(user) {
      const own = await serveSite();
      await user.visit(own.address);
      await user.page.waitForFunction(() => navigator.serviceWorker.controller);
      const devTools = await user.page.context().newCDPSession(user.page);
      const { installabilityErrors } = await devTools.send("Page.getInstallabilityErrors");
      assert.deepEqual(
        installabilityErrors.filter(({ errorId }) => errorId !== "in-incognito"),
        [],
      );
      await own.stop();
      await user.page.reload();
      await user.pick("h8");
      await user.touch(user.page.getByRole("switch"));
      await user.reads(".hint", /\d/);
    },
  },
  "wasm",
  "phone",
  { serviceWorkers: "allow" },
);

tell(
  {
    async "the game outlasts the program"(user) {
      const first = await serveNative();
      await user.visit(first.address);
      await user.pick("h8");
      await user.sees("h8");
      await first.stop();
      await user.reads(".failure", /Движок остановился/);
      const second = await serveNative(["--port", new URL(first.address).port]);
      await user.visit(second.address);
      await user.sees("h8");
      await user.page.close();
      await second.stop();
    },
  },
  "native",
  "desktop",
  { locale: "ru" },
);

test("each translation has the English text's places for values", () => {
  const places = (/** @type {string} */ text) => text.match(/\{\w+\}/g)?.sort() ?? [];
  for (const [key, texts] of Object.entries(TEXTS)) {
    assert.equal(texts.filter(Boolean).length, Object.keys(LANGUAGES).length, key);
    for (const text of texts) assert.deepEqual(places(text), places(texts[0]), text);
  }
});
