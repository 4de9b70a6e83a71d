// Analysis, the tree of variations, and the rules on the board.

import assert from "node:assert/strict";
import { until } from "./user.js";

/** @type {import("./board.test.js").Stories} */
export default {
  async "best moves show on the board, and a line previews and plays"(user) {
    await user.pick("h8 a1 i8 a3 j8 o1");
    await user.sees("g8 k8", ".threat.three [data-point]");
    await user.touch(user.page.getByRole("switch", { name: "Engine" }));
    await user.sees(/^(g8 k8|k8 g8)$/, ".hint.best");
    await user.reads(".lines li:first-child .value", "Wins in 3");
    await until(() => user.page.getByRole("meter").getAttribute("aria-valuenow"), "100");
    const line = user.page.locator(".lines li:first-child .pv button");
    const [first, second] = await line.allTextContents();
    if (!user.hasTouch) {
      await line.nth(1).hover();
      await user.sees(`h8 a1 i8 a3 j8 o1 ${first} ${second}`);
      await user.page.mouse.move(0, 0);
      await user.sees("h8 a1 i8 a3 j8 o1");
    }
    await user.touch(line.first());
    await user.reads(".move[aria-current=true]", `7${first}`);
    // The search of an open position must give way to the next.
    await user.press("To the start");
    await user.pick("c3");
    await user.reads(".hint", /^\d+% \d+% \d+%$/);
  },

  async "variations take notes, and are promoted, deleted and brought back"(user) {
    await user.pick("h8 i9 j8");
    await user.sees("h8 i9 j8");
    await user.press("Back");
    await user.pick("g7");
    await user.reads(".variation", "3g7");
    await user.page.getByLabel("Comment").fill("A try");
    await user.press("Label");
    await user.pick("f6");
    await user.press("Triangle");
    await user.pick("g7");
    await user.reads(".board .label", "A");
    await user.sees("g7", ".mark.triangle");
    await user.press("Make this the main line");
    await user.reads(".variation", "3j8");
    await user.press("Delete from here");
    await user.reads(".moves", "1h82i93j8");
    await user.press("Undo");
    await user.reads(".moves", "1h82i93g7A try3j8");
    await user.press("Save and share");
    assert.match(
      String(await user.download("Save as SGF")).replace(/\n/g, ""),
      /\(;B\[gi\]TR\[gi\]LB\[fj:A\]C\[A try\]\)\(;B\[jh\]\)/,
    );
  },

  async "a set-up under another rule and size outlasts a reload, and shows its fouls"(user) {
    await user.press("New board");
    await user.choose("Rule", "Renju");
    await user.choose("Width", "19");
    await user.choose("Height", "11");
    await user.press("Set up a position");
    await user.reads(".panel h2", "Set up a position");
    await user.pick("f8 g8 h9 h10");
    await user.press("White");
    await user.pick("a2");
    await user.sees(/a2/);
    await user.page.reload();
    await user.sees("f8 g8 h9 h10 a2");
    await user.pick("a2 s11");
    await user.press("Done");
    // The set-up shows the foul too, and takes the clicks until the next frame.
    await user.page.waitForSelector(".steps");
    await user.sees("h8", ".forbidden");
    await user.pick("h8");
    await user.reads(".prompt", "White won · foul");
    await user.pick("a1");
    await user.reads(".notice", "The game is over here.");
    await user.page.reload();
    await user.reads(".prompt", "White won · foul");
  },
};
