// Games in and out, and what the browser keeps.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { User } from "./user.js";

const MARKUP = "<img src=x onerror=alert(1)>";

/** @type {import("./board.test.js").Stories} */
export default {
  async "games come in by paste, drop and link, and go out as pictures"(user) {
    await user.paste("https://www.gomocalc.com/#/h8i9j8");
    await user.sees("h8 i9 j8");
    await user.paste("h8 h8");
    await user.reads(".notice.error", /taken/);
    await user.touch(user.page.locator(".notice.error"));
    await user.drop({
      "club.rif.gz": gzipSync(readFileSync(new URL("../../tests/samples/games.rif", import.meta.url))),
    });
    await user.reads("dialog h2", "Choose a game");
    await user.press(/^1\. /);
    await user.reads("dialog", "");
    await user.paste(`(;GM[4]SZ[13]RU[caro]PB[${MARKUP}]AB[aa]PL[W];W[bb];B[];W[cc]C[${MARKUP}]LB[dd:<b>])`);
    await user.sees("a13 b12 c11");
    assert.deepEqual(await Promise.all([".comment", "h1 b", ".board .label"].map(user.text)), [
      MARKUP,
      `${MARKUP} – ?`,
      "<b>",
    ]);

    await user.press("Save and share");
    assert.equal((await user.download("Picture (PNG)")).subarray(1, 4).toString(), "PNG");
    assert.match(String(await user.download("Picture (SVG)")), /^<svg.*data-point="c11".*&lt;b&gt;/);
    const link = await user.page.getByLabel("Link to this position").inputValue();
    assert.doesNotMatch(link, /[0-9a-f]{32}/, "the link holds the token");
    const other = new User(await user.page.context().newPage(), false);
    await other.visit(link);
    await other.sees("a13 b12 c11");
    await other.reads("h1 .faint", "Caro 13×13");
  },

  async "a reload, a crash and a second tab lose nothing"(user, address) {
    await user.pick("h8 i9");
    await user.sees("h8 i9");
    await user.page.reload();
    await user.sees("h8 i9");

    const other = new User(await user.page.context().newPage(), user.hasTouch);
    await other.visit(address);
    await other.sees("h8 i9");
    await other.pick("a1");
    await other.sees("h8 i9 a1");
    const devTools = await other.page.context().newCDPSession(other.page);
    await other.press("Open");
    await other.reads(".game-list", /moves: 3/);
    devTools.send("Page.crash").catch(() => {});
    await other.page.waitForEvent("crash");

    await user.page.bringToFront();
    await user.pick("o15 o14");
    await user.reads(".notice", /kept as a copy/);
    await user.sees("h8 i9 o15 o14");
    await user.press("Open");
    await user.reads(".game-list", /moves: 4.*moves: 3/);
    await user.press(/moves: 3/);
    await user.sees("h8 i9 a1");
  },

  async "every file of a drop is opened, listed or reported"(user) {
    const sgf = (/** @type {string} */ name, point = "hh") => `(;GM[4]SZ[15]RU[renju]GN[${name}];B[${point}])`;
    await user.drop({
      "first.sgf": sgf("First"),
      "club.sgf": sgf("Club") + sgf("Club"),
      "bad.sgf": "(;GM[4];B[hh];W[hh])",
      "league.sgf": sgf("League") + sgf("League", "aa"),
      "last.sgf": sgf("Last"),
    });
    await user.reads(".notice", /Games opened: 2.*bad\.sgf: /);
    await user.reads(".game-list", /club\.sgf: 2\..*league\.sgf: 2\./);
    await user.press(/^league\.sgf: 2\./);
    await user.sees("a15");
    await user.press("Open");
    await user.reads(".game-list", /^(?=.*First)(?=.*Last)(?=.*League)/);
  },
};
