// Stories that need one engine and one screen, such as those in which the program is gone for a while.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { newFolder, program, serveNative } from "./engines.js";
import { until } from "./user.js";

/** @type {import("./board.test.js").Stories} */
export default {
  async "the clocks stop while the program is gone"(user) {
    const first = await serveNative();
    await user.page.clock.install();
    await user.visit(first.address);
    await user.tab("Play");
    await user.choose("You play", "Two people");
    await user.choose("Clock", "30 + 30");
    await user.press("Start the game");
    await user.reads(".active .clock", /^(30|2\d):/);
    await first.stop();
    await user.reads(".failure", /The engine has stopped/);
    await user.page.clock.fastForward("40:00");
    const second = await serveNative(["--port", new URL(first.address).port]);
    await user.visit(second.address);
    await user.reads(".active .clock", /^(30|2\d):/);
    await user.page.close();
    await second.stop();
  },

  async "shortcuts work on a Russian layout, and Ctrl-S in a field"(user) {
    await user.pick("h8 i9");
    await user.sees("h8 i9");
    await user.page.dispatchEvent("body", "keydown", { key: "я", code: "KeyZ", ctrlKey: true });
    await user.sees("h8");
    const comment = user.page.getByRole("textbox", { name: "Comment" });
    await comment.fill("Typed");
    const [file] = await Promise.all([
      user.page.waitForEvent("download"),
      comment.dispatchEvent("keydown", { key: "ы", code: "KeyS", ctrlKey: true }),
    ]);
    assert.match(readFileSync(await file.path(), "utf8"), /;B\[hh\]C\[Typed\]/);
  },

  async "the browser is asked once to keep the games for good"(user) {
    await user.page.addInitScript("globalThis.asked = 0; navigator.storage.persist = async () => ++asked < 0");
    await user.page.reload();
    await user.page.waitForSelector(".board");
    assert.equal(await user.page.evaluate("asked"), 0);
    await user.pick("h8 i9");
    await user.sees("h8 i9");
    assert.equal(await user.page.evaluate("asked"), 1);
  },

  async "a message over the limit is not sent, and the engine goes on"(user) {
    await user.pick("h8");
    await user.sees("h8");
    // It is too long only in bytes.
    await user.page.evaluate(
      `import("./engine/channels.js").then(({ rules }) => void rules.ask("read", { name: "五".repeat(22 << 20) }))`,
    );
    await user.reads(".notice.error", "That is too large: the engine takes up to 64 MB at once.");
    await user.pick("i9");
    await user.sees("h8 i9");
  },

  async "the environment gives the rule and the size, until the user chooses others"(user) {
    const server = await serveNative([], newFolder(), { NACRE_RULE: "renju", NACRE_SIZE: "13" });
    await user.visit(server.address);
    await user.reads("h1 .faint", "Renju 13×13");
    await user.press("New board");
    await user.choose("Rule", "Caro");
    await user.press("Empty board");
    await user.page.reload();
    await user.tab("Book");
    await user.reads("h1 .faint", "Caro 13×13");
    await user.drop({ "moves.txt": "a1 b2" });
    await user.reads("h1 .faint", "Renju 13×13");
    await user.page.close();
    await server.stop();
  },

  async "a book comment outlasts a step, another's change and the program"(user) {
    const cwd = newFolder();
    const nacre = (/** @type {string} */ words) => execFileSync(program, words.split(" "), { cwd, encoding: "utf8" });
    const saved = async (/** @type {string} */ moves) => JSON.parse(nacre(`book query ${moves} --json`)).comment;
    const field = user.page.getByLabel("The book's comment");
    nacre("book note h8 --comment Old");
    const first = await serveNative(["h8", "i9"], cwd);
    await user.visit(first.address);
    await user.sees("h8 i9");
    await user.tab("Book");
    await field.fill("Left by the wheel");
    await user.page.dispatchEvent(".stage", "wheel", { deltaY: -100 });
    await until(() => saved("h8 i9"), "Left by the wheel");
    await user.reads("tbody", /Left by the wheel/);

    await field.fill("Mine");
    nacre("book note h8 --comment Theirs --replace");
    await field.blur();
    await user.reads(".notice", /both texts are kept/);
    await until(() => field.inputValue(), "Theirs\nMine");

    await first.stop();
    await user.reads(".failure", /The engine has stopped/);
    await field.fill("Ours");
    await field.blur();
    const second = await serveNative(["--port", new URL(first.address).port], cwd);
    await user.visit(second.address);
    await until(() => saved("h8"), "Ours");
    await user.page.close();
    await second.stop();
  },
};
